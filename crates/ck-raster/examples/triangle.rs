//! Writes `triangle.png`: a triangle with rings in it, shaded by a closure.

use ck_raster::{Draw, Frame, Mesh, Pixel, PixelShader, Renderer, Rgba, Srgba8, Topology, Vec3};

fn main() -> Result<(), ck_raster::Error> {
    let corners = [[-0.8, -0.8, 0.5], [0.8, -0.8, 0.5], [0.0, 0.8, 0.5]];
    let weights = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from);
    let mesh = Mesh::new(Topology::Triangles, corners)?.with_attributes(weights)?;
    let shader = PixelShader::new(|Pixel { attributes: weights, .. }: Pixel<Vec3>| {
        let from_middle = (weights - 1.0 / 3.0).length();
        Rgba { rgb: weights * (0.75 + 0.25 * libm::cosf(from_middle * 60.0)), alpha: 1.0 }
    });

    let frame = Frame::new([640, 480]).with_background(Srgba8::opaque(24, 24, 32));
    Renderer::new().render(&frame, &[Draw::new(&mesh, &shader)])?.save_png("triangle.png")
}
