//! The shader of the built-in materials.
//!
//! It is one shader with branches, since a branch on the material costs next to nothing when it
//! serves sixteen pixels, and a shader for each combination would multiply the build time.

mod false_color;
mod maps;
mod pbr;
pub(super) mod tone_map;
mod varyings;

use ck_raster::lanes::outlined;
use ck_raster::{
    F32, Footprint, Fragment, I32, Mask, Premultiplied, Rgba, Shader, Simd, Texture, Topology,
    Vec3, Vertex,
};
pub(super) use false_color::DepthRamp;
use maps::Maps;
use varyings::{Feed, Varyings};

use super::glass::Glass;
use super::light::Illumination;
use super::{Placed, Shot};
use crate::{AlphaMode, Material, Mesh, Shading, Shape, ToneMap, ViewShading};

/// Gives an expression a stack frame of its own in a build without optimization, where the frames of
/// all that is inlined add up to more than a thread has. With one caller, any other build inlines it.
macro_rules! apart {
    ($simd:expr, $expression:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $expression,
        )
    };
}
use apart;

/// The colour of a selection, and the share of it in a selected surface.
pub(super) const HIGHLIGHT: Rgba = Rgba::opaque(1.0, 0.5, 0.04);
const TINT: f32 = 0.4;

type Pixels<'a, S> = Fragment<'a, S, Varyings>;

/// What all surfaces of a picture share.
pub(super) struct Setting<'a> {
    pub(super) light: &'a Illumination<'a>,
    /// The picture without its glass, if that has been drawn.
    pub(super) backdrop: Option<&'a Texture>,
    pub(super) tone_map: ToneMap,
    pub(super) size: [u32; 2],
    /// Whether what is behind the shapes is not opaque.
    pub(super) is_see_through: bool,
    pub(super) is_perspective: bool,
}

pub(super) struct Surface<'a> {
    paint: Paint<'a>,
    color: Rgba,
    alpha: AlphaMode,
    feed: Feed<'a>,
    maps: Maps<'a>,
    glass: Option<Glass>,
    is_highlighted: bool,
}

/// What a surface's colour is made from.
#[derive(Clone, Copy)]
enum Paint<'a> {
    Base,
    Lambert(&'a Setting<'a>),
    Pbr(&'a Setting<'a>, &'a Material),
    Normal,
    /// The normal of points and lines that have none, which is towards the camera.
    Facing,
    Depth(DepthRamp),
}

impl<'a> Surface<'a> {
    /// Opaque and unlit, in a colour times the mesh's own if there is one.
    pub(super) fn plain(color: Rgba, mesh: Option<&'a Mesh>) -> Self {
        Self {
            paint: Paint::Base,
            color,
            alpha: AlphaMode::Opaque,
            feed: Feed::new(mesh, &Maps::NONE),
            maps: Maps::NONE,
            glass: None,
            is_highlighted: false,
        }
    }

    /// Unlit, with holes where less than half of a translucent shape is there.
    pub(super) fn outline(shape: &'a Shape) -> Self {
        let (mesh, material) = (&*shape.mesh, &*shape.material);
        let maps = Maps::of_color(mesh, material, 1);
        let (alpha, feed) = (cut_out(material.alpha), Feed::new(Some(mesh), &maps));
        Self { alpha, feed, maps, ..Self::plain(material.color, None) }
    }

    pub(super) fn new(placed: &Placed<'a>, shot: &'a Shot, setting: &'a Setting) -> Self {
        let (Placed { id, shape, .. }, view) = (placed, &shot.view);
        let (mesh, material) = (&*shape.mesh, &*shape.material);
        let has_normals = mesh.normals().is_some() || placed.topology() == Topology::Triangles;
        let paint = match (view.shading, material.shading) {
            (ViewShading::Normals, _) if has_normals => Paint::Normal,
            (ViewShading::Normals, _) => Paint::Facing,
            (ViewShading::Depth, _) => shot.ramp.map_or(Paint::Base, Paint::Depth),
            (ViewShading::Unlit | ViewShading::Wireframe, _) | (_, Shading::Unlit) => Paint::Base,
            _ if !has_normals => Paint::Base,
            (ViewShading::Pbr, Shading::Pbr) => Paint::Pbr(setting, material),
            _ => Paint::Lambert(setting),
        };
        let alpha = match paint {
            // A mix of two depths or normals would be neither.
            Paint::Normal | Paint::Facing | Paint::Depth(_) => cut_out(material.alpha),
            _ => material.alpha,
        };
        let maps = match paint {
            Paint::Pbr(..) => Maps::all(mesh, material, view.anisotropy),
            _ => Maps::of_color(mesh, material, view.anisotropy),
        };
        let mut feed = Feed::new(Some(mesh), &maps);
        match paint {
            Paint::Base | Paint::Facing => {}
            Paint::Lambert(_) => feed.place(placed, shot, setting.light.varies_with_position()),
            Paint::Normal => feed.place(placed, shot, false),
            Paint::Pbr(..) | Paint::Depth(_) => feed.place(placed, shot, true),
        }
        if matches!(paint, Paint::Lambert(_) | Paint::Pbr(..)) && setting.light.has_shadows() {
            feed.receive_shadows();
        }
        let is_highlighted = shot.highlighted.contains_key(*id);
        Self {
            paint,
            color: material.color,
            alpha,
            feed,
            maps,
            glass: placed.glass,
            is_highlighted,
        }
    }

