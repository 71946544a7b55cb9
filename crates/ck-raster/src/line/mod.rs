//! Lines on the pixel grid.

mod bresenham;
mod outcode;

pub use bresenham::{Bresenham, LastPixel};
pub use outcode::{Outcode, clip_segment};

use crate::{Image, Rect, Srgba8};

impl Image {
    /// Sets the pixels of `line` that lie in the image to `color`, at the cost of those alone.
    ///
    /// ```
    /// use ck_raster::{Bresenham, Image, LastPixel, Srgba8};
    ///
    /// let mut image = Image::new([8, 8])?;
    /// let far = 1_000_000_000;
    /// image.draw_line(Bresenham::new([-far, -far], [far, far], LastPixel::Included), Srgba8::WHITE);
    /// assert_eq!(image.pixel(5, 5), Some(Srgba8::WHITE));
    /// # Ok::<(), ck_raster::Error>(())
    /// ```
    #[inline]
    pub fn draw_line(&mut self, line: Bresenham, color: Srgba8) {
        let (width, window) = (self.width() as usize, Rect::new([0, 0], self.size()));
        let pixels = self.pixels_mut();
        line.clipped(window).for_each_place(width, |place| pixels[place] = color);
    }
}
