//! The textbook rasterizer: one primitive, one pixel and one sample at a time, in `i64` and `f64`.

use ck_raster::{Blend, Cull, Depth, Frame, Image, Rect, Rgba, Samples, Srgba8, Vec3, Winding};

use crate::levels::Data;
use crate::sketch::Sketch;

/// A position in 256ths of a pixel, and a depth.
type Corner = ([i64; 2], f64);

/// A primitive's part of one sample.
#[derive(Clone, Copy)]
struct Hit {
    pixel: [i32; 2],
    sample: usize,
    depth: f64,
}

/// The standard sample positions, in sixteenths of a pixel.
fn positions(samples: Samples) -> &'static [[i64; 2]] {
    match samples {
        Samples::One => &[[8, 8]],
        Samples::Four => &[[6, 2], [14, 6], [2, 10], [10, 14]],
    }
}

fn snap(position: Vec3) -> Corner {
    (
        [position.x, position.y].map(|part| (f64::from(part) * 256.0).round() as i64),
        position.z.into(),
    )
}

/// Positive where `p` is to the right of the way from `a` to `b`, with y down.
fn edge(a: [i64; 2], b: [i64; 2], p: [i64; 2]) -> i64 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn triangle([a, b, c]: [Corner; 3], samples: Samples, within: Rect) -> Vec<Hit> {
    let (b, c) = if edge(a.0, b.0, c.0) < 0 { (c, b) } else { (b, c) };
    let (area, edges) = (edge(a.0, b.0, c.0), [(b.0, c.0), (c.0, a.0), (a.0, b.0)]);
    let low = |axis: usize| (a.0[axis].min(b.0[axis]).min(c.0[axis]) >> 8) as i32;
    let high = |axis: usize| (a.0[axis].max(b.0[axis]).max(c.0[axis]) >> 8) as i32 + 1;
    let mut hits = Vec::new();
    for y in low(1).max(within.top)..high(1).min(within.bottom) {
        for x in low(0).max(within.left)..high(0).min(within.right) {
            for (sample, [right, down]) in positions(samples).iter().enumerate() {
                let p = [i64::from(x) * 256 + right * 16, i64::from(y) * 256 + down * 16];
                let inside = edges.iter().all(|&(from, to)| {
                    let (is_top, is_left) = (from[1] == to[1] && from[0] < to[0], to[1] < from[1]);
                    edge(from, to, p) > 0 || edge(from, to, p) == 0 && (is_top || is_left)
                });
                if inside {
                    let [_, u, v] = edges.map(|(from, to)| edge(from, to, p) as f64 / area as f64);
                    let depth = a.1 + u * (b.1 - a.1) + v * (c.1 - a.1);
                    hits.push(Hit { pixel: [x, y], sample, depth });
                }
            }
        }
    }
    hits
}

/// The rectangle that reaches `across` to each side of a segment.
fn rectangle(
    from: Corner,
    to: Corner,
    across: [i64; 2],
    samples: Samples,
    within: Rect,
) -> Vec<Hit> {
    let [a, b, c, d] = [(from, 1), (to, 1), (to, -1), (from, -1)]
        .map(|(([x, y], depth), side)| ([x + side * across[0], y + side * across[1]], depth));
    [triangle([a, b, c], samples, within), triangle([a, c, d], samples, within)].concat()
}

