//! Nothing in the manual or in a README goes unrun. `tests/README.md` says what runs each language.

mod command;
mod links;
mod page;
mod session;

use std::fs;

use ck_scene::ViewFile;

use crate::cargo::members;
use page::{Block, INLINE, MANUAL, Page, root};

fn pages() -> Vec<Page> {
    page::below(&[MANUAL, &["apps", "crates", "tests"]].concat())
}

fn read(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// Why nothing would run a block that is not for the shell.
fn check_sample(page: &Page, block: &Block) -> Result<(), String> {
    let parse = |text: &str| text.parse::<ViewFile>().map(drop).map_err(|error| error.to_string());
    let is_crates = || {
        let library = root().join(&page.name).with_file_name("src/lib.rs");
        fs::read_to_string(library).is_ok_and(|it| it.contains(r#"include_str!("../README.md")"#))
    };
    let is_manual = MANUAL.iter().any(|start| page.name.starts_with(start));
    match &*block.language {
        "rust" if is_manual && block.text.lines().any(|line| line.starts_with("# ")) => {
            Err("a line that rustdoc hides would show here: write a whole program".into())
        }
        "rust" if is_manual => Ok(()),
        "rust" | "rust,no_run" if !is_manual && is_crates() => Ok(()),
        "toml" if read("Cargo.toml").contains(&block.text) => Ok(()),
        "json" => parse(&block.text),
        "jsonl" => block.text.lines().try_for_each(parse),
        "python" | "sh" | "text" | "yaml" | INLINE => Ok(()),
        other => Err(format!("nothing runs a block marked {other:?} on this page")),
    }
}

#[test]
fn something_runs_every_sample_and_command() {
    let (members, mut faults) = (members(), Vec::new());
    for page in pages() {
        for block in &page.blocks {
            let commands = command::all_in(block).into_iter().map(|it| it.check(&members));
            for fault in commands.chain([check_sample(&page, block)]).filter_map(Result::err) {
                faults.push(format!("{}:{}: {fault}", page.name, block.line));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn samples_that_nothing_would_run_are_refused() {
    let (members, page) = (members(), Page { name: "docs/new.md".into(), ..Page::default() });
    for (language, text) in [
        ("", "ck-render model.glb"),
        ("rust,ignore", "fn main() {}"),
        ("rust,no_run", "fn main() {}"),
        ("rust", "# fn main() {}"),
        ("toml", "[profile.dev]\nopt-levle = 1\n"),
        ("json", r#"{"sise": [1, 1]}"#),
        ("sh", "ck-render model.glb\nmake install"),
        ("sh", "cargo install ck-render"),
        (INLINE, "cargo bench -p ck-math --bench raster"),
        (INLINE, "cargo test -p ck-maths"),
        (INLINE, ".ci/full nothing"),
    ] {
        let block = Block { line: 1, language: language.into(), text: text.into() };
        let is_refused = check_sample(&page, &block).is_err()
            || command::all_in(&block).iter().any(|it| it.check(&members).is_err());
        assert!(is_refused, "{language}: {text}");
    }
}
