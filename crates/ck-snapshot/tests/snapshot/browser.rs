//! Writes review pages, and has browser.js drive them in Chromium.

use std::path::Path;

use ck_snapshot::{Image, Review};
use png::ColorType::{Grayscale, Rgba};

use crate::fixtures::{command, gradient, painted, png_file, run, write};

/// A lit ball on a clear background, with a highlight `shine` pixels wide.
fn ball(width: u32, shine: f32) -> Image {
    painted(width, 240, |x, y| {
        let distance = |cx: f32, cy: f32| {
            let (dx, dy) = (x as f32 - cx, y as f32 - cy);
            (dx * dx + dy * dy).sqrt()
        };
        let light = (1.0 - distance(125.0, 80.0) / 190.0).max(0.0);
        let gloss = (1.0 - distance(125.0, 80.0) / shine).max(0.0);
        let [r, g, b] = [60.0, 150.0, 255.0].map(|tint| (tint * light + 200.0 * gloss) as u8);
        [r, g, b, ((100.0 - distance(160.0, 120.0)) * 255.0) as u8]
    })
}

fn pend(folder: &Path, name: &str, old: Option<&[u8]>, new: &[u8]) {
    if let Some(old) = old {
        write(folder.join(format!("snapshots/{name}.snap.png")), old);
    }
    write(folder.join(format!("snapshots/{name}.snap.new.png")), new);
    write(folder.join(format!("snapshots/{name}.snap.new")), "");
    write(folder.join("Cargo.toml"), "");
}

fn one_of_each_kind(folder: &Path) {
    let plain = ball(320, 20.0).to_png();
    pend(folder, "ball", Some(&plain), &ball(320, 45.0).to_png());
    pend(folder, "wider", Some(&plain), &ball(400, 20.0).to_png());
    pend(folder, "corrupt", Some(&plain[..100]), &plain);
    pend(folder, "%3C%2Fscript%3E%3Cscript%3Ealert(1)%3C%2Fscript%3E", None, &plain);

    // Premultiplying by an alpha of 3 would lose these colours.
    let faint = |red| {
        painted(64, 64, |x, y| if (x, y) == (40, 9) { [red, 101, 7, 3] } else { [9, 99, 199, 128] })
    };
    pend(folder, "faint", Some(&faint(200).to_png()), &faint(201).to_png());
    let deep = |low| png_file((1, 1), Grayscale, 16, &[1, low], |_| ());
    pend(folder, "deep", Some(&deep(0)), &deep(1));
}

/// Noise stored under each of PNG's row filters, with the bytes that the page must read from it.
fn each_filter(folder: &Path) {
    use png::Filter::{Avg, NoFilter, Paeth, Sub, Up};
    let noise = (1..=5 * 4 * 4u32).map(|i| (i * i).wrapping_mul(2_654_435_761).to_be_bytes()[0]);
    let noise = Vec::from_iter(noise);
    write(folder.join("noise.bin"), &noise);
    for filter in [NoFilter, Sub, Up, Avg, Paeth] {
        let file = png_file((5, 4), Rgba, 8, &noise, |encoder| encoder.set_filter(filter));
        pend(folder, &format!("{filter:?}"), None, &file);
    }
}

fn a_thousand(folder: &Path) {
    let old = gradient(0, 0).to_png();
    for i in 0..1000 {
        let new = gradient(1 + i / 100, 1 + (i % 100) as u8);
        pend(folder, &format!("n{i}"), Some(&old), &new.to_png());
    }
}

#[test]
#[ignore = "needs chromium on PATH, Node.js, and `npm ci` in this crate's folder"]
fn the_review_page_works_in_chromium() {
    let pages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("review-pages");
    let _ = std::fs::remove_dir_all(&pages);
    let fillers: [(_, fn(&Path)); 4] = [
        ("kinds", one_of_each_kind),
        ("filters", each_filter),
        ("thousand", a_thousand),
        ("empty", |folder| write(folder.join("Cargo.toml"), "")),
    ];
    for (name, fill) in fillers {
        fill(&pages.join(name));
        let review = Review::pending(pages.join(name)).unwrap();
        review.save_html(pages.join(format!("{name}.html"))).unwrap();
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshot/browser.js");
    let (success, output) = run(command("node").arg(script).current_dir(&pages));
    assert!(success, "{output}");
}
