//! Affine transforms, their inverses, and position-rotation-scale.

use ck_math::*;
use proptest::array::uniform;
use proptest::prelude::*;

use crate::sample::*;

in_2d_and_3d! {
    laws! {
        #[test]
        fn composition_is_application_in_turn([a, b, c] in uniform(affine::<D>()), p in point::<D>()) {
            assert_close((a * b) * p, a * (b * p));
            assert_close((a * b) * c, a * (b * c));
            assert_eq!([a * Affine::IDENTITY, Affine::IDENTITY * a], [a, a]);
        }

        #[test]
        fn different_kinds_compose_in_turn(
            a in affine::<D>(), r in rigid::<D>(), [s, t] in uniform(trs::<D>()), p in point::<D>(),
        ) {
            assert_close([a * r, a * s].map(|both| both * p), [a * (r * p), a * (s * p)]);
            assert_close([r * a, r * s].map(|both| both * p), [r * (a * p), r * (s * p)]);
            assert_close([s * a, s * r, s * t].map(|both| both * p), [s * (a * p), s * (r * p), s * (t * p)]);
            assert_close(s * p.to_vector(), s * p - s * Point::ORIGIN);
        }

        #[test]
        fn a_displacement_moves_with_its_ends(a in affine::<D>(), [p, q] in uniform(point::<D>())) {
            assert_close(a * (q - p), a * q - a * p);
        }

        #[test]
        fn translation_moves_only_points([step, v] in uniform(vector::<D>()), p in point::<D>()) {
            let translation = Affine::translation(step);
            assert_eq!(translation * p, p + step);
            assert_eq!(translation * v, v);
            assert_close(translation.transform_normal(v.to_normal()).unwrap().to_vector(), v.normalized().unwrap());
        }

        #[test]
        fn a_pivot_stays_put(turn in rotation::<D>(), pivot in point::<D>(), v in vector::<D>()) {
            assert_close(Affine::rotation(turn).about(pivot) * (pivot + v), pivot + turn * v);
        }

        #[test]
        fn the_inverse_undoes_at_any_scale(
            a in affine::<D>(), size in prop::sample::select(&[1e-150, 1e-9, 1.0, 1e9, 1e150]),
        ) {
            let scaled = Affine::uniform_scale(size) * a;
            assert_close(scaled.inverse().unwrap() * scaled, Affine::IDENTITY);
        }

        #[test]
        fn a_thin_axis_is_not_singular(a in affine::<D>()) {
            let thin = Affine::scale(std::array::from_fn(|i| if i == 0 { 1e-15 } else { 1.0 }));
            assert_close((thin * a).inverse().unwrap() * thin, a.inverse().unwrap());
            assert_close(thin * (a * thin).inverse().unwrap(), a.inverse().unwrap());
        }

        #[test]
        fn flattening_is_singular_and_no_mirror([a, b] in uniform(affine::<D>()), size in -9.0..9.0) {
            let flat = a * Affine::scale(std::array::from_fn(|i| if i == 0 { 0.0 } else { libm::exp10(size) })) * b;
            assert_eq!(flat.inverse(), None);
            assert!(!flat.is_mirrored());
        }

        #[test]
        fn determinants_multiply([a, b] in uniform(affine::<D>()), factors in scale::<D>()) {
            assert_close((a * b).determinant(), a.determinant() * b.determinant());
            assert_close(Affine::scale(factors).determinant(), factors.iter().product());
            assert_eq!(a.is_mirrored(), a.determinant() < 0.0);
        }

        #[test]
        fn normals_stay_perpendicular_and_on_their_side(a in affine::<D>(), [n, v] in uniform(vector::<D>())) {
            let tangent = v - n * (n.dot(v) / n.length_squared());
            let moved = a.transform_normal(n.to_normal()).unwrap();
            assert_close([moved.dot(a * tangent), moved.length()], [0.0, 1.0]);
            assert!(moved.dot(a * n) > 0.0);
        }

        #[test]
        fn trs_scales_then_turns_then_moves(trs in trs::<D>()) {
            let product = Affine::translation(trs.translation) * Affine::rotation(trs.rotation) * Affine::scale(trs.scale);
            assert_close(trs.to_affine(), product);
            assert_close(trs.local_axes(), Vector::AXES.map(|axis| trs.rotation * axis));
        }

        #[test]
        fn matrices_without_shear_decompose(
            mut trs in trs::<D>(), flattened in uniform::<_, D>(prop::bool::weighted(0.25)),
        ) {
            trs.scale = std::array::from_fn(|i| if flattened[i] { 0.0 } else { trs.scale[i] });
            let found = Trs::<Turn<D>, D>::from_affine(&trs.to_affine()).unwrap();
            assert_close(found.to_affine(), trs.to_affine());
        }

        #[test]
        fn matrices_rounded_to_f32_decompose(trs in trs::<D>()) {
            let rounded = Affine::from_axes(trs.to_affine().axes().map(|axis| axis.to_f32().into()), Point::ORIGIN);
            assert!(Trs::<Turn<D>, D>::from_affine(&rounded).is_some());
        }

        #[test]
        fn matrices_with_shear_do_not_decompose(trs in trs::<D>()) {
            let sheared = trs.to_affine() * Affine::shear(Vector::AXES[0] * 0.001, Vector::AXES[1]);
            assert_eq!(Trs::<Turn<D>, D>::from_affine(&sheared), None);
        }
    }
}

