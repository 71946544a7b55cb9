//! Draws described in pixels, which both the renderer and the reference can read.

use ck_raster::math::Projective;
use ck_raster::{Blend, Cull, Depth, Draw, Frame, Mesh, Rect, Rgba, Topology, Vec3, Winding};

use crate::levels::{assert_close, data, picture};
use crate::random::Random;
use crate::reference;
use crate::shaders::Paint;

pub(crate) const BLENDS: [Blend; 3] = [Blend::Opaque, Blend::InOrder, Blend::ByDepth];
pub(crate) const DEPTHS: [Depth; 3] = [Depth::TestAndWrite, Depth::Test, Depth::Off];

/// Primitives of one colour each. A position is x and y on the screen, and a depth.
#[derive(Clone)]
pub(crate) struct Sketch {
    pub(crate) mesh: Mesh<Rgba>,
    pub(crate) paint: Paint,
    pub(crate) blend: Blend,
    pub(crate) depth: Depth,
    pub(crate) cull: Cull,
    pub(crate) front: Winding,
    pub(crate) scissor: Rect,
    pub(crate) width: f32,
}

impl Sketch {
    pub(crate) fn new<const K: usize>(primitives: &[([Vec3; K], Rgba)]) -> Self {
        let topology = [Topology::Points, Topology::Lines, Topology::Triangles][K - 1];
        let mesh = Mesh::new(topology, primitives.iter().flat_map(|&(corners, _)| corners));
        let colors = primitives.iter().flat_map(|&(_, color)| [color; K]);
        Self {
            mesh: mesh.unwrap().with_attributes(colors).unwrap(),
            paint: Paint::PLAIN,
            blend: Blend::Opaque,
            depth: Depth::TestAndWrite,
            cull: Cull::None,
            front: Winding::CounterClockwise,
            scissor: Rect::new([0, 0], [u32::MAX; 2]),
            width: 1.0,
        }
    }

    /// The same primitives with every state chosen at random.
    pub(crate) fn in_any_state(self, random: &mut Random, size: [u32; 2]) -> Self {
        let scissor = random.rect(size);
        Self {
            paint: Paint { holes: random.pick(&[false, false, true]), ..self.paint },
            blend: random.pick(&BLENDS),
            depth: random.pick(&[
                Depth::TestAndWrite,
                Depth::TestAndWrite,
                Depth::Test,
                Depth::Off,
            ]),
            cull: random.pick(&[Cull::None, Cull::Back, Cull::Front]),
            front: random.pick(&[Winding::Clockwise, Winding::CounterClockwise]),
            scissor: random.pick(&[scissor, self.scissor, self.scissor]),
            ..self
        }
    }

    pub(crate) fn draw(&self, size: [u32; 2]) -> Draw<'_> {
        Draw::new(&self.mesh, &self.paint)
            .with_transform(from_pixels(size))
            .with_blend(self.blend)
            .with_depth(self.depth)
            .with_cull(self.cull)
            .with_front(self.front)
            .with_scissor(self.scissor)
            .with_width(self.width)
    }
}

pub(crate) fn draws(sketches: &[Sketch], size: [u32; 2]) -> Vec<Draw<'_>> {
    sketches.iter().map(|sketch| sketch.draw(size)).collect()
}

/// From the screen to clip space.
pub(crate) fn from_pixels(size: [u32; 2]) -> Projective {
    let [x, y] = size.map(|side| 2.0 / f64::from(side));
    let [_, _, z, w] = Projective::IDENTITY.to_rows();
    Projective::from_rows([[x, 0.0, 0.0, -1.0], [0.0, -y, 0.0, 1.0], z, w])
}

/// Primitives strewn over a frame, whose corners are up to one of `reaches` from their middles.
///
/// Each lies at one of a few depths, so ties are common and exact. Many corners lie on a coarse
/// grid, so edges often run through samples. None is near enough to halfway between two subpixels
/// for the rounding of the transform to matter.
pub(crate) fn soup<const K: usize>(
    random: &mut Random,
    size: [u32; 2],
    count: usize,
    reaches: &[f32],
) -> Vec<([Vec3; K], Rgba)> {
    let primitive = |_| {
        let middle = size.map(|side| random.real(-2.0..side as f32 + 2.0));
        let (reach, steps) = (random.pick(reaches), random.pick(&[2.0, 8.0, 256.0]));
        let depth = random.int(0..17) as f32 / 16.0;
        let corners = [(); K].map(|()| {
            let [x, y] = middle.map(|middle| {
                let on_grid = ((middle + random.real(-reach..reach)) * steps).round() / steps;
                on_grid + random.real(-0.2..0.2) / 256.0
            });
            Vec3::new(x, y, depth)
        });
        (corners, random.color())
    };
    (0..count).map(primitive).collect()
}

/// Checks colours to within a step, and depths and ids exactly.
#[track_caller]
pub(crate) fn assert_like_reference(frame: &Frame, sketches: &[Sketch], case: &str) {
    let (draws, case) = (draws(sketches, frame.size), format!("{case}, {frame:?}"));
    assert_close(&picture(frame, &draws), &reference::picture(frame, sketches), 1, &case);
    let expected = reference::data(frame.size, sketches);
    for (pixel, (found, expected)) in data(frame, &draws).iter().zip(&expected).enumerate() {
        assert_eq!(found, expected, "{case}: pixel {pixel}");
    }
}
