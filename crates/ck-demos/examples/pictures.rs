//! Draws each demo into `docs/images`, or into the folder that is given.

use std::path::PathBuf;

use ck_demos::Parameters;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let docs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images");
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(docs.into()));
    std::fs::create_dir_all(&folder)?;
    for demo in ck_demos::ALL {
        let mut view = demo.view();
        view.size = if demo.name == "robots" { [1280, 640] } else { [880, 660] };
        let image = demo.scene(&Parameters::default()).render(&view)?;
        image.save_png(folder.join(demo.name).with_extension("png"))?;
    }
    Ok(())
}
