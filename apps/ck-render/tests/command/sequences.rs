//! Turntables and animations.

use std::io::Cursor;

use ck_scene::{Image, Srgba8};

use crate::fixture::{BLUE, FLAT, Folder, GREEN, RED, extent};
use crate::models::animated;

/// With `slide.gltf`, in which this node moves.
fn folder_with_animation(node: usize) -> Folder {
    let (folder, (model, keys)) = (Folder::new(), animated(node));
    folder.write("slide.gltf", model);
    folder.write("keys.bin", keys);
    folder
}

fn frames(folder: &Folder, name: &str) -> Vec<Image> {
    folder.tree(name).values().map(|file| Image::from_png(file).unwrap()).collect()
}

/// Each frame of a GIF, with its delay in hundredths of a second.
fn gif_frames(file: &[u8]) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(file).unwrap().into_iter().map(Result::unwrap).map(|frame| {
        let size = [frame.width, frame.height].map(u32::from);
        (Image::from_bytes(size, frame.buffer.into_owned()).unwrap(), frame.delay)
    });
    frames.collect()
}

#[track_caller]
fn assert_inside(image: &Image) {
    for [left, top, right, bottom] in [RED, GREEN, BLUE].iter().filter_map(|&it| extent(image, it))
    {
        assert!(left > 0 && top > 0 && right < image.width() && bottom < image.height());
    }
}

#[test]
fn a_turntable_goes_round_a_given_eyes_target() {
    let folder = Folder::new();
    folder.run(
        &format!("axes.gltf {FLAT} --eye 0,1,20 --target 0,0,0 --turntable 4 -o t/{{frame}}.png"),
        0,
    );
    assert_eq!(folder.files("t"), ["0000.png", "0001.png", "0002.png", "0003.png"]);
    for (frame, eye) in frames(&folder, "t").iter().zip(["0,1,20", "20,1,0", "0,1,-20", "-20,1,0"])
    {
        assert!(*frame == folder.picture(&format!("--eye {eye} --target 0,0,0")), "{eye}");
    }
}

#[test]
fn a_framed_turntable_keeps_its_lens_and_distance_and_cuts_nothing_off() {
    let folder = Folder::new();
    for flags in [
        "",
        "--ortho",
        "--near 0.1",
        "--intrinsics 90,80,60,55 --azimuth 45",
        "--size 60x160 --up z",
    ] {
        let files = "-o t/{frame:2}.png --meta m/{frame:2}.json";
        folder.run(&format!("axes.gltf {FLAT} {flags} --turntable 24 {files}"), 0);
        frames(&folder, "t").iter().for_each(assert_inside);
        let cameras = folder.files("m").into_iter().map(|name| folder.json(&format!("m/{name}")));
        let steady = cameras.map(|meta| {
            let row = |axis: usize| meta["world_to_camera"][2][axis].as_f64().unwrap();
            let to_middle = (row(0) + row(1) + row(2)) * 1.5 + row(3);
            (meta["projection"].clone(), (to_middle * 1e6).round())
        });
        let steady: Vec<_> = steady.collect();
        assert_eq!(steady, vec![steady[0].clone(); 24], "{flags}");
    }
}

#[test]
fn an_animation_plays_before_a_camera_that_stands_still_and_sees_all_of_it() {
    let folder = folder_with_animation(0);
    folder.run(&format!("slide.gltf {FLAT} --play --fps 5 -o p/{{frame}}.png"), 0);
    let frames = frames(&folder, "p");
    assert_eq!(frames.len(), 5);
    frames.iter().for_each(assert_inside);
    for pair in frames.windows(2) {
        assert_eq!(extent(&pair[0], GREEN), extent(&pair[1], GREEN));
        assert!(extent(&pair[0], RED).unwrap()[0] < extent(&pair[1], RED).unwrap()[0]);
    }
}

#[test]
fn frames_are_the_pictures_of_their_times_also_from_a_moving_camera() {
    for (node, camera) in [(0, "--eye 3,3,20 --target 3,0,0"), (3, "--camera front --fov 70")] {
        let folder = folder_with_animation(node);
        let model = format!("slide.gltf {FLAT} {camera}");
        folder.run(&format!("{model} --play --time 0.5 --fps 4 -o p/{{frame}}.png"), 0);
        for time in [0.5, 0.75] {
            folder.run(&format!("{model} --time {time} -o s/{time}.png"), 0);
        }
        let played = frames(&folder, "p");
        assert!(played == frames(&folder, "s") && played[0] != played[1]);
        folder.says(&format!("{model} --play --time 2"), 2, "ends at 1 seconds");
    }
}

