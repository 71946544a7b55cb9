//! glTF 2.0, as JSON or as GLB.
//!
//! The hierarchy is settled first, so that only the meshes, materials and images that it uses are
//! decoded, and so that limits are checked before any of them is.

mod accessor;
mod animations;
mod buffers;
mod container;
mod document;
mod draco;
mod extensions;
mod geometry;
mod hierarchy;
mod maps;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod optics;
mod skins;
mod tangents;
mod uri;
mod vertices;

use ck_math::Vector3;

use crate::error::Result;
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use buffers::Buffers;

pub(crate) const FORMAT: Format = Format {
    name: "glTF",
    extensions: &["gltf", "glb", "vrm"],
    recognizes: container::recognizes,
    read,
};

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    let (document, binary) = container::open(source)?;
    extensions::check(import, source.path, &document)?;
    let trees = hierarchy::trees(import, &document)?;
    let buffers = Buffers::load(import, source.path, &document, binary)?;
    let meshes = meshes::load(import, &buffers, &trees)?;
    let (mut scene, placements) = nodes::build(import, &buffers, &trees, &meshes)?;
    animations::add(import, &buffers, &placements, &mut scene)?;
    scene.deform();
    Ok(Contents { scene, up: Vector3::Y })
}
