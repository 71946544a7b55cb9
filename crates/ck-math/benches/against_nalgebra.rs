//! The operations that run once per node per frame, each beside the same work in bare nalgebra.

use ck_math::{
    Affine3, Angle, Bounds3, Point3, Projection, Projective, Rotation3, Trs3, Vector3,
    nalgebra as na,
};
use divan::{Bencher, black_box};

/// One count stays in the first-level cache, and one does not.
const COUNTS: [usize; 2] = [100, 100_000];

fn main() {
    divan::main();
}

fn node(index: usize) -> Trs3 {
    let position = Vector3::new(index as f64, 2.0, -3.0);
    Trs3 {
        translation: position,
        rotation: Rotation3::from_axis_angle(position, Angle::degrees(40.0)),
        scale: [1.0, 2.0, 3.0],
    }
}

fn matrix<T: From<Affine3>>(node: Trs3) -> T {
    node.to_affine().into()
}

fn lens() -> Projective {
    Projection::perspective(Angle::degrees(60.0), 1.5, 0.1, 100.0)
        .expect("the parameters are valid")
        .into()
}

/// Times `work` on `count` inputs, with one `shared` value that the compiler cannot see into.
fn run<S, I, O>(
    bencher: Bencher,
    count: usize,
    shared: S,
    input: fn(Trs3) -> I,
    work: impl Fn(&S, &I) -> O,
) {
    let inputs: Vec<I> = (0..count).map(node).map(input).collect();
    let mut outputs = Vec::with_capacity(count);
    bencher.counter(count).bench_local(|| {
        let shared = black_box(&shared);
        outputs.clear();
        outputs.extend(black_box(&inputs).iter().map(|input| work(shared, input)));
        black_box(&outputs);
    });
}

/// Defines a group with one benchmark for each library, from the last three arguments of [`run`].
macro_rules! race {
    ($name:ident, ck($($ck:expr),+), nalgebra($($nalgebra:expr),+)) => {
        mod $name {
            use super::*;

            #[divan::bench(args = COUNTS)]
            fn ck(bencher: Bencher, count: usize) {
                run(bencher, count, $($ck),+);
            }

            #[divan::bench(args = COUNTS)]
            fn nalgebra(bencher: Bencher, count: usize) {
                run(bencher, count, $($nalgebra),+);
            }
        }
    };
}

type Matrix = na::Matrix4<f64>;

race!(
    trs_to_matrix,
    ck((), |node| node, |(), node| node.to_affine()),
    nalgebra(
        (),
        |node| (na::Isometry3::<f64>::from(node.to_rigid()), na::Vector3::from(node.scale)),
        |(), (pose, scale)| pose.to_homogeneous().prepend_nonuniform_scaling(scale)
    )
);

race!(
    compose,
    ck(node(1).to_affine(), matrix::<Affine3>, |parent, child| parent * *child),
    nalgebra(matrix::<Matrix>(node(1)), matrix::<Matrix>, |parent, child| parent * child)
);

race!(
    project_matrix,
    ck(lens(), matrix::<Affine3>, |lens, model| *lens * *model),
    nalgebra(Matrix::from(lens()), matrix::<Matrix>, |lens, model| lens * model)
);

race!(
    move_point,
    ck(node(1).to_affine(), |node| node.translation.to_point(), |a, point| a * *point),
    nalgebra(
        matrix::<na::Affine3<f64>>(node(1)),
        |node| na::Point3::<f64>::from(node.translation.to_point()),
        |a, p| a * p
    )
);

race!(
    invert,
    ck((), matrix::<Affine3>, |(), a| a.inverse()),
    nalgebra((), matrix::<Matrix>, |(), a| a.try_inverse())
);

// The same result by the same sums: a box that holds every moved point, or word that it is not finite.
race!(
    move_box_exactly,
    ck(Bounds3::new(Point3::ORIGIN, Point3::new(2.0, 4.0, 6.0)), matrix::<Affine3>, |bounds, a| {
        bounds.transformed(a)
    }),
    nalgebra(
        (na::Vector3::<f64>::zeros(), na::Vector3::<f64>::new(2.0, 4.0, 6.0)),
        matrix::<Matrix>,
        |(min, max), a| {
            let column = |i| a.fixed_view::<3, 1>(0, i);
            let reach = |i: usize| {
                na::Vector3::<f64>::inf_sup(&(column(i) * min[i]), &(column(i) * max[i]))
            };
            let (x, y, z) = (reach(0), reach(1), reach(2));
            let (low, high) = (x.0 + y.0 + z.0 + column(3), x.1 + y.1 + z.1 + column(3));
            low.iter().chain(&high).all(|part| part.is_finite()).then_some((low, high))
        }
    )
);

// The quickest form, from the centre. Its rounding can leave a corner outside, and it passes NaN on.
race!(
    move_box,
    ck(Bounds3::new(Point3::ORIGIN, Point3::new(2.0, 4.0, 6.0)), matrix::<Affine3>, |bounds, a| {
        bounds.transformed(a)
    }),
    nalgebra(
        (na::Vector3::new(1.0, 2.0, 3.0), na::Vector3::new(1.0, 2.0, 3.0)),
        matrix::<Matrix>,
        |(center, half), a| {
            let linear = a.fixed_view::<3, 3>(0, 0);
            let (center, half) =
                (linear * center + a.fixed_view::<3, 1>(0, 3), linear.abs() * half);
            (center - half, center + half)
        }
    )
);
