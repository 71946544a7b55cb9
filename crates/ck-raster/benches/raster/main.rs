//! Times the rasterizer with no scene: 2D lines, a user's shaders and image files.

mod files;
mod lines;
mod shaders;

use std::time::Duration;

const SIZE: [u32; 2] = [1920, 1080];

fn main() {
    divan::Divan::default().max_time(Duration::from_secs(1)).config_with_args().main();
}