    pub(super) fn blends(&self) -> bool {
        self.alpha == AlphaMode::Blend || self.glass.is_some()
    }

    #[inline(always)]
    fn base_color<S: Simd>(&self, pixels: &Pixels<S>) -> Rgba<F32<S>> {
        let mut color = self.color.splat(pixels.simd());
        if let Some(texel) = self.maps.color(pixels) {
            color = color * texel;
        }
        if self.feed.has_colors() {
            color = color * pixels.varyings().color;
        }
        color
    }

    /// The colour of a surface whose base colour is all that its maps give.
    #[inline(always)]
    fn simple<S: Simd>(&self, pixels: &Pixels<S>) -> Rgba<F32<S>> {
        let Rgba { rgb, alpha } = self.base_color(pixels);
        let rgb = match self.paint {
            Paint::Base | Paint::Pbr(..) => rgb,
            Paint::Facing => false_color::of_normal(Vec3::new(0.0, 0.0, 1.0).splat(pixels.simd())),
            Paint::Depth(ramp) => ramp.color(pixels.varyings().position),
            Paint::Normal => false_color::of_normal(self.feed.normal(pixels)),
            Paint::Lambert(setting) => {
                let light = setting.light.at(self.feed.spot(pixels));
                tone_map::fit(setting.tone_map, rgb * light.matte())
            }
        };
        Rgba { rgb, alpha }
    }
}

#[inline(always)]
fn brightest<S: Simd>(color: Vec3<F32<S>>) -> F32<S> {
    color.x.max(color.y).max(color.z)
}

/// Each part, or `limit` if that is less.
#[inline(always)]
fn at_most<S: Simd>(color: Vec3<F32<S>>, limit: f32) -> Vec3<F32<S>> {
    Vec3::new(color.x.min(limit), color.y.min(limit), color.z.min(limit))
}

fn cut_out(alpha: AlphaMode) -> AlphaMode {
    if alpha == AlphaMode::Blend { AlphaMode::Mask(0.5) } else { alpha }
}

impl Shader for Surface<'_> {
    type Vertex = ();
    type Varyings = Varyings;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Varyings<F32<S>> {
        self.feed.varyings(vertex)
    }

    #[inline(always)]
    fn prefetch<S: Simd>(&self, index: I32<S>) {
        self.feed.prefetch(index);
    }

    fn maps(&self) -> ck_raster::Maps<'_> {
        self.maps.staged()
    }

    #[inline(always)]
    fn footprint<S: Simd>(&self, pixels: &Pixels<S>) -> Footprint<F32<S>> {
        self.maps.staged_footprint(pixels)
    }

    fn varyings_read(&self) -> u64 {
        self.feed.fields()
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, pixels: &Pixels<S>) -> Premultiplied<F32<S>> {
        // `cover` is how much of the pixel the surface takes, and `hides` how much it stops there.
        let (Rgba { mut rgb, alpha: cover }, hides) = match self.paint {
            Paint::Pbr(setting, material) => outlined(
                pixels.simd(),
                #[inline(always)]
                move || pbr::shade(self, setting, material, pixels),
            ),
            _ => (apart!(pixels.simd(), self.simple(pixels)), F32::splat(pixels.simd(), 1.0)),
        };
        if self.is_highlighted {
            // As bright as the surface, which keeps its shading, and a little more, to show on black.
            let brightness = brightest(rgb) + 0.08;
            rgb = rgb * (1.0 - TINT) + HIGHLIGHT.rgb * (brightness * TINT);
        }
        if self.alpha != AlphaMode::Blend {
            return Premultiplied { rgb, alpha: hides };
        }
        // A surface cannot send more than white, however little of the pixel it takes.
        let (rgb, cover) = (at_most(rgb, 1.0), cover.clamp(0.0, 1.0));
        Premultiplied { rgb: rgb * cover, alpha: hides * cover }
    }

    fn discards(&self) -> bool {
        matches!(self.alpha, AlphaMode::Mask(_))
    }

    #[inline(always)]
    fn keeps<S: Simd>(&self, pixels: &Pixels<S>) -> Mask<S> {
        let cutoff = if let AlphaMode::Mask(cutoff) = self.alpha { cutoff } else { 0.0 };
        self.base_color(pixels).alpha.ge(cutoff)
    }
}
