//! View files: all that decides a picture, as JSON.
//!
//! [`ViewFile`] is a whole file, and the other types are those of its fields.

mod apply;
mod camera;
mod capture;
mod lights;
mod text;
mod values;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use camera::CameraSettings;
use ck_raster::{Samples, Srgba8};
pub use lights::{LightSettings, LightSource};
use serde::{Deserialize, Serialize};
pub use values::{AnimationChoice, Parameter};
use values::{Version, stored};

use crate::{Shadows, ToneMap, ViewShading};

/// The contents of a view file. Every field is optional: what is absent stays as it is in the scene
/// and the view that the file is [applied](Self::apply) to.
///
/// The model, demo, parameters, animation and time say how to make the scene, so they are for
/// the caller to act on before that. The environment is a file too, and is the caller's to load.
///
/// ```
/// use ck_scene::{Scene, ViewShading, View, ViewFile};
///
/// let file: ViewFile = r#"{ "size": [640, 480], "shading": "depth" }"#.parse()?;
/// let view = file.apply(&mut Scene::new(), &View::default())?;
/// assert_eq!((view.size, view.shading), ([640, 480], ViewShading::Depth));
/// # Ok::<(), ck_scene::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a view, as an object in braces")]
pub struct ViewFile {
    version: Version,
    /// The model's file. [`open`](Self::open) and [`save`](Self::save) convert between a path that
    /// the program can open and one from the view file's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<PathBuf>,
    /// The name of a demo, in place of a model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demo: Option<String>,
    /// The demo's parameters by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: BTreeMap<String, Parameter>,
    /// The width and height in pixels.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub size: Option<[u32; 2]>,
    /// Samples in each pixel.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub samples: Option<Samples>,
    /// What shows where there is nothing.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub background: Option<Srgba8>,
    /// The scene's upward direction.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub up: Option<ck_math::Vector3>,
    /// Where the picture is taken from.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "camera::checked")]
    pub camera: CameraSettings,
    /// What lights it.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "lights::checked")]
    pub lights: LightSettings,
    /// The file of the [`environment`](crate::View::environment), whose path is kept as the model's is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<PathBuf>,
    /// Whether the environment is seen in the place of the background.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows_environment: Option<bool>,
    /// Whether lights cast shadows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadows: Option<Shadows>,
    /// Whether a ground catches them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<bool>,
    /// The most samples of a texture that is seen at a slant, from 1 to 16.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "values::anisotropy")]
    pub anisotropy: Option<u8>,
    /// The model's [variant](crate::Scene::find_variant).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    /// How surfaces are shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shading: Option<ViewShading>,
    /// How light is fitted into the image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone_map: Option<ToneMap>,
    /// In stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exposure: Option<f32>,
    /// The lines that are added.
    #[serde(skip_serializing_if = "is_default")]
    pub overlays: OverlaySettings,
    /// The [paths](crate::Scene::path) of nodes to hide.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    /// The paths of nodes to show, though the scene hides them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<String>,
    /// The animation that poses the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<AnimationChoice>,
    /// The time of the animation or demo, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The values of a robot's joints by name, in radians or metres.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub joints: BTreeMap<String, f64>,
    /// The transforms of parts, by path.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub poses: BTreeMap<String, Pose>,
}

impl ViewFile {
    /// The version that is written, and the newest that is read.
    pub const VERSION: u64 = 1;

    /// The length of the longest file that is read: room for a million poses.
    pub const MAX_BYTES: u64 = 512 << 20;
}

/// Which of a view's [`Overlays`](crate::Overlays) a file turns on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"an object such as {"grid": true}"#)]
#[non_exhaustive]
pub struct OverlaySettings {
    /// The edges of triangles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<bool>,
    /// The grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<bool>,
    /// The axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub axes: Option<bool>,
}

/// What a file replaces of a part's transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with a position, rotation or scale")]
pub struct Pose {
    /// In the parent's space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 3]>,
    /// In the parent's space.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub rotation: Option<ck_math::Rotation3>,
    /// Along the part's own axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[f64; 3]>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
