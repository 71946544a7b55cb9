//! `--views`.

use crate::fixture::{FLAT, Folder};
use crate::models::ROBOT;

const LINES: [&str; 4] = [
    r#"{"camera": {"eye": [1, 2, 4]}, "joints": {"shoulder": 1.2}, "size": [50, 40]}"#,
    r#"{"hidden": ["base/shoulder"], "size": [40, 40], "shading": "normals"}"#,
    r#"{"size": [40, 40]}"#,
    r#"{"camera": {"azimuth": 100, "ortho": true}, "size": [30, 40]}"#,
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("arm.urdf", ROBOT);
    folder
}

#[test]
fn each_line_gives_the_picture_of_its_view_file_whatever_came_before() {
    let folder = folder();
    folder.write("lines.jsonl", LINES.join("\n"));
    folder.run("arm.urdf --views lines.jsonl --background #321", 0);
    for (frame, line) in LINES.iter().enumerate() {
        folder.write("one.json", line);
        folder.run("arm.urdf --view one.json --background #321", 0);
        assert!(folder.open("arm.png") == folder.open(&format!("arm-000{frame}.png")), "{line}");
    }
}

#[test]
fn lines_may_be_saved_in_any_usual_way_or_piped() {
    let folder = folder();
    folder.feed("arm.urdf --views - -o clean/{frame}.png", LINES.join("\n"));
    let windows = format!("\u{feff}{} \r\n\r\n", LINES.join("\r\n\r\n  "));
    folder.write("8.jsonl", &windows);
    folder.write("16.jsonl", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["8", "16"] {
        folder.run(&format!("arm.urdf --views {name}.jsonl -o {name}/{{frame}}.png"), 0);
        assert!(folder.tree(name) == folder.tree("clean") && folder.files(name).len() == 4);
    }
}

#[test]
fn lines_lie_over_the_view_file_and_may_name_the_model() {
    let folder = folder();
    let lens = r#""intrinsics": [60, 60, 90, 40]"#;
    folder.write(
        "base.json",
        format!(r#"{{"camera": {{"azimuth": 9, {lens}}}, "joints": {{"shoulder": 1}}}}"#),
    );
    folder.write("in/lines.jsonl", r#"{"model": "../arm.urdf", "camera": {"eye": [0, -3, 1]}}"#);
    folder.run(&format!("--views in/lines.jsonl --view base.json {FLAT}"), 0);
    folder.run(
        &format!("arm.urdf {FLAT} --eye 0,-3,1 --intrinsics 60,60,90,40 --joint shoulder=1"),
        0,
    );
    assert!(folder.open("arm.png") == folder.open("arm-0000.png"));
}

#[test]
fn lines_must_agree_on_what_to_draw_unless_the_command_names_it() {
    let (folder, views) = (folder(), "--views lines.jsonl --size 8x8");
    let lines = [
        r#"{"model": "a.glb"}"#,
        r#"{"model": "b.glb"}"#,
        r#"{"demo": "lambert", "parameters": {"orbit": 9}}"#,
    ];
    folder.write("lines.jsonl", lines.join("\n"));
    folder.says(views, 1, "line 2: it names another model");
    for (subject, name) in [("arm.urdf", "arm"), ("--demo trs", "trs")] {
        folder.run(&format!("{subject} {views}"), 0);
        assert!(
            folder.open(&format!("{name}-0000.png")) == folder.open(&format!("{name}-0002.png"))
        );
    }
    folder.write("lines.jsonl", "{\"model\": \"arm.urdf\"}\n{}\n{\"model\": \"./arm.urdf\"}");
    folder.run(views, 0);
    folder.write("lines.jsonl", "{\"demo\": \"trs\"}\n{\"demo\": \"TRS\"}\n{\"demo\": \"none\"}");
    folder.says(views, 1, "line 3: there is no demo");
}

#[test]
fn a_line_that_cannot_be_read_is_named_before_anything_is_drawn() {
    let folder = folder();
    for (lines, message) in [
        ("{}\n\n{\"camera\": {\"fvo\": 3}}", "line 3: camera.fvo: unknown field"),
        ("{}\n{\"size\": [1, ", "line 2: "),
        ("{\n\"time\": 1\n}", "line 1: each view is one JSON object on one line"),
        ("\n", "there are no views"),
    ] {
        folder.write("lines.jsonl", lines);
        folder.says(
            "arm.urdf --views lines.jsonl -o out/{frame}.png",
            1,
            &format!("\"lines.jsonl\": {message}"),
        );
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn a_line_that_does_not_fit_keeps_the_frames_before_it_but_no_movie() {
    let folder = folder();
    folder.write("lines.jsonl", "{}\n{}\n{}\n{\"joints\": {\"shoulder\": 9}}\n{}");
    for output in ["{frame}.png", "all.gif"] {
        let line = format!("arm.urdf --size 8x8 --views lines.jsonl -o out/{output}");
        folder.says(&line, 1, "line 4: joint \"shoulder\": 9 is beyond its limits");
    }
    folder.write("lines.jsonl", LINES.join("\n"));
    folder.says("arm.urdf --views lines.jsonl -o out/all.png", 1, "frame 1 is 40×40 pixels");
    assert_eq!(folder.files("out"), ["0000.png", "0001.png", "0002.png"]);
}
