//! Seeded damage to small files: each is refused or gives a sound mesh of a size to match.

use crate::fixtures::Solid;
use crate::inspect::*;

const OBJ: &str = "mtllib a.mtl\no box\nv 0 0 0 1 0 0\nv 3 0 0\nv 1 1 0\nv 0 3 1\nvt 0 1\nvn 0 0 1\n\
    g side\nusemtl paint\ns 1\nf 1/1/1 2/1/1 3//1 -1/-1\ns off\nf 1 2 \\\n4\nl 1 2 3\np 4\n";
const MTL: &str =
    "newmtl paint\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2 2 1 -clamp on a.png\nmap_d -imfchan r b.png\n";
const PLY: &str = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4\n\
    property float x\nproperty float y\nproperty float z\nproperty float nx\nelement face 1\n\
    property list uchar int vertex_indices\nproperty list uchar float texcoord\n\
    property int texnumber\nproperty uchar red\nproperty uchar green\nelement tristrips 1\n\
    property list int int vertex_indices\nelement edge 1\nproperty int vertex1\n\
    property int vertex2\nend_header\n0 0 0 1\n3 0 0 1\n1 1 0 0\n0 3 1 1\n\
    4 0 1 2 3 8 0 0 1 0 1 1 0 1 0 255 0\n5 0 1 2 3 -1\n0 1\n";

const TOKENS: [&[u8]; 12] = [
    b"-1",
    b"0",
    b"4294967295",
    b"99999999",
    b"1e308",
    b"nan",
    b"\\\n",
    b"\n",
    b"/",
    b" #",
    b"\xFF\xFF\xFF\x7F",
    "é".as_bytes(),
];

fn mutants(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut below = move |end: usize| random.u32(..end as u32) as usize;
    let count = std::env::var("CK_MUTATIONS").map_or(2000, |count| count.parse().unwrap());
    (0..count).map(move |_| {
        let mut file = file.to_vec();
        for _ in 0..=below(4) {
            let (at, from) = (below(file.len() + 1), below(file.len() + 1));
            let (removed, added) = match below(8) {
                0 => (file.len(), Vec::new()),
                1 => (below(20), Vec::new()),
                2 => (0, file[from..].iter().take(below(60)).copied().collect()),
                3 | 4 => (1, vec![below(256) as u8]),
                _ => {
                    let token = TOKENS[below(TOKENS.len())];
                    ([0, 1, token.len()][below(3)], token.into())
                }
            };
            file.splice(at..file.len().min(at + removed), added);
        }
        file
    })
}

/// Damages `file`, which `load` reads.
fn survives(file: &[u8], load: impl Fn(&[u8]) -> Result<ck_io::Model, ck_io::Error>) {
    assert_eq!(warnings(&load(file).unwrap()), [""; 0]);
    let mut loaded = 0;
    for mutant in mutants(file) {
        let Ok(model) = load(&mutant) else { continue };
        loaded += 1;
        let corners = positions(&model);
        assert!(corners.len() < 10 * file.len());
        assert!(corners.as_flattened().iter().all(|part| part.is_finite()));
        for normals in shapes(&model).iter().filter_map(|shape| shape.mesh.normals()) {
            let is_sound = normals.iter().all(|normal| (normal.dot(normal) - 1.0).abs() < 1e-3);
            assert!(is_sound, "{}", mutant.escape_ascii());
        }
    }
    assert!(loaded > 20);
}

fn with_files(name: &str, model: &[u8], library: &[u8]) -> Result<ck_io::Model, ck_io::Error> {
    let image = png([1, 1], |_, _| ck_io::scene::Srgba8::WHITE);
    try_load(name, model, &[("a.mtl", library), ("a.png", &image), ("b.png", &image)])
}

#[test]
fn obj() {
    survives(OBJ.as_bytes(), |model| with_files("a.obj", model, MTL.as_bytes()));
}

#[test]
fn mtl() {
    survives(MTL.as_bytes(), |library| with_files("a.obj", OBJ.as_bytes(), library));
}

#[test]
fn stl() {
    for file in [cube().binary_stl(), cube().text_stl()] {
        survives(&file, |model| try_load("a.stl", model, &[]));
    }
}

#[test]
fn ply() {
    let ring = Solid::ring(3);
    for file in [PLY.into(), ring.ply("binary_little_endian"), ring.ply("binary_big_endian")] {
        survives(&file, |model| with_files("a.ply", model, b""));
    }
}

#[test]
fn hdr() {
    // One row as a run in each channel, and one as a pixel with a mark that repeats it.
    let file = b"#?RADIANCE\nEXPOSURE=2\n\n-Y 2 +X 8\n\
        \x02\x02\x00\x08\x88\x80\x88\x40\x88\x00\x88\x81\x80\x40\x00\x81\x01\x01\x01\x07";
    let load = |bytes: &[u8]| ck_io::load_environment_bytes("a.hdr", bytes);
    load(file).unwrap();
    let refusals: Vec<_> = mutants(file).filter_map(|mutant| load(&mutant).err()).collect();
    assert!(refusals.len() > 20 && refusals.iter().all(|it| it.to_string().starts_with("a.hdr: ")));
}
