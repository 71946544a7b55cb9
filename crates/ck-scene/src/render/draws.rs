//! The list of draws that makes a shot's picture.

use ck_math::Projective;
use ck_raster::{Blend, Cull, Draw, Rgba, Topology, Winding};
use rayon::prelude::*;

use super::guides::Guide;
use super::surface::Surface;
use super::{Placed, SHAPES_PER_JOB, Shot};
use crate::{AlphaMode, Overlays, ShadingMode};

const EDGE_COLOR: Rgba = Rgba::opaque(0.01, 0.01, 0.012);

/// How far triangles are pushed back behind the lines that lie on them, in pixels of their slope.
const LINE_CLEARANCE: f32 = 1.0;

impl Shot<'_> {
    /// Lends one draw for each of [`shapes`](Self::shapes) to `work`: for depths and ids, or to draw
    /// them with others of one's own. They are solid in a wireframe too, and have no overlays.
    pub fn with_draws<R>(&self, work: impl FnOnce(&[Draw]) -> R) -> R {
        let surfaces = self.surfaces(&self.shapes);
        work(&self.solids(&self.shapes, &surfaces, 0.0))
    }

    /// Lends all the draws of the picture to `work`, overlays and highlight included.
    pub fn with_picture<R>(&self, work: impl FnOnce(&[Draw]) -> R) -> R {
        let (mut work, mut result) = (Some(work), None);
        self.lend_picture(&mut |draws| result = work.take().map(|work| work(draws)));
        result.expect("the draws are lent once")
    }

    /// Not generic, or the shader would be compiled again in each caller's crate, and with that
    /// crate's optimization.
    fn lend_picture(&self, work: &mut dyn FnMut(&[Draw])) {
        let to_clip = self.projection.to_projective();
        let surfaces = self.surfaces(&self.shapes);
        let edge = Surface::plain(EDGE_COLOR, None);
        let guides: Vec<Surface> = self.guides.iter().map(Guide::surface).collect();
        let brackets = self.brackets.as_ref().map(|guide| (guide, guide.surface()));

        let edges = self.shapes.iter().zip(&self.edges);
        let mut lines: Vec<Draw> = (self.guides.iter().zip(&guides))
            .map(|(guide, surface)| guide.draw(surface, to_clip))
            .collect();
        let mut draws = if self.view.shading == ShadingMode::Wireframe {
            (edges.zip(&surfaces))
                .map(|((placed, edges), surface)| placed.draw(edges, surface, to_clip))
                .collect()
        } else {
            let outlined = edges
                .filter(|(placed, _)| placed.topology() == Topology::Triangles)
                .map(|(placed, edges)| placed.draw(edges, &edge, to_clip).width(1.0));
            lines.splice(..0, outlined);
            self.solids(&self.shapes, &surfaces, self.depth_offset())
        };
        // Translucent surfaces blend over whatever is opaque, so the lines go before them.
        let opaque = self.shapes.partition_point(|it| it.shape.material.alpha != AlphaMode::Blend);
        draws.splice(opaque..opaque, lines);
        draws.extend(
            brackets.as_ref().map(|(guide, surface)| guide.draw_on_top(surface, self.projection)),
        );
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

    pub(super) fn surfaces<'a>(&'a self, shapes: &'a [Placed]) -> Vec<Surface<'a>> {
        let shapes = shapes.par_iter().with_min_len(SHAPES_PER_JOB);
        shapes.map(|placed| Surface::new(placed, self)).collect()
    }

    pub(super) fn solids<'a>(
        &self,
        shapes: &'a [Placed],
        surfaces: &'a [Surface],
        depth_offset: f32,
    ) -> Vec<Draw<'a>> {
        let to_clip = self.projection.to_projective();
        let shapes = shapes.par_iter().with_min_len(SHAPES_PER_JOB).zip(surfaces);
        let draws = shapes.map(|(placed @ Placed { shape, to_view, .. }, surface)| {
            placed
                .draw(shape.mesh.primitives(), surface, to_clip)
                .front(if to_view.is_mirrored() {
                    Winding::Clockwise
                } else {
                    Winding::CounterClockwise
                })
                .cull(if placed.is_two_sided() { Cull::None } else { Cull::Back })
                .depth_offset(if placed.topology() == Topology::Triangles {
                    depth_offset
                } else {
                    0.0
                })
        });
        draws.collect()
    }
}

impl Placed<'_> {
    fn draw<'a>(
        &self,
        mesh: &'a ck_raster::Mesh,
        surface: &'a Surface,
        to_clip: Projective,
    ) -> Draw<'a> {
        Draw::new(mesh, surface)
            .transform(to_clip * self.to_view)
            .blend(if surface.blends() { Blend::ByDepth } else { Blend::Opaque })
            .width(self.shape.material.width)
    }
}
