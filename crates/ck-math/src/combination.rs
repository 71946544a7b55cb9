//! Affine combinations: the one way in which points add.
//!
//! Moving the origin by d moves Σ wᵢ·pᵢ by (Σ wᵢ)·d. So the sum names a place only if the weights sum to one,
//! and it then equals p₀ + Σ wᵢ·(pᵢ − p₀), which needs no origin at all.

use crate::{Point, Vector};

/// How far from one the weights may sum. It admits weights that were once `f32`.
const TOLERANCE: f64 = 1e-6;

/// Why weighted points have no affine combination.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CombinationError {
    /// The weights have this sum, which is not one.
    #[error("the weights of an affine combination must sum to 1, but they sum to {0}")]
    WeightSum(f64),
    /// A point, or the result, is NaN or infinite.
    #[error("the affine combination has a coordinate that is NaN or infinite")]
    NotFinite,
}

impl<const D: usize> Point<D> {
    /// The affine combination of any number of `(weight, point)` pairs. Weights may be negative.
    ///
    /// ```
    /// # use ck_math::Point2;
    /// let (a, b) = (Point2::new(0.0, 0.0), Point2::new(4.0, 8.0));
    /// assert_eq!(Point2::combine([(0.75, a), (0.25, b)]), Ok(Point2::new(1.0, 2.0)));
    /// assert!(Point2::combine([(1.0, a), (1.0, b)]).is_err());
    /// ```
    ///
    /// # Errors
    /// If the weights do not sum to one within 10⁻⁶, or a point is not finite.
    pub fn combine(terms: impl IntoIterator<Item = (f64, Self)>) -> Result<Self, CombinationError> {
        let (point, sum) = Self::weighted_mean(terms).ok_or(CombinationError::WeightSum(0.0))?;
        if sum.is_nan() || (sum - 1.0).abs() > TOLERANCE {
            return Err(CombinationError::WeightSum(sum));
        }
        point.is_finite().then_some(point).ok_or(CombinationError::NotFinite)
    }

    /// The combination with equal weights, or `None` if there are no points or one is not finite.
    pub fn centroid(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (point, _) = Self::weighted_mean(points.into_iter().map(|point| (1.0, point)))?;
        point.is_finite().then_some(point)
    }

    /// The mean and the total weight. Measuring from the first point keeps precision far from the origin.
    fn weighted_mean(terms: impl IntoIterator<Item = (f64, Self)>) -> Option<(Self, f64)> {
        let mut terms = terms.into_iter();
        let (mut sum, first) = terms.next()?;
        let mut offset = Vector::ZERO;
        for (weight, point) in terms {
            sum += weight;
            offset += (point - first) * weight;
        }
        Some((first + offset / sum, sum))
    }
}
