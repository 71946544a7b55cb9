//! Which nodes each scene has, and under which parents.

use std::collections::HashSet;

use super::document::{Document, Id, Node};
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::limit::Limit;

/// One of the file's scenes.
pub(super) struct Tree<'a> {
    pub(super) name: String,
    /// Depth first, with parents before their children.
    pub(super) members: Vec<Member<'a>>,
}

pub(super) struct Member<'a> {
    pub(super) id: Id<Node>,
    pub(super) node: &'a Node,
    /// An index into the members.
    pub(super) parent: Option<usize>,
}

/// The scenes that have nodes, with the default one first. A file with none shows all its nodes.
pub(super) fn trees<'a>(import: &mut Import, document: &'a Document) -> Result<Vec<Tree<'a>>> {
    let depths = depths(document)?;
    let mut scenes: Vec<_> = document.all::<super::document::Scene>().collect();
    if let Some(default) = document.scene {
        document.get(default).at(|| "scene".to_owned())?;
        scenes[..=default.index].rotate_right(1);
    }
    let mut trees = Vec::new();
    for (id, scene) in scenes.into_iter().filter(|(_, scene)| !scene.nodes.is_empty()) {
        let name = scene.name.clone().unwrap_or_else(|| format!("scene {}", id.index));
        let members = members(import, document, &depths, scene.nodes.clone()).at(|| id)?;
        trees.push(Tree { name, members });
    }
    if trees.is_empty() {
        let all = document.all().map(|(id, _)| id).collect();
        trees.push(Tree { name: String::new(), members: members(import, document, &depths, all)? });
    }
    Ok(trees)
}

/// The listed nodes and all below them, once each, even if the list names descendants too.
fn members<'a>(
    import: &mut Import,
    document: &'a Document,
    depths: &[usize],
    mut listed: Vec<Id<Node>>,
) -> Result<Vec<Member<'a>>> {
    listed.sort_by_key(|id| depths.get(id.index));
    let mut stack: Vec<_> = listed.into_iter().rev().map(|id| (id, None)).collect();
    let (mut members, mut seen) = (Vec::new(), HashSet::new());
    while let Some((id, parent)) = stack.pop() {
        if seen.insert(id.index) {
            import.budget.spend(Limit::Nodes, 1)?;
            let node = document.get(id)?;
            stack.extend(node.children.iter().rev().map(|&child| (child, Some(members.len()))));
            members.push(Member { id, node, parent });
        }
    }
    Ok(members)
}

/// The number of each node's ancestors. It fails unless the nodes form trees.
fn depths(document: &Document) -> Result<Vec<usize>> {
    let mut parents = vec![None; document.nodes.len()];
    for (id, node) in document.all::<Node>() {
        for &child in &node.children {
            document.get(child).at(|| format!("{id}.children"))?;
            if let Some(other) = parents[child.index].replace(id).filter(|&other| other != id) {
                return Err(
                    Error::invalid(format!("it has two parents, {other} and {id}")).at(child)
                );
            }
        }
    }
    let (mut depths, mut line) = (vec![None; parents.len()], Vec::new());
    for start in 0..parents.len() {
        let mut next = Some(Id::<Node>::new(start));
        while let Some(id) = next.filter(|id| depths[id.index].is_none()) {
            if line.len() == parents.len() {
                return Err(Error::invalid("it is its own ancestor: the nodes form a cycle").at(id));
            }
            line.push(id.index);
            next = parents[id.index];
        }
        let top = next.and_then(|id| depths[id.index]).map_or(0, |depth| depth + 1);
        for (depth, index) in (top..).zip(line.drain(..).rev()) {
            depths[index] = Some(depth);
        }
    }
    Ok(depths.into_iter().flatten().collect())
}
