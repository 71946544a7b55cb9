//! Finding the camera that a user names.

use ck_scene::{NodeId, Scene};

use crate::Error;

/// How many cameras a message lists.
const LISTED: usize = 20;

/// The camera with this name or path, or below a node that has it, or else with this index.
pub(crate) fn find(scene: &Scene, wanted: &str) -> Result<NodeId, Error> {
    let cameras: Vec<NodeId> =
        scene.iter().filter(|(_, node)| node.camera().is_some()).map(|(id, _)| id).collect();
    if cameras.is_empty() {
        return Err(Error::NoCameras);
    }
    let holder = |camera: NodeId| scene[camera].parent().unwrap_or(camera);
    let at_path = scene.find_path(wanted);
    let is_wanted =
        |id: NodeId| !wanted.is_empty() && (scene[id].name == wanted || Some(id) == at_path);
    let found = (cameras.iter().find(|&&camera| is_wanted(camera)))
        .or_else(|| cameras.iter().find(|&&camera| is_wanted(holder(camera))))
        .or_else(|| cameras.get(wanted.parse::<usize>().ok()?));
    found.copied().ok_or_else(|| {
        let describe = |(index, &camera): (usize, &NodeId)| {
            let mut names = [camera, holder(camera)].map(|id| &scene[id].name).into_iter();
            let name = names.find(|name| !name.is_empty());
            name.map_or_else(|| index.to_string(), |name| format!("{index} or {name:?}"))
        };
        let mut choices: Vec<String> =
            cameras.iter().enumerate().take(LISTED).map(describe).collect();
        if cameras.len() > LISTED {
            choices.push(format!("and so on up to {}", cameras.len() - 1));
        }
        Error::NoSuchCamera { wanted: wanted.to_owned(), choices: choices.join(", ") }
    })
}
