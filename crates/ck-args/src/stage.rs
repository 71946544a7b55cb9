//! What flags act on.

use std::path::PathBuf;

use ck_demos::{Demo, Parameters};
use ck_io::{Model, Warning};
use ck_scene::math::Point3;
use ck_scene::{Eye, Scene, View, ViewFile};

/// A scene and the view of it so far. Each group of flags changes only what was given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The scene.
    pub scene: Scene,
    /// The view.
    pub view: View,
    /// The demo that the scene is, if it is one, and its parameters.
    pub demo: Option<(&'static Demo, Parameters)>,
    /// The view file, with the model or demo, the animation and the time that count.
    pub view_file: ViewFile,
    /// What was wrong with the model's files, for the user to see.
    pub warnings: Vec<Warning>,
    /// The files that the scene came from, which no output should replace.
    pub files: Vec<PathBuf>,
    /// As [`Model::named`]. No output should go there either.
    pub named: Vec<PathBuf>,
}

impl Stage {
    /// A scene that came from no file.
    pub fn new(scene: Scene, view: View) -> Self {
        let view_file = ViewFile::default();
        let (warnings, files, named) = Default::default();
        Self { scene, view, demo: None, view_file, warnings, files, named }
    }

    /// A demo with these parameters, and its own view.
    pub fn of_demo(demo: &'static Demo, parameters: Parameters) -> Self {
        let stage = Self::new(demo.scene(&parameters), demo.view());
        Self { demo: Some((demo, parameters)), ..stage }
    }

    /// As [`View::eye`], but with a target to turn about even for a camera node, which has none.
    ///
    /// # Errors
    /// As [`View::eye`].
    pub fn eye(&self) -> Result<Eye, ck_scene::Error> {
        Ok(self.view.eye(&self.scene)?.with_target_in(&self.scene))
    }

    pub(crate) fn middle(&self) -> Point3 {
        Some(self.scene.bounds().center()).filter(|it| it.is_finite()).unwrap_or(Point3::ORIGIN)
    }
}

impl From<&'static Demo> for Stage {
    fn from(demo: &'static Demo) -> Self {
        Self::of_demo(demo, Parameters::default())
    }
}

/// The default view, upright for the model's format.
impl From<Model> for Stage {
    fn from(model: Model) -> Self {
        let view = View::default().with_up(model.up);
        let Model { scene, warnings, files, named, .. } = model;
        Self { warnings, files, named, ..Self::new(scene, view) }
    }
}
