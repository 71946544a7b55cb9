//! Dependencies point strictly down: math ← raster ← scene ← io, demos ← args ← apps.

use crate::cargo::{cargo, members};

/// Each member, and the members that it stands on. It may also use whatever they stand on.
const LAYERS: &[(&str, &[&str])] = &[
    ("ck-math", &[]),
    ("ck-raster", &["ck-math"]),
    ("ck-scene", &["ck-raster"]),
    ("ck-snapshot", &["ck-raster"]),
    ("ck-io", &["ck-scene"]),
    ("ck-demos", &["ck-scene"]),
    ("ck-args", &["ck-io", "ck-demos"]),
    ("ck-render", &["ck-args", "ck-snapshot"]),
    ("ck-viewer", &["ck-args"]),
    ("ck-tests", &["ck-args", "ck-snapshot"]),
];

/// Edges that a user must be able to leave out.
const OPTIONAL: &[[&str; 2]] = &[
    ["ck-raster", "gif"],
    ["ck-raster", "jpeg-encoder"],
    ["ck-snapshot", "ck-raster"],
    ["ck-snapshot", "insta"],
    ["ck-viewer", "ck-args"],
    ["ck-viewer", "ck-io"],
    ["ck-viewer", "clap"],
];

/// How the names of windowing crates start.
const WINDOWING: &[&str] =
    &["winit", "softbuffer", "raw-window-handle", "egui", "x11", "xkbcommon", "wayland"];

fn stands_on(upper: &str, lower: &str) -> bool {
    let below = LAYERS.iter().filter(|(name, _)| *name == upper).flat_map(|(_, below)| *below);
    below.copied().any(|next| next == lower || stands_on(next, lower))
}

#[test]
fn members_depend_only_on_the_layers_below() {
    let is_layer = |name: &str| LAYERS.iter().any(|(layer, _)| *layer == name);
    for member in members() {
        let upper = member["name"].as_str().unwrap();
        assert!(is_layer(upper), "{upper} has no place in LAYERS");
        for edge in
            member["dependencies"].as_array().unwrap().iter().filter(|edge| edge["kind"] != "dev")
        {
            let lower = edge["name"].as_str().unwrap();
            assert!(
                !is_layer(lower) || stands_on(upper, lower),
                "{upper} may not depend on {lower}"
            );
            assert!(
                !OPTIONAL.contains(&[upper, lower]) || edge["optional"] == true,
                "{upper} must build without {lower}"
            );
            if [upper, lower] == ["ck-render", "ck-snapshot"] {
                assert_eq!(
                    edge["uses_default_features"], false,
                    "ck-render must not bring in insta"
                );
            }
        }
    }
}

#[test]
fn only_the_viewer_has_a_windowing_crate_in_its_tree() {
    let tree = cargo("tree --workspace --exclude ck-viewer --edges no-dev --prefix none");
    assert!(tree.contains("rayon-core"), "the tree lacks indirect dependencies: {tree}");
    for line in tree.lines() {
        assert!(!WINDOWING.iter().any(|start| line.starts_with(start)), "{line}");
    }
}
