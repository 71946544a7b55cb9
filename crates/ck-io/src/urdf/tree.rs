//! Links and joints as a tree of nodes.

use std::collections::HashMap;
use std::path::Path;

use ck_math::Trs3;
use ck_scene::{NodeId, Scene};

use crate::error::Result;
use crate::import::Import;
use crate::limit::Limit;
use crate::xml::Element;

/// Links and joints are in the file's order, each with its node.
pub(super) struct Tree<'a> {
    pub(super) scene: Scene,
    pub(super) links: Vec<(Element<'a>, NodeId)>,
    pub(super) joints: Vec<(Element<'a>, NodeId)>,
}

pub(super) fn build<'a>(import: &mut Import, file: &Path, robot: Element<'a>) -> Result<Tree<'a>> {
    let (links, joints) = (robot.all("link"), robot.all("joint"));
    import.budget.spend(Limit::Nodes, links.clone().count() + joints.clone().count())?;
    let named = by_name(links.clone())?;
    by_name(joints.clone())?;

    let (mut above, mut below) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    for joint in joints.clone() {
        let [parent, child] = ["parent", "child"].map(|tag| {
            let end = joint.required_child(tag)?;
            let name = end.required_attribute("link")?;
            let missing =
                || end.invalid(format!("names the link \"{name}\", which does not exist"));
            named.get(name).copied().ok_or_else(missing)
        });
        let (parent, child) = (parent?, child?);
        if let Some(other) = above.insert(child, joint) {
            let (child, other) = (name(child), name(other));
            return Err(joint.invalid(format!(
                "has the child \"{child}\", as \"{other}\" does; a link can have only one parent"
            )));
        }
        below.entry(parent).or_default().push((joint, child));
    }

    let (mut scene, mut nodes, mut pending) = (Scene::new(), HashMap::new(), Vec::new());
    for (index, base) in links.clone().filter(|link| !above.contains_key(link)).enumerate() {
        if index > 0 {
            let what =
                format!("\"{}\" is joined to no parent, and is drawn at the origin", name(base));
            import.warn(file, base.invalid(what));
        }
        pending.push((base, scene.root()));
        while let Some((link, parent)) = pending.pop() {
            let node = scene.add(parent, name(link), Trs3::IDENTITY)?;
            nodes.insert(link, node);
            for &(joint, child) in below.get(&link).into_iter().flatten() {
                let node = scene.add(node, name(joint), super::origin(joint)?)?;
                nodes.insert(joint, node);
                pending.push((child, node));
            }
        }
    }

    let placed = |element: Element<'a>| match nodes.get(&element) {
        Some(&node) => Ok((element, node)),
        None => Err(element.invalid(format!("\"{}\" hangs from a loop of joints", name(element)))),
    };
    let links = links.map(placed).collect::<Result<_>>()?;
    Ok(Tree { scene, links, joints: joints.map(placed).collect::<Result<_>>()? })
}

pub(super) fn name(element: Element<'_>) -> &str {
    element.attribute("name").unwrap_or_default()
}

fn by_name<'a>(
    elements: impl Iterator<Item = Element<'a>>,
) -> Result<HashMap<&'a str, Element<'a>>> {
    let mut named = HashMap::new();
    for element in elements {
        let name = element.required_attribute("name")?;
        if named.insert(name, element).is_some() {
            return Err(element.invalid(format!("\"{name}\" is the second of that name")));
        }
    }
    Ok(named)
}
