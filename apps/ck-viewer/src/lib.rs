#![doc = include_str!("../README.md")]

mod app;
#[cfg(feature = "cli")]
mod command;
mod content;
mod document;
mod error;
mod input;
mod paint;
mod panels;
mod viewer;
mod window;

pub use ck_scene as scene;
use ck_scene::Scene;
pub use egui;
pub use error::Error;
pub use viewer::{FrameOutput, Viewer};

/// Shows a scene in a window, until that is closed.
///
/// # Errors
/// If there is no display, or a system library is missing.
///
/// # Panics
/// If this is not the program's main thread, the only one that may have windows on every system.
pub fn show(scene: Scene) -> Result<(), Error> {
    Viewer::new(scene).show()
}

/// The same, calling `update` before each frame with the seconds played so far. Space pauses it.
///
/// # Errors
/// As [`show`].
pub fn show_with(scene: Scene, update: impl FnMut(&mut Scene, f64)) -> Result<(), Error> {
    Viewer::new(scene).with_update(update).show()
}
