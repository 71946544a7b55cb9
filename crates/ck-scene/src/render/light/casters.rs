//! The shapes that cast shadows.

use std::sync::{Arc, Weak};

use ck_math::{Affine3, Bounds3, Projective};
use ck_raster::{Draw, Topology};
use rayon::prelude::*;

use crate::graph::Pieces;
use crate::render::Spare;
use crate::render::glass::is_mostly_clear;
use crate::render::surface::Surface;
use crate::{Scene, Shading, Shape, ViewShading};

/// All shown triangles but the unlit, which stand for skies and lamps, and those that are mostly glass.
pub(super) struct Casters<'a> {
    shapes: Pieces<(&'a Shape, Affine3)>,
    spare: &'a Spare,
}

/// What tells whether the casters are still the same.
#[derive(Default)]
pub(super) struct Witness {
    shapes: Pieces<Identity>,
    /// While these live, no other mesh or material can take the address of a caster's, and changing
    /// one moves it.
    _held: Vec<Vec<Weak<dyn Send + Sync>>>,
}

/// The addresses of a caster's mesh and material, and its place.
type Identity = ([usize; 2], Affine3);

impl<'a> Casters<'a> {
    pub(super) fn of(scene: &'a Scene, shading: ViewShading) -> Self {
        let shapes = scene.gather_shapes(scene.root(), |casters, shape, world| {
            let Shape { mesh, material, .. } = shape;
            if mesh.primitives().topology() == Topology::Triangles
                && material.shading != Shading::Unlit
                && !is_mostly_clear(shape, shading)
                && world.is_finite()
            {
                casters.push((shape, mesh.placed_by(world)));
            }
        });
        Self { shapes, spare: &scene.spare }
    }

    /// Their box in the space that `from_world` leads to.
    pub(super) fn bounds(&self, from_world: &Affine3) -> Bounds3 {
        let each = self.shapes.par_iter().map(|(shape, world)| {
            shape.mesh.primitives().bounds().transformed(&(*from_world * *world))
        });
        each.reduce(|| Bounds3::EMPTY, Bounds3::union)
    }

    /// Lends their draws to `work`. Both sides cast, so that an open mesh leaks no light.
    pub(super) fn with_draws(
        &self,
        from_world: &Affine3,
        to_clip: Projective,
        depth_offset: f32,
        work: &mut dyn FnMut(&[Draw]),
    ) {
        let mut surfaces = self.spare.surfaces();
        surfaces.par_extend(self.shapes.par_iter().map(|(shape, _)| Surface::outline(shape)));
        let mut draws = self.spare.draws();
        draws.par_extend(self.shapes.par_iter().zip(&*surfaces).map(
            |((shape, world), surface)| {
                Draw::new(shape.mesh.primitives(), surface)
                    .with_transform(to_clip * (*from_world * *world))
                    .with_depth_offset(depth_offset)
            },
        ));
        work(&draws);
    }

    pub(super) fn witness(&self) -> Witness {
        let held = self.shapes.par_pieces().map(|piece| {
            let meshes = distinct(piece.iter().map(|(shape, _)| &shape.mesh));
            meshes.chain(distinct(piece.iter().map(|(shape, _)| &shape.material))).collect()
        });
        Witness { shapes: self.shapes.filter_map(|it| Some(identity(it))), _held: held.collect() }
    }

    pub(super) fn are(&self, witness: &Witness) -> bool {
        let pairs = self.shapes.par_iter().zip(witness.shapes.par_iter());
        self.shapes.len() == witness.shapes.len() && pairs.all(|(now, then)| identity(now) == *then)
    }
}

fn identity((Shape { mesh, material, .. }, world): &(&Shape, Affine3)) -> Identity {
    ([Arc::as_ptr(mesh).addr(), Arc::as_ptr(material).addr()], *world)
}

/// Holds each once, or threads would take turns at the count of a mesh that many shapes share.
fn distinct<'a, T: Send + Sync + 'static>(
    all: impl Iterator<Item = &'a Arc<T>>,
) -> impl Iterator<Item = Weak<dyn Send + Sync>> {
    let mut all: Vec<_> = all.collect();
    all.sort_unstable_by_key(|it| Arc::as_ptr(it));
    all.dedup_by_key(|it| Arc::as_ptr(it));
    all.into_iter().map(|it| Arc::<T>::downgrade(it) as _)
}
