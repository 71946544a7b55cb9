//! Lines that are no part of the scene: the grid, the axes and the brackets around a selection.

use ck_math::{Affine3, Bounds3, Point3, Projection, Projective, Vector3};
use ck_raster::{Depth, Draw, Rgba, Srgba8, Topology};

use super::surface::{HIGHLIGHT, Surface};
use crate::{Error, Mesh, NodeId, Scene, View};

/// The least number of cells that the scene's longest side takes.
const CELLS_ACROSS: f64 = 4.0;

/// The share of a box's side that each bracket runs along.
const BRACKET: f64 = 0.2;

#[derive(Debug)]
pub(super) struct Guide {
    mesh: Mesh,
    color: Rgba,
    width: f32,
    to_view: Affine3,
}

impl Guide {
    /// The grid and the axes, if the view asks for them.
    ///
    /// The grid lies under the scene. Its step is a round number and its lines are at multiples of
    /// that, so it stays still while parts move a little.
    pub(super) fn overlays(
        scene: &Scene,
        view: &View,
        from_world: &Affine3,
    ) -> Result<Vec<Self>, Error> {
        let mut guides = Vec::new();
        if !(view.overlays.grid || view.overlays.axes) {
            return Ok(guides);
        }
        let level = view.level()?;
        let to_level = Affine3::rotation(level.inverse());
        let bounds = Some(scene.bounds_in(scene.root(), |world| to_level * *world))
            .filter(|bounds| bounds.is_finite() && bounds.radius() > 0.0)
            .unwrap_or(Bounds3::new(Point3::new(-1.0, 0.0, -1.0), Point3::new(1.0, 1.0, 1.0)));
        let extent = bounds.size().to_array().into_iter().fold(0.0, f64::max);
        let step = round_below(extent / CELLS_ACROSS);
        let cells = (extent * 0.75 / step).ceil().clamp(1.0, 16.0);
        let [x, _, z] = bounds.center().to_array().map(|middle| (middle / step).round() * step);
        let (middle, reach) = (level * Vector3::new(x, bounds.min().y(), z), cells * step);
        if view.overlays.grid {
            guides.push(Self {
                mesh: Mesh::grid(2 * cells as u16),
                color: against(view.background),
                width: 1.0,
                to_view: *from_world
                    * Affine3::translation(middle)
                    * Affine3::rotation(level)
                    * Affine3::uniform_scale(2.0 * reach),
            });
        }
        if view.overlays.axes {
            // Axes at an origin that is far out of the picture would show nothing.
            let origin = if middle.length() < 2.0 * reach { Vector3::ZERO } else { middle };
            guides.push(Self {
                mesh: Mesh::axes(),
                color: Rgba::WHITE,
                width: 2.0,
                to_view: *from_world * Affine3::translation(origin) * Affine3::uniform_scale(reach),
            });
        }
        Ok(guides)
    }

    /// The corners of the box around a node and all below it, along the node's own axes.
    pub(super) fn brackets(scene: &Scene, top: NodeId, from_world: &Affine3) -> Option<Self> {
        let world = scene.world_transform(top)?;
        let (world, inverse) = match world.inverse() {
            Some(inverse) => (world, inverse),
            None => (Affine3::IDENTITY, Affine3::IDENTITY),
        };
        let bounds = Some(scene.bounds_in(top, |shape| inverse * *shape))
            .filter(|bounds| !bounds.is_empty())?;
        let ends = bounds.corners().into_iter().flat_map(|corner| {
            let from_middle = corner - bounds.center();
            (0..3).flat_map(move |axis| {
                let mut end = from_middle;
                end[axis] *= 1.0 - 2.0 * BRACKET;
                [from_middle.to_f32(), end.to_f32()]
            })
        });
        Some(Self {
            mesh: ck_raster::Mesh::new(Topology::Lines, ends).ok()?.into(),
            color: HIGHLIGHT,
            width: 2.0,
            to_view: *from_world * world * Affine3::translation(bounds.center().to_vector()),
        })
    }

    /// In the camera's space.
    pub(super) fn bounds(&self) -> Bounds3 {
        self.mesh.bounds().transformed(&self.to_view)
    }

    pub(super) fn surface(&self) -> Surface<'_> {
        Surface::plain(self.color, Some(&self.mesh))
    }

    pub(super) fn draw<'a>(&'a self, surface: &'a Surface, to_clip: Projective) -> Draw<'a> {
        Draw::new(self.mesh.primitives(), surface)
            .with_transform(to_clip * self.to_view)
            .with_width(self.width)
    }

    /// Over everything, and beyond the range of depth that was fitted to the scene.
    pub(super) fn draw_on_top<'a>(&'a self, surface: &'a Surface, lens: Projection) -> Draw<'a> {
        let mut rows = lens.to_projective().to_rows();
        if !lens.is_perspective() {
            rows[2] = [0.0, 0.0, 0.0, 0.5];
        }
        self.draw(surface, Projective::from_rows(rows)).with_depth(Depth::Off)
    }
}

/// The greatest of 1, 2 and 5 times a power of ten that is at most `length`.
fn round_below(length: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(length).floor());
    [5.0 * power, 2.0 * power].into_iter().find(|&step| step <= length).unwrap_or(power)
}

/// A quiet colour that shows on this background.
fn against(background: Srgba8) -> Rgba {
    let Srgba8 { r, g, b, a } = background;
    let is_light = u32::from(r) + 2 * u32::from(g) + u32::from(b) > 4 * 150;
    let [r, g, b] = [r, g, b].map(|part| match a {
        0..128 => 128,
        _ if is_light => part.saturating_sub(64),
        _ => part.saturating_add(56),
    });
    Srgba8::opaque(r, g, b).into()
}
