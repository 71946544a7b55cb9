//! Rectangles of pixels.

/// The pixels with `left <= x < right` and `top <= y < bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

impl Rect {
    /// The rectangle of this size whose first pixel is `[x, y]`.
    pub const fn new([x, y]: [i32; 2], [width, height]: [u32; 2]) -> Self {
        let (right, bottom) = (x.saturating_add_unsigned(width), y.saturating_add_unsigned(height));
        Self { left: x, top: y, right, bottom }
    }

    /// The width and height, which are 0 where the sides are in the wrong order.
    pub fn size(self) -> [u32; 2] {
        [
            self.right.max(self.left).abs_diff(self.left),
            self.bottom.max(self.top).abs_diff(self.top),
        ]
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether it holds this pixel.
    #[inline]
    pub const fn contains(self, [x, y]: [i32; 2]) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    /// The pixels that are in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The same pixels, counted from `[x, y]`.
    #[inline]
    pub(crate) const fn relative_to(self, [x, y]: [i32; 2]) -> Self {
        Self {
            left: self.left - x,
            top: self.top - y,
            right: self.right - x,
            bottom: self.bottom - y,
        }
    }
}
