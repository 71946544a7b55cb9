//! What floats over the picture: errors, warnings, remarks and the progress of loading.

use std::path::PathBuf;
use std::time::Duration;

use egui::{
    Align, Align2, Area, Button, Color32, Id, Label, Layout, Rect, RichText, ScrollArea, Stroke,
    StrokeKind, Ui, vec2,
};

use super::icons::Icon;
use super::theme;
use super::widgets::{count, icon_button};
use crate::app::App;
use crate::content::one_line;

/// Loading that is quicker than this shows nothing, since a card that only flashes is a nuisance.
const PATIENCE: Duration = Duration::from_millis(250);

/// The most warnings that are listed.
const LISTED: usize = 100;

/// The most folders that are offered at once.
const OFFERED: usize = 3;

pub(super) fn show(ui: &Ui, app: &mut App, picture: Rect) {
    let float = |name, anchor: Align2| {
        let offset = vec2(0.0, -16.0 * anchor.y().to_sign());
        Area::new(Id::unique(name)).constrain_to(picture).anchor(anchor, offset).fade_in(false)
    };
    let (width, notices) = ((picture.width() - 80.0).clamp(120.0, 560.0), &mut app.notices);
    let mut allowed = None;
    if notices.error.is_some() || notices.shows_warnings {
        float("problems", Align2::CENTER_TOP).show(ui.ctx(), |ui| {
            let room = vec2(width, picture.height() / 4.0);
            // The upper card has the offers.
            let mut roots = notices.needed_roots.as_slice();
            let mut offer =
                |ui: &mut Ui| allowed = buttons(ui, std::mem::take(&mut roots)).or(allowed.take());
            notices.error.take_if(|(heading, cause)| {
                problem(ui, (heading, theme::ERROR), std::slice::from_ref(cause), room, &mut offer)
            });
            if notices.shows_warnings {
                let heading = tally(notices.warnings.len());
                notices.shows_warnings =
                    !problem(ui, (&heading, theme::WARNING), &notices.warnings, room, offer);
            }
        });
    }
    if let Some(root) = allowed {
        app.allow(root);
    }
    if let Some((remark, left)) = app.notices.remark() {
        ui.ctx().request_repaint_after(left);
        float("remark", Align2::CENTER_BOTTOM).interactable(false).show(ui.ctx(), |ui| {
            ui.set_max_width(width);
            theme::card().show(ui, |ui| ui.label(remark));
        });
    }
    if let Some(job) = app.job() {
        // Slow enough to leave the cores to the loader.
        ui.ctx().request_repaint_after(Duration::from_millis(60));
        let waited = job.asked.elapsed();
        if waited > PATIENCE {
            float("progress", Align2::CENTER_CENTER).show(ui.ctx(), |ui| {
                theme::card()
                    .show(ui, |ui| progress(ui, &job.subject.name(), waited.as_secs_f32()));
            });
        }
    }
    if app.loader.is_some() && ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let stroke = Stroke::new(2.0, theme::ACCENT);
        ui.painter().rect_stroke(picture.shrink(8.0), 8, stroke, StrokeKind::Inside);
        float("drop", Align2::CENTER_CENTER).show(ui.ctx(), |ui| {
            theme::card().show(ui, |ui| ui.add(Label::new("Drop to open").extend()));
        });
    }
}

pub(super) fn tally(warnings: usize) -> String {
    format!("{} warning{}", count(warnings), if warnings == 1 { "" } else { "s" })
}

/// Returns whether it was dismissed.
fn problem(
    ui: &mut Ui,
    (heading, color): (&str, Color32),
    lines: &[String],
    room: egui::Vec2,
    footer: impl FnOnce(&mut Ui),
) -> bool {
    let card = theme::card().show(ui, |ui| {
        ui.set_width(room.x);
        let layout = Layout::right_to_left(Align::Center);
        let top = ui.allocate_ui_with_layout(vec2(room.x, 26.0), layout, |ui| {
            let is_dismissed = icon_button(ui, Icon::Close, "Dismiss").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(heading).size(15.0).color(color)).truncate());
            });
            is_dismissed
        });
        let area = ScrollArea::vertical().id_salt(heading).auto_shrink([false, true]);
        area.max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            for line in lines.iter().take(LISTED) {
                ui.add(Label::new(line).wrap().selectable(true));
            }
            if lines.len() > LISTED {
                ui.weak(format!("and {} more", count(lines.len() - LISTED)));
            }
        });
        footer(ui);
        top.inner
    });
    card.inner
}

/// Returns the folder that was chosen.
fn buttons(ui: &mut Ui, roots: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    for root in roots.iter().take(OFFERED) {
        let label = format!("Allow reading {}", one_line(&root.to_string_lossy()));
        if ui.add(Button::new(label).wrap()).clicked() {
            chosen = Some(root.clone());
        }
    }
    chosen
}

/// Readers do not know how far they are, so this shows that they are at work, and for how long.
fn progress(ui: &mut Ui, name: &str, seconds: f32) {
    ui.set_width(240.0);
    super::widgets::pair(
        ui,
        format!("Loading {name}"),
        RichText::new(format!("{seconds:.0} s")).weak(),
    );
    let (_, rail) = ui.allocate_space(vec2(240.0, 4.0));
    ui.painter().rect_filled(rail, 2, theme::HOVER);
    let start = rail.left() - 80.0 + (seconds / 1.6).fract() * 320.0;
    let runner = Rect::from_x_y_ranges(start..=start + 80.0, rail.y_range());
    ui.painter().rect_filled(runner.intersect(rail), 2, theme::ACCENT);
}
