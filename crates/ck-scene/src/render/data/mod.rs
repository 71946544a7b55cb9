//! Depth, normals and part masks: what a picture shows, as numbers.
//!
//! The rasterizer settles only which primitive each pixel's centre sees. All layers are computed
//! from that one answer, so they agree on every pixel, and no surface is shaded.

mod encode;
mod hit;
mod metadata;
mod parts;

use std::fmt;
use std::ops::Range;

use ck_raster::{DataTarget, PrimitiveId, Rect, Renderer, Topology};
use hit::Tracer;
pub use metadata::{Metadata, SeenPart};
pub use parts::{Part, Parts};
use rayon::prelude::*;

use super::Shot;
use crate::Error;

/// A larger picture is done in bands, so that it needs little memory beside its layers.
const BAND_PIXELS: usize = 1 << 22;

/// About how many pixels a thread takes at a time.
const JOB_PIXELS: usize = 1 << 13;

/// The background is passed over this many pixels at a time.
const BLOCK: usize = 32;

/// One kind of value for each pixel. Axes are those of OpenCV's camera: x right, y down, z forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DataLayer {
    /// The distance along the camera's z, in the scene's units. It is 0 on the background alone.
    Depth,
    /// The unit normal of the side that is seen, without normal maps. It is zero on the background.
    Normals,
    /// The [`Part::id`], or 0 on the background.
    Mask,
}

/// Layers of values at pixel centres, in rows from the top down. Keep it from frame to frame, and
/// its memory is used again.
///
/// ```
/// use ck_scene::{Data, DataLayer, Material, Mesh, Parts, Renderer, Scene, Shape, Shot, Srgba8, View};
///
/// let mut scene = Scene::new();
/// let ball = Shape::new(Mesh::sphere(), Material::unlit(Srgba8::opaque(255, 140, 40)));
/// scene.add(scene.root(), "ball", ball)?;
///
/// let (parts, mut data) = (Parts::new(&scene), Data::new([DataLayer::Depth, DataLayer::Mask]));
/// let shot = Shot::new(&scene, &View::new([64, 48]))?;
/// shot.render_data(&mut Renderer::new(), &parts, &mut data)?;
///
/// let middle = 24 * 64 + 32;
/// assert!(data.depth()[middle] > 0.0);
/// assert_eq!(parts.get(data.mask()[middle]).unwrap().name, "ball");
/// # Ok::<(), ck_scene::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Data {
    size: [u32; 2],
    depth: Option<Vec<f32>>,
    normals: Option<Vec<[f32; 3]>>,
    mask: Option<Vec<u32>>,
    /// The greatest id that the mask could have, whatever is in sight.
    last_id: u32,
    /// What the rasterizer found in one band.
    ids: Vec<PrimitiveId>,
    stored_depths: Vec<f32>,
}

impl Data {
    /// Room for these layers, which [`Shot::render_data`] fills.
    pub fn new(layers: impl IntoIterator<Item = DataLayer>) -> Self {
        let mut data = Self::default();
        for layer in layers {
            match layer {
                DataLayer::Depth => data.depth = Some(Vec::new()),
                DataLayer::Normals => data.normals = Some(Vec::new()),
                DataLayer::Mask => data.mask = Some(Vec::new()),
            }
        }
        data
    }

    /// The width and height of what was last drawn.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// [`DataLayer::Depth`], which is empty if it was not asked for.
    pub fn depth(&self) -> &[f32] {
        self.depth.as_deref().unwrap_or_default()
    }

    /// [`DataLayer::Normals`], which is empty if it was not asked for.
    pub fn normals(&self) -> &[[f32; 3]] {
        self.normals.as_deref().unwrap_or_default()
    }

    /// [`DataLayer::Mask`], which is empty if it was not asked for.
    pub fn mask(&self) -> &[u32] {
        self.mask.as_deref().unwrap_or_default()
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Data({}×{})", self.size[0], self.size[1])
    }
}

