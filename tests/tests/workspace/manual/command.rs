//! The manual's shell commands, and what runs each.

use std::sync::LazyLock;

use serde_json::Value;

use super::page::{Block, INLINE};
use super::read;

/// How the commands start that need only the built programs and the sample files.
const LOCAL: &[&str] = &["ck-render", "ck-viewer", "cargo run", "find", "parallel", "timeout"];

/// How code within a line of prose starts, if it is a command.
const PROGRAMS: &[&str] = &["ck-render ", "ck-viewer ", "cargo ", "fuzz/run ", "tests/peer/"];

/// Goes before a command that a CI script runs in another form, such as with less work.
const STANDS_FOR: &str = "# Stands for: ";

static SCRIPTS: LazyLock<String> =
    LazyLock::new(|| [".ci/run", ".ci/full", ".ci/install.sh", ".ci/setup.sh"].map(read).concat());

/// One line, without its comment.
pub(super) struct Command(pub(super) String);

/// Within prose, two words only name a command, and a word in capitals makes it a pattern.
pub(super) fn all_in(block: &Block) -> Vec<Command> {
    let text = &block.text;
    let is_pattern = text.as_bytes().windows(2).any(|it| it.iter().all(u8::is_ascii_uppercase));
    let is_whole = text.starts_with(".ci/full ")
        || text.split(' ').count() > 2 && PROGRAMS.iter().any(|start| text.starts_with(start));
    if block.language == "sh" || block.language == INLINE && is_whole && !is_pattern {
        lines(text).map(Command).collect()
    } else {
        Vec::new()
    }
}

fn lines(script: &str) -> impl Iterator<Item = String> + use<> {
    let script = script.replace("\\\n", " ").replace(STANDS_FOR, "");
    let words = script.lines().map(|line| line.split_whitespace().take_while(|&word| word != "#"));
    let lines: Vec<_> = words.map(|words| Vec::from_iter(words).join(" ")).collect();
    lines.into_iter().filter(|line| !line.is_empty())
}

impl Command {
    /// Whether it is for [`super::session`] to run.
    pub(super) fn is_local(&self) -> bool {
        LOCAL.iter().any(|start| self.0.starts_with(start)) && !self.is_scripted()
    }

    fn is_scripted(&self) -> bool {
        lines(&SCRIPTS).any(|line| line == self.0)
    }

    /// Says why nothing runs it, given the workspace's packages.
    pub(super) fn check(&self, members: &[Value]) -> Result<(), String> {
        let words = Vec::from_iter(self.0.split(' ').skip_while(|word| word.contains('=')));
        match words[..] {
            // CI runs every test and every benchmark, so these need only name some.
            ["cargo", "test" | "bench", ref flags @ ..] => names_targets(flags, members),
            ["cargo", "run", ref flags @ ..] if self.is_local() => names_targets(flags, members),
            [".ci/run"] => Ok(()),
            [".ci/full", ref steps @ ..] => {
                let is_step = |step: &&&str| SCRIPTS.contains(&format!("\nstep_{step}()"));
                let unknown = steps.iter().find(|step| !is_step(step));
                unknown.map_or(Ok(()), |step| Err(format!(".ci/full has no step {step}")))
            }
            _ if self.is_local() || self.is_scripted() => Ok(()),
            _ => Err(format!("no script in .ci has the line `{0}` or `{STANDS_FOR}{0}`", self.0)),
        }
    }
}

fn names_targets(flags: &[&str], members: &[Value]) -> Result<(), String> {
    let mut packages = Vec::from_iter(members);
    for pair in flags.windows(2).take_while(|pair| pair[0] != "--") {
        let (flag, name) = (pair[0], pair[1]);
        let is_target = |it: &Value| it["name"] == name && it["kind"][0] == flag[2..];
        match flag {
            "-p" => packages.retain(|it| it["name"] == name),
            "--bench" | "--example" | "--test" => {
                packages.retain(|it| it["targets"].as_array().unwrap().iter().any(is_target));
            }
            _ => {}
        }
        if packages.is_empty() {
            return Err(format!("nothing in the workspace answers to `{flag} {name}`"));
        }
    }
    Ok(())
}
