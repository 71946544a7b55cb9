//! Boxes, planes, frustums and view cones.

use std::array::from_fn;

use ck_math::*;
use proptest::array::uniform;
use proptest::prelude::*;

use crate::sample::*;

/// Often a zero of either sign, and sometimes vast or not finite.
fn extreme() -> impl Strategy<Value = f64> {
    let vast = prop::sample::select(&[1e308, -1e308, f64::INFINITY, f64::NEG_INFINITY, f64::NAN]);
    prop_oneof![4 => Just(0.0), 6 => Just(-0.0), 8 => -1.5..1.5, 1 => vast]
}

in_2d_and_3d! {
    laws! {
        #[test]
        fn a_moved_box_is_exactly_the_box_of_its_moved_corners(points in uniform::<_, 3>(point::<D>()), a in affine::<D>()) {
            let bounds = Bounds::from_points(points);
            assert_eq!(bounds.transformed(&a), Bounds::from_points(bounds.corners().map(|corner| a * corner)));
            assert!(points.into_iter().all(|point| bounds.transformed(&a).contains(a * point)));
            assert_eq!(Bounds::EMPTY.transformed(&a), Bounds::EMPTY);
        }

        #[test]
        fn a_moved_box_has_the_bits_of_the_plain_sums_at_any_extreme(
            [p, q, origin] in uniform(uniform::<_, D>(extreme())), axes in uniform::<_, D>(uniform::<_, D>(extreme())),
        ) {
            let ordered = |i: usize| if q[i] < p[i] { [q[i], p[i]] } else { [p[i], q[i]] };
            let [min, max] = [0, 1].map(|end| Point::<D>::from_array(from_fn(|i| ordered(i)[end])));
            let (bounds, a) = (Bounds::new(min, max), Affine::from_axes(axes.map(Vector::from_array), origin.into()));
            let [min, max] = [false, true].map(|is_max| Point::<D>::from_array(from_fn(|j| {
                let term = |i: usize| {
                    let (a, b) = (axes[i][j] * bounds.min()[i], axes[i][j] * bounds.max()[i]);
                    if is_max { if a > b { a } else { b } } else if b < a { b } else { a }
                };
                origin[j] + (1..D).fold(term(0), |sum, i| sum + term(i))
            })));
            let expected = match min.is_finite() && max.is_finite() {
                true => Bounds::new(min, max),
                false if bounds.is_empty() || !a.is_finite() => Bounds::EMPTY,
                false => Bounds::EVERYTHING,
            };
            let bits = |it: Bounds<D>| [it.min(), it.max()].map(|corner| corner.to_array().map(f64::to_bits));
            assert_eq!(bits(bounds.transformed(&a)), bits(expected));
        }

        #[test]
        fn boxes_join_and_meet([p, q, r, s, probe] in uniform(point::<D>())) {
            let (a, b) = (Bounds::from_points([p, q]), Bounds::from_points([r, s]));
            assert_eq!(a.union(b), Bounds::from_points([p, q, r, s]));
            assert_eq!(a.union(Bounds::EMPTY), a);
            assert_eq!(a.intersection(b).contains(probe), a.contains(probe) && b.contains(probe));
            assert_close(a.center() + a.size() / 2.0, a.max());
        }

        #[test]
        fn a_cone_holds_what_is_within_half_its_angle(
            [apex, target] in uniform(point::<D>()), direction in vector::<D>(), degrees in 0.0..400.0,
        ) {
            let off_axis = direction.angle_to(target - apex).unwrap();
            let cone = |field| ViewCone::new(apex, direction, field).unwrap();
            assert_eq!(cone(Angle::degrees(degrees)).contains(target), off_axis.to_degrees() <= degrees / 2.0);
            assert!(cone(Angle::degrees(degrees)).contains(apex));
            assert!(cone(off_axis * 2.0).contains(target));
            assert!(cone(Angle::FULL_TURN).contains(apex - direction));
        }
    }
}

