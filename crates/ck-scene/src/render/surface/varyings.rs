//! From a mesh's vertices to positions, normals and tangents at pixels, in the space of shading.

use ck_raster::{F32, Footprint, I32, Rgba, Simd, Vec2, Vec3, Vec4, Vertex, attributes, f32_rows};

use super::Pixels;
use super::maps::Maps;
use crate::render::light::Spot;
use crate::render::{Placed, Shot};
use crate::{Map, Mesh};

attributes! {
    pub(in crate::render) struct Varyings<T> {
        pub(super) position: Vec3<T>,
        pub(super) normal: Vec3<T>,
        /// The dot product of a vertex's position and normal.
        pub(super) level: T,
        pub(super) tangent: Vec4<T>,
        pub(super) color: Rgba<T>,
        pub(super) uv: Vec2<T>,
        pub(super) more_uvs: (Vec2<T>, Vec2<T>, Vec2<T>),
    }
}

// The bits of those fields' numbers.
const POSITION: u32 = 0b111;
const NORMAL: u32 = 0b111 << 3;
const LEVEL: u32 = 1 << 6;
const TANGENT: u32 = 0b1111 << 7;
const COLOR: u32 = 0b1111 << 11;
const UV: u32 = 0b11 << 15;

/// Which varyings a surface has, and how they are made.
pub(super) struct Feed<'a> {
    mesh: Option<&'a Mesh>,
    fields: u32,
    /// The mesh's set for each pair of texture coordinates.
    uv_sets: [u8; Map::MAX_UV_SETS],
    wants_tangents: bool,
    to_shading: [[f32; 4]; 3],
    normal_to_shading: [[f32; 3]; 3],
    /// Whether `normal_to_shading` changes lengths, which would skew their interpolation.
    stretches: bool,
    is_mirrored: bool,
    is_two_sided: bool,
}

impl<'a> Feed<'a> {
    /// Only colours and texture coordinates.
    pub(super) fn new(mesh: Option<&'a Mesh>, maps: &Maps) -> Self {
        let uvs: u32 = (0..maps.uv_sets().len()).map(|pair| UV << (2 * pair)).sum();
        Self {
            mesh,
            fields: uvs | if mesh.is_some_and(|mesh| mesh.colors().is_some()) { COLOR } else { 0 },
            uv_sets: std::array::from_fn(|pair| maps.uv_sets().get(pair).copied().unwrap_or(0)),
            wants_tangents: maps.has_normals,
            to_shading: Default::default(),
            normal_to_shading: Default::default(),
            stretches: false,
            is_mirrored: false,
            is_two_sided: false,
        }
    }

    /// Adds normals, and positions if they are asked for or the normals come from them.
    pub(super) fn place(&mut self, placed: &Placed, shot: &Shot, with_positions: bool) {
        let mesh = &placed.shape.mesh;
        if mesh.normals().is_some() {
            self.fields |= NORMAL;
            self.normal_to_shading = f32_rows(placed.to_view.normal_rows());
            // No column is longer than 1, so only a rotation or a mirror keeps volumes.
            let [x, y, z] = self.normal_to_shading.map(Vec3::from);
            self.stretches = x.cross(y).dot(z).abs() < 0.9999;
        }
        if with_positions || mesh.normals().is_none() {
            self.fields |= POSITION;
            self.to_shading = f32_rows((shot.lights.to_shading() * placed.to_view).to_rows());
        }
        if self.wants_tangents && mesh.tangents().is_some() {
            self.fields |= TANGENT;
            self.is_mirrored = placed.to_view.is_mirrored();
        }
        self.is_two_sided = placed.is_two_sided();
    }

    /// Adds what shadows need beside positions and normals.
    pub(super) fn receive_shadows(&mut self) {
        if self.has(NORMAL) {
            self.fields |= LEVEL;
        }
    }

    pub(super) fn fields(&self) -> u64 {
        self.fields.into()
    }

    #[inline(always)]
    pub(super) fn has_colors(&self) -> bool {
        self.has(COLOR)
    }

