//! Keyframed animation, skins and morph targets, with the meanings that glTF gives them.
//!
//! [`Scene::animate`] sets transforms and weights from curves. [`Scene::deform`] then gives each
//! skinned or morphed shape a posed mesh, so that nothing else need know of either.

mod curve;
mod deform;
mod error;
mod play;
mod rig;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use curve::{Curve, Interpolation};
pub use deform::{Deformer, SkinJoint};
pub use error::AnimationError;
pub use rig::{Influence, MorphTarget, Rig};

use crate::NodeId;
#[cfg(doc)]
use crate::Scene;

/// What a channel sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// A transform's position, from three numbers.
    Position,
    /// A transform's rotation, from a quaternion's x, y, z and w.
    Rotation,
    /// A transform's scale, from three numbers.
    Scale,
    /// The weights of a shape's morph targets, or of those of each shape just below a transform.
    Weights,
}

impl Property {
    /// Whether a curve can drive it.
    ///
    /// # Errors
    /// [`AnimationError::Width`].
    pub fn check(self, curve: &Curve) -> Result<(), AnimationError> {
        let expected = match self {
            Self::Position | Self::Scale => 3,
            Self::Rotation => 4,
            Self::Weights => return Ok(()),
        };
        match curve.width() {
            found if found == expected => Ok(()),
            found => Err(AnimationError::Width { property: self, expected, found }),
        }
    }
}

/// A curve that drives one property of one node.
#[derive(Clone, Debug)]
pub struct Channel {
    /// The node. Once it is removed, the channel does nothing.
    pub node: NodeId,
    /// The property.
    pub property: Property,
    /// Its value over time.
    pub curve: Arc<Curve>,
}

/// Channels that play together. Of two that set the same thing, the later wins.
#[derive(Clone, Debug)]
pub struct Animation {
    name: String,
    duration: f64,
    channels: Arc<[Channel]>,
}

impl Animation {
    /// An animation for [`Scene::add_animation`].
    ///
    /// # Errors
    /// [`AnimationError::Width`].
    pub fn new(name: impl Into<String>, channels: Vec<Channel>) -> Result<Self, AnimationError> {
        channels.iter().try_for_each(|channel| channel.property.check(&channel.curve))?;
        let duration = channels.iter().map(|channel| channel.curve.end()).fold(0.0, f64::max);
        Ok(Self { name: name.into(), duration, channels: channels.into() })
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last keyframe, in seconds. It starts at zero.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Its channels.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }
}

/// The part of a scene that moves it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    animations: Vec<Animation>,
    playing: Option<play::Playing>,
    deformers: BTreeMap<NodeId, Deformer>,
}

impl Motion {
    /// Drops what belongs to a node that is being removed.
    pub(crate) fn forget(&mut self, id: NodeId) {
        self.deformers.remove(&id);
    }
}
