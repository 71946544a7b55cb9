//! Telling a model that would draw nothing from any side.

use ck_raster::Topology;
use ck_scene::{Mesh, Scene};

use crate::error::{Error, ErrorKind, Result};

/// Refuses a scene that has triangles, but none with an area, and no lines or points.
pub(crate) fn require_area(scene: &Scene) -> Result<()> {
    let mut meshes = scene.iter().filter_map(|(_, node)| Some(&*node.shape()?.mesh)).peekable();
    if meshes.peek().is_none() || !meshes.all(has_only_slivers) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Empty, "the model has no geometry: none of its faces has an area"))
}

fn has_only_slivers(mesh: &Mesh) -> bool {
    let is_sliver = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.position(index as usize).unwrap_or_default());
        (b - a).cross(c - a).length_squared() == 0.0
    };
    let triangles = mesh.primitives().indices().as_chunks().0;
    mesh.primitives().topology() == Topology::Triangles
        && !triangles.is_empty()
        && triangles.iter().all(is_sliver)
}
