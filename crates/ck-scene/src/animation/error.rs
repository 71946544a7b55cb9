//! What can go wrong with animations and rigs.

use super::Property;

/// Why a curve, an animation, a rig or a time was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnimationError {
    /// The scene has no animation at this index.
    #[error("there is no animation {index}: the scene has {count}, numbered from 0")]
    NoSuchAnimation {
        /// The index.
        index: usize,
        /// The number of animations.
        count: usize,
    },
    /// A time to play is NaN.
    #[error("the time is not a number")]
    Time,
    /// A curve's times are missing, not finite or out of order.
    #[error("a curve needs one or more times, all finite and in order")]
    Times,
    /// A curve's numbers cannot be shared equally among its keyframes.
    #[error("{values} numbers do not fit {keyframes} keyframes")]
    Values {
        /// How many numbers it has.
        values: usize,
        /// How many times it has.
        keyframes: usize,
    },
    /// A curve has the wrong number of components for its property.
    #[error("{property:?} takes {expected} numbers at a time, but its curve has {found}")]
    Width {
        /// The property.
        property: Property,
        /// What it takes.
        expected: usize,
        /// What the curve has.
        found: usize,
    },
    /// Offsets or influences do not match a mesh's vertices.
    #[error("{found} {what} do not fit {vertices} vertices")]
    Count {
        /// What there are too many or too few of.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// The number of vertices.
        vertices: usize,
    },
    /// A vertex follows a joint that its skin lacks.
    #[error("a vertex follows joint {joint}, but the skin has only {joints} joints")]
    NoSuchJoint {
        /// The joint's index.
        joint: u32,
        /// The number of joints.
        joints: usize,
    },
    /// A node that is no shape was to be deformed. This holds its path.
    #[error("{0:?} cannot be deformed: only shapes can")]
    NotAShape(String),
}
