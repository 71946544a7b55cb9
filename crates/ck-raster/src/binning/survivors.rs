//! Culling snapped primitives, and packing the rest into full packets.

use super::overlap::enter_packet;
use super::widen::{widen_lines, widen_points};
use super::{Bins, Packet, PixelBox, Snapped, doubled_area};
use crate::Rect;
use crate::lanes::{I32, LANES, Mask, Row, Simd, outlined};
use crate::prepare::{Pass, Shape};

const MOST_ROWS: usize = Packet::rows(Shape::Triangles);

pub(super) struct Survivors<'a> {
    pass: &'a Pass<'a>,
    bins: &'a mut Bins,
    draw: usize,
    shape: Shape,
    /// The pixels that the draw may touch.
    part: Rect,
    /// Whether to keep triangles that run clockwise, and those that run counter-clockwise.
    keeps: [bool; 2],
    /// The next packet, and what has overflowed it.
    staged: [[Row; 2]; MOST_ROWS],
    count: usize,
}

impl<'a> Survivors<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, bins: &'a mut Bins) -> Self {
        let (shape, part, staged) = (Shape::Triangles, pass.band, Default::default());
        Self { pass, bins, draw: 0, shape, part, keeps: [true; 2], staged, count: 0 }
    }

    /// Whether the draw can touch any pixel.
    pub(super) fn start_draw(&mut self, index: usize) -> bool {
        let draw = &self.pass.draws[index];
        (self.draw, self.shape) = (index, self.pass.shape(draw));
        self.part = self.pass.band.intersection(draw.scissor);
        self.keeps = draw.keeps();
        !self.part.is_empty()
    }

    pub(super) fn part(&self) -> Rect {
        self.part
    }

    /// Takes the primitives in `lanes`, which have `K` corners.
    #[inline(always)]
    pub(super) fn add<S: Simd, const K: usize>(
        &mut self,
        corners: [Snapped<S>; K],
        numbers: I32<S>,
        lanes: Mask<S>,
    ) {
        match corners[..] {
            [a, b, c] => self.add_triangles([a, b, c], numbers, lanes, self.keeps),
            _ if self.shape != Shape::Triangles => self.add_covering(corners, numbers, lanes),
            _ => outlined(
                numbers.simd(),
                #[inline(always)]
                move || self.add_wide(corners, numbers, lanes),
            ),
        }
    }

    #[inline(always)]
    pub(super) fn finish_draw<S: Simd>(&mut self, simd: S) {
        if self.count > 0 {
            self.emit(simd);
        }
    }

    #[inline(always)]
    fn add_wide<S: Simd, const K: usize>(
        &mut self,
        corners: [Snapped<S>; K],
        numbers: I32<S>,
        lanes: Mask<S>,
    ) {
        let width = self.pass.draws[self.draw].width;
        let halves = match corners[..] {
            [from, to] => widen_lines(from, to, width),
            _ => widen_points(corners[0], width),
        };
        let (numbers, lanes) = (numbers.doubled(), lanes.ones().doubled());
        for (half, triangles) in halves.into_iter().enumerate() {
            self.add_triangles(triangles, numbers[half], lanes[half].gt(0), [true; 2]);
        }
    }

    /// Keeps triangles by their winding, and makes all of them run clockwise.
    #[inline(always)]
    fn add_triangles<S: Simd>(
        &mut self,
        [a, b, c]: [Snapped<S>; 3],
        numbers: I32<S>,
        lanes: Mask<S>,
        keeps: [bool; 2],
    ) {
        let (simd, area) = (numbers.simd(), doubled_area([&a, &b, &c]));
        let turn = area.lt(0.0);
        let lanes = lanes
            & (area.gt(0.0) & Mask::splat(simd, keeps[0]) | turn & Mask::splat(simd, keeps[1]));
        if lanes.any() {
            self.add_covering([a, turn.select(c, b), turn.select(b, c)], numbers, lanes);
        }
    }

    /// Keeps primitives whose boxes hold a sample.
    #[inline(always)]
    fn add_covering<S: Simd, const K: usize>(
        &mut self,
        corners: [Snapped<S>; K],
        numbers: I32<S>,
        lanes: Mask<S>,
    ) {
        let around = PixelBox::around(&corners);
        let mut covers = Mask::splat(numbers.simd(), false);
        for &offset in self.pass.grid.offsets() {
            covers |= around.pixels_at(offset).intersection(self.part).is_occupied();
        }
        let lanes = lanes & covers;
        self.stage(0, numbers, lanes);
        for (number, corner) in corners.iter().enumerate() {
            self.stage(1 + 3 * number, corner.x, lanes);
            self.stage(2 + 3 * number, corner.y, lanes);
            self.stage(3 + 3 * number, corner.depth.to_bits(), lanes);
        }
        self.count += lanes.count();
        if self.count >= LANES {
            self.emit(numbers.simd());
        }
    }

    #[inline(always)]
    fn stage<S: Simd>(&mut self, row: usize, values: I32<S>, lanes: Mask<S>) {
        let staged: &mut [i32; 2 * LANES] = bytemuck::cast_mut(&mut self.staged[row]);
        values.write_chosen(lanes, &mut staged[self.count % LANES..]);
    }

    /// Moves up to sixteen staged primitives to the bins.
    #[inline(always)]
    fn emit<S: Simd>(&mut self, simd: S) {
        outlined(
            simd,
            #[inline(always)]
            || {
                let lanes = I32::lane_numbers(simd).lt(self.count as i32);
                self.count = self.count.saturating_sub(LANES);
                let packet = self.bins.rows.len();
                self.bins.rows.reserve(MOST_ROWS);
                for [next, overflow] in &mut self.staged[..Packet::rows(self.shape)] {
                    self.bins.rows.push(*next);
                    *next = *overflow;
                }
                let (draw, part) = (self.draw, self.part);
                match self.shape {
                    Shape::Dots => {
                        enter_packet::<S, 1>(self.pass, self.bins, packet, draw, part, lanes)
                    }
                    Shape::ThinLines => {
                        enter_packet::<S, 2>(self.pass, self.bins, packet, draw, part, lanes)
                    }
                    Shape::Triangles => {
                        enter_packet::<S, 3>(self.pass, self.bins, packet, draw, part, lanes)
                    }
                }
            },
        );
    }
}
