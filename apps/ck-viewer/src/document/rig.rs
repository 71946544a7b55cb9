//! The viewer's camera: where it starts, which eye it looks through, and how it is moved.

use ck_scene::math::Angle;
use ck_scene::{
    Camera, Error, Eye, Framing, Lens, NodeId, Orbit, Scene, View, ViewShading, Viewpoint,
};

/// A view whose viewpoint is never [`Viewpoint::Framed`], since that would follow every pose.
#[derive(Debug)]
pub(crate) struct Rig {
    pub(crate) view: View,
    /// The way of showing lit surfaces that the view came with.
    shaded: ViewShading,
    home: Viewpoint,
    /// What the eye was made from, until it is moved. The scene goes on fitting a resized window.
    framing: Option<Framing>,
    /// The camera node that was last looked through, unless the eye is back at the first.
    camera: Option<NodeId>,
    /// The first eye, as it was left.
    first: Viewpoint,
    /// For the way back from an orthographic view.
    fov: Angle,
}

impl Rig {
    pub(super) fn new(view: View, scene: &Scene) -> Self {
        let home = view.viewpoint;
        let shaded = Some(view.shading).filter(|&mode| is_shaded(mode)).unwrap_or_default();
        let mut rig = Self {
            view,
            shaded,
            home,
            framing: None,
            camera: None,
            first: home,
            fov: Camera::DEFAULT_FOV,
        };
        // The first frame reports a view that is not valid.
        _ = rig.reset(scene);
        rig
    }

    pub(crate) fn resize(&mut self, scene: &Scene, size: [u32; 2]) -> Result<(), Error> {
        let is_new = std::mem::replace(&mut self.view.size, size) != size;
        self.framing.filter(|_| is_new).map_or(Ok(()), |framing| self.go(scene, framing.into()))
    }

    pub(crate) fn reset(&mut self, scene: &Scene) -> Result<(), Error> {
        self.camera = None;
        self.go(scene, self.home)
    }

    /// [`ViewShading::Pbr`] stands for all the modes that show surfaces in their colours.
    pub(crate) fn shade(&mut self, mode: ViewShading) {
        self.view.shading = if is_shaded(mode) { self.shaded } else { mode };
    }

    /// Moves the eye. A camera node stays where it is, and the eye leaves it.
    pub(crate) fn steer(
        &mut self,
        scene: &Scene,
        movement: impl FnOnce(Orbit, Eye) -> Eye,
    ) -> Result<(), Error> {
        let eye = movement(Orbit::new(&self.view), self.free_eye(scene)?);
        self.go(scene, eye.into())
    }

    /// Shows the whole scene from a direction.
    pub(crate) fn face(&mut self, scene: &Scene, direction: [Angle; 2]) -> Result<(), Error> {
        self.go(scene, self.framing_from(direction, self.view.eye(scene)?).into())
    }

    /// Fills the picture with a node, from the present direction.
    pub(crate) fn frame(&mut self, scene: &Scene, node: NodeId) -> Result<(), Error> {
        let eye = self.view.eye(scene)?;
        let level = self.framing_from([Angle::ZERO; 2], eye).eye(&Scene::new(), &self.view)?;
        let [right, top, back] = (level.pose.rotation.inverse() * eye.pose.rotation).axes();
        let direction = [Angle::atan2(-right.z(), right.x()), Angle::atan2(back.y(), top.y())];
        let framed = self.framing_from(direction, eye).eye_on(scene, node, &self.view)?;
        self.go(scene, framed.into())
    }

    pub(crate) fn toggle_orthographic(&mut self, scene: &Scene) -> Result<(), Error> {
        let eye = self.free_eye(scene)?;
        if let Lens::Perspective(fov) = eye.camera.lens {
            self.fov = fov;
        }
        let other = match eye.camera.lens {
            Lens::Orthographic(_) => eye.to_perspective(self.fov),
            _ => eye.to_orthographic(self.view.size),
        };
        self.go(scene, other.into())
    }

    /// Goes from the first eye through the scene's cameras and back. Returns whether there is any other.
    pub(crate) fn next_eye(&mut self, scene: &Scene) -> Result<bool, Error> {
        let is_other = |id: &NodeId| scene[*id].camera().is_some() && self.home != (*id).into();
        let cameras: Vec<NodeId> = scene.iter().map(|(id, _)| id).filter(is_other).collect();
        if self.camera.is_none() {
            self.first = self.framing.map_or(self.view.viewpoint, Into::into);
        }
        let passed = cameras.iter().position(|&id| Some(id) == self.camera).map_or(0, |at| at + 1);
        self.camera = cameras.get(passed).copied();
        self.go(scene, self.camera.map_or(self.first, Into::into))?;
        Ok(!cameras.is_empty())
    }

    /// Keeps the eye where it is as `new` takes the place of `old`.
    pub(super) fn carry_over(&mut self, old: &Scene, new: &Scene) {
        let twin = |id| new.find_path(&old.path(id)?).filter(|&id| new[id].camera().is_some());
        let fallback = self.free_eye(old).map_or(self.view.viewpoint, Into::into);
        for viewpoint in [&mut self.view.viewpoint, &mut self.home, &mut self.first] {
            if let Viewpoint::Node(id) = *viewpoint {
                *viewpoint = twin(id).map_or(fallback, Into::into);
            }
        }
        self.camera = self.camera.and_then(twin);
    }

    fn go(&mut self, scene: &Scene, viewpoint: Viewpoint) -> Result<(), Error> {
        let view = self.view.clone().with_viewpoint(viewpoint);
        (self.view, self.framing) = match viewpoint {
            Viewpoint::Framed(framing) => {
                (view.clone().with_viewpoint(view.eye(scene)?), Some(framing))
            }
            Viewpoint::Eye(_) | Viewpoint::Node(_) => (view, None),
        };
        Ok(())
    }

    /// The present eye, with a target: a camera node has none of its own.
    fn free_eye(&self, scene: &Scene) -> Result<Eye, Error> {
        Ok(self.view.eye(scene)?.with_target_in(scene))
    }

    fn framing_from(&self, [azimuth, elevation]: [Angle; 2], eye: Eye) -> Framing {
        let fov = match eye.camera.lens {
            Lens::Perspective(fov) => Some(fov),
            Lens::Pinhole(_) => Some(self.fov),
            Lens::Orthographic(_) => None,
        };
        Framing { azimuth: Some(azimuth), elevation: Some(elevation), fov, ..Framing::default() }
    }
}

pub(crate) fn is_shaded(mode: ViewShading) -> bool {
    !matches!(mode, ViewShading::Wireframe | ViewShading::Depth | ViewShading::Normals)
}
