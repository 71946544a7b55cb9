//! Positions in clip space and in the image.

use crate::Point2;

/// A homogeneous position after projection and before the division by w.
///
/// The camera sees −w ≤ x, y ≤ w, with y up, and 0 ≤ z ≤ w. Depth is z/w: 1 at the near plane and 0 at the far one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPoint {
    /// From −w at the left to w at the right.
    pub x: f64,
    /// From −w at the bottom to w at the top.
    pub y: f64,
    /// From w at the near plane to 0 at the far plane.
    pub z: f64,
    /// The divisor. Under perspective, it is the distance along the view axis.
    pub w: f64,
}

impl ClipPoint {
    /// From its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64, w: f64) -> Self {
        Self { x, y, z, w }
    }

    /// The coordinates, x first.
    #[inline]
    pub const fn to_array(self) -> [f64; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// Whether the point is within the view volume, its faces included.
    #[inline]
    pub fn is_inside(self) -> bool {
        let Self { x, y, z, w } = self;
        w > 0.0 && w.is_finite() && x.abs() <= w && y.abs() <= w && (0.0..=w).contains(&z)
    }

    /// The depth that would be stored, or `None` if the point is not in front of the eye or not finite.
    #[inline]
    pub fn depth(self) -> Option<f64> {
        self.divided(self.z)
    }

    /// The position in an image of `[width, height]` pixels, which may be beyond its edges.
    /// It is `None` if the point is not in front of the eye or not finite.
    #[inline]
    pub fn to_screen(self, size: [u32; 2]) -> Option<ScreenPoint> {
        let [x, y] = half(size);
        Some(ScreenPoint::from_cartesian(
            Point2::new(self.divided(self.x)? * x, self.divided(self.y)? * y),
            size,
        ))
    }

    #[inline]
    fn divided(self, coordinate: f64) -> Option<f64> {
        Some(coordinate / self.w).filter(|quotient| self.w > 0.0 && quotient.is_finite())
    }
}

/// A position in an image, in pixels. The origin is the top left corner, and the first pixel's centre is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    /// The distance from the left edge.
    pub x: f64,
    /// The distance down from the top edge.
    pub y: f64,
}

impl ScreenPoint {
    /// From its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The centre of the pixel in column `x` and row `y`.
    #[inline]
    pub const fn pixel_center(x: u32, y: u32) -> Self {
        Self::new(x as f64 + 0.5, y as f64 + 0.5)
    }

    /// The column and row of the pixel that holds this position, or `None` outside an image of `[width, height]`.
    #[inline]
    pub fn to_pixel(self, size: [u32; 2]) -> Option<[u32; 2]> {
        let index = |position: f64, count: u32| {
            (0.0..f64::from(count)).contains(&position).then_some(position as u32)
        };
        Some([index(self.x, size[0])?, index(self.y, size[1])?])
    }

    /// From Cartesian coordinates: pixels from the middle of an image of `[width, height]`, with y up.
    #[inline]
    pub fn from_cartesian(point: Point2, size: [u32; 2]) -> Self {
        let [x, y] = half(size);
        Self::new(x + point.x(), y - point.y())
    }

    /// To Cartesian coordinates: pixels from the middle of an image of `[width, height]`, with y up.
    #[inline]
    pub fn to_cartesian(self, size: [u32; 2]) -> Point2 {
        let [x, y] = half(size);
        Point2::new(self.x - x, y - self.y)
    }

    /// The clip position with w = 1 that lands here at `depth`, or `None` if the image is empty.
    #[inline]
    pub fn to_clip(self, depth: f64, size: [u32; 2]) -> Option<ClipPoint> {
        let ([x, y], point) = (half(size), self.to_cartesian(size));
        (!size.contains(&0)).then(|| ClipPoint::new(point.x() / x, point.y() / y, depth, 1.0))
    }
}

#[inline]
pub(crate) fn half(size: [u32; 2]) -> [f64; 2] {
    size.map(|pixels| f64::from(pixels) / 2.0)
}
