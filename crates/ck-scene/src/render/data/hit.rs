//! Where the centre of a pixel meets the primitive that it sees.
//!
//! The rasterizer's depth belongs to a triangle whose corners were snapped to 1/256 of a pixel,
//! which on a steep surface is far from the truth. Here the pixel's ray meets the plane of the true
//! triangle, in `f64`, so a depth is as exact as `f32` can store it.

use ck_math::{Point3, Vector3};
use ck_raster::Topology;

use crate::render::{Placed, Shot};

/// Towards the camera, in its own space.
const FACING: Vector3 = Vector3::Z;

/// The cosine below which a triangle is seen edge on.
const EDGE_ON: f64 = 0.1;

/// The width in pixels of the widest triangle that snapping can turn over, with some room.
const SNAP: f64 = 1.0 / 128.0;

/// Traces neighbouring pixels, which mostly see the same primitive as the one before.
pub(super) struct Tracer<'a> {
    shot: &'a Shot<'a>,
    /// For x and y, the slope and the offset that lead from a pixel to the camera's space: at a
    /// distance of 1 under perspective, and otherwise at any.
    across: [[f64; 2]; 2],
    /// The draw and the index of the last primitive.
    primitive: (usize, usize),
    /// `None` for a line or a point.
    triangle: Option<Triangle>,
    /// The unit normals of its corners and the normal of the side that is seen, once they are needed.
    normals: Option<([Vector3; 3], Vector3)>,
}

/// In the camera's space.
#[derive(Clone, Copy)]
struct Triangle {
    first: Point3,
    edges: [Vector3; 2],
    /// The cross product of the edges.
    normal: Vector3,
    /// The least and the greatest distance of the corners.
    span: [f64; 2],
}

/// A point in the camera's space.
#[derive(Clone, Copy)]
pub(super) struct Hit(Point3);

