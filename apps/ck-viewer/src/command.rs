//! The command line, and how it opens things.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ck_args::{CameraFlags, PoseFlags, SceneFlags, Stage};
use ck_scene::view_file::AnimationChoice;

use crate::Viewer;
use crate::content::{Content, Moment, Refusal, Request, Subject};

const EXAMPLES: &str = "\
Examples:
  ck-viewer                              the robots
  ck-viewer a.glb b.glb                  the arrow keys go from one to the other
  ck-viewer --demo lambert
  ck-viewer --view robots-1.view.json    a view that was saved with Ctrl+S

Angles are in degrees, and positions in the file's own coordinates.
Press H in the window for the mouse and the keys.";

/// Shows 3D models in a window, to look at, pick and pose, with no GPU.
#[derive(Clone, Debug, clap::Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 120, args_override_self = true)]
#[command(mut_arg("size", |size| size.help("The window's width and height (default: 1280x800)")))]
struct Command {
    /// Models or view files (default: the robots)
    #[arg(value_name = "MODEL", conflicts_with = "demo")]
    models: Vec<PathBuf>,

    /// Where Ctrl+S and F12 put their files (default: the current folder)
    #[arg(long, value_name = "FOLDER")]
    save_to: Option<PathBuf>,

    #[command(flatten)]
    flags: SceneFlags,
}

impl Viewer<'_> {
    /// The viewer that the `ck-viewer` command shows for these words, the first of which is the
    /// program's name.
    ///
    /// # Errors
    /// If the usage is wrong, or help or the version was asked for. [`clap::Error::exit`] reports each.
    pub fn from_command_line(
        words: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<Self, clap::Error> {
        ck_args::parse_from(words).map(Command::viewer)
    }
}

impl Command {
    /// A viewer that starts to open what the command names.
    fn viewer<'a>(self) -> Viewer<'a> {
        let (named, size) = (self.subjects(), self.flags.image.size);
        let light = self.flags.light.clone();
        let mut viewer = Viewer::opening(named.clone(), move |request| {
            let Request { subject, size, root } = request;
            let mut flags = flags_for(subject, named.contains(subject), &self.flags);
            flags.image.size = Some(*size);
            flags.input.root = root.clone().or(flags.input.root);
            open(subject, &flags)
        });
        viewer.window_size = size.unwrap_or(viewer.window_size);
        viewer
            .with_environment_reader(move |path| light.environment(path))
            .with_save_folder(self.save_to.unwrap_or_default())
    }

    fn subjects(&self) -> Vec<Subject> {
        match (self.flags.input.demo, &self.flags.pose.view) {
            _ if !self.models.is_empty() => self.models.iter().map(Subject::file).collect(),
            (None, Some(view)) => vec![Subject::View(view.clone())],
            (demo, _) => vec![Subject::Demo(demo.unwrap_or(&ck_demos::ALL[0]).name)],
        }
    }
}

/// Flags that name something in a scene hold only for the scenes that were named with them.
fn flags_for(subject: &Subject, is_named: bool, given: &SceneFlags) -> SceneFlags {
    let mut flags = given.clone();
    if !is_named {
        (flags.pose, flags.camera.camera) = (PoseFlags::default(), None);
    }
    if !is_named && !matches!(subject, Subject::Model(_)) {
        // Demos and views come with cameras that suit them.
        flags.camera = CameraFlags::default();
    }
    flags.input.demo = None;
    match subject {
        Subject::Model(_) => {}
        Subject::View(path) => flags.pose.view = Some(path.clone()),
        Subject::Demo(name) => flags.input.demo = ck_demos::find(name),
    }
    flags
}

fn open(subject: &Subject, flags: &SceneFlags) -> Result<Content, Refusal> {
    let model = if let Subject::Model(path) = subject { Some(path.as_path()) } else { None };
    let mut stage = flags.load(model, ck_demos::ALL.first()).map_err(|error| {
        let needed = if let ck_args::Error::Model(it) = &error { it.needed_root() } else { None };
        Refusal { needed_roots: offers(needed, flags), ..error.into() }
    })?;
    let unposed = Some(stage.scene.clone());
    flags.apply(&mut stage)?;
    let Stage { scene, view, demo, view_file, warnings, mut files, .. } = stage;
    // A view file is only a start: saving it again must not cause a reload.
    files.retain(|file| Some(file) != flags.pose.view.as_ref());
    let moment = match view_file.animation {
        Some(AnimationChoice::Index(animation)) => {
            Some(Moment { animation, seconds: view_file.time.unwrap_or_default() })
        }
        _ => None,
    };
    let (subject, parameters) = match demo {
        Some((demo, parameters)) => (Some(Subject::Demo(demo.name)), parameters),
        None => (view_file.model.map(Subject::Model), Default::default()),
    };
    Ok(Content {
        environment: view_file.environment,
        needed_roots: offers(warnings.iter().filter_map(|warning| warning.needed_root()), flags),
        warnings: warnings.iter().map(ToString::to_string).collect(),
        subject,
        unposed,
        moment,
        parameters,
        files,
        ..Content::new(scene, view)
    })
}

/// There is one root, so a folder is widened until it also holds the root that is allowed already.
fn offers<'a>(needed: impl IntoIterator<Item = &'a Path>, flags: &SceneFlags) -> Vec<PathBuf> {
    let allowed = flags.input.root.as_ref().and_then(|root| root.canonicalize().ok());
    let holds_allowed = |folder: &&Path| allowed.as_ref().is_none_or(|it| it.starts_with(folder));
    let widened = needed.into_iter().filter_map(|folder| folder.ancestors().find(holds_allowed));
    BTreeSet::from_iter(widened).into_iter().map(Into::into).collect()
}
