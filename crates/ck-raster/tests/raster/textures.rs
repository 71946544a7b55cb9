//! Sampling, against the rules of OpenGL in `f64`.

use std::sync::Mutex;

use ck_raster::{
    Draw, Encoding, F32, Filter, Footprint, Fragment, Frame, Image, Mesh, Premultiplied, Rgba,
    Sampler, Shader, Simd, Srgba8, Texture, Topology, Vec2, Vertex, Wrap,
};

use crate::levels::agreed;
use crate::random::Random;
use crate::reference::decode;

const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];
const SIZES: [[u32; 2]; 7] = [[1, 1], [2, 1], [1, 9], [7, 5], [16, 16], [33, 18], [47, 64]];

/// Samples at one place for each pixel of a row, and notes the results at full precision.
struct Lookup<'a> {
    texture: &'a Texture,
    sampler: Sampler,
    places: &'a [Footprint],
    results: Mutex<Vec<[f32; 4]>>,
}

impl Shader for Lookup<'_> {
    type Vertex = ();
    type Varyings = ();

    fn vertex<S: Simd>(&self, _: &Vertex<S, ()>) {}

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, ()>) -> Premultiplied<F32<S>> {
        let columns = fragment.position().x.to_array().map(|x| x as usize);
        let lanes = |part: fn(Footprint) -> Vec2| {
            let parts = columns.map(|column| part(self.places[column]));
            let [x, y] = [parts.map(|part| part.x), parts.map(|part| part.y)];
            Vec2::new(F32::from_array(fragment.simd(), x), F32::from_array(fragment.simd(), y))
        };
        let at = Footprint { uv: lanes(|at| at.uv), dx: lanes(|at| at.dx), dy: lanes(|at| at.dy) };
        let color = self.texture.sample(self.sampler, at);
        let parts = [color.rgb.x, color.rgb.y, color.rgb.z, color.alpha].map(F32::to_array);
        for (lane, column) in columns.into_iter().enumerate() {
            self.results.lock().unwrap()[column] = parts.map(|part| part[lane]);
        }
        color.premultiplied()
    }
}

fn sample(texture: &Texture, sampler: Sampler, places: &[Footprint]) -> Vec<[f32; 4]> {
    let cover = Mesh::new(Topology::Points, [[0.0, 0.0, 0.5]]).unwrap();
    agreed(|renderer| {
        let results = Mutex::new(vec![[f32::NAN; 4]; places.len()]);
        let shader = Lookup { texture, sampler, places, results };
        let draw = Draw::new(&cover, &shader).with_width(Draw::MAX_WIDTH);
        renderer.render(&Frame::new([places.len() as u32, 1]), &[draw]).unwrap();
        shader.results.into_inner().unwrap()
    })
}

struct Level {
    size: [i64; 2],
    texels: Vec<[f64; 4]>,
}

fn weighted_sum(terms: impl IntoIterator<Item = (f64, [f64; 4])>) -> [f64; 4] {
    terms
        .into_iter()
        .fold([0.0; 4], |sum, (weight, texel)| std::array::from_fn(|i| sum[i] + weight * texel[i]))
}

impl Level {
    fn all(image: &Image, encoding: Encoding) -> Vec<Self> {
        let plain = |byte: u8| f64::from(byte) / 255.0;
        let color = |byte| if encoding == Encoding::Srgb { decode(byte) } else { plain(byte) };
        let texels =
            image.pixels().iter().map(|p| [color(p.r), color(p.g), color(p.b), plain(p.a)]);
        let finest = Self { size: image.size().map(i64::from), texels: texels.collect() };
        std::iter::successors(Some(finest), |level| (level.size != [1, 1]).then(|| level.halved()))
            .collect()
    }

