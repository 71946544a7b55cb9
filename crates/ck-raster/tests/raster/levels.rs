//! Drawing on every SIMD level, which must all agree, and comparing pictures.

use ck_raster::{DataTarget, Draw, Frame, Image, PrimitiveId, Renderer, Samples, SimdLevel};

pub(crate) fn renderers() -> impl Iterator<Item = Renderer> {
    SimdLevel::available().map(|level| Renderer::with_simd(level).unwrap())
}

/// A frame of this size with one sample, and one with four.
pub(crate) fn frames(size: [u32; 2]) -> [Frame; 2] {
    [Samples::One, Samples::Four].map(|samples| Frame::new(size).with_samples(samples))
}

/// What `run` gives on every level.
#[track_caller]
pub(crate) fn agreed<T: PartialEq>(mut run: impl FnMut(&mut Renderer) -> T) -> T {
    let mut results = renderers().map(|mut renderer| (renderer.simd(), run(&mut renderer)));
    let (first, expected) = results.next().unwrap();
    for (level, found) in results {
        assert!(found == expected, "{level} differs from {first}");
    }
    expected
}

#[track_caller]
pub(crate) fn picture(frame: &Frame, draws: &[Draw]) -> Image {
    agreed(|renderer| renderer.render(frame, draws).unwrap())
}

/// The depth at each pixel, and the draw and primitive that are there.
pub(crate) type Data = Vec<(f32, Option<(usize, usize)>)>;

#[track_caller]
pub(crate) fn data(frame: &Frame, draws: &[Draw]) -> Data {
    agreed(|renderer| data_from(renderer, frame, draws))
}

pub(crate) fn data_from(renderer: &mut Renderer, frame: &Frame, draws: &[Draw]) -> Data {
    let count = frame.region().unwrap().size().iter().product::<u32>() as usize;
    let (mut depths, mut ids) = (vec![f32::NAN; count], vec![PrimitiveId::NONE; count]);
    let target = DataTarget { depths: Some(&mut depths), ids: Some(&mut ids) };
    renderer.render_data(frame, draws, target).unwrap();
    depths.into_iter().zip(ids.into_iter().map(PrimitiveId::get)).collect()
}

/// Fails at the first pixel with a part that is more than `steps` from what is expected.
#[track_caller]
pub(crate) fn assert_close(found: &Image, expected: &Image, steps: u8, case: &str) {
    assert_eq!(found.size(), expected.size(), "{case}");
    let mut parts = found.as_bytes().iter().zip(expected.as_bytes());
    if let Some(part) = parts.position(|(a, b)| a.abs_diff(*b) > steps) {
        let (x, y) = (part as u32 / 4 % found.width(), part as u32 / 4 / found.width());
        panic!("{case}: ({x}, {y}) is {:?}, not {:?}", found.pixel(x, y), expected.pixel(x, y));
    }
}
