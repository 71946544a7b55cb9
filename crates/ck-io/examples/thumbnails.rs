//! Draws each model that is named into a PNG in the current folder.
//!
//! `cargo run --release -p ck-io --example thumbnails -- a.glb b.gltf`
#![expect(clippy::print_stderr, reason = "the example talks to its user")]

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    for (number, path) in std::env::args_os().skip(1).map(PathBuf::from).enumerate() {
        match ck_io::load(&path) {
            Ok(model) => {
                model.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
                let name = path.file_stem().map_or(Path::new("model"), Path::new).display();
                let image =
                    model.scene.render(&ck_scene::View::new([400, 400]).with_up(model.up))?;
                image.save_png(format!("{number:03}-{name}.png"))?;
            }
            Err(error) => eprintln!("error: {error}"),
        }
    }
    Ok(())
}
