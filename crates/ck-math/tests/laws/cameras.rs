//! Projections, clip space and the screen.

use ck_math::*;
use proptest::array::uniform;

use crate::sample::*;

const SIZE: [u32; 2] = [640, 480];
const LENS: Intrinsics = Intrinsics { fx: 500.0, fy: 520.0, cx: 300.25, cy: 260.0 };

fn on_screen(clip: ClipPoint) -> [f64; 2] {
    let screen = clip.to_screen(SIZE).unwrap();
    [screen.x, screen.y]
}

laws! {
    #[test]
    fn depth_runs_from_one_at_near_to_zero_at_far(lens in projection(), t in 0.01..0.99) {
        let depth = |distance: f64| lens.project(Point3::new(0.3, 0.2, -distance)).depth().unwrap();
        let far = lens.far().min(1e12);
        assert_close([depth(lens.near()), depth(far)], [1.0, 0.0]);
        let distance = lens.near() + t * 3.0;
        assert!(depth(distance) > depth(distance + 0.1));
        assert_close(lens.distance(depth(distance)), distance);
    }

    #[test]
    fn unproject_undoes_project(lens in projection(), [x, y] in uniform(-10.0..10.0), distance in 2.0..5.0_f64) {
        let point = Point3::new(x, y, -distance);
        let (screen, depth) = (lens.project(point).to_screen(SIZE).unwrap(), lens.project(point).depth().unwrap());
        assert_close(lens.unproject(screen, depth, SIZE).unwrap(), point);
        assert_close(lens.ray(screen, SIZE).unwrap().at(distance - lens.near()).unwrap(), point);
    }

    #[test]
    fn projective_products_apply_in_turn(lens in projection(), view in rigid::<3>(), a in affine::<3>(), p in point::<3>()) {
        assert_close((lens * view * a * p).to_array(), lens.project(view * (a * p)).to_array());
        assert_eq!(Projective::IDENTITY * a, Projective::from(a));
    }

    #[test]
    fn a_pinhole_follows_opencv(pose in rigid::<3>(), [x, y] in uniform(-3.0..3.0), distance in 1.0..9.0_f64) {
        let world = pose * Point3::new(x, y, -distance);
        let seen = Affine3::from_rows(pose.to_extrinsics()) * world;
        assert_close(seen, Point3::new(x, -y, distance));
        let [u, v, w] = LENS.to_rows().map(|row| Vector3::from(row).dot(seen.to_vector()));
        let lens = Projection::pinhole(LENS, SIZE, 0.1, 100.0).unwrap();
        assert_close(on_screen(lens * pose.inverse() * world), [u / w + 0.5, v / w + 0.5]);
        assert_close(lens.intrinsics(SIZE).unwrap().to_rows(), LENS.to_rows());
    }

    #[test]
    fn extrinsics_give_back_the_pose(pose in rigid::<3>()) {
        assert_close(Rigid3::from_extrinsics(pose.to_extrinsics()).unwrap().to_affine(), pose.to_affine());
        let typed = pose.to_extrinsics().map(|row| row.map(|entry| (entry * 1000.0).round() / 1000.0));
        assert!(Rigid3::from_extrinsics(typed).unwrap().rotation.angle_to(pose.rotation) < Angle::degrees(0.2));
    }
}

#[test]
fn the_top_left_of_the_view_is_the_screens_origin() {
    let perspective = Projection::perspective(Angle::degrees(90.0), 2.0, 1.0, 9.0).unwrap();
    let orthographic = Projection::orthographic(12.0, 6.0, 1.0, 9.0).unwrap();
    let shifted = Projection::orthographic_off_center([-6.0, 0.0], [0.0, 3.0], 1.0, 9.0).unwrap();
    for lens in [perspective, orthographic, shifted] {
        assert_close(on_screen(lens.project(Point3::new(-6.0, 3.0, -3.0))), [0.0, 0.0]);
        assert_close(lens.aspect(), 2.0);
    }
    assert_close(on_screen(shifted.project(Point3::new(0.0, 0.0, -3.0))), [640.0, 480.0]);
}

