//! Visiting nodes, with their accumulated transforms.

use std::ops::ControlFlow;

use ck_math::Affine3;

use super::links::Ring;
use super::{Node, NodeId, Scene};

/// What a walk does after entering a node. `T` is the result of one that is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<T = ()> {
    /// It goes on to the node's children.
    Continue,
    /// It leaves the node without them.
    SkipChildren,
    /// It ends at once, with this result.
    Stop(T),
}

/// Something to do at each node of a walk. Hidden nodes are visited like any other.
///
/// A closure that takes a [`Visit`] and returns a [`Step`] is one too.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ck_scene::math::Rigid3;
/// use ck_scene::{Scene, Step, Visit, Visitor};
///
/// struct Nesting(String);
///
/// impl Visitor<'_> for Nesting {
///     type Output = ();
///
///     fn enter(&mut self, visit: &Visit) -> Step {
///         self.0 += &format!("{}(", visit.node.name);
///         Step::Continue
///     }
///
///     fn leave(&mut self, _: &Visit) -> ControlFlow<()> {
///         self.0 += ")";
///         ControlFlow::Continue(())
///     }
/// }
///
/// let (mut scene, mut nesting) = (Scene::new(), Nesting(String::new()));
/// let arm = scene.add(scene.root(), "arm", Rigid3::IDENTITY)?;
/// scene.add(arm, "hand", Rigid3::IDENTITY)?;
/// scene.walk_from(arm, &mut nesting);
/// assert_eq!(nesting.0, "arm(hand())");
/// # Ok::<(), ck_scene::Error>(())
/// ```
///
/// Only a visitor that keeps references to nodes needs to name `'scene`.
pub trait Visitor<'scene> {
    /// What the walk returns if it is stopped.
    type Output;

    /// Called before a node's children.
    fn enter(&mut self, visit: &Visit<'scene, '_>) -> Step<Self::Output>;

    /// Called after them, or after skipping them.
    fn leave(&mut self, _visit: &Visit<'scene, '_>) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }
}

impl<'scene, T, F: FnMut(&Visit<'scene, '_>) -> Step<T>> Visitor<'scene> for F {
    type Output = T;

    #[inline]
    fn enter(&mut self, visit: &Visit<'scene, '_>) -> Step<T> {
        self(visit)
    }
}

/// Where a walk is.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'scene, 'walk> {
    /// The node's id.
    pub id: NodeId,
    /// The node.
    pub node: &'scene Node,
    /// From the node's space to the world's. A shape's includes its own matrix.
    pub world: &'walk Affine3,
    /// The same for each ancestor, from the root down.
    above: &'walk [Affine3],
}

impl Visit<'_, '_> {
    /// The number of the node's ancestors.
    pub fn depth(&self) -> usize {
        self.above.len()
    }

    /// The accumulated transform of the ancestor `levels` up: 0 is the node, and 1 its parent.
    pub fn ancestor_world(&self, levels: usize) -> Option<&Affine3> {
        self.above.iter().chain([self.world]).nth_back(levels)
    }
}

/// The accumulated transforms from the root down to a node.
pub(super) struct Stack(Vec<Affine3>);

impl Stack {
    /// That of a node's ancestors.
    pub(super) fn above(scene: &Scene, id: NodeId) -> Self {
        let (mut stack, ancestors): (_, Vec<_>) = (Self(Vec::new()), scene.ancestors(id).collect());
        ancestors.into_iter().rev().for_each(|ancestor| stack.push(&scene[ancestor]));
        stack
    }

    #[inline(always)]
    fn push(&mut self, node: &Node) {
        let parent = self.0.last().unwrap_or(&Affine3::IDENTITY);
        let world = match node.local() {
            Some(local) => *parent * local,
            None => *parent,
        };
        self.0.push(world);
    }

    #[inline]
    fn visit<'scene>(&self, id: NodeId, node: &'scene Node) -> Visit<'scene, '_> {
        let (world, above) = self.0.split_last().unwrap_or((&Affine3::IDENTITY, &[]));
        Visit { id, node, world, above }
    }
}

impl Scene {
    /// Visits every node, parents before children and siblings in order. Returns the visitor's
    /// result if it stopped the walk.
    pub fn walk<'scene, V: Visitor<'scene>>(&'scene self, visitor: &mut V) -> Option<V::Output> {
        self.walk_from(self.root, visitor)
    }

    /// Visits `top` and all below it. Transforms still lead to the world's space.
    pub fn walk_from<'scene, V: Visitor<'scene>>(
        &'scene self,
        top: NodeId,
        visitor: &mut V,
    ) -> Option<V::Output> {
        self.get(top)?;
        self.walk_on(&mut Stack::above(self, top), top, visitor)
    }

    /// `stack` holds the ancestors of `top`, and does so again unless the walk is stopped.
    pub(super) fn walk_on<'scene, V: Visitor<'scene>>(
        &'scene self,
        stack: &mut Stack,
        top: NodeId,
        visitor: &mut V,
    ) -> Option<V::Output> {
        let (mut id, mut node) = (top, &self[top]);
        loop {
            stack.push(node);
            let child = match visitor.enter(&stack.visit(id, node)) {
                Step::Continue => node.links.first_child,
                Step::SkipChildren => None,
                Step::Stop(output) => return Some(output),
            };
            id = match child {
                Some(child) => child,
                // Leave nodes until one has a sibling to go on to.
                None => loop {
                    if let ControlFlow::Break(output) = visitor.leave(&stack.visit(id, node)) {
                        return Some(output);
                    }
                    stack.0.pop();
                    let (parent, next) =
                        (node.parent.filter(|_| id != top)?, node.links.next(Ring::Siblings));
                    (id, node) = (parent, &self[parent]);
                    if node.links.first_child != Some(next) {
                        break next;
                    }
                },
            };
            node = &self[id];
        }
    }
}
