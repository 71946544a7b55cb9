//! The marks that figures are made of.

use ck_scene::Srgba8;
use ck_scene::math::{Angle, Bounds2, Point2, Rotation2, Vector2};

use super::palette::{INK, PAGE};
use super::{Card, Pen, font};

/// The height of a label's capitals.
const LABEL: f64 = 0.19;
/// The length of a dash and its gap.
const DASH: f64 = 0.18;

impl Card {
    pub(crate) fn line(&mut self, from: Point2, to: Point2, pen: Pen, color: Srgba8) {
        self.segments([[from, to]], pen, color);
    }

    pub(crate) fn dashes(&mut self, from: Point2, to: Point2, color: Srgba8) {
        let count = (from.distance(to) / DASH).ceil();
        let dash = |index| [0.2, 0.8].map(|part| from.lerp(to, (f64::from(index) + part) / count));
        self.segments((0..count as u32).map(dash), Pen::Fine, color);
    }

    /// The sides of a closed polygon.
    pub(crate) fn outline(&mut self, corners: &[Point2], pen: Pen, color: Srgba8) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        self.segments(sides.map(|(&from, &to)| [from, to]), pen, color);
    }

    pub(crate) fn rectangle(&mut self, bounds: Bounds2, color: Srgba8) {
        self.fill(&round_about(bounds), color);
    }

    pub(crate) fn border(&mut self, bounds: Bounds2, pen: Pen, color: Srgba8) {
        self.outline(&round_about(bounds), pen, color);
    }

    /// Lines that divide a rectangle into columns and rows.
    pub(crate) fn grid(&mut self, bounds: Bounds2, cells: [u32; 2], color: Srgba8) {
        let lines = (0..2).flat_map(|axis| {
            (0..=cells[axis]).map(move |index| {
                let mut ends = [bounds.min(), bounds.max()];
                let at = ends[0].lerp(ends[1], f64::from(index) / f64::from(cells[axis]))[axis];
                ends.iter_mut().for_each(|end| end[axis] = at);
                ends
            })
        });
        self.segments(lines, Pen::Fine, color);
    }

    pub(crate) fn arrow(&mut self, from: Point2, to: Point2, pen: Pen, color: Srgba8) {
        let along = (to - from).normalized().unwrap_or_default() * from.distance(to).min(0.2);
        let (neck, across) = (to - along, along.perpendicular() * 0.4);
        self.line(from, neck, pen, color);
        self.fill(&[to, neck + across, neck - across], color);
    }

    /// The part of a disc that `spoke` sweeps as it turns through `angle`.
    pub(crate) fn sector(&mut self, center: Point2, spoke: Vector2, angle: Angle, color: Srgba8) {
        const STEPS: usize = 24;
        let step = Rotation2::from_angle(angle / STEPS as f64);
        let spokes = std::iter::successors(Some(spoke), |&spoke| Some(step * spoke));
        let rim = spokes.take(STEPS + 1).map(|spoke| center + spoke);
        self.fill(&[center].into_iter().chain(rim).collect::<Vec<_>>(), color);
    }

    pub(crate) fn dot(&mut self, center: Point2, radius: f64, color: Srgba8) {
        self.sector(center, Vector2::X * radius, Angle::FULL_TURN, color);
    }

    /// A ringed dot, which says that it can be dragged.
    pub(crate) fn handle(&mut self, center: Point2, color: Srgba8) {
        for (radius, color) in [(0.15, INK), (0.12, PAGE), (0.09, color)] {
            self.dot(center, radius, color);
        }
    }

    /// Text with its middle at a point.
    pub(crate) fn label(&mut self, at: impl Into<Point2>, text: &str, color: Srgba8) {
        self.text(at.into() - Vector2::Y * LABEL / 2.0, LABEL, 0.5, &[(text, color)]);
    }

    /// A line of text in several colours, along the bottom of the card.
    pub(crate) fn footer(&mut self, runs: &[(&str, Srgba8)]) {
        self.text([self.bounds.center().x(), self.bounds.min().y() + 0.3], 0.21, 0.5, runs);
    }

    /// Runs of text with spaces between. `anchor` is the share of their width that lies left of `at`.
    pub(crate) fn text(
        &mut self,
        at: impl Into<Point2>,
        height: f64,
        anchor: f64,
        runs: &[(&str, Srgba8)],
    ) {
        const SPACE: f64 = 0.7;
        let runs: Vec<_> = runs.iter().map(|&(text, color)| (font::layout(text), color)).collect();
        let width = runs.iter().map(|((_, width), _)| width + SPACE).sum::<f64>() - SPACE;
        let mut start = at.into() - Vector2::X * (width * height * anchor);
        for ((segments, width), color) in runs {
            let place = |ends: [Point2; 2]| ends.map(|end| start + end.to_vector() * height);
            self.segments(segments.into_iter().map(place), Pen::Label, color);
            start += Vector2::X * ((width + SPACE) * height);
        }
    }
}

/// A rectangle's corners, counter-clockwise.
fn round_about(bounds: Bounds2) -> [Point2; 4] {
    let (min, max) = (bounds.min(), bounds.max());
    [min, Point2::new(max.x(), min.y()), max, Point2::new(min.x(), max.y())]
}
