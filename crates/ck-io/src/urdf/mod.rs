//! URDF, the robot descriptions of ROS.
//!
//! Each link and each joint is a transform node with its name. A joint is below its parent link and
//! above its child link, and a link's shapes are directly below it.

mod joints;
mod materials;
mod meshes;
mod tree;
mod visuals;

use ck_math::{Angle, Rigid3, Rotation3, Vector3};

use crate::error::{Error, Result};
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use crate::xml::{self, Document, Element};

pub(crate) const FORMAT: Format = Format {
    name: "URDF",
    extensions: &["urdf"],
    recognizes: |bytes| xml::has_root(bytes, "robot"),
    read,
};

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    if import.is_robot_part {
        return Err(Error::invalid("a robot cannot be the mesh of a link"));
    }
    let text = xml::decode(source.bytes);
    let document = Document::parse(&text)?;
    let robot = document.root("robot")?;
    refuse_xacro(robot)?;
    let mut tree = tree::build(import, source.path, robot)?;
    joints::add(import, source.path, &mut tree)?;
    visuals::add(import, source.path, robot, &mut tree)?;
    Ok(Contents { scene: tree.scene, up: Vector3::Z })
}

/// Expanded files often keep the `xacro` namespace, and macros in the parts that only a simulator
/// reads. So the sign is a macro where it would change the picture.
fn refuse_xacro(robot: Element) -> Result<()> {
    let is_macro = |element: &Element| {
        element.tag().starts_with("xacro:")
            || element.attributes().filter(|(_, value)| value.contains('$')).any(|(name, value)| {
                // `$(find package)/path` is found as `package://` is.
                let value = value
                    .split_once("$(find ")
                    .filter(|_| name == "filename")
                    .map_or(value, |(_, rest)| rest);
                value.contains("${") || value.contains("$(")
            })
    };
    let drawn = robot.children().filter(|part| {
        matches!(part.tag(), "link" | "joint" | "material") || part.tag().starts_with("xacro:")
    });
    match drawn.flat_map(|part| [part].into_iter().chain(part.descendants())).find(is_macro) {
        Some(element) => Err(element.unsupported(
            "needs xacro's macros expanded; run `xacro FILE > robot.urdf` first, and open that",
        )),
        None => Ok(()),
    }
}

/// The pose in an element's `<origin>`. Roll, pitch and yaw turn about the fixed X, Y and Z in turn.
fn origin(element: Element) -> Result<Rigid3> {
    let Some(origin) = element.child("origin") else { return Ok(Rigid3::IDENTITY) };
    let [roll, pitch, yaw] = origin.numbers_in("rpy")?.unwrap_or([0.0; 3]).map(Angle::radians);
    let rotation = Rotation3::about_z(yaw) * Rotation3::about_y(pitch) * Rotation3::about_x(roll);
    let rotation = match origin.numbers_in("quat_xyzw")? {
        Some(xyzw) => {
            Rotation3::from_xyzw(xyzw).ok_or_else(|| origin.invalid("has a zero quat_xyzw"))?
        }
        None => rotation,
    };
    Ok(Rigid3::new(origin.numbers_in("xyz")?.unwrap_or([0.0; 3]).into(), rotation))
}
