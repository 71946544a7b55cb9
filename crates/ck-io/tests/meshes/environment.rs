//! Radiance panoramas.

use ck_io::scene::{Environment, Scene, Srgba8, ToneMap, View};
use ck_io::{Error, ErrorKind, Limit};

fn load(header: &str, pixels: &[u8]) -> Result<Environment, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.hdr");
    std::fs::write(&path, [header.as_bytes(), pixels].concat()).unwrap();
    ck_io::load_environment(path)
}

#[test]
fn a_panorama_shows_its_linear_colours_whichever_program_wrote_it() {
    for program in ["RADIANCE", "RGBE"] {
        let header = format!("#?{program}\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n");
        let environment = load(&header, &[128, 64, 0, 129].repeat(8)).unwrap();
        let mut view = View::new([4, 4]).with_environment(environment).with_tone_map(ToneMap::None);
        view.shows_environment = true;
        assert_eq!(
            Scene::new().render(&view).unwrap().pixel(1, 1),
            Some(Srgba8::opaque(255, 188, 0))
        );
    }
}

#[test]
fn a_bad_panorama_is_refused_with_its_name_and_the_cause() {
    for (header, kind, cause) in [
        ("", ErrorKind::Unsupported, "not a Radiance picture"),
        ("version https://git-lfs", ErrorKind::Unsupported, "Git LFS"),
        ("#?RADIANCE\n\n-Y 2 +X 4\n", ErrorKind::Invalid, "ends too soon"),
        ("#?RADIANCE\n\n-Y two +X 4\n", ErrorKind::Invalid, "cannot be decoded"),
        ("#?RADIANCE\n\n-Y 0 +X 4\n", ErrorKind::Empty, "no pixels"),
        ("#?RADIANCE\n\n-Y 50000 +X 100000\n", ErrorKind::TooLarge(Limit::Texels), "16384×8192"),
    ] {
        let error = load(header, &[]).unwrap_err();
        let message = error.to_string();
        assert!(
            error.kind() == kind && message.contains("sky.hdr: ") && message.contains(cause),
            "{message}"
        );
    }
}
