//! The index lists of `<triangles>`, `<polylist>` and their kin, as faces.

use ck_math::{Point3, Vector2, Vector3};

use super::source::whole;
use crate::error::{At, Result};
use crate::polygons::{Faces, cut_around_holes};
use crate::xml::Element;

pub(super) const TAGS: [&str; 7] =
    ["triangles", "polylist", "polygons", "trifans", "tristrips", "lines", "linestrips"];

/// A primitive element's indices: a row for each listed corner, with a column for each offset.
pub(super) struct Table {
    indices: Vec<u32>,
    width: usize,
    /// The row of each corner of each face in turn.
    rows: Vec<u32>,
}

impl Table {
    /// `position` gives the place of a row, where polygons have holes.
    pub(super) fn read(
        element: Element,
        width: usize,
        position: impl Fn(&[u32]) -> Option<Point3>,
    ) -> Result<(Self, Faces)> {
        let mut table = Self { indices: Vec::new(), width, rows: Vec::new() };
        let (mut sizes, mut lists) = (Vec::new(), 0);
        for list in element.children().filter(|list| matches!(list.tag(), "p" | "ph")) {
            lists += 1;
            if list.tag() == "ph" {
                let corners = table.with_holes(list, &position)?;
                sizes.extend(std::iter::repeat_n(3, corners.len() / 3));
                table.rows.extend(corners);
                continue;
            }
            let run = table.append(list)?;
            let steps = |overlap| run.start..run.end.saturating_sub(overlap);
            match element.tag() {
                "linestrips" => table.rows.extend(steps(1).flat_map(|at| [at, at + 1])),
                "trifans" => table.rows.extend(steps(2).flat_map(|at| [run.start, at + 1, at + 2])),
                "tristrips" => table.rows.extend(steps(2).flat_map(|at| {
                    let odd = (at - run.start) % 2;
                    [at + odd, at + 1 - odd, at + 2]
                })),
                _ => {
                    sizes.push(run.end - run.start);
                    table.rows.extend(run);
                }
            }
        }
        let (found, faces) = match element.tag() {
            "triangles" => (table.rows.len() / 3, Faces::Triangles),
            "lines" => (table.rows.len() / 2, Faces::Lines),
            "linestrips" => (lists, Faces::Lines),
            "polygons" => (lists, Faces::Sized(sizes)),
            "polylist" => {
                let sizes = element.child("vcount").map_or(Ok(Vec::new()), integers)?;
                (sizes.len(), Faces::Sized(sizes))
            }
            _ => (lists, Faces::Triangles),
        };
        // Some exporters count corners or a strip's triangles, which is no sign of damage.
        let is_strip = matches!(element.tag(), "linestrips" | "trifans" | "tristrips");
        let count = whole(element, "count")?.unwrap_or(0);
        if found < count && (found == 0 || !is_strip && count != table.rows.len()) {
            return Err(element.invalid(format!("has a count of {count}, and lists only {found}")));
        }
        Ok((table, faces))
    }

    /// The index at an offset for each corner.
    pub(super) fn column(&self, offset: usize) -> Vec<u32> {
        self.rows.iter().map(|&row| self.row(row)[offset]).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn row(&self, row: u32) -> &[u32] {
        &self.indices[row as usize * self.width..][..self.width]
    }

    /// Reads a list, and returns its rows.
    fn append(&mut self, list: Element) -> Result<std::ops::Range<u32>> {
        let (start, more, width) = (self.indices.len() / self.width, integers(list)?, self.width);
        if more.len() % width != 0 {
            let count = more.len();
            return Err(list.invalid(format!("has {count} indices, and a corner takes {width}")));
        }
        self.indices.extend(more);
        let end =
            u32::try_from(self.indices.len() / width).map_err(|_| list.invalid("is too long"))?;
        Ok(start as u32..end)
    }

    /// The rows of the triangles of a `<ph>`, which is an outline and then holes.
    fn with_holes(
        &mut self,
        polygon: Element,
        position: impl Fn(&[u32]) -> Option<Point3>,
    ) -> Result<Vec<u32>> {
        let outline = self.append(polygon.required_child("p")?)?;
        let (mut holes, mut end) = (Vec::new(), outline.end);
        for hole in polygon.all("h") {
            let rows = self.append(hole)?;
            holes.push(rows.start - outline.start..rows.end - outline.start);
            end = rows.end;
        }
        let points: Option<Vec<_>> =
            (outline.start..end).map(|row| position(self.row(row))).collect();
        let points = points
            .ok_or_else(|| polygon.invalid("has a vertex that is out of range or not finite"))?;
        let spokes: Vec<_> = points.iter().map(|&point| point - points[0]).collect();
        let normal: Vector3 = spokes[..outline.len()].windows(2).map(|it| it[0].cross(it[1])).sum();
        let Some((normal, right)) = normal.normalized().zip(normal.any_perpendicular()) else {
            return Ok(Vec::new());
        };
        let flatten =
            |spoke: &Vector3| Vector2::new(spoke.dot(right), spoke.dot(normal.cross(right)));
        let flat: Vec<_> = spokes.iter().map(flatten).collect();
        let corners =
            cut_around_holes(&flat, 0..outline.len() as u32, &holes).at(|| polygon.place())?;
        Ok(corners.into_iter().map(|corner| outline.start + corner).collect())
    }
}

/// Exporters write −1 for a corner that lacks an attribute, which becomes the greatest index.
fn integers(list: Element) -> Result<Vec<u32>> {
    let parse = |word: &str| match word.parse() {
        Ok(index) => Ok(index),
        Err(_) if word == "-1" => Ok(crate::polygons::ABSENT),
        Err(_) => Err(list.invalid(format!("has \"{word}\" in place of a whole number"))),
    };
    list.text().split_ascii_whitespace().map(parse).collect()
}
