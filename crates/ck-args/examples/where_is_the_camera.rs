//! Prints the flags that fix the camera where other flags put it:
//! `cargo run --example where_is_the_camera -- model.glb --azimuth 90`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use ck_args::{CameraFlags, InputFlags};
use ck_scene::math::Point3;

#[derive(clap::Parser)]
struct Command {
    model: PathBuf,
    #[command(flatten)]
    camera: CameraFlags,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let command: Command = ck_args::parse_from(std::env::args_os()).unwrap_or_else(|e| e.exit());
    let mut stage = InputFlags::default().load(&command.model)?;
    command.camera.apply(&mut stage)?;
    let eye = stage.eye()?;
    let list = |point: Point3| point.to_array().map(|value| value.to_string()).join(",");
    Ok(writeln!(stdout(), "--eye {} --target {}", list(eye.pose.origin()), list(eye.target()))?)
}
