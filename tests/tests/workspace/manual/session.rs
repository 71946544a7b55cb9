//! Follows a page from top to bottom, in a folder that has the files that it names.

use std::fs;
use std::path::Path;
use std::process::Command;

use ck_scene::Image;
use tempfile::TempDir;

use super::page::{Block, Page, root};
use super::{command, pages};

const RECIPES: &str = "docs/recipes.md";

/// Puts the programs that `cargo test --workspace` builds in the place of installed ones.
const PRELUDE: &str = r#"set -euo pipefail
    PATH=$BUILT:$PATH
    ck-viewer() { "$ROOT/.ci/window" "$BUILT/ck-viewer" "$@"; }
    cargo() {
        local program
        while (($#)) && [[ $1 != -- ]]; do
            case $1 in -p) program=$2 ;; --example) program=examples/$2 ;; esac
            shift
        done
        "$ROOT/.ci/window" "$BUILT/$program" "${@:2}"
    }"#;

struct Session(TempDir);

impl Session {
    fn new() -> Self {
        let session = Self(TempDir::new().unwrap());
        ck_tests::sample_files::write(session.0.path()).unwrap();
        session
    }

    /// Checks that a script succeeds, and returns what it prints.
    fn shell(&self, place: &str, script: &str) -> String {
        let this_test = std::env::current_exe().unwrap();
        let output = Command::new("bash")
            .args(["-c", &format!("{PRELUDE}\n{script}")])
            .env("BUILT", this_test.ancestors().nth(2).unwrap())
            .env("ROOT", root())
            .current_dir(&self.0)
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{place}: {}\n{script}\n{complaint}", output.status);
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn follow(&self, page: &Page) -> String {
        let run = |block: &Block| {
            Some(self.shell(&format!("{}:{}", page.name, block.line), &script(block)?))
        };
        page.blocks.iter().filter_map(run).collect()
    }
}

fn script(block: &Block) -> Option<String> {
    let program = match &*block.language {
        "python" => r#""${CK_PYTHON:-python3}" sample"#,
        "json" => "ck-render -o sample.png --view sample",
        "jsonl" => "ck-render arm.urdf --views sample",
        _ => {
            let commands = command::all_in(block).into_iter().filter(|it| it.is_local());
            return commands.map(|it| it.0).reduce(|above, line| above + "\n" + &line);
        }
    };
    Some(format!("cat > sample <<'END'\n{}END\n{program}", block.text))
}

#[test]
#[ignore = "needs Xvfb, xdotool, and the programs and examples that `cargo test --workspace` builds"]
fn every_page_can_be_followed() {
    for page in pages().iter().filter(|page| page.name != RECIPES) {
        let session = Session::new();
        if page.name == "docs/viewer.md" {
            // In place of the reader's F12.
            session.shell(&page.name, "ck-render --view robots-1.view.json -o robots-1.png");
        }
        session.follow(page);
    }
}

fn count_files(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { count_files(&path) } else { 1 }).sum()
}

#[test]
#[ignore = "needs GNU parallel, Python with NumPy, and ck-render built"]
fn the_recipes_make_what_they_promise() {
    let session = Session::new();
    let path = |name: &str| session.0.path().join(name);
    let read = |name| fs::read(path(name)).unwrap();
    let open = |name| Image::open_png(path(name)).unwrap();
    fs::write(path("models/broken.glb"), "glTF").unwrap();
    let printed = session.follow(pages().iter().find(|page| page.name == RECIPES).unwrap());

    assert!(printed.contains("models/broken.glb"), "{printed}");
    assert_eq!(open("upload.png").size(), [256, 256]);
    assert!(path("thumbs/cars/van.glb.png").is_file() && path("large/part.stl.jpg").is_file());
    assert_eq!(["thumbs", "large"].map(|name| count_files(&path(name))), [2, 2]);
    assert!(open("sheet.png").width() > 256);

    assert!(["spin.gif", "walk.gif"].iter().all(|name| read(name).starts_with(b"GIF89a")));
    assert_eq!(open("spin.png").pixel(0, 0).unwrap().a, 0);
    assert_eq!(count_files(&path("frames")), 60);

    assert!(printed.contains("base") && printed.contains("upper_arm"), "{printed}");
    assert_eq!(count_files(&path("set")), 4 * 100);
    assert!(read("set/depth/0000.npy") != read("set/depth/0099.npy"));
}
