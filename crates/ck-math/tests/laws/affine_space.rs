//! Points, vectors, combinations, lines and triangles.

use ck_math::*;
use proptest::array::uniform;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::sample::*;

in_2d_and_3d! {
    laws! {
        #[test]
        fn vectors_carry_points_to_points([p, q, r] in uniform(point::<D>()), [u, v] in uniform(vector::<D>())) {
            assert_close(p + (q - p), q);
            assert_close((q - p) + (r - q), r - p);
            assert_close((p + u) + v, p + (u + v));
            assert_eq!(p - u, p + -u);
            assert_eq!(p + Vector::ZERO, p);
        }

        #[test]
        fn lerp_is_exact_at_its_ends([p, q] in uniform(point::<D>()), t in -2.0..3.0_f64) {
            assert_eq!([p.lerp(q, 0.0), p.lerp(q, 1.0), p.lerp(p, t)], [p, q, p]);
            assert_close(p.lerp(q, t), p + (q - p) * t);
            assert_close(p.lerp(q, 0.5), p.midpoint(q));
        }

        #[test]
        fn transforms_preserve_combinations(
            mut terms in vec((-2.0..2.0_f64, point::<D>()), 0..8), last in point::<D>(), a in affine::<D>(),
        ) {
            terms.push((1.0 - terms.iter().map(|term| term.0).sum::<f64>(), last));
            let combined = Point::combine(terms.clone()).unwrap();
            assert_close(combined.to_vector(), terms.iter().map(|&(w, p)| w * p.to_vector()).sum());
            assert_close(a * combined, Point::combine(terms.iter().map(|&(w, p)| (w, a * p))).unwrap());
        }

        #[test]
        fn barycentric_coordinates_are_the_weights_at_any_size(
            a in affine::<D>(), [u, v] in uniform(-1.0..2.0_f64), size in prop::sample::select(&[1e-100, 1.0, 1e100]),
        ) {
            let corners = [Point::ORIGIN, Vector::AXES[0].to_point(), Vector::AXES[1].to_point()];
            let triangle = Triangle(corners.map(|corner| Affine::uniform_scale(size) * a * corner));
            let weights = [1.0 - u - v, u, v];
            assert_close(triangle.barycentric(triangle.at(weights).unwrap()).unwrap(), weights);
        }

        #[test]
        fn corners_on_a_line_are_degenerate([p, q, r] in uniform(point::<D>()), t in -2.0..3.0_f64) {
            for corners in [[p, q, p.lerp(q, t)], [p, q, q], [p, p, p], [p, q, Point::from([f64::NAN; D])]] {
                assert_eq!(Triangle(corners).barycentric(r), Err(DegenerateTriangle));
            }
        }

        #[test]
        fn no_point_of_a_line_beats_the_closest([a, b, p] in uniform(point::<D>()), t in -2.0..3.0_f64) {
            for line in [Line::through(a, b), Line::ray(a, b - a), Line::segment(a, b)].map(Option::unwrap) {
                assert_eq!(line.at(line.closest_parameter(p)), Some(line.closest_point(p)));
                assert!(line.at(t).is_none_or(|other| line.distance(p) <= other.distance(p) + 1e-12));
            }
        }
    }
}

#[test]
fn homogeneous_w_tells_points_from_vectors() {
    assert_eq!(Point2::new(2.0, 3.0).to_homogeneous(), [2.0, 3.0, 1.0]);
    assert_eq!(Vector3::new(2.0, 3.0, 4.0).to_homogeneous(), [2.0, 3.0, 4.0, 0.0]);
}

#[test]
fn combinations_need_weights_that_sum_to_one() {
    let p = Point2::new(1.0, 2.0);
    assert_eq!(Point::combine([(0.5, p), (0.25, p)]), Err(CombinationError::WeightSum(0.75)));
    assert_eq!(Point::combine([(1.0, p), (-1.0, p)]), Err(CombinationError::WeightSum(0.0)));
    assert_eq!(Point2::combine([]), Err(CombinationError::WeightSum(0.0)));
    assert!(matches!(Point::combine([(f64::NAN, p)]), Err(CombinationError::WeightSum(_))));
    assert_eq!(
        Point::combine([(0.5, p), (0.5, Point2::new(f64::NAN, 0.0))]),
        Err(CombinationError::NotFinite)
    );
}

#[test]
fn rounded_weights_do_not_move_survey_coordinates() {
    let corners = [0.0, 3.0, 6.0].map(|x| Point2::new(5e6 + x, 5e6));
    let middle = Point::combine(corners.map(|corner| (f64::from(1.0_f32 / 3.0), corner))).unwrap();
    assert!(middle.distance(corners[1]) < 1e-8);
    assert_eq!(Point::centroid(corners), Some(corners[1]));
    assert_eq!(Point2::centroid([]), None);
}

#[test]
fn lines_rays_and_segments_differ_in_range() {
    let (a, b) = (Point2::ORIGIN, Point2::new(2.0, 0.0));
    let reach =
        |line: Option<Line2>| [-1.0, 0.0, 1.0, 2.0].map(|t| line.unwrap().at(t).map(Point2::x));
    assert_eq!(reach(Line::through(a, b)), [Some(-2.0), Some(0.0), Some(2.0), Some(4.0)]);
    assert_eq!(reach(Line::ray(a, b - a)), [None, Some(0.0), Some(2.0), Some(4.0)]);
    assert_eq!(reach(Line::segment(a, b)), [None, Some(0.0), Some(2.0), None]);
    assert_eq!(Line::through(a, a), None);
    assert_eq!(Line::segment(a, a).unwrap().distance(b), 2.0);
}

#[test]
fn lines_cross_only_within_both_ranges() {
    let segment = |a: [f64; 2], b: [f64; 2]| Line::segment(a.into(), b.into()).unwrap();
    let wall = segment([4.0, -1.0], [4.0, 3.0]);
    let short = segment([0.0, 0.0], [2.0, 1.0]);
    let ray = |direction| Line::ray(short.origin(), direction).unwrap();
    for (line, crossing) in [
        (segment([0.0, 0.0], [8.0, 4.0]), Some([4.0, 2.0])),
        (segment([0.0, 0.0], [4.0, 3.0]), Some([4.0, 3.0])),
        (segment([0.0, 0.0], [8.0, 8.0]), None),
        (short, None),
        (ray(short.direction()), Some([4.0, 2.0])),
        (ray(-short.direction()), None),
        (ray(Vector2::Y), None),
        (wall, None),
    ] {
        let crossing = crossing.map(Point2::from_array);
        assert_eq!([line.intersection(&wall), wall.intersection(&line)], [crossing; 2], "{line:?}");
    }
}

#[test]
fn a_counter_clockwise_triangle_faces_the_viewer() {
    let triangle =
        Triangle::new(Point3::ORIGIN, Point3::new(4.0, 0.0, 0.0), Point3::new(0.0, 2.0, 0.0));
    assert_eq!(triangle.normal(), Ok(Normal3::new(0.0, 0.0, 1.0)));
    assert_eq!(triangle.area(), 4.0);
    assert_eq!(triangle.barycentric(Point3::new(1.0, 1.0, 7.0)), Ok([0.25, 0.25, 0.5]));
}

#[test]
fn only_vectors_without_a_direction_fail_to_normalize() {
    for size in [1e-200, 1.0, 1e200] {
        assert_close((Vector2::new(3.0, 4.0) * size).normalized().unwrap(), Vector2::new(0.6, 0.8));
    }
    for bad in [0.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Vector3::new(bad, 0.0, 0.0).normalized(), None);
    }
}
