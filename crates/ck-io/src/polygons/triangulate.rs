//! Cutting polygons into triangles.

use ck_math::{Point3, Vector2, Vector3};
use rayon::prelude::*;

use super::ears::Clipper;
use super::partition::{concatenate, starts};
use super::{Faces, JOB, Polygons};
use crate::error::Result;

impl Polygons<'_> {
    /// Makes n − 2 triangles of each polygon of n corners, wound as it is.
    pub(super) fn triangulate(&mut self) -> Result<()> {
        let Faces::Sized(sizes) = &mut self.faces else { return Ok(()) };
        let sizes = std::mem::take(sizes);
        self.faces = Faces::Triangles;
        if sizes.iter().all(|&size| size == 3) {
            return Ok(());
        }
        let corners = |sizes: &[u32]| sizes.iter().map(|&size| size as usize).sum();
        let starts = starts(sizes.chunks(JOB).map(corners));
        let cut_run = |(sizes, &start): (&[u32], &usize)| {
            let (mut cutter, mut start) = (Cutter::default(), start);
            for &size in sizes {
                let corners = start..start + size as usize;
                start = corners.end;
                cutter.cut(corners.start as u32, corners.map(|corner| self.position(corner)))?;
            }
            Ok(cutter.corners)
        };
        let runs: Vec<Result<_>> = sizes.par_chunks(JOB).zip(&starts).map(cut_run).collect();
        let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
        let order = concatenate(runs.iter().map(Vec::as_slice));
        for indices in self.index_lists() {
            *indices = order.par_iter().with_min_len(JOB).map(|&at| indices[at as usize]).collect();
        }
        for labels in [&mut self.smoothing, &mut self.parts] {
            let repeat = |(&label, size): (&u32, &u32)| {
                std::iter::repeat_n(label, size.saturating_sub(2) as usize)
            };
            *labels = labels.iter().zip(&sizes).flat_map(repeat).collect();
        }
        Ok(())
    }
}

#[derive(Default)]
struct Cutter {
    /// The corners of the triangles so far.
    corners: Vec<u32>,
    points: Vec<Point3>,
    outline: Vec<Vector2>,
    clipper: Clipper,
}

impl Cutter {
    /// Adds the triangles of a polygon whose corners are numbered from `first`.
    fn cut(&mut self, first: u32, points: impl ExactSizeIterator<Item = Point3>) -> Result<()> {
        let size = points.len();
        if size < 3 {
            return Ok(());
        }
        if size == 3 || self.flatten(points) {
            let fan = (first + 1..first + size as u32 - 1).flat_map(|at| [first, at, at + 1]);
            self.corners.extend(fan);
            return Ok(());
        }
        self.clipper.clip(&self.outline, |ear| self.corners.extend(ear.map(|at| first + at)))
    }

    /// Sets the outline to the polygon as seen from its front, along the axis nearest to its
    /// normal, and says whether it is convex.
    fn flatten(&mut self, points: impl Iterator<Item = Point3>) -> bool {
        self.points.clear();
        self.points.extend(points);
        let spokes = || self.points.iter().map(|&point| point - self.points[0]);
        let normal: Vector3 = spokes().zip(spokes().skip(1)).map(|(a, b)| a.cross(b)).sum();
        let longer = |a: usize, b: usize| if normal[b].abs() > normal[a].abs() { b } else { a };
        let axis = longer(longer(0, 1), 2);
        let (right, up) = ((axis + 1) % 3, (axis + 2) % 3);
        let (right, up) = if normal[axis] < 0.0 { (up, right) } else { (right, up) };
        self.outline.clear();
        self.outline.extend(spokes().map(|spoke| Vector2::new(spoke[right], spoke[up])));

        // A corner that is written twice would hide the turn that is made there.
        let ends = self.outline.iter().cycle().skip(1);
        let sides = self.outline.iter().zip(ends).map(|(&from, &to)| to - from);
        let sides = sides.filter(|&side| side != Vector2::ZERO);
        let turns_left = |(a, b): (Vector2, Vector2)| match a.cross(b) {
            0.0 => a.dot(b) > 0.0,
            turn => turn > 0.0,
        };
        sides.clone().zip(sides.cycle().skip(1)).all(turns_left)
    }
}
