//! A scene's shapes and lights in their places.

use std::ops::RangeInclusive;

use ck_math::{Affine3, Bounds3, Frustum};
use ck_raster::Topology;
use rayon::prelude::*;

use super::SHAPES_PER_JOB;
use super::glass::Glass;
use crate::{AlphaMode, Kind, Light, NodeId, Scene, ShadingMode, Shape};

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'scene> {
    pub(super) id: NodeId,
    pub(super) shape: &'scene Shape,
    /// From the mesh's stored positions to the camera's space. It is composed in `f64`, so its
    /// translation is small for whatever is near the camera.
    pub(super) to_view: Affine3,
    pub(super) glass: Option<Glass>,
}

/// What a walk finds, in the parts that its threads found.
pub(super) struct Found<'scene>(Vec<Part<'scene>>);

#[derive(Default)]
struct Part<'scene> {
    opaque: Vec<Placed<'scene>>,
    layers: Vec<Placed<'scene>>,
    lights: Vec<(Light, Affine3)>,
    has_lines: bool,
}

impl<'scene> Found<'scene> {
    pub(super) fn new(scene: &'scene Scene, from_world: &Affine3, shading: ShadingMode) -> Self {
        Self(scene.gather_shown(|part: &mut Part<'scene>, visit| match visit.node.kind() {
            Kind::Shape(shape) => {
                let to_view = *from_world * shape.mesh.placed_by(visit.world);
                let placed =
                    Placed { id: visit.id, shape, to_view, glass: Glass::of(shape, shading) };
                part.has_lines |= placed.topology() == Topology::Lines;
                if placed.is_layer() { &mut part.layers } else { &mut part.opaque }.push(placed);
            }
            Kind::Light(light) => part.lights.push((*light, *visit.world)),
            Kind::Transform(_) | Kind::Camera(_) => {}
        }))
    }

    /// Each with its transform to the world's space.
    pub(super) fn lights(&self) -> Vec<(Light, Affine3)> {
        self.0.iter().flat_map(|part| &part.lights).copied().collect()
    }

    pub(super) fn has_lines(&self) -> bool {
        self.0.iter().any(|part| part.has_lines)
    }

    /// In the camera's space.
    pub(super) fn bounds(&self) -> Bounds3 {
        let parts = self.0.par_iter().map(|part| bounds(&part.opaque).union(bounds(&part.layers)));
        parts.reduce(|| Bounds3::EMPTY, Bounds3::union)
    }

    /// The shapes that may show, in the order of the walk, with the translucent ones last.
    pub(super) fn within(mut self, frustum: &Frustum) -> Vec<Placed<'scene>> {
        self.0.par_iter_mut().for_each(|Part { opaque, layers, .. }| {
            [opaque, layers].into_iter().for_each(|list| list.retain(|it| it.may_show(frustum)));
        });
        let opaque = self.0.iter().map(|part| &part.opaque[..]);
        opaque.chain(self.0.iter().map(|part| &part.layers[..])).collect::<Vec<_>>().concat()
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

pub(super) fn bounds(shapes: &[Placed]) -> Bounds3 {
    let each = shapes.par_iter().with_min_len(SHAPES_PER_JOB).map(Placed::bounds);
    each.reduce(|| Bounds3::EMPTY, Bounds3::union)
}

/// The least and the greatest distance along the view axis of a box in the camera's space.
pub(super) fn depths(bounds: Bounds3) -> RangeInclusive<f64> {
    if bounds.is_empty() { 1.0..=1.0 } else { -bounds.max().z()..=-bounds.min().z() }
}
