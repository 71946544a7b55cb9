//! Naming a node by the way to it.

use std::fmt::Write;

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
            for character in name.chars() {
                if matches!(character, '/' | '[' | '\\') {
                    path.push('\\');
                }
                path.push(character);
            }
            let number = self.children_named(parent, name).position(|sibling| sibling == id)?;
            if number > 0 || name.is_empty() {
                write!(path, "[{number}]").ok()?;
            }
        }
        Some(path)
    }

    /// The node at a [`path`](Self::path). A `/` at its start or end makes no difference.
    pub fn find_path(&self, path: &str) -> Option<NodeId> {
        let (mut id, mut rest) = (self.root, path.strip_prefix('/').unwrap_or(path));
        while !rest.is_empty() {
            let (name, number, after) = first_segment(rest)?;
            id = self.children_named(id, &name).nth(number)?;
            rest = after;
        }
        Some(id)
    }

    fn children_named(&self, parent: NodeId, name: &str) -> impl Iterator<Item = NodeId> {
        self.children(parent).filter(move |&child| self[child].name == name)
    }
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
