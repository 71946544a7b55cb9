//! The picture's size and tones.

use ck_scene::{Samples, Srgba8, ToneMap};

use crate::Stage;
use crate::values::{self, one_of};

/// The flags for the picture's size and tones.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = "Image")]
#[non_exhaustive]
pub struct ImageFlags {
    /// The width and height in pixels (default: 1024x768)
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = values::size)]
    pub size: Option<[u32; 2]>,

    /// Samples in each pixel; 4, the default, smooths edges
    #[arg(long, value_name = "N", value_parser = one_of([("1", Samples::One), ("4", Samples::Four)]))]
    pub samples: Option<Samples>,

    /// '#rrggbb', '#rrggbbaa' or transparent
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<Srgba8>,

    /// How the light from lit surfaces is fitted into the image (default: neutral)
    #[arg(long, value_name = "CURVE", ignore_case = true)]
    #[arg(value_parser = one_of([("neutral", ToneMap::Neutral), ("none", ToneMap::None)]))]
    pub tone_map: Option<ToneMap>,

    /// Each stop doubles the light on lit surfaces (default: 0)
    #[arg(long, value_name = "STOPS", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| values::within(text, -32.0..=32.0).map(|stops| stops as f32))]
    pub exposure: Option<f32>,

    /// The most samples, up to 16, that keep a texture sharp at a slant (default: 1)
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=16))]
    pub anisotropy: Option<u8>,
}

impl ImageFlags {
    /// Puts the flags that were given into the view. Do this before the camera's, which need the size.
    pub fn apply(&self, Stage { view, .. }: &mut Stage) {
        view.size = self.size.unwrap_or(view.size);
        view.samples = self.samples.unwrap_or(view.samples);
        view.background = self.background.unwrap_or(view.background);
        view.tone_map = self.tone_map.unwrap_or(view.tone_map);
        view.exposure = self.exposure.unwrap_or(view.exposure);
        view.anisotropy = self.anisotropy.unwrap_or(view.anisotropy);
    }
}
