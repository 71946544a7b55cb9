//! Translation, rotation and scale: a transform in the form that people edit.

use std::array::from_fn;
use std::ops::Mul;

use crate::{
    Affine, Affine2, Affine3, Point, Rigid, Rotation, Rotation2, Rotation3, Vector, Vector2,
    Vector3,
};

/// The largest cosine between two axes that still counts as a right angle. It admits matrices that were once `f32`.
const MAX_SHEAR: f64 = 1e-6;

/// The transform T·R·S: scale along the object's own axes, then turn, then move into place.
///
/// It multiplies as its matrix does. The product of two may shear, so it is an [`Affine`]. To invert one, or to move
/// many points, take [`to_affine`](Self::to_affine) first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs<R, const D: usize> {
    /// The displacement from the parent's origin.
    pub translation: Vector<D>,
    /// The turn about the object's own origin.
    pub rotation: R,
    /// The factor along each local axis. An odd number of negative factors mirrors.
    pub scale: [f64; D],
}

/// Translation, rotation and scale in the plane.
pub type Trs2 = Trs<Rotation2, 2>;
/// Translation, rotation and scale in space.
pub type Trs3 = Trs<Rotation3, 3>;

impl<R: Rotation<D>, const D: usize> Trs<R, D> {
    /// The transform that moves nothing.
    pub const IDENTITY: Self = Self::from_translation(Vector::ZERO);

    /// Moved by `translation`, neither turned nor scaled.
    #[inline]
    pub const fn from_translation(translation: Vector<D>) -> Self {
        Self { translation, rotation: R::IDENTITY, scale: [1.0; D] }
    }

    /// The same with another rotation.
    #[inline]
    pub const fn with_rotation(self, rotation: R) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[inline]
    pub const fn with_scale(self, scale: [f64; D]) -> Self {
        Self { scale, ..self }
    }

    /// The object's own axes in its parent's frame, as unit vectors that ignore the scale.
    #[inline]
    pub fn local_axes(&self) -> [Vector<D>; D] {
        self.rotation.axes()
    }

    /// The matrix T·R·S.
    #[inline]
    pub fn to_affine(&self) -> Affine<D> {
        let mut axes = self.local_axes();
        for (axis, factor) in axes.iter_mut().zip(self.scale) {
            *axis *= factor;
        }
        Affine::from_axes(axes, self.translation.to_point())
    }

    /// T·R, without the scale.
    #[inline]
    pub const fn to_rigid(&self) -> Rigid<R, D> {
        Rigid::new(self.translation, self.rotation)
    }
}

impl Trs2 {
    /// The factors of a matrix, as for [`Trs3::from_affine`].
    pub fn from_affine(affine: &Affine2) -> Option<Self> {
        let (axes, scale) = unit_axes_and_scale(affine)?;
        let x = axes[0].or(axes[1].map(|y| -y.perpendicular())).unwrap_or(Vector2::X);
        Some(Self {
            translation: affine.origin().to_vector(),
            rotation: Rotation2::between(Vector2::X, x)?,
            scale,
        })
    }
}

impl Trs3 {
    /// The factors of a matrix, or `None` if it shears by more than 10⁻⁶ or is not finite.
    ///
    /// A mirror gets one negative factor, on the axis that leaves the least rotation. A flattened axis gets zero.
    pub fn from_affine(affine: &Affine3) -> Option<Self> {
        let (axes, scale) = unit_axes_and_scale(affine)?;
        let rotation = match axes {
            [Some(x), Some(y), Some(z)] => Rotation3::from_axes([x, y, z]),
            [None, Some(y), Some(z)] => Rotation3::from_axes([y.cross(z), y, z]),
            [Some(x), None, Some(z)] => Rotation3::from_axes([x, z.cross(x), z]),
            [Some(x), Some(y), None] => Rotation3::from_axes([x, y, x.cross(y)]),
            [Some(x), None, None] => Rotation3::between(Vector3::X, x),
            [None, Some(y), None] => Rotation3::between(Vector3::Y, y),
            [None, None, Some(z)] => Rotation3::between(Vector3::Z, z),
            [None, None, None] => Some(Rotation3::IDENTITY),
        }?;
        Some(Self { translation: affine.origin().to_vector(), rotation, scale })
    }
}

/// Splits a matrix without shear into right-handed unit axes, absent where it flattens, and their factors.
fn unit_axes_and_scale<const D: usize>(
    affine: &Affine<D>,
) -> Option<([Option<Vector<D>>; D], [f64; D])> {
    let mut axes = affine.axes().map(Vector::normalized);
    let mut scale = affine.axes().map(Vector::length);
    let units: [Vector<D>; D] = from_fn(|i| axes[i].unwrap_or_default());
    let shears = (0..D).any(|i| (0..i).any(|j| units[i].dot(units[j]).abs() > MAX_SHEAR));
    if shears || !affine.is_finite() {
        return None;
    }
    if Affine::from_axes(units, affine.origin()).is_mirrored() {
        let most_reversed = (0..D).min_by(|&i, &j| units[i][i].total_cmp(&units[j][j]))?;
        axes[most_reversed] = Some(-units[most_reversed]);
        scale[most_reversed] *= -1.0;
    }
    Some((axes, scale))
}

impl<R: Rotation<D>, const D: usize> Default for Trs<R, D> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<R: Rotation<D>, const D: usize> From<Rigid<R, D>> for Trs<R, D> {
    #[inline]
    fn from(rigid: Rigid<R, D>) -> Self {
        Self::from_translation(rigid.translation).with_rotation(rigid.rotation)
    }
}

impl<R: Rotation<D>, const D: usize> From<Trs<R, D>> for Affine<D> {
    #[inline]
    fn from(trs: Trs<R, D>) -> Self {
        trs.to_affine()
    }
}

impl<R: Rotation<D>, const D: usize> Mul<Point<D>> for Trs<R, D> {
    type Output = Point<D>;

    #[inline]
    fn mul(self, point: Point<D>) -> Point<D> {
        self.to_affine() * point
    }
}

impl<R: Rotation<D>, const D: usize> Mul<Vector<D>> for Trs<R, D> {
    type Output = Vector<D>;

    #[inline]
    fn mul(self, vector: Vector<D>) -> Vector<D> {
        self.to_affine() * vector
    }
}
