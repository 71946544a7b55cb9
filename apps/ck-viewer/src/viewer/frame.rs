//! A viewer's frame: input in, pixels out.

use std::fmt;
use std::time::{Duration, Instant};

use ck_scene::raster::{self, Frame, Rect, Target};
use egui::{RawInput, ViewportId};

use crate::input::{self, Port};
use crate::{Error, Viewer, paint, panels};

/// What a frame asks of its window.
#[non_exhaustive]
pub struct FrameOutput {
    /// How soon another frame is wanted, even without input. There is none when nothing is changing.
    pub next_frame: Option<Duration>,
    /// The cursor, copied text and the like.
    pub platform: egui::PlatformOutput,
}

impl Viewer<'_> {
    /// Handles input, and draws the whole window into `pixels` as rows of `0x00RRGGBB`.
    ///
    /// The first thread to call this joins a rayon pool for good, unless it is in one already.
    ///
    /// # Errors
    /// [`Error::Buffer`]. What is wrong with a scene or a file is shown in the window.
    pub fn frame(
        &mut self,
        mut input: RawInput,
        size: [u32; 2],
        pixels: &mut [u32],
    ) -> Result<FrameOutput, Error> {
        let start = Instant::now();
        check_buffer(size, pixels)?;
        paint::join_pool();
        let (app, pointer) = (&mut self.app, &mut self.pointer);
        input::handle(&mut input, &self.context, (app, pointer, &mut self.renderer));
        self.play(input.time.unwrap_or_default());

        let mut free = egui::Rect::NOTHING;
        let output = self.context.run_ui(input, |ui| {
            // A new scene would pull a dragged part from under the pointer.
            if !self.pointer.is_dragging() {
                self.app.poll(ui.ctx());
            }
            free = self.panels.show(ui, &mut self.app, &self.pointer);
        });
        let scale = output.pixels_per_point;
        let place = paint::to_pixels(free, scale).intersection(Rect::new([0, 0], size));
        self.pointer.port = Port { pixels: place, pixels_per_point: scale.into() };

        let drawn = if place.is_empty() { Ok(false) } else { self.draw_scene(place.size()) };
        self.picture.lay_out(pixels, size[0], place, panels::theme::PANEL);
        let meshes = (self.context.tessellate(output.shapes, scale), output.textures_delta);
        self.painter.paint(&mut self.renderer, meshes, scale, (size, Target::xrgb(pixels)))?;

        let mut delay = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        match drawn {
            Ok(true) => self.panels.frame_time = Some(start.elapsed()),
            Ok(false) => {}
            Err(cause) => {
                self.app.notices.fail("Cannot draw the scene", cause);
                delay = Some(Duration::ZERO);
            }
        }
        let next_frame = if self.app.is_playing { Some(Duration::ZERO) } else { delay };
        let next_frame = next_frame.filter(|&delay| delay != Duration::MAX);
        Ok(FrameOutput { next_frame, platform: output.platform_output })
    }

    fn play(&mut self, now: f64) {
        let before = std::mem::replace(&mut self.clock, self.app.is_playing.then_some(now));
        if self.app.is_playing {
            let seconds = before.map_or(0.0, |before| (now - before).max(0.0));
            self.played += seconds;
            self.app.document.play(seconds);
            if let Some(update) = &mut self.update {
                self.app.document.alter(|scene| update(scene, self.played));
            }
        }
    }

    fn draw_scene(&mut self, size: [u32; 2]) -> Result<bool, ck_scene::Error> {
        let (rig, scene) = self.app.document.rig();
        let fitted = rig.resize(scene, size);
        let drawn = self.picture.update(&self.app.document, &mut self.renderer);
        fitted.and(drawn)
    }
}

fn check_buffer(size: [u32; 2], pixels: &[u32]) -> Result<(), raster::Error> {
    Frame::new(size).region()?;
    let (expected, found) = (size[0] as usize * size[1] as usize, pixels.len());
    if expected == found {
        Ok(())
    } else {
        Err(raster::Error::BufferLength { size, expected, found })
    }
}

impl fmt::Debug for FrameOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameOutput").field("next_frame", &self.next_frame).finish_non_exhaustive()
    }
}
