//! How a view shows surfaces, and what it adds to them.

use serde::{Deserialize, Serialize};

use crate::Shading;

/// How a view shows surfaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ViewShading {
    /// Each as its material says, which is physically based unless it says otherwise.
    #[default]
    Pbr,
    /// Those that are lit as matte.
    Lambert,
    /// All in their base colours.
    Unlit,
    /// By their normals, with red to the right, green upwards and blue towards the camera.
    Normals,
    /// By their distance, from white for the nearest in sight to dark grey for the farthest.
    Depth,
    /// As the edges of all their triangles, in their base colours.
    Wireframe,
}

impl From<Shading> for ViewShading {
    fn from(shading: Shading) -> Self {
        match shading {
            Shading::Unlit => Self::Unlit,
            Shading::Lambert => Self::Lambert,
            Shading::Pbr => Self::Pbr,
        }
    }
}

/// Whether directional and spot lights cast shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shadows {
    /// They do, except for a [`Lighting::Sun`](crate::Lighting::Sun) with no ground to catch them.
    #[default]
    Automatic,
    /// They do.
    On,
    /// They do not.
    Off,
}

/// Lines that a view adds to a scene. They are neither framed nor picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overlays {
    /// The edges of triangles, over their shading.
    pub edges: bool,
    /// A level grid under the scene.
    pub grid: bool,
    /// The x, y and z axes in red, green and blue.
    pub axes: bool,
}
