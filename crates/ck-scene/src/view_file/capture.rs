//! From a posed scene and a view to a view file.

use std::collections::HashMap;

use super::{CameraSettings, OverlaySettings, Pose, ViewFile};
use crate::graph::Paths;
use crate::{Error, Overlays, Scene, View, Viewpoint};

impl ViewFile {
    /// All of a view, and the ways in which `scene` is posed and hidden otherwise than `loaded`, the
    /// scene that it was cloned from. Applied to that, the result gives the same pixels, unless
    /// `scene` has been changed in other ways too: a view file holds no new or reparented nodes, no
    /// materials but a variant's, and no morph weights.
    ///
    /// The fields that say how to make the scene are left for the caller to fill in, and so is the
    /// environment's file.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], if the view's camera is not in both scenes.
    pub fn capture(scene: &Scene, loaded: &Scene, view: &View) -> Result<Self, Error> {
        // Every field is named, so that one that is added to a view cannot be forgotten here.
        let View {
            size,
            samples,
            background,
            viewpoint,
            up,
            lighting,
            environment: _,
            shows_environment,
            shadows,
            ground,
            anisotropy,
            shading,
            overlays: Overlays { edges, grid, axes },
            tone_map,
            exposure,
        } = *view;
        if let Viewpoint::Node(camera) = viewpoint {
            scene.get(camera).ok_or(Error::NoSuchNode)?;
        }
        let mut file = Self {
            size: Some(size),
            samples: Some(samples),
            background: Some(background),
            up: Some(up),
            camera: CameraSettings::of(viewpoint, loaded)?,
            lights: lighting.into(),
            shows_environment: Some(shows_environment),
            shadows: Some(shadows),
            ground: Some(ground),
            anisotropy: Some(anisotropy.clamp(1, 16)),
            variant: scene.variant().map(|index| {
                let name = &scene.variants()[index].name;
                let is_unique = scene.find_variant(name).is_ok_and(|found| found == index);
                if is_unique { name.clone() } else { index.to_string() }
            }),
            shading: Some(shading),
            tone_map: Some(tone_map),
            exposure: Some(exposure),
            overlays: OverlaySettings { edges: Some(edges), grid: Some(grid), axes: Some(axes) },
            ..Self::default()
        };
        // Poses are applied after joints, so they hold only what the joints do not explain.
        let mut jointed = HashMap::new();
        for (id, joint) in scene.joints() {
            if loaded.joint(id).is_some_and(|old| old.value() != joint.value()) {
                jointed.insert(joint.node, joint.transform());
                if joint.mimic.is_none() {
                    file.joints.insert(joint.name.clone(), joint.value());
                }
            }
        }
        let mut paths = Paths::new(loaded);
        for (id, old) in loaded.iter() {
            let Some(new) = scene.get(id) else {
                file.hidden.push(paths.path(id));
                continue;
            };
            if new.hidden != old.hidden {
                if new.hidden { &mut file.hidden } else { &mut file.shown }.push(paths.path(id));
            }
            let old = jointed.get(&id).or(old.transform());
            if let Some((new, old)) = new.transform().zip(old).filter(|(a, b)| a != b) {
                let pose = Pose {
                    position: (new.translation != old.translation)
                        .then_some(new.translation.to_array()),
                    rotation: (new.rotation != old.rotation).then_some(new.rotation),
                    scale: (new.scale != old.scale).then_some(new.scale),
                };
                file.poses.insert(paths.path(id), pose);
            }
        }
        Ok(file)
    }
}