impl Hit {
    /// Never zero, which stands for the background.
    pub(super) fn depth(self) -> f32 {
        let depth = -self.0.z() as f32;
        if depth == 0.0 { f32::MIN_POSITIVE } else { depth }
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn new(shot: &'a Shot) -> Self {
        let [x, y, _] = super::metadata::to_pixels(shot);
        let invert = |scale: f64, centre: f64| [1.0 / scale, -centre / scale];
        let across = [invert(x[0], x[2] + x[3]), invert(-y[1], y[2] + y[3])];
        Self { shot, across, primitive: (usize::MAX, 0), triangle: None, normals: None }
    }

    /// Makes this the primitive that is hit, by its draw and its index.
    #[inline]
    pub(super) fn enter(&mut self, primitive: (usize, usize)) {
        if primitive != self.primitive {
            (self.primitive, self.normals) = (primitive, None);
            self.triangle = self.triangle();
        }
    }

    /// `stored` is the rasterizer's depth, which is all that there is for lines and points.
    #[inline]
    pub(super) fn hit(&self, pixel: [usize; 2], stored: f32) -> Hit {
        let projection = &self.shot.projection;
        let [x, y] =
            [0, 1].map(|i| self.across[i][0] * f64::from(pixel[i] as u32) + self.across[i][1]);
        let distance = match self.triangle {
            None => projection.distance(stored.into()),
            Some(Triangle { first, normal, span: [least, greatest], .. }) => {
                let (offset, sideways) =
                    (normal.dot(first.to_vector()), normal.x() * x + normal.y() * y);
                let distance = match projection.is_perspective() {
                    true => offset / (sideways - normal.z()),
                    false => (sideways - offset) / normal.z(),
                };
                // A ray that grazes a triangle may meet its plane far from it, or nowhere.
                let distance = if distance > least { distance } else { least };
                if distance < greatest { distance } else { greatest }
            }
        };
        let spread = if projection.is_perspective() { distance } else { 1.0 };
        Hit(Point3::new(x * spread, y * spread, -distance))
    }

    /// The unit normal at the last hit, in OpenCV's axes.
    pub(super) fn normal(&mut self, Hit(point): Hit) -> [f32; 3] {
        let ([a, b, c], flat) = match self.normals {
            Some(normals) => normals,
            None => *self.normals.insert((self.corner_normals(), self.seen_side())),
        };
        let (smooth, side) = match self.triangle {
            Some(Triangle { first, edges: [u, v], normal, .. }) => {
                let weight =
                    |part: Vector3| (part.dot(normal) / normal.length_squared()).clamp(0.0, 1.0);
                let (s, t) = (weight((point - first).cross(v)), weight(u.cross(point - first)));
                (a * (1.0 - s - t).max(0.0) + b * s + c * t, flat)
            }
            None => (a + b, self.towards_camera(point)),
        };
        let seen = if smooth.dot(side) < 0.0 { -smooth } else { smooth };
        let [x, y, z] = seen.normalized().or_else(|| flat.normalized()).unwrap_or(FACING).to_f32();
        [x, -y, -z]
    }

    /// The vertices of the last primitive, given its shape.
    #[inline]
    fn corners(&self, placed: &Placed<'a>) -> &'a [u32] {
        let (mesh, index) = (placed.shape.mesh.primitives(), self.primitive.1);
        let count = mesh.topology().corners();
        &mesh.indices()[index * count..][..count]
    }

    #[inline]
    fn triangle(&self) -> Option<Triangle> {
        let placed = &self.shot.shapes[self.primitive.0];
        if placed.topology() != Topology::Triangles {
            return None;
        }
        let (corners, positions) =
            (self.corners(placed), placed.shape.mesh.primitives().positions());
        let [a, b, c] = [0, 1, 2].map(|corner| {
            let position = positions.get(corners[corner] as usize).unwrap_or_default();
            placed.to_view * Point3::from(position.to_array())
        });
        let normal = (b - a).cross(c - a);
        let least = -a.z().max(b.z()).max(c.z());
        Some(Triangle {
            first: a,
            edges: [b - a, c - a],
            normal,
            span: [least.max(self.shot.projection.near()), -a.z().min(b.z()).min(c.z())],
        })
    }

    /// Snapping can turn over a triangle that is seen edge on, so that one just behind a solid's
    /// outline gets a pixel. Its normal must not point into the solid, so it counts as a front.
    fn seen_side(&self) -> Vector3 {
        let Some(Triangle { first, edges: [u, v], normal, .. }) = self.triangle else {
            return FACING;
        };
        let (placed, sight) = (&self.shot.shapes[self.primitive.0], self.towards_camera(first));
        let front = if placed.to_view.is_mirrored() { -normal } else { normal };
        if front.dot(sight) >= 0.0 || !placed.is_two_sided() {
            return front;
        }
        // Twice the area that it shows, over its longest edge, is how wide it looks.
        let shown = -front.dot(sight) / sight.length();
        let longest = u.length().max(v.length()).max((u - v).length());
        let spread = if self.shot.projection.is_perspective() { -first.z() } else { 1.0 };
        let pixel = self.across[0][0] * spread;
        if shown > front.length() * EDGE_ON || shown > longest * pixel * SNAP {
            -front
        } else {
            front
        }
    }

    /// Zero for a corner that has none.
    fn corner_normals(&self) -> [Vector3; 3] {
        let placed = &self.shot.shapes[self.primitive.0];
        let Some(normals) = placed.shape.mesh.normals() else { return [Vector3::ZERO; 3] };
        let (corners, rows) =
            (self.corners(placed), placed.to_view.normal_rows().map(Vector3::from));
        let unit = |corner: usize| {
            let normal = Vector3::from(normals.get(*corners.get(corner)? as usize)?.to_array());
            Vector3::from(rows.map(|row| row.dot(normal))).normalized()
        };
        [0, 1, 2].map(|corner| unit(corner).unwrap_or(Vector3::ZERO))
    }

    fn towards_camera(&self, point: Point3) -> Vector3 {
        if self.shot.projection.is_perspective() { -point.to_vector() } else { FACING }
    }
}
