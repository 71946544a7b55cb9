//! The shader of the built-in materials.
//!
//! It is one shader with branches, since a branch on the material costs next to nothing when it
//! serves sixteen pixels, and a shader for each combination would multiply the build time.

use ck_raster::{
    F32, Fragment, Mask, Premultiplied, Rgba, Sampler, Shader, Simd, Texture, Topology, Vec2, Vec3,
    Vertex, VertexBuffer, attributes,
};

use super::{DepthRamp, Lamps, Placed, Shot, false_color, tone_map};
use crate::{AlphaMode, Shading, ShadingMode, ToneMap};

/// The colour of a selection, and the share of it in a selected surface.
pub(super) const HIGHLIGHT: Rgba = Rgba::opaque(1.0, 0.5, 0.04);
const TINT: f32 = 0.4;

attributes! {
    /// Positions and normals are in the camera's space.
    pub(super) struct Varyings<T> { position: Vec3<T>, normal: Vec3<T>, uv: Vec2<T>, color: Rgba<T> }
}

pub(super) struct Surface<'a> {
    color: Rgba,
    alpha: AlphaMode,
    colors: Option<&'a VertexBuffer<Rgba>>,
    map: Option<BoundMap<'a>>,
    /// `None` if it shows its base colour.
    lit: Option<Lit<'a>>,
    is_highlighted: bool,
}

struct BoundMap<'a> {
    texture: &'a Texture,
    sampler: Sampler,
    uvs: &'a VertexBuffer<Vec2>,
    transform: [[f32; 3]; 2],
}

/// What a surface's colour is made from.
#[derive(Clone, Copy)]
enum Paint<'a> {
    Light(&'a Lamps, ToneMap),
    Normal,
    /// The normal of points and lines that have none, which is towards the camera.
    Facing,
    Depth(DepthRamp),
}

struct Lit<'a> {
    paint: Paint<'a>,
    /// `None` if each triangle is flat.
    normals: Option<&'a VertexBuffer<Vec3>>,
    to_view: [[f32; 4]; 3],
    normal_to_view: [[f32; 3]; 3],
    /// Whether `normal_to_view` changes lengths, which would skew their interpolation.
    stretches: bool,
    needs_position: bool,
    double_sided: bool,
}

impl<'a> Surface<'a> {
    /// Opaque and unlit.
    pub(super) fn plain(color: Rgba, colors: Option<&'a VertexBuffer<Rgba>>) -> Self {
        Self {
            color,
            alpha: AlphaMode::Opaque,
            colors,
            map: None,
            lit: None,
            is_highlighted: false,
        }
    }

    pub(super) fn new(placed: &Placed<'a>, shot: &'a Shot) -> Self {
        let (Placed { id, shape, to_view }, view) = (placed, &shot.view);
        let (mesh, material) = (&*shape.mesh, &*shape.material);
        let has_normals = mesh.normals().is_some() || placed.topology() == Topology::Triangles;
        let is_lit = has_normals && material.shading != Shading::Unlit;
        let paint = match view.shading {
            ShadingMode::Materials | ShadingMode::Lambert => {
                is_lit.then_some(Paint::Light(&shot.lamps, view.tone_map))
            }
            ShadingMode::Unlit | ShadingMode::Wireframe => None,
            ShadingMode::Normals => Some(if has_normals { Paint::Normal } else { Paint::Facing }),
            ShadingMode::Depth => shot.ramp.map(Paint::Depth),
        };
        let alpha = match (view.shading, material.alpha) {
            // A mix of two depths or normals would be neither.
            (ShadingMode::Normals | ShadingMode::Depth, AlphaMode::Blend) => AlphaMode::Mask(0.5),
            (_, alpha) => alpha,
        };
        let lit = paint.map(|paint| {
            let normal_to_view = narrow(to_view.normal_rows());
            // No column is longer than 1, so only a rotation or a mirror keeps volumes.
            let [x, y, z] = normal_to_view.map(Vec3::from);
            Lit {
                paint,
                normals: mesh.normals(),
                to_view: narrow(to_view.to_rows()),
                normal_to_view,
                stretches: x.cross(y).dot(z).abs() < 0.9999,
                needs_position: mesh.normals().is_none()
                    || match paint {
                        Paint::Light(lamps, _) => lamps.vary_with_position(),
                        Paint::Normal | Paint::Facing => false,
                        Paint::Depth(_) => true,
                    },
                double_sided: placed.is_two_sided(),
            }
        });
        let map = material.color_map.as_ref().and_then(|map| {
            let uvs = mesh.uvs().get(map.uv_set)?;
            Some(BoundMap {
                texture: &map.texture,
                sampler: map.sampler,
                uvs,
                transform: narrow(map.transform.to_rows()),
            })
        });
        let is_highlighted = shot.highlighted.contains_key(*id);
        Self { color: material.color, alpha, colors: mesh.colors(), map, lit, is_highlighted }
    }

