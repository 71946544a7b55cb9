//! Every public sample model, from the folder that `CK_MODELS` names.

use std::path::{Path, PathBuf};

use ck_scene::View;

/// The samples that hold no valid geometry.
const EMPTY: [&str; 2] = ["issue-356-leading-spaces-newmtl.obj", "number_formats.obj"];

fn models(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
    files.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        ck_io::extensions().any(|known| extension.eq_ignore_ascii_case(known))
    });
    files.extend(folders.iter().flat_map(|folder| models(folder)));
    files
}

fn fault(path: &Path) -> Option<String> {
    let is_empty = EMPTY.iter().any(|name| path.ends_with(name));
    match ck_io::load(path) {
        Err(error) if is_empty && error.to_string().contains("no geometry") => None,
        Err(error) => Some(error.to_string()),
        Ok(_) if is_empty => Some(format!("{path:?} should be refused")),
        Ok(model) => {
            let view = View::new([96, 96]).with_up(model.up);
            let image = model.scene.render(&view).unwrap();
            let is_blank = image.pixels().iter().all(|&pixel| pixel == view.background);
            is_blank.then(|| format!("{path:?} is blank"))
        }
    }
}

#[test]
#[ignore = "needs the sample models"]
fn every_sample_shows_or_is_refused_as_empty() {
    let folder = std::env::var_os("CK_MODELS").expect("CK_MODELS names the models' folder");
    let models = models(folder.as_ref());
    assert!(models.len() > 100, "only {} models were found", models.len());
    let faults: Vec<String> = models.iter().filter_map(|path| fault(path)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
