//! Angles, rotations and rigid transforms.

use ck_math::*;
use proptest::array::uniform;

use crate::sample::*;

in_2d_and_3d! {
    laws! {
        #[test]
        fn rigid_transforms_agree_with_their_matrices([a, b] in uniform(rigid::<D>()), p in point::<D>()) {
            assert_close(a * p, a.to_affine() * p);
            assert_close(a * p.to_vector(), a.to_affine() * p.to_vector());
            assert_close((a * b).to_affine(), a.to_affine() * b.to_affine());
            assert_close(a.inverse().to_affine(), a.to_affine().inverse().unwrap());
        }

        #[test]
        fn rigid_transforms_keep_distance_and_handedness(a in rigid::<D>(), [p, q] in uniform(point::<D>())) {
            assert_close((a * p).distance(a * q), p.distance(q));
            assert_close(a.to_affine().determinant(), 1.0);
        }

        #[test]
        fn a_rigid_transform_is_the_product_of_its_factors(a in rigid::<D>()) {
            assert_eq!(a.translation_factor() * a.rotation_factor(), a);
        }

        #[test]
        fn slerp_joins_its_ends([a, b] in uniform(rigid::<D>()), t in 0.0..1.0) {
            assert_close(a.slerp(b, 0.0).to_affine(), a.to_affine());
            assert_close(a.slerp(b, 1.0).to_affine(), b.to_affine());
            assert_close(a.slerp(a, t).to_affine(), a.to_affine());
            assert_close(a.slerp(b, t).origin(), a.origin().lerp(b.origin(), t));
        }

        #[test]
        fn between_turns_one_direction_into_another([u, v] in uniform(vector::<D>()), nudge in -18.0..0.0) {
            for to in [v, u, -u, -u * 3.0, v * libm::exp10(nudge) - u] {
                let turned = Turn::<D>::between(u, to).unwrap() * u;
                assert_close(turned.normalized().unwrap(), to.normalized().unwrap());
            }
        }
    }
}

laws! {
    #[test]
    fn slerp_has_constant_speed_on_the_shorter_arc([a, b] in uniform(rotation::<3>()), t in 0.0..1.0) {
        let whole = a.angle_to(b).to_degrees();
        let negated = Rotation3::from_xyzw(b.to_xyzw().map(|c| -c)).unwrap();
        assert!(whole <= 180.0);
        for between in [a.slerp(b, t), a.slerp(negated, t)] {
            assert_close(a.angle_to(between).to_degrees(), whole * t);
            assert_close(between.angle_to(b).to_degrees(), whole * (1.0 - t));
        }
    }

    #[test]
    fn rotations_survive_their_other_forms([a, b] in uniform(rotation::<3>())) {
        for rotation in [a, a * b] {
            assert_eq!(Rotation3::from_xyzw(rotation.to_xyzw()).unwrap().to_xyzw(), rotation.to_xyzw());
            let (axis, angle) = rotation.to_axis_angle();
            assert_close(Rotation3::from_axis_angle(axis, angle).axes(), rotation.axes());
        }
    }

    #[test]
    fn look_at_points_minus_z_at_the_target([eye, target] in uniform(point::<3>()), up in vector::<3>()) {
        let view = Rigid3::look_at(eye, target, up).unwrap().inverse();
        assert_close(view * eye, Point3::ORIGIN);
        assert_close(view * target, Point3::new(0.0, 0.0, -eye.distance(target)));
        assert_close((view * up).x(), 0.0);
        assert!((view * up).y() > 0.0);
    }
}

#[test]
fn right_angles_are_exact() {
    let turns =
        [-90.0, 0.0, 90.0, 180.0, 270.0, 360.0].map(|degrees| Angle::degrees(degrees).sin_cos());
    assert_eq!(turns, [(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)]);
    assert_close(
        [Angle::degrees(30.0).sin(), Angle::degrees(60.0).cos(), Angle::degrees(45.0).tan()],
        [0.5, 0.5, 1.0],
    );
}

#[test]
fn positive_turns_are_counter_clockwise() {
    let quarter = Angle::QUARTER_TURN;
    assert_eq!(Rotation2::from_angle(quarter) * Vector2::X, Vector2::Y);
    assert_close(Rotation3::about_x(quarter) * Vector3::Y, Vector3::Z);
    assert_close(Rotation3::about_y(quarter) * Vector3::Z, Vector3::X);
    assert_close(Rotation3::about_z(quarter) * Vector3::X, Vector3::Y);
}

#[test]
fn a_plane_slerp_crosses_the_half_turn() {
    let [from, to] = [170.0, -150.0].map(|degrees| Rotation2::from_angle(Angle::degrees(degrees)));
    assert_close(from.slerp(to, 0.5).angle().to_degrees(), -170.0);
}

#[test]
fn long_chains_of_rotations_do_not_drift() {
    let step = Rotation3::from_axis_angle(Vector3::new(1.0, 2.0, 3.0), Angle::degrees(0.7));
    let chain = (0..200_000).fold(Rotation3::IDENTITY, |chain, _| chain * step);
    assert!((Vector::from(chain.to_xyzw()).length() - 1.0).abs() < 1e-15);
}

#[test]
fn quaternions_are_normalized_or_refused() {
    assert_eq!(Rotation3::from_xyzw([0.0, 0.0, 0.0, 5.0]), Some(Rotation3::IDENTITY));
    assert_eq!(Rotation3::from_xyzw([0.0; 4]), None);
    assert_eq!(Rotation3::from_xyzw([0.0, f64::NAN, 0.0, 1.0]), None);
    assert_eq!(Rotation3::from_axis_angle(Vector3::ZERO, Angle::QUARTER_TURN), Rotation3::IDENTITY);
}

#[test]
fn look_at_names_what_is_wrong() {
    let (eye, target) = (Point3::new(0.1, 0.2, 0.3), Point3::ORIGIN);
    assert_eq!(Rigid3::look_at(eye, eye, Vector3::Y), Err(LookAtError::EyeAtTarget));
    assert_eq!(
        Rigid3::look_at(eye, target, Vector3::new(1.0, 2.0, 3.0)),
        Err(LookAtError::UpAlongView)
    );
    assert_eq!(Rigid3::look_at(eye, target, Vector3::ZERO), Err(LookAtError::UpAlongView));
    assert_eq!(
        Rigid3::look_at(Point3::new(f64::NAN, 0.0, 0.0), target, Vector3::Y),
        Err(LookAtError::NotFinite)
    );
}
