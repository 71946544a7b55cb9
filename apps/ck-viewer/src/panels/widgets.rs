//! Small parts that several panels are made of.

use std::ops::RangeInclusive;

use egui::{
    Align, Button, Layout, Response, RichText, Role, Sense, Slider, Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme;
use crate::app::App;
use crate::input::keys::Binding;

/// The title of a part of the sidebar, with room at its right for buttons.
pub(super) fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), 30.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(title).color(theme::BRIGHT)).truncate());
        });
    });
}

/// A line with a name at the left and a value at the right.
pub(super) fn pair(ui: &mut Ui, name: impl Into<RichText>, value: impl Into<RichText>) {
    let size = vec2(ui.available_width(), 18.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.label(value.into());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(name.into()).truncate());
        });
    });
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::ROUNDING, theme::HOVER);
    }
    icon.paint(ui.painter(), rect.center(), theme::TEXT);
    response
}

/// A button for what a key does, with an icon or else its label.
pub(super) fn action_button(ui: &mut Ui, app: &mut App, binding: &Binding, icon: Option<Icon>) {
    let button = ui.add_enabled_ui(app.is_possible(binding.action), |ui| match icon {
        Some(icon) => icon_button(ui, icon, binding.label),
        None => ui.add(Button::selectable(app.is_on(binding.action), binding.label)),
    });
    let tip = format!("{} ({})", binding.label, binding.keys(ui.ctx()));
    if button.inner.on_hover_text(tip).clicked() {
        app.perform(binding.action);
    }
}

pub(super) fn play_button(ui: &mut Ui, app: &mut App) {
    let icon = if app.is_playing { Icon::Pause } else { Icon::Play };
    action_button(ui, app, &crate::input::keys::PLAY, Some(icon));
}

/// A slider as wide as the room for it. Returns the value that the user has moved it to.
pub(super) fn slider(
    ui: &mut Ui,
    name: &str,
    mut value: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    ui.scope(|ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 16.0;
        ui.visuals_mut().selection.bg_fill = theme::ACCENT;
        let slider = Slider::new(&mut value, range).show_value(false);
        let response = ui.add(slider.clamping(egui::SliderClamping::Edits));
        response.widget_info(|| WidgetInfo::slider(true, value, name));
        response.changed().then_some(value)
    })
    .inner
}

/// About four significant digits, with no trailing zeros.
pub(super) fn number(value: f64) -> String {
    let size = value.abs();
    if size >= 1e9 || size < 1e-4 && size > 0.0 {
        return format!("{value:.2e}");
    }
    let decimals = [1000.0, 100.0, 10.0, 0.1, 0.01, 0.001].iter().filter(|&&it| size < it).count();
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// With commas between the thousands.
pub(super) fn count(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::{count, number};

    #[test]
    fn numbers_are_short() {
        let numbers = [0.0, -0.0, 100.0, 12000.0, -1.23456, 0.012345, 2e-7];
        assert_eq!(numbers.map(number), ["0", "0", "100", "12000", "-1.235", "0.0123", "2.00e-7"]);
        assert_eq!([0, 999, 1000, 20_000_050].map(count), ["0", "999", "1,000", "20,000,050"]);
    }
}
