//! Meshes, materials and transforms in a scene.

use ck_raster::math::{Angle, Rotation3};
use ck_raster::{Sampler, Texture};
use ck_scene::{AlphaMode, Map, Material, Mesh, Renderer, Rgba, Shading, Shape, Srgba8, Topology};

use super::paint::letter;
use super::stage::{SUN, at, scene, shoot, view};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("built-in-meshes", |renderer| built_in_meshes(renderer, Shading::Lambert)),
    picture("unlit", |renderer| built_in_meshes(renderer, Shading::Unlit)),
    picture("grid-and-axes", grid_and_axes),
    picture("vertex-colors", vertex_colors),
    picture("flat-shading", flat_shading),
    picture("mirrored", mirrored),
    picture("translucent-material", translucent_material),
];

fn lettered() -> Material {
    let map = Map { sampler: Sampler::NEAREST, ..Map::new(Texture::from(letter())) };
    Material::lambert(Rgba::WHITE).with_color_map(map)
}

fn built_in_meshes(renderer: &mut Renderer, shading: Shading) -> Drawn {
    let back = [Mesh::cube(), Mesh::rounded_cube(0.2), Mesh::cylinder(), Mesh::cone()];
    let front = [Mesh::sphere(), Mesh::torus(0.3), Mesh::plane(), Mesh::disc()];
    let shapes = [(back, 0.4, -0.5), (front, -0.5, 0.0)].into_iter().flat_map(|(row, y, z)| {
        row.into_iter()
            .zip([-1.25, -0.42, 0.42, 1.25])
            .map(move |(mesh, x)| (at(x, y, z).with_scale([0.68; 3]), Shape::new(mesh, lettered())))
    });
    shoot(renderer, &scene(shapes)?, &view(SUN)?.with_shading(shading))
}

fn grid_and_axes(renderer: &mut Renderer) -> Drawn {
    let turned = at(0.0, -0.1, 0.0).with_rotation(Rotation3::about_y(Angle::degrees(-30.0)));
    let grid = Shape::new(Mesh::grid(5), Material::unlit(Srgba8::opaque(130, 135, 150)));
    let axes = Shape::new(Mesh::axes(), Material::unlit(Rgba::WHITE).with_width(2.0));
    shoot(renderer, &scene([(turned.with_scale([2.4; 3]), grid), (turned, axes)])?, &view(SUN)?)
}

fn vertex_colors(renderer: &mut Renderer) -> Drawn {
    let cube = Mesh::cube();
    let colors =
        cube.primitives().positions().iter().map(|p| Rgba::opaque(p.x + 0.5, p.y + 0.5, p.z + 0.5));
    let shape = Shape::new(cube.clone().with_colors(colors)?, Material::lambert(Rgba::WHITE));
    let turned = at(0.0, 0.0, 0.0).with_rotation(Rotation3::about_y(Angle::degrees(-35.0)));
    shoot(renderer, &scene([(turned.with_scale([1.4; 3]), shape)])?, &view(SUN)?)
}

/// An octahedron with no normals.
fn flat_shading(renderer: &mut Renderer) -> Drawn {
    let corners = [
        [0.0, 1.0, 0.0],
        [0.0, -1.0, 0.0],
        [0.0, 0.0, 1.0],
        [1.0, 0.0, 0.0],
        [0.0, 0.0, -1.0],
        [-1.0, 0.0, 0.0],
    ];
    let faces = [[2, 3], [3, 4], [4, 5], [5, 2]].map(|[a, b]| [0, a, b, 1, b, a]);
    let mesh = Mesh::new(Topology::Triangles, corners, faces.concat())?;
    let shape = Shape::new(mesh, Material::lambert(Srgba8::opaque(120, 200, 240)));
    let turned = at(0.0, 0.0, 0.0).with_rotation(Rotation3::about_y(Angle::degrees(15.0)));
    shoot(renderer, &scene([(turned.with_scale([1.2; 3]), shape)])?, &view(SUN)?)
}

/// The cube on the right has its letters backwards, and still shows its outside.
fn mirrored(renderer: &mut Renderer) -> Drawn {
    let cube = Shape::new(Mesh::cube(), lettered());
    let pair = [1.0, -1.0]
        .map(|side| (at(-0.9 * side, 0.0, 0.0).with_scale([side, 1.0, 1.0]), cube.clone()));
    shoot(renderer, &scene(pair)?, &view(SUN)?)
}

/// A ring of glass, whose near and far sides both show, through a ball.
fn translucent_material(renderer: &mut Renderer) -> Drawn {
    let glass = Material::lambert(Rgba::new(0.3, 0.8, 1.0, 0.4)).with_alpha(AlphaMode::Blend);
    let ring = Shape::new(Mesh::torus(0.28), glass.with_double_sided());
    let shapes = [
        (at(0.0, 0.0, 0.0).with_scale([2.8; 3]), ring),
        (at(0.4, 0.1, 0.4), Shape::new(Mesh::sphere(), lettered())),
    ];
    shoot(renderer, &scene(shapes)?, &view(SUN)?)
}
