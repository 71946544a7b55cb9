//! STL, as text or binary. Its facet normals are so often zero or stale that they are never read.

mod binary;
mod text;

use ck_math::{Trs3, Vector3};
use ck_scene::{Scene, Shape};

use crate::error::Result;
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::polygons::require_area;

pub(crate) const FORMAT: Format =
    Format { name: "STL", extensions: &["stl", "stla", "stlb"], recognizes, read };

/// Enough of a file to hold its first facet.
const HEAD: usize = 2048;

/// The start of a file as text in lower case.
fn head(bytes: &[u8]) -> String {
    let head = Source { path: "".as_ref(), bytes: &bytes[..bytes.len().min(HEAD)] };
    head.text().to_ascii_lowercase()
}

fn has_facet(head: &str) -> bool {
    head.split_once("facet").is_some_and(|(_, rest)| rest.contains("vertex"))
}

fn recognizes(bytes: &[u8]) -> bool {
    let head = head(bytes);
    binary::has_exact_length(bytes) || (head.trim_start().starts_with("solid") && has_facet(&head))
}

/// Binary files often start with "solid" too, so that word decides nothing.
fn is_text(bytes: &[u8]) -> bool {
    let head = head(bytes);
    !binary::has_exact_length(bytes) && (has_facet(&head) || !head.contains('\0'))
}

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    let solids: Vec<(String, Shape)> = if is_text(source.bytes) {
        text::read(import, source)?
    } else {
        binary::read(import, source)?.into_iter().map(|shape| (String::new(), shape)).collect()
    };
    import.budget.spend_each(Limit::Nodes, 2, solids.len())?;
    let mut scene = Scene::new();
    for (name, shape) in solids {
        let name = if name.is_empty() { source.stem() } else { name };
        let part = scene.add(scene.root(), &name, Trs3::IDENTITY)?;
        scene.add(part, name, shape)?;
    }
    require_area(&scene)?;
    Ok(Contents { scene, up: Vector3::Z })
}
