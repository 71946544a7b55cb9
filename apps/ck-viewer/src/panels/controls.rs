//! The sliders of a demo, or of a robot's joints.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use ck_demos::Control;
use ck_scene::JointKind;
use egui::{RichText, Ui, vec2};

use super::widgets::{heading, pair, play_button, slider};
use crate::app::App;
use crate::content::one_line;
use crate::document::{Change, Document, Lesson};

/// Of a slider with its name and value.
const HEIGHT: f32 = 42.0;

pub(super) fn are_any(document: &Document) -> bool {
    document.lesson().is_some_and(|lesson| !lesson.demo.controls.is_empty())
        || document.scene().joints().next().is_some()
}

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.y = 2.0;
    heading(ui, if app.document.lesson().is_some() { "Controls" } else { "Joints" }, |ui| {
        if app.document.lesson().is_some_and(Lesson::plays) {
            play_button(ui, app);
        }
    });
    let parameter = app.document.lesson().and_then(|lesson| parameters(ui, lesson));
    if let Some(change) = parameter.or(joints(ui, &app.document)) {
        app.document.edit(change);
    }
}

fn parameters(ui: &mut Ui, lesson: &Lesson) -> Option<Change> {
    let mut change = None;
    for control in lesson.demo.controls {
        if let Control::Slider { name, range, .. } = control {
            let (value, decimals) = (lesson.number(control), usize::from(*range.end() < 20.0) * 2);
            let moved = line(ui, name, value, range.clone(), format!("{value:.decimals$}"));
            change = moved.map(|value| Change::Setting(name, vec![value])).or(change);
        }
    }
    if lesson.handles().next().is_some() {
        ui.label(RichText::new("Drag the handles in the picture.").small().weak());
        ui.add_space(6.0);
    }
    change
}

fn joints(ui: &mut Ui, document: &Document) -> Option<Change> {
    let mut change = None;
    for (_, joint) in document.scene().joints().filter(|(_, joint)| joint.mimic.is_none()) {
        let value = joint.value();
        let (reach, text) = match joint.kind {
            JointKind::Prismatic => (1.0, format!("{value:.3} m")),
            _ => (PI, format!("{:.1}°", value.to_degrees())),
        };
        let [lower, upper] = joint.limits.unwrap_or([-reach, reach]);
        let moved = line(ui, &one_line(&joint.name), value, lower..=upper, text);
        change = moved.map(|value| Change::Joint(joint.name.clone(), value)).or(change);
    }
    change
}

fn line(
    ui: &mut Ui,
    name: &str,
    value: f64,
    range: RangeInclusive<f64>,
    text: String,
) -> Option<f64> {
    let line = ui.allocate_ui(vec2(ui.available_width(), HEIGHT), |ui| {
        ui.set_min_height(HEIGHT);
        if !ui.is_rect_visible(ui.max_rect()) {
            return None;
        }
        pair(ui, RichText::new(name).weak(), text);
        slider(ui, name, value, range)
    });
    line.inner
}
