//! What can go wrong once the flags have been read.

/// Why flags could not make or change a [`Stage`](crate::Stage).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Neither the command nor its view file names a model or a demo.
    #[error("there is nothing to draw; give a model or --demo, or name one in the view file")]
    NoScene,
    /// `--camera`, `--animation`, `--time`, `--joint` or `--variant` does not fit the scene.
    #[error("--{name}: {cause}")]
    Flag {
        /// The flag's name.
        name: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// The model could not be loaded.
    #[error(transparent)]
    Model(#[from] ck_io::Error),
    /// A view file was given as the model.
    #[error("{0}; this is a view file, so put --view before it")]
    ViewAsModel(ck_io::Error),
    /// The environment could not be loaded.
    #[error(transparent)]
    Environment(ck_io::Error),
    /// The view file could not be read, or does not fit the scene.
    #[error(transparent)]
    ViewFile(ck_scene::Error),
    /// The eye is at the point that it is to look at.
    #[error("the eye is at the point that it looks at; give --eye and --target different points")]
    EyeAtTarget,
    /// The flags add up to a camera that cannot exist.
    #[error(transparent)]
    Camera(#[from] ck_scene::Error),
}

impl Error {
    /// Whether the fault is in the command's words, and not in a file.
    pub fn is_wrong_usage(&self) -> bool {
        !matches!(self, Self::Model(_) | Self::Environment(_) | Self::ViewFile(_))
    }
}
