//! The bar under the picture of an animated model.

use ck_scene::Scene;
use egui::{Align, ComboBox, Layout, Ui};

use super::widgets::{play_button, slider};
use crate::app::App;
use crate::content::{Moment, one_line};

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.x = 10.0;
    ui.horizontal_centered(|ui| {
        play_button(ui, app);
        let (scene, before) = (app.document.scene(), app.document.moment());
        let mut moment = before;
        let menu = ComboBox::from_id_salt("animation").width(130.0).truncate();
        menu.selected_text(name(scene, before.map(|it| it.animation))).show_ui(ui, |ui| {
            for choice in [None].into_iter().chain((0..scene.animations().len()).map(Some)) {
                let is_current = choice == before.map(|it| it.animation);
                if ui.selectable_label(is_current, name(scene, choice)).clicked() {
                    moment = choice.map(|animation| Moment { animation, seconds: 0.0 });
                }
            }
        });
        let Moment { animation, seconds } = moment.unwrap_or_default();
        let duration = scene.animations()[animation].duration();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let total = format!("{duration:.2}");
            ui.monospace(format!("{seconds:width$.2} / {total} s", width = total.len()));
            if let Some(seconds) = slider(ui, "Time", seconds, 0.0..=duration) {
                (moment, app.is_playing) = (Some(Moment { animation, seconds }), false);
            }
        });
        if moment != before {
            app.is_playing &= moment.is_some();
            app.document.seek(moment);
        }
    });
}

fn name(scene: &Scene, animation: Option<usize>) -> String {
    match animation.map(|index| (index, scene.animations()[index].name())) {
        None => "At rest".into(),
        Some((index, "")) => format!("Animation {index}"),
        Some((_, name)) => one_line(name),
    }
}
