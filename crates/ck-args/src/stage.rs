//! What flags act on.

use std::path::PathBuf;

use ck_demos::{Demo, Settings};
use ck_io::{Model, Warning};
use ck_scene::{Scene, View};

/// A scene and the view of it so far. Each group of flags changes only what was given.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The scene.
    pub scene: Scene,
    /// The view.
    pub view: View,

    /// What was wrong with the model's files, for the user to see.
    pub warnings: Vec<Warning>,
    /// The files that the scene came from, which no output should replace.
    pub files: Vec<PathBuf>,
}

impl Stage {
    /// A scene that came from no file.
    pub fn new(scene: Scene, view: View) -> Self {
        Self { scene, view, warnings: Vec::new(), files: Vec::new() }
    }
}

impl From<&Demo> for Stage {
    fn from(demo: &Demo) -> Self {
        Self::new(demo.scene(&Settings::default()), demo.view())
    }
}

/// The default view, upright for the model's format.
impl From<Model> for Stage {
    fn from(model: Model) -> Self {
        let view = View::default().with_up(model.up);
        Self { warnings: model.warnings, files: model.files, ..Self::new(model.scene, view) }
    }
}
