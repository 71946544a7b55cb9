//! PLY, as text or binary in either byte order: meshes, strips, edges and point clouds.

mod binary;
mod header;
mod shapes;
mod table;
mod text;

use ck_math::{Trs3, Vector3};
use ck_scene::Scene;

use crate::error::{Error, Place, Result};
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::polygons::require_area;
use crate::text::Words;
use header::{Encoding, Header, Kind};

pub(crate) const FORMAT: Format = Format { name: "PLY", extensions: &["ply"], recognizes, read };

fn recognizes(bytes: &[u8]) -> bool {
    let mut words = Words::new(&bytes[..bytes.len().min(64)]);
    words.seek_word() && words.word().eq_ignore_ascii_case(b"ply")
}

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    // Decoding would ruin a binary body, and only a file in UTF-16 needs it.
    let decoded = (!recognizes(source.bytes)).then(|| source.text());
    let bytes = decoded.as_ref().map_or(source.bytes, |text| text.as_bytes());
    let mut words = Words::new(bytes);
    let header = Header::read(&mut words).map_err(|error| error.at(words.place()))?;
    for element in header.elements.iter().filter(|it| it.kind == Kind::Unknown && it.count > 0) {
        let cause =
            format!("the element \"{}\" is left out: it is unknown, or a repeat", element.name);
        import.warn(source.path, Error::unsupported(cause).at(Place::Line(element.line)));
    }
    let (tables, flaw) = match header.encoding {
        Encoding::Text => text::read(&header, words)?,
        Encoding::LittleEndian => binary::read::<false>(&header, bytes, words.rest())?,
        Encoding::BigEndian => binary::read::<true>(&header, bytes, words.rest())?,
    };
    if let Some(flaw) = flaw {
        import.warn(source.path, flaw);
    }
    let shapes = shapes::build(import, source.path, &header, tables)?;
    import.budget.spend(Limit::Nodes, 1 + shapes.len())?;
    let mut scene = Scene::new();
    let part = scene.add(scene.root(), source.stem(), Trs3::IDENTITY)?;
    for shape in shapes {
        scene.add(part, source.stem(), shape)?;
    }
    require_area(&scene)?;
    Ok(Contents { scene, up: Vector3::Y })
}
