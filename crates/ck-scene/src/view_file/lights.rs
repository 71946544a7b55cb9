//! A view file's lights.

use ck_math::Vector3;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Lighting;

/// The kinds of [`Lighting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LightSource {
    /// [`Lighting::Automatic`].
    Automatic,
    /// [`Lighting::Studio`].
    Studio,
    /// [`Lighting::Scene`].
    Scene,
    /// [`Lighting::Sun`].
    Sun,
}

/// The light in a view file. If anything is given, it replaces all of the view's [`Lighting`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"an object such as {"source": "studio"}"#)]
#[non_exhaustive]
pub struct LightSettings {
    /// Where the light comes from. With only `sun` or `ambient`, that is the sun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<LightSource>,
    /// The direction towards the sun. Without one, there is no sun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sun: Option<[f64; 3]>,
    /// The light from all sides, beside the sun or the scene's lights. Without it, there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambient: Option<f32>,
}

pub(super) fn checked<'de, D: Deserializer<'de>>(from: D) -> Result<LightSettings, D::Error> {
    let lights = Option::<LightSettings>::deserialize(from)?.unwrap_or_default();
    lights.lighting().map_err(serde::de::Error::custom)?;
    Ok(lights)
}

impl LightSettings {
    pub(super) fn lighting(&self) -> Result<Option<Lighting>, &'static str> {
        let ambient = self.ambient.unwrap_or(0.0);
        if ambient < 0.0 {
            return Err("`ambient` cannot be negative");
        }
        Ok(Some(match (self.source, self.sun, self.ambient) {
            (None, None, None) => return Ok(None),
            (None | Some(LightSource::Sun), sun, _) => {
                Lighting::Sun { towards: sun.map_or(Vector3::ZERO, Into::into), ambient }
            }
            (_, Some(_), _) => return Err("`sun` cannot be given with another source"),
            (Some(LightSource::Scene), ..) => Lighting::Scene { ambient },
            (.., Some(_)) => return Err("`ambient` needs the source `sun` or `scene`"),
            (Some(LightSource::Automatic), ..) => Lighting::Automatic,
            (Some(LightSource::Studio), ..) => Lighting::Studio,
        }))
    }
}

impl From<Lighting> for LightSettings {
    fn from(lighting: Lighting) -> Self {
        let (source, sun, ambient) = match lighting {
            Lighting::Automatic => (LightSource::Automatic, None, None),
            Lighting::Studio => (LightSource::Studio, None, None),
            Lighting::Scene { ambient } => (LightSource::Scene, None, Some(ambient)),
            Lighting::Sun { towards, ambient } => {
                (LightSource::Sun, Some(towards.to_array()), Some(ambient))
            }
        };
        Self { source: Some(source), sun, ambient }
    }
}
