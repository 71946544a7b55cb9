//! A stroke font for labels.
//!
//! A glyph is a list of strokes with spaces between. A stroke is a run of points, and a point is two
//! digits: x, then y. Descenders end at y = 0, the baseline is 2, small letters reach 6 and capitals 8.

use ck_scene::math::{Point2, Vector2};

/// A step of the grid along x and y, where capitals are 1 high.
const STEP: [f64; 2] = [0.145, 1.0 / 6.0];
/// The steps between two glyphs.
const GAP: f64 = 1.7;

#[rustfmt::skip]
fn glyph(character: char) -> &'static str {
    match character {
        'A' => "022842 1434",              'a' => "16364542 441403123243",
        'B' => "02083847463505 3544433202", 'b' => "0802 0516364543321203",
        'C' => "4738180703123243",         'c' => "4536160503123243",
        'D' => "02082846442202",           'd' => "4842 4536160503123243",
        'E' => "48080242 0535",            'e' => "044445361605031242",
        'F' => "480802 0535",              'f' => "38281712 0636",
        'G' => "47381807031232434525",     'g' => "46413010 4536160503123243",
        'H' => "0208 4248 0545",           'h' => "0802 0516364542",
        'I' => "0222 0828 1218",           'i' => "0206 07",
        'J' => "3833221203",               'j' => "161100 17",
        'K' => "0208 4804 1542",           'k' => "0802 3603 1432",
        'L' => "080242",                   'l' => "080312",
        'M' => "0208346862",               'm' => "0602 0516263532 3546566562",
        'N' => "02084248",                 'n' => "0602 0516364542",
        'O' => "120307183847433212",       'o' => "120305163645433212",
        'P' => "02083847463505",           'p' => "0600 0516364543321203",
        'Q' => "120307183847433212 2451",  'q' => "4640 4536160503123243",
        'R' => "02083847463505 2542",      'r' => "0602 042636",
        'S' => "473818070615354443321203", 's' => "4616051434433202",
        'T' => "0848 2822",                't' => "18132232 0636",
        'U' => "080312324348",             'u' => "0603123243 4642",
        'V' => "082248",                   'v' => "062246",
        'W' => "0812365268",               'w' => "0612355266",
        'X' => "0248 0842",                'x' => "0246 0642",
        'Y' => "082548 2522",              'y' => "0622 461000",
        'Z' => "08480242",                 'z' => "06460242",
        '0' => "120307183847433212",       '1' => "172822 0242",
        '2' => "0718384746030242",         '3' => "07183847463525 354443321203",
        '4' => "32380444",                 '5' => "480805354443321203",
        '6' => "38180703123243443505",     '7' => "084812",
        '8' => "15060718384746351504031232434435",
        '9' => "12324347381807061545",
        '.' => "02", ',' => "1201", ':' => "02 05", '·' => "05", '°' => "1807162718",
        '+' => "0545 2327", '-' => "0545", '=' => "0444 0646", '<' => "470543", '≥' => "084604 0242",
        '(' => "19070311", ')' => "09171301",
        'θ' => "120307182837332212 0535",
        _ => "",
    }
}

/// The segments of a line of text that starts at the origin, and its width. Capitals are 1 high.
pub(super) fn layout(text: &str) -> (Vec<[Point2; 2]>, f64) {
    let (mut segments, mut pen) = (Vec::new(), 0.0);
    for character in text.chars() {
        // Thin marks need room on both sides to be seen.
        let padding = if ".,:·".contains(character) { 0.6 } else { 0.0 };
        pen += padding;
        let mut width = if character == ' ' { 1.4 } else { 0.0_f64 };
        for stroke in glyph(character).split_whitespace() {
            let (pairs, _) = stroke.as_bytes().as_chunks();
            let steps =
                pairs.iter().map(|pair: &[u8; 2]| pair.map(|digit| f64::from(digit - b'0')));
            width = steps.clone().fold(width, |width, [x, _]| width.max(x));
            let points = steps.map(|[x, y]| Point2::new((pen + x) * STEP[0], (y - 2.0) * STEP[1]));
            if let [_] = pairs {
                // A lone point is a dot.
                let up = Vector2::Y * STEP[1];
                segments.extend(points.map(|point| [point - up * 0.2, point + up * 0.8]));
            } else {
                segments.extend(points.clone().zip(points.skip(1)).map(<[Point2; 2]>::from));
            }
        }
        pen += width + padding + GAP;
    }
    (segments, (pen - GAP).max(0.0) * STEP[0])
}
