//! The list of draws that makes a shot's picture, and the passes that come before it.

use ck_math::Projective;
use ck_raster::{Blend, Cull, Draw, Frame, Renderer, Rgba, Srgba8, Texture, Topology, Winding};
use rayon::prelude::*;

use super::glass::Glass;
use super::guides::Guide;
use super::scenery::Sky;
use super::surface::{Setting, Surface};
use super::{Placed, SHAPES_PER_JOB, Shot};
use crate::{Overlays, ShadingMode};

const EDGE_COLOR: Rgba = Rgba::opaque(0.01, 0.01, 0.012);

/// How far triangles are pushed back behind the lines that lie on them, in pixels of their slope.
const LINE_CLEARANCE: f32 = 1.0;

/// The longest side of the picture that glass shows.
const BACKDROP_SIDE: u32 = 2048;

/// What tinted or frosted glass shows of a background that is not opaque.
const BEHIND_GLASS: Srgba8 = Srgba8::opaque(0xC8, 0xC8, 0xC8);

type Work<'a> = &'a mut dyn FnMut(&mut Renderer, &[Draw]);

impl Shot<'_> {
    /// Lends one draw for each of [`shapes`](Self::shapes) to `work`, for depths and ids. They are
    /// unlit and solid, with holes where their alpha is below one half, and have no overlays.
    pub fn with_draws<R>(&self, work: impl FnOnce(&[Draw]) -> R) -> R {
        let surfaces = self.surfaces(&self.shapes);
        work(&self.solids(&self.shapes, &surfaces, 0.0))
    }

    /// Draws the shadow maps and what glass shows. Then lends all the draws of the picture to `work`,
    /// overlays and highlight included: to draw it in parts, or with draws of one's own.
    pub fn with_picture<R>(
        &self,
        renderer: &mut Renderer,
        work: impl FnOnce(&mut Renderer, &[Draw]) -> R,
    ) -> R {
        let (mut work, mut result) = (Some(work), None);
        self.lend_picture(renderer, &mut |renderer, draws| {
            result = work.take().map(|work| work(renderer, draws));
        });
        result.expect("the draws are lent once")
    }

    /// Not generic, or the shader would be compiled again in each caller's crate, and with that
    /// crate's optimization.
    fn lend_picture(&self, renderer: &mut Renderer, work: Work) {
        let light = match self.view.shading {
            ShadingMode::Pbr | ShadingMode::Lambert => {
                self.lights.with_shadows(self.scene, self.view.shading, renderer)
            }
            _ => self.lights.without_shadows(),
        };
        let setting = Setting {
            light: &light,
            backdrop: None,
            tone_map: self.view.tone_map,
            size: self.view.size,
            is_see_through: self.view.background.a != u8::MAX && !self.view.shows_environment,
            is_perspective: self.projection.is_perspective(),
        };
        let backdrop = self.backdrop(&setting, renderer);
        let setting = Setting { backdrop: backdrop.as_ref(), ..setting };
        self.lend(&self.shapes, &setting, renderer, work);
    }

    /// What lies behind tinted and frosted glass, if there is any.
    fn backdrop(&self, setting: &Setting, renderer: &mut Renderer) -> Option<Texture> {
        let layers = &self.shapes[self.shapes.partition_point(|placed| !placed.is_layer())..];
        let alters = |placed: &&Placed| placed.glass == Some(Glass::Altering);
        let nearest =
            layers.iter().filter(alters).map(|it| it.bounds().max().z()).reduce(f64::max)?;
        let (size, background) = (self.view.size, self.view.background);
        let shrink = size[0].max(size[1]).div_ceil(BACKDROP_SIDE);
        let frame = Frame::new(size.map(|side| side.div_ceil(shrink)))
            .with_samples(self.view.samples)
            .with_background(if background.a == u8::MAX { background } else { BEHIND_GLASS });
        let shapes =
            self.shapes.iter().filter(|it| !alters(it) && it.bounds().min().z() <= nearest);
        let (shapes, mut image): (Vec<_>, _) = (shapes.copied().collect(), None);
        self.lend(
            &shapes,
            &Setting { size: frame.size, ..*setting },
            renderer,
            &mut |renderer, draws| {
                image = renderer.render(&frame, draws).ok();
            },
        );
        image.map(Texture::from)
    }

    fn lend(&self, shapes: &[Placed], setting: &Setting, renderer: &mut Renderer, work: Work) {
        let to_clip = self.projection.to_projective();
        let each = shapes.par_iter().with_min_len(SHAPES_PER_JOB);
        let surfaces: Vec<Surface> =
            each.map(|placed| Surface::new(placed, self, setting)).collect();
        let edge = Surface::plain(EDGE_COLOR, None);
        let guides: Vec<Surface> = self.guides.iter().map(Guide::surface).collect();
        let brackets = self.brackets.as_ref().map(|guide| (guide, guide.surface()));
        let open = self.lights.without_shadows();
        let open = Setting { light: &open, ..*setting };
        let sky = (self.view.shows_environment && self.lights.has_surroundings())
            .then(|| Sky::new(&open, self.projection));
        let ground = self.ground.as_ref().map(|ground| (ground, ground.catcher(setting)));

        let mut lines: Vec<Draw> = (self.guides.iter().zip(&guides))
            .map(|(guide, surface)| guide.draw(surface, to_clip))
            .collect();
        let mut draws: Vec<Draw> = if self.view.shading == ShadingMode::Wireframe {
            let each = shapes.iter().zip(&surfaces);
            let draws = each.filter_map(|(placed, surface)| {
                let width = placed.width(self, 0.0);
                Some(placed.draw_edges(surface, to_clip)?.width(width))
            });
            draws.collect()
        } else {
            if self.view.overlays.edges {
                let outlined = shapes.iter().filter(|it| it.topology() == Topology::Triangles);
                lines.splice(..0, outlined.filter_map(|it| it.draw_edges(&edge, to_clip)));
            }
            self.draws(shapes, &surfaces, self.depth_offset(), 0.0)
        };
        // Translucent surfaces blend over whatever is opaque, so the lines go before them.
        let opaque = shapes.partition_point(|placed| !placed.is_layer());
        lines.extend(ground.as_ref().map(|(ground, catcher)| ground.draw(catcher, to_clip)));
        draws.splice(opaque..opaque, lines);
        draws.splice(..0, sky.as_ref().map(Sky::draw));
        draws.extend(
            brackets.as_ref().map(|(guide, surface)| guide.draw_on_top(surface, self.projection)),
        );
        work(renderer, &draws);
    }

    /// That of the triangles in the picture.
    pub(super) fn depth_offset(&self) -> f32 {
        if self.has_lines || self.view.overlays != Overlays::default() {
            LINE_CLEARANCE
        } else {
            0.0
        }
    }

    /// Those that decide only which pixels the shapes cover.
    pub(super) fn surfaces<'a>(&'a self, shapes: &'a [Placed]) -> Vec<Surface<'a>> {
        let shapes = shapes.par_iter().with_min_len(SHAPES_PER_JOB);
        shapes.map(|placed| Surface::outline(placed.shape)).collect()
    }

    pub(super) fn solids<'a>(
        &self,
        shapes: &'a [Placed],
        surfaces: &'a [Surface],
        depth_offset: f32,
    ) -> Vec<Draw<'a>> {
        // Where ids are read, no point may slip between the centres of pixels.
        self.draws(shapes, surfaces, depth_offset, 1.0)
    }

    fn draws<'a>(
        &self,
        shapes: &'a [Placed],
        surfaces: &'a [Surface],
        depth_offset: f32,
        least_width: f32,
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
                .width(placed.width(self, least_width))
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

impl<'a> Placed<'a> {
    /// [`Shot::new`] has made sure that there are edges.
    fn draw_edges(&self, surface: &'a Surface, to_clip: Projective) -> Option<Draw<'a>> {
        Some(self.draw(self.shape.mesh.edges().ok()?, surface, to_clip))
    }

    fn draw(
        &self,
        mesh: &'a ck_raster::Mesh,
        surface: &'a Surface,
        to_clip: Projective,
    ) -> Draw<'a> {
        Draw::new(mesh, surface).transform(to_clip * self.to_view).blend(if surface.blends() {
            Blend::ByDepth
        } else {
            Blend::Opaque
        })
    }
}
