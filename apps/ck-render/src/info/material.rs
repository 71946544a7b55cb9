//! A material's fields by name.

use ck_scene::{AlphaMode, Material, Shading};

pub(super) fn shading_name(material: &Material) -> &'static str {
    match material.shading {
        Shading::Unlit => "unlit",
        Shading::Lambert => "lambert",
        _ => "pbr",
    }
}

pub(super) fn alpha_name(material: &Material) -> &'static str {
    match material.alpha {
        AlphaMode::Opaque => "opaque",
        AlphaMode::Mask(_) => "mask",
        AlphaMode::Blend => "blend",
    }
}

/// Those of a physically based material, and of the layers that it has.
pub(super) fn numbers(material: &Material) -> Vec<(&'static str, Vec<f32>)> {
    if material.shading != Shading::Pbr {
        return Vec::new();
    }
    let mut numbers = vec![
        ("metallic", vec![material.metallic]),
        ("roughness", vec![material.roughness]),
        ("emission", material.emission.into()),
        ("ior", vec![material.ior]),
    ];
    if let Some(it) = &material.specular {
        numbers.extend([("specular", vec![it.factor]), ("specular_color", it.color.into())]);
    }
    if let Some(it) = &material.clearcoat {
        numbers
            .extend([("clearcoat", vec![it.factor]), ("clearcoat_roughness", vec![it.roughness])]);
    }
    numbers.extend(material.transmission.as_ref().map(|it| ("transmission", vec![it.factor])));
    numbers
}

/// The size of each map but the colour's.
pub(super) fn maps(material: &Material) -> impl Iterator<Item = (&'static str, [u32; 2])> {
    let (specular, coat) = (material.specular.as_ref(), material.clearcoat.as_ref());
    let maps = [
        ("metallic_roughness", material.metallic_roughness_map.as_ref()),
        ("normal", material.normal_map.as_ref()),
        ("occlusion", material.occlusion_map.as_ref()),
        ("emission", material.emission_map.as_ref()),
        ("specular", specular.and_then(|it| it.factor_map.as_ref())),
        ("specular_color", specular.and_then(|it| it.color_map.as_ref())),
        ("clearcoat", coat.and_then(|it| it.factor_map.as_ref())),
        ("clearcoat_roughness", coat.and_then(|it| it.roughness_map.as_ref())),
        ("clearcoat_normal", coat.and_then(|it| it.normal_map.as_ref())),
        ("transmission", material.transmission.as_ref().and_then(|it| it.factor_map.as_ref())),
    ];
    maps.into_iter().filter_map(|(name, map)| Some((name, map?.texture.size())))
}
