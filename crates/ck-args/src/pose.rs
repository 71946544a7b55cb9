//! The state that the scene is drawn in.

use std::path::PathBuf;

use crate::values;

/// The flags for the scene's pose.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = "Pose")]
#[non_exhaustive]
pub struct PoseFlags {
    /// Pose the model by one of its animations, counted from 0
    #[arg(long, value_name = "NAME|INDEX")]
    pub animation: Option<String>,

    /// The moment of that animation, or else of the first one or of the demo (default: 0)
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::number)]
    pub time: Option<f64>,

    /// Set a robot's joint, in radians or metres. Repeat it for each joint
    #[arg(long = "joint", value_name = "NAME=VALUE", allow_hyphen_values = true)]
    #[arg(value_parser = joint_value)]
    pub joints: Vec<(String, f64)>,

    /// Give the model the materials of one of its variants, counted from 0
    #[arg(long, value_name = "NAME|INDEX")]
    pub variant: Option<String>,

    /// A view file, such as ck-viewer saves. It may name the model or demo; other flags override it
    #[arg(long, value_name = "FILE.json")]
    pub view: Option<PathBuf>,
}

/// A joint's name may hold `=`, and a number cannot.
fn joint_value(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE, such as elbow=1.2")?;
    Ok((name.to_owned(), values::number(value)?))
}
