//! Wrong usage, and help.

use crate::fixture::{Folder, text};

#[test]
fn wrong_usage_exits_with_2_and_says_what_to_do() {
    let folder = Folder::new();
    for (flags, advice) in [
        ("--size 0x10", "from 1 to 16384"),
        ("--size 100000x100000", "from 1 to 16384"),
        ("--size -5x5", "from 1 to 16384"),
        ("--size 512", "like 1920x1080"),
        ("--samples 2", "1, 4"),
        ("--background red", "#rrggbb"),
        ("--exposure 1000", "from -32 to 32"),
        ("--azimuth nan", "finite"),
        ("--elevation -inf", "finite"),
        ("--zoom 0", "from 0.001"),
        ("--up w", "-z"),
        ("--eye 1,2", "3 numbers"),
        ("--eye 1,,2,3", "missing"),
        ("--eye 1,2,three", "\"three\" is not a number"),
        ("--eye 1,2,1e999", "finite"),
        ("--eye 1,2,3 --target 1,2,3", "different points"),
        ("--eye 1.5,1.5,1.5", "different points"),
        ("--fov 180", "to 179.9"),
        ("--near 0", "positive"),
        ("--far -1", "above zero"),
        ("--near 5 --far 2", "greater than the near"),
        ("--intrinsics 0,1,2,3", "must be positive"),
        ("--extrinsics 2,0,0,0,0,1,0,0,0,0,1,0", "not a rotation"),
        ("--shading phong", "lambert, unlit"),
        ("--sun 0,0,0", "cannot be zero"),
        ("--ambient -1", "from 0"),
        ("--threads 0", "1..=1024"),
        ("--simd mmx", "choose one of auto, "),
        ("-o out.bmp", "end its name in .png or .jpg"),
        ("-o out.gif", "a GIF holds all the frames"),
        ("-o {nam}.png", "name, path, frame"),
        ("-o out.jpg --background transparent", "cannot be transparent"),
        ("--quality 0", "1..=100"),
        ("--quality 50", "--quality is for a JPEG"),
        ("--quality 50 --contact-sheet all.png", "--quality is for a JPEG"),
        ("--turntable 4 --fps 10 -o {frame}.png", "numbered frames have no rate"),
        ("out.png", "put -o before it"),
        ("--depth depth.exr", ".npy or .png"),
        ("--meta camera.txt", ".json"),
        ("--depth-scale 0.001", "--depth"),
        ("-o same.png --mask ./same.png", "-o and --mask would both write"),
        ("-o - --meta -", "only one output"),
        ("--turntable 0", "1..=1000000"),
        ("--turntable 4 -o out.jpg", "put {frame} in its name"),
        ("--turntable 4 --depth depth.npy", "--depth needs a file for each frame"),
        ("--turntable 4 --fps 60 -o out.gif", "lower --fps"),
        ("--turntable 4 --views lines.jsonl", "cannot be used with"),
        ("--fps 10", "--turntable"),
        ("--play", "nothing in the scene moves"),
        ("--shard 4/4", "the last is 3/4"),
        ("--shard 1", "such as 0/4"),
        ("--memory 512", "with a unit"),
        ("--report axes.gltf", ".jsonl"),
        ("axes.gltf -o -", "takes one model"),
        ("--files-from - --views -", "cannot both read"),
        ("--contact-sheet all.png --size 16384x16", "lower --size"),
        ("-o out", "end its name in .png"),
        ("--eye 1,2,3 --azimuth 10", "cannot be used with"),
        ("--demo robots", "cannot be used with"),
        ("--ortho --fov 30", "cannot be used with"),
        ("--camera 0 --eye 1,2,3", "cannot be used with"),
        ("--intrinsics 1,1,0,0 --fov 30", "cannot be used with"),
        ("--extrinsics 1,0,0,0,0,1,0,0,0,0,1,0 --target 0,0,0", "cannot be used with"),
    ] {
        folder.says(&format!("axes.gltf {flags}"), 2, advice);
    }
    folder.says("--size 8x8", 2, "MODEL");
    folder.says("--demo nothing", 2, "robots");
    folder.says("bench", 2, "MODEL");
    folder.says("bench axes.gltf --frames 0", 2, "1..=1000000");
    folder.says("bench axes.gltf --orbit inf", 2, "finite");
    folder.says("bench axes.gltf -o -", 2, "end its name in .png");
    assert_eq!(folder.names(), ["axes.gltf", "cube.bin"]);
}

#[test]
fn users_text_cannot_command_the_terminal() {
    let folder = Folder::new();
    for flag in ["--size ", "--eye ", "--camera ", "-o ", "--"] {
        folder.says(&format!("axes.gltf {flag}\u{1b}[2J\r"), 2, r"\u{1b}[2J\r");
    }
    for flag in ["", "axes.gltf ", "axes.gltf --views ", "--files-from "] {
        folder.says(&format!("--size 8x8 {flag}\u{1b}[2J.glb"), 1, r"\u{1b}[2J.glb");
    }
}

#[test]
fn help_has_examples() {
    let folder = Folder::new();
    for command in ["", "bench", "info", "diff", "review", "completions"] {
        let help = text(&folder.run(&format!("{command} --help"), 0).stdout);
        assert!(help.contains(&format!("Examples:\n  ck-render {command}")), "{help}");
        assert!(!help.contains("[default"), "defaults have one spelling: {help}");
    }
    folder.says("", 2, "Examples:");
}

#[test]
fn completions_know_the_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = text(&folder.run(&format!("completions {shell}"), 0).stdout);
        assert!(["ck-render", "skip-existing", "orbit"].iter().all(|word| script.contains(word)));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_the_flags_of_the_command_and_of_its_subcommands() {
    let script = r#"source <(ck-render completions bash); set +eu
        [[ $(complete -p ck-render) =~ -F\ ([^ ]+) ]]; completer=${BASH_REMATCH[1]}
        for line in 'ck-render --sk' 'ck-render bench --orb'; do
            COMP_WORDS=($line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            $completer ck-render "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
        done"#;
    assert_eq!(Folder::new().shell(script), "--skip-existing\n--orbit\n");
}
