//! Times the viewer's whole frame at 1920×1080: input, the scene and the panels, as a window runs it.
//!
//! It takes `ck-viewer`'s own arguments. The camera is dragged a little further in each frame, so
//! that every one draws the scene.

use std::error::Error;
use std::io::Write;
use std::time::{Duration, Instant};

use ck_viewer::Viewer;
use ck_viewer::egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2};

const SIZE: [u32; 2] = [1920, 1080];
const WARM_UP: u16 = 10;
const FRAMES: u16 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let words = std::env::args_os().filter(|word| word != "--bench");
    let mut viewer = Viewer::from_command_line(words).unwrap_or_else(|error| error.exit());
    let start = Instant::now();
    let mut pixels = vec![0; SIZE[0] as usize * SIZE[1] as usize];
    let input = |events| RawInput {
        screen_rect: Some(Rect::from_min_max(Pos2::ZERO, SIZE.map(|side| side as f32).into())),
        time: Some(start.elapsed().as_secs_f64()),
        events,
        ..RawInput::default()
    };
    while viewer.is_loading() {
        viewer.frame(input(Vec::new()), SIZE, &mut pixels)?;
        std::thread::sleep(Duration::from_millis(20));
    }
    if viewer.scene().node_count() == 1 {
        return Err("the model did not open; ck-render will say why".into());
    }

    // Below any warnings.
    let (pos, button, modifiers) = (pos2(1100.0, 800.0), PointerButton::Primary, Modifiers::NONE);
    let press = Event::PointerButton { pos, button, pressed: true, modifiers };
    viewer.frame(input(vec![press]), SIZE, &mut pixels)?;
    let mut times = Vec::new();
    for step in 0..WARM_UP + FRAMES {
        let (before, place) = (viewer.view().clone(), pos2(pos.x + 5.0 + f32::from(step), pos.y));
        let began = Instant::now();
        viewer.frame(input(vec![Event::PointerMoved(place)]), SIZE, &mut pixels)?;
        times.extend((step >= WARM_UP).then(|| began.elapsed()));
        if *viewer.view() == before {
            return Err("the camera did not move, so the scene was not drawn".into());
        }
    }
    times.sort();
    let [min, median, max] =
        [0, times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1e3);
    let ([width, height], threads) = (viewer.view().size, rayon::current_num_threads());
    writeln!(
        std::io::stdout(),
        "median {median:.3} ms, min {min:.3} ms, max {max:.3} ms \
         (frames: {FRAMES}, threads: {threads}, picture: {width}x{height})"
    )?;
    Ok(())
}
