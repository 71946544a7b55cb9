//! Links and joints as a tree of nodes.

use std::collections::HashMap;
use std::path::Path;

use ck_math::{Rigid3, Trs3};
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

/// A link on its way into the tree. Links and joints refer to each other by their places in the file.
struct Link<'a> {
    element: Element<'a>,
    above: Option<usize>,
    below: Vec<usize>,
    node: Option<NodeId>,
}

struct Joint<'a> {
    element: Element<'a>,
    origin: Rigid3,
    child: usize,
    node: Option<NodeId>,
}

pub(super) fn build<'a>(import: &mut Import, file: &Path, robot: Element<'a>) -> Result<Tree<'a>> {
    let [links, joints] = ["link", "joint"].map(|tag| Vec::from_iter(robot.all(tag)));
    import.budget.spend(Limit::Nodes, links.len() + joints.len())?;
    let (mut links, mut joints) = connect(&links, &joints)?;

    let bases: Vec<_> = (0..links.len()).filter(|&link| links[link].above.is_none()).collect();
    for base in bases.iter().skip(1).map(|&link| links[link].element) {
        let what = format!("\"{}\" is joined to no parent, and is drawn at the origin", name(base));
        import.warn(file, base.invalid(what));
    }
    let mut scene = Scene::new();
    let mut pending: Vec<_> = bases.iter().rev().map(|&link| (link, scene.root())).collect();
    while let Some((link, parent)) = pending.pop() {
        let link = &mut links[link];
        let parent = *link.node.insert(scene.add(parent, name(link.element), Trs3::IDENTITY)?);
        for &joint in &link.below {
            let joint = &mut joints[joint];
            let node = scene.add(parent, name(joint.element), joint.origin)?;
            joint.node = Some(node);
            pending.push((joint.child, node));
        }
    }

    let placed = |element: Element<'a>, node| match node {
        Some(node) => Ok((element, node)),
        None => Err(element.invalid(format!("\"{}\" hangs from a loop of joints", name(element)))),
    };
    Ok(Tree {
        scene,
        links: links.iter().map(|it| placed(it.element, it.node)).collect::<Result<_>>()?,
        joints: joints.iter().map(|it| placed(it.element, it.node)).collect::<Result<_>>()?,
    })
}

/// Follows each joint's names to its two links.
fn connect<'a>(
    links: &[Element<'a>],
    joints: &[Element<'a>],
) -> Result<(Vec<Link<'a>>, Vec<Joint<'a>>)> {
    let named = by_name(links)?;
    by_name(joints)?;
    let alone = |&element| Link { element, above: None, below: Vec::new(), node: None };
    let mut links: Vec<_> = links.iter().map(alone).collect();
    let join = |(index, &element): (usize, &Element<'a>)| {
        let [parent, child] = ["parent", "child"].map(|tag| {
            let end = element.required_child(tag)?;
            let name = end.required_attribute("link")?;
            let missing =
                || end.invalid(format!("names the link \"{name}\", which does not exist"));
            named.get(name).copied().ok_or_else(missing)
        });
        let (parent, child) = (parent?, child?);
        if let Some(other) = links[child].above.replace(index) {
            let (child, other) = (name(links[child].element), name(joints[other]));
            return Err(element.invalid(format!(
                "has the child \"{child}\", as \"{other}\" does; a link can have only one parent"
            )));
        }
        links[parent].below.push(index);
        Ok(Joint { element, origin: super::origin(element)?, child, node: None })
    };
    let joints = joints.iter().enumerate().map(join).collect::<Result<_>>()?;
    Ok((links, joints))
}

pub(super) fn name(element: Element<'_>) -> &str {
    element.attribute("name").unwrap_or_default()
}

fn by_name<'a>(elements: &[Element<'a>]) -> Result<HashMap<&'a str, usize>> {
    let mut named = HashMap::with_capacity(elements.len());
    for (index, element) in elements.iter().enumerate() {
        let name = element.required_attribute("name")?;
        if named.insert(name, index).is_some() {
            return Err(element.invalid(format!("\"{name}\" is the second of that name")));
        }
    }
    Ok(named)
}
