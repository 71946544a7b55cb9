//! Skins and animations.

use serde::Deserialize;

use super::{Accessor, Id, Node, Whole};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Skin {
    pub(crate) joints: Vec<Id<Node>>,
    pub(crate) inverse_bind_matrices: Option<Id<Accessor>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Animation {
    pub(crate) name: Option<String>,
    pub(crate) channels: Vec<Channel>,
    pub(crate) samplers: Vec<Keyframes>,
}

#[derive(Deserialize)]
pub(crate) struct Channel {
    pub(crate) sampler: Whole,
    pub(crate) target: Target,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub(crate) node: Option<Id<Node>>,
    pub(crate) path: String,
}

/// An animation's sampler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Keyframes {
    pub(crate) input: Id<Accessor>,
    pub(crate) output: Id<Accessor>,
    #[serde(default)]
    pub(crate) interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}
