//! The state that the scene is drawn in.

use std::path::PathBuf;

use ck_scene::{AnimationChoice, Scene};

use crate::values;

/// How many animations a message lists.
const LISTED: usize = 20;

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

/// The index of an animation, or why there is none. A name comes before the number that it spells.
pub(crate) fn find_animation(scene: &Scene, wanted: &AnimationChoice) -> Result<usize, String> {
    let all = scene.animations();
    let (found, wanted) = match wanted {
        AnimationChoice::Index(index) => (Some(*index), index.to_string()),
        AnimationChoice::Name(name) => {
            let named = all.iter().position(|animation| animation.name() == name);
            (named.or(name.parse().ok()), format!("{name:?}"))
        }
    };
    found.filter(|&index| index < all.len()).ok_or_else(|| {
        let describe = |index: usize| match all[index].name() {
            "" => index.to_string(),
            name => format!("{index} or {name:?}"),
        };
        let listed: Vec<String> = (0..all.len().min(LISTED)).map(describe).collect();
        let choices = match all.len() {
            0 => return "the scene has no animations".to_owned(),
            1..=LISTED => listed.join(", "),
            count => format!("{}, and so on up to {}", listed.join(", "), count - 1),
        };
        format!("the scene has no animation {wanted}; give one of these: {choices}")
    })
}
