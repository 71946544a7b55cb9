//! COLLADA 1.4 and 1.5, without motion.
//!
//! Each `<node>` is read once, however often it is instanced. The size of the whole scene is then
//! known, and checked against the limits, before any of it is built.

mod build;
mod effect;
mod geometry;
mod library;
mod materials;
mod nodes;
mod optics;
mod primitive;
mod source;
mod transform;

use ck_math::{Trs3, Vector3};

use crate::error::Result;
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use crate::xml::{self, Document, Element};
use library::Library;

pub(crate) const FORMAT: Format = Format {
    name: "COLLADA",
    extensions: &["dae"],
    recognizes: |bytes| xml::has_root(bytes, "COLLADA"),
    read,
};

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    let text = xml::decode(source.bytes);
    let document = Document::parse(&text)?;
    let root = document.root("COLLADA")?;
    let library = Library::new(source.path, root);
    let templates = nodes::read(import, &library)?;
    let mut scene = build::scene(import, &library, &templates)?;

    materials::list_images(import, &library);
    let mut animations = root.all("library_animations");
    if let Some(animations) = animations.find(|it| it.descendant("channel").is_some()) {
        import.warn(source.path, animations.unsupported("is left out; the model is drawn at rest"));
    }
    let asset = |tag| root.child("asset")?.child(tag);
    // Alone, a model keeps its file's numbers. A robot is measured in metres.
    if let Some(unit) = asset("unit").filter(|_| import.is_robot_part) {
        scene.set_transform(scene.root(), Trs3::IDENTITY.with_scale([meters(unit)?; 3]))?;
    }
    let up = match asset("up_axis").map(|axis| axis.text().to_ascii_uppercase()).as_deref() {
        Some("X_UP") => Vector3::X,
        Some("Z_UP") => Vector3::Z,
        _ => Vector3::Y,
    };
    Ok(Contents { scene, up })
}

fn meters(unit: Element) -> Result<f64> {
    let meters = unit.number_in("meter")?.unwrap_or(1.0);
    if meters > 0.0 { Ok(meters) } else { Err(unit.invalid("needs a length above zero")) }
}
