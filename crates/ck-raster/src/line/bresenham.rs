//! The midpoint line (Bresenham, *Algorithm for computer control of a digital plotter*, 1965).
//!
//! A line takes one step along its major axis for every pixel, and a step along its minor axis
//! whenever the true line has passed the midpoint between two pixels. An integer error term tracks
//! that exactly. The eight octants differ only in the two step vectors.
//!
//! After `k` steps, a line of `major` by `minor` pixels has taken `⌊(2·k·minor + major − tie) /
//! (2·major)⌋` minor steps. Clipping solves that for `k` and jumps there with the error term intact
//! (as in Kuzmin, *Bresenham's line generation algorithm with built-in clipping*, 1995), so the
//! pixels are those of the whole line. Every `i32` end works: products stay below 2⁶⁶.

use std::hint::select_unpredictable;
use std::iter::FusedIterator;

use super::Outcode;
use crate::Rect;

/// Whether a line lights the pixel that it ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LastPixel {
    /// It does, as a line on its own should.
    Included,
    /// It does not, so that a chain of lines lights each joint once.
    Excluded,
}

/// The pixels of a line, in order.
///
/// Where the true line passes exactly between two pixels, it takes the one nearer to the end with
/// the lesser major coordinate. So a line and its reverse light the same pixels.
///
/// ```
/// use ck_raster::{Bresenham, LastPixel, Rect};
///
/// let line = Bresenham::new([0, 0], [5, 2], LastPixel::Included);
/// assert!(line.clone().eq([[0, 0], [1, 0], [2, 1], [3, 1], [4, 2], [5, 2]]));
/// assert!(line.clipped(Rect::new([0, 1], [9, 1])).eq([[2, 1], [3, 1]]));
/// ```
#[derive(Clone, Debug)]
pub struct Bresenham {
    pixel: [i32; 2],
    end: [i32; 2],
    remaining: u64,
    /// The axis along which the line is longer.
    major_axis: usize,
    major_step: [i32; 2],
    minor_step: [i32; 2],
    /// Twice the length along the major axis, and at least 1.
    run: i64,
    /// Twice the length along the minor axis.
    rise: i64,
    /// How far the true line is past the next midpoint at the next pixel. Its sign decides the step.
    ahead: i64,
}

impl Bresenham {
    /// The line between two pixels.
    #[inline]
    pub fn new(start: [i32; 2], end: [i32; 2], last: LastPixel) -> Self {
        let [dx, dy] = [0, 1].map(|axis| i64::from(end[axis]) - i64::from(start[axis]));
        let (x_step, y_step) = ([dx.signum() as i32, 0], [0, dy.signum() as i32]);
        let steep = dy.abs() > dx.abs();
        let (major, minor) = if steep { (dy, dx) } else { (dx, dy) };
        let (major_step, minor_step) = if steep { (y_step, x_step) } else { (x_step, y_step) };
        let (run, rise) = ((2 * major.abs()).max(1), 2 * minor.abs());
        Self {
            pixel: start,
            end,
            remaining: major.unsigned_abs() + u64::from(last == LastPixel::Included),
            major_axis: usize::from(steep),
            major_step,
            minor_step,
            run,
            rise,
            ahead: major.abs() - i64::from(major > 0) + rise - run,
        }
    }

    /// Exactly those of the remaining pixels that lie in `window`, found in constant time.
    #[inline]
    pub fn clipped(mut self, window: Rect) -> Self {
        let (first, last) =
            (Outcode::of_pixel(self.pixel, window), Outcode::of_pixel(self.end, window));
        if first & last != Outcode::INSIDE {
            self.remaining = 0;
        } else if first | last != Outcode::INSIDE {
            self.trim(window);
        }
        self
    }

    /// Calls `visit` with the place of each pixel in rows of this width, which hold them all.
    #[inline]
    pub(super) fn for_each_place(mut self, width: usize, mut visit: impl FnMut(usize)) {
        let offset = |[x, y]: [i32; 2]| (y as usize).wrapping_mul(width).wrapping_add(x as usize);
        let (mut place, steps) = (offset(self.pixel), self.steps().map(offset));
        for _ in 0..self.remaining {
            visit(place);
            place = place.wrapping_add(self.step(steps));
        }
    }

    /// The straight step and the diagonal one.
    #[inline]
    fn steps(&self) -> [[i32; 2]; 2] {
        [self.major_step, [0, 1].map(|axis| self.major_step[axis] + self.minor_step[axis])]
    }

    /// Moves the error term on by a pixel, and says which of the two steps leads there.
    #[inline]
    fn step<T>(&mut self, [straight, diagonal]: [T; 2]) -> T {
        // A branch here would be mispredicted every few pixels.
        let passed = self.ahead >= 0;
        self.ahead += select_unpredictable(passed, self.rise - self.run, self.rise);
        select_unpredictable(passed, diagonal, straight)
    }

    /// How far the true line is past the last midpoint at this pixel, from 0 up to `run`.
    fn error(&self) -> i128 {
        i128::from(self.ahead - self.rise + self.run)
    }

    fn trim(&mut self, window: Rect) {
        let sides = [[window.left, window.right], [window.top, window.bottom]];
        // How many steps along an axis it takes to enter the window, and to leave it.
        let steps_to = |axis: usize, step: [i32; 2]| {
            let [low, high] = sides[axis].map(|side| i64::from(side) - i64::from(self.pixel[axis]));
            if step[axis] < 0 { [1 - high, 1 - low] } else { [low, high] }
        };
        let major = steps_to(self.major_axis, self.major_step);
        let minor = steps_to(1 - self.major_axis, self.minor_step).map(|n| self.pixels_until(n));
        let enter = major[0].max(minor[0]).max(0);
        let leave = major[1].min(minor[1]).min(self.remaining as i64);
        self.remaining = leave.saturating_sub(enter).max(0) as u64;
        if self.remaining > 0 {
            let risen = i128::from(enter) * i128::from(self.rise);
            let minor_steps = divide(self.error() + risen, self.run);
            self.ahead += (risen - i128::from(minor_steps) * i128::from(self.run)) as i64;
            self.pixel = [0, 1].map(|axis| {
                let [major, minor] = [self.major_step[axis], self.minor_step[axis]].map(i64::from);
                (i64::from(self.pixel[axis]) + major * enter + minor * minor_steps) as i32
            });
        }
    }

    /// How many pixels pass before the line has taken this many minor steps.
    fn pixels_until(&self, minor_steps: i64) -> i64 {
        match (minor_steps, self.rise) {
            (..=0, _) => 0,
            (_, 0) => i64::MAX,
            (_, rise) => {
                let needed = i128::from(minor_steps) * i128::from(self.run) - self.error();
                divide(needed + i128::from(rise) - 1, rise)
            }
        }
    }
}

/// Divides two numbers that are not negative, saturating. Only lines of 2³⁰ pixels need the wide form.
fn divide(numerator: i128, denominator: i64) -> i64 {
    match i64::try_from(numerator) {
        Ok(narrow) => narrow / denominator,
        Err(_) => (numerator / i128::from(denominator)).try_into().unwrap_or(i64::MAX),
    }
}

impl Iterator for Bresenham {
    type Item = [i32; 2];

    #[inline]
    fn next(&mut self) -> Option<[i32; 2]> {
        self.remaining = self.remaining.checked_sub(1)?;
        let ([x, y], [right, down]) = (self.pixel, self.step(self.steps()));
        // The pixel after the last may lie outside `i32`, and is never returned.
        self.pixel = [x.wrapping_add(right), y.wrapping_add(down)];
        Some([x, y])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Bresenham {}
