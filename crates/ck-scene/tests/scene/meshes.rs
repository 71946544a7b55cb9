//! The built-in meshes.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use ck_scene::math::{Point3, Vector2, Vector3};
use ck_scene::{Mesh, Topology};

/// Each with its height and its volume.
fn solids() -> [(Mesh, f64, f64); 7] {
    [
        (Mesh::cube(), 1.0, 1.0),
        (Mesh::rounded_cube(0.25), 1.0, 0.5 + PI * 3.0 / 32.0 + PI / 48.0),
        (Mesh::rounded_cube(0.5), 1.0, PI / 6.0),
        (Mesh::sphere(), 1.0, PI / 6.0),
        (Mesh::cylinder(), 1.0, PI / 4.0),
        (Mesh::cone(), 1.0, PI / 12.0),
        (Mesh::torus(0.25), 0.25, 2.0 * PI * PI * 0.375 / 64.0),
    ]
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = ([usize; 3], [Point3; 3])> {
    mesh.primitives().indices().as_chunks::<3>().0.iter().map(|corners| {
        let corners = corners.map(|index| index as usize);
        (corners, corners.map(|index| mesh.position(index).unwrap()))
    })
}

#[test]
fn each_solid_has_its_size_and_volume() {
    for (mesh, height, volume) in solids() {
        assert_eq!(mesh.bounds().center(), Point3::ORIGIN);
        assert_eq!(mesh.bounds().size(), Vector3::new(1.0, height, 1.0));
        let cones =
            triangles(&mesh).map(|(_, [a, b, c])| a.to_vector().dot((b - a).cross(c - a)) / 6.0);
        let found: f64 = cones.sum();
        assert!((found / volume - 1.0).abs() < 0.03, "{found} is not {volume}");
    }
}

#[test]
fn each_solid_is_watertight() {
    for (mesh, ..) in solids() {
        let mut crossings = BTreeMap::new();
        for (_, corners) in triangles(&mesh) {
            // Adding zero makes −0 and 0 one key.
            let [a, b, c] = corners.map(|corner| corner.to_array().map(|at| (at + 0.0).to_bits()));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *crossings.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
            }
        }
        assert!(crossings.values().all(|&sum| sum == 0));
    }
}

#[test]
fn normals_agree_with_the_winding_and_textures_are_not_mirrored() {
    for mesh in solids().map(|(mesh, ..)| mesh).into_iter().chain([Mesh::plane(), Mesh::disc()]) {
        for (corners, [a, b, c]) in triangles(&mesh) {
            let facing = (b - a).cross(c - a).normalized().unwrap();
            for normal in corners.map(|index| mesh.normals().unwrap().get(index).unwrap()) {
                assert!(facing.dot(normal.to_array().into()) > 0.95);
            }
            let uvs = corners.map(|index| mesh.uvs()[0].get(index).unwrap().to_array());
            assert!(uvs.as_flattened().iter().all(|part| (0.0..=1.0).contains(part)));
            // With v running down, a front face runs clockwise.
            let [a, b, c] = uvs.map(Vector2::from);
            assert!((b - a).cross(c - a) < 0.0);
        }
    }
}

#[test]
fn the_grid_covers_the_plane_and_the_axes_are_red_green_and_blue() {
    let (grid, axes) = (Mesh::grid(4), Mesh::axes());
    assert_eq!([&grid, &axes].map(|mesh| mesh.primitives().topology()), [Topology::Lines; 2]);
    assert_eq!((grid.primitives().primitive_count(), grid.bounds()), (10, Mesh::plane().bounds()));
    for (index, axis) in Vector3::AXES.into_iter().enumerate() {
        assert_eq!(axes.position(2 * index + 1), Some(axis.to_point()));
        let color = axes.colors().unwrap().get(2 * index).unwrap().rgb.to_array();
        assert!(color.iter().all(|&part| part <= color[index]));
    }
}
