//! A `<geometry>` as meshes, one for each of its primitive elements.

use std::collections::HashMap;
use std::sync::Arc;

use ck_math::Point3;
use ck_scene::{Material, Mesh};

use super::library::Library;
use super::materials::Materials;
use super::nodes::Instance;
use super::primitive::{TAGS, Table};
use super::source::{Sources, whole};
use crate::error::{At, Result};
use crate::import::Import;
use crate::paint::{plain_material, vertex_colors};
use crate::polygons::{Attribute, Polygons, is_drawable};
use crate::xml::Element;

pub(super) type Geometries<'a> = HashMap<Element<'a>, Geometry<'a>>;

#[derive(Default)]
pub(super) struct Geometry<'a> {
    pub(super) parts: Vec<Part<'a>>,
    /// In all parts.
    pub(super) primitives: usize,
}

pub(super) struct Part<'a> {
    pub(super) mesh: Arc<Mesh>,
    /// The name that an instance binds a material to.
    pub(super) symbol: &'a str,
    /// Its material where none is bound.
    pub(super) plain: Arc<Material>,
}

/// An `<input>`, and the column of indices that it takes.
#[derive(Clone, Copy)]
struct Input<'a> {
    element: Element<'a>,
    offset: usize,
}

struct Reader<'a, 'r> {
    library: &'r Library<'a>,
    sources: Sources<'a>,
    /// The position, normal, texture coordinate and colour inputs of each `<vertices>` so far.
    vertices: HashMap<Element<'a>, [Option<Element<'a>>; 4]>,
}

const SEMANTICS: [&str; 4] = ["POSITION", "NORMAL", "TEXCOORD", "COLOR"];

/// A geometry keeps the set of texture coordinates that its first instance binds.
pub(super) fn load<'a: 'b, 'b>(
    import: &mut Import,
    library: &Library<'a>,
    materials: &Materials<'a>,
    instances: impl Iterator<Item = &'b Instance<'a>>,
) -> Result<Geometries<'a>> {
    let mut reader = Reader { library, sources: Sources::default(), vertices: HashMap::new() };
    let mut geometries = Geometries::new();
    for instance in instances {
        if geometries.contains_key(&instance.geometry) {
            continue;
        }
        let geometry = geometries.entry(instance.geometry).or_default();
        let Some(mesh) = instance.geometry.child("mesh") else {
            let what = "is left out: it has no <mesh>, and splines and solids are not supported";
            import.warn(library.file, instance.geometry.unsupported(what));
            continue;
        };
        for element in mesh.children().filter(|element| TAGS.contains(&element.tag())) {
            let symbol = element.attribute("material").unwrap_or_default();
            let inputs = reader.inputs(element, materials.uv_set(instance.element, symbol))?;
            for mesh in reader.meshes(import, element, inputs).at(|| element.place())? {
                geometry.primitives += mesh.primitives().primitive_count();
                let mut plain = plain_material(&mesh);
                Arc::make_mut(&mut plain).double_sided = !library.is_sketchup;
                geometry.parts.push(Part { mesh: mesh.into(), symbol, plain });
            }
        }
    }
    Ok(geometries)
}

impl<'a> Reader<'a, '_> {
    /// An input for each of [`SEMANTICS`] that has one, and the number of indices in a corner.
    fn inputs(
        &mut self,
        primitive: Element<'a>,
        uv_set: Option<usize>,
    ) -> Result<([Option<Input<'a>>; 4], usize)> {
        let (mut chosen, mut width) = ([None; 4], 1);
        for element in primitive.all("input") {
            let offset = whole(element, "offset")?.unwrap_or(0);
            width = width.max(offset.saturating_add(1));
            let semantic = element.required_attribute("semantic")?;
            if semantic == "VERTEX" {
                let vertices = self.library.follow(element, "source", "vertices")?;
                let shared = self.vertices.entry(vertices).or_insert_with(|| {
                    SEMANTICS.map(|name| {
                        vertices.all("input").find(|it| it.attribute("semantic") == Some(name))
                    })
                });
                for (slot, element) in chosen.iter_mut().zip(*shared) {
                    *slot = slot.or(element.map(|element| Input { element, offset }));
                }
            } else if let Some(slot) = SEMANTICS.iter().position(|&name| name == semantic) {
                let is_bound = semantic == "TEXCOORD"
                    && uv_set.is_some()
                    && whole(element, "set").is_ok_and(|set| set == uv_set);
                if is_bound || chosen[slot].is_none() {
                    chosen[slot] = Some(Input { element, offset });
                }
            }
        }
        Ok((chosen, width))
    }

    fn meshes(
        &mut self,
        import: &mut Import,
        primitive: Element<'a>,
        ([positions, normals, uvs, colors], width): ([Option<Input<'a>>; 4], usize),
    ) -> Result<Vec<Mesh>> {
        let input = positions.ok_or_else(|| primitive.invalid("has no input for positions"))?;
        let source = self.sources.of(self.library, input.element)?;
        let position =
            |row: &[u32]| source.get(row[input.offset]).filter(is_drawable).map(Point3::from);
        let (table, faces) = Table::read(primitive, width, position)?;
        if table.is_empty() {
            return Ok(Vec::new());
        }
        let mut read = |input: Option<Input>| -> Result<_> {
            let Some(Input { element, offset }) = input else { return Ok(Default::default()) };
            let (source, mut indices) =
                (self.sources.of(self.library, element)?, table.column(offset));
            // Exporters list inputs whose sources are empty.
            if source.get(0).is_none() {
                return Ok((Vec::new(), indices));
            }
            Ok((source.gather(element, &mut indices)?, indices))
        };
        let (positions, corners) = read(positions)?;
        let (normals, normal_indices) = read(normals)?;
        let (uvs, uv_indices) = read(uvs)?;
        let (colors, color_indices) = read(colors)?;

        let narrow =
            |values: Vec<[f64; 3]>| values.into_iter().map(|it| it.map(|part| part as f32));
        let normals: Vec<_> = narrow(normals).collect();
        let uvs: Vec<_> = narrow(uvs).map(|[u, v, _]| [u, v]).collect();
        let colors: Vec<_> = narrow(colors).map(|[r, g, b]| [r, g, b, 1.0]).collect();
        let colors = vertex_colors(&colors, 1.0);
        let polygons = Polygons {
            positions: &positions,
            corners,
            faces,
            normals: Attribute::per_corner(&normals, normal_indices),
            uvs: Attribute::per_corner(&uvs, uv_indices),
            colors: Attribute::per_corner(&colors, color_indices),
            ..Polygons::default()
        };
        polygons.into_meshes(&mut import.budget)
    }
}