    /// Each texel is the mean of the area that it covers.
    fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        let share = |axis: usize, coarse: i64, fine: i64| {
            let (old, new) = (self.size[axis], size[axis]);
            let overlap =
                ((coarse + 1) * old).min((fine + 1) * new) - (coarse * old).max(fine * new);
            overlap.max(0) as f64 / old as f64
        };
        let texel = |at: i64| {
            let [x, y, width] = [at % size[0], at / size[0], self.size[0]];
            let shares = (0..).map(|fine| share(0, x, fine % width) * share(1, y, fine / width));
            weighted_sum(shares.zip(self.texels.iter().copied()))
        };
        Self { size, texels: (0..size[0] * size[1]).map(texel).collect() }
    }

    fn texel(&self, at: [f64; 2], wrap: [Wrap; 2]) -> [f64; 4] {
        let [x, y] = [0, 1].map(|axis| {
            let (at, side) = (at[axis].floor() as i64, self.size[axis]);
            match wrap[axis] {
                Wrap::Repeat => at.rem_euclid(side),
                Wrap::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
                Wrap::Clamp => at.clamp(0, side - 1),
            }
        });
        self.texels[(y * self.size[0] + x) as usize]
    }

    fn filter(&self, uv: Vec2, filter: Filter, wrap: [Wrap; 2]) -> [f64; 4] {
        let [x, y] = [0, 1].map(|axis| f64::from(uv.to_array()[axis]) * self.size[axis] as f64);
        if filter == Filter::Nearest {
            return self.texel([x, y], wrap);
        }
        let sides = |at: f64| {
            [(at - 0.5, 1.0 - (at - 0.5).rem_euclid(1.0)), (at + 0.5, (at - 0.5).rem_euclid(1.0))]
        };
        let row = |(y, down): (f64, f64)| {
            sides(x).map(|(x, across)| (across * down, self.texel([x, y], wrap)))
        };
        weighted_sum(sides(y).into_iter().flat_map(row))
    }
}

fn expected(levels: &[Level], sampler: Sampler, uv: Vec2, detail: f64) -> [f64; 4] {
    let filter = if detail > 0.0 { sampler.minify } else { sampler.magnify };
    let detail = detail.clamp(0.0, levels.len() as f64 - 1.0);
    let at = |level: f64| levels[level as usize].filter(uv, filter, sampler.wrap);
    match sampler.mipmap {
        None => at(0.0),
        Some(Filter::Nearest) => at(detail.round()),
        Some(Filter::Linear) => weighted_sum([
            (1.0 - detail.fract(), at(detail.floor())),
            (detail.fract(), at(detail.ceil())),
        ]),
    }
}

fn samplers() -> impl Iterator<Item = Sampler> {
    let filters = [Filter::Nearest, Filter::Linear];
    (0..36).map(move |n| Sampler {
        magnify: filters[n % 2],
        minify: filters[n / 2 % 2],
        mipmap: [None, Some(Filter::Nearest), Some(Filter::Linear)][n / 4 % 3],
        wrap: [WRAPS[n / 12], WRAPS[(n / 12 + n) % 3]],
        anisotropy: 1,
    })
}

/// A place in or around a texture, and its level of detail. Neither is on a filter's step.
fn place(random: &mut Random, size: [u32; 2]) -> (Footprint, f64) {
    let [u, v] = [(); 2].map(|()| (random.int(-3000..3000) as f32 + 0.5) / 1024.0);
    let detail = random.int(-2..8) as f32 + random.pick(&[0.1, 0.3, 0.6, 0.9]);
    let (sin, cos) = libm::sincosf(random.real(0.0..6.3));
    let long = Vec2::new(cos / size[0] as f32, sin / size[1] as f32) * libm::exp2f(detail);
    let [dx, dy] = random.pick(&[[long, long * 0.3], [long * -0.9, long]]);
    (Footprint { uv: Vec2::new(u, v), dx, dy }, detail.into())
}

