//! What can go wrong once the flags have been read.

/// Why flags could not be applied to a [`Stage`](crate::Stage).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `--camera` was given for a scene without cameras.
    #[error("the scene has no cameras; leave out --camera, or place one with --eye")]
    NoCameras,
    /// `--camera` matches none of the scene's.
    #[error("the scene has no camera {wanted:?}; give --camera one of these: {choices}")]
    NoSuchCamera {
        /// The name or index that was asked for.
        wanted: String,
        /// The scene's cameras, as a list to print.
        choices: String,
    },
    /// The eye is at the point that it is to look at.
    #[error("the eye is at the point that it looks at; give --eye and --target different points")]
    EyeAtTarget,
    /// The flags add up to a camera that cannot exist.
    #[error(transparent)]
    Camera(#[from] ck_scene::Error),
}
