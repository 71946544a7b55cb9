//! Naming a node by the way to it.

use super::{NodeId, Scene};

impl Scene {
    /// The names from below the root down to a node, with `/` between them: `robot/torso/head`.
    /// The root's path is empty.
    ///
    /// Each path names one node. A `/`, `[` or `\` in a name gets a `\` before it. Of siblings with
    /// one name, the second is `name[1]`, the third `name[2]`, and so on. An empty name always has
    /// its number, from `[0]` on.
    pub fn path(&self, id: NodeId) -> Option<String> {
        self.get(id)?;
        let line: Vec<NodeId> = [id].into_iter().chain(self.ancestors(id)).collect();
        let mut path = String::new();
        for pair in line.windows(2).rev() {
            let (id, parent, name) = (pair[0], pair[1], &self[pair[0]].name);
            if !path.is_empty() {
                path.push('/');
            }
            let number = self.children_named(parent, name).position(|sibling| sibling == id)?;
            path += &segment(name, number);
        }
        Some(path)
    }

    /// The node at a [`path`](Self::path). A `/` at its start or end makes no difference.
    pub fn find_path(&self, path: &str) -> Option<NodeId> {
        follow(self.root, path, |parent, name, number| {
            self.children_named(parent, &name).nth(number)
        })
    }

    fn children_named(&self, parent: NodeId, name: &str) -> impl Iterator<Item = NodeId> {
        self.children(parent).filter(move |&child| self[child].name == name)
    }
}

/// The part of a path for a node with this name, after `number` siblings of the same name.
pub(super) fn segment(name: &str, number: usize) -> String {
    let escaped = name.replace('\\', r"\\").replace('/', r"\/").replace('[', r"\[");
    if number > 0 || name.is_empty() { format!("{escaped}[{number}]") } else { escaped }
}

/// Goes down a path, asking `child` for a parent's child with each name and number.
pub(super) fn follow(
    root: NodeId,
    path: &str,
    mut child: impl FnMut(NodeId, String, usize) -> Option<NodeId>,
) -> Option<NodeId> {
    let (mut id, mut rest) = (root, path.strip_prefix('/').unwrap_or(path));
    while !rest.is_empty() {
        let (name, number, after) = first_segment(rest)?;
        (id, rest) = (child(id, name, number)?, after);
    }
    Some(id)
}

/// The name and number that a path starts with, and what follows their `/`.
fn first_segment(path: &str) -> Option<(String, usize, &str)> {
    let (mut name, mut characters) = (String::new(), path.chars());
    loop {
        match characters.next() {
            None | Some('/') => return Some((name, 0, characters.as_str())),
            Some('\\') => name.push(characters.next()?),
            Some('[') => {
                let (number, rest) = characters.as_str().split_once(']')?;
                let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
                return Some((name, number.parse().ok()?, rest));
            }
            Some(character) => name.push(character),
        }
    }
}
