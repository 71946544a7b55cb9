//! The shapes of links.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ck_math::{Affine3, Angle, Rotation3, Vector3};
use ck_scene::{Material, Mesh, NodeId, Shape};

use super::materials::Materials;
use super::meshes::Meshes;
use super::tree::{Tree, name};
use crate::error::{At, Result};
use crate::import::Import;
use crate::limit::Limit;
use crate::paint::{PLAIN, suited_to};
use crate::xml::Element;

static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cube().into());
static CYLINDER: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cylinder().into());
static SPHERE: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::sphere().into());

struct Visual<'a> {
    link: NodeId,
    element: Element<'a>,
    /// The child of its `<geometry>`.
    form: Element<'a>,
}

pub(super) fn add(import: &mut Import, file: &Path, robot: Element, tree: &mut Tree) -> Result<()> {
    let mut visuals = find(import, file, tree, "visual");
    if visuals.is_empty() {
        visuals = find(import, file, tree, "collision");
        if !visuals.is_empty() {
            import.warn(file, robot.invalid("has no visuals, so its collision shapes are drawn"));
        }
    }
    let materials = Materials::load(import, file, robot, visuals.iter().map(|it| it.element))?;
    let forms = visuals.iter().map(|visual| visual.form);
    let meshes = Meshes::load(import, file, forms.clone().filter(|form| form.tag() == "mesh"))?;
    // A capsule, the most that is not a file, is three shapes.
    let count = forms.map(|form| meshes.parts(form).len().max(3)).fold(0, usize::saturating_add);
    import.budget.spend(Limit::Nodes, count)?;

    for Visual { link, element, form } in visuals {
        let (origin, material) = (super::origin(element)?.to_affine(), materials.of(element));
        let shapes = match form.tag() {
            "mesh" => painted(meshes.parts(form), scale(form)?, material),
            _ => solid(import, file, form, material.unwrap_or(&materials.plain))?,
        };
        let has_parts = shapes.len() > 1;
        for (part, shape) in shapes {
            let names = [name(element), if has_parts { part } else { "" }, &tree.scene[link].name];
            let name =
                names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().to_owned();
            let primitives = shape.mesh.primitives().primitive_count();
            import.budget.spend(Limit::DrawnPrimitives, primitives).at(|| element.place())?;
            import.budget.spend(Limit::Bytes, name.len()).at(|| element.place())?;
            tree.scene.add(link, name, Shape { matrix: origin * shape.matrix, ..shape })?;
        }
    }
    Ok(())
}

fn find<'a>(
    import: &mut Import,
    file: &Path,
    tree: &Tree<'a>,
    tag: &'static str,
) -> Vec<Visual<'a>> {
    let mut visuals = Vec::new();
    for &(link, node) in &tree.links {
        for element in link.all(tag) {
            match element.child("geometry").and_then(|geometry| geometry.children().next()) {
                Some(form) => visuals.push(Visual { link: node, element, form }),
                None => import.warn(file, element.invalid("is left out: it has no geometry")),
            }
        }
    }
    visuals
}

/// Three factors, or one for all axes.
fn scale(mesh: Element) -> Result<Affine3> {
    Ok(match mesh.number_in("scale") {
        Ok(factor) => Affine3::uniform_scale(factor.unwrap_or(1.0)),
        Err(_) => Affine3::scale(mesh.numbers_in("scale")?.unwrap_or([1.0; 3])),
    })
}

/// A mesh keeps its own colours, as in ROS. The visual's material goes where it has none.
fn painted<'a>(
    parts: &'a [(String, Shape)],
    scale: Affine3,
    material: Option<&Arc<Material>>,
) -> Vec<(&'a str, Shape)> {
    let paint = |(name, shape): &'a (String, Shape)| {
        let material = material.filter(|_| is_bare(shape));
        let material =
            material.map_or_else(|| shape.material.clone(), |it| suited_to(&shape.mesh, it));
        (name.as_str(), Shape { material, matrix: scale * shape.matrix, ..shape.clone() })
    };
    parts.iter().map(paint).collect()
}

/// Exporters give a mesh that has no material a light grey one, with a name that says so.
fn is_bare(Shape { mesh, material, .. }: &Shape) -> bool {
    const STAND_INS: [&str; 5] = ["", "none", "(null)", "default", "defaultmaterial"];
    let [r, g, b] = material.color.rgb.to_array();
    let is_stand_in = STAND_INS.iter().any(|name| material.name.eq_ignore_ascii_case(name))
        && r == g
        && g == b
        && r >= 0.5;
    let is_plain = material.color == PLAIN.into() || is_stand_in;
    is_plain && material.color_map.is_none() && mesh.colors().is_none()
}

fn solid(
    import: &mut Import,
    file: &Path,
    form: Element,
    material: &Arc<Material>,
) -> Result<Vec<(&'static str, Shape)>> {
    let missing = |name: &str| form.invalid(format!("has no {name}"));
    let size = |name| form.number_in(name)?.ok_or_else(|| missing(name));
    // The round meshes have their poles on Y, and URDF's are on Z.
    let round = |radius: f64, length: f64, lift: f64| {
        Affine3::translation(Vector3::Z * lift)
            * Affine3::rotation(Rotation3::about_x(Angle::QUARTER_TURN))
            * Affine3::scale([2.0 * radius, length, 2.0 * radius])
    };
    let ball = |radius, lift| (&SPHERE, round(radius, 2.0 * radius, lift));
    let pieces = match form.tag() {
        "box" => {
            vec![(&CUBE, Affine3::scale(form.numbers_in("size")?.ok_or_else(|| missing("size"))?))]
        }
        "sphere" => vec![ball(size("radius")?, 0.0)],
        "cylinder" => vec![(&CYLINDER, round(size("radius")?, size("length")?, 0.0))],
        "capsule" => {
            let (radius, length) = (size("radius")?, size("length")?);
            let tube = (&CYLINDER, round(radius, length, 0.0));
            vec![tube, ball(radius, length / 2.0), ball(radius, -length / 2.0)]
        }
        _ => {
            let what = "is left out: it is no box, cylinder, sphere, capsule or mesh";
            import.warn(file, form.unsupported(what));
            Vec::new()
        }
    };
    let shape =
        |mesh: &Arc<Mesh>, matrix| Shape::new(mesh.clone(), material.clone()).with_matrix(matrix);
    Ok(pieces.into_iter().map(|(mesh, matrix)| ("", shape(mesh, matrix))).collect())
}
