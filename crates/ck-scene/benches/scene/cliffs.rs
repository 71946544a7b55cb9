//! Scenes that defeat a rasterizer's shortcuts, each in a group with its plain counterpart.

use std::sync::Arc;

use ck_scene::math::{Affine3, Angle, Rigid3, Rotation3, Vector3};
use ck_scene::raster::{Encoding, Texture};
use ck_scene::{AlphaMode, Image, Map, Material, Mesh, Shape, Srgba8, Topology};
use divan::Bencher;

use crate::sheet::{Sheet, TRIANGLES, shuffle};
use crate::stage::{PAINT, SIDE, matte, painted_crowd, plain_view, scene_of, time_frames};
use crate::translucency::veil;

/// One square, cut into as many triangles in each way. An item is a triangle.
mod thin_triangles {
    use super::*;

    const COUNTS: [u32; 2] = [2_000, 20_000];

    fn draw(bencher: Bencher, sheet: &Sheet, degrees: f64) {
        let turn = Rigid3::new(Vector3::ZERO, Rotation3::about_z(Angle::degrees(degrees)));
        // It stays within the picture when it is turned.
        let shape = matte(sheet.mesh()).with_matrix(turn.to_affine() * Affine3::scale([0.7; 3]));
        time_frames(bencher, sheet.triangles.len(), &scene_of([shape]), &plain_view(SIDE));
    }

    #[divan::bench(args = COUNTS)]
    fn compact(bencher: Bencher, count: u32) {
        draw(bencher, &Sheet::new(count as usize), 0.0);
    }

    #[divan::bench(args = COUNTS)]
    fn upright(bencher: Bencher, count: u32) {
        draw(bencher, &Sheet::with_cells(count / 2, 1), 0.0);
    }

    /// The box around each covers a quarter of the picture.
    #[divan::bench(args = COUNTS)]
    fn diagonal(bencher: Bencher, count: u32) {
        draw(bencher, &Sheet::with_cells(count / 2, 1), 45.0);
    }
}

/// Layers that each fill the picture. An item is a pixel of a layer.
mod overdraw {
    use super::*;

    const LAYERS: [usize; 2] = [10, 100];

    /// Each layer is `step` nearer than the one before it in the scene.
    fn draw(bencher: Bencher, layers: usize, step: f64, material: Material) {
        let (layer, side) = (Shape::new(Sheet::new(2).mesh(), material), SIDE / 2);
        let place = |index| Affine3::translation(Vector3::Z * (step * index as f64));
        let scene = scene_of((0..layers).map(|index| layer.clone().with_matrix(place(index))));
        time_frames(bencher, layers * (side * side) as usize, &scene, &plain_view(side));
    }

    #[divan::bench(args = LAYERS)]
    fn opaque_near_to_far(bencher: Bencher, layers: usize) {
        draw(bencher, layers, -0.01, Material::lambert(PAINT));
    }

    #[divan::bench(args = LAYERS)]
    fn opaque_far_to_near(bencher: Bencher, layers: usize) {
        draw(bencher, layers, 0.01, Material::lambert(PAINT));
    }

    /// Each must be shaded to find its holes, though it has none.
    #[divan::bench(args = LAYERS)]
    fn cut_out_far_to_near(bencher: Bencher, layers: usize) {
        draw(bencher, layers, 0.01, Material::lambert(PAINT).with_alpha(AlphaMode::Mask(0.5)));
    }

    #[divan::bench(args = LAYERS)]
    fn blended_near_to_far(bencher: Bencher, layers: usize) {
        draw(bencher, layers, -0.01, veil());
    }

    #[divan::bench(args = LAYERS)]
    fn blended_far_to_near(bencher: Bencher, layers: usize) {
        draw(bencher, layers, 0.01, veil());
    }
}

/// A square on a background, of which it covers this many hundredths. An item is a pixel that it covers.
#[divan::bench(args = [4, 100])]
fn background(bencher: Bencher, share: u32) {
    let size = Affine3::scale([(f64::from(share) / 100.0).sqrt(); 3]);
    let scene = scene_of([matte(Sheet::new(2).mesh()).with_matrix(size)]);
    time_frames(bencher, (SIDE * SIDE * share / 100) as usize, &scene, &plain_view(SIDE));
}

/// The same cubes, with one material for all or one for each. An item is a cube.
mod materials {
    use super::*;

    const CUBES: usize = 10_000;

    fn draw(bencher: Bencher, count: usize, material: fn(Srgba8) -> Material) {
        let color = |index: usize| Srgba8::opaque(200, (index / 256) as u8, index as u8);
        let materials: Vec<_> = (0..count).map(color).map(material).map(Arc::new).collect();
        time_frames(bencher, CUBES, &painted_crowd(CUBES, &materials), &plain_view(SIDE));
    }

    #[divan::bench(args = [1, CUBES])]
    fn colored(bencher: Bencher, count: usize) {
        draw(bencher, count, Material::lambert);
    }

    #[divan::bench(args = [1, CUBES])]
    fn textured(bencher: Bencher, count: usize) {
        draw(bencher, count, |color| {
            let texture =
                Texture::new(Image::from_fn([16, 16], |_, _| color).unwrap(), Encoding::Srgb);
            Material::lambert(PAINT).with_color_map(Map::new(texture))
        });
    }
}

/// A lattice of points. An item is a point.
mod points {
    use super::*;

    const COUNTS: [usize; 2] = [100_000, 1_000_000];

    fn draw(bencher: Bencher, count: usize, arrange: fn(&mut [[f32; 3]])) {
        let mut positions = Sheet::new(2 * count).positions;
        arrange(&mut positions);
        let count = positions.len();
        let mesh = Mesh::new(Topology::Points, positions, Vec::from_iter(0..count as u32));
        time_frames(bencher, count, &scene_of([matte(mesh.unwrap())]), &plain_view(SIDE));
    }

    #[divan::bench(args = COUNTS)]
    fn in_order(bencher: Bencher, count: usize) {
        draw(bencher, count, |_| ());
    }

    #[divan::bench(args = COUNTS)]
    fn shuffled(bencher: Bencher, count: usize) {
        draw(bencher, count, shuffle);
    }
}

/// The picture of `scaling::triangles`, from meshes that lack order or shared vertices. An item is
/// a triangle.
mod soups {
    use super::*;
    use crate::scaling::time_sheet;

    #[divan::bench(args = TRIANGLES)]
    fn in_order(bencher: Bencher, count: usize) {
        time_sheet(bencher, &Sheet::new(count).soup());
    }

    #[divan::bench(args = TRIANGLES)]
    fn shuffled(bencher: Bencher, count: usize) {
        time_sheet(bencher, &Sheet::new(count).shuffled().soup());
    }

    #[divan::bench(args = TRIANGLES)]
    fn shuffled_with_shared_vertices(bencher: Bencher, count: usize) {
        time_sheet(bencher, &Sheet::new(count).shuffled());
    }
}
