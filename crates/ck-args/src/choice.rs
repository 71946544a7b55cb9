//! Finding the camera or the animation that a user names. An error lists those that there are.

use ck_scene::view_file::AnimationChoice;
use ck_scene::{NodeId, Scene};

/// How many choices a message lists.
const LISTED: usize = 20;

/// The camera with this name or path, or below a node that has it, or else with this index.
pub(crate) fn camera(scene: &Scene, wanted: &str) -> Result<NodeId, String> {
    let cameras: Vec<NodeId> =
        scene.iter().filter(|(_, node)| node.camera().is_some()).map(|(id, _)| id).collect();
    let holder = |camera: NodeId| scene[camera].parent().unwrap_or(camera);
    let at_path = scene.find_path(wanted);
    let is_wanted =
        |id: NodeId| !wanted.is_empty() && (scene[id].name == wanted || Some(id) == at_path);
    let found = (cameras.iter().find(|&&camera| is_wanted(camera)))
        .or_else(|| cameras.iter().find(|&&camera| is_wanted(holder(camera))))
        .or_else(|| cameras.get(wanted.parse::<usize>().ok()?));
    found.copied().ok_or_else(|| {
        let names = cameras.iter().map(|&camera| match &*scene[camera].name {
            "" => &*scene[holder(camera)].name,
            name => name,
        });
        missing("camera", &format!("{wanted:?}"), names)
    })
}

/// The index of an animation. A name comes before the number that it spells.
pub(crate) fn animation(scene: &Scene, wanted: &AnimationChoice) -> Result<usize, String> {
    let names = || scene.animations().iter().map(|animation| animation.name());
    let (found, wanted) = match wanted {
        AnimationChoice::Index(index) => (Some(*index), index.to_string()),
        AnimationChoice::Name(name) => {
            (names().position(|it| it == name).or(name.parse().ok()), format!("{name:?}"))
        }
    };
    found
        .filter(|&index| index < names().len())
        .ok_or_else(|| missing("animation", &wanted, names()))
}

fn missing<'a>(kind: &str, wanted: &str, names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = names.len();
    let describe = |(index, name): (usize, &str)| match name {
        "" => index.to_string(),
        name => format!("{index} or {name:?}"),
    };
    let listed = names.enumerate().take(LISTED).map(describe).collect::<Vec<_>>().join(", ");
    let choices = match count {
        0 => return format!("the scene has no {kind}s"),
        1..=LISTED => listed,
        _ => format!("{listed}, and so on up to {}", count - 1),
    };
    format!("the scene has no {kind} {wanted}; give one of these: {choices}")
}
