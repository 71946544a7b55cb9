#![doc = include_str!("../README.md")]
// The default build has every format, so it finds what none of them uses.
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, reason = "each format uses only a part of what they share")
)]

// The way in: find the file, choose its reader, and keep account of the load.
mod error;
mod format;
mod import;
mod limit;
mod load;
mod resolve;

// One reader for each format.
#[cfg(feature = "collada")]
mod collada;
#[cfg(feature = "hdr")]
mod environment;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "ply")]
mod ply;
#[cfg(feature = "stl")]
mod stl;
#[cfg(feature = "urdf")]
mod urdf;

// What readers take their files apart with.
#[cfg(feature = "_text")]
mod text;
#[cfg(feature = "_xml")]
mod xml;

// What they build a scene's meshes, materials and nodes with.
mod paint;
mod polygons;
#[cfg(feature = "_textures")]
mod textures;
#[cfg(any(feature = "collada", feature = "gltf"))]
mod transform;

pub use ck_scene as scene;
#[cfg(feature = "hdr")]
pub use environment::{load_environment, load_environment_bytes};
pub use error::{Error, ErrorKind, Place, Warning};
pub use format::extensions;
pub use limit::Limit;
pub use load::{Model, Options, load, load_bytes, load_with};
pub use resolve::{Folder, MemoryFiles, Resolver, Unresolved};
