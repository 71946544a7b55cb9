//! Many models in one command.

use std::fs;

use ck_scene::Image;
use serde_json::json;

use crate::fixture::{Folder, text};
use crate::models::{ROBOT, ring};

const GOOD: [&str; 4] = ["a.obj", "a.stl", "deep/er/B.PLY", "deep/robot.urdf"];

/// With [`GOOD`] in `models`, among files that are not for drawing.
fn folder() -> Folder {
    let folder = Folder::new();
    for (name, content) in
        GOOD.iter().zip([ring("obj", 0.2), ring("stl", 0.3), ring("ply", 0.4), ROBOT.into()])
    {
        folder.write(&format!("models/{name}"), content);
    }
    for name in ["notes.txt", "._a.obj", ".git/c.obj"] {
        folder.write(&format!("models/{name}"), "not a model");
    }
    folder
}

#[test]
fn a_folder_gives_each_model_the_picture_that_it_gets_alone() {
    let folder = folder();
    folder.says("models --size 40x30 -o thumbs/{path}.png", 0, "");
    assert_eq!(folder.files("thumbs"), GOOD.map(|name| format!("{name}.png")));
    for name in GOOD {
        folder.run(&format!("models/{name} --size 40x30 -o alone.png"), 0);
        assert!(folder.open("alone.png") == folder.open(&format!("thumbs/{name}.png")), "{name}");
    }
    folder.run("models/ --size 40x30 --threads 5 --memory 1k -o again/", 0);
    assert!(folder.tree("again") == folder.tree("thumbs"));
}

