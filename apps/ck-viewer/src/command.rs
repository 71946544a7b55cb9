//! The command line, and how it opens things.

use std::path::PathBuf;

use ck_args::{CameraFlags, PoseFlags, SceneFlags, Stage};
use ck_scene::AnimationChoice;

use crate::{Content, Moment, Subject, Viewer};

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
pub struct Command {
    /// Models or view files (default: the robots)
    #[arg(value_name = "MODEL", conflicts_with = "demo")]
    models: Vec<PathBuf>,

    /// Where Ctrl+S and F12 put their files (default: the current folder)
    #[arg(long, value_name = "FOLDER")]
    save_to: Option<PathBuf>,

    #[command(flatten)]
    flags: SceneFlags,
}

impl Command {
    /// A viewer that starts to open what the command names.
    pub fn viewer(self) -> Viewer<'static> {
        let (named, size) = (self.subjects(), self.flags.image.size);
        let mut viewer = Viewer::browsing(named.clone(), move |subject, size| {
            let mut flags = flags_for(subject, named.contains(subject), &self.flags);
            flags.image.size = Some(size);
            open(subject, &flags)
        });
        viewer.window_size = size.unwrap_or(viewer.window_size);
        viewer.saving_to(self.save_to.unwrap_or_default())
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

fn open(subject: &Subject, flags: &SceneFlags) -> Result<Content, ck_args::Error> {
    let model = if let Subject::Model(path) = subject { Some(path.as_path()) } else { None };
    let mut stage = flags.load(model, ck_demos::ALL.first())?;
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
    let (subject, settings) = match demo {
        Some((demo, settings)) => (Some(Subject::Demo(demo.name)), settings),
        None => (view_file.model.map(Subject::Model), Default::default()),
    };
    let warnings = warnings.iter().map(ToString::to_string).collect();
    Ok(Content { scene, view, subject, unposed, moment, settings, warnings, files })
}
