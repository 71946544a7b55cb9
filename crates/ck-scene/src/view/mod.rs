//! All that decides a picture beside the scene.

mod appearance;
mod eye;
mod file;
mod framing;

pub use appearance::{Overlays, ShadingMode};
use ck_math::Vector3;
use ck_raster::{Samples, Srgba8};
pub use eye::Eye;
pub(crate) use eye::upright;
pub use file::{
    AnimationChoice, CameraSettings, LightSettings, LightSource, OverlaySettings, Parameter, Pose,
    ViewFile,
};
pub use framing::Framing;
use serde::{Deserialize, Serialize};

use crate::{Error, NodeId, Scene};

/// Where a picture is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// From where all of the scene fills it.
    Framed(Framing),
    /// From a given place.
    Eye(Eye),
    /// From a camera node.
    Node(NodeId),
}

/// What lights a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Lighting {
    /// The scene's lights if it has any that are not hidden, and otherwise the studio's. Lights that
    /// would turn the whole scene white are dimmed together.
    #[default]
    Automatic,
    /// A key, a fill and a rim light that move with the camera, and some ambient light.
    Studio,
    /// The scene's lights, and this much white light from all sides.
    Scene {
        /// The ambient light.
        ambient: f32,
    },
    /// Nothing but one white directional light of intensity 1, and ambient light.
    Sun {
        /// The direction towards the sun, in the world's space. If it is zero, there is no sun.
        towards: Vector3,
        /// The ambient light.
        ambient: f32,
    },
}

/// How the light from lit surfaces is fitted into the range of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ToneMap {
    /// Khronos PBR Neutral, which keeps hues and rolls highlights off softly.
    #[default]
    Neutral,
    /// It is cut off at white.
    None,
}

/// The camera, light and image settings of a picture. The default shows any scene well.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// Samples in each pixel.
    pub samples: Samples,
    /// What shows where there is nothing.
    pub background: Srgba8,
    /// Where the picture is taken from.
    pub viewpoint: Viewpoint,
    /// The scene's upward direction, unless the viewpoint is a [`Framing`], which has its own. See
    /// [`upward`](Self::upward) and [`with_up`](Self::with_up).
    pub up: Vector3,
    /// What lights it.
    pub lighting: Lighting,
    /// How surfaces are shown.
    pub shading: ShadingMode,
    /// The lines that are added.
    pub overlays: Overlays,
    /// How light is fitted into the image.
    pub tone_map: ToneMap,
    /// In stops: each one doubles the light on lit surfaces.
    pub exposure: f32,
}

impl View {
    /// The default view at this size.
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, ..Self::default() }
    }

    /// Sets [`samples`](Self::samples).
    pub fn with_samples(self, samples: Samples) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`background`](Self::background).
    pub fn with_background(self, background: Srgba8) -> Self {
        Self { background, ..self }
    }

    /// Sets [`viewpoint`](Self::viewpoint) to a [`Framing`], an [`Eye`] or a camera node.
    pub fn with_viewpoint(self, viewpoint: impl Into<Viewpoint>) -> Self {
        Self { up: self.upward(), viewpoint: viewpoint.into(), ..self }
    }

    /// Sets the scene's upward direction, in the viewpoint too if that is a [`Framing`].
    pub fn with_up(mut self, up: Vector3) -> Self {
        if let Viewpoint::Framed(framing) = &mut self.viewpoint {
            framing.up = up;
        }
        Self { up, ..self }
    }

    /// The scene's upward direction, which the grid is level to and orbits turn about.
    pub fn upward(&self) -> Vector3 {
        if let Viewpoint::Framed(framing) = self.viewpoint { framing.up } else { self.up }
    }

    /// Sets [`lighting`](Self::lighting).
    pub fn with_lighting(self, lighting: Lighting) -> Self {
        Self { lighting, ..self }
    }

    /// Sets [`shading`](Self::shading).
    pub fn with_shading(self, shading: impl Into<ShadingMode>) -> Self {
        Self { shading: shading.into(), ..self }
    }

    /// Sets [`overlays`](Self::overlays).
    pub fn with_overlays(self, overlays: Overlays) -> Self {
        Self { overlays, ..self }
    }

    /// Sets [`tone_map`](Self::tone_map).
    pub fn with_tone_map(self, tone_map: ToneMap) -> Self {
        Self { tone_map, ..self }
    }

    /// Where the viewpoint is in this scene. Framing reads every vertex, so for many pictures of one
    /// scene, call this once and make the result the viewpoint.
    ///
    /// # Errors
    /// If the viewpoint is not valid, or its node is no camera.
    pub fn eye(&self, scene: &Scene) -> Result<Eye, Error> {
        match self.viewpoint {
            Viewpoint::Framed(framing) => framing.eye(scene, self.size),
            Viewpoint::Eye(eye) => Ok(eye),
            Viewpoint::Node(id) => Eye::of_node(scene, id),
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            size: [1024, 768],
            samples: Samples::Four,
            // White and black models both stand out against it.
            background: Srgba8::opaque(0x56, 0x5B, 0x66),
            viewpoint: Viewpoint::Framed(Framing::default()),
            lighting: Lighting::Automatic,
            up: Vector3::Y,
            shading: ShadingMode::Materials,
            overlays: Overlays::default(),
            tone_map: ToneMap::Neutral,
            exposure: 0.0,
        }
    }
}

impl From<Framing> for Viewpoint {
    fn from(framing: Framing) -> Self {
        Self::Framed(framing)
    }
}

impl From<Eye> for Viewpoint {
    fn from(eye: Eye) -> Self {
        Self::Eye(eye)
    }
}

impl From<NodeId> for Viewpoint {
    fn from(camera: NodeId) -> Self {
        Self::Node(camera)
    }
}