#[test]
fn every_sampler_matches_the_reference() {
    let random = &mut Random(1);
    for (size, encoding) in
        SIZES.into_iter().flat_map(|size| [(size, Encoding::Srgb), (size, Encoding::Linear)])
    {
        let image = random.image(size);
        let (levels, texture) = (Level::all(&image, encoding), Texture::new(image, encoding));
        for sampler in samplers() {
            let (places, details): (Vec<_>, Vec<_>) = (0..100).map(|_| place(random, size)).unzip();
            for ((found, at), detail) in
                sample(&texture, sampler, &places).iter().zip(&places).zip(details)
            {
                let expected = expected(&levels, sampler, at.uv, detail);
                // Positions and levels of detail have 8 bits below the point.
                let is_close =
                    found.iter().zip(expected).all(|(&a, b)| (f64::from(a) - b).abs() < 0.006);
                assert!(is_close, "{texture:?}, {sampler:?}, {at:?}: {found:?}, not {expected:?}");
                let Rgba { rgb, alpha } = texture.sample_one(sampler, *at);
                assert_eq!([rgb.x, rgb.y, rgb.z, alpha], *found);
            }
        }
    }
}

#[test]
fn white_and_opaque_are_exactly_one_under_every_filter() {
    let random = &mut Random(2);
    for size in SIZES {
        let texture =
            Texture::from(Image::from_fn(size, |_, _| Srgba8::opaque(255, 0, 255)).unwrap());
        for sampler in samplers() {
            let places = [(); 32].map(|()| place(random, size).0);
            assert_eq!(sample(&texture, sampler, &places), [[1.0, 0.0, 1.0, 1.0]; 32]);
        }
    }
}

#[test]
fn coordinates_that_are_not_finite_count_as_zero() {
    let texture = Texture::from(Random(3).image([7, 5]));
    let at = |u, v| Footprint { uv: Vec2::new(u, v), ..Footprint::default() };
    for sampler in samplers() {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let found = sample(&texture, sampler, &[at(bad, 0.3), at(0.3, bad)]);
            assert_eq!(
                found,
                sample(&texture, sampler, &[at(0.0, 0.3), at(0.3, 0.0)]),
                "{bad}, {sampler:?}"
            );
        }
    }
}

#[test]
fn any_footprint_gives_a_colour() {
    let random = &mut Random(4);
    let texture = Texture::from(random.image([33, 18]));
    let odd = [
        f32::NAN,
        f32::INFINITY,
        f32::MIN,
        f32::MAX,
        3e9,
        -3e9,
        8_388_607.5,
        -1e-40,
        -1e-9,
        -0.0,
        1.0,
    ];
    for sampler in samplers() {
        let places = [(); 200].map(|()| {
            let [uv, dx, dy] = [(); 3].map(|()| Vec2::new(random.pick(&odd), random.pick(&odd)));
            Footprint { uv, dx, dy }
        });
        assert!(
            sample(&texture, sampler, &places)
                .as_flattened()
                .iter()
                .all(|part| (0.0..=1.0).contains(part))
        );
    }
}

#[test]
fn anisotropy_keeps_stripes_that_run_along_a_long_footprint_and_averages_those_across_it() {
    let stripes = Image::from_fn([64, 64], |x, y| {
        Srgba8::opaque(255 * (x / 2 % 2) as u8, 255 * (y / 2 % 2) as u8, 255)
    });
    let texture = Texture::from(stripes.unwrap());
    let at = |length: f32| Footprint {
        uv: Vec2::new(3.0, 3.0) / 64.0,
        dx: Vec2::new(1.0 / 64.0, 0.0),
        dy: Vec2::new(0.0, length / 64.0),
    };
    let sharp = Sampler { anisotropy: 16, ..Sampler::TRILINEAR };
    assert_eq!(sample(&texture, Sampler::TRILINEAR, &[at(8.0)]), [[0.5, 0.5, 1.0, 1.0]]);
    // Side by side, so that lanes need different numbers of samples.
    let found = sample(&texture, sharp, &[at(8.0), at(1.0), at(f32::NAN), at(12.0)]);
    assert_eq!([found[0], found[3]], [[1.0, 0.5, 1.0, 1.0]; 2]);
    assert_eq!(found[1], [1.0; 4]);
    assert!(found[2].iter().all(|part| part.is_finite()));
}
