//! From placed shapes to the rasterizer's draws.

use ck_math::Projective;
use ck_raster::{Blend, Cull, Draw, Topology, Winding};
use rayon::prelude::*;

use super::Shot;
use super::placed::{Placed, Shapes};
use super::surface::Surface;
use crate::Overlays;

/// How far triangles are pushed back behind the lines that lie on them, in pixels of their slope.
const LINE_CLEARANCE: f32 = 1.0;

/// Where ids are read, no point may slip between the centres of pixels.
const LEAST_DATA_WIDTH: f32 = 1.0;

impl Shot<'_> {
    /// Lends one draw for each of [`shapes`](Self::shapes) to `work`, for depths and ids. They are
    /// unlit and solid, with holes where their alpha is below one half, and have no overlays.
    pub fn with_data_draws<R>(&self, work: impl FnOnce(&[Draw]) -> R) -> R {
        let (mut work, mut result) = (Some(work), None);
        self.lend_solids(&self.shapes, 0.0, &mut |draws| result = work.take().map(|it| it(draws)));
        result.expect("the draws are lent once")
    }

    /// Lends draws that decide only which pixels the shapes cover.
    pub(super) fn lend_solids(
        &self,
        shapes: &Shapes,
        depth_offset: f32,
        work: &mut dyn FnMut(&[Draw]),
    ) {
        let (to_clip, mut surfaces) =
            (self.projection.to_projective(), self.scene.spare.surfaces());
        surfaces.par_extend(shapes.par_iter().map(|placed| Surface::outline(placed.shape)));
        let mut draws = self.scene.spare.draws();
        draws.par_extend(shapes.par_iter().zip(&*surfaces).map(|(placed, surface)| {
            placed.draw(surface, to_clip, placed.width(self, LEAST_DATA_WIDTH), depth_offset)
        }));
        work(&draws);
    }

    /// That of the triangles in the picture.
    pub(super) fn depth_offset(&self) -> f32 {
        if self.has_lines || self.view.overlays != Overlays::default() {
            LINE_CLEARANCE
        } else {
            0.0
        }
    }
}

impl<'a> Placed<'a> {
    /// Only triangles take the offset.
    pub(super) fn draw(
        &self,
        surface: &'a Surface,
        to_clip: Projective,
        width: f32,
        depth_offset: f32,
    ) -> Draw<'a> {
        let is_mirrored = self.to_view.is_mirrored();
        self.draw_mesh(self.shape.mesh.primitives(), surface, to_clip)
            .with_front(if is_mirrored { Winding::Clockwise } else { Winding::CounterClockwise })
            .with_width(width)
            .with_cull(if self.is_two_sided() { Cull::None } else { Cull::Back })
            .with_depth_offset(if self.topology() == Topology::Triangles {
                depth_offset
            } else {
                0.0
            })
    }

    pub(super) fn draw_edges(&self, surface: &'a Surface, to_clip: Projective) -> Draw<'a> {
        let edges = self.shape.mesh.built_edges().expect("a shot that shows edges has built them");
        self.draw_mesh(edges, surface, to_clip)
    }

    fn draw_mesh(
        &self,
        mesh: &'a ck_raster::Mesh,
        surface: &'a Surface,
        to_clip: Projective,
    ) -> Draw<'a> {
        let blend = if surface.blends() { Blend::ByDepth } else { Blend::Opaque };
        Draw::new(mesh, surface).with_transform(to_clip * self.to_view).with_blend(blend)
    }
}
