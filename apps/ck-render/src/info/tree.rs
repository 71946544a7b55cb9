//! The part of a scene's tree that is listed.

use std::collections::{HashMap, HashSet};

use ck_scene::math::Point3;
use ck_scene::{Joint, Node, NodeKind, Scene, Step, Visit};

pub(super) struct Row<'a> {
    pub(super) node: &'a Node,
    pub(super) depth: usize,
    /// The index of its parent's row.
    pub(super) parent: Option<usize>,
    pub(super) position: Point3,
    pub(super) joint: Option<&'a Joint>,
    /// The index that `--camera` takes for it.
    pub(super) camera: Option<usize>,
    pub(super) unlisted_children: usize,
}

/// The root and the `most` nodes nearest to it, each before its children.
pub(super) fn rows(scene: &Scene, most: usize) -> Vec<Row<'_>> {
    let mut nearest = vec![scene.root()];
    let mut next = 0;
    while let Some(&id) = nearest.get(next) {
        nearest.extend(scene.children(id).take(most - (nearest.len() - 1)));
        next += 1;
    }
    let listed: HashSet<_> = nearest.into_iter().collect();
    let joints: HashMap<_, _> = scene.joints().map(|(_, joint)| (joint.node, joint)).collect();
    let cameras = scene.iter().filter(|(_, node)| node.camera().is_some());
    let cameras: HashMap<_, _> = cameras.map(|(id, _)| id).zip(0..).collect();

    let (mut rows, mut above) = (Vec::<Row>::new(), Vec::<usize>::new());
    scene.walk(&mut |visit: &Visit| {
        above.truncate(visit.depth());
        let parent = above.last().copied();
        if let Some(parent) = parent.filter(|_| !listed.contains(&visit.id)) {
            rows[parent].unlisted_children += 1;
            return Step::<()>::SkipChildren;
        }
        above.push(rows.len());
        rows.push(Row {
            node: &scene[visit.id],
            depth: visit.depth(),
            parent,
            position: visit.world.origin(),
            joint: joints.get(&visit.id).copied(),
            camera: cameras.get(&visit.id).copied(),
            unlisted_children: 0,
        });
        Step::Continue
    });
    rows
}

impl Row<'_> {
    pub(super) fn kind(&self) -> &'static str {
        match self.node.kind() {
            NodeKind::Transform(_) if self.joint.is_some() => "joint",
            NodeKind::Transform(_) => "transform",
            NodeKind::Shape(_) => "shape",
            NodeKind::Camera(_) => "camera",
            NodeKind::Light(_) => "light",
        }
    }
}
