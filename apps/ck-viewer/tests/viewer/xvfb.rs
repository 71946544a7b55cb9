//! The real command on an X server of its own, worked by xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use ck_viewer::scene::raster::Rect;
use tempfile::TempDir;

use crate::desk::{PATIENCE, crop};

const SCREEN: [u32; 2] = [1400, 900];

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike a kill, this lets the server remove its socket.
        if let Ok(None) = self.0.try_wait() {
            _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.0.id())).status();
        }
        _ = self.0.wait();
    }
}

pub(crate) struct Server {
    viewer: Option<Process>,
    _server: Process,
    display: String,
    folder: TempDir,
}

impl Server {
    pub(crate) fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"])
            .args([&format!("{}x{}x24", SCREEN[0], SCREEN[1]), "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("this test needs Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let number: u32 = number.trim().parse().expect("Xvfb names its display");
        Self { viewer: None, _server: server, display: format!(":{number}"), folder }
    }

    /// In the folder that the viewer runs in.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = command_without_display();
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command.current_dir(self.folder.path());
        command
    }

    /// Opens the viewer at the screen's corner, with the focus, and returns its window's id.
    pub(crate) fn open(&mut self, words: &[&str]) -> String {
        self.viewer = Some(Process(self.command().args(words).spawn().unwrap()));
        let search = || self.xdotool("search --onlyvisible --name ck-viewer");
        let window = wait_for("the window", search);
        self.input(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));
        window
    }

    pub(crate) fn input(&self, words: &str) -> String {
        self.xdotool(words).unwrap_or_else(|| panic!("xdotool {words} failed"))
    }

    /// A part of the screen, read from the X window dump that the server draws into.
    pub(crate) fn pixels(&self, part: Rect) -> Vec<u32> {
        let dump = std::fs::read(self.file("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header, colors) = (field(0), field(19));
        let pixels = dump[header + 12 * colors..].as_chunks().0.iter();
        let pixels: Vec<u32> = pixels.map(|&bytes| u32::from_ne_bytes(bytes) & 0xFF_FFFF).collect();
        crop(&pixels, SCREEN[0], part)
    }

    /// For each of the viewer's threads, its state and how often it has been switched out.
    pub(crate) fn activity(&self) -> Vec<String> {
        let threads =
            std::fs::read_dir(format!("/proc/{}/task", self.viewer.as_ref().unwrap().0.id()));
        let read = |thread: PathBuf| {
            let status = std::fs::read_to_string(thread.join("status")).unwrap_or_default();
            status
                .lines()
                .filter(|line| line.contains("ctxt") || line.starts_with("State"))
                .collect()
        };
        threads.unwrap().map(|thread| read(thread.unwrap().path())).collect()
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.viewer.as_mut().unwrap().0.try_wait().unwrap()
    }

    fn xdotool(&self, words: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        let output = command.args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("this test needs xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }
}

pub(crate) fn command_without_display() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ck-viewer"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

pub(crate) fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
