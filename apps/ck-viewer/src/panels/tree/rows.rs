//! Which nodes have a row in the tree.

use std::collections::HashSet;

use ck_scene::{NodeId, Scene};

/// A new scene's nodes are unfolded, level by level, while they take no more rows than this.
const FIRST_ROWS: usize = 18;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) id: NodeId,
    pub(super) depth: usize,
}

/// The nodes to unfold in a scene that is new.
pub(super) fn first_unfolded(scene: &Scene) -> HashSet<NodeId> {
    let (mut unfolded, mut level, mut rows) = (HashSet::new(), vec![scene.root()], 0);
    while !level.is_empty() {
        let below = level.iter().flat_map(|&id| scene.children(id));
        let below: Vec<NodeId> = below.take(FIRST_ROWS + 1).collect();
        rows += below.len();
        if rows > FIRST_ROWS {
            break;
        }
        unfolded.extend(std::mem::replace(&mut level, below));
    }
    unfolded
}

/// The root's children and all that is unfolded below them.
pub(super) fn unfolded(scene: &Scene, unfolded: &HashSet<NodeId>) -> Vec<Row> {
    let (mut rows, mut levels) = (Vec::new(), vec![scene.children(scene.root())]);
    while let Some(level) = levels.last_mut() {
        let Some(id) = level.next() else {
            levels.pop();
            continue;
        };
        rows.push(Row { id, depth: levels.len() - 1 });
        if unfolded.contains(&id) {
            levels.push(scene.children(id));
        }
    }
    rows
}

/// The nodes whose names hold this text, in any case.
pub(super) fn matching(scene: &Scene, text: &str) -> Vec<Row> {
    let text = text.to_lowercase();
    let found = scene.iter().skip(1).filter(|(_, node)| node.name.to_lowercase().contains(&text));
    found.map(|(id, _)| Row { id, depth: 0 }).collect()
}
