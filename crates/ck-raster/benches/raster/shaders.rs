//! One shader, written over lanes and as a closure. A benchmark is a crate of its own, so both are
//! compiled as a user's would be. An item is a pixel.

use ck_raster::{
    Draw, F32, Fragment, Frame, Image, Mesh, Pixel, PixelShader, Premultiplied, Renderer, Rgba,
    Shader, Simd, Topology, Vec3, Vertex,
};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};

use crate::SIZE;

const TO_LIGHT: Vec3 = Vec3::new(0.48, 0.6, 0.64);
const TINT: Vec3 = Vec3::new(0.9, 0.5, 0.2);

/// The sides in pixels of the squares that two triangles share.
const CELLS: [u32; 2] = [3, 120];

struct Diffuse;

impl Shader for Diffuse {
    type Vertex = Vec3;
    type Varyings = Vec3;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Vec3>) -> Vec3<F32<S>> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Vec3>) -> Premultiplied<F32<S>> {
        let light = fragment.varyings().normalized().dot(TO_LIGHT).max(0.0);
        Premultiplied::opaque(TINT * light)
    }
}

#[divan::bench(args = CELLS)]
fn lane_shader(bencher: Bencher, cell: u32) {
    fill_frame(bencher, cell, &Diffuse);
}

#[divan::bench(args = CELLS)]
fn closure_shader(bencher: Bencher, cell: u32) {
    let shader = PixelShader::new(|pixel: Pixel<Vec3>| Rgba {
        rgb: TINT * pixel.attributes.normalized().dot(TO_LIGHT).max(0.0),
        alpha: 1.0,
    });
    fill_frame(bencher, cell, &shader);
}

fn fill_frame(bencher: Bencher, cell: u32, shader: &impl Shader<Vertex = Vec3>) {
    let [columns, rows] = SIZE.map(|side| side / cell);
    let corner = |x: u32, y: u32| {
        Vec3::new(2.0 * x as f32 / columns as f32 - 1.0, 2.0 * y as f32 / rows as f32 - 1.0, 0.5)
    };
    let corners = (0..=rows).flat_map(|y| (0..=columns).map(move |x| corner(x, y)));
    let firsts = (0..rows).flat_map(|y| (0..columns).map(move |x| y * (columns + 1) + x));
    let square = [0, 1, columns + 2, 0, columns + 2, columns + 1];
    let indices: Vec<_> = firsts.flat_map(|first| square.map(|step| first + step)).collect();
    let mesh = Mesh::indexed(Topology::Triangles, corners.clone(), indices).unwrap();
    let mesh = mesh.with_attributes(corners).unwrap();

    let (mut renderer, mut image) = (Renderer::new(), Image::new(SIZE).unwrap());
    let (frame, draws) = (Frame::new(SIZE), [Draw::new(&mesh, shader)]);
    bencher
        .counter(ItemsCount::new(SIZE[0] * SIZE[1]))
        .bench_local(|| renderer.render_into(&frame, &draws, black_box(&mut image)).unwrap());
}
