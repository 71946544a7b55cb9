//! The panel for light, background, tones and variants.

use ck_scene::math::Vector3;
use ck_scene::{Lighting, Shadows, Srgba8, ToneMap, View};
use egui::{Button, ComboBox, RichText, ScrollArea, Ui, vec2};

use super::icons::Icon;
use super::widgets::{heading, icon_button, pair, slider};
use crate::app::App;
use crate::content::{file_name, one_line};
use crate::document::Document;

pub(super) const WIDTH: f32 = 264.0;

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    if app.is_leaving() {
        ui.disable();
    }
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    heading(ui, "Look", |ui| app.shows_look = !icon_button(ui, Icon::Close, "Close").clicked());
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        variants(ui, app);
        light(ui, &mut app.document.rig().0.view);
        environment(ui, &mut app.document, app.environments.reader.is_some());
        let view = &mut app.document.rig().0.view;
        background(ui, view);
        title(ui, "Shadows", "");
        let shadows = [("Usual", Shadows::Automatic), ("On", Shadows::On), ("Off", Shadows::Off)];
        choose(ui, &mut view.shadows, &shadows);
        ui.checkbox(&mut view.ground, "Catch them on a ground");
        title(ui, "Exposure", &format!("{:+.1} stops", view.exposure));
        if let Some(stops) = slider(ui, "Stops", view.exposure.into(), -4.0..=4.0) {
            view.exposure = (stops * 10.0).round() as f32 / 10.0 + 0.0;
        }
        title(ui, "Tone map", "");
        choose(ui, &mut view.tone_map, &[("Neutral", ToneMap::Neutral), ("None", ToneMap::None)]);
        title(ui, "Anisotropic filtering", "");
        let samples = [("1×", 1), ("2×", 2), ("4×", 4), ("8×", 8), ("16×", 16)];
        choose(ui, &mut view.anisotropy, &samples);
    });
}

fn variants(ui: &mut Ui, app: &mut App) {
    let scene = app.document.scene();
    if scene.variants().is_empty() {
        return;
    }
    let name = |choice: Option<usize>| match choice.map(|it| (it, &*scene.variants()[it].name)) {
        None => "As loaded".into(),
        Some((index, "")) => format!("Variant {index}"),
        Some((_, name)) => one_line(name),
    };
    title(ui, "Variant", "");
    let mut chosen = scene.variant();
    let menu = ComboBox::from_id_salt("variant").width(ui.available_width()).truncate();
    menu.selected_text(name(chosen)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain((0..scene.variants().len()).map(Some)) {
            ui.selectable_value(&mut chosen, choice, name(choice));
        }
    });
    if chosen != scene.variant() {
        let outcome = app.document.alter(|scene| scene.set_variant(chosen));
        app.report(outcome);
    }
}

fn light(ui: &mut Ui, view: &mut View) {
    let ambient = 0.3;
    // High up, and a little to one side, whichever way is up.
    let up = view.up.normalized().unwrap_or(Vector3::Y);
    let slant = Vector3::new(-0.4, -0.6, 0.6);
    let towards = up + slant - up * slant.dot(up);
    let kinds = [
        ("Auto", Lighting::Automatic),
        ("Studio", Lighting::Studio),
        ("Own", Lighting::Scene { ambient }),
        ("Sun", Lighting::Sun { towards, ambient }),
    ];
    let is_same =
        |kind: &Lighting| std::mem::discriminant(kind) == std::mem::discriminant(&view.lighting);
    let kinds = kinds.map(|(name, kind)| (name, if is_same(&kind) { view.lighting } else { kind }));
    title(ui, "Light", "");
    choose(ui, &mut view.lighting, &kinds);
    if let Lighting::Scene { ambient } | Lighting::Sun { ambient, .. } = &mut view.lighting {
        pair(ui, RichText::new("Ambient").weak(), format!("{ambient:.2}"));
        let moved = slider(ui, "Ambient light", f64::from(*ambient), 0.0..=1.0);
        *ambient = moved.map_or(*ambient, |light| light as f32);
    }
}

fn environment(ui: &mut Ui, document: &mut Document, can_load: bool) {
    title(ui, "Environment", "");
    if document.view().environment.is_some() {
        let name = document.environment_file().map_or_else(|| "A panorama".into(), file_name);
        heading(ui, &name, |ui| {
            if icon_button(ui, Icon::Close, "Remove the environment").clicked() {
                document.set_environment(None);
            }
        });
    } else if can_load {
        ui.label(RichText::new("Drop an .hdr panorama on the window.").small().weak());
    }
    ui.checkbox(&mut document.rig().0.view.shows_environment, "Show it behind the scene");
}

fn background(ui: &mut Ui, view: &mut View) {
    title(ui, "Background", "");
    let colors = [
        ("Grey", View::default().background),
        ("White", Srgba8::WHITE),
        ("Black", Srgba8::BLACK),
        ("Clear", Srgba8::TRANSPARENT),
    ];
    ui.horizontal(|ui| {
        let mut rgb = [view.background.r, view.background.g, view.background.b];
        if ui.color_edit_button_srgb(&mut rgb).changed() {
            (view.background, view.shows_environment) =
                (Srgba8::opaque(rgb[0], rgb[1], rgb[2]), false);
        }
        view.shows_environment &= !choose(ui, &mut view.background, &colors);
    });
}

fn title(ui: &mut Ui, name: &str, value: &str) {
    ui.add_space(8.0);
    pair(ui, RichText::new(name).weak(), value);
}

/// A row of buttons that share the width. Returns whether one was pressed.
fn choose<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(&str, T)]) -> bool {
    let (gap, count) = (ui.spacing().item_spacing.x, choices.len() as f32);
    let size = vec2(((ui.available_width() + gap) / count - gap).floor(), 24.0);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        let mut is_pressed = false;
        for &(name, choice) in choices {
            let button = Button::selectable(*value == choice, name).frame_when_inactive(true);
            if ui.add_sized(size, button).clicked() {
                (*value, is_pressed) = (choice, true);
            }
        }
        is_pressed
    });
    row.inner
}
