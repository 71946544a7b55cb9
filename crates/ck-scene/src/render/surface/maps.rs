//! Reading a material's maps.

use std::sync::Arc;

use ck_math::Affine2;
use ck_raster::lanes::outlined;
use ck_raster::{F32, Footprint, Rgba, Sampler, Simd, Vec2, f32_rows};

use super::{Pixels, apart};
use crate::{Map, Material, Mesh};

/// The maps that most materials have, by their places among those that are sampled beforehand.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Color,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emission,
}

/// Which of a material's maps a mesh has the coordinates for, and how they are read.
#[derive(Clone, Copy)]
pub(super) struct Maps<'a> {
    material: Option<&'a Material>,
    /// The first map, whose coordinates are the first pair.
    lead: Option<&'a Map>,
    /// The mesh's set for each pair of texture coordinates among the varyings.
    uv_sets: [u8; Map::MAX_UV_SETS],
    pairs: u8,
    anisotropy: u8,
    /// For each slot whose map lies as the lead does, the first slot that has its texture.
    staged: [Option<u8>; ck_raster::Maps::MAX_TEXTURES],
    is_lead_moved: bool,
    pub(super) has_normals: bool,
}

impl<'a> Maps<'a> {
    pub(super) const NONE: Self = Self {
        material: None,
        lead: None,
        uv_sets: [0; _],
        pairs: 0,
        anisotropy: 1,
        staged: [None; _],
        is_lead_moved: false,
        has_normals: false,
    };

    pub(super) fn of_color(mesh: &Mesh, material: &'a Material, anisotropy: u8) -> Self {
        Self::with(mesh, material.color_map.iter(), anisotropy).staging(material, 1)
    }

    pub(super) fn all(mesh: &Mesh, material: &'a Material, anisotropy: u8) -> Self {
        let maps = Self::with(mesh, material.maps(), anisotropy)
            .staging(material, ck_raster::Maps::MAX_TEXTURES);
        let coat = material.clearcoat.as_ref().and_then(|coat| coat.normal_map.as_ref());
        Self { has_normals: material.normal_map.is_some() || coat.is_some(), ..maps }
    }

    /// Stages those of the first `count` slots that can be.
    fn staging(mut self, material: &'a Material, count: usize) -> Self {
        let Some(lead) = self.lead else { return self };
        let way = |map: &Map| (map.sampler, map.uv_set, map.transform);
        let alike = slots(material).map(|map| map.as_ref().filter(|map| way(map) == way(lead)));
        for (staged, map) in self.staged[..count].iter_mut().zip(alike) {
            let is_same = |other: &Option<&Map>| {
                map.zip(*other).is_some_and(|(a, b)| Arc::ptr_eq(&a.texture, &b.texture))
            };
            *staged = alike.iter().position(is_same).map(|slot| slot as u8);
        }
        Self {
            material: Some(material),
            is_lead_moved: lead.transform != Affine2::IDENTITY,
            ..self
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

    /// Those that are sampled before the fragment function.
    pub(super) fn staged(&self) -> ck_raster::Maps<'a> {
        let (Some(lead), Some(material)) = (self.lead, self.material) else {
            return Default::default();
        };
        let maps = slots(material);
        let texture = |slot: usize| {
            let map = maps[slot].as_ref().filter(|_| self.staged[slot] == Some(slot as u8))?;
            Some(&*map.texture)
        };
        ck_raster::Maps { sampler: self.sampler(lead), textures: std::array::from_fn(texture) }
    }

    /// Where those are read.
    #[inline(always)]
    pub(super) fn staged_footprint<S: Simd>(&self, pixels: &Pixels<S>) -> Footprint<F32<S>> {
        let footprint = pixels.footprint(|it| it.uv);
        match self.lead {
            Some(lead) if self.is_lead_moved => on(lead, footprint),
            _ => footprint,
        }
    }

    /// The texels of the colour map, which is the lead unless the mesh lacks its coordinates.
    #[inline(always)]
    pub(super) fn color<S: Simd>(&self, pixels: &Pixels<S>) -> Option<Rgba<F32<S>>> {
        self.staged[Slot::Color as usize]?;
        Some(pixels.texel(Slot::Color as usize))
    }
}

/// The maps at sixteen pixels.
pub(super) struct Texels<'a, S: Simd> {
    pub(super) maps: &'a Maps<'a>,
    pub(super) pixels: &'a Pixels<'a, S>,
}

impl<S: Simd> Texels<'_, S> {
    /// As [`read`](Self::read), for the map in a slot.
    #[inline(always)]
    pub(super) fn of(&self, slot: Slot) -> Option<Rgba<F32<S>>> {
        match self.maps.staged[slot as usize] {
            Some(first) => Some(self.pixels.texel(first.into())),
            None => self.read(slots(self.maps.material?)[slot as usize]),
        }
    }

    /// A map's texels, unless it is absent or the mesh lacks its coordinates.
    #[inline(always)]
    pub(super) fn read(&self, map: &Option<Map>) -> Option<Rgba<F32<S>>> {
        let map = map.as_ref().filter(|map| self.maps.pair(map).is_some())?;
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
                    Some(1) => apart!(pixels.simd(), pixels.footprint(|it| it.more_uvs.0)),
                    Some(2) => apart!(pixels.simd(), pixels.footprint(|it| it.more_uvs.1)),
                    Some(3) => apart!(pixels.simd(), pixels.footprint(|it| it.more_uvs.2)),
                    _ => apart!(pixels.simd(), pixels.footprint(|it| it.uv)),
                };
                on(map, footprint)
            },
        )
    }
}

#[inline(always)]
fn slots(material: &Material) -> [&Option<Map>; ck_raster::Maps::MAX_TEXTURES] {
    let Material {
        color_map, metallic_roughness_map, normal_map, occlusion_map, emission_map, ..
    } = material;
    [color_map, metallic_roughness_map, normal_map, occlusion_map, emission_map]
}

/// From a mesh's coordinates to a map's.
#[inline(always)]
fn on<S: Simd>(map: &Map, at: Footprint<F32<S>>) -> Footprint<F32<S>> {
    let [[a, b, u], [c, d, v]] = f32_rows(map.transform.to_rows());
    let (across, down) = (Vec2::new(a, c), Vec2::new(b, d));
    Footprint {
        uv: across * at.uv.x + down * at.uv.y + Vec2::new(u, v),
        dx: across * at.dx.x + down * at.dx.y,
        dy: across * at.dy.x + down * at.dy.y,
    }
}
