//! From a scene and a view to the rasterizer's draws.
//!
//! `placed` finds the shapes in sight, `light` what shines on them, `picture` the passes and the order
//! of the `draws`, and `surface` the colour of each pixel.

pub(crate) mod data;
mod draws;
mod glass;
mod guides;
mod light;
mod pick;
mod picture;
mod placed;
mod scenery;
mod spare;
mod surface;
mod width;

use ck_math::{Bounds3, Frustum, Projection};
use ck_raster::{Frame, Image, Renderer, Target};
use guides::Guide;
use light::Lights;
pub(crate) use light::ShadowCache;
pub use pick::Pick;
use placed::{Found, Placed, Shapes, depths};
use scenery::Ground;
use slotmap::SecondaryMap;
pub(crate) use spare::Spare;
use surface::DepthRamp;

use crate::{Error, Eye, NodeId, Scene, View, ViewShading};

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
    shapes: Shapes<'scene>,
    /// Whether the scene has lines, in the frustum or not.
    has_lines: bool,
    /// Only if the view shows depth.
    ramp: Option<DepthRamp>,
    guides: Vec<Guide>,
    ground: Option<Ground>,
    highlighted: SecondaryMap<NodeId, ()>,
    brackets: Option<Guide>,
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
        let found = Found::new(scene, &from_world, view.shading);
        let (lights, has_lines) = (found.lights(), found.has_lines());
        let guides = Guide::overlays(scene, view, &from_world)?;
        let ground = Ground::new(scene, view, &from_world)?;
        let added = guides.iter().map(Guide::bounds).chain(ground.as_ref().map(Ground::bounds));
        let added = added.fold(Bounds3::EMPTY, Bounds3::union);
        let projection =
            eye.camera.projection(view.size, || depths(found.bounds().union(added)))?;
        let shapes = found.within(&Frustum::new(&projection.into()));

        if view.overlays.edges || view.shading == ViewShading::Wireframe {
            // One at a time, so that a mesh which many shapes share has its edges built once.
            let bare = shapes.filter_map(|it| it.shape.mesh.built_edges().is_none().then_some(it));
            bare.iter().try_for_each(|placed| placed.shape.mesh.edges().map(drop))?;
        }
        let distance = shapes.iter().next().map(Placed::bounds);
        let distance = distance.map_or(1.0, |it| it.center().to_vector().length() + it.radius());
        let lights = Lights::new(view, &eye.pose, distance, &lights, || scene.bounds())?;
        let ramp = (view.shading == ViewShading::Depth).then(|| {
            let (least, greatest) = depths(placed::bounds(shapes.par_iter())).into_inner();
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

    /// The shape node of each of the draws that [`with_data_draws`](Self::with_data_draws) lends.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = NodeId> {
        (0..self.shapes.len()).map(|index| self.shapes[index].id)
    }

    /// Draws the picture.
    ///
    /// # Errors
    /// None that [`new`](Self::new) has not ruled out.
    pub fn render(&self, renderer: &mut Renderer) -> Result<Image, Error> {
        Ok(self.with_draws(renderer, |renderer, draws| renderer.render(&self.frame(), draws))?)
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
        Ok(self.with_draws(renderer, |renderer, draws| {
            renderer.render_into(&self.frame(), draws, target)
        })?)
    }
}
