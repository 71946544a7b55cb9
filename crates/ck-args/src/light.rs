//! Light and shading.

use std::path::{Path, PathBuf};

use ck_scene::math::Vector3;
use ck_scene::{Environment, Lighting, Shadows, ViewShading};

use crate::environment::Recent;
use crate::values::{self, one_of};
use crate::{Error, Stage};

/// The flags for light and shading.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = "Light")]
#[non_exhaustive]
pub struct LightFlags {
    /// How surfaces are shown (default: pbr, as their materials say)
    #[arg(long, value_name = "MODE", ignore_case = true)]
    #[arg(value_parser = one_of([
        ("pbr", ViewShading::Pbr),
        ("lambert", ViewShading::Lambert), ("unlit", ViewShading::Unlit),
        ("normals", ViewShading::Normals), ("depth", ViewShading::Depth),
        ("wireframe", ViewShading::Wireframe),
    ]))]
    pub shading: Option<ViewShading>,

    /// Draw the edges of triangles over their shading
    #[arg(long)]
    pub edges: bool,

    /// Light from a Radiance panorama, in place of the studio's
    #[arg(long, value_name = "FILE.hdr")]
    pub env: Option<PathBuf>,

    /// Show that panorama, or the studio, as the background
    #[arg(long)]
    pub show_env: bool,

    /// The direction towards a white sun. With --ambient, it replaces the studio and the model's lights
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::direction)]
    pub sun: Option<Vector3>,

    /// White light from all sides, where 1 is as strong as the sun
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| values::within(text, 0.0..=1e6).map(|light| light as f32))]
    pub ambient: Option<f32>,

    /// Cast shadows, from --sun too
    #[arg(long, overrides_with = "no_shadows")]
    pub shadows: bool,

    /// Cast no shadows
    #[arg(long)]
    pub no_shadows: bool,

    /// Put a ground under the scene that shows only the shadows on it
    #[arg(long)]
    pub ground: bool,

    #[arg(skip)]
    recent: Recent,
}

impl LightFlags {
    /// Puts the flags that were given into the view. Given only one of the sun and the ambient
    /// light, the other is zero. The environment is loaded here, also if the view file names it.
    ///
    /// # Errors
    /// If the environment cannot be read.
    pub fn apply(&self, Stage { view, view_file, files, .. }: &mut Stage) -> Result<(), Error> {
        view_file.environment = self.env.clone().or(view_file.environment.take());
        if let Some(path) = &view_file.environment {
            view.environment = Some(self.environment(path)?);
            files.push(path.clone());
        }
        view.shows_environment |= self.show_env;
        view.ground |= self.ground;
        if self.shadows || self.no_shadows {
            view.shadows = if self.shadows { Shadows::On } else { Shadows::Off };
        }
        view.shading = self.shading.unwrap_or(view.shading);
        view.overlays.edges |= self.edges;
        if self.sun.is_some() || self.ambient.is_some() {
            view.lighting = Lighting::Sun {
                towards: self.sun.unwrap_or(Vector3::ZERO),
                ambient: self.ambient.unwrap_or(0.0),
            };
        }
        Ok(())
    }

    /// Loads a panorama, unless these flags or a clone of them loaded it last and it has not changed.
    ///
    /// # Errors
    /// [`Error::Environment`].
    pub fn environment(&self, path: &Path) -> Result<Environment, Error> {
        self.recent.load(path).map_err(Error::Environment)
    }
}
