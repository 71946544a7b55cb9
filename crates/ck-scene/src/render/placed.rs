//! A scene's shapes and lights in their places.

use std::ops::RangeInclusive;

use ck_math::{Affine3, Bounds3, Frustum};
use ck_raster::Topology;
use rayon::prelude::*;

use super::glass::Glass;
use crate::graph::Pieces;
use crate::{AlphaMode, Light, NodeId, NodeKind, Scene, Shape, ViewShading};

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'scene> {
    pub(super) id: NodeId,
    pub(super) shape: &'scene Shape,
    /// From the mesh's stored positions to the camera's space. It is composed in `f64`, so its
    /// translation is small for whatever is near the camera.
    pub(super) to_view: Affine3,
    pub(super) glass: Option<Glass>,
}

/// In the order of the walk, with the translucent ones last.
pub(super) type Shapes<'scene> = Pieces<Placed<'scene>>;

/// What a walk finds, in the shares of its threads.
pub(super) struct Found<'scene>(Vec<Share<'scene>>);

#[derive(Default)]
struct Share<'scene> {
    opaque: Vec<Placed<'scene>>,
    layers: Vec<Placed<'scene>>,
    lights: Vec<(Light, Affine3)>,
    has_lines: bool,
}

impl<'scene> Found<'scene> {
    pub(super) fn new(scene: &'scene Scene, from_world: &Affine3, shading: ViewShading) -> Self {
        Self(scene.gather_shown(scene.root(), |share: &mut Share<'scene>, visit| {
            match visit.node.kind() {
                NodeKind::Shape(shape) => {
                    let to_view = *from_world * shape.mesh.placed_by(visit.world);
                    let placed =
                        Placed { id: visit.id, shape, to_view, glass: Glass::of(shape, shading) };
                    share.has_lines |= placed.topology() == Topology::Lines;
                    if placed.is_layer() { &mut share.layers } else { &mut share.opaque }
                        .push(placed);
                }
                NodeKind::Light(light) => share.lights.push((*light, *visit.world)),
                NodeKind::Transform(_) | NodeKind::Camera(_) => {}
            }
        }))
    }

    /// Each with its transform to the world's space.
    pub(super) fn lights(&self) -> Vec<(Light, Affine3)> {
        self.0.iter().flat_map(|share| &share.lights).copied().collect()
    }

    pub(super) fn has_lines(&self) -> bool {
        self.0.iter().any(|share| share.has_lines)
    }

    /// In the camera's space.
    pub(super) fn bounds(&self) -> Bounds3 {
        bounds(self.0.par_iter().flat_map_iter(|share| share.opaque.iter().chain(&share.layers)))
    }

    /// The shapes that may show.
    pub(super) fn within(mut self, frustum: &Frustum) -> Shapes<'scene> {
        self.0.par_iter_mut().for_each(|Share { opaque, layers, .. }| {
            [opaque, layers].into_iter().for_each(|list| list.retain(|it| it.may_show(frustum)));
        });
        let (mut lists, layers): (Vec<_>, Vec<_>) =
            self.0.into_iter().map(|share| (share.opaque, share.layers)).unzip();
        lists.extend(layers);
        lists.into()
    }
}

impl Placed<'_> {
    pub(super) fn topology(&self) -> Topology {
        self.shape.mesh.primitives().topology()
    }

    /// Whether it may let what is behind it show.
    pub(super) fn is_layer(&self) -> bool {
        self.shape.material.alpha == AlphaMode::Blend || self.glass.is_some()
    }

    /// A flattened shape has lost the handedness that tells its front from its back.
    pub(super) fn is_two_sided(&self) -> bool {
        self.shape.material.double_sided || self.to_view.is_singular()
    }

    /// In the camera's space. Empty if the transform is not finite.
    pub(super) fn bounds(&self) -> Bounds3 {
        self.shape.mesh.primitives().bounds().transformed(&self.to_view)
    }

    /// Lines and points reach beyond their boxes by their width, so the rasterizer culls those.
    pub(super) fn may_show(&self, frustum: &Frustum) -> bool {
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

pub(super) fn opaque_count(shapes: &Shapes) -> usize {
    shapes.partition_point(|placed| !placed.is_layer())
}

pub(super) fn bounds<'a>(shapes: impl ParallelIterator<Item = &'a Placed<'a>>) -> Bounds3 {
    shapes.map(Placed::bounds).reduce(|| Bounds3::EMPTY, Bounds3::union)
}

/// The least and the greatest distance along the view axis of a box in the camera's space.
pub(super) fn depths(bounds: Bounds3) -> RangeInclusive<f64> {
    if bounds.is_empty() { 1.0..=1.0 } else { -bounds.max().z()..=-bounds.min().z() }
}
