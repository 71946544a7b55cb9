//! Any matrix as transform nodes.
//!
//! A node holds T·R·S, which cannot shear. The singular value decomposition writes every matrix as
//! (T·U·Σ)·Vᵀ, which is two nodes. It is found here by one-sided Jacobi rotations (Hestenes, 1958):
//! turn pairs of columns until all are at right angles. That stays accurate for tiny scales.

use ck_math::{Affine3, Point3, Trs3, Vector3};
use ck_scene::{NodeId, Scene};

use crate::error::{Error, Result};

/// Convergence is quadratic, and takes about four.
const SWEEPS: usize = 12;

/// Adds a transform node with this matrix, and returns the node that its children go below. That is
/// the same node unless the matrix shears, when it is a nameless child that holds a rotation.
pub(crate) fn add_matrix(
    scene: &mut Scene,
    parent: NodeId,
    name: &str,
    matrix: &Affine3,
) -> Result<NodeId> {
    if let Some(transform) = Trs3::from_affine(matrix) {
        return Ok(scene.add(parent, name, transform)?);
    }
    let (outer, inner) = split(matrix).ok_or_else(|| Error::invalid("the matrix is not finite"))?;
    let outer = scene.add(parent, name, outer)?;
    Ok(scene.add(outer, "", inner)?)
}

fn split(matrix: &Affine3) -> Option<(Trs3, Trs3)> {
    // Throughout, `columns` is the matrix times `turn`.
    let (mut columns, mut turn) = (matrix.axes(), [Vector3::X, Vector3::Y, Vector3::Z]);
    for (i, j) in [[(0, 1), (0, 2), (1, 2)]; SWEEPS].into_iter().flatten() {
        let difference = columns[j].length_squared() - columns[i].length_squared();
        let cotangent = difference / (2.0 * columns[i].dot(columns[j]));
        if !cotangent.is_finite() {
            continue;
        }
        let tangent = cotangent.signum() / (cotangent.abs() + (1.0 + cotangent * cotangent).sqrt());
        let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
        for axes in [&mut columns, &mut turn] {
            let (a, b) = (axes[i] * cosine, axes[j] * cosine);
            (axes[i], axes[j]) = (a - b * tangent, b + a * tangent);
        }
    }
    // What is left of a flattened axis is rounding, and points anywhere.
    let noise = columns.iter().map(|column| column.length()).sum::<f64>() * 1e-14;
    let columns = columns.map(|axis| if axis.length() < noise { Vector3::ZERO } else { axis });
    Some((
        Trs3::from_affine(&Affine3::from_axes(columns, matrix.origin()))?,
        Trs3::from_affine(&Affine3::from_axes(turn, Point3::ORIGIN).inverse()?)?,
    ))
}
