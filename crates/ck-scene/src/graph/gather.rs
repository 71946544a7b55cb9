//! Walking a large scene on many threads.

use ck_math::Affine3;
use rayon::prelude::*;

use super::measure::if_shown;
use super::walk::Stack;
use super::{NodeId, Pieces, Scene, Shape, Visit};

/// Fewer nodes than this are not worth sharing among threads.
const NODES_PER_JOB: usize = 1024;

/// How far down the tree is searched for enough branches to share.
const LEVELS: usize = 8;

impl Scene {
    /// What `each` lists for the shown shapes from `top` down, given their world transforms, in the
    /// order of a walk.
    pub(crate) fn gather_shapes<'scene, T: Send>(
        &'scene self,
        top: NodeId,
        each: impl Fn(&mut Vec<T>, &'scene Shape, &Affine3) + Sync,
    ) -> Pieces<T> {
        Pieces::from(self.gather_shown(top, |list, visit| {
            if let Some(shape) = visit.node.shape() {
                each(list, shape, visit.world);
            }
        }))
    }

    /// Calls `each` for every shown leaf from `top` down, and for some transforms, with one of several
    /// lists. Put end to end, the lists are in the order of a walk.
    pub(crate) fn gather_shown<'scene, T: Default + Send>(
        &'scene self,
        top: NodeId,
        each: impl Fn(&mut T, &Visit<'scene, '_>) + Sync,
    ) -> Vec<T> {
        let jobs = (self.node_count() / NODES_PER_JOB).clamp(1, 8 * rayon::current_num_threads());
        let mut branches = Vec::from_iter(self.get(top).map(|_| top));
        for _ in 0..LEVELS {
            if branches.len() >= 4 * jobs - 3 {
                break;
            }
            let opened = branches.into_iter().filter(|&id| !self[id].hidden).flat_map(|id| {
                self.children(id).chain(self[id].transform().is_none().then_some(id))
            });
            branches = opened.collect();
        }
        let walk = |branches: &[NodeId]| {
            let mut list = T::default();
            for siblings in branches.chunk_by(|&a, &b| self[a].parent == self[b].parent) {
                let stack = &mut Stack::above(self, siblings[0]);
                let visitor = &mut |visit: &Visit<'scene, '_>| {
                    if_shown(visit, |visit| each(&mut list, visit))
                };
                siblings.iter().for_each(|&top| _ = self.walk_on(stack, top, visitor));
            }
            list
        };
        branches.par_chunks(branches.len().div_ceil(jobs).max(1)).map(walk).collect()
    }
}
