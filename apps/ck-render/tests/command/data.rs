//! Depth, normals, masks and the camera's JSON.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::fixture::{BLUE, FLAT, Folder, GREEN, RED, extent};

/// The header of a `.npy` file, and its 32-bit values.
pub(crate) fn npy(file: &[u8]) -> (String, Vec<u32>) {
    let (header, values) = file[10..].split_at(u16::from_le_bytes([file[8], file[9]]).into());
    let values = values.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes));
    (String::from_utf8_lossy(header).trim().into(), values.collect())
}

/// The bytes of a PNG's pixels, as they are stored.
fn stored(file: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes
}

fn numbers(rows: &Value) -> Vec<String> {
    let rows = rows.as_array().unwrap().iter();
    rows.flat_map(|row| row.as_array().unwrap()).map(Value::to_string).collect()
}

#[test]
#[ignore = "needs Python with NumPy and Pillow"]
fn numpy_unprojects_depth_onto_a_plane_and_a_sphere() {
    let folder = Folder::new();
    folder.write("unproject.py", include_str!("unproject.py"));
    let report = folder.shell("python3 unproject.py");
    assert_eq!(report.lines().count(), 5, "{report}");
}

#[test]
fn data_alone_draws_no_picture() {
    let folder = Folder::new();
    folder.run("axes.gltf --size 30x20 --depth d.npy --normals n.npy --mask m.npy", 0);
    assert_eq!(folder.names(), ["axes.gltf", "cube.bin", "d.npy", "m.npy", "n.npy"]);
    for (name, kind, shape, count) in [
        ("d.npy", "f4", "20, 30", 600),
        ("n.npy", "f4", "20, 30, 3", 1800),
        ("m.npy", "u4", "20, 30", 600),
    ] {
        let (header, values) = npy(&folder.read(name));
        assert_eq!(
            header,
            format!("{{'descr': '<{kind}', 'fortran_order': False, 'shape': ({shape})}}")
        );
        assert_eq!(values.len(), count);
    }
}

#[test]
fn the_mask_and_its_boxes_are_those_of_the_picture_whatever_the_samples() {
    let folder = Folder::new();
    folder.run(&format!("axes.gltf {FLAT} --samples 4 --mask m.npy --meta m.json"), 0);
    let (picture, (_, mask), meta) =
        (folder.picture(""), npy(&folder.read("m.npy")), folder.json("m.json"));
    let id =
        |pixel| [RED, GREEN, BLUE].iter().position(|it| it == pixel).map_or(0, |it| it as u32 + 1);
    assert!(picture.pixels().iter().map(id).eq(mask.iter().copied()));
    for (part, color) in [RED, GREEN, BLUE].into_iter().enumerate() {
        let ([left, top, right, bottom], found) =
            (extent(&picture, color).unwrap(), &meta["parts"][part]);
        assert_eq!(found["box"], json!([left, top, right - left, bottom - top]));
        assert_eq!(found["pixels"], picture.pixels().iter().filter(|&&it| it == color).count());
        assert_eq!((&found["id"], &found["path"]), (&json!(part + 1), &json!(format!("[{part}]"))));
    }
    assert_eq!([&meta["K"][0][2], &meta["K"][1][2]], [99.5, 49.5]);
}

#[test]
fn the_camera_of_one_run_reproduces_its_picture() {
    let folder = Folder::new();
    for (subject, camera) in [
        ("axes.gltf", ""),
        ("axes.gltf", "--up z --azimuth 200 --zoom 1.5"),
        ("axes.gltf", "--eye 9,4,7 --intrinsics 150,170,60.25,70"),
        ("--demo robots", ""),
    ] {
        let up = if camera.contains("--up") { "--up z" } else { "" };
        folder.run(&format!("{subject} --size 160x120 {camera} -o first.png --meta m.json"), 0);
        let meta = folder.json("m.json");
        let intrinsics = [0, 4, 2, 5].map(|at| numbers(&meta["K"])[at].clone()).join(",");
        let extrinsics = numbers(&meta["world_to_camera"])[..12].join(",");
        let given = format!("{up} --intrinsics {intrinsics} --extrinsics {extrinsics}");
        folder.run(&format!("{subject} --size 160x120 {given} -o second.png"), 0);
        assert!(folder.open("first.png") == folder.open("second.png"), "{subject} {camera}");
    }
}

#[test]
fn a_depth_png_has_its_scale_in_the_json_and_never_wraps() {
    let folder = Folder::new();
    let both = |flags: &str, warning: &str| {
        let command = format!("axes.gltf --size 60x40 --target 1.5,1.5,1.5 {flags}");
        let unscaled = command.split("--depth-scale").next().unwrap();
        folder.run(&format!("{unscaled} --depth d.npy"), 0);
        folder.says(&format!("{command} --depth d.png --meta d.json"), 0, warning);
        let steps = stored(folder.read("d.png"));
        let steps = steps.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes));
        let depths = npy(&folder.read("d.npy")).1.into_iter().map(f32::from_bits);
        let pairs: Vec<(u16, f32)> = steps.zip(depths).collect();
        assert!(pairs.iter().all(|&(steps, depth)| (steps == 0) == (depth == 0.0)));
        assert!(pairs.iter().any(|&(steps, _)| steps > 0));
        (folder.json("d.json")["depth_scale"].as_f64().unwrap(), pairs)
    };
    for (flags, expected) in [
        ("--eye 0,0,20", 0.001),
        ("--eye 0,0,9e4 --fov 0.004", 10.0),
        ("--ortho --depth-scale 0.5", 0.5),
    ] {
        let (scale, pairs) = both(flags, "");
        assert_eq!(scale, expected);
        let error =
            |&(steps, depth): &(u16, f32)| (f64::from(steps) - f64::from(depth) / scale).abs();
        assert!(pairs.iter().all(|pair| error(pair) <= 0.5));
    }
    let (_, pairs) = both("--eye 0,0,20 --depth-scale 1e-5", "raise --depth-scale");
    assert!(pairs.iter().all(|&(steps, _)| steps == 0 || steps == u16::MAX));
}

#[test]
fn a_mask_png_holds_ids_and_a_normals_png_the_colours_of_normal_shading() {
    let folder = Folder::new();
    folder.run(&format!("axes.gltf {FLAT} --mask m.npy"), 0);
    folder.run(&format!("axes.gltf {FLAT} --mask m.png --normals n.png"), 0);
    assert!(
        stored(folder.read("m.png")).into_iter().map(u32::from).eq(npy(&folder.read("m.npy")).1)
    );
    let (found, expected) = (folder.open("n.png"), folder.picture("--shading normals"));
    assert!(found.as_bytes().iter().zip(expected.as_bytes()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn no_value_depends_on_threads() {
    let folder = Folder::new();
    for threads in [1, 3] {
        let files =
            ["depth", "normals", "mask"].map(|it| format!("--{it} {threads}/{it}.npy")).join(" ");
        folder.run(&format!("--demo robots --size 320x240 --threads {threads} {files}"), 0);
    }
    assert!(folder.tree("1") == folder.tree("3"));
}
