//! Values over time.

use std::sync::Arc;

use ck_math::Rotation3;

use super::AnimationError;

/// How a curve goes from one keyframe to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Interpolation {
    /// It holds each value until the next.
    Step,
    /// At constant speed, and for a rotation by the shorter way.
    #[default]
    Linear,
    /// Along a Hermite spline. Each keyframe has three values: the tangent that leads in, the value
    /// itself, and the tangent that leads out. Tangents are rates per second.
    Cubic,
}

/// Keyframes of a fixed number of components. Before the first and after the last, it is constant.
#[derive(Clone, Debug)]
pub struct Curve {
    interpolation: Interpolation,
    times: Arc<[f32]>,
    values: Vec<f32>,
    width: usize,
}

/// Where a time falls: a fraction of the way from one keyframe to another, which may be the same.
#[derive(Clone, Copy)]
struct Span {
    from: usize,
    to: usize,
    fraction: f64,
    seconds: f64,
}

impl Curve {
    /// A curve from its times in seconds, and the components of each keyframe in turn.
    ///
    /// # Errors
    /// [`AnimationError::Times`] or [`AnimationError::Values`].
    pub fn new(
        interpolation: Interpolation,
        times: impl Into<Arc<[f32]>>,
        values: impl Into<Vec<f32>>,
    ) -> Result<Self, AnimationError> {
        let (times, values) = (times.into(), values.into());
        if times.is_empty() || !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
            return Err(AnimationError::Times);
        }
        let rows = times.len() * if interpolation == Interpolation::Cubic { 3 } else { 1 };
        if values.is_empty() || !values.len().is_multiple_of(rows) {
            return Err(AnimationError::Values { values: values.len(), keyframes: times.len() });
        }
        Ok(Self { interpolation, times, width: values.len() / rows, values })
    }

    /// The number of components.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The time of the last keyframe.
    pub fn end(&self) -> f64 {
        self.times[self.times.len() - 1].into()
    }

    /// The components at a time, each interpolated alone.
    pub fn sample(&self, seconds: f64) -> impl ExactSizeIterator<Item = f64> {
        let span = self.span(seconds);
        (0..self.width).map(move |component| self.component(span, component))
    }

    /// The first `N` components, of which there are that many.
    pub(super) fn array<const N: usize>(&self, seconds: f64) -> [f64; N] {
        let span = self.span(seconds);
        std::array::from_fn(|component| self.component(span, component))
    }

    /// The rotation of a curve of quaternions, unless it passes through zero.
    pub(super) fn rotation(&self, seconds: f64) -> Option<Rotation3> {
        let Span { from, to, fraction, .. } = self.span(seconds);
        if self.interpolation != Interpolation::Linear || from == to {
            return Rotation3::from_xyzw(self.array(seconds));
        }
        let key = |row| Rotation3::from_xyzw(std::array::from_fn(|i| self.value(row, i)));
        Some(key(from)?.slerp(key(to)?, fraction))
    }

    fn span(&self, seconds: f64) -> Span {
        // Compared as `f32`, so that 0.1 has reached the keyframe that was written as 0.1.
        let now = seconds as f32;
        let reached = self.times.partition_point(|&time| time <= now);
        let (from, to) = (reached.saturating_sub(1), reached.min(self.times.len() - 1));
        if from == to || self.times[from] == now || self.interpolation == Interpolation::Step {
            return Span { from, to: from, fraction: 0.0, seconds: 0.0 };
        }
        let (start, end) = (f64::from(self.times[from]), f64::from(self.times[to]));
        Span { from, to, fraction: (seconds - start) / (end - start), seconds: end - start }
    }

    fn value(&self, row: usize, component: usize) -> f64 {
        self.values[row * self.width + component].into()
    }

    fn component(&self, Span { from, to, fraction: t, seconds }: Span, component: usize) -> f64 {
        let value = |row| self.value(row, component);
        if self.interpolation != Interpolation::Cubic {
            return value(from) + (value(to) - value(from)) * t;
        }
        let (start, leaving) = (value(3 * from + 1), value(3 * from + 2));
        let (arriving, end) = (value(3 * to), value(3 * to + 1));
        let eased = t * t * (3.0 - 2.0 * t);
        start
            + (end - start) * eased
            + seconds * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
    }
}
