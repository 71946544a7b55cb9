//! The mesh files of a robot, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ck_scene::Shape;

use crate::error::{Error, ErrorKind, Result};
use crate::format;
use crate::import::{Import, Source};
use crate::xml::Element;

/// The shapes of a file, each with its name and its matrix to the file's space.
type Parts = Vec<(String, Shape)>;

pub(super) struct Meshes<'a> {
    files: Vec<Parts>,
    by_element: HashMap<Element<'a>, usize>,
}

impl<'a> Meshes<'a> {
    /// A file that is missing or empty is a warning. One that is damaged is an error.
    pub(super) fn load(
        import: &mut Import,
        robot: &Path,
        meshes: impl Iterator<Item = Element<'a>>,
    ) -> Result<Self> {
        let (mut wanted, mut by_path, mut by_element) =
            (Vec::new(), HashMap::new(), HashMap::new());
        for mesh in meshes {
            match import.locate(robot, mesh.required_attribute("filename")?) {
                Ok(path) => {
                    let index = by_path.entry(path).or_insert_with_key(|path: &PathBuf| {
                        wanted.push((path.clone(), mesh.place()));
                        wanted.len() - 1
                    });
                    by_element.insert(mesh, *index);
                }
                Err(error) => import.leave_out(robot, "a mesh", error.at(mesh.place()))?,
            }
        }
        let files = import.in_parallel(&wanted, |import, (path, place)| {
            import.is_robot_part = true;
            read(import, path).or_else(|error| match error.kind() {
                ErrorKind::Empty => {
                    import.leave_out(robot, "a mesh", error.at(place.clone()))?;
                    Ok(Parts::new())
                }
                _ => Err(error.at(place.clone())),
            })
        })?;
        Ok(Self { files, by_element })
    }

    pub(super) fn parts(&self, mesh: Element<'a>) -> &[(String, Shape)] {
        self.by_element.get(&mesh).map_or(&[], |&index| &self.files[index])
    }
}

/// As in ROS, the file's own upward direction, cameras and lights play no part.
fn read(import: &mut Import, path: &Path) -> Result<Parts> {
    let bytes = import.read(path)?;
    let scene = format::read(import, Source { path, bytes: &bytes })?.scene;
    let mut parts = Parts::new();
    scene.walk_shown(scene.root(), |visit| {
        let shape = visit.node.shape();
        if let Some(shape) = shape.filter(|shape| shape.mesh.primitives().primitive_count() > 0) {
            parts.push((visit.node.name.clone(), shape.clone().with_matrix(*visit.world)));
        }
    });
    if parts.is_empty() {
        return Err(Error::new(ErrorKind::Empty, "it has no geometry").in_file(path));
    }
    Ok(parts)
}
