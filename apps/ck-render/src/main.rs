#![doc = include_str!("../README.md")]

mod bench;
mod compare;
mod console;
mod engine;
mod info;
mod output;
mod render;
mod subject;

use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  ck-render model.glb                                 write model.png
  ck-render --demo robots                             write robots.png
  ck-render model.glb --size 512x512 --background transparent -o icon.png
  ck-render model.glb --azimuth 90 --elevation 0 --ortho -o side.png
  ck-render hall.gltf --eye 8,2,-0.3 --target 0,3,-0.3 --fov 60
  ck-render --view saved.json --size 3840x2160        a view from ck-viewer, larger
  ck-render bench model.glb --frames 50 --orbit 1     time the drawing
  ck-render info robot.urdf                           list its parts and joints
  ck-render diff old.png new.png -o review.html       see what changed

Angles are in degrees, and positions in the file's own coordinates.
Exit status: 0 done, 1 an input or output failed or images differ, 2 wrong usage.";

/// Draws a 3D model to a PNG, with no GPU and no display.
#[derive(Debug, clap::Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 120, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(args_override_self = true)]
struct Command {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    render: render::Render,
}

#[derive(Debug, clap::Subcommand)]
enum Other {
    Bench(Box<bench::Bench>),
    Info(info::Info),
    Diff(compare::Diff),
    Review(compare::Pending),
}

fn main() -> ExitCode {
    let command: Command = ck_args::parse_from(std::env::args_os()).unwrap_or_else(|e| e.exit());
    let outcome = match &command.other {
        None => command.render.run().map(|()| ExitCode::SUCCESS),
        Some(Other::Bench(bench)) => bench.run().map(|()| ExitCode::SUCCESS),
        Some(Other::Info(info)) => info.run().map(|()| ExitCode::SUCCESS),
        Some(Other::Diff(diff)) => diff.run(),
        Some(Other::Review(pending)) => pending.run(),
    };
    outcome.unwrap_or_else(|error| {
        console::tell("error", &error);
        ExitCode::from(if is_wrong_usage(&error) { 2 } else { 1 })
    })
}

/// Some wrong usage shows only after parsing, such as a camera that the model lacks.
fn is_wrong_usage(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(ck_args::Error::is_wrong_usage)
        || matches!(error.downcast_ref(), Some(ck_snapshot::ReviewError::PageNamedPng(_)))
}
