//! Colours, type and spacing.

use egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, vec2,
};

pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1E, 0x20, 0x26);
pub(super) const CARD: Color32 = Color32::from_rgb(0x26, 0x29, 0x30);
pub(super) const FIELD: Color32 = Color32::from_rgb(0x30, 0x34, 0x3D);
pub(super) const HOVER: Color32 = Color32::from_rgb(0x3B, 0x40, 0x4B);
pub(super) const WELL: Color32 = Color32::from_rgb(0x16, 0x18, 0x1C);
pub(super) const LINE: Color32 = Color32::from_rgb(0x32, 0x36, 0x3F);
pub(super) const BRIGHT: Color32 = Color32::from_rgb(0xF2, 0xF4, 0xF8);
pub(super) const TEXT: Color32 = Color32::from_rgb(0xD2, 0xD6, 0xDE);
pub(super) const WEAK: Color32 = Color32::from_rgb(0x93, 0x9A, 0xA7);
pub(super) const FAINT: Color32 = Color32::from_rgb(0x62, 0x68, 0x75);
pub(super) const ACCENT: Color32 = Color32::from_rgb(0x6F, 0xA8, 0xF5);
pub(super) const SELECTED: Color32 = Color32::from_rgb(0x2F, 0x4F, 0x7E);
pub(super) const WARNING: Color32 = Color32::from_rgb(0xEB, 0xBC, 0x5E);
pub(super) const ERROR: Color32 = Color32::from_rgb(0xF2, 0x84, 0x7C);
/// For x, y and z.
pub(super) const AXES: [Color32; 3] = [ERROR, Color32::from_rgb(0x86, 0xC9, 0x86), ACCENT];

pub(super) const ROUNDING: CornerRadius = CornerRadius::same(5);

pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    // The monospaced font has the arrows and the mathematical signs.
    let fallbacks = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(fallbacks.first().cloned());
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        set_metrics(style);
        set_colors(&mut style.visuals);
    });
}

/// What floats over the picture.
pub(super) fn card() -> Frame {
    let frame = Frame::new().fill(CARD).stroke(Stroke::new(1.0, HOVER));
    frame.corner_radius(8).inner_margin(Margin::symmetric(16, 12)).shadow(SHADOW)
}

const SHADOW: Shadow =
    Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(70) };

fn set_metrics(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Heading, FontId::proportional(18.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size = vec2(24.0, 24.0);
    style.spacing.menu_margin = Margin::same(6);
    style.spacing.slider_rail_height = 4.0;
    style.interaction.selectable_labels = false;
    // Fades would cost frames after the user has stopped.
    style.animation_time = 0.0;
    #[cfg(debug_assertions)]
    {
        style.debug.warn_if_rect_changes_id = false;
        style.debug.show_unaligned = false;
    }
}

fn set_colors(visuals: &mut egui::Visuals) {
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, FIELD, TEXT),
        (&mut widgets.hovered, HOVER, BRIGHT),
        (&mut widgets.active, SELECTED, BRIGHT),
        (&mut widgets.open, HOVER, BRIGHT),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        (state.bg_stroke, state.fg_stroke) = (Stroke::NONE, Stroke::new(1.0, text));
        (state.corner_radius, state.expansion) = (ROUNDING, 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, BRIGHT);
    visuals.weak_text_color = Some(WEAK);
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, WELL);
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    (visuals.window_shadow, visuals.popup_shadow) = (SHADOW, SHADOW);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.text_cursor.blink = false;
}
