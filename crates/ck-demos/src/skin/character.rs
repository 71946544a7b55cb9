//! A lighthouse keeper made of six boxes, each unfolded into one 64×64 skin.
//!
//! ```text
//!         ┌─────┬───────┐
//!         │ top │ under │
//! ┌───────┼─────┼──────┬┴─────┐
//! │ right │front│ left │ back │
//! └───────┴─────┴──────┴──────┘
//! ```

use std::sync::{Arc, LazyLock};

use ck_scene::math::{Angle, Point2, Rigid3, Rotation3, ScreenPoint, Trs3, Vector3};
use ck_scene::raster::{Canvas, Frame, Sampler, Texture};
use ck_scene::{Lighting, Map, Material, Mesh, NodeId, Renderer, Samples, Scene, Shape};
use ck_scene::{Srgba8, Topology};

use crate::Built;
use crate::sheet::palette::{AMBER, INK, PAGE, ROSE, TEAL, wash};

pub(super) const LIGHT: Lighting =
    Lighting::Sun { towards: Vector3::new(-0.4, 0.6, 0.7), ambient: 0.3 };

/// A box. Its lengths are in texels.
struct Part {
    name: &'static str,
    /// The top left corner of its unfolded faces in the skin.
    corner: [u32; 2],
    size: [u32; 3],
    /// Where it turns, and how far above that its middle is.
    joint: [f64; 2],
    rise: f64,
    /// How much of the stride it takes.
    swing: f64,
    /// The colour of each row, from the top.
    rows: &'static str,
    /// What is painted over the rows on the front.
    front: &'static str,
}

const ARM: Part = Part {
    name: "right arm",
    corner: [40, 16],
    size: [4, 12, 4],
    joint: [-6.0, 6.0],
    rise: -4.0,
    swing: 1.0,
    rows: "aaaaaaaaAsss",
    front: "",
};
const LEG: Part = Part {
    name: "right leg",
    corner: [0, 16],
    joint: [-2.0, -4.0],
    rise: -6.0,
    swing: -1.0,
    rows: "nnnnnnnwrrrR",
    ..ARM
};
const PARTS: [Part; 6] = [
    Part {
        name: "head",
        corner: [0, 0],
        size: [8, 8, 8],
        joint: [0.0, 8.0],
        rise: 4.0,
        swing: 0.0,
        rows: "tThhhhhs",
        front: "tttttttt TtTtTtTt hssssssh swksskws ssssssss sbhsshbs ssshhsss ssssssss",
    },
    Part {
        name: "body",
        corner: [16, 16],
        size: [8, 12, 4],
        joint: [0.0, 2.0],
        rise: 0.0,
        swing: 0.0,
        rows: "taaaaaaaaaaA",
        front: "tttttttt .TTTTtt. ...A.tt. ...Awtt. ...A.TT. ...A.... \
                ...Aw... .AAA.AA. ...A.... ...Aw... ...A....",
    },
    ARM,
    Part { name: "left arm", corner: [32, 48], joint: [6.0, 6.0], swing: -1.0, ..ARM },
    LEG,
    Part { name: "left leg", corner: [16, 48], joint: [2.0, -4.0], swing: 1.0, ..LEG },
];

fn paint(letter: char) -> Option<Srgba8> {
    Some(match letter {
        'a' => AMBER,
        't' => TEAL,
        'r' => ROSE,
        'A' | 'T' | 'R' => wash(paint(letter.to_ascii_lowercase())?, 0.75),
        'w' => INK,
        'k' => PAGE,
        's' => Srgba8::opaque(0xD9, 0x9A, 0x6C),
        'b' => Srgba8::opaque(0xE8, 0x7E, 0x70),
        'h' => Srgba8::opaque(0x6B, 0x41, 0x38),
        'n' => Srgba8::opaque(0x55, 0x66, 0xA8),
        _ => return None,
    })
}

impl Part {
    /// For each face, its top left corner in the skin, and the directions right and down as seen
    /// from outside. The first is the front.
    fn faces(&self) -> [([u32; 2], Vector3, Vector3); 6] {
        let ([u, v], [width, _, depth]) = (self.corner, self.size);
        let [x, y, z] = Vector3::AXES;
        [
            ([u + depth, v + depth], x, -y),
            ([u, v + depth], z, -y),
            ([u + depth + width, v + depth], -z, -y),
            ([u + 2 * depth + width, v + depth], -x, -y),
            ([u + depth, v], x, z),
            ([u + depth + width, v], x, -z),
        ]
    }

