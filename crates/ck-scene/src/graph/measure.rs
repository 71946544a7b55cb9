//! Where things are: visitors for accumulated transforms and for bounds.

use ck_math::{Affine3, Bounds3};

use super::{NodeId, Scene, Step, Visit};

impl Scene {
    /// From a node's space to the world's, unless it has been removed. A shape's includes its own
    /// matrix. It takes time in proportion to the node's depth.
    pub fn world_transform(&self, id: NodeId) -> Option<Affine3> {
        self.ancestor_transform(id, 0)
    }

    /// The [`world_transform`](Self::world_transform) of the ancestor `levels` up: 0 is the node,
    /// and 1 its parent. There is none above the root.
    pub fn ancestor_transform(&self, id: NodeId, levels: usize) -> Option<Affine3> {
        self.walk_from(id, &mut |visit: &Visit| Step::Stop(visit.ancestor_world(levels).copied()))?
    }

    /// A box in the world's space around all shapes that are not hidden.
    ///
    /// It is the union of their own boxes as transformed, so it is loose around turned shapes.
    pub fn bounds(&self) -> Bounds3 {
        self.bounds_of(self.root)
    }

    /// The same for a node and all below it.
    pub fn bounds_of(&self, top: NodeId) -> Bounds3 {
        self.bounds_in(top, |world| *world)
    }

    /// The same in another space, to which `leading` turns a shape's world transform.
    pub(crate) fn bounds_in(
        &self,
        top: NodeId,
        leading: impl Fn(&Affine3) -> Affine3 + Sync,
    ) -> Bounds3 {
        let parts = self.gather_shown(top, |bounds: &mut Option<Bounds3>, visit| {
            if let Some(shape) = visit.node.shape() {
                let own = shape.mesh.bounds().transformed(&leading(visit.world));
                *bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
            }
        });
        parts.into_iter().flatten().fold(Bounds3::EMPTY, Bounds3::union)
    }

    /// Calls `each` for `top` and all below it, leaving out hidden nodes and what is below them.
    pub fn walk_shown<'scene>(&'scene self, top: NodeId, mut each: impl FnMut(&Visit<'scene, '_>)) {
        self.walk_from(top, &mut |visit: &Visit<'scene, '_>| if_shown(visit, &mut each));
    }
}

#[inline]
pub(super) fn if_shown<'scene>(
    visit: &Visit<'scene, '_>,
    each: impl FnOnce(&Visit<'scene, '_>),
) -> Step<()> {
    if visit.node.hidden {
        return Step::SkipChildren;
    }
    each(visit);
    Step::Continue
}