/// The midpoint algorithm, reduced to the first octant by swaps. Both ends are lit.
pub(crate) fn midpoint_line([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> Vec<[i32; 2]> {
    if (y1 - y0).abs() > (x1 - x0).abs() {
        return midpoint_line([y0, x0], [y1, x1]).into_iter().map(|[y, x]| [x, y]).collect();
    }
    if x1 < x0 {
        return midpoint_line([x1, y1], [x0, y0]).into_iter().rev().collect();
    }
    let (dx, dy) = (x1 - x0, (y1 - y0).abs());
    let (mut pixels, mut y, mut decision) = (Vec::new(), y0, 2 * dy - dx);
    for x in x0..=x1 {
        pixels.push([x, y]);
        if decision > 0 {
            y += (y1 - y0).signum();
            decision -= 2 * dx;
        }
        decision += 2 * dy;
    }
    pixels
}

fn thin_line(from: Corner, to: Corner, within: Rect) -> Vec<Hit> {
    let [start, end] = [from, to].map(|(at, _)| at.map(|part| (part >> 8) as i32));
    let pixels = midpoint_line(start, end);
    let steps = pixels.len() - 1;
    let depth = |step: usize| from.1 + (to.1 - from.1) * step as f64 / steps as f64;
    let hits = (0..steps).map(|step| Hit { pixel: pixels[step], sample: 0, depth: depth(step) });
    hits.filter(|hit| within.contains(hit.pixel)).collect()
}

fn cover(sketch: &Sketch, corners: &[Corner], samples: Samples, within: Rect) -> Vec<Hit> {
    let half = f64::from(sketch.width) * 128.0;
    match *corners {
        [a, b, c] => {
            let is_front = (edge(a.0, b.0, c.0) > 0) == (sketch.front == Winding::Clockwise);
            let is_culled = sketch.cull == if is_front { Cull::Front } else { Cull::Back };
            if is_culled { Vec::new() } else { triangle([a, b, c], samples, within) }
        }
        [from, to] if samples == Samples::One && sketch.width <= 1.0 => thin_line(from, to, within),
        [from, to] => {
            let [dx, dy] = [0, 1].map(|axis| (to.0[axis] - from.0[axis]) as f64);
            let across = [dy, -dx].map(|part| (part * half / libm::hypot(dx, dy)).round() as i64);
            rectangle(from, to, across, samples, within)
        }
        _ => {
            let (([x, y], depth), half) = (corners[0], half.round() as i64);
            rectangle(([x - half, y], depth), ([x + half, y], depth), [0, half], samples, within)
        }
    }
}

/// Calls `visit` with the primitive, the colour, the index of the sample and the depth of each hit.
fn rasterize(
    sketch: &Sketch,
    size: [u32; 2],
    samples: Samples,
    mut visit: impl FnMut(usize, Rgba, usize, f64),
) {
    let within = Rect::new([0, 0], size).intersection(sketch.scissor);
    let corners: Vec<_> = sketch.mesh.positions().iter().map(snap).collect();
    for (primitive, corners) in corners.chunks(sketch.mesh.topology().corners()).enumerate() {
        let color = sketch.mesh.attributes().get(primitive * corners.len()).unwrap();
        for Hit { pixel, sample, depth } in cover(sketch, corners, samples, within) {
            if (0.0..=1.0).contains(&depth) && !sketch.paint.has_hole(pixel, color) {
                let pixel = (pixel[1] * size[0] as i32 + pixel[0]) as usize;
                visit(primitive, color, pixel * positions(samples).len() + sample, depth);
            }
        }
    }
}

pub(crate) fn data(size: [u32; 2], sketches: &[Sketch]) -> Data {
    let mut data: Data = vec![(0.0, None); (size[0] * size[1]) as usize];
    for (draw, sketch) in sketches.iter().enumerate() {
        rasterize(sketch, size, Samples::One, |primitive, color, pixel, depth| {
            let counts = match sketch.blend {
                Blend::Opaque => sketch.depth == Depth::TestAndWrite,
                _ => sketch.depth != Depth::Off && color.alpha >= 0.5,
            };
            if counts && depth as f32 >= data[pixel].0 {
                data[pixel] = (depth as f32, Some((draw, primitive)));
            }
        });
    }
    data
}

pub(crate) fn picture(frame: &Frame, sketches: &[Sketch]) -> Image {
    let samples = positions(frame.samples).len();
    let count = (frame.size[0] * frame.size[1]) as usize * samples;
    let Srgba8 { r, g, b, a } = frame.background;
    let alpha = f64::from(a) / 255.0;
    let background = [decode(r) * alpha, decode(g) * alpha, decode(b) * alpha, alpha];
    let (mut colors, mut depths) = (vec![background; count], vec![0.0; count]);
    for run in sketches.chunk_by(|a, b| a.blend == Blend::ByDepth && b.blend == Blend::ByDepth) {
        let mut layers = Vec::new();
        for sketch in run {
            rasterize(sketch, frame.size, frame.samples, |_, color, sample, depth| {
                if sketch.depth == Depth::Off || depth >= depths[sample] {
                    if sketch.depth == Depth::TestAndWrite && sketch.blend != Blend::ByDepth {
                        depths[sample] = depth;
                    }
                    let alpha = if sketch.blend == Blend::Opaque { 1.0 } else { color.alpha };
                    layers.push((sample, depth, [color.rgb.x, color.rgb.y, color.rgb.z, alpha]));
                }
            });
        }
        if run[0].blend == Blend::ByDepth {
            layers.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
        for (sample, _, front) in layers {
            let (front, back) = (front.map(f64::from), colors[sample]);
            colors[sample] = std::array::from_fn(|i| front[i] + (1.0 - front[3]) * back[i]);
        }
    }
    let mut pixels = colors.chunks(samples).map(resolve);
    Image::from_fn(frame.size, |_, _| pixels.next().unwrap()).unwrap()
}

fn resolve(samples: &[[f64; 4]]) -> Srgba8 {
    let [r, g, b, a] = std::array::from_fn(|i| samples.iter().map(|color| color[i]).sum::<f64>());
    match (a / samples.len() as f64 * 255.0).round() as u8 {
        0 => Srgba8::TRANSPARENT,
        alpha => Srgba8::new(encode(r / a), encode(g / a), encode(b / a), alpha),
    }
}

/// From an sRGB byte to linear light.
pub(crate) fn decode(byte: u8) -> f64 {
    let value = f64::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

fn encode(linear: f64) -> u8 {
    let curve = 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055;
    (255.0 * if linear <= 0.003_130_8 { 12.92 * linear } else { curve }).round() as u8
}
