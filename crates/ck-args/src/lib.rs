#![doc = include_str!("../README.md")]

mod camera;
mod choice;
mod command_line;
mod environment;
mod error;
mod image;
mod input;
mod light;
mod pose;
mod scene_flags;
mod stage;
pub mod values;

pub use camera::CameraFlags;
pub use command_line::parse_from;
pub use error::Error;
pub use image::ImageFlags;
pub use input::InputFlags;
pub use light::LightFlags;
pub use pose::PoseFlags;
pub use scene_flags::SceneFlags;
pub use stage::Stage;