laws! {
    #[test]
    fn normal_rows_are_a_positive_multiple_of_the_inverse_transpose(a in affine::<3>()) {
        let expected = a.inverse().unwrap().axes();
        let found = a.normal_rows().map(Vector3::from);
        let factor = found[0].length() / expected[0].length();
        assert_close(found, expected.map(|row| row * factor));
    }

    #[test]
    fn normal_rows_of_a_uniform_scale_are_its_rotation(turn in rotation::<3>(), size in -30.0..30.0) {
        let scaled = Affine::rotation(turn) * Affine3::uniform_scale(libm::exp10(size));
        assert_close(scaled.normal_rows().map(Vector3::from), turn.inverse().axes());
    }
}

#[test]
fn rows_end_with_the_translation() {
    let rows = [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0, 12.0]];
    let a = Affine3::from_rows(rows);
    assert_eq!(a.origin(), Point3::new(4.0, 8.0, 12.0));
    assert_eq!(a * Vector3::X, Vector3::new(1.0, 5.0, 9.0));
    assert_eq!(a.to_rows(), rows);
}

#[test]
fn a_flattened_surface_keeps_its_normal() {
    let flat = Affine3::scale([2.0, 0.0, 3.0]);
    assert_eq!(flat.normal_rows(), [[0.0; 3], [0.0, 1.0, 0.0], [0.0; 3]]);
    assert_eq!(
        flat.transform_normal(Normal3::new(1.0, -1.0, 1.0)),
        Some(Normal3::new(0.0, -1.0, 0.0))
    );
    assert_eq!(flat.transform_normal(Normal3::new(1.0, 0.0, 0.0)), None);
    assert_eq!(Affine3::uniform_scale(0.0).normal_rows(), [[0.0; 3]; 3]);
}

#[test]
fn a_plain_mirror_decomposes_without_a_turn() {
    for scale in [[-2.0, 3.0, 4.0], [2.0, -3.0, 4.0], [2.0, 3.0, -4.0]] {
        assert_eq!(
            Trs3::from_affine(&Affine::scale(scale)),
            Some(Trs3::IDENTITY.with_scale(scale))
        );
    }
}

#[test]
fn transforms_that_are_not_finite_have_no_inverse_or_factors() {
    for bad in [f64::NAN, f64::INFINITY] {
        for a in
            [Affine3::scale([1.0, bad, 1.0]), Affine3::translation(Vector3::new(bad, 0.0, 0.0))]
        {
            assert!(!a.is_finite());
            assert_eq!((a.inverse(), Trs3::from_affine(&a)), (None, None));
        }
    }
}
