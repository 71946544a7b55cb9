//! A robot's joints: transform nodes that are posed by one number each.

mod drag;

use std::collections::HashMap;
use std::fmt;

use ck_math::{Angle, Rigid3, Rotation3, Trs3, Vector3};
pub use drag::JointDrag;

use crate::{Error, NodeId, Scene};

/// A message lists at most this many joints.
const MOST_LISTED: usize = 100;

/// Names a joint of one scene, and of that scene's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct JointId(usize);

/// How a joint moves. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// It turns about its axis by the right-hand rule, in radians.
    Revolute,
    /// It turns likewise, and without end, as a wheel does.
    Continuous,
    /// It slides along its axis, in the scene's unit: metres, for a URDF robot.
    Prismatic,
}

/// Ties a joint's value to another's: it is `multiplier × leader + offset`, whatever its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mimic {
    /// The joint that it follows.
    pub leader: JointId,
    /// How far it moves for each unit that the leader does.
    pub multiplier: f64,
    /// Its value when the leader's is zero.
    pub offset: f64,
}

/// A transform node that turns about an axis or slides along it.
///
/// ```
/// use ck_scene::math::{Point3, Trs3, Vector3};
/// use ck_scene::{Joint, JointKind, Scene};
///
/// let mut scene = Scene::new();
/// let carriage = scene.add(scene.root(), "carriage", Trs3::IDENTITY)?;
/// let lift = Joint::new("lift", JointKind::Prismatic, carriage, Vector3::Z);
/// let lift = scene.add_joint(lift.with_limits(0.0, 2.0))?;
///
/// scene.set_joint(lift, 1.5)?;
/// assert_eq!(scene.world_transform(carriage).unwrap().origin(), Point3::new(0.0, 0.0, 1.5));
/// assert!(scene.set_joint(lift, 3.0).is_err());
/// # Ok::<(), ck_scene::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// No other joint of its scene has the same.
    pub name: String,
    /// How it moves.
    pub kind: JointKind,
    /// The transform node that it poses.
    pub node: NodeId,
    /// Along the node's own axes. In a scene it has unit length.
    pub axis: Vector3,
    /// The least and the greatest value, if it has them.
    pub limits: Option<[f64; 2]>,
    /// What it follows, if it is not set directly.
    pub mimic: Option<Mimic>,
    /// The node's transform at a value of zero.
    rest: Trs3,
    value: f64,
    followers: Vec<JointId>,
}

impl Joint {
    /// A joint with no limits, to give to [`Scene::add_joint`].
    pub fn new(name: impl Into<String>, kind: JointKind, node: NodeId, axis: Vector3) -> Self {
        let (name, rest, followers) = (name.into(), Trs3::IDENTITY, Vec::new());
        Self { name, kind, node, axis, limits: None, mimic: None, rest, value: 0.0, followers }
    }

    /// Sets [`limits`](Self::limits).
    pub fn with_limits(self, lower: f64, upper: f64) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Sets [`mimic`](Self::mimic).
    pub fn with_mimic(self, mimic: Mimic) -> Self {
        Self { mimic: Some(mimic), ..self }
    }

    /// How far it is turned or slid.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The value within its limits that is nearest to `value`.
    pub fn clamp(&self, value: f64) -> f64 {
        self.limits.map_or(value, |[lower, upper]| value.max(lower).min(upper))
    }

    /// The transform that its value gives to its node.
    pub(crate) fn transform(&self) -> Trs3 {
        let motion = match self.kind {
            JointKind::Prismatic => Rigid3::from_translation(self.axis * self.value),
            _ => Rigid3::from_rotation(Rotation3::from_axis_angle(
                self.axis,
                Angle::radians(self.value),
            )),
        };
        Trs3::from(self.rest.to_rigid() * motion).with_scale(self.rest.scale)
    }

    fn refusal(&self, cause: impl Into<String>) -> Error {
        Error::Joint { name: self.name.clone(), cause: cause.into() }
    }
}

/// A scene's joints. Each leader comes before its followers, so mimicry cannot go in a circle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    all: Vec<Joint>,
    by_name: HashMap<String, JointId>,
    by_node: HashMap<NodeId, JointId>,
}

