//! The shapes that cast shadows.

use std::sync::{Arc, Weak};

use ck_math::{Affine3, Bounds3, Projective};
use ck_raster::{Draw, Topology};
use rayon::prelude::*;

use crate::render::SHAPES_PER_JOB;
use crate::render::glass::is_mostly_clear;
use crate::render::surface::Surface;
use crate::{Material, Mesh, Scene, Shading, ShadingMode, Shape};

/// All shown triangles but the unlit, which stand for skies and lamps, and those that are mostly glass.
pub(super) struct Casters<'a>(Vec<(&'a Shape, Affine3)>);

/// What tells whether the casters are still the same. While it lives, no other mesh or material can
/// take the address of one of them, and changing one moves it.
#[derive(Default)]
pub(super) struct Witness(Vec<(Weak<Mesh>, Weak<Material>, Affine3)>);

impl<'a> Casters<'a> {
    pub(super) fn of(scene: &'a Scene, shading: ShadingMode) -> Self {
        let parts = scene.gather_shown(|casters: &mut Vec<_>, visit| {
            if let Some(shape @ Shape { mesh, material, .. }) = visit.node.shape()
                && mesh.primitives().topology() == Topology::Triangles
                && material.shading != Shading::Unlit
                && !is_mostly_clear(shape, shading)
                && visit.world.is_finite()
            {
                casters.push((shape, mesh.placed_by(visit.world)));
            }
        });
        Self(parts.concat())
    }

    /// Their box in the space that `from_world` leads to.
    pub(super) fn bounds(&self, from_world: &Affine3) -> Bounds3 {
        (self.0.par_iter().with_min_len(SHAPES_PER_JOB))
            .map(|(shape, world)| {
                shape.mesh.primitives().bounds().transformed(&(*from_world * *world))
            })
            .reduce(|| Bounds3::EMPTY, Bounds3::union)
    }

    /// Lends their draws to `work`. Both sides cast, so that an open mesh leaks no light.
    pub(super) fn with_draws(
        &self,
        from_world: &Affine3,
        to_clip: Projective,
        depth_offset: f32,
        work: &mut dyn FnMut(&[Draw]),
    ) {
        let casters = || self.0.par_iter().with_min_len(SHAPES_PER_JOB);
        let surfaces: Vec<Surface> = casters().map(|(shape, _)| Surface::outline(shape)).collect();
        let draws = casters().zip(&surfaces).map(|((shape, world), surface)| {
            Draw::new(shape.mesh.primitives(), surface)
                .transform(to_clip * (*from_world * *world))
                .depth_offset(depth_offset)
        });
        work(&draws.collect::<Vec<_>>());
    }

    pub(super) fn witness(&self) -> Witness {
        let each = self.0.iter().map(|(Shape { mesh, material, .. }, world)| {
            (Arc::downgrade(mesh), Arc::downgrade(material), *world)
        });
        Witness(each.collect())
    }

    pub(super) fn are(&self, witness: &Witness) -> bool {
        self.0.len() == witness.0.len()
            && self.0.iter().zip(&witness.0).all(|((shape, world), (mesh, material, then))| {
                mesh.as_ptr() == Arc::as_ptr(&shape.mesh)
                    && material.as_ptr() == Arc::as_ptr(&shape.material)
                    && world == then
            })
    }
}
