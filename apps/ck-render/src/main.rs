#![doc = include_str!("../README.md")]

mod batch;
mod bench;
mod compare;
mod completions;
mod console;
mod engine;
mod info;
mod input;
mod job;
mod output;
mod render;
mod sequence;
mod usage;

use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  ck-render model.glb                                 write model.png
  ck-render --demo robots                             write robots.png
  ck-render model.glb --size 512x512 --background transparent -o icon.png
  ck-render model.glb --azimuth 90 --elevation 0 --ortho -o side.png
  ck-render hall.gltf --eye 8,2,-0.3 --target 0,3,-0.3 --fov 60
  ck-render --view saved.json --size 3840x2160        a view from ck-viewer, larger
  ck-render model.glb --turntable 60 -o spin.gif      once round
  ck-render fox.glb --play --animation Run -o 'run/{frame}.png'
  ck-render model.glb -o rgb.png --depth depth.npy --mask mask.png --meta camera.json
  ck-render arm.urdf --views poses.jsonl --depth 'set/{frame}.npy' --meta 'set/{frame}.json'
  ck-render models/ --size 256x256 -o 'thumbs/{path}.png' --skip-existing --report log.jsonl
  ck-render models/ --contact-sheet all.png           see a folder at a glance
  ck-render bench model.glb --frames 50 --orbit 1     time the drawing
  ck-render info robot.urdf                           list its parts and joints
  ck-render diff old.png new.png -o review.html       see what changed

Angles are in degrees, and positions in the file's own coordinates.
Exit status: 0 done, 1 an input or output failed or images differ, 2 wrong usage.";

/// Draws 3D models to pictures, depth, normals and masks, with no GPU and no display.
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
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let command: Command = ck_args::parse_from(std::env::args_os()).unwrap_or_else(|e| e.exit());
    let outcome = match &command.other {
        None => command.render.run(),
        Some(Other::Bench(bench)) => bench.run().map(|()| ExitCode::SUCCESS),
        Some(Other::Info(info)) => info.run().map(|()| ExitCode::SUCCESS),
        Some(Other::Diff(diff)) => diff.run(),
        Some(Other::Review(pending)) => pending.run(),
        Some(Other::Completions(shell)) => shell.run::<Command>().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        console::tell("error", &error);
        ExitCode::from(if usage::is_wrong(&error) { usage::STATUS } else { 1 })
    })
}