laws! {
    #[test]
    fn a_moved_plane_keeps_its_points_and_its_front([a, b, c, p] in uniform(point::<3>()), m in affine::<3>()) {
        let plane = Plane::through(a, b, c).unwrap();
        let moved = plane.transformed(&m).unwrap();
        assert_close([a, b, c].map(|corner| moved.signed_distance(m * corner)), [0.0; 3]);
        assert_eq!(moved.signed_distance(m * p) > 0.0, plane.signed_distance(p) > 0.0);
    }

    #[test]
    fn a_segment_meets_a_plane_that_parts_its_ends([on, p, q] in uniform(point::<3>()), n in vector::<3>()) {
        let plane = Plane::new(on, n.to_normal()).unwrap();
        let hit = plane.intersection(&Line::segment(p, q).unwrap());
        assert_eq!(hit.is_some(), plane.signed_distance(p) * plane.signed_distance(q) < 0.0);
        assert_close(hit.map_or(0.0, |hit| plane.signed_distance(hit)), 0.0);
    }

    #[test]
    fn a_frustum_holds_what_clip_space_does(
        lens in projection(), view in rigid::<3>(), points in uniform::<_, 32>(point::<3>()),
    ) {
        let frustum = Frustum::new(&(lens * view));
        for point in points {
            assert_eq!(frustum.contains(point), (lens * view * point).is_inside());
            assert_eq!(frustum.intersects(&Bounds::from_points([point])), frustum.contains(point));
        }
    }

    #[test]
    fn a_box_that_touches_the_frustum_is_never_culled(
        lens in projection(), pose in rigid::<3>(), reach in vector::<3>(), depth in 0.01..1.0,
    ) {
        let frustum = Frustum::new(&(lens * pose.inverse()));
        for (x, y, depth) in [(0.0, 0.0, depth), (1.0, 1.0, depth), (0.5, 0.5, 1.0), (0.3, 0.6, depth)] {
            let seen = pose * lens.unproject(ScreenPoint::new(x, y), depth, [1, 1]).unwrap();
            assert!(frustum.intersects(&Bounds::from_points([seen, seen + reach])));
        }
        assert!(frustum.intersects(&Bounds::EVERYTHING));
        assert!(!frustum.intersects(&Bounds::EMPTY));
    }
}

#[test]
fn boxes_never_hold_nan() {
    let (p, bad) = (Point2::new(1.0, 2.0), Point2::new(f64::NAN, 9.0));
    assert_eq!(Bounds::from_points([bad, p, Point2::new(0.0, f64::INFINITY)]), Bounds::new(p, p));
    assert!(Bounds::new(p, bad).is_empty() && Bounds::new(p, Point2::new(5.0, 0.0)).is_empty());
    assert_eq!(Bounds::new(p, p).transformed(&Affine::uniform_scale(f64::NAN)), Bounds::EMPTY);
    assert_eq!((Bounds2::EMPTY.center(), Bounds2::EMPTY.size()), (Point2::ORIGIN, Vector2::ZERO));
    assert_eq!(Bounds2::EMPTY.transformed(&Affine::IDENTITY), Bounds::EMPTY);
    assert_eq!(Bounds2::EVERYTHING.transformed(&Affine::IDENTITY), Bounds::EVERYTHING);
}

#[test]
fn a_parallel_line_misses_a_plane() {
    let ground = Plane::new(Point3::ORIGIN, Normal3::new(0.0, 2.0, 0.0)).unwrap();
    for height in [-1.0, 0.0, 1.0] {
        assert_eq!(
            ground.intersection(&Line::ray(Point3::new(0.0, height, 0.0), Vector3::X).unwrap()),
            None
        );
    }
    assert_eq!(Plane::new(Point3::ORIGIN, Normal3::new(0.0, 0.0, 0.0)), None);
}

#[test]
fn cones_are_right_at_a_half_turn_and_beyond() {
    let compass =
        [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-1.0, 1.0], [-1.0, 0.0], [f64::INFINITY, 0.0]];
    let sees = |degrees| {
        let cone = ViewCone::new(Point2::ORIGIN, Vector2::X, Angle::degrees(degrees)).unwrap();
        compass.map(|target| u8::from(cone.contains(target.into())))
    };
    assert_eq!(sees(0.0), [1, 0, 0, 0, 0, 0]);
    assert_eq!(sees(90.0), [1, 1, 0, 0, 0, 0]);
    assert_eq!(sees(180.0), [1, 1, 1, 0, 0, 0]);
    assert_eq!(sees(270.0), [1, 1, 1, 1, 0, 0]);
    assert_eq!(sees(720.0), [1, 1, 1, 1, 1, 0]);
}

#[test]
fn cones_name_what_is_wrong() {
    let (apex, field) = (Point2::ORIGIN, Angle::QUARTER_TURN);
    assert_eq!(
        ViewCone::new(Point2::new(f64::NAN, 0.0), Vector2::X, field),
        Err(ViewConeError::Apex)
    );
    assert_eq!(ViewCone::new(apex, Vector2::ZERO, field), Err(ViewConeError::Direction));
    assert_eq!(ViewCone::new(apex, Vector2::X, -field), Err(ViewConeError::FieldOfView(-field)));
    assert!(ViewCone::new(apex, Vector2::X, Angle::degrees(f64::NAN)).is_err());
}
