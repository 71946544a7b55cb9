//! The shader, meshes and cameras of the pictures that use the rasterizer alone.

use ck_raster::math::{Affine3, Angle, Point3, Projection, Projective, Rigid3, Vector3};
use ck_raster::{
    F32, Fragment, Frame, Image, Mask, Mesh, Premultiplied, Rgba, Sampler, Samples, Shader, Simd,
    Srgba8, Texture, Topology, Vec2, Vertex, attributes,
};

use super::SIZE;

pub(super) const RED: Rgba = Rgba::opaque(0.9, 0.08, 0.06);
pub(super) const GREEN: Rgba = Rgba::opaque(0.1, 0.7, 0.12);
pub(super) const BLUE: Rgba = Rgba::opaque(0.06, 0.2, 0.95);

attributes! {
    pub(super) struct Corner<T> { color: Rgba<T>, pub(super) uv: Vec2<T> }
}

/// The corners' colours, times a texture if there is one.
#[derive(Default)]
pub(super) struct Paint {
    pub(super) texture: Option<(Texture, Sampler)>,
    pub(super) cutoff: Option<f32>,
}

impl Paint {
    pub(super) fn textured(image: Image, sampler: Sampler) -> Self {
        Self { texture: Some((image.into(), sampler)), cutoff: None }
    }

    #[inline(always)]
    fn color<S: Simd>(&self, fragment: &Fragment<S, Corner>) -> Rgba<F32<S>> {
        let color = fragment.varyings().color;
        match &self.texture {
            Some((texture, sampler)) => {
                color * texture.sample(*sampler, fragment.footprint(|at| at.uv))
            }
            None => color,
        }
    }
}

impl Shader for Paint {
    type Vertex = Corner;
    type Varyings = Corner;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Corner>) -> Corner<F32<S>> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Corner>) -> Premultiplied<F32<S>> {
        let color = self.color(fragment);
        if self.discards() { Premultiplied::opaque(color.rgb) } else { color.premultiplied() }
    }

    fn discards(&self) -> bool {
        self.cutoff.is_some()
    }

    #[inline(always)]
    fn keeps<S: Simd>(&self, fragment: &Fragment<S, Corner>) -> Mask<S> {
        self.color(fragment).alpha.ge(self.cutoff.unwrap_or_default())
    }
}

pub(super) fn frame(samples: Samples) -> Frame {
    Frame::new(SIZE).with_samples(samples).with_background(Srgba8::opaque(24, 26, 34))
}

/// Each run of vertices is a primitive.
pub(super) fn colored(
    topology: Topology,
    vertices: impl IntoIterator<Item = ([f32; 3], Rgba)>,
) -> Mesh<Corner> {
    let (positions, colors): (Vec<_>, Vec<_>) = vertices.into_iter().unzip();
    let corners = colors.into_iter().map(|color| Corner { color, uv: Vec2::default() });
    Mesh::new(topology, positions)
        .and_then(|mesh| mesh.with_attributes(corners))
        .expect("the gallery lists whole primitives")
}

/// A white quad, from its top left corner clockwise, whose u and v run from `low` to `high`.
pub(super) fn quad(positions: [[f32; 3]; 4], [low, high]: [f32; 2]) -> Mesh<Corner> {
    let uvs = [[low, low], [high, low], [high, high], [low, high]];
    Mesh::indexed(Topology::Triangles, positions, [0, 3, 2, 0, 2, 1])
        .and_then(|mesh| {
            mesh.with_attributes(uvs.map(|uv| Corner { color: Rgba::WHITE, uv: uv.into() }))
        })
        .expect("a quad has four corners")
}

/// Takes x and y in pixels from the top left, and z as the depth.
pub(super) fn in_pixels() -> Affine3 {
    let [width, height] = SIZE.map(f64::from);
    Affine3::translation(Vector3::new(-1.0, 1.0, 0.0))
        * Affine3::scale([2.0 / width, -2.0 / height, 1.0])
}

/// A camera at (0, 1, 2) that looks at the origin.
pub(super) fn in_perspective(near: f64, far: f64) -> Projective {
    let aspect = f64::from(SIZE[0]) / f64::from(SIZE[1]);
    let lens = Projection::perspective(Angle::degrees(60.0), aspect, near, far);
    let pose = Rigid3::look_at(Point3::new(0.0, 1.0, 2.0), Point3::ORIGIN, Vector3::Y);
    lens.expect("near is before far") * pose.expect("the camera is upright").inverse()
}

/// A letter F on four colours, so that any turn or mirror shows. Its sides are no powers of two.
pub(super) fn letter() -> Image {
    const ROWS: [&[u8; 6]; 7] =
        [b"rrrggg", b"r####g", b"r#rggg", b"r###gg", b"b#byyy", b"b#byyy", b"bbbyyy"];
    let texel = |x: u32, y: u32| match ROWS[y as usize][x as usize] {
        b'r' => Srgba8::opaque(220, 60, 50),
        b'g' => Srgba8::opaque(50, 160, 80),
        b'b' => Srgba8::opaque(50, 90, 210),
        b'y' => Srgba8::opaque(220, 170, 30),
        _ => Srgba8::WHITE,
    };
    Image::from_fn([6, 7], texel).expect("the size is valid")
}
