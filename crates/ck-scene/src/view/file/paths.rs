//! Many paths at once. [`Scene::path`] and [`Scene::find_path`] search a node's siblings on each
//! call; this numbers each family once, when a path first leads through it.

use std::collections::{HashMap, HashSet};

use crate::{NodeId, Scene};

pub(super) struct Paths<'scene> {
    scene: &'scene Scene,
    numbered: HashSet<NodeId>,
    /// The last part of each node's path.
    segments: HashMap<NodeId, String>,
    /// By parent and segment.
    nodes: HashMap<(NodeId, String), NodeId>,
}

impl<'scene> Paths<'scene> {
    pub(super) fn new(scene: &'scene Scene) -> Self {
        Self { scene, numbered: HashSet::new(), segments: HashMap::new(), nodes: HashMap::new() }
    }

    /// As [`Scene::path`].
    pub(super) fn path(&mut self, id: NodeId) -> String {
        let mut line: Vec<NodeId> = [id].into_iter().chain(self.scene.ancestors(id)).collect();
        line[1..].iter().for_each(|&parent| self.number(parent));
        line.pop();
        line.iter().rev().map(|id| &*self.segments[id]).collect::<Vec<_>>().join("/")
    }

    /// As [`Scene::find_path`], which is left the spellings that no program writes.
    pub(super) fn find(&mut self, path: &str) -> Option<NodeId> {
        let mut is_escaped = false;
        let mut segments = path.strip_prefix('/').unwrap_or(path).split_terminator(|character| {
            let is_slash = character == '/' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            is_slash
        });
        let found = segments.try_fold(self.scene.root(), |parent, segment| {
            self.number(parent);
            self.nodes.get(&(parent, segment.into())).copied()
        });
        found.or_else(|| self.scene.find_path(path))
    }

    fn number(&mut self, parent: NodeId) {
        if !self.numbered.insert(parent) {
            return;
        }
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for id in self.scene.children(parent) {
            let name = &self.scene[id].name;
            let count = counts.entry(name).or_default();
            let bare = name.replace('\\', r"\\").replace('/', r"\/").replace('[', r"\[");
            let mut segment = format!("{bare}[{count}]");
            self.nodes.insert((parent, segment.clone()), id);
            if *count == 0 && !name.is_empty() {
                self.nodes.insert((parent, bare.clone()), id);
                segment = bare;
            }
            self.segments.insert(id, segment);
            *count += 1;
        }
    }
}
