//! From a scene and a view to the rasterizer's draws.

pub(crate) mod data;
mod draws;
mod guides;
mod light;
mod pick;
mod scenery;
mod surface;
mod width;

use std::ops::RangeInclusive;

use ck_math::{Affine3, Bounds3, Frustum, Projection};
use ck_raster::{Frame, Image, Renderer, Target, Topology};
use guides::Guide;
use light::Lights;
pub(crate) use light::ShadowCache;
pub use pick::Pick;
use rayon::prelude::*;
use scenery::Ground;
use slotmap::SecondaryMap;
use surface::DepthRamp;

use crate::{Error, Eye, Kind, NodeId, Scene, ShadingMode, Shape, View};

/// Fewer shapes than this are not worth sharing among threads.
const SHAPES_PER_JOB: usize = 512;

impl Scene {
    /// Draws a picture. For many pictures, a [`Shot`] with one [`Renderer`] is quicker.
    ///
    /// # Errors
    /// If the view's size, camera or light is not valid.
    pub fn render(&self, view: &View) -> Result<Image, Error> {
        Shot::new(self, view)?.render(&mut Renderer::new())
    }
}

/// A scene as one view sees it: the shapes in the frustum, with the camera and the lights in place.
///
/// A shape whose transform is not finite is left out. One that is flattened is drawn flat.
#[derive(Debug)]
pub struct Shot<'scene> {
    scene: &'scene Scene,
    view: View,
    eye: Eye,
    projection: Projection,
    lights: Lights,
    /// In the order of the walk, with the translucent ones last.
    shapes: Vec<Placed<'scene>>,
    /// Whether the scene has lines, in the frustum or not.
    has_lines: bool,
    /// Only if the view shows depth.
    ramp: Option<DepthRamp>,
    guides: Vec<Guide>,
    ground: Option<Ground>,
    highlighted: SecondaryMap<NodeId, ()>,
    brackets: Option<Guide>,
}

#[derive(Clone, Copy, Debug)]
struct Placed<'scene> {
    id: NodeId,
    shape: &'scene Shape,
    /// From the mesh's stored positions to the camera's space. It is composed in `f64`, so its
    /// translation is small for whatever is near the camera.
    to_view: Affine3,
}

impl<'scene> Shot<'scene> {
    /// Walks the scene.
    ///
    /// # Errors
    /// If the view's size, camera or light is not valid.
    pub fn new(scene: &'scene Scene, view: &View) -> Result<Self, Error> {
        Frame::new(view.size).region()?;
        let eye = view.eye(scene)?;
        let from_world = eye.pose.inverse().to_affine();
        if !from_world.is_finite() {
            return Err(Error::View("eye"));
        }
        let (mut shapes, mut translucent, mut lights) =
            (Vec::with_capacity(scene.node_count() / 2), Vec::new(), Vec::new());
        scene.walk_shown(scene.root(), |visit| match visit.node.kind() {
            Kind::Shape(shape) => {
                let to_view = from_world
                    * (*visit.world * Affine3::translation(shape.mesh.origin().to_vector()));
                let placed = Placed { id: visit.id, shape, to_view };
                if placed.is_layer() { &mut translucent } else { &mut shapes }.push(placed);
            }
            Kind::Light(light) => lights.push((*light, *visit.world)),
            Kind::Transform(_) | Kind::Camera(_) => {}
        });
        shapes.append(&mut translucent);

        let has_lines = shapes.iter().any(|placed| placed.topology() == Topology::Lines);
        let guides = Guide::overlays(scene, view, &from_world)?;
        let ground = Ground::new(scene, view, &from_world)?;
        let added = guides.iter().map(Guide::bounds).chain(ground.as_ref().map(Ground::bounds));
        let added = added.fold(Bounds3::EMPTY, Bounds3::union);
        let projection = eye.camera.projection(view.size, || depths(&shapes, added))?;
        let frustum = Frustum::new(&projection.into());
        let in_sight: Vec<bool> = shapes
            .par_iter()
            .with_min_len(SHAPES_PER_JOB)
            .map(|placed| placed.may_show(&frustum))
            .collect();
        let mut in_sight = in_sight.into_iter();
        shapes.retain(|_| in_sight.next() == Some(true));

        if view.overlays.edges || view.shading == ShadingMode::Wireframe {
            shapes.iter().try_for_each(|placed| placed.shape.mesh.edges().map(drop))?;
        }
        let distance = shapes.first().map(Placed::bounds);
        let distance = distance.map_or(1.0, |it| it.center().to_vector().length() + it.radius());
        let lights = Lights::new(view, &eye.pose, distance, &lights, || scene.bounds())?;
        let ramp = (view.shading == ShadingMode::Depth).then(|| {
            let (least, greatest) = depths(&shapes, Bounds3::EMPTY).into_inner();
            let unit = lights.to_shading().axes()[2].z();
            DepthRamp::new(
                least.max(projection.near()) * unit..=greatest.min(projection.far()) * unit,
            )
        });
        Ok(Self {
            scene,
            view: view.clone(),
            eye,
            projection,
            lights,
            shapes,
            has_lines,
            ramp,
            guides,
            ground,
            highlighted: SecondaryMap::new(),
            brackets: None,
        })
    }

