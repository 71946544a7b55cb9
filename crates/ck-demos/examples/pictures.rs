//! Writes each demo to `NAME.png` in the current folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for demo in ck_demos::ALL {
        let (scene, view) = (demo.scene(&Default::default()), demo.view());
        scene.render(&view)?.save_png(format!("{}.png", demo.name))?;
    }
    Ok(())
}
