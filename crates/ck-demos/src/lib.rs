#![doc = include_str!("../README.md")]

mod robots;

use ck_scene::{Error, Scene, View};

/// A built-in scene.
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// What [`find`] knows it by.
    pub name: &'static str,
    /// What it shows, in one line.
    pub caption: &'static str,
    build: fn() -> Result<(Scene, View), Error>,
}

impl Demo {
    /// The scene, and the view that shows it best.
    pub fn build(&self) -> (Scene, View) {
        (self.build)().expect("a demo takes no input, and its test builds it")
    }
}

/// Every demo. The first is the default.
pub const ALL: &[Demo] = &[Demo {
    name: "robots",
    caption: "Each joint is a rigid transform that carries all the parts below it.",
    build: robots::build,
}];

/// The demo with this name.
pub fn find(name: &str) -> Option<&'static Demo> {
    ALL.iter().find(|demo| demo.name == name)
}
