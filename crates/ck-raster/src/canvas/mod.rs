//! Drawing in the plane.

mod paint;

use ck_math::{Affine3, Point2, ScreenPoint, Vector3};
use paint::{Corner, Paint};

use crate::{
    Blend, Depth, Draw, Error, Frame, Image, Mesh, Renderer, Rgba, Sampler, Target, Texture,
    Topology, Vec2,
};

/// Points, lines and triangles in Cartesian coordinates: pixels from the middle of the frame, with y
/// up. Each is laid over those before it, by the kernels that draw in three dimensions.
///
/// A colour is linear [`Rgba`], or [`Srgba8`](crate::Srgba8). A primitive with a coordinate that is
/// not finite is left out.
///
/// ```
/// use ck_raster::{Canvas, Frame, Renderer, Srgba8};
///
/// let mut canvas = Canvas::new(Frame::new([64, 64]).with_background(Srgba8::WHITE));
/// canvas.triangle([[-20.0, -20.0], [20.0, -20.0], [0.0, 20.0]], Srgba8::BLACK);
/// let image = canvas.render(&mut Renderer::new())?;
/// assert_eq!(image.pixel(32, 32), Some(Srgba8::BLACK));
/// # Ok::<(), ck_raster::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Canvas<'texture> {
    frame: Frame,
    runs: Vec<Run<'texture>>,
}

/// Primitives in a row that one draw can take.
#[derive(Clone, Debug)]
struct Run<'texture> {
    topology: Topology,
    width: f32,
    paint: Paint<'texture>,
    corners: Vec<(Point2, Corner)>,
}

impl<'texture> Canvas<'texture> {
    /// An empty canvas with this size, sampling and background.
    pub fn new(frame: Frame) -> Self {
        Self { frame, runs: Vec::new() }
    }

    /// Its size, sampling and background.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Where a point of the canvas is on the screen.
    pub fn to_screen(&self, point: impl Into<Point2>) -> ScreenPoint {
        ScreenPoint::from_cartesian(point.into(), self.frame.size)
    }

    /// Where a point of the screen is on the canvas.
    pub fn to_cartesian(&self, point: ScreenPoint) -> Point2 {
        point.to_cartesian(self.frame.size)
    }

    /// Takes away all that has been added.
    pub fn clear(&mut self) {
        self.runs.clear();
    }

    /// Adds a square that is `side` pixels wide.
    pub fn point(&mut self, center: impl Into<Point2>, side: f32, color: impl Into<Rgba>) {
        self.add(Topology::Points, side, Paint::PLAIN, [center], [Corner::of(color.into())]);
    }

    /// Adds a line of one colour. [`Draw::with_width`] says which pixels it covers.
    pub fn line(&mut self, ends: [impl Into<Point2>; 2], width: f32, color: impl Into<Rgba>) {
        self.gradient_line(ends, width, [color.into(); 2]);
    }

    /// Adds a line with a colour at each end.
    pub fn gradient_line(
        &mut self,
        ends: [impl Into<Point2>; 2],
        width: f32,
        colors: [impl Into<Rgba>; 2],
    ) {
        let corners = colors.map(|color| Corner::of(color.into()));
        self.add(Topology::Lines, width, Paint::PLAIN, ends, corners);
    }

    /// Adds a triangle of one colour. Its corners may run either way.
    pub fn triangle(&mut self, points: [impl Into<Point2>; 3], color: impl Into<Rgba>) {
        self.gradient_triangle(points, [color.into(); 3]);
    }

    /// Adds a triangle with a colour at each corner. They are mixed as light is.
    pub fn gradient_triangle(
        &mut self,
        points: [impl Into<Point2>; 3],
        colors: [impl Into<Rgba>; 3],
    ) {
        let corners = colors.map(|color| Corner::of(color.into()));
        self.add(Topology::Triangles, 1.0, Paint::PLAIN, points, corners);
    }

    /// Adds a triangle that shows a texture, whose coordinates start at its top left.
    pub fn textured_triangle(
        &mut self,
        points: [impl Into<Point2>; 3],
        uvs: [impl Into<Vec2>; 3],
        texture: &'texture Texture,
        sampler: Sampler,
    ) {
        let corners = uvs.map(|uv| Corner { uv: uv.into(), color: Rgba::WHITE });
        self.add(Topology::Triangles, 1.0, Paint(Some((texture, sampler))), points, corners);
    }

    /// Draws the picture.
    ///
    /// # Errors
    /// As [`Renderer::render`].
    pub fn render(&self, renderer: &mut Renderer) -> Result<Image, Error> {
        self.with_draws(|draws| renderer.render(&self.frame, draws))
    }

    /// Draws the picture into an image or a buffer of the caller's.
    ///
    /// # Errors
    /// As [`Renderer::render_into`].
    pub fn render_into<'a>(
        &self,
        renderer: &mut Renderer,
        target: impl Into<Target<'a>>,
    ) -> Result<(), Error> {
        self.with_draws(|draws| renderer.render_into(&self.frame, draws, target))
    }

    /// Lends the draws to `work`, to lay them over another picture. They neither test nor write depth.
    ///
    /// # Errors
    /// Those of `work`, or [`Error::MeshTooLarge`].
    pub fn with_draws<R>(
        &self,
        work: impl FnOnce(&[Draw]) -> Result<R, Error>,
    ) -> Result<R, Error> {
        work(&self.draws(&self.runs.iter().map(Run::mesh).collect::<Result<Vec<_>, _>>()?))
    }

    /// Not generic, or the shader would be compiled again in each caller's crate.
    fn draws<'a>(&'a self, meshes: &'a [Mesh<Corner>]) -> Vec<Draw<'a>> {
        let [x, y] = self.frame.size.map(|pixels| 2.0 / f64::from(pixels));
        let to_clip = Affine3::translation(Vector3::Z / 2.0) * Affine3::scale([x, y, 1.0]);
        let draws = self.runs.iter().zip(meshes).map(|(run, mesh)| {
            Draw::new(mesh, &run.paint)
                .with_transform(to_clip)
                .with_blend(Blend::InOrder)
                .with_depth(Depth::Off)
                .with_width(run.width)
        });
        draws.collect()
    }

    fn add<const N: usize>(
        &mut self,
        topology: Topology,
        width: f32,
        paint: Paint<'texture>,
        points: [impl Into<Point2>; N],
        corners: [Corner; N],
    ) {
        let corners = points.into_iter().map(Into::into).zip(corners);
        match self.runs.last_mut() {
            Some(run) if (run.topology, run.width, run.paint) == (topology, width, paint) => {
                run.corners.extend(corners);
            }
            _ => self.runs.push(Run { topology, width, paint, corners: corners.collect() }),
        }
    }
}

impl Run<'_> {
    fn mesh(&self) -> Result<Mesh<Corner>, Error> {
        let positions = self.corners.iter().map(|(point, _)| {
            let [x, y] = point.to_f32();
            [x, y, 0.0]
        });
        Mesh::new(self.topology, positions)?
            .with_attributes(self.corners.iter().map(|&(_, corner)| corner))
    }
}
