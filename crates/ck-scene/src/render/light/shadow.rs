//! Shadow maps: fitting them to the scene, keeping them, and reading them.
//!
//! A map is drawn in the world's space, so it serves any camera. Two offsets keep a surface out of its
//! own shadow: casters are pushed back by their slope, and the point that asks is lifted along its
//! normal. Both are measured in texels, so they suit any scale of model. Lifting leaves a point that
//! is behind a wall behind it, so shadows stay attached.
//!
//! Where the light grazes a coarse mesh with smooth normals, its facets would shade each other in
//! teeth. There the point is lifted further, onto the curved surface that the normals stand for
//! (Hanika, *Hacking the shadow terminator*, 2021).

use std::cell::LazyCell;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ck_math::{Affine3, Angle, Bounds3, Point3, Projection, Projective, Rigid3, Vector3};
use ck_raster::lanes::outlined;
use ck_raster::{DepthMap, F32, Renderer, Simd, Vec3};

use super::arrival::Spot;
use super::casters::{Casters, Witness};
use crate::graph::Revision;
use crate::{Beam, Scene, ViewShading};

/// Both in texels.
const PUSH: f32 = 1.0;
const LIFT: f64 = 1.25;

/// From the axis of a spot light. Beyond it there are no shadows.
const WIDEST_CONE: Angle = Angle::degrees(75.0);

/// A light that casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    from_world: Affine3,
    /// The tangent of a spot light's outer angle.
    spread: Option<f64>,
    /// Of its map.
    side: u32,
}

impl Source {
    /// There is none for a point light. The map's columns run along `up`, as many edges do.
    pub(super) fn new(beam: Beam, to_world: &Affine3, side: u32, up: Vector3) -> Option<Self> {
        let (position, spread) = match beam {
            Beam::Directional => (Vector3::ZERO, None),
            Beam::Spot { outer, .. } => {
                let spread = if outer < WIDEST_CONE { outer } else { WIDEST_CONE }.tan();
                (to_world.origin().to_vector(), Some(spread))
            }
            Beam::Point => return None,
        };
        let ahead = (-to_world.axes()[2].normalized()?).to_point();
        let mut turns = [up, Vector3::Z, Vector3::X]
            .map(|up| Rigid3::look_at(Point3::ORIGIN, ahead, up))
            .into_iter();
        let rotation = turns.find_map(Result::ok)?.rotation;
        Some(Self {
            from_world: Rigid3::new(position, rotation).inverse().to_affine(),
            spread,
            side,
        })
    }

    /// The map's own camera, which sees all of `bounds` in the light's space with some texels to spare:
    /// the way into its space, its projection, and a texel's width where w is 1.
    fn fit(&self, bounds: Bounds3) -> Option<(Affine3, Projection, f64)> {
        let side = f64::from(self.side);
        let room = side / (side - f64::from(4 * DepthMap::REACH + 2));
        let ([width, height, _], reach) = (bounds.size().to_array(), bounds.radius());
        let Some(spread) = self.spread else {
            let width = width.max(height) * room;
            let eye = bounds.center() + Vector3::Z * (2.0 * reach);
            let projection = Projection::orthographic(width, width, 0.0, 4.0 * reach).ok()?;
            return Some((Affine3::translation(-eye.to_vector()), projection, width / side));
        };
        let (nearest, farthest) = (-bounds.max().z(), -bounds.min().z());
        let [(left, right), (bottom, top)] =
            [0, 1].map(|axis| (bounds.min()[axis], bounds.max()[axis]));
        let widest = (-left).max(right).max(-bottom).max(top);
        let spread = if nearest > 0.0 { spread.min(widest / nearest) } else { spread } * room;
        let (fov, near) = (Angle::atan2(spread, 1.0) * 2.0, (nearest / 2.0).max(farthest * 1e-6));
        let projection = Projection::perspective(fov, 1.0, near, f64::INFINITY).ok()?;
        Some((Affine3::IDENTITY, projection, 2.0 * spread / side))
    }