    #[inline(always)]
    fn has(&self, field: u32) -> bool {
        self.fields & field != 0
    }

    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, index: I32<S>) {
        let Some(mesh) = self.mesh else { return };
        if let (true, Some(normals)) = (self.has(NORMAL), mesh.normals()) {
            normals.prefetch(index);
        }
        if let (true, Some(tangents)) = (self.has(TANGENT), mesh.tangents()) {
            tangents.prefetch(index);
        }
        if let Some(colors) = mesh.colors() {
            colors.prefetch(index);
        }
        if self.has(UV) {
            mesh.uvs()[usize::from(self.uv_sets[0])].prefetch(index);
        }
    }

    #[inline(always)]
    pub(super) fn varyings<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Varyings<F32<S>> {
        let zero = F32::splat(vertex.simd(), 0.0);
        let (mut position, mut normal) = (Vec3::new(zero, zero, zero), Vec3::new(zero, zero, zero));
        let (mut tangent, mut color) =
            (Vec4::new(zero, zero, zero, zero), Rgba::new(zero, zero, zero, zero));
        let mut uvs = [Vec2::new(zero, zero); Map::MAX_UV_SETS];
        if let Some(mesh) = self.mesh {
            if self.has(POSITION) {
                position = vertex.position.transform_point(&self.to_shading);
            }
            if let (true, Some(normals)) = (self.has(NORMAL), mesh.normals()) {
                normal = normals.fetch(vertex.index).transform_vector(&self.normal_to_shading);
                if self.stretches {
                    normal = normal.normalized();
                }
            }
            if let (true, Some(tangents)) = (self.has(TANGENT), mesh.tangents()) {
                let Vec4 { x, y, z, w } = tangents.fetch(vertex.index);
                let [[a, b, c, _], [d, e, f, _], [g, h, i, _]] = self.to_shading;
                let linear = [[a, b, c], [d, e, f], [g, h, i]];
                let Vec3 { x, y, z } = Vec3::new(x, y, z).transform_vector(&linear).normalized();
                tangent = Vec4::new(x, y, z, if self.is_mirrored { -w } else { w });
            }
            if let Some(colors) = mesh.colors() {
                color = colors.fetch(vertex.index);
            }
            let mut pair = 0;
            while pair < uvs.len() && self.has(UV << (2 * pair)) {
                uvs[pair] = mesh.uvs()[usize::from(self.uv_sets[pair])].fetch(vertex.index);
                pair += 1;
            }
        }
        Varyings {
            position,
            normal,
            level: position.dot(normal),
            tangent,
            color,
            uv: uvs[0],
            more_uvs: (uvs[1], uvs[2], uvs[3]),
        }
    }

    /// Its position means nothing if the surface has none, since nothing then depends on it.
    #[inline(always)]
    pub(super) fn spot<S: Simd>(&self, pixels: &Pixels<S>) -> Spot<S> {
        let normal = self.normal(pixels);
        let mut spot = Spot::flat(
            if self.has(POSITION) { pixels.varyings().position } else { normal },
            normal,
        );
        if self.has(LEVEL) {
            // The mean height of the corners' tangent planes above the point.
            let Varyings { level, normal, .. } = pixels.varyings();
            let height = level - spot.position.dot(normal);
            spot.bulge = self.seen_side(pixels, Vec3::new(height, height, height)).x.max(0.0);
        }
        spot
    }

    /// The unit normal of the side that is seen.
    #[inline(always)]
    pub(super) fn normal<S: Simd>(&self, pixels: &Pixels<S>) -> Vec3<F32<S>> {
        let normal = if self.has(NORMAL) {
            self.seen_side(pixels, pixels.varyings().normal)
        } else {
            // With y down the screen, this faces the camera.
            pixels.dy().position.normalized().cross(pixels.dx().position.normalized())
        };
        normal.normalized()
    }

    /// The square of how far the normal turns across a pixel, in radians.
    #[inline(always)]
    pub(super) fn curvature<S: Simd>(&self, pixels: &Pixels<S>) -> F32<S> {
        if !self.has(NORMAL) {
            return F32::splat(pixels.simd(), 0.0);
        }
        let (dx, dy) = (pixels.dx().normal, pixels.dy().normal);
        dx.dot(dx) + dy.dot(dy)
    }

    /// The [`normal`](Self::normal) as a normal map's texel bends it. Without tangents, the directions
    /// of the map's u and v are found from how they and the position change across the pixel.
    #[inline(always)]
    pub(super) fn bend<S: Simd>(
        &self,
        pixels: &Pixels<S>,
        normal: Vec3<F32<S>>,
        texel: Vec3<F32<S>>,
        scale: f32,
        footprint: impl FnOnce() -> Footprint<F32<S>>,
    ) -> Vec3<F32<S>> {
        let front = self.seen_side(pixels, normal);
        let (tangent, sign) = if self.has(TANGENT) {
            let Vec4 { x, y, z, w } = pixels.varyings().tangent;
            (Vec3::new(x, y, z), w)
        } else {
            let (Footprint { dx, dy, .. }, one) = (footprint(), F32::splat(pixels.simd(), 1.0));
            let (right, down) = (pixels.dx().position, pixels.dy().position);
            let turn = (dx.x * dy.y - dx.y * dy.x).lt(0.0).select(-one, one);
            let along_u = ((right * dy.y - down * dx.y) * turn).normalized();
            let sign = front.dot(down.cross(right)).lt(0.0).select(-turn, turn);
            (along_u - front * front.dot(along_u), sign)
        };
        let tangent = tangent.normalized();
        let (x, y) = (texel.x * (2.0 * scale) - scale, texel.y * (2.0 * scale) - scale);
        let bent = tangent * x + front.cross(tangent) * (y * sign) + front * (texel.z * 2.0 - 1.0);
        self.seen_side(pixels, bent).normalized()
    }

    #[inline(always)]
    fn seen_side<S: Simd>(&self, pixels: &Pixels<S>, normal: Vec3<F32<S>>) -> Vec3<F32<S>> {
        if self.is_two_sided { pixels.is_front().select(normal, -normal) } else { normal }
    }
}