    /// Marks a node and all below it as selected: their shapes are tinted, and brackets that nothing
    /// hides stand at the corners of their box. It takes no pass of its own.
    pub fn with_highlight(mut self, top: NodeId) -> Self {
        self.highlighted.clear();
        self.scene.walk_shown(top, |visit| _ = self.highlighted.insert(visit.id, ()));
        self.brackets = Guide::brackets(self.scene, top, &self.eye.pose.inverse().to_affine());
        self
    }

    /// Where the picture is taken from.
    pub fn eye(&self) -> Eye {
        self.eye
    }

    /// From the camera's space to clip space.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// The view's size, samples and background.
    pub fn frame(&self) -> Frame {
        Frame::new(self.view.size)
            .with_samples(self.view.samples)
            .with_background(self.view.background)
    }

    /// The shape node of each of the draws that [`with_draws`](Self::with_draws) lends, in order.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = NodeId> {
        self.shapes.iter().map(|placed| placed.id)
    }

    /// Draws the picture.
    ///
    /// # Errors
    /// None that [`new`](Self::new) has not ruled out.
    pub fn render(&self, renderer: &mut Renderer) -> Result<Image, Error> {
        Ok(self.with_picture(renderer, |renderer, draws| renderer.render(&self.frame(), draws))?)
    }

    /// Draws the picture into an image or a buffer of the caller's.
    ///
    /// # Errors
    /// If the target has another size than the view.
    pub fn render_into<'a>(
        &self,
        renderer: &mut Renderer,
        target: impl Into<Target<'a>>,
    ) -> Result<(), Error> {
        Ok(self.with_picture(renderer, |renderer, draws| {
            renderer.render_into(&self.frame(), draws, target)
        })?)
    }
}

impl Placed<'_> {
    fn topology(&self) -> Topology {
        self.shape.mesh.primitives().topology()
    }

    /// A flattened shape has lost the handedness that tells its front from its back.
    fn is_two_sided(&self) -> bool {
        self.shape.material.double_sided || self.to_view.is_singular()
    }

    /// In the camera's space. Empty if the transform is not finite.
    fn bounds(&self) -> Bounds3 {
        self.shape.mesh.primitives().bounds().transformed(&self.to_view)
    }

    /// Lines and points reach beyond their boxes by their width, so the rasterizer culls those.
    fn may_show(&self, frustum: &Frustum) -> bool {
        let bounds = self.bounds();
        !bounds.is_empty()
            && (self.topology() != Topology::Triangles
                || frustum.intersects(&bounds) && self.keeps_area())
    }

    /// Triangles that are scaled to a line would regain a sliver of area when they snap to subpixels.
    fn keeps_area(&self) -> bool {
        let [x, y, z] = self.to_view.axes();
        [(x, y), (y, z), (z, x)].into_iter().any(|(a, b)| {
            a.cross(b).length_squared() > 1e-26 * a.length_squared() * b.length_squared()
        })
    }
}

/// The least and the greatest distance of the shapes and of another box along the view axis.
fn depths(shapes: &[Placed], added: Bounds3) -> RangeInclusive<f64> {
    let bounds = shapes
        .par_iter()
        .with_min_len(SHAPES_PER_JOB)
        .map(Placed::bounds)
        .reduce(|| Bounds3::EMPTY, Bounds3::union);
    let bounds = bounds.union(added);
    if bounds.is_empty() { 1.0..=1.0 } else { -bounds.max().z()..=-bounds.min().z() }
}
