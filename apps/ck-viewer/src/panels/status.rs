//! The line along the bottom: a caption or a hint, the warnings, the eye and the frame time.

use std::time::Duration;

use ck_scene::Viewpoint;
use egui::{Align, Button, Label, Layout, RichText, TextStyle, Ui};

use super::{notices, theme};
use crate::app::App;
use crate::content::one_line;
use crate::document::Document;

pub(super) fn show(ui: &mut Ui, app: &mut App, frame_time: Option<Duration>) {
    ui.style_mut().text_styles.insert(TextStyle::Body, egui::FontId::proportional(13.0));
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if app.shows_frame_time {
            let milliseconds = frame_time.unwrap_or_default().as_secs_f64() * 1e3;
            ui.monospace(format!("{milliseconds:5.1} ms"));
        }
        if let Some(eye) = eye_name(&app.document) {
            ui.weak(format!("Eye: {eye}"));
        }
        if !app.notices.warnings.is_empty() {
            let text = notices::tally(app.notices.warnings.len());
            let button = Button::new(RichText::new(text).size(13.0).color(theme::WARNING));
            app.notices.shows_warnings ^= ui.add(button.frame(false)).clicked();
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(hint(app)).truncate());
        });
    });
}

fn hint(app: &App) -> RichText {
    let weak = |text| RichText::new(text).weak();
    match (app.document.part(), app.document.lesson()) {
        _ if app.loader.is_some()
            && app.document.scene().node_count() == 1
            && !app.is_leaving() =>
        {
            weak("Drop a model on the window, or choose a demo from the File menu.")
        }
        _ if app.is_picking => "Press on a part to pick it.".into(),
        (Some(part), _) if app.document.scene().joint_above(part).is_some() => {
            weak("Drag to move the link's joint. Hold Alt to move the camera. Esc lets go.")
        }
        (Some(_), _) => weak(
            "Drag to turn the part, right-drag to move it, middle-drag to move it in depth. \
             Hold Alt to move the camera. Esc lets go.",
        ),
        (None, Some(lesson)) => lesson.demo.caption.into(),
        (None, None) => {
            weak("Drag to orbit, Shift+drag to pan, scroll to zoom. Click a part to pose it.")
        }
    }
}

/// A camera with its parents, since many are named alike.
fn eye_name(document: &Document) -> Option<String> {
    let Viewpoint::Node(camera) = document.view().viewpoint else { return None };
    let scene = document.scene();
    let top = scene.ancestors(camera).take_while(|&id| id != scene.root()).last();
    let names = top.into_iter().chain([camera]).filter_map(|id| Some(&*scene.get(id)?.name));
    let mut names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    names.dedup();
    let name: String = one_line(&names.join(" / ")).chars().take(40).collect();
    Some(if name.is_empty() { "camera".into() } else { name })
}
