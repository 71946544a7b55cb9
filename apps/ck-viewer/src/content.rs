//! What a viewer is asked to open, and what it gets.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ck_demos::Parameters;
use ck_scene::{Scene, View};

/// Something to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A model's file.
    Model(PathBuf),
    /// A view file, which names a model or a demo.
    View(PathBuf),
    /// One of [`ck_demos::ALL`], by its name.
    Demo(&'static str),
}

impl Subject {
    /// A view file if its name ends in `.json`, and otherwise a model.
    pub(crate) fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let is_view = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        if is_view { Self::View(path) } else { Self::Model(path) }
    }

    pub(crate) fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::Model(path) | Self::View(path) => Some(path),
            Self::Demo(_) => None,
        }
    }

    /// Without its folder.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Model(path) | Self::View(path) => file_name(path),
            Self::Demo(name) => (*name).into(),
        }
    }
}

/// What the loader asks its opener for.
#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command has a use for all of it")
)]
pub(crate) struct Request {
    /// What to open.
    pub(crate) subject: Subject,
    /// The picture's width and height.
    pub(crate) size: [u32; 2],
    /// The folder that the user has let it read, from among the `needed_roots` of an earlier answer.
    pub(crate) root: Option<PathBuf>,
}

/// Why a subject was not opened. Any error converts into one.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    /// What is wrong.
    pub(crate) cause: String,
    /// As [`Content::needed_roots`].
    pub(crate) needed_roots: Vec<PathBuf>,
}

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self { cause: cause.to_string(), needed_roots: Vec::new() }
    }
}

/// A time in one of a scene's animations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// The animation's index.
    pub(crate) animation: usize,
    /// From its start.
    pub(crate) seconds: f64,
}

/// A scene to show, and where it came from.
#[derive(Debug, Default)]
pub(crate) struct Content {
    /// The scene.
    pub(crate) scene: Scene,
    /// How it is first seen. The size is replaced by the window's.
    pub(crate) view: View,
    /// The model or demo that saved views name, and that is opened again on a reload.
    pub(crate) subject: Option<Subject>,
    /// The scene as the subject gives it, if `scene` has been posed or animated since.
    pub(crate) unposed: Option<Scene>,
    /// The moment that `scene` has been set to, unless it is at rest.
    pub(crate) moment: Option<Moment>,
    /// The parameters that a demo was built with.
    pub(crate) parameters: Parameters,
    /// The file that the view's environment came from, for saved views to name.
    pub(crate) environment: Option<PathBuf>,
    /// What was wrong with its files.
    pub(crate) warnings: Vec<String>,
    /// Folders that it was not allowed to read. The user is offered each as [`Request::root`].
    pub(crate) needed_roots: Vec<PathBuf>,
    /// The files whose change causes a reload.
    pub(crate) files: Vec<PathBuf>,
}

impl Content {
    /// A scene that came from nowhere.
    pub(crate) fn new(scene: Scene, view: View) -> Self {
        Self { scene, view, ..Self::default() }
    }
}

/// A path without its folder, as a short line.
pub(crate) fn file_name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// A user's text as a short line, with control characters spelt out.
pub(crate) fn one_line(text: &str) -> String {
    let spelt = |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    text.chars().take(256).map(spelt).collect()
}
