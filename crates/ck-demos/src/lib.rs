#![doc = include_str!("../README.md")]

mod affine;
mod lambert;
mod lines;
mod materials;
mod parameters;
mod robots;
mod sheet;
mod skin;
mod trs;

use std::error::Error;

use ck_scene::{Scene, View};
pub use parameters::{Control, ParameterError, Parameters};

/// A built-in scene, as a function of its [`Parameters`].
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// What [`find`] knows it by.
    pub name: &'static str,
    /// What it shows, in one line.
    pub caption: &'static str,
    /// Its sliders and handles.
    pub controls: &'static [Control],
    scene: fn(&Parameters) -> Built<Scene>,
    view: fn() -> View,
}

/// An error here is a mistake in a demo's source: no parameters can cause one.
type Built<T = ()> = Result<T, Box<dyn Error>>;

impl Demo {
    /// The scene, quickly enough to be made anew for each frame of a drag. Its nodes have the same
    /// ids and paths whatever the parameters.
    pub fn scene(&self, parameters: &Parameters) -> Scene {
        (self.scene)(parameters)
            .expect("parameters are kept within the ranges that the tests cover")
    }

    /// Whether it has a slider that [plays](Parameters::play).
    pub fn plays(&self) -> bool {
        self.controls.iter().any(|control| matches!(control, Control::Slider { plays: true, .. }))
    }

    /// The view that shows it best.
    pub fn view(&self) -> View {
        (self.view)()
    }
}

/// Every demo. The first is the default.
pub const ALL: &[Demo] = &[
    robots::DEMO,
    affine::DEMO,
    lines::DEMO,
    trs::DEMO,
    skin::DEMO,
    lambert::DEMO,
    materials::DEMO,
];

/// The demo with this name.
pub fn find(name: &str) -> Option<&'static Demo> {
    ALL.iter().find(|demo| demo.name == name)
}
