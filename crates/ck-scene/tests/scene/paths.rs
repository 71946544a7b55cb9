//! How paths are spelled.

use ck_scene::Scene;
use ck_scene::math::Trs3;

#[test]
fn duplicate_empty_and_odd_names_each_have_a_path_of_their_own() {
    let mut scene = Scene::new();
    let parent = scene.add(scene.root(), "robot", Trs3::IDENTITY).unwrap();
    for (name, path) in [
        ("arm", "robot/arm"),
        ("", "robot/[0]"),
        ("arm", "robot/arm[1]"),
        ("", "robot/[1]"),
        ("arm[1]", r"robot/arm\[1]"),
        ("a/b", r"robot/a\/b"),
        ("c\\", r"robot/c\\"),
        ("..", "robot/.."),
        (" 腕\n", "robot/ 腕\n"),
    ] {
        let id = scene.add(parent, name, Trs3::IDENTITY).unwrap();
        assert_eq!(scene.path(id).as_deref(), Some(path));
        assert_eq!(scene.find_path(path), Some(id));
        assert_eq!(scene.find_path(&format!("/{path}/")), Some(id));
    }
}

#[test]
fn the_root_has_the_empty_path() {
    let scene = Scene::new();
    assert_eq!(scene.path(scene.root()).as_deref(), Some(""));
    assert_eq!(["", "/"].map(|path| scene.find_path(path)), [Some(scene.root()); 2]);
}

#[test]
fn a_malformed_or_unknown_path_finds_nothing() {
    let mut scene = Scene::new();
    scene.add(scene.root(), "a", Trs3::IDENTITY).unwrap();
    let huge = "a[99999999999999999999999]";
    for path in ["b", "A", "a/a", "a[1]", "a[", "a[]", "a[x]", "a[-1]", "a[0]b", "a\\", "a//", huge]
    {
        assert_eq!(scene.find_path(path), None, "{path}");
    }
}