    /// There is no map if nothing casts, or nothing is before the light.
    fn draw(self, casters: &Casters, mut depths: DepthMap, renderer: &mut Renderer) -> Option<Map> {
        let bounds = Some(casters.bounds(&self.from_world)).filter(|bounds| !bounds.is_empty())?;
        let (shift, projection, texel) = self.fit(bounds)?;
        let (from_world, to_clip) = (shift * self.from_world, projection.to_projective());
        let mut drawn = Ok(());
        casters.with_draws(&from_world, to_clip, PUSH, &mut |draws| {
            drawn = depths.draw(renderer, self.side, draws);
        });
        drawn.ok().map(|()| Map { source: self, from_world, to_clip, texel, depths })
    }
}

struct Map {
    source: Source,
    from_world: Affine3,
    to_clip: Projective,
    texel: f64,
    depths: DepthMap,
}

/// The maps of the last picture of a scene or of its clones. A map that is found here is the one that
/// would be drawn.
#[derive(Clone, Default)]
pub(crate) struct ShadowCache(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// While these stay, so do the casters, and the scene need not be walked to know it.
    of: Option<(Revision, ViewShading)>,
    witness: Witness,
    maps: Vec<Arc<Map>>,
}

impl ShadowCache {
    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for ShadowCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ShadowCache({} maps)", self.lock().maps.len())
    }
}

/// The shadow of each source. `to_world` leads from the space of shading.
pub(super) fn cast(
    scene: &Scene,
    shading: ViewShading,
    sources: &[Source],
    to_world: &Affine3,
    renderer: &mut Renderer,
) -> Vec<Option<Shadow>> {
    if sources.is_empty() {
        return Vec::new();
    }
    // Taken out, so that no lock is held while other threads draw.
    let last = std::mem::take(&mut *scene.shadows.lock());
    let of = Some((scene.revision(), shading));
    let casters = LazyCell::new(|| Casters::of(scene, shading));
    let are_still = of == last.of || casters.are(&last.witness);
    let (kept, mut spare): (Vec<_>, Vec<_>) =
        last.maps.into_iter().partition(|map| are_still && sources.contains(&map.source));
    let find_or_draw = |source: &Source| {
        kept.iter().find(|map| map.source == *source).cloned().or_else(|| {
            let memory = spare.pop().and_then(Arc::into_inner).map(|map| map.depths);
            source.draw(&casters, memory.unwrap_or_default(), renderer).map(Arc::new)
        })
    };
    let maps: Vec<_> = sources.iter().map(find_or_draw).collect();
    let witness = if are_still { last.witness } else { casters.witness() };
    *scene.shadows.lock() = Kept { of, witness, maps: maps.iter().flatten().cloned().collect() };
    maps.into_iter().map(|map| Some(Shadow::new(map?, to_world))).collect()
}

/// A map, as a shader reads it.
pub(super) struct Shadow {
    map: Arc<Map>,
    /// From the space of shading to the map's clip space, with w near 1.
    to_clip: [[f32; 4]; 4],
    /// How far to lift a point whose w is 1.
    lift: f32,
    /// The unit direction of the light's axis.
    ahead: Vec3,
}

impl Shadow {
    fn new(map: Arc<Map>, to_world: &Affine3) -> Self {
        let unit = 1.0 / to_world.axes()[0].length();
        let (scale, texel) = match map.source.spread {
            Some(_) => (unit, map.texel),
            None => (1.0, map.texel * unit),
        };
        let rows = (map.to_clip * (map.from_world * *to_world)).to_rows();
        let to_clip = rows.map(|row| row.map(|entry| (entry * scale) as f32));
        let [x, y, z, _] = (map.from_world * *to_world).to_rows()[2];
        let ahead = (Vector3::new(x, y, z) * -unit).to_f32().into();
        Self { map, to_clip, lift: (texel * LIFT) as f32, ahead }
    }

    /// The share of the light that arrives.
    #[inline(always)]
    pub(super) fn light<S: Simd>(&self, &Spot { position, normal, bulge }: &Spot<S>) -> F32<S> {
        outlined(
            position.x.simd(),
            #[inline(always)]
            move || {
                let grazing = (1.5 + normal.dot(self.ahead) * 2.5).clamp(0.0, 1.0);
                let lift = position.project(&self.to_clip).w * self.lift + bulge * grazing;
                let clip = (position + normal * lift).project(&self.to_clip);
                self.map.depths.light(Vec3::new(clip.x, clip.y, clip.z) * (1.0 / clip.w.max(1e-30)))
            },
        )
    }
}
