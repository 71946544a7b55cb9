//! Moving a part along the viewer's axes, and turning pointer movements into such motions.
//!
//! With C(n) the accumulated transform of node n, the auxiliary frame A has the position of C(part)
//! and the rotation of C(eye). In the parent's space it is A′ = C(parent)⁻¹·A, and a motion M with
//! respect to it is local ← A′·M·A′⁻¹·local.
//!
//! That product is taken factor by factor, as a step for the position and a turn for the rotation.
//! No matrix is decomposed, so the scale keeps its bits and nothing can shear or drift.

mod arcball;
mod drag;
mod orbit;

pub use arcball::Arcball;
use ck_math::{Affine3, Rigid3, Rotation3, Trs3};
pub use drag::{Drag, Gesture};
pub use orbit::Orbit;

use crate::{Error, NodeId, Scene, View, Viewpoint};

impl Scene {
    /// A node if it is a transform, and otherwise the nearest transform above it.
    pub fn part_of(&self, id: NodeId) -> Option<NodeId> {
        let node = self.get(id)?;
        if node.transform().is_some() { Some(id) } else { node.parent() }
    }

    /// Whether the view looks through a camera below this part.
    pub fn carries_eye(&self, part: NodeId, view: &View) -> bool {
        matches!(view.viewpoint, Viewpoint::Node(eye) if self.ancestors(eye).any(|id| id == part))
    }

    /// The frame at a part's joint with the eye's axes: x to the right, y up and z towards the
    /// viewer. For a part that carries the eye, it is the eye's own frame.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], or as [`View::eye`].
    pub fn auxiliary_frame(&self, part: NodeId, view: &View) -> Result<Rigid3, Error> {
        let joint = self.world_transform(part).ok_or(Error::NoSuchNode)?.origin();
        let eye = view.eye(self)?.pose;
        Ok(if self.carries_eye(part, view) {
            eye
        } else {
            Rigid3::new(joint.to_vector(), eye.rotation)
        })
    }

    /// Applies `motion` to a part with respect to `frame`, which is in the world's space.
    ///
    /// Below uniformly scaled and mirrored parents, the part and all below it move rigidly. Below a
    /// non-uniform scale, the joint goes where it should and the part turns about the same axis, by
    /// the same angle in its parent's space. Its scale never changes.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], [`Error::NotATransform`] or [`Error::Immovable`]. The scene is then unchanged.
    pub fn move_part(&mut self, part: NodeId, frame: Rigid3, motion: Rigid3) -> Result<(), Error> {
        let joint = self.world_transform(part).ok_or(Error::NoSuchNode)?.origin();
        let parent = self.ancestor_transform(part, 1).unwrap_or(Affine3::IDENTITY);
        let mut local =
            *self[part].transform().ok_or_else(|| Error::NotATransform(self.label(part)))?;
        let to_parent = parent.inverse().ok_or_else(|| Error::Immovable(self.label(part)))?;

        let arm = frame.rotation.inverse() * (joint - frame.origin());
        let step = motion.rotation * arm - arm + motion.translation;
        local.translation += to_parent * (frame.rotation * step);

        // A mirror reverses the sense of a turn.
        let (axis, angle) = motion.rotation.to_axis_angle();
        let angle = if parent.is_mirrored() { -angle } else { angle };
        local.rotation =
            Rotation3::from_axis_angle(to_parent * (frame.rotation * axis), angle) * local.rotation;

        if !(local.translation.is_finite() && local.rotation.is_finite()) {
            return Err(Error::Immovable(self.label(part)));
        }
        self.set_transform(part, local)
    }

    /// Replaces a part's translation, rotation and scale.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`] or [`Error::NotATransform`].
    pub fn set_transform(&mut self, part: NodeId, local: Trs3) -> Result<(), Error> {
        match self.get_mut(part).ok_or(Error::NoSuchNode)?.transform_mut() {
            Some(transform) => *transform = local,
            None => return Err(Error::NotATransform(self.label(part))),
        }
        Ok(())
    }
}
