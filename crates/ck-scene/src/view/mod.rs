//! All that decides a picture beside the scene.

mod appearance;
mod eye;
mod flat;
mod framing;
pub(crate) mod steady;
mod vertices;

pub use appearance::{Overlays, Shadows, ViewShading};
use ck_math::{Rotation3, Vector3};
use ck_raster::{Samples, Srgba8};
pub use eye::Eye;
pub use framing::Framing;
use serde::{Deserialize, Serialize};
pub(crate) use vertices::lowest;

use crate::{Environment, Error, NodeId, Scene};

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
    /// The studio. If the scene has lights that are not hidden, they shine too, and the studio is at
    /// half strength. Lights that would turn the whole scene white are dimmed together.
    #[default]
    Automatic,
    /// A room with a key, a fill and a rim light, which turns with the camera.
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
    /// The scene's upward direction, which framings and the ground are level to and orbits turn about.
    pub up: Vector3,
    /// What lights it.
    pub lighting: Lighting,
    /// Light from all around, which takes the place of the studio and adds to any other lighting. Its
    /// top is the scene's [`up`](Self::up).
    pub environment: Option<Environment>,
    /// Whether the environment, or else the studio, is seen in the place of the background.
    pub shows_environment: bool,
    /// Whether lights cast shadows.
    pub shadows: Shadows,
    /// Whether a level ground under the scene shows the shadows that fall on it, and nothing else.
    pub ground: bool,
    /// The most samples, from 1 to 16, that keep a texture sharp where it is seen at a slant.
    pub anisotropy: u8,
    /// How surfaces are shown.
    pub shading: ViewShading,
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
        Self { viewpoint: viewpoint.into(), ..self }
    }

    /// Sets [`up`](Self::up).
    pub fn with_up(self, up: Vector3) -> Self {
        Self { up, ..self }
    }

    /// The turn from +Y to the upward direction.
    pub(crate) fn level(&self) -> Result<Rotation3, Error> {
        eye::upright(self.up).ok_or(Error::View("upward direction"))
    }

    /// Sets [`lighting`](Self::lighting).
    pub fn with_lighting(self, lighting: Lighting) -> Self {
        Self { lighting, ..self }
    }

    /// Sets [`environment`](Self::environment).
    pub fn with_environment(self, environment: Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    /// Sets [`shadows`](Self::shadows).
    pub fn with_shadows(self, shadows: Shadows) -> Self {
        Self { shadows, ..self }
    }

    /// Turns on the [`ground`](Self::ground).
    pub fn with_ground(self) -> Self {
        Self { ground: true, ..self }
    }

    /// Sets [`shading`](Self::shading).
    pub fn with_shading(self, shading: impl Into<ViewShading>) -> Self {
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
            Viewpoint::Framed(framing) => framing.eye(scene, self),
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
            environment: None,
            shows_environment: false,
            shadows: Shadows::Automatic,
            ground: false,
            anisotropy: 1,
            up: Vector3::Y,
            shading: ViewShading::Pbr,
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
