#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, unused_imports, reason = "each format uses only a part of the core")
)]

// One module for each format, which `format` chooses among.
#[cfg(feature = "collada")]
mod collada;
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

mod environment;
mod error;
mod format;
mod image;
mod import;
mod limit;
mod load;
mod paint;
mod polygons;
mod resolve;
mod text;
mod textures;
mod transform;
#[cfg(any(feature = "collada", feature = "urdf"))]
mod xml;

pub use ck_scene as scene;
pub use environment::load_environment;
pub use error::{Error, ErrorKind, Place, Warning};
pub use format::extensions;
pub use limit::Limit;
pub use load::{Model, Options, load, load_bytes, load_with};
pub use resolve::{Folder, MemoryFiles, Resolver, Unresolved};
