//! The passes that make a shot's picture, and the order of its draws.

use std::ops::Range;

use ck_raster::{Draw, Frame, Renderer, Rgba, Srgba8, Texture, Topology};
use rayon::prelude::*;

use super::Shot;
use super::glass::Glass;
use super::guides::Guide;
use super::placed::{Placed, Shapes, opaque_count};
use super::scenery::Sky;
use super::surface::{Setting, Surface};
use crate::ViewShading;

const EDGE_COLOR: Rgba = Rgba::opaque(0.01, 0.01, 0.012);

/// The longest side of the picture that glass shows.
const BACKDROP_SIDE: u32 = 2048;

/// What tinted or frosted glass shows of a background that is not opaque.
const BEHIND_GLASS: Srgba8 = Srgba8::opaque(0xC8, 0xC8, 0xC8);

type Work<'a> = &'a mut dyn FnMut(&mut Renderer, &[Draw]);

impl Shot<'_> {
    /// Draws the shadow maps and what glass shows. Then lends all the draws of the picture to `work`,
    /// overlays and highlight included: to draw it in parts, or with draws of one's own.
    pub fn with_draws<R>(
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
            ViewShading::Pbr | ViewShading::Lambert => {
                self.lights.with_shadows(self.scene, self.view.shading, renderer)
            }
            _ => self.lights.without_shadows(),
        };
        let sky = Sky::new(&self.view, &self.lights, self.projection);
        let setting = Setting {
            light: &light,
            backdrop: None,
            tone_map: self.view.tone_map,
            size: self.view.size,
            is_see_through: self.view.background.a != u8::MAX && sky.is_none(),
            is_perspective: self.projection.is_perspective(),
        };
        let backdrop = self.backdrop(sky.as_ref(), &setting, renderer);
        let setting = Setting { backdrop: backdrop.as_ref(), ..setting };
        self.lend(&self.shapes, sky.as_ref(), &setting, renderer, work);
    }

    /// What lies behind tinted and frosted glass, if there is any.
    fn backdrop(
        &self,
        sky: Option<&Sky>,
        setting: &Setting,
        renderer: &mut Renderer,
    ) -> Option<Texture> {
        let layers = self.shapes.par_range(opaque_count(&self.shapes)..self.shapes.len());
        let alters = |placed: &&Placed| placed.glass == Some(Glass::Altering);
        let nearest =
            layers.filter(alters).map(|it| it.bounds().max().z()).reduce_with(f64::max)?;
        let (size, background) = (self.view.size, self.view.background);
        let shrink = size[0].max(size[1]).div_ceil(BACKDROP_SIDE);
        let frame = Frame::new(size.map(|side| side.div_ceil(shrink)))
            .with_samples(self.view.samples)
            .with_background(if background.a == u8::MAX { background } else { BEHIND_GLASS });
        let is_behind = |it: &Placed| !alters(&it) && it.bounds().min().z() <= nearest;
        let shapes = self.shapes.filter_map(|it| is_behind(it).then_some(*it));
        let (setting, mut image) = (Setting { size: frame.size, ..*setting }, None);
        self.lend(&shapes, sky, &setting, renderer, &mut |renderer, draws| {
            image = renderer.render(&frame, draws).ok();
        });
        image.map(Texture::from)
    }

    fn lend(
        &self,
        shapes: &Shapes,
        sky: Option<&Sky>,
        setting: &Setting,
        renderer: &mut Renderer,
        work: Work,
    ) {
        let to_clip = self.projection.to_projective();
        let is_wireframe = self.view.shading == ViewShading::Wireframe;
        let outlined = match self.view.overlays.edges && !is_wireframe {
            true => shapes.filter_map(|it| (it.topology() == Topology::Triangles).then_some(it)),
            false => Default::default(),
        };
        let mut surfaces = self.scene.spare.surfaces();
        surfaces.par_extend(shapes.par_iter().map(|placed| Surface::new(placed, self, setting)));
        let edge = Surface::plain(EDGE_COLOR, None);
        let guides: Vec<Surface> = self.guides.iter().map(Guide::surface).collect();
        let brackets = self.brackets.as_ref().map(|guide| (guide, guide.surface()));
        let ground = self.ground.as_ref().map(|ground| (ground, ground.catcher(setting)));

        let depth_offset = self.depth_offset();
        let of_shapes = |range: Range<usize>| {
            shapes.par_range(range.clone()).zip(&surfaces[range]).map(move |(placed, surface)| {
                match is_wireframe {
                    true => placed.draw_edges(surface, to_clip).with_width(placed.width(self, 0.0)),
                    false => placed.draw(surface, to_clip, placed.width(self, 0.0), depth_offset),
                }
            })
        };
        let (opaque, mut draws) = (opaque_count(shapes), self.scene.spare.draws());
        // With room for the sky, the ground and the brackets, the list never has to move.
        draws.reserve(shapes.len() + outlined.len() + guides.len() + 3);
        draws.extend(sky.map(Sky::draw));
        draws.par_extend(of_shapes(0..opaque));
        // Translucent surfaces blend over whatever is opaque, so the lines go before them.
        draws.par_extend(outlined.par_iter().map(|placed| placed.draw_edges(&edge, to_clip)));
        draws
            .extend(self.guides.iter().zip(&guides).map(|(it, surface)| it.draw(surface, to_clip)));
        draws.extend(ground.as_ref().map(|(ground, catcher)| ground.draw(catcher, to_clip)));
        draws.par_extend(of_shapes(opaque..shapes.len()));
        draws.extend(
            brackets.as_ref().map(|(it, surface)| it.draw_on_top(surface, self.projection)),
        );
        work(renderer, &draws);
    }
}
