//! From a view file to a posed scene and a view.

use std::collections::HashSet;

use ck_math::Trs3;

use super::ViewFile;
use crate::graph::Paths;
use crate::{Error, NodeId, Overlays, Scene, View};

/// States for some of a scene's nodes. Swapping them in leaves here what undoes that.
#[derive(Default)]
struct Changes {
    hidden: Vec<(NodeId, bool)>,
    transforms: Vec<(NodeId, Trs3)>,
}

impl ViewFile {
    /// Sets the scene's joints and variant, poses, hides and shows its nodes, and returns `base` with
    /// the file's settings.
    ///
    /// # Errors
    /// If a path names no node or one of the wrong kind, a joint refuses its value, there is no
    /// such variant, or settings contradict each other. The scene is then unchanged.
    pub fn apply(&self, scene: &mut Scene, base: &View) -> Result<View, Error> {
        let variant = self.variant.as_ref().map(|name| scene.find_variant(name)).transpose()?;
        let joints = scene.joints().filter(|_| !self.joints.is_empty());
        let before: Vec<_> = joints
            .map(|(id, joint)| (id, joint.value(), joint.node, scene[joint.node].clone()))
            .collect();
        let view = self.pose(scene, base).inspect_err(|_| {
            for (id, value, node, old) in before {
                scene.place_joint(id, value);
                scene[node] = old;
            }
            scene.deform();
        })?;
        if variant.is_some() {
            scene.set_variant(variant)?;
        }
        Ok(view)
    }

    fn pose(&self, scene: &mut Scene, base: &View) -> Result<View, Error> {
        for (name, &value) in &self.joints {
            scene.set_joint(scene.find_joint(name)?, value)?;
        }
        let mut changes = self.changes(scene)?;
        changes.swap(scene);
        scene.deform();
        // The camera may depend on the posed scene.
        self.view(scene, base).inspect_err(|_| changes.swap(scene))
    }

    fn changes(&self, scene: &Scene) -> Result<Changes, Error> {
        let (mut paths, mut changes) = (Paths::new(scene), Changes::default());
        let mut find = |field, path: &String| {
            paths.find(path).ok_or_else(|| Error::NoSuchPath { field, path: path.clone() })
        };
        let mut hidden = HashSet::new();
        for path in &self.hidden {
            let id = find("hidden", path)?;
            changes.hidden.extend(hidden.insert(id).then_some((id, true)));
        }
        let mut shown = HashSet::new();
        for path in &self.shown {
            let id = find("shown", path)?;
            if hidden.contains(&id) {
                let cause = format!("{path:?} is hidden too");
                return Err(Error::ViewField { field: "shown", cause });
            }
            changes.hidden.extend(shown.insert(id).then_some((id, false)));
        }
        let mut posed = HashSet::new();
        for (path, pose) in &self.poses {
            let id = find("poses", path)?;
            if !posed.insert(id) {
                let cause = format!("{path:?} names a node that has a pose already");
                return Err(Error::ViewField { field: "poses", cause });
            }
            let old = scene[id].transform().ok_or_else(|| Error::NotATransform(path.clone()))?;
            let new = Trs3 {
                translation: pose.position.map_or(old.translation, Into::into),
                rotation: pose.rotation.unwrap_or(old.rotation),
                scale: pose.scale.unwrap_or(old.scale),
            };
            changes.transforms.push((id, new));
        }
        Ok(changes)
    }

    fn view(&self, scene: &Scene, base: &View) -> Result<View, Error> {
        let lighting = (self.lights.lighting())
            .map_err(|cause| Error::ViewField { field: "lights", cause: cause.into() })?;
        let view = View {
            size: self.size.unwrap_or(base.size),
            samples: self.samples.unwrap_or(base.samples),
            background: self.background.unwrap_or(base.background),
            lighting: lighting.unwrap_or(base.lighting),
            shows_environment: self.shows_environment.unwrap_or(base.shows_environment),
            shadows: self.shadows.unwrap_or(base.shadows),
            ground: self.ground.unwrap_or(base.ground),
            anisotropy: self.anisotropy.unwrap_or(base.anisotropy),
            shading: self.shading.unwrap_or(base.shading),
            tone_map: self.tone_map.unwrap_or(base.tone_map),
            exposure: self.exposure.unwrap_or(base.exposure),
            overlays: Overlays {
                edges: self.overlays.edges.unwrap_or(base.overlays.edges),
                grid: self.overlays.grid.unwrap_or(base.overlays.grid),
                axes: self.overlays.axes.unwrap_or(base.overlays.axes),
            },
            up: self.up.unwrap_or(base.up),
            ..base.clone()
        };
        self.camera.apply(scene, view)
    }
}

impl Changes {
    fn swap(&mut self, scene: &mut Scene) {
        for (id, hidden) in &mut self.hidden {
            std::mem::swap(&mut scene[*id].hidden, hidden);
        }
        for (id, new) in &mut self.transforms {
            if let Some(old) = scene[*id].transform_mut() {
                std::mem::swap(old, new);
            }
        }
    }
}
