//! Why a viewer could not go on.

/// Why a window could not be opened or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Neither an X11 nor a Wayland display is named in the environment.
    #[error("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {HEADLESS}")]
    NoDisplay,
    /// A library that windows need is not installed.
    #[error(
        "the system library {library} could not be loaded; install it (on Debian and Ubuntu, the \
         package {package}). {HEADLESS}"
    )]
    MissingLibrary {
        /// The library's file.
        library: &'static str,
        /// The Debian package that has it.
        package: &'static str,
    },
    /// The window system refused something. This holds its reason.
    #[error("cannot show a window: {0}. {HEADLESS}")]
    Window(String),
    /// The pixels to draw into are too many, or not as many as their size says.
    #[error(transparent)]
    Buffer(#[from] ck_scene::raster::Error),
}

const HEADLESS: &str = "To draw a picture without a window, use ck-render";
