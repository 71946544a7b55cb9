//! Light and shading.

use ck_scene::math::Vector3;
use ck_scene::{Lighting, ShadingMode};

use crate::Stage;
use crate::values::{self, one_of};

/// The flags for light and shading.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = "Light")]
#[non_exhaustive]
pub struct LightFlags {
    /// How surfaces are shown (default: as their materials say)
    #[arg(long, value_name = "MODE", ignore_case = true)]
    #[arg(value_parser = one_of([
        ("lambert", ShadingMode::Lambert), ("unlit", ShadingMode::Unlit),
        ("normals", ShadingMode::Normals), ("depth", ShadingMode::Depth),
        ("wireframe", ShadingMode::Wireframe),
    ]))]
    pub shading: Option<ShadingMode>,

    /// Draw the edges of triangles over their shading
    #[arg(long)]
    pub edges: bool,

    /// The direction towards a white sun. With --ambient, it replaces all other light
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::direction)]
    pub sun: Option<Vector3>,

    /// White light from all sides, where 1 is as strong as the sun
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| values::within(text, 0.0..=1e6).map(|light| light as f32))]
    pub ambient: Option<f32>,
}

impl LightFlags {
    /// Puts the flags that were given into the view. Given only one of the sun and the ambient
    /// light, the other is zero.
    pub fn apply(&self, Stage { view, .. }: &mut Stage) {
        view.shading = self.shading.unwrap_or(view.shading);
        view.overlays.edges |= self.edges;
        if self.sun.is_some() || self.ambient.is_some() {
            view.lighting = Lighting::Sun {
                towards: self.sun.unwrap_or(Vector3::ZERO),
                ambient: self.ambient.unwrap_or(0.0),
            };
        }
    }
}
