//! A figure, gathered into a few meshes. Each mark lies a little nearer than the one before, so the
//! depth test keeps the order in which they were drawn.

use ck_scene::math::{Bounds2, Point2, Trs3, Vector2};
use ck_scene::raster::clip_segment;
use ck_scene::{Error, Material, Mesh, NodeId, Rgba, Scene, Shape, Srgba8, Topology};

use super::palette::{CARD, INK};

/// Where a card starts along z, and the rise from each mark to the next.
const FLOOR: f32 = -0.1;
const RISE: f32 = 1e-4;

/// The weight of a line.
#[derive(Clone, Copy)]
pub(crate) enum Pen {
    Fine,
    Label,
    Bold,
}

/// The name, topology and width in pixels of each mesh: one for each pen, and then the fills.
const LAYERS: [(&str, Topology, f32); 4] = [
    ("fine lines", Topology::Lines, 1.0),
    ("labels", Topology::Lines, 1.5),
    ("bold lines", Topology::Lines, 2.5),
    ("fills", Topology::Triangles, 1.0),
];
const FILLS: usize = 3;

/// A titled rectangle of the sheet. Marks are in the sheet's coordinates, and are cut off at its window.
pub(crate) struct Card {
    name: String,
    pub(super) bounds: Bounds2,
    window: Bounds2,
    z: f32,
    layers: [Vec<([f32; 3], Rgba)>; 4],
}

impl Card {
    pub(crate) fn new(title: &str, [left, bottom, right, top]: [f64; 4]) -> Self {
        let bounds = Bounds2::new([left, bottom].into(), [right, top].into());
        let (name, layers) = (title.to_owned(), Default::default());
        let mut card = Self { name, bounds, window: bounds, z: FLOOR, layers };
        card.rectangle(bounds, CARD);
        card.text([left + 0.3, top - 0.52], 0.24, 0.0, &[(title, INK)]);
        card
    }

    /// Draws with another window.
    pub(crate) fn within(&mut self, window: Bounds2, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.window, window);
        draw(self);
        self.window = outer;
    }

    /// Puts all later marks before what reaches up to `z`.
    pub(crate) fn raise(&mut self, z: f32) {
        self.z = z;
    }

    pub(crate) fn segments(
        &mut self,
        segments: impl IntoIterator<Item = [Point2; 2]>,
        pen: Pen,
        color: Srgba8,
    ) {
        let window = self.window;
        let inside = segments.into_iter().filter_map(|ends| clip_segment(ends, &window));
        self.mark(pen as usize, inside.flatten(), color);
    }

    /// Fills a polygon, all of which can be seen from its first corner.
    pub(crate) fn fill(&mut self, corners: &[Point2], color: Srgba8) {
        let (window, mut triangles) = (self.window, Vec::new());
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            if triangle.iter().all(|&corner| window.contains(corner)) {
                triangles.extend(triangle);
            } else if let [first, rest @ ..] = &clip_polygon(triangle.into(), &window)[..] {
                triangles.extend(rest.windows(2).flat_map(|pair| [*first, pair[0], pair[1]]));
            }
        }
        self.mark(FILLS, triangles, color);
    }

    /// Adds a transform node with the card's meshes below it.
    pub(crate) fn add_to(self, scene: &mut Scene) -> Result<NodeId, Error> {
        let node = scene.add(scene.root(), self.name, Trs3::IDENTITY)?;
        for ((name, topology, width), vertices) in LAYERS.into_iter().zip(self.layers) {
            let indices: Vec<u32> = (0..vertices.len() as u32).collect();
            let mesh = Mesh::new(topology, vertices.iter().map(|vertex| vertex.0), indices)?
                .with_colors(vertices.iter().map(|vertex| vertex.1))?;
            let material = Material::unlit(Rgba::WHITE).with_double_sided().with_width(width);
            scene.add(node, name, Shape::new(mesh, material))?;
        }
        Ok(node)
    }

    fn mark(&mut self, layer: usize, points: impl IntoIterator<Item = Point2>, color: Srgba8) {
        self.z += RISE;
        let (z, color) = (self.z, color.to_linear());
        let vertices = points.into_iter().map(Point2::to_f32).map(|[x, y]| ([x, y, z], color));
        self.layers[layer].extend(vertices);
    }
}

/// Cuts a convex polygon by each side of a window in turn (Sutherland and Hodgman, 1974).
fn clip_polygon(corners: Vec<Point2>, window: &Bounds2) -> Vec<Point2> {
    let (min, max) = (window.min(), window.max());
    let sides = [(min, Vector2::X), (min, Vector2::Y), (max, -Vector2::X), (max, -Vector2::Y)];
    sides.into_iter().fold(corners, |corners, (on_side, inwards)| {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [a, b] = [from, to].map(|corner| inwards.dot(corner - on_side));
            kept.extend((a >= 0.0).then_some(from));
            kept.extend(((a < 0.0) != (b < 0.0)).then(|| from.lerp(to, a / (a - b))));
        }
        kept
    })
}