impl Scene {
    /// Makes a transform node a joint. The node's present transform is the one for a value of zero,
    /// and the joint starts at the value within its limits that is nearest to that.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], [`Error::NotATransform`], or [`Error::Joint`] if the name or the node is
    /// taken, or the axis, limits or mimicry are not valid.
    pub fn add_joint(&mut self, mut joint: Joint) -> Result<JointId, Error> {
        let node = self.get(joint.node).ok_or(Error::NoSuchNode)?;
        joint.rest =
            *node.transform().ok_or_else(|| Error::NotATransform(self.label(joint.node)))?;
        joint.axis =
            joint.axis.normalized().ok_or_else(|| joint.refusal("its axis has no direction"))?;
        if self.named_joint(&joint.name).is_some() || self.joints.by_node.contains_key(&joint.node)
        {
            return Err(joint.refusal("another joint has its name or its node"));
        }
        let is_range = |[lower, upper]: [f64; 2]| lower <= upper && (upper - lower).is_finite();
        if !joint.limits.is_none_or(is_range) {
            return Err(joint.refusal("its limits are not finite, or not in order"));
        }
        let id = JointId(self.joints.all.len());
        let mut value = joint.clamp(0.0);
        if let Some(mimic) = joint.mimic {
            let leader = self.joint(mimic.leader).ok_or(Error::NoSuchNode)?;
            value = mimic.multiplier * leader.value + mimic.offset;
            if !value.is_finite() {
                return Err(joint.refusal("the value that it mimics is not finite"));
            }
            self.joints.all[mimic.leader.0].followers.push(id);
        }
        self.joints.by_name.insert(joint.name.clone(), id);
        self.joints.by_node.insert(joint.node, id);
        self.joints.all.push(Joint { followers: Vec::new(), ..joint });
        self.place_joint(id, value);
        Ok(id)
    }

    /// The joints in the order that they were added. A joint goes when its node is removed.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, &Joint)> + Clone {
        (0..self.joints.all.len()).map(JointId).filter_map(|id| Some((id, self.joint(id)?)))
    }

    /// A joint, unless its node has been removed.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        self.joints.all.get(id.0).filter(|joint| self.get(joint.node).is_some())
    }

    /// The joint with this name.
    ///
    /// # Errors
    /// [`Error::NoSuchJoint`], which lists those that there are.
    pub fn find_joint(&self, name: &str) -> Result<JointId, Error> {
        self.named_joint(name).ok_or_else(|| {
            let mut names = self.joints().map(|(_, joint)| format!("{:?}", joint.name));
            let listed: Vec<_> = names.by_ref().take(MOST_LISTED).collect();
            let known = match names.count() {
                _ if listed.is_empty() => "the scene has no joints".into(),
                0 => format!("the joints are {}", listed.join(", ")),
                rest => format!("the joints are {} and {rest} more", listed.join(", ")),
            };
            Error::NoSuchJoint { name: name.into(), known }
        })
    }

    /// The nearest joint that moves a node, such as a picked one: its own, or an ancestor's.
    pub fn joint_above(&self, node: NodeId) -> Option<JointId> {
        self.get(node)?;
        let mut line = [node].into_iter().chain(self.ancestors(node));
        line.find_map(|node| self.joints.by_node.get(&node).copied())
    }

    /// Poses a joint, in radians or metres, and those that mimic it.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], or [`Error::Joint`] if the value is beyond the limits or not finite, or
    /// the joint mimics another. The scene is then unchanged. [`Joint::clamp`] gives a value that fits.
    pub fn set_joint(&mut self, id: JointId, value: f64) -> Result<(), Error> {
        let joint = self.joint(id).ok_or(Error::NoSuchNode)?;
        if let Some(mimic) = joint.mimic {
            let leader = &self.joints.all[mimic.leader.0].name;
            return Err(joint.refusal(format!("it mimics {leader:?}; set that one instead")));
        }
        if !value.is_finite() {
            return Err(joint.refusal(format!("{value} is not a finite number")));
        }
        if let Some([lower, upper]) = joint.limits.filter(|_| joint.clamp(value) != value) {
            let unit = joint.kind.unit();
            let cause = format!("{value} is beyond its limits of {lower} to {upper} {unit}");
            return Err(joint.refusal(cause));
        }
        let mut moves = vec![(id, value)];
        while let Some((id, value)) = moves.pop() {
            self.place_joint(id, value);
            moves.extend(self.joints.all[id.0].followers.iter().filter_map(|&id| {
                let follower = &self.joints.all[id.0];
                let value = follower.mimic.map(|mimic| mimic.multiplier * value + mimic.offset)?;
                (value != follower.value).then_some((id, value))
            }));
        }
        Ok(())
    }

    /// Gives one joint a value, with no check and no followers.
    pub(crate) fn place_joint(&mut self, id: JointId, value: f64) {
        let joint = &mut self.joints.all[id.0];
        joint.value = value;
        let (node, posed) = (joint.node, joint.transform());
        if let Some(transform) = self.get_mut(node).and_then(|node| node.transform_mut()) {
            *transform = posed;
        }
    }

    fn named_joint(&self, name: &str) -> Option<JointId> {
        self.joints.by_name.get(name).copied().filter(|&id| self.joint(id).is_some())
    }
}

impl JointKind {
    /// What its values count: `"radians"` or `"metres"`.
    pub fn unit(self) -> &'static str {
        if self == Self::Prismatic { "metres" } else { "radians" }
    }
}

impl fmt::Display for JointKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Revolute => "revolute",
            Self::Continuous => "continuous",
            Self::Prismatic => "prismatic",
        })
    }
}