#[test]
fn a_centred_camera_has_its_principal_point_between_pixels() {
    let lens = Projection::perspective(Angle::degrees(90.0), 640.0 / 480.0, 1.0, 9.0).unwrap();
    let Intrinsics { fx, fy, cx, cy } = lens.intrinsics(SIZE).unwrap();
    assert_close([fx, fy, cx, cy], [240.0, 240.0, 319.5, 239.5]);
    assert_eq!(Projection::orthographic(1.0, 1.0, 0.0, 1.0).unwrap().intrinsics(SIZE), None);
}

#[test]
fn what_has_no_position_gives_none() {
    let lens = Projection::perspective(Angle::degrees(60.0), 1.0, 0.1, f64::INFINITY).unwrap();
    assert_eq!(lens.project(Point3::new(0.0, 0.0, 1.0)).to_screen(SIZE), None);
    assert_eq!(lens.project(Point3::ORIGIN).to_screen(SIZE), None);
    assert_eq!(lens.distance(0.0), f64::INFINITY);
    assert_eq!(lens.unproject(ScreenPoint::new(1.0, 1.0), 0.0, SIZE), None);
    assert_eq!(lens.unproject(ScreenPoint::new(1.0, 1.0), 0.5, [0, 480]), None);
}

#[test]
fn pixels_are_half_open_squares() {
    assert_eq!(ScreenPoint::pixel_center(639, 0), ScreenPoint::new(639.5, 0.5));
    assert_eq!(ScreenPoint::new(639.9, 0.0).to_pixel(SIZE), Some([639, 0]));
    for x in [-0.1, 640.0, f64::NAN] {
        assert_eq!(ScreenPoint::new(x, 0.0).to_pixel(SIZE), None);
    }
    assert_eq!(ScreenPoint::new(0.0, 0.0).to_cartesian(SIZE), Point2::new(-320.0, 240.0));
}

#[test]
fn bad_parameters_are_named() {
    let perspective =
        |fov, aspect, near, far| Projection::perspective(Angle::degrees(fov), aspect, near, far);
    let cases = [
        (
            perspective(180.0, 1.0, 1.0, 2.0),
            "field of view must be more than 0° and less than 180°, not 180°",
        ),
        (perspective(f64::NAN, 1.0, 1.0, 2.0), "field of view"),
        (perspective(60.0, 0.0, 1.0, 2.0), "aspect ratio"),
        (perspective(60.0, 1.0, 0.0, 2.0), "near distance must be positive"),
        (perspective(60.0, 1.0, 2.0, 2.0), "far distance (2) must be greater"),
        (perspective(60.0, 1.0, 1.0, f64::NAN), "far distance (NaN)"),
        (perspective(1e-320, 1.0, 1.0, 2.0), "too extreme"),
        (Projection::orthographic(-1.0, 1.0, 0.0, 1.0), "width"),
        (
            Projection::orthographic(1.0, 1.0, 0.0, f64::INFINITY),
            "far plane must be positive and finite",
        ),
        (Projection::pinhole(LENS, [640, 0], 1.0, 2.0), "image's height"),
        (Projection::pinhole(Intrinsics { fy: -1.0, ..LENS }, SIZE, 1.0, 2.0), "focal length fy"),
        (Projection::pinhole(Intrinsics { cx: f64::NAN, ..LENS }, SIZE, 1.0, 2.0), "not finite"),
    ];
    for (result, cause) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

#[test]
fn extrinsics_that_are_not_rigid_are_refused() {
    for scale in [[2.0; 3], [1.0, 1.0, -1.0], [0.0; 3], [f64::NAN; 3]] {
        assert_eq!(Rigid3::from_extrinsics(Affine3::scale(scale).to_rows()), None);
    }
}
