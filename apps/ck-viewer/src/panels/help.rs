//! The list of what the mouse and the keys do.

use egui::{Color32, Context, Id, Modal, RichText, ScrollArea, Ui};

use super::icons::Icon;
use super::theme;
use super::widgets::{heading, icon_button, pair};
use crate::app::App;
use crate::input::keys::{self, Binding};

const COLUMN: f32 = 250.0;
const GUTTER: f32 = 36.0;

const MOUSE: [(&str, &str); 4] = [
    ("Orbit", "Drag"),
    ("Pan", "Middle or Shift+drag"),
    ("Zoom", "Wheel or right drag"),
    ("Pick a part", "Click"),
];

const POSING: [(&str, &str); 4] = [
    ("Turn it", "Drag"),
    ("Move it", "Right drag"),
    ("Move it in depth", "Middle drag"),
    ("Move the camera", "Hold Alt"),
];

pub(super) fn show(context: &Context, app: &mut App) {
    if !app.shows_help {
        return;
    }
    let mouse =
        |lines: [(&'static str, &str); 4]| lines.map(|(what, how)| (what, how.to_owned())).to_vec();
    let keys = |groups: &[&[Binding]]| -> Vec<_> {
        groups.iter().copied().flatten().map(|it| (it.label, it.keys(context))).collect()
    };
    let columns = [
        [("Mouse", mouse(MOUSE)), ("Camera", keys(&[keys::CAMERA]))],
        [
            ("With a part picked", mouse(POSING)),
            ("Display", keys(&[keys::SHADING, keys::OVERLAYS])),
        ],
        [("Edit", keys(&[keys::EDIT])), ("Files", keys(&[keys::FILE, &[keys::HELP]]))],
    ];
    let room = context.content_rect().size() - egui::vec2(80.0, 130.0);
    let across = if room.x >= 3.0 * COLUMN + 2.0 * GUTTER { 3 } else { 1 };
    let modal = Modal::new(Id::unique("help")).backdrop_color(Color32::from_black_alpha(120));
    let response = modal.frame(theme::card().inner_margin(22)).show(context, |ui| {
        ui.set_width(if across == 3 { 3.0 * COLUMN + 2.0 * GUTTER } else { COLUMN + 80.0 });
        heading(ui, "Mouse and keys", |ui| {
            app.shows_help = !icon_button(ui, Icon::Close, "Close").clicked();
        });
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(GUTTER, 6.0);
            ui.columns(across, |places| {
                for (index, sections) in columns.iter().enumerate() {
                    sections.iter().for_each(|it| section(&mut places[index % across], it));
                }
            });
        });
    });
    app.shows_help &= !response.should_close();
}

fn section(ui: &mut Ui, (title, lines): &(&str, Vec<(&str, String)>)) {
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.add_space(10.0);
    ui.label(RichText::new(*title).color(theme::ACCENT));
    for (what, how) in lines {
        pair(ui, *what, RichText::new(how).weak());
    }
}
