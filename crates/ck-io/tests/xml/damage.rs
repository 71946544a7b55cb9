//! XML as people save it, and as it should never be.

use ck_io::MemoryFiles;

use crate::collada_materials::textured;
use crate::files::*;
use crate::kinematics::arm;

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = robot(&format!("<!-- a -- b & c -->\n{}", ball("épaule")));
    let declared = |label| format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\n{text}");
    let wide = format!("\u{feff}{}", declared("UTF-16"));
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        format!("\n  {}", declared("UTF-8")).into_bytes(),
        declared("UTF-16").into_bytes(),
        declared("ISO-8859-1").chars().map(|character| character as u8).collect(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('é', "&#xE9;").into_bytes(),
    ] {
        assert!(clean("r.urdf", bytes).scene.find("épaule").is_some());
    }
}

#[test]
fn bad_xml_is_refused_with_its_line() {
    assert_refused(
        "r.urdf",
        "<robot>\n<link name='a'>\n</robot>",
        "line 3: the file is not valid XML",
    );
    assert_refused("r.urdf", "<robot>\n<link name='a'>\n", "<link> on line 2 is never closed");
    assert_refused("r.urdf", "\n\r\n\r<sdf/>", "line 4: <sdf> should be <robot>");
    let entities = r#"<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><COLLADA>&b;</COLLADA>"#;
    assert_refused("a.dae", entities, "defines XML entities");
}

#[test]
fn deep_trees_load_up_to_the_limit() {
    let nested = |depth| {
        dae(
            "",
            TRIANGLE,
            &format!("{}{INSTANCE}{}", "<node>".repeat(depth), "</node>".repeat(depth)),
        )
    };
    assert_eq!(clean("a.dae", nested(9_000)).scene.node_count(), 9_003);
    assert_refused("a.dae", &nested(100_000), "limit of 10000 levels");

    let piece = |i: usize| {
        let ends = [i, i + 1].map(|end| end.to_string());
        let mimic = format!("<mimic joint=\"j{}\"/>", i + 1);
        let more = if i < 19_999 { &mimic } else { "" };
        format!("<link name=\"{}\"/>", i + 1)
            + &joint(&format!("j{i}"), "continuous", [&ends[0], &ends[1]], more)
    };
    let chain = robot(&(ball("0") + &(0..20_000).map(piece).collect::<String>()));
    assert_eq!(clean("r.urdf", chain).scene.joints().count(), 20_000);
}

/// Loads damaged copies. Words are swapped more often than bytes, so that most copies are still XML.
fn mutate(name: &str, text: &str) {
    const WORDS: [&str; 9] =
        ["", "0", "-1", "3", "4294967295", "1e308", "nan", "é", "99999999999999999999"];
    let files = MemoryFiles::new().with("my wood.png", png());
    let mut random = fastrand::Rng::with_seed(1);
    let mut below = |end: usize| random.usize(..end);
    let words: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let [mut loaded, mut refused] = [0; 2];
    for _ in 0..3000 {
        let mut copy: Vec<String> = words.iter().map(|&word| word.into()).collect();
        for _ in 0..=below(3) {
            let (word, other) = (&mut copy[below(words.len())], words[below(words.len())]);
            let new =
                if below(3) == 0 { &other[..other.len() - 1] } else { WORDS[below(WORDS.len())] };
            word.replace_range(..word.len() - 1, new);
        }
        let mut bytes = copy.concat().into_bytes();
        let at = below(bytes.len());
        match below(16) {
            0 => bytes.truncate(at),
            1 => bytes[at] = below(256) as u8,
            _ => {}
        }
        match load_among(name, bytes, &files) {
            Ok(_) => loaded += 1,
            Err(error) => {
                assert!(error.to_string().starts_with(name), "{error}");
                refused += 1;
            }
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, and {refused} were refused");
}

#[test]
fn mutated_collada_never_panics() {
    let holed = r##"<polygons><input semantic="VERTEX" source="#v" offset="0"/><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons></mesh>"##;
    mutate("a.dae", &textured().replace("</mesh>", holed));
}

#[test]
fn mutated_urdf_never_panics() {
    mutate("r.urdf", &arm());
}
