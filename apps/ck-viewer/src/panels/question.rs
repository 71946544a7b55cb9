//! Asking before poses are lost.

use egui::{Align, Button, Color32, Context, Id, Layout, Modal, RichText, vec2};

use super::theme;
use crate::app::{Answer, App, Departure};
use crate::content::one_line;

pub(super) fn show(context: &Context, app: &mut App) {
    let doing = match app.question {
        None => return,
        Some(Departure::Quit) => "quitting",
        Some(Departure::Open(_)) => "opening another scene",
    };
    let (frame, mut answer) = (theme::card().inner_margin(22), None);
    let modal = Modal::new(Id::unique("question")).backdrop_color(Color32::from_black_alpha(120));
    let response = modal.frame(frame).show(context, |ui| {
        ui.set_width(400.0);
        ui.label(
            RichText::new(format!("Save the poses before {doing}?")).heading().color(theme::BRIGHT),
        );
        ui.add_space(4.0);
        let file = one_line(&app.view_path().to_string_lossy());
        ui.label(match app.document.subject() {
            Some(_) => {
                format!("They would go into {file}, a view that ck-viewer and ck-render both open.")
            }
            None => format!("They would go into {file}, a view to apply to this scene."),
        });
        ui.add_space(14.0);
        ui.allocate_ui_with_layout(vec2(400.0, 30.0), Layout::right_to_left(Align::Center), |ui| {
            for (choice, button, key) in [
                (Answer::Save, Button::new("Save").selected(true), "Enter"),
                (Answer::Cancel, Button::new("Cancel"), "Esc"),
                (Answer::Discard, Button::new("Discard"), "D"),
            ] {
                if ui.add_sized([88.0, 30.0], button).on_hover_text(key).clicked() {
                    answer = Some(choice);
                }
            }
        });
    });
    if let Some(answer) = answer.or(response.should_close().then_some(Answer::Cancel)) {
        app.answer(answer);
    }
}
