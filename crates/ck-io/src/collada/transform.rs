//! A node's matrix: the product of its transform elements, in their order.

use ck_math::{Affine3, Angle, Rigid3, Rotation3, Vector3};

use crate::error::Result;
use crate::xml::Element;

pub(super) fn of_node(node: Element) -> Result<Affine3> {
    let mut product = Affine3::IDENTITY;
    for element in node.children() {
        product *= match element.tag() {
            "matrix" => matrix(element)?,
            "translate" => Affine3::translation(element.numbers()?.into()),
            "scale" => Affine3::scale(element.numbers()?),
            "rotate" => {
                let [x, y, z, degrees] = element.numbers()?;
                let axis = Vector3::new(x, y, z).normalized();
                let turn = |axis| Rotation3::from_axis_angle(axis, Angle::degrees(degrees));
                Affine3::rotation(axis.map_or(Rotation3::IDENTITY, turn))
            }
            "lookat" => {
                let [x, y, z, tx, ty, tz, up @ ..] = element.numbers::<9>()?;
                Rigid3::look_at([x, y, z].into(), [tx, ty, tz].into(), up.into())
                    .map_err(|error| element.invalid(format!("is not valid: {error}")))?
                    .to_affine()
            }
            "skew" => {
                let [degrees, x, y, z, along @ ..] = element.numbers::<7>()?;
                skew(Angle::degrees(degrees), Vector3::new(x, y, z), along.into())
                    .ok_or_else(|| element.invalid("needs two axes that are not parallel"))?
            }
            _ => continue,
        };
    }
    Ok(product)
}

/// Sixteen numbers, row by row.
pub(super) fn matrix(element: Element) -> Result<Affine3> {
    let numbers = element.numbers::<16>()?;
    Ok(Affine3::from_rows([0, 4, 8].map(|row| [0, 1, 2, 3].map(|column| numbers[row + column]))))
}

/// The shear in the direction `along` that turns `turned` towards it by `angle`.
fn skew(angle: Angle, turned: Vector3, along: Vector3) -> Option<Affine3> {
    if angle == Angle::ZERO {
        return Some(Affine3::IDENTITY);
    }
    let along = along.normalized()?;
    let across = (turned - along * turned.dot(along)).normalized()?;
    let lean = Angle::atan2(turned.dot(along), turned.dot(across));
    Some(Affine3::shear(along * ((lean + angle).tan() - lean.tan()), across))
}
