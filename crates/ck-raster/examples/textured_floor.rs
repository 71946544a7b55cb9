//! Writes `textured_floor.png`: a chequered floor that fades into haze, shaded over lanes.

use ck_raster::math::{Affine3, Angle, Projection, Vector3};
use ck_raster::{
    Draw, F32, Fragment, Frame, Image, Mesh, Premultiplied, Renderer, Sampler, Shader, Simd,
    Srgba8, Texture, Topology, Vec2, Vec3, Vertex, attributes,
};

const HAZE: Srgba8 = Srgba8::opaque(190, 210, 235);

attributes! {
    struct Varyings<T> { position: Vec3<T>, uv: Vec2<T> }
}

struct Floor {
    texture: Texture,
    haze: Vec3,
}

impl Shader for Floor {
    type Vertex = ();
    type Varyings = Varyings;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, ()>) -> Varyings<F32<S>> {
        let position = vertex.position;
        Varyings { position, uv: Vec2::new(position.x, position.z) * 0.5 }
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Varyings>) -> Premultiplied<F32<S>> {
        let texel = self.texture.sample(Sampler::TRILINEAR, fragment.footprint(|at| at.uv));
        let position = fragment.varyings().position;
        let clarity = 1.0 / (1.0 + position.length() * position.length() * 0.002);
        Premultiplied::opaque((texel.rgb - self.haze) * clarity + self.haze)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tones = [Srgba8::opaque(235, 225, 200), Srgba8::opaque(150, 50, 40)];
    let checks = Image::from_fn([256, 256], |x, y| tones[usize::from((x < 128) == (y < 128))])?;
    let shader = Floor { texture: checks.into(), haze: HAZE.to_linear().rgb };
    let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    let corners = corners.map(|[x, z]| [x * 500.0, 0.0, z * 500.0]);
    let mesh = Mesh::indexed(Topology::Triangles, corners, [0, 1, 2, 0, 2, 3])?;

    let projection = Projection::perspective(Angle::degrees(55.0), 16.0 / 9.0, 0.1, f64::INFINITY)?;
    let view = Affine3::translation(Vector3::from([0.0, -1.5, 0.0]));
    let draw = Draw::new(&mesh, &shader).with_transform(projection * view);
    let frame = Frame::new([960, 540]).with_background(HAZE);
    Ok(Renderer::new().render(&frame, &[draw])?.save_png("textured_floor.png")?)
}