impl Shot<'_> {
    /// Fills the layers of `data`, at the view's size and whatever its samples.
    ///
    /// Holes are seen through, and so are translucent surfaces below an alpha of one half. Overlays
    /// do not count, and a wireframe counts by its faces.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], if a shape in sight was added after `parts` was made.
    pub fn render_data(
        &self,
        renderer: &mut Renderer,
        parts: &Parts,
        data: &mut Data,
    ) -> Result<(), Error> {
        let part_ids = self.shapes.par_iter().map(|placed| parts.id_of(placed.id).unwrap_or(0));
        let part_ids: Vec<u32> = part_ids.collect();
        if part_ids.contains(&0) {
            return Err(Error::NoSuchNode);
        }
        let [width, height] = self.view.size.map(|side| side as usize);
        (data.size, data.last_id) = (self.view.size, parts.all().len() as u32);
        let Data { depth, normals, mask, ids, stored_depths, .. } = data;
        let (mut depth, mut normals, mut mask) = (
            sized(depth, width * height),
            sized(normals, width * height),
            sized(mask, width * height),
        );
        let only_triangles = self.shapes.par_iter().all(|it| it.topology() == Topology::Triangles);

        let (band_rows, job_rows) = (BAND_PIXELS / width, JOB_PIXELS.div_ceil(width));
        self.with_data_draws(|draws| {
            for top in (0..height).step_by(band_rows) {
                let rows = band_rows.min(height - top);
                let crop = Rect::new([0, top as i32], [width as u32, rows as u32]);
                ids.resize(width * rows, PrimitiveId::NONE);
                stored_depths.resize(if only_triangles { 0 } else { ids.len() }, 0.0);
                let depths = (!only_triangles).then_some(&mut stored_depths[..]);
                let target = DataTarget { depths, ids: Some(ids) };
                renderer.render_data(&self.frame().with_crop(crop), draws, target)?;

                let mut stored_depths = &mut stored_depths[..];
                let strips = ids.chunks(width * job_rows).enumerate().map(|(index, ids)| Strip {
                    top: top + index * job_rows,
                    ids,
                    stored_depths: cut(&mut stored_depths, ids.len()),
                    depth: cut(&mut depth, ids.len()),
                    normals: cut(&mut normals, ids.len()),
                    mask: cut(&mut mask, ids.len()),
                });
                let strips: Vec<Strip> = strips.collect();
                strips.into_par_iter().for_each(|strip| strip.fill(self, &part_ids));
            }
            Ok(())
        })
    }
}

/// Some rows of each layer. Those that were not asked for are empty.
struct Strip<'a> {
    top: usize,
    ids: &'a [PrimitiveId],
    stored_depths: &'a [f32],
    depth: &'a mut [f32],
    normals: &'a mut [[f32; 3]],
    mask: &'a mut [u32],
}

impl Strip<'_> {
    fn fill(mut self, shot: &Shot, part_ids: &[u32]) {
        self.depth.fill(0.0);
        self.normals.fill([0.0; 3]);
        self.mask.fill(0);
        let (width, mut tracer) = (shot.view.size[0] as usize, Tracer::new(shot));
        for (row, ids) in self.ids.chunks(width).enumerate() {
            for (block, ids) in ids.chunks(BLOCK).enumerate() {
                if ids.iter().fold(true, |is_empty, id| is_empty & (*id == PrimitiveId::NONE)) {
                    continue;
                }
                let mut x = block * BLOCK;
                for run in ids.chunk_by(|a, b| a == b) {
                    if let Some(primitive @ (draw, _)) = run[0].get() {
                        let places = row * width + x..row * width + x + run.len();
                        self.mask.get_mut(places.clone()).unwrap_or_default().fill(part_ids[draw]);
                        self.trace(&mut tracer, primitive, [x, self.top + row], places);
                    }
                    x += run.len();
                }
            }
        }
    }

    /// Fills in the depths and normals of pixels that see one primitive, from this pixel rightwards.
    fn trace(
        &mut self,
        tracer: &mut Tracer,
        primitive: (usize, usize),
        [left, y]: [usize; 2],
        places: Range<usize>,
    ) {
        if self.depth.is_empty() && self.normals.is_empty() {
            return;
        }
        tracer.enter(primitive);
        for (at, x) in places.zip(left..) {
            let hit = tracer.hit([x, y], self.stored_depths.get(at).copied().unwrap_or_default());
            if let Some(depth) = self.depth.get_mut(at) {
                *depth = hit.depth();
            }
            if let Some(normal) = self.normals.get_mut(at) {
                *normal = tracer.normal(hit);
            }
        }
    }
}

fn sized<T: bytemuck::Zeroable>(layer: &mut Option<Vec<T>>, pixels: usize) -> &mut [T] {
    if let Some(values) = layer.as_mut().filter(|values| values.len() != pixels) {
        *values = bytemuck::zeroed_vec(pixels);
    }
    layer.as_deref_mut().unwrap_or_default()
}

/// Takes the first values off a layer, unless it is empty.
fn cut<'a, T>(layer: &mut &'a mut [T], pixels: usize) -> &'a mut [T] {
    layer.split_off_mut(..pixels).unwrap_or_default()
}
