//! From templates to the scene.

use ck_scene::{NodeKind, Scene, Shape};

use super::geometry::{self, Geometries};
use super::library::{Library, name};
use super::materials::Materials;
use super::nodes::Template;
use crate::error::{At, Result};
use crate::import::Import;
use crate::limit::Limit;
use crate::transform::add_matrix;

pub(super) fn scene<'a>(
    import: &mut Import,
    library: &Library<'a>,
    templates: &[Template<'a>],
) -> Result<Scene> {
    let instances = templates.iter().flat_map(|template| &template.instances);
    let mut materials = Materials::load(import, library, instances.clone().map(|it| it.element))?;
    let geometries = geometry::load(import, library, &materials, instances)?;
    pay(import, templates, &geometries)?;

    let mut leaves = Vec::new();
    for template in templates {
        let mut own = template.optics.clone();
        for instance in &template.instances {
            for part in &geometries[&instance.geometry].parts {
                let material = materials.of(instance.element, part.symbol);
                let shape =
                    Shape::new(part.mesh.clone(), material.unwrap_or_else(|| part.plain.clone()));
                own.push((name(instance.geometry), shape.with_matrix(instance.matrix).into()));
            }
        }
        leaves.push(own);
    }

    let mut scene = Scene::new();
    let mut pending = vec![(templates.len() - 1, None)];
    while let Some((index, parent)) = pending.pop() {
        let Template { element, matrix, children, .. } = &templates[index];
        let node = match parent {
            Some(parent) => {
                add_matrix(&mut scene, parent, name(*element), matrix).at(|| element.place())?
            }
            None => scene.root(),
        };
        for (name, kind) in &leaves[index] {
            let leaf = scene.add(node, *name, kind.clone())?;
            // The format gives light no unit, and most files have only their editor's default lamp.
            scene[leaf].hidden = matches!(kind, NodeKind::Light(_));
        }
        pending.extend(children.iter().rev().map(|&child| (child, Some(node))));
    }
    Ok(scene)
}

/// Spends what all instances will take, in time that depends only on the number of templates.
fn pay(import: &mut Import, templates: &[Template], geometries: &Geometries) -> Result<()> {
    let mut copies = vec![0_usize; templates.len() - 1];
    copies.push(1);
    for (index, template) in templates.iter().enumerate().rev() {
        let times = copies[index];
        for &child in &template.children {
            copies[child] = copies[child].saturating_add(times);
        }
        let mut spend = |limit, amount| {
            import.budget.spend_each(limit, times, amount).at(|| template.element.place())
        };
        let names = template.optics.iter().map(|(name, _)| name.len()).sum::<usize>();
        spend(Limit::Nodes, 1 + template.optics.len())?;
        spend(Limit::Bytes, name(template.element).len() + names)?;
        for instance in &template.instances {
            let geometry = &geometries[&instance.geometry];
            spend(Limit::Nodes, geometry.parts.len())?;
            spend(
                Limit::Bytes,
                geometry.parts.len().saturating_mul(name(instance.geometry).len()),
            )?;
            spend(Limit::DrawnPrimitives, geometry.primitives)?;
        }
    }
    Ok(())
}
