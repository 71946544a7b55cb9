//! The bar along the top: what is open, the menus, and the ways to show the scene.

use egui::{Align, Button, Label, Layout, Popup, RichText, ScrollArea, Ui, vec2};

use super::icons::Icon;
use super::theme;
use super::widgets::{action_button, play_button};
use crate::app::{App, Departure, Shelf};
use crate::content::Subject;
use crate::input::keys::{self, Binding};

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    let width = ui.available_width();
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal_centered(|ui| {
        menu(ui, "File", |ui| {
            if app.loader.is_some() {
                shelf(ui, app);
            }
            items(ui, app, keys::FILE);
        });
        menu(ui, "Edit", |ui| items(ui, app, keys::EDIT));
        menu(ui, "View", |ui| {
            items(ui, app, keys::CAMERA);
            ui.separator();
            items(ui, app, keys::SHADING);
            ui.separator();
            items(ui, app, keys::OVERLAYS);
        });
        action_button(ui, app, &keys::HELP, None);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            action_button(ui, app, &keys::LOOK, None);
            ui.add_space(20.0);
            // What a narrow window has no room for is in the menus.
            for (least_width, group) in [(1000.0, &keys::OVERLAYS[..3]), (820.0, keys::SHADING)] {
                if width >= least_width {
                    group.iter().rev().for_each(|binding| action_button(ui, app, binding, None));
                    ui.add_space(20.0);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| subject(ui, app));
        });
    });
}

fn subject(ui: &mut Ui, app: &mut App) {
    ui.add_space((276.0 - ui.cursor().left()).max(0.0));
    for (binding, icon) in [(&keys::PREVIOUS, Icon::Left), (&keys::NEXT, Icon::Right)] {
        if app.is_possible(binding.action) {
            action_button(ui, app, binding, Some(icon));
        }
    }
    if app.is_animated {
        play_button(ui, app);
    }
    ui.add_space(8.0);
    ui.add(Label::new(RichText::new(app.name()).size(15.0).color(theme::BRIGHT)).truncate());
    if app.document.has_unsaved_poses() && ui.available_width() > 100.0 {
        ui.add_space(8.0);
        ui.label(RichText::new("unsaved poses").small().weak());
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let button = ui.add(Button::selectable(false, title));
    let tallest = ui.ctx().content_rect().height() - 70.0;
    Popup::menu(&button).gap(4.0).show(|ui| {
        ui.set_width(270.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, contents);
    });
}

/// A line of a menu, ticked if it is on. Returns whether it was chosen.
fn item(ui: &mut Ui, label: &str, keys: String, is_on: bool) -> bool {
    let tick = egui::Atom::custom(egui::IdSalt::new("tick"), vec2(14.0, 14.0));
    let response = ui.add(Button::new((tick, label)).shortcut_text(keys).truncate());
    if is_on {
        Icon::Tick.paint(
            ui.painter(),
            response.rect.left_center() + vec2(14.0, 0.0),
            theme::ACCENT,
        );
    }
    response.clicked()
}

fn items(ui: &mut Ui, app: &mut App, bindings: &[Binding]) {
    for binding in bindings {
        let (keys, is_on) = (binding.keys(ui.ctx()), app.is_on(binding.action));
        let is_possible = app.is_possible(binding.action);
        if ui.add_enabled_ui(is_possible, |ui| item(ui, binding.label, keys, is_on)).inner {
            app.perform(binding.action);
        }
    }
}

fn shelf(ui: &mut Ui, app: &mut App) {
    /// The arrow keys reach those that are not listed.
    const LISTED: usize = 12;
    let files = app.shelf.files();
    let at = files.iter().position(|file| Some(file) == app.shelf.current()).unwrap_or(0);
    let first = at.saturating_sub(LISTED / 2).min(files.len().saturating_sub(LISTED));
    let files: Vec<Subject> = files.iter().skip(first).take(LISTED).cloned().collect();
    for (kind, subjects) in [("", files), ("demo", Shelf::demos().collect())] {
        for subject in &subjects {
            if item(ui, &subject.name(), kind.into(), app.shelf.current() == Some(subject)) {
                app.leave_for(Departure::Open(vec![subject.clone()]));
            }
        }
        if !subjects.is_empty() {
            ui.separator();
        }
    }
}
