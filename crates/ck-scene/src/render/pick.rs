//! Finding what a pixel shows.

use ck_math::{Frustum, Plane, Point3, Projective, ScreenPoint, Triangle3};
use ck_raster::{DataTarget, PrimitiveId, Rect, Renderer, Topology};

use super::{Placed, Shot};
use crate::NodeId;

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The shape's node.
    pub shape: NodeId,
    /// The transform that posing moves: the nearest above the shape or, on a skin, the joint that
    /// has the most weight at the point.
    pub part: NodeId,
    /// The index of the triangle, line or point in the shape's mesh.
    pub primitive: usize,
    /// Where the pixel's centre meets it, in the world's space.
    pub point: Point3,
}

impl Shot<'_> {
    /// What the centre of the pixel at `pointer` shows, unless that is the background or outside the
    /// picture. That one pixel is rasterized as the picture's are, so the two agree.
    ///
    /// Holes are seen through, and so are translucent surfaces below an alpha of one half. Overlays
    /// do not count. A wireframe is picked by its faces.
    pub fn pick(&self, renderer: &mut Renderer, pointer: ScreenPoint) -> Option<Pick> {
        let [x, y] = pointer.to_pixel(self.view.size)?;
        let center = ScreenPoint::pixel_center(x, y);
        let frustum = self.frustum_around(center)?;
        let shapes = self.shapes.filter_map(|it| it.may_show(&frustum).then_some(*it));

        let (mut depths, mut ids) = ([0.0], [PrimitiveId::NONE]);
        let frame = self.frame().with_crop(Rect::new([x as i32, y as i32], [1, 1]));
        self.lend_solids(&shapes, self.depth_offset(), &mut |draws| {
            let target = DataTarget { depths: Some(&mut depths), ids: Some(&mut ids) };
            // A refusal leaves the id as none.
            _ = renderer.render_data(&frame, draws, target);
        });

        let (index, primitive) = ids[0].get()?;
        let placed = &shapes[index];
        let point = self
            .on_triangle(placed, primitive, center)
            .or_else(|| self.projection.unproject(center, depths[0].into(), self.view.size))?;
        let joint = self.joint_at(placed, primitive, point);
        let part = joint.into_iter().chain([placed.id]).find_map(|id| self.scene.part_of(id))?;
        Some(Pick { shape: placed.id, part, primitive, point: self.eye.pose * point })
    }

    /// The joint that most moves a point of a skin, which is given in the camera's space.
    fn joint_at(&self, placed: &Placed, primitive: usize, point: Point3) -> Option<NodeId> {
        let deformer = self.scene.deformer(placed.id)?;
        let indices = placed.shape.mesh.primitives().indices();
        let corners = indices.chunks(placed.topology().corners()).nth(primitive)?;
        let shares = triangle(placed, primitive)
            .and_then(|[a, b, c]| Triangle3::new(a, b, c).barycentric(point).ok())
            .unwrap_or([1.0; 3]);
        deformer.strongest_joint(corners.iter().copied().zip(shares.map(|share| share as f32)))
    }

    /// What is seen within a pixel of `center`, which leaves room for the snapping of vertices.
    fn frustum_around(&self, center: ScreenPoint) -> Option<Frustum> {
        let clip = center.to_clip(0.0, self.view.size)?;
        let mut rows = self.projection.to_projective().to_rows();
        let w = rows[3];
        for (axis, middle) in [clip.x, clip.y].into_iter().enumerate() {
            let scale = f64::from(self.view.size[axis]) / 2.0;
            rows[axis] = std::array::from_fn(|i| (rows[axis][i] - middle * w[i]) * scale);
        }
        Some(Frustum::new(&Projective::from_rows(rows)))
    }

    /// In the camera's space, and in `f64`: stored depth is coarser, and may have been offset.
    fn on_triangle(&self, placed: &Placed, index: usize, center: ScreenPoint) -> Option<Point3> {
        let [a, b, c] = triangle(placed, index)?;
        let ray = self.projection.ray(center, self.view.size)?;
        let z = Plane::through(a, b, c).ok()?.intersection(&ray)?.z();
        // A ray that grazes a triangle may meet its plane far from it.
        let z = z.clamp(a.z().min(b.z()).min(c.z()), a.z().max(b.z()).max(c.z()));
        ray.at(ray.origin().z() - z)
    }
}

/// A triangle's corners in the camera's space.
fn triangle(placed: &Placed, index: usize) -> Option<[Point3; 3]> {
    let mesh = placed.shape.mesh.primitives();
    if placed.topology() != Topology::Triangles {
        return None;
    }
    let [a, b, c] = mesh.indices().as_chunks::<3>().0.get(index)?.map(|corner| {
        Some(placed.to_view * Point3::from(mesh.positions().get(corner as usize)?.to_array()))
    });
    Some([a?, b?, c?])
}
