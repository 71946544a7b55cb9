//! The panels around the picture, and what floats over it.

mod controls;
mod help;
mod icons;
mod inspector;
mod look;
mod notices;
mod question;
mod skeleton;
mod statistics;
mod status;
pub(crate) mod theme;
mod timeline;
mod toolbar;
mod tree;
mod widgets;

use std::time::Duration;

use egui::{Color32, Frame, Margin, Panel, Rect, ScrollArea, Stroke, Ui};

use crate::app::App;
use crate::document::Statistics;
use crate::input::Pointer;

/// What the panels remember from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Panels {
    /// That of the last frame that drew the scene.
    pub(crate) frame_time: Option<Duration>,
    tree: tree::Tree,
    inspector: inspector::Inspector,
    statistics: Statistics,
}

impl Panels {
    /// Returns the room that is left for the picture.
    ///
    /// The panels have no fill: the window around the picture is cleared to their colour, which is
    /// far quicker than blending it.
    pub(crate) fn show(&mut self, ui: &mut Ui, app: &mut App, pointer: &Pointer) -> Rect {
        let frame = |x, y| Frame::new().inner_margin(Margin::symmetric(x, y));
        let bar =
            |panel: Panel, height| panel.resizable(false).exact_size(height).frame(frame(10, 0));
        bar(Panel::top("toolbar"), 44.0).show(ui, |ui| toolbar::show(ui, app));
        bar(Panel::bottom("status"), 30.0).show(ui, |ui| status::show(ui, app, self.frame_time));
        let widest = (ui.available_width() / 2.0).max(230.0);
        let sidebar = Panel::left("sidebar").default_size(272.0).size_range(230.0..=widest);
        sidebar.resizable(true).frame(frame(12, 4)).show(ui, |ui| self.sidebar(ui, app));
        if app.shows_look {
            let look = Panel::right("look").resizable(false).exact_size(look::WIDTH);
            look.frame(frame(12, 4)).show(ui, |ui| look::show(ui, app));
        }
        if !app.document.scene().animations().is_empty() {
            bar(Panel::bottom("timeline"), 42.0).show(ui, |ui| timeline::show(ui, app));
        }

        let picture = ui.available_rect_before_wrap();
        if let Some(ball) = pointer.arcball() {
            let radius = (ball.radius / pointer.port.pixels_per_point) as f32;
            let stroke = Stroke::new(1.0, Color32::from_white_alpha(90));
            ui.painter_at(picture).circle_stroke(
                pointer.port.to_window(ball.center),
                radius,
                stroke,
            );
        }
        skeleton::show(&ui.painter_at(picture), &app.document, pointer.port);
        if let Some(cursor) = pointer.cursor(ui.ctx(), app) {
            ui.ctx().set_cursor_icon(cursor);
        }
        notices::show(ui, app, picture);
        help::show(ui.ctx(), app);
        question::show(ui.ctx(), app);

        let is_editing = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        if !is_editing {
            app.document.end_gesture();
        }
        picture
    }

    fn sidebar(&mut self, ui: &mut Ui, app: &mut App) {
        if app.is_leaving() {
            ui.disable();
        }
        ui.take_available_space();
        // A scroll bar would otherwise float over the values at the ends of the rows.
        ui.spacing_mut().scroll.floating_allocated_width = 8.0;
        let height = ui.available_height();

        // Each end scrolls in a low window, so that the tree between them keeps some room.
        let end =
            |share: f32| ScrollArea::vertical().max_height(height * share).min_scrolled_height(0.0);
        if controls::are_any(&app.document) {
            end(0.48).id_salt("controls").show(ui, |ui| controls::show(ui, app));
            ui.separator();
        }
        let has_inspector = app.document.selection().is_some();
        let lower = if has_inspector {
            inspector::HEIGHT
        } else {
            self.statistics.update(&app.document);
            statistics::height(&self.statistics)
        };
        let lower = lower.min(ui.available_height() * 0.6);
        Panel::bottom("details").resizable(false).exact_size(lower).frame(Frame::new()).show(
            ui,
            |ui| {
                ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
                    if has_inspector {
                        self.inspector.show(ui, &mut app.document);
                    } else {
                        statistics::show(ui, &self.statistics);
                    }
                });
            },
        );
        self.tree.show(ui, &mut app.document);
    }
}