    /// Its length along an axis.
    fn along(&self, axis: Vector3) -> f64 {
        axis.dot(self.size.map(f64::from).into()).abs()
    }

    fn paint(&self, canvas: &mut Canvas) {
        let rows: Vec<char> = self.rows.chars().collect();
        let front: Vec<&str> = self.front.split(' ').collect();
        for (face, ([u, v], right, down)) in self.faces().into_iter().enumerate() {
            let [width, height] = [right, down].map(|axis| self.along(axis) as usize);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let row = [y, y, y, y, 0, rows.len() - 1][face];
                let detail = front.get(y).filter(|_| face == 0).and_then(|row| row.chars().nth(x));
                if let Some(color) = detail.and_then(paint).or(paint(rows[row])) {
                    let texel = ScreenPoint::pixel_center(u + x as u32, v + y as u32);
                    canvas.point(canvas.to_cartesian(texel), 1.0, color);
                }
            }
        }
    }

    fn mesh(&self) -> Built<Mesh> {
        let (mut positions, mut uvs) = (Vec::new(), Vec::new());
        for (corner, right, down) in self.faces() {
            let out = down.cross(right);
            let [width, height, depth] = [right, down, out].map(|axis| self.along(axis));
            for [x, y] in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]] {
                let on_face = right * ((x - 0.5) * width) + down * ((y - 0.5) * height);
                positions.push((on_face + out * (depth / 2.0) + Vector3::Y * self.rise).to_f32());
                // Stopping short of the next face keeps its texels from showing along the edge.
                let texel = |from, share, length| f64::from(from) + 0.1 + share * (length - 0.2);
                let uv = [texel(corner[0], x, width), texel(corner[1], y, height)];
                uvs.push(uv.map(|texels: f64| texels as f32 / 64.0));
            }
        }
        let quads = (0..6).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| 4 * face + corner));
        Ok(Mesh::new(Topology::Triangles, positions, quads.collect::<Vec<_>>())?.with_uvs(uvs)?)
    }
}

static SKIN: LazyLock<Map> = LazyLock::new(|| {
    let frame = Frame::new([64, 64]).with_samples(Samples::One).with_background(PAGE);
    let mut canvas = Canvas::new(frame);
    PARTS.iter().for_each(|part| part.paint(&mut canvas));
    let image = canvas.render(&mut Renderer::new()).expect("64 by 64 is a valid size");
    Map { sampler: Sampler::NEAREST, ..Map::new(Texture::from(image)) }
});

/// Two opposite corners of each face in the skin, measured from its bottom left.
pub(super) fn faces_in_skin() -> impl Iterator<Item = [[f64; 2]; 2]> {
    PARTS.iter().flat_map(|part| {
        part.faces().map(|(corner, right, down)| {
            let [x, y] = corner.map(f64::from);
            [[x, y], [x + part.along(right), y + part.along(down)]]
                .map(|[x, y]| [x / 64.0, 1.0 - y / 64.0])
        })
    })
}

pub(super) fn flat_skin() -> Material {
    Material::unlit(Srgba8::WHITE).with_color_map(SKIN.clone())
}

/// Stands the keeper before a point of the sheet.
pub(super) fn add(
    scene: &mut Scene,
    parent: NodeId,
    at: Point2,
    turn: Angle,
    stride: Angle,
) -> Built {
    let material = Arc::new(Material::lambert(Srgba8::WHITE).with_color_map(SKIN.clone()));
    let place = Trs3::from_translation(Vector3::new(at.x(), at.y(), 3.0))
        .with_rotation(Rotation3::about_x(Angle::degrees(12.0)) * Rotation3::about_y(turn))
        .with_scale([0.195; 3]);
    let keeper = scene.add(parent, "keeper", place)?;
    for part in &PARTS {
        let [x, y] = part.joint;
        let pose = Rigid3::new(Vector3::new(x, y, 0.0), Rotation3::about_x(stride * part.swing));
        let joint = scene.add(keeper, part.name, pose)?;
        scene.add(joint, "box", Shape::new(part.mesh()?, material.clone()))?;
    }
    Ok(())
}
