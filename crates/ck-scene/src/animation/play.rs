//! Setting a scene to a moment of an animation.

use ck_math::{Rotation3, Vector3};
use rayon::prelude::*;

use super::{Animation, AnimationError, Channel, Property};
use crate::{Error, NodeId, Scene};

/// Fewer channels than this are not worth sharing among threads.
const CHANNELS_PER_JOB: usize = 256;

/// The animation that last set the scene, and what it replaced.
#[derive(Clone, Debug)]
pub(super) struct Playing {
    index: usize,
    /// In the order that they were replaced.
    replaced: Vec<(NodeId, Value)>,
}

#[derive(Clone, Debug)]
enum Value {
    Position(Vector3),
    Rotation(Rotation3),
    Scale([f64; 3]),
    Weights(Vec<f32>),
}

impl Channel {
    fn value(&self, seconds: f64) -> Value {
        match self.property {
            Property::Position => Value::Position(self.curve.array::<3>(seconds).into()),
            Property::Rotation => Value::Rotation(self.curve.rotation(seconds).unwrap_or_default()),
            Property::Scale => Value::Scale(self.curve.array(seconds)),
            Property::Weights => {
                Value::Weights(self.curve.sample(seconds).map(|weight| weight as f32).collect())
            }
        }
    }
}

impl Scene {
    /// Its animations, in the order that they were added.
    pub fn animations(&self) -> &[Animation] {
        &self.motion.animations
    }

    /// Adds an animation, and returns its index. Nothing moves until it is played.
    pub fn add_animation(&mut self, animation: Animation) -> usize {
        self.motion.animations.push(animation);
        self.motion.animations.len() - 1
    }

    /// Poses the scene as an animation has it at a time, and [`deform`](Self::deform)s it.
    ///
    /// Times outside the animation hold its first or last pose; to loop, pass the remainder by its
    /// duration. What another animation had set is put back first, so the pose does not depend on
    /// what was played before.
    ///
    /// # Errors
    /// If there is no such animation, or the time is NaN. The scene is then unchanged.
    pub fn animate(&mut self, index: usize, seconds: f64) -> Result<(), Error> {
        let count = self.animations().len();
        let animation =
            self.animations().get(index).ok_or(AnimationError::NoSuchAnimation { index, count })?;
        if seconds.is_nan() {
            return Err(AnimationError::Time.into());
        }
        let channels = animation.channels.par_iter().with_min_len(CHANNELS_PER_JOB);
        let values: Vec<_> =
            channels.map(|channel| (channel.node, channel.value(seconds))).collect();

        let starts = self.motion.playing.as_ref().is_none_or(|playing| playing.index != index);
        if starts {
            self.put_back();
        }
        let mut replaced = Vec::new();
        let mut set = |scene: &mut Self, id, mut value| {
            scene.swap(id, &mut value);
            replaced.extend(starts.then_some((id, value)));
        };
        for (id, value) in values {
            if matches!(value, Value::Weights(_)) {
                let shapes = self.children(id).filter(|&child| self.deformer(child).is_some());
                for shape in shapes.collect::<Vec<_>>() {
                    set(self, shape, value.clone());
                }
            }
            set(self, id, value);
        }
        self.motion.playing.get_or_insert(Playing { index, replaced });
        self.deform();
        Ok(())
    }

    /// Puts back all that [`animate`](Self::animate) has set, and [`deform`](Self::deform)s.
    pub fn stop_animation(&mut self) {
        self.put_back();
        self.deform();
    }

    fn put_back(&mut self) {
        let replaced = self.motion.playing.take().into_iter().flat_map(|playing| playing.replaced);
        for (id, mut value) in replaced.rev() {
            self.swap(id, &mut value);
        }
    }

    /// Exchanges a value with a node's, if the node has one of that kind.
    fn swap(&mut self, id: NodeId, value: &mut Value) {
        use std::mem::swap;
        match (value, self.get_mut(id).and_then(|node| node.transform_mut())) {
            (Value::Position(position), Some(transform)) => {
                swap(position, &mut transform.translation)
            }
            (Value::Rotation(rotation), Some(transform)) => swap(rotation, &mut transform.rotation),
            (Value::Scale(scale), Some(transform)) => swap(scale, &mut transform.scale),
            (Value::Weights(weights), None) => {
                let own =
                    self.deformer_mut(id).into_iter().flat_map(|deformer| deformer.weights_mut());
                own.zip(weights).for_each(|(own, new)| swap(own, new));
            }
            _ => {}
        }
    }
}
