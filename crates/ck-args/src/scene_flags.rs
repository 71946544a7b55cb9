//! All the flags together: the one way from a command line to a picture's scene and view.

use std::path::{Path, PathBuf};

use ck_demos::{Demo, Parameters};
use ck_scene::ViewFile;
use ck_scene::view_file::AnimationChoice;

use crate::{CameraFlags, Error, ImageFlags, InputFlags, LightFlags, PoseFlags, Stage, choice};

/// Every group of flags. The scene's own view gives way to the view file, and that to the other flags.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None)]
#[non_exhaustive]
pub struct SceneFlags {
    /// The picture's size and tones.
    #[command(flatten)]
    pub image: ImageFlags,
    /// The camera.
    #[command(flatten)]
    pub camera: CameraFlags,
    /// Light and shading.
    #[command(flatten)]
    pub light: LightFlags,
    /// The view file.
    #[command(flatten)]
    pub pose: PoseFlags,
    /// Where the scene comes from.
    #[command(flatten)]
    pub input: InputFlags,
}

impl SceneFlags {
    /// Makes the scene of `model`, or else of `--demo`, or else of what the view file names, or else
    /// of `fallback`. It is as loaded, with its own view: [`apply`](Self::apply) does the rest.
    ///
    /// # Errors
    /// If nothing names a scene, or the model or the view file cannot be read or is not valid.
    pub fn load(&self, model: Option<&Path>, fallback: Option<&Demo>) -> Result<Stage, Error> {
        let opened = self.pose.view.as_ref().map(ViewFile::open).transpose();
        let mut file = opened.map_err(Error::ViewFile)?.unwrap_or_default();
        let demo = self.input.demo.filter(|_| model.is_none()).map(|demo| demo.name.to_owned());
        if model.is_some() || demo.is_some() {
            if file.demo.take().is_some_and(|own| Some(own.to_ascii_lowercase()) != demo) {
                // They belong to the demo that is replaced.
                file.parameters.clear();
            }
            (file.model, file.demo) = (model.map(PathBuf::from), demo);
        } else if file.model.is_none() && file.demo.is_none() {
            file.demo = fallback.map(|demo| demo.name.to_owned());
        }
        let mut stage = match (&file.model, &file.demo) {
            (Some(path), _) => {
                self.refuse_parameters(&file)?;
                self.input.load(path).map_err(|error| match model {
                    Some(given) if is_view_file(given) => Error::ViewAsModel(error),
                    _ => error.into(),
                })?
            }
            (None, Some(name)) => self.demo(name, &file)?,
            (None, None) => return Err(Error::NoScene),
        };
        stage.files.extend(self.pose.view.clone());
        Ok(Stage { view_file: file, ..stage })
    }

    /// Poses the scene and changes the view, by the view file and then by the other flags.
    ///
    /// # Errors
    /// If the animation, the time, a joint, the variant or the view file does not fit the scene, or as
    /// [`LightFlags::apply`] and [`CameraFlags::apply`].
    pub fn apply(&self, stage: &mut Stage) -> Result<(), Error> {
        self.animate(stage)?;
        self.set_joints(stage)?;
        let file = &mut stage.view_file;
        if let Some(name) = &self.pose.variant {
            let refuse =
                |error: ck_scene::Error| Error::Flag { name: "variant", cause: error.to_string() };
            stage.scene.find_variant(name).map_err(refuse)?;
            file.variant = Some(name.clone());
        }
        // The file's camera may be fitted to the picture, so it must see the size that counts.
        file.size = self.image.size.or(file.size);
        stage.view = file.apply(&mut stage.scene, &stage.view).map_err(|e| self.in_file(e))?;
        self.image.apply(stage);
        self.light.apply(stage)?;
        self.camera.apply(stage)
    }

