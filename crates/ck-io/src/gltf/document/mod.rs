//! The JSON of a glTF file, as far as it is drawn. Fields keep the specification's names.

mod compression;
mod data;
mod id;
mod material;
mod motion;
mod node;

use serde::Deserialize;

pub(super) use compression::*;
pub(super) use data::*;
pub(super) use id::{Id, Item, Whole};
pub(super) use material::*;
pub(super) use motion::*;
pub(super) use node::*;

use crate::error::{Error, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a glTF document")]
pub(crate) struct Document {
    pub(super) asset: Asset,
    pub(super) scene: Option<Id<Scene>>,
    #[serde(default)]
    pub(super) extensions_used: Vec<String>,
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
    #[serde(default)]
    pub(super) accessors: Vec<Accessor>,
    #[serde(default)]
    pub(super) buffers: Vec<Buffer>,
    #[serde(default)]
    pub(super) buffer_views: Vec<View>,
    #[serde(default)]
    animations: Vec<Animation>,
    #[serde(default)]
    skins: Vec<Skin>,
    #[serde(default)]
    cameras: Vec<Camera>,
    #[serde(default)]
    pub(super) images: Vec<Image>,
    #[serde(default)]
    materials: Vec<Material>,
    #[serde(default)]
    pub(super) meshes: Vec<Mesh>,
    #[serde(default)]
    pub(super) nodes: Vec<Node>,
    #[serde(default)]
    samplers: Vec<Sampler>,
    #[serde(default)]
    pub(super) scenes: Vec<Scene>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    extensions: Extensions,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub(super) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extensions {
    #[serde(rename = "KHR_lights_punctual")]
    punctual: Lights,
    #[serde(rename = "KHR_materials_variants")]
    variants: Variants,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lights {
    lights: Vec<Light>,
}

impl Document {
    pub(super) fn get<T: Item>(&self, id: Id<T>) -> Result<&T> {
        let list = T::list(self);
        list.get(id.index).ok_or_else(|| {
            Error::invalid(format!("there is no {id}: the list has {} entries", list.len()))
        })
    }

    pub(super) fn all<T: Item>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        T::list(self).iter().enumerate().map(|(index, item)| (Id::new(index), item))
    }
}

macro_rules! items {
    ($($type:ident $name:literal $($field:ident).+,)+) => {$(
        impl Item for $type {
            const LIST: &str = $name;

            fn list(document: &Document) -> &[Self] {
                &document.$($field).+
            }
        }
    )+};
}

items! {
    Accessor "accessors" accessors,
    Animation "animations" animations,
    Buffer "buffers" buffers,
    Camera "cameras" cameras,
    Image "images" images,
    Light "extensions.KHR_lights_punctual.lights" extensions.punctual.lights,
    Material "materials" materials,
    Mesh "meshes" meshes,
    Node "nodes" nodes,
    Sampler "samplers" samplers,
    Scene "scenes" scenes,
    Skin "skins" skins,
    Texture "textures" textures,
    Variant "extensions.KHR_materials_variants.variants" extensions.variants.variants,
    View "bufferViews" buffer_views,
}