#[test]
fn an_animation_loops_during_a_turntable_and_a_demo_plays() {
    let folder = folder_with_animation(0);
    folder.run("slide.gltf --size 8x8 --play --turntable 4 --fps 2 --meta {frame}.json", 0);
    let times = [0, 1, 2, 3].map(|frame| folder.json(&format!("000{frame}.json"))["time"].as_f64());
    assert_eq!(times, [0.0, 0.5, 1.0, 0.5].map(Some));
    folder.run("--demo lambert --size 64x48 --play --fps 0.5 -o d/{name}{frame:1}.png", 0);
    assert_eq!(folder.files("d"), ["lambert0.png", "lambert1.png", "lambert2.png", "lambert3.png"]);
    assert!(folder.open("d/lambert0.png") != folder.open("d/lambert1.png"));
}

#[test]
fn an_animated_png_holds_the_frames_exactly() {
    let (folder, command) = (Folder::new(), "axes.gltf --size 40x30 --turntable 7");
    folder.run(&format!("{command} -o t/{{frame}}.png"), 0);
    folder.run(&format!("{command} --fps 24"), 0);
    let mut reader = png::Decoder::new(Cursor::new(folder.read("axes.png"))).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    assert_eq!((control.num_frames, control.num_plays), (7, 0));
    for expected in frames(&folder, "t") {
        let mut bytes = vec![0; 40 * 30 * 4];
        reader.next_frame(&mut bytes).unwrap();
        let delay = reader.info().frame_control.unwrap();
        assert!(bytes == expected.as_bytes() && delay.delay_den == delay.delay_num * 24);
    }
}

#[test]
fn a_gif_keeps_time_its_background_and_nearly_its_colours() {
    let (folder, command) =
        (Folder::new(), "--demo robots --size 160x120 --turntable 6 --background #123456");
    folder.run(&format!("{command} -o t/{{frame}}.png"), 0);
    folder.run(&format!("{command} -o t.gif --threads 1"), 0);
    folder.run(&format!("{command} -o u.gif --threads 4"), 0);
    assert!(folder.read("t.gif") == folder.read("u.gif"));
    let found = gif_frames(&folder.read("t.gif"));
    assert_eq!(found.iter().map(|(_, delay)| *delay).collect::<Vec<_>>(), [3, 4, 3, 3, 4, 3]);
    for ((found, _), expected) in found.iter().zip(frames(&folder, "t")) {
        assert_eq!(found.pixel(0, 0), expected.pixel(0, 0));
        let errors = found.as_bytes().iter().zip(expected.as_bytes()).map(|(a, b)| a.abs_diff(*b));
        assert!(errors.map(u32::from).sum::<u32>() < 160 * 120 * 3 * 2);
    }

    folder.run(&format!("axes.gltf {FLAT} --background transparent --turntable 1 -o t.gif"), 0);
    let (image, _) = &gif_frames(&folder.read("t.gif"))[0];
    assert!(image.pixels().iter().all(|it| [RED, GREEN, BLUE, Srgba8::TRANSPARENT].contains(it)));
    assert!(extent(image, RED).is_some() && extent(image, Srgba8::TRANSPARENT).is_some());
}

#[test]
fn one_models_frames_are_sharded_and_resumed() {
    let (folder, command) = (Folder::new(), "axes.gltf --size 40x30 --turntable 5");
    folder.run(&format!("{command} -o all/{{frame}}.png"), 0);
    folder.run(&format!("{command} -o t/{{frame}}.png --shard 1/2"), 0);
    assert_eq!(folder.files("t"), ["0001.png", "0003.png"]);
    folder.run(&format!("{command} -o t/{{frame}}.png --skip-existing --report r.jsonl"), 0);
    assert!(folder.tree("t") == folder.tree("all"));
    assert_eq!(folder.json_lines("r.jsonl")[0]["frames"], 3);
}