#[test]
fn a_bad_file_is_reported_and_stops_no_other() {
    let folder = folder();
    folder.write("models/cut \"short\".stl", &ring("stl", 0.2)[..500]);
    let output = folder.run("models gone.glb --size 8x8 -o out/{path}.jpg --report log/r.jsonl", 1);
    assert!(text(&output.stderr).ends_with("models: 4 done, 0 skipped, 2 failed\n"));
    assert_eq!(folder.files("out").len(), 4);
    let lines = folder.json_lines("log/r.jsonl");
    let statuses: Vec<_> = lines.iter().map(|line| line["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["done", "done", "failed", "done", "done", "failed"]);
    assert_eq!(
        (&lines[0]["outputs"], &lines[0]["error"]),
        (&json!(["out/a.obj.jpg"]), &json!(null))
    );
    assert_eq!((&lines[5]["input"], &lines[5]["outputs"]), (&json!("gone.glb"), &json!([])));
    assert!(text(&output.stderr).contains(lines[2]["error"].as_str().unwrap()));
}

#[test]
fn a_flag_that_does_not_fit_one_model_fails_that_one_by_name() {
    let folder = folder();
    folder.says("models --size 8x8 --joint shoulder=1 -o out/", 1, "a.stl\": --joint");
    assert_eq!(folder.files("out"), ["deep/robot.urdf.png"]);
    fs::create_dir(folder.path("none")).unwrap();
    folder.says("none", 1, "the folder has no models");
}

#[test]
fn a_flag_that_fits_no_model_is_wrong_usage() {
    let folder = folder();
    for models in ["models/a.obj --report r.jsonl", "models/deep/er", "models"] {
        folder.says(&format!("{models} --size 8x8 --joint knee=1"), 2, "--joint");
    }
    folder.says("models/a.obj gone.glb --size 8x8 --joint knee=1", 1, "gone.glb");
}

#[test]
fn quality_serves_a_contact_sheet_too() {
    let folder = Folder::new();
    for quality in [10, 90] {
        folder.run(
            &format!("axes.gltf --size 40x30 --quality {quality} --contact-sheet {quality}.jpg"),
            0,
        );
    }
    assert!(folder.read("10.jpg").len() < folder.read("90.jpg").len());
}

#[test]
fn a_list_may_be_saved_in_any_usual_way() {
    let folder = folder();
    let absolute = folder.path("models").canonicalize().unwrap().join("a.stl");
    let windows = "\u{feff}models/a.obj \r\n\r\n\"models/a.stl\"\r\n./models/a.obj\r\n";
    let lists: [Vec<u8>; 4] = [
        format!("./models/a.obj\n{}\n", absolute.display()).into(),
        "models/a.obj\0models/a.stl\0".into(),
        windows.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    // Windows has a longer spelling of a canonical path than of the current folder.
    for (index, list) in lists.iter().enumerate().skip(cfg!(windows).into()) {
        folder.feed(&format!("--files-from - --size 8x8 -o {index}/{{path}}.png"), list);
        assert_eq!(folder.files(&index.to_string()), ["models/a.obj.png", "models/a.stl.png"]);
    }
}

#[test]
fn no_input_leads_an_output_out_of_its_folder() {
    let folder = folder();
    folder.write("models/...obj", ring("obj", 0.2));
    folder.run("models/deep/../...obj --size 8x8 -o out/{name}/{{x}}.png --mask out/{path}.png", 0);
    assert_eq!(folder.files("out"), ["...obj/{x}.png", "models/deep/...obj.png"]);
}

#[test]
fn skip_existing_writes_only_what_is_missing_or_empty() {
    let (folder, line) = (folder(), "models --size 8x8 -o out/{path}.png --depth out/{path}.npy");
    folder.run(line, 0);
    let mut expected = folder.tree("out");
    fs::remove_file(folder.path("out/a.obj.npy")).unwrap();
    folder.write("out/a.stl.png", "");
    folder.write("out/a.obj.png", "kept");
    folder.write("models/deep/robot.urdf", "never read");
    let report = text(&folder.run(&format!("{line} --skip-existing --report -"), 0).stdout);
    expected.insert("a.obj.png".into(), "kept".into());
    assert!(folder.tree("out") == expected);
    assert_eq!(
        report.lines().map(|line| line.contains("\"skipped\"")).collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

#[test]
fn a_models_shard_follows_from_the_crc_of_its_path() {
    let folder = folder();
    for shard in 0..3 {
        folder.run(&format!("models --size 8x8 --shard {shard}/3 -o {shard}/"), 0);
    }
    // From Python's zlib.crc32.
    for (name, shard) in GOOD.iter().zip([0, 1, 0, 1]) {
        let is_in = [0, 1, 2].map(|it| folder.path(&format!("{it}/{name}.png")).exists());
        assert_eq!(is_in, [0, 1, 2].map(|it| it == shard), "{name}");
    }
}

#[test]
fn each_model_may_have_a_sequence() {
    let folder = folder();
    folder.run("models/a.obj models/deep/robot.urdf --size 8x8 --turntable 2 -o out/{name}.gif --mask out/{name}/{frame}.npy", 0);
    let expected =
        ["a.gif", "a/0000.npy", "a/0001.npy", "robot.gif", "robot/0000.npy", "robot/0001.npy"];
    assert_eq!(folder.files("out"), expected);
}

#[test]
fn a_contact_sheet_has_each_picture_in_its_cell_with_a_name_below() {
    let folder = folder();
    folder.write("models/zero.obj", "");
    folder.says("models --size 90x40 --contact-sheet all.png --columns 3", 1, "zero.obj");
    assert_eq!(folder.names(), ["all.png", "axes.gltf", "cube.bin", "models"]);
    let sheet = folder.open("all.png");
    assert_eq!(sheet.size(), [8 + 3 * 98, 8 + 2 * 68]);
    let part = |index: u32, down: u32, height: u32| {
        let (left, top) = (8 + index % 3 * 98, 8 + index / 3 * 68 + down);
        Image::from_fn([90, height], |x, y| sheet.pixel(left + x, top + y).unwrap()).unwrap()
    };
    for (index, name) in (0..).zip(GOOD) {
        folder.run(&format!("models/{name} --size 90x40 -o alone.png"), 0);
        assert!(part(index, 0, 40) == folder.open("alone.png"), "{name}");
        assert!(part(index, 40, 20) != part(5, 40, 20));
    }
    assert!(part(4, 0, 40) != part(5, 0, 40));
}

#[test]
fn a_named_models_shard_does_not_depend_on_the_current_folder() {
    let folder = Folder::new();
    (0..8).for_each(|number| folder.write(&format!("in/m{number}.obj"), ring("obj", 0.2)));
    let drawn = ["in", ".", "/"].map(|place| {
        let flags = "--size 8x8 --shard 0/2 -o \"$top/out/{name}.png\" --report -";
        let script = format!("top=$(pwd -P); cd {place}; ck-render \"$top\"/in/*.obj {flags}");
        let inputs = |line: &str| line.split("\"status\"").next().unwrap().to_owned();
        folder.shell(&script).lines().map(inputs).collect::<Vec<_>>()
    });
    assert!(drawn[0] == drawn[1] && drawn[1] == drawn[2], "{drawn:?}");
}

#[test]
fn a_contact_sheet_is_kept_when_resuming_or_when_there_are_no_models() {
    let folder = Folder::new();
    folder.write("sheet.png", "kept");
    folder.write("none.txt", "");
    folder.run("axes.gltf --contact-sheet sheet.png --skip-existing", 0);
    folder.run("--files-from none.txt --contact-sheet sheet.png", 0);
    assert_eq!(folder.read("sheet.png"), b"kept");
    folder.says("axes.gltf --contact-sheet sheet.png --turntable 3", 2, "one picture of each");
}

#[test]
fn numbered_names_that_clash_only_in_a_later_frame_are_refused() {
    let folder = Folder::new();
    ["a.obj", "a1.obj"].iter().for_each(|name| folder.write(name, ring("obj", 0.2)));
    folder.says("a.obj a1.obj --turntable 12 -o {name}{frame:1}.png", 2, "a10.png");
    folder.says("a.obj --turntable 12 -o {frame:2}.png --mask {frame:1}.png", 2, "10.png");
}
