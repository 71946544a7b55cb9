//! What a view adds around a scene: the environment as a background, and a ground for shadows.

use std::sync::LazyLock;

use ck_math::{Affine3, Bounds3, Projection, Projective, Vector3};
use ck_raster::{
    Blend, Cull, Draw, F32, Fragment, Premultiplied, Shader, Simd, Topology, Vec2, Vec3, Vertex,
    f32_rows,
};

use super::light::{Illumination, Lights, Spot};
use super::surface::{Setting, tone_map};
use crate::view::lowest;
use crate::{Camera, Error, Scene, ToneMap, View};

/// How far the ground reaches, in radii of the scene. Shadows fade out over the second half of that.
const GROUND_REACH: f64 = 4.0;

/// The share of the picture's shorter side over which shadows fade out at its edges.
const MARGIN: f32 = 0.07;

/// From −1 to 1 in x and y, facing +Z.
static SQUARE: LazyLock<ck_raster::Mesh> = LazyLock::new(|| {
    let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    ck_raster::Mesh::indexed(Topology::Triangles, corners, [0, 1, 2, 0, 2, 3])
        .expect("the indices name the corners")
});

/// The surroundings, behind everything.
pub(super) struct Sky<'a> {
    light: Illumination<'a>,
    tone_map: ToneMap,
    /// From x and y in clip space to a direction in the camera's.
    scale: Vec2,
    offset: Vec2,
}

impl<'a> Sky<'a> {
    /// There is none unless the view asks for it and the lights have surroundings.
    ///
    /// Parallel rays would all see one colour, so they are given the default field of view.
    pub(super) fn new(view: &View, lights: &'a Lights, projection: Projection) -> Option<Self> {
        if !(view.shows_environment && lights.has_surroundings()) {
            return None;
        }
        let [x, y, ..] = projection.to_projective().to_rows();
        let (scale, offset) = if projection.is_perspective() {
            ([1.0 / x[0], 1.0 / y[1]], [x[2] / x[0], y[2] / y[1]])
        } else {
            let slope = (Camera::DEFAULT_FOV / 2.0).tan();
            ([slope * projection.aspect(), slope], [0.0; 2])
        };
        let [scale, offset] = [scale, offset].map(|pair| pair.map(|part| part as f32).into());
        Some(Self { light: lights.without_shadows(), tone_map: view.tone_map, scale, offset })
    }

    /// At the far plane, so it must come first for anything there to win.
    pub(super) fn draw(&self) -> Draw<'_> {
        Draw::new(&SQUARE, self)
    }
}

impl Shader for Sky<'_> {
    type Vertex = ();
    type Varyings = Vec2;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Vec2<F32<S>> {
        Vec2::new(vertex.position.x, vertex.position.y) * self.scale + self.offset
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Vec2>) -> Premultiplied<F32<S>> {
        let (Vec2 { x, y }, zero) = (fragment.varyings(), F32::splat(fragment.simd(), 0.0));
        let direction = Vec3::new(x, y, zero - 1.0).normalized();
        let light = self.light.at(Spot::flat(direction, direction)).radiance(direction, zero);
        Premultiplied::opaque(tone_map::fit(self.tone_map, light))
    }
}

/// A level square that touches the scene's lowest vertex.
#[derive(Debug)]
pub(super) struct Ground {
    to_view: Affine3,
}

/// Black, as opaque as the share of the light that shadows take.
pub(super) struct ShadowCatcher<'a> {
    shaded: &'a Illumination<'a>,
    open: Illumination<'a>,
    to_shading: [[f32; 4]; 3],
    size: Vec2,
    normal: Vec3,
}

impl Ground {
    /// There is none unless the view asks for it and the scene has a size.
    pub(super) fn new(
        scene: &Scene,
        view: &View,
        from_world: &Affine3,
    ) -> Result<Option<Self>, Error> {
        let bounds = if view.ground { scene.bounds() } else { Bounds3::EMPTY };
        if bounds.is_empty() || !bounds.radius().is_normal() {
            return Ok(None);
        }
        let level = view.level()?;
        let (up, reach) = (level * Vector3::Y, bounds.radius() * GROUND_REACH);
        let middle = bounds.center() + up * lowest(scene, bounds.center(), up);
        let axes = [level * Vector3::X, level * -Vector3::Z, up].map(|axis| axis * reach);
        Ok(Some(Self { to_view: *from_world * Affine3::from_axes(axes, middle) }))
    }

    /// In the camera's space.
    pub(super) fn bounds(&self) -> Bounds3 {
        SQUARE.bounds().transformed(&self.to_view)
    }

    pub(super) fn catcher<'a>(&self, setting: &'a Setting) -> ShadowCatcher<'a> {
        let shaded = setting.light;
        ShadowCatcher {
            shaded,
            open: shaded.lights.without_shadows(),
            to_shading: f32_rows((shaded.lights.to_shading() * self.to_view).to_rows()),
            size: setting.size.map(|side| side as f32).into(),
            normal: self.to_view.axes()[2].normalized().unwrap_or_default().to_f32().into(),
        }
    }

    /// It is pushed back behind a flat model that lies in it.
    pub(super) fn draw<'a>(&self, catcher: &'a ShadowCatcher, to_clip: Projective) -> Draw<'a> {
        Draw::new(&SQUARE, catcher)
            .with_transform(to_clip * self.to_view)
            .with_blend(Blend::ByDepth)
            .with_cull(Cull::Back)
            .with_depth_offset(2.0)
    }
}

impl Shader for ShadowCatcher<'_> {
    type Vertex = ();
    type Varyings = Vec3;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Vec3<F32<S>> {
        vertex.position
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Vec3>) -> Premultiplied<F32<S>> {
        let (place, normal) = (fragment.varyings(), self.normal.splat(fragment.simd()));
        let mut sums = [place.x; 2];
        for (sum, light) in sums.iter_mut().zip([self.shaded, &self.open]) {
            let Vec3 { x, y, z } =
                light.at(Spot::flat(place.transform_point(&self.to_shading), normal)).matte();
            *sum = x + y + z;
        }
        let near = (2.0 - place.length() * 2.0).clamp(0.0, 1.0);
        let Vec2 { x, y } = fragment.position();
        let inside = x.min(self.size.x - x).min(y.min(self.size.y - y));
        let inside = (inside / (MARGIN * self.size.x.min(self.size.y))).min(1.0);
        let alpha = (sums[1] - sums[0]) / sums[1].max(1e-30) * (near * inside);
        Premultiplied { rgb: Vec3::default().splat(fragment.simd()), alpha }
    }
}
