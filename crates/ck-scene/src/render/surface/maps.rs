//! Reading a material's maps.

use std::sync::Arc;

use ck_math::Affine2;
use ck_raster::lanes::outlined;
use ck_raster::{F32, Footprint, Rgba, Sampler, Simd, Taps, Vec2};

use super::Pixels;
use super::varyings::narrow;
use crate::{Map, Material, Mesh};

/// Which of a material's maps a mesh has the coordinates for.
#[derive(Clone, Copy)]
pub(super) struct Maps<'a> {
    color: Option<&'a Map>,
    /// The first map. Those that lie as it does share its taps.
    lead: Option<&'a Map>,
    /// The mesh's set for each pair of texture coordinates among the varyings.
    uv_sets: [u8; Map::MAX_UV_SETS],
    pairs: u8,
    anisotropy: u8,
    pub(super) has_normals: bool,
}

/// The maps at sixteen pixels.
pub(super) struct Texels<'a, S: Simd> {
    maps: &'a Maps<'a>,
    pixels: &'a Pixels<'a, S>,
    shared: Option<(&'a Map, Taps<S>)>,
}

impl<'a> Maps<'a> {
    pub(super) const NONE: Self = Self {
        color: None,
        lead: None,
        uv_sets: [0; _],
        pairs: 0,
        anisotropy: 1,
        has_normals: false,
    };

    pub(super) fn of_color(mesh: &Mesh, material: &'a Material, anisotropy: u8) -> Self {
        let maps = Self::with(mesh, material.color_map.iter(), anisotropy);
        Self { color: maps.lead, ..maps }
    }

    pub(super) fn all(mesh: &Mesh, material: &'a Material, anisotropy: u8) -> Self {
        let maps = Self::with(mesh, material.maps(), anisotropy);
        let coat = material.clearcoat.as_ref().and_then(|coat| coat.normal_map.as_ref());
        Self {
            color: material.color_map.as_ref().filter(|map| maps.pair(map).is_some()),
            has_normals: material.normal_map.is_some() || coat.is_some(),
            ..maps
        }
    }

    fn with(mesh: &Mesh, wanted: impl Iterator<Item = &'a Map>, anisotropy: u8) -> Self {
        let mut maps = Self { anisotropy, ..Self::NONE };
        for map in wanted.filter(|map| map.uv_set < mesh.uvs().len()) {
            if let Ok(set) = u8::try_from(map.uv_set)
                && maps.pair(map).is_none()
                && let Some(free) = maps.uv_sets.get_mut(usize::from(maps.pairs))
            {
                (*free, maps.pairs, maps.lead) = (set, maps.pairs + 1, maps.lead.or(Some(map)));
            }
        }
        maps
    }

    #[inline]
    pub(super) fn uv_sets(&self) -> &[u8] {
        &self.uv_sets[..self.pairs.into()]
    }

    #[inline]
    fn pair(&self, map: &Map) -> Option<usize> {
        self.uv_sets().iter().position(|&set| usize::from(set) == map.uv_set)
    }

    #[inline]
    fn sampler(&self, map: &Map) -> Sampler {
        Sampler { anisotropy: map.sampler.anisotropy.max(self.anisotropy), ..map.sampler }
    }

    /// The colour map alone, whose coordinates are the first pair.
    #[inline(always)]
    pub(super) fn color<S: Simd>(&self, pixels: &Pixels<S>) -> Option<Rgba<F32<S>>> {
        let map = self.color?;
        Some(map.texture.sample(self.sampler(map), on(map, pixels.footprint(|it| it.uv))))
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&'a self, pixels: &'a Pixels<S>) -> Texels<'a, S> {
        let shared = match self.lead {
            Some(map) if self.sampler(map).anisotropy <= 1 => {
                Some((map, map.texture.taps(map.sampler, on(map, pixels.footprint(|it| it.uv)))))
            }
            _ => None,
        };
        Texels { maps: self, pixels, shared }
    }
}

impl<S: Simd> Texels<'_, S> {
    /// A map's texels, unless it is absent or the mesh lacks its coordinates.
    #[inline(always)]
    pub(super) fn read(&self, map: &Option<Map>) -> Option<Rgba<F32<S>>> {
        let map = map.as_ref()?;
        if let Some((lead, taps)) = &self.shared
            && lie_alike(lead, map)
        {
            return Some(map.texture.read(taps));
        }
        self.maps.pair(map)?;
        Some(outlined(
            self.pixels.simd(),
            #[inline(always)]
            move || map.texture.sample(self.maps.sampler(map), self.footprint(map)),
        ))
    }

    /// One part of a map's texels, times a factor.
    #[inline(always)]
    pub(super) fn scaled(&self, factor: f32, map: &Option<Map>, part: usize) -> F32<S> {
        match self.read(map) {
            Some(Rgba { rgb, alpha }) => [rgb.x, rgb.y, rgb.z, alpha][part] * factor,
            None => F32::splat(self.pixels.simd(), factor),
        }
    }

    #[inline(always)]
    pub(super) fn footprint(&self, map: &Map) -> Footprint<F32<S>> {
        let pixels = self.pixels;
        outlined(
            pixels.simd(),
            #[inline(always)]
            move || {
                let footprint = match self.maps.pair(map) {
                    Some(1) => pixels.footprint(|it| it.more_uvs.0),
                    Some(2) => pixels.footprint(|it| it.more_uvs.1),
                    Some(3) => pixels.footprint(|it| it.more_uvs.2),
                    _ => pixels.footprint(|it| it.uv),
                };
                on(map, footprint)
            },
        )
    }
}

/// Whether two maps give the same texels.
#[inline]
pub(super) fn are_one(a: &Option<Map>, b: &Option<Map>) -> bool {
    matches!((a, b), (Some(a), Some(b)) if Arc::ptr_eq(&a.texture, &b.texture) && lie_alike(a, b))
}

#[inline]
fn lie_alike(a: &Map, b: &Map) -> bool {
    std::ptr::eq(a, b)
        || (a.texture.size(), a.sampler, a.uv_set, a.transform)
            == (b.texture.size(), b.sampler, b.uv_set, b.transform)
}

/// From a mesh's coordinates to a map's.
#[inline(always)]
fn on<S: Simd>(map: &Map, at: Footprint<F32<S>>) -> Footprint<F32<S>> {
    if map.transform == Affine2::IDENTITY {
        return at;
    }
    let [[a, b, u], [c, d, v]] = narrow(map.transform.to_rows());
    let (across, down) = (Vec2::new(a, c), Vec2::new(b, d));
    Footprint {
        uv: across * at.uv.x + down * at.uv.y + Vec2::new(u, v),
        dx: across * at.dx.x + down * at.dx.y,
        dy: across * at.dy.x + down * at.dy.y,
    }
}
