//! The selected part's position, rotation and scale, as fields to drag or type in.

use ck_scene::NodeId;
use ck_scene::math::{Angle, Rotation3, Trs3};
use egui::{Button, DragValue, RichText, Ui, vec2};

use super::widgets::{heading, number};
use super::{theme, tree};
use crate::document::{Change, Document};

pub(super) const HEIGHT: f32 = 204.0;

#[derive(Debug, Default)]
pub(super) struct Inspector {
    /// The angles that were last entered. Many give the same rotation, and a field must not jump
    /// to another of them while it is dragged.
    entered: Option<(Rotation3, [f64; 3])>,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        let Some(part) = document.part() else { return };
        let Some(&before) = document.scene()[part].transform() else { return };
        let mut pose = before;
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.add_space(4.0);
        heading(ui, &tree::name(document.scene(), part), |ui| {
            let rest = document.rest_pose(part).filter(|rest| *rest != before);
            if ui.add_enabled(rest.is_some(), Button::new("Reset")).clicked() {
                pose = rest.unwrap_or(before);
            }
        });
        self.fields(ui, &mut pose, pace(document, part));
        if let Some(path) = (pose != before).then(|| document.scene().path(part)).flatten() {
            document.edit(Change::Pose(path, pose));
        }
    }

    fn fields(&mut self, ui: &mut Ui, pose: &mut Trs3, pace: f64) {
        if let Some(position) = triple(ui, "Position", pose.translation.to_array(), pace, "") {
            pose.translation = position.into();
        }
        let entered = self.entered.filter(|(rotation, _)| *rotation == pose.rotation);
        let angles = entered.map_or_else(|| to_degrees(pose.rotation), |(_, angles)| angles);
        if let Some(angles) = triple(ui, "Rotation", angles, 0.5, "°") {
            pose.rotation = from_degrees(angles);
            self.entered = Some((pose.rotation, angles));
        }
        let pace = pose.scale.into_iter().map(f64::abs).fold(1e-9, f64::max) / 200.0;
        pose.scale = triple(ui, "Scale", pose.scale, pace, "").unwrap_or(pose.scale);
    }
}

/// How far a point of dragging moves a part: about as far as it looks, in its parent's units.
fn pace(document: &Document, part: NodeId) -> f64 {
    let scene = document.scene();
    let in_parent = || {
        let eye = document.view().eye(scene).ok()?.pose.origin();
        let eye = scene.ancestor_transform(part, 1)?.inverse()? * eye;
        Some(eye.distance(scene[part].transform()?.translation.to_point()) / 1000.0)
    };
    in_parent().filter(|pace| pace.is_normal()).unwrap_or(0.01)
}

/// Returns the numbers if the user has changed one, and all are finite.
fn triple(ui: &mut Ui, name: &str, before: [f64; 3], pace: f64, unit: &str) -> Option<[f64; 3]> {
    let mut values = before;
    ui.label(RichText::new(name).small().weak());
    ui.horizontal(|ui| {
        let size = vec2(((ui.available_width() - 8.0) / 3.0).floor(), 24.0);
        ui.spacing_mut().button_padding.x = 2.0;
        for ((value, axis), color) in values.iter_mut().zip(["x", "y", "z"]).zip(theme::AXES) {
            // Rounding leaves a few bits where there should be none.
            let shown = |value: f64| number(if value.abs() < pace * 1e-9 { 0.0 } else { value });
            let (old, mut new) = (*value, *value);
            let field =
                DragValue::new(&mut new).speed(pace).suffix(unit).update_while_editing(false);
            let response = ui.add_sized(size, field.custom_formatter(|value, _| shown(value)));
            response.widget_info(|| egui::WidgetInfo {
                label: Some(format!("{name} {axis}")),
                ..egui::WidgetInfo::drag_value(true, new)
            });
            // Leaving a field as it was must not round the number to what is shown.
            if response.dragged() || shown(old).parse() != Ok(new) {
                *value = new;
            }
            let mark = egui::Rect::from_center_size(
                response.rect.left_center() + vec2(4.0, 0.0),
                vec2(2.0, 12.0),
            );
            ui.painter().rect_filled(mark, 1, color);
        }
    });
    (values != before && values.iter().all(|value| value.is_finite())).then_some(values)
}

/// About x, then y, then z, all of them the parent's.
fn from_degrees(angles: [f64; 3]) -> Rotation3 {
    let [x, y, z] = angles.map(Angle::degrees);
    Rotation3::about_z(z) * Rotation3::about_y(y) * Rotation3::about_x(x)
}

fn to_degrees(rotation: Rotation3) -> [f64; 3] {
    let [x, y, z] = rotation.axes();
    let level = libm::hypot(x.x(), x.y());
    // With x pointing along z, the first and the last turn are about the same axis.
    let (first, last) = if level > 1e-9 {
        (Angle::atan2(y.z(), z.z()), Angle::atan2(x.y(), x.x()))
    } else {
        (Angle::atan2(-z.y(), y.y()), Angle::ZERO)
    };
    [first, Angle::atan2(-x.z(), level), last].map(Angle::to_degrees)
}

#[cfg(test)]
mod tests {
    use super::{from_degrees, to_degrees};

    #[test]
    fn the_angles_shown_give_the_rotation_back() {
        for angles in
            [[10.0, -20.0, 30.0], [170.0, 120.0, -95.0], [40.0, 90.0, 15.0], [5.0, -90.0, 70.0]]
        {
            let rotation = from_degrees(angles);
            let error = rotation.angle_to(from_degrees(to_degrees(rotation)));
            assert!(error.to_degrees() < 1e-5, "{angles:?} is off by {error:?}");
        }
    }
}
