//! The pictures that every platform must draw alike.

mod blending;
mod demos;
mod lights;
mod lines;
mod materials;
mod models;
mod paint;
mod pbr;
mod stage;
mod textures;
mod triangles;

use ck_raster::{Image, Renderer};

/// The size of most pictures. It spans tiles both ways, and is no multiple of a block.
pub const SIZE: [u32; 2] = [130, 98];

/// A picture, or why it could not be drawn.
pub type Drawn = Result<Image, Box<dyn std::error::Error + Send + Sync>>;

/// One behaviour, and how to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The name of the behaviour, and of its snapshot.
    pub name: &'static str,
    /// Draws it with this renderer, in the current thread pool.
    pub draw: fn(&mut Renderer) -> Drawn,
}

const fn picture(name: &'static str, draw: fn(&mut Renderer) -> Drawn) -> Picture {
    Picture { name, draw }
}

/// Every picture.
pub fn all() -> impl Iterator<Item = &'static Picture> {
    const TOPICS: &[&[Picture]] = &[
        triangles::PICTURES,
        textures::PICTURES,
        lines::PICTURES,
        blending::PICTURES,
        demos::PICTURES,
        lights::PICTURES,
        materials::PICTURES,
        models::PICTURES,
        pbr::PICTURES,
    ];
    TOPICS.iter().copied().flatten()
}
