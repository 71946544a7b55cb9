//! Small files under the names that the manual's samples use.

use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

const STL: &str = "solid part\nfacet normal 0 0 1\nouter loop\n\
    vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid part\n";

/// The names of each content. ck tells a format by its content, so a `.glb` may hold JSON.
const FILES: &[(&str, &[u8])] = &[
    (
        "a.glb arm.glb b.glb b.gltf fox.glb hall.gltf model.glb robot.glb sofa.glb sponza.gltf \
         upload.glb models/cars/van.glb",
        include_bytes!("../fixtures/manual/figure.gltf"),
    ),
    ("arm.urdf robot.urdf", include_bytes!("../fixtures/manual/arm.urdf")),
    ("part.stl models/part.stl", STL.as_bytes()),
    ("site/house.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
    ("old.png new.png expected/a.png actual/a.png", include_bytes!("../fixtures/truecolor.png")),
    ("arm.json saved.json", br#"{"model": "arm.glb", "size": [64, 48]}"#),
    ("robots-1.view.json", br#"{"demo": "robots", "size": [640, 400]}"#),
    ("poses.jsonl", br#"{"joints": {"elbow": 0.3}}"#),
];

/// Writes them all into `folder`.
///
/// # Errors
///
/// If a file cannot be written.
pub fn write(folder: &Path) -> io::Result<()> {
    for (names, content) in FILES {
        for path in names.split(' ').map(|name| folder.join(name)) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content)?;
        }
    }
    // Older than the models, for `find -newer`.
    fs::File::create(folder.join("last-run"))?.set_modified(SystemTime::UNIX_EPOCH)
}
