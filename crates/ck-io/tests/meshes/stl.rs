use ck_io::scene::Srgba8;
use ck_io::scene::math::Vector3;

use crate::fixtures::Solid;
use crate::inspect::*;

fn patched(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = cube().binary_stl();
    file[at..][..bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let ring = Solid::ring(4);
    let clean = String::from_utf8(ring.text_stl()).unwrap();
    let more = [
        clean.replace('\n', " "),
        clean.replace("normal 0 0 0", "normal -1.#IND00 nan 0"),
        clean.replace("end", "end "),
        clean.replace("solid part", "solid \0\0"),
    ];
    for file in respellings(clean.as_bytes()).into_iter().chain(more.map(Vec::from)) {
        assert_is(&load("a.stl", file), &ring);
    }
}

#[test]
fn each_solid_is_a_part() {
    let one = String::from_utf8(cube().text_stl()).unwrap();
    let text = format!("{one}solid empty\nendsolid\n{}", one.to_uppercase());
    let model = load("a.stl", text);
    assert_eq!(paths(&model), ["part/part", "PART/PART"]);
    assert_eq!((positions(&model).len(), model.up), (72, Vector3::Z));
}

#[test]
fn binary_files_load_whatever_their_header_and_tail() {
    let tail = |bytes: &[u8]| [patched(0, b"solid part\n"), bytes.into()].concat();
    let uncounted = [patched(80, &[0; 4]), patched(80, &[0xFF; 4])];
    for file in [tail(b""), tail(b"\r\n"), tail(&[0; 100])].into_iter().chain(uncounted) {
        assert_is(&load("a.stl", file), &cube());
    }
    assert_is(&load("a.bin", patched(0, b"solid facet vertex")), &cube());
    let model = try_load("a.stl", patched(80, &[5]), &[]).unwrap();
    assert_is(&model, &cube());
    assert_eq!(
        warnings(&model),
        ["a.stl: byte 80: the header counts 5 triangles, but all 12 are read"]
    );
}

#[test]
fn colors_follow_either_custom() {
    let (red, blue) = (Srgba8::opaque(255, 0, 0), Srgba8::opaque(0, 0, 255));
    let colored = |header: &[u8], first: u16, others: u16| {
        let mut file = patched(0, header);
        for (at, record) in file[84..].chunks_mut(50).enumerate() {
            record[48..].copy_from_slice(&if at == 0 { first } else { others }.to_le_bytes());
        }
        load("a.stl", file)
    };
    let expected = [[red; 3].as_slice(), &[blue; 33]].concat();
    assert_colors(&colored(b"", 0xFC00, 0x801F), &expected);
    assert_colors(&colored(b"COLOR=\0\0\xFF\xFF", 0x001F, 0x8000), &expected);
    assert_eq!(shapes(&colored(b"COLOR=\0\0\xFF\xFF", 0, 0))[0].material.color, blue.into());
    assert!(shapes(&colored(b"", 0x2020, 0))[0].mesh.colors().is_none());
}

#[test]
fn damage_is_refused_with_its_place() {
    assert_eq!(
        refusal("a.stl", &patched(0, b"solid part")[..564]),
        "a.stl: byte 564: the file is cut short: its header counts 12 triangles, but it ends after 9"
    );
    assert_eq!(
        refusal("a.stl", patched(84 + 50 + 12, &f32::NAN.to_le_bytes())),
        "a.stl: byte 134: triangle 2 has a corner at [NaN, -1.0, -1.0], which is not finite"
    );
    let text = String::from_utf8(cube().text_stl()).unwrap();
    let lines = |count: usize| text.split_inclusive('\n').take(count).collect::<String>();
    assert_eq!(
        refusal("a.stl", lines(12)),
        "a.stl: line 12: the facet is cut short: it ends with no \"endfacet\""
    );
    assert_eq!(
        refusal("a.stl", lines(5) + "endloop"),
        "a.stl: line 6: the facet has 2 vertices, and needs 3"
    );
    assert_eq!(
        warnings(&try_load("a.stl", lines(15), &[]).unwrap()),
        ["a.stl: line 9: no \"endsolid\" follows this facet, so the file may be cut short"]
    );
}

#[test]
fn a_file_that_is_read_in_pieces_arrives_whole() {
    let (folder, ring) = (tempfile::tempdir().unwrap(), Solid::ring(220));
    std::fs::write(folder.path().join("a.stl"), ring.binary_stl()).unwrap();
    assert_is(&ck_io::load(folder.path().join("a.stl")).unwrap(), &ring);
}