    /// A copy of a stage as [`load`](Self::load) made it, with another view file, and with the flags
    /// [applied](Self::apply). The model is not read again, and its meshes and textures are shared.
    ///
    /// # Errors
    /// If the file's parameters are not the demo's, or as [`apply`](Self::apply).
    pub fn restage(&self, loaded: &Stage, file: ViewFile) -> Result<Stage, Error> {
        let fresh = match &loaded.demo {
            Some((demo, _)) => {
                Stage { files: loaded.files.clone(), ..self.demo(demo.name, &file)? }
            }
            None => self.refuse_parameters(&file).map(|()| loaded.clone())?,
        };
        let mut stage = Stage { view_file: file, ..fresh };
        self.apply(&mut stage).map(|()| stage)
    }

    fn refuse_parameters(&self, file: &ViewFile) -> Result<(), Error> {
        let refusal = || self.wrong("parameters", "only a demo has them".into());
        file.parameters.is_empty().then_some(()).ok_or_else(refusal)
    }

    fn demo(&self, name: &str, file: &ViewFile) -> Result<Stage, Error> {
        let demo = ck_demos::find(&name.to_ascii_lowercase()).ok_or_else(|| {
            let names: Vec<_> = ck_demos::ALL.iter().map(|demo| demo.name).collect();
            self.wrong("demo", format!("there is no {name:?}; choose from {}", names.join(", ")))
        })?;
        let mut parameters = Parameters::from_stored(&file.parameters, demo.controls)
            .map_err(|error| self.wrong("parameters", error.to_string()))?;
        if let Some(seconds) = self.pose.time.or(file.time).filter(|&seconds| seconds != 0.0) {
            parameters.play(demo.controls, seconds);
        }
        Ok(Stage::of_demo(demo, parameters))
    }

    /// Leaves the animation and the time that count in the stage's view file.
    fn animate(&self, Stage { scene, demo, view_file: file, .. }: &mut Stage) -> Result<(), Error> {
        let PoseFlags { animation, time, .. } = &self.pose;
        let refuse = |name, is_flag, cause| {
            if is_flag { Error::Flag { name, cause } } else { self.wrong(name, cause) }
        };
        file.time = time.or(file.time);
        let seconds = file.time.unwrap_or(0.0);
        let index = match animation.clone().map(AnimationChoice::Name).or(file.animation.clone()) {
            Some(wanted) => choice::animation(scene, &wanted)
                .map_err(|cause| refuse("animation", animation.is_some(), cause))?,
            None if file.time.is_some() && !scene.animations().is_empty() => 0,
            None if seconds == 0.0 || demo.as_ref().is_some_and(|(demo, _)| demo.plays()) => {
                return Ok(());
            }
            None => {
                return Err(refuse("time", time.is_some(), "nothing in the scene moves".into()));
            }
        };
        file.animation = Some(AnimationChoice::Index(index));
        Ok(scene.animate(index, seconds)?)
    }

    /// Leaves the values in the stage's view file, in place of its own.
    fn set_joints(&self, Stage { scene, view_file, .. }: &mut Stage) -> Result<(), Error> {
        for (name, value) in &self.pose.joints {
            let outcome = scene.find_joint(name).and_then(|joint| scene.set_joint(joint, *value));
            outcome.map_err(|error| Error::Flag { name: "joint", cause: error.to_string() })?;
            view_file.joints.insert(name.clone(), *value);
        }
        Ok(())
    }

    fn wrong(&self, field: &'static str, cause: String) -> Error {
        self.in_file(ck_scene::Error::ViewField { field, cause })
    }

    fn in_file(&self, cause: ck_scene::Error) -> Error {
        match self.pose.view.clone() {
            Some(path) => Error::ViewFile(ck_scene::Error::File { path, cause: cause.into() }),
            None => cause.into(),
        }
    }
}

/// A pipe is left alone, since it cannot be read twice.
fn is_view_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        && path.is_file()
        && ViewFile::open(path).is_ok_and(|view| view != ViewFile::default())
}