    pub(super) fn blends(&self) -> bool {
        self.alpha == AlphaMode::Blend
    }

    #[inline(always)]
    fn base_color<S: Simd>(&self, fragment: &Fragment<S, Varyings>) -> Rgba<F32<S>> {
        let mut color = self.color.splat(fragment.simd());
        if let Some(map) = &self.map {
            color =
                color * map.texture.sample(map.sampler, fragment.footprint(|varyings| varyings.uv));
        }
        if self.colors.is_some() {
            color = color * fragment.varyings().color;
        }
        color
    }
}

impl Lit<'_> {
    #[inline(always)]
    fn shade<S: Simd>(&self, fragment: &Fragment<S, Varyings>, base: Vec3<F32<S>>) -> Vec3<F32<S>> {
        let normal = match self.normals {
            // With y down the screen, this faces the camera.
            None => fragment.dy().position.normalized().cross(fragment.dx().position.normalized()),
            Some(_) if self.double_sided => {
                let normal = fragment.varyings().normal;
                fragment.is_front().select(normal, -normal)
            }
            Some(_) => fragment.varyings().normal,
        };
        let position = if self.needs_position { fragment.varyings().position } else { normal };
        let normal = normal.normalized();
        match self.paint {
            Paint::Light(lamps, tone_map) => {
                let color = base * lamps.diffuse(position, normal);
                match tone_map {
                    ToneMap::Neutral => tone_map::neutral(color),
                    ToneMap::None => color,
                }
            }
            Paint::Normal | Paint::Facing => false_color::of_normal(match self.paint {
                Paint::Facing => Vec3::new(0.0, 0.0, 1.0).splat(fragment.simd()),
                _ => normal,
            }),
            Paint::Depth(ramp) => ramp.color(position),
        }
    }
}

impl Shader for Surface<'_> {
    type Vertex = ();
    type Varyings = Varyings;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Varyings<F32<S>> {
        let zero = Vec3::default().splat(vertex.simd());
        let mut varyings = Varyings {
            position: zero,
            normal: zero,
            uv: Vec2::new(zero.x, zero.y),
            color: Rgba { rgb: zero, alpha: zero.x },
        };
        if let Some(lit) = &self.lit {
            if lit.needs_position {
                varyings.position = vertex.position.transform_point(&lit.to_view);
            }
            if let Some(normals) = lit.normals {
                let normal = normals.fetch(vertex.index).transform_vector(&lit.normal_to_view);
                varyings.normal = if lit.stretches { normal.normalized() } else { normal };
            }
        }
        if let Some(BoundMap { uvs, transform: [u, v], .. }) = &self.map {
            let uv = uvs.fetch(vertex.index);
            varyings.uv =
                Vec2::new(uv.x * u[0] + uv.y * u[1] + u[2], uv.x * v[0] + uv.y * v[1] + v[2]);
        }
        if let Some(colors) = self.colors {
            varyings.color = colors.fetch(vertex.index);
        }
        varyings
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Varyings>) -> Premultiplied<F32<S>> {
        let mut color = self.base_color(fragment);
        if let Some(lit) = &self.lit {
            color.rgb = lit.shade(fragment, color.rgb);
        }
        if self.is_highlighted {
            // As bright as the surface, which keeps its shading, and a little more, to show on black.
            let brightness = color.rgb.x.max(color.rgb.y).max(color.rgb.z) + 0.08;
            color.rgb = color.rgb * (1.0 - TINT) + HIGHLIGHT.rgb * (brightness * TINT);
        }
        if !self.blends() {
            return Premultiplied::opaque(color.rgb);
        }
        // A surface cannot send more than white, however little of the pixel it takes.
        Rgba::new(
            color.rgb.x.min(1.0),
            color.rgb.y.min(1.0),
            color.rgb.z.min(1.0),
            color.alpha.clamp(0.0, 1.0),
        )
        .premultiplied()
    }

    fn discards(&self) -> bool {
        matches!(self.alpha, AlphaMode::Mask(_))
    }

    #[inline(always)]
    fn keeps<S: Simd>(&self, fragment: &Fragment<S, Varyings>) -> Mask<S> {
        let cutoff = if let AlphaMode::Mask(cutoff) = self.alpha { cutoff } else { 0.0 };
        self.base_color(fragment).alpha.ge(cutoff)
    }
}

fn narrow<const COLUMNS: usize, const ROWS: usize>(
    rows: [[f64; COLUMNS]; ROWS],
) -> [[f32; COLUMNS]; ROWS] {
    rows.map(|row| row.map(|entry| entry as f32))
}
