#![doc = include_str!("../README.md")]

// The stages of a frame, which `renderer` runs: prepare, binning, rasterize, shade, resolve.
mod binning;
mod prepare;
mod rasterize;
mod resolve;
mod shade;

mod canvas;
mod color;
mod draw;
mod error;
mod frame;
mod image;
pub mod lanes;
mod line;
mod rect;
mod renderer;
mod shader;
mod texture;
mod tile;

pub use canvas::Canvas;
pub use ck_math as math;
pub use color::{ParseColorError, Premultiplied, Rgba, Srgba8};
pub use draw::{Blend, Cull, Depth, Draw, Winding};
pub use error::Error;
pub use frame::{Frame, Samples};
#[cfg(feature = "movie")]
pub use image::Movie;
pub use image::{Image, MAX_SIDE};
pub use lanes::{F32, I32, Mask, Simd, SimdLevel, Vec2, Vec3, Vec4, f32_rows};
pub use line::{Bresenham, LastPixel, Outcode, clip_segment};
pub use prepare::{Mesh, Topology};
pub use rect::Rect;
pub use renderer::Renderer;
pub use resolve::{DataTarget, PrimitiveId, Target};
pub use shader::{
    Attributes, Fields, Fragment, Lanes, Maps, Motion, Pixel, PixelShader, Shader, Vertex,
    VertexBuffer,
};
pub use texture::{DepthMap, Encoding, Filter, Footprint, Sampler, Texture, Wrap};
