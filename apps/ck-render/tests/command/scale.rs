//! Large jobs, and jobs that are cut short.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::fixture::Folder;
use crate::models::{ROBOT, ring};

/// The most memory that a command holds, in bytes. It must end with `status`.
fn peak(folder: &Folder, arguments: &str, status: u8) -> u64 {
    let command = format!("/usr/bin/time -o peak.txt -f %M ck-render {arguments} 2>/dev/null");
    let script =
        format!("status=0; {command} || status=$?; ((status == {status})); tail -1 peak.txt");
    let bytes = folder.shell(&script).trim().parse::<u64>().unwrap() << 10;
    #[expect(clippy::print_stdout, reason = "the figures are worth seeing with --nocapture")]
    {
        println!("{:.1} MiB: {arguments}", bytes as f64 / f64::from(1 << 20));
    }
    bytes
}

/// Starts a command, and returns it once `is_time` says so.
fn start_until(mut command: Command, is_time: impl Fn() -> bool) -> Child {
    let (mut child, start) = (command.stderr(Stdio::null()).spawn().unwrap(), Instant::now());
    while !is_time() {
        if child.try_wait().unwrap().is_some() || start.elapsed() > Duration::from_secs(600) {
            let _ = child.kill();
            panic!("{command:?}: the moment never came");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

const ENDLESS: &str = "axes.gltf --size 64x64 --turntable 1000000 -o out/spin.gif";

#[test]
fn the_next_run_removes_what_a_killed_one_left() {
    let folder = Folder::new();
    let mut child = start_until(folder.command(ENDLESS), || !folder.files("out").is_empty());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(folder.files("out")[0].ends_with(".part"));
    folder.run(&format!("{ENDLESS} --turntable 2 --skip-existing"), 0);
    assert_eq!(folder.files("out"), ["spin.gif"]);
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    folder.write("out/spin.gif", "old");
    let is_writing = || folder.tree("out").values().any(|file| file.starts_with(b"GIF"));
    let mut child = start_until(folder.command(ENDLESS), is_writing);
    folder.shell(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(folder.tree("out"), [("spin.gif".into(), "old".into())].into());
}

#[test]
#[cfg(target_os = "linux")]
fn a_hang_up_leaves_no_draft_and_spares_a_job_under_nohup() {
    use std::os::unix::process::ExitStatusExt;

    // A hang-up that is caught comes before the signal that follows it.
    for (handling, signals, signal) in
        [("--default-signal=HUP", "HUP", 1), ("--ignore-signal=HUP", "HUP TERM", 15)]
    {
        let (folder, mut env) = (Folder::new(), Command::new("env"));
        let job = folder.command(ENDLESS);
        env.current_dir(folder.path("")).arg(handling).arg(job.get_program()).args(job.get_args());
        let mut child = start_until(env, || !folder.files("out").is_empty());
        folder.shell(&format!("for it in {signals}; do kill -$it {}; done", child.id()));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(folder.files("out"), [""; 0]);
    }
}

#[test]
#[ignore = "needs GNU parallel and GNU time, and takes a minute"]
fn two_thousand_files_run_in_flat_memory_and_give_the_same_files_resumed_or_sharded() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(7));
    for index in 0..2000 {
        let ending = ["obj", "stl", "ply", "glb", "urdf"][random.usize(..5)];
        let mut model = match ending {
            "urdf" => ROBOT.replace("0.4", &format!("0.{}", random.u32(100..900))).into(),
            _ => ring(ending, 0.05 + random.f64() * 0.4),
        };
        if index % 20 == 7 {
            model.truncate(if random.bool() { 0 } else { 90 });
        }
        folder.write(&format!("models/{}/{index}.{ending}", index / 200), model);
    }
    let batch = |models: &str, out: &str| {
        format!(
            "{models} --size 128x128 --threads 2 -o {out}/{{path}}.png --depth {out}/{{path}}.depth.png"
        )
    };

    let tenth = peak(&folder, &batch("models/0", "tenth"), 1);
    let whole = peak(&folder, &(batch("models", "whole") + " --report r.jsonl"), 1);
    // The list itself takes a few hundred bytes for each file.
    assert!(whole < tenth + (4 << 20), "200 files took {tenth} bytes, and 2,000 took {whole}");
    let failed = folder.json_lines("r.jsonl").into_iter().filter(|line| line["status"] == "failed");
    let expected = folder.tree("whole");
    assert_eq!((failed.count(), expected.len()), (100, 2 * 1900));

    let resumed = batch("models", "resumed") + " --skip-existing";
    for stop in ["resumed/3", "resumed/5", "resumed/7"] {
        let mut child = start_until(folder.command(&resumed), || folder.path(stop).exists());
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(folder.files("resumed").len() < expected.len());
    }
    folder.run(&resumed, 1);
    assert!(folder.tree("resumed") == expected);

    // The status of `parallel` is the number of jobs that failed, and each shard has broken files.
    let sharded = batch("models", "sharded") + " --shard {}/4 --report shard{}.jsonl";
    folder.shell(&format!("parallel --will-cite ck-render {sharded} ::: 0 1 2 3 || (($? == 4))"));
    assert!(folder.tree("sharded") == expected);
    let sizes = [0, 1, 2, 3].map(|shard| folder.json_lines(&format!("shard{shard}.jsonl")).len());
    assert!(
        sizes.iter().sum::<usize>() == 2000 && sizes.iter().all(|&size| size > 400),
        "{sizes:?}"
    );
}

#[test]
#[ignore = "needs GNU time"]
fn memory_does_not_grow_with_the_frames() {
    let folder = Folder::new();
    folder.write("arm.urdf", ROBOT);
    for output in ["-o all.gif", "-o all.png", "--depth {frame}.png --meta {frame}.json"] {
        let [few, many] = [100, 2000].map(|frames| {
            folder.write(
                "lines.jsonl",
                format!("{{\"camera\": {{\"azimuth\": 9}}}}{:4000}\n", "").repeat(frames),
            );
            peak(
                &folder,
                &format!("arm.urdf --size 160x120 --threads 2 --views lines.jsonl {output}"),
                0,
            )
        });
        assert!(
            many < few + (2 << 20),
            "{output}: 100 frames took {few} bytes, and 2,000 took {many}"
        );
    }
}

#[test]
#[ignore = "needs GNU time and 2 GiB of memory"]
fn the_largest_picture_takes_at_most_half_again_its_own_bytes() {
    let folder = Folder::new();
    folder.write("ring.stl", ring("stl", 0.3));
    let scene = peak(&folder, "ring.stl --size 16x16", 0);
    for output in ["-o big.png", "-o big.jpg", "--depth depth.png"] {
        let bytes = peak(&folder, &format!("ring.stl --size 16384x16384 {output}"), 0);
        assert!(bytes <= scene + 16384 * 16384 * 4 * 3 / 2, "{output} took {bytes} bytes");
    }
    folder.run("ring.stl --size 16x16 -o small.png", 0);
    let (big, small) = (folder.open("big.png"), folder.open("small.png"));
    let covered = |image: &ck_scene::Image| {
        let pixels = image.pixels();
        pixels.iter().filter(|&pixel| *pixel != pixels[0]).count() as f64 / pixels.len() as f64
    };
    assert_eq!(big.size(), [16384; 2]);
    assert!((0.5..=1.0).contains(&(covered(&big) / covered(&small))));
}
