//! The scene's part of the window.

use ck_scene::raster::{Rect, Target};
use ck_scene::{Error, NodeId, Renderer, Shot, View};
use egui::Color32;
use rayon::prelude::*;

use crate::document::Document;

/// The rows that one thread copies at a time.
const ROWS_PER_JOB: usize = 128;

/// The scene as last drawn. It is kept so that the panels answer at once however heavy the scene is.
#[derive(Debug, Default)]
pub(crate) struct Picture {
    pixels: Vec<u32>,
    shows: Option<(u64, View, Option<NodeId>)>,
}

impl Picture {
    /// Draws the document unless the picture shows it already, and returns whether it drew.
    pub(crate) fn update(
        &mut self,
        document: &Document,
        renderer: &mut Renderer,
    ) -> Result<bool, Error> {
        let mut view = document.view().clone();
        // A window has no alpha.
        if view.background.a != u8::MAX {
            view.background = View::default().background;
        }
        let wanted = Some((document.revision(), view.clone(), document.selection()));
        if self.shows == wanted {
            return Ok(false);
        }
        self.shows = wanted;
        self.pixels.resize(view.size[0] as usize * view.size[1] as usize, 0);
        let mut shot = Shot::new(document.scene(), &view).inspect_err(|_| self.pixels.fill(0))?;
        if let Some(node) = document.selection() {
            shot = shot.with_highlight(node);
        }
        shot.render_into(renderer, Target::xrgb(&mut self.pixels))?;
        Ok(true)
    }

    /// Copies the picture to `place`, which has its size or is empty, and fills the rest of the window.
    pub(crate) fn lay_out(&self, window: &mut [u32], width: u32, place: Rect, surround: Color32) {
        let surround = u32::from_be_bytes([0, surround.r(), surround.g(), surround.b()]);
        let (left, columns) = (place.left as usize, place.size()[0] as usize);
        let rows = window.par_chunks_mut(width as usize).enumerate().with_min_len(ROWS_PER_JOB);
        rows.for_each(|(y, row)| {
            if !place.contains([place.left, y as i32]) {
                return row.fill(surround);
            }
            let start = (y - place.top as usize) * columns;
            row[..left].fill(surround);
            row[left..][..columns].copy_from_slice(&self.pixels[start..][..columns]);
            row[left + columns..].fill(surround);
        });
    }
}
