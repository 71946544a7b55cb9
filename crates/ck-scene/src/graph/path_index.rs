//! Many paths at once. [`Scene::path`] and [`Scene::find_path`] search a node's siblings on each
//! call; this numbers each family once, when a path first leads through it.

use std::collections::{HashMap, HashSet};

use super::path::{follow, segment};
use crate::{NodeId, Scene};

pub(crate) struct Paths<'scene> {
    scene: &'scene Scene,
    numbered: HashSet<NodeId>,
    /// The last part of each node's path.
    segments: HashMap<NodeId, String>,
    /// By parent, name and number.
    nodes: HashMap<(NodeId, String, usize), NodeId>,
}

impl<'scene> Paths<'scene> {
    pub(crate) fn new(scene: &'scene Scene) -> Self {
        Self { scene, numbered: HashSet::new(), segments: HashMap::new(), nodes: HashMap::new() }
    }

    /// As [`Scene::path`].
    pub(crate) fn path(&mut self, id: NodeId) -> String {
        let mut line: Vec<NodeId> = [id].into_iter().chain(self.scene.ancestors(id)).collect();
        line[1..].iter().for_each(|&parent| self.number(parent));
        line.pop();
        line.iter().rev().map(|id| &*self.segments[id]).collect::<Vec<_>>().join("/")
    }

    /// As [`Scene::find_path`].
    pub(crate) fn find(&mut self, path: &str) -> Option<NodeId> {
        follow(self.scene.root(), path, |parent, name, number| {
            self.number(parent);
            self.nodes.get(&(parent, name, number)).copied()
        })
    }

    fn number(&mut self, parent: NodeId) {
        if !self.numbered.insert(parent) {
            return;
        }
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for id in self.scene.children(parent) {
            let name = &self.scene[id].name;
            let count = counts.entry(name).or_default();
            self.nodes.insert((parent, name.clone(), *count), id);
            self.segments.insert(id, segment(name, *count));
            *count += 1;
        }
    }
}
