//! What the keys do. The menus and the help are made from the same table.

use ck_scene::ViewShading;
use egui::{Key, KeyboardShortcut, Modifiers};

use crate::app::{Action, Side, Switch};
use crate::document::Direction;

pub(crate) struct Binding {
    pub(crate) action: Action,
    pub(crate) label: &'static str,
    shortcut: KeyboardShortcut,
}

impl Binding {
    /// The keys, as this system writes them.
    pub(crate) fn keys(&self, context: &egui::Context) -> String {
        match self.shortcut.logical_key {
            Key::ArrowLeft => "←".into(),
            Key::ArrowRight => "→".into(),
            Key::ArrowUp => "↑".into(),
            Key::Escape => "Esc".into(),
            _ => context.format_shortcut(&self.shortcut),
        }
    }
}

const fn plain(key: Key, action: Action, label: &'static str) -> Binding {
    with(Modifiers::NONE, key, action, label)
}

const fn with(modifiers: Modifiers, key: Key, action: Action, label: &'static str) -> Binding {
    Binding { action, label, shortcut: KeyboardShortcut::new(modifiers, key) }
}

pub(crate) const CAMERA: &[Binding] = &[
    plain(Key::Num1, Action::Face(Side::Front), "Front"),
    plain(Key::Num3, Action::Face(Side::Right), "Right"),
    plain(Key::Num7, Action::Face(Side::Top), "Top"),
    plain(Key::Num9, Action::Face(Side::Isometric), "Isometric"),
    plain(Key::Num5, Action::Toggle(Switch::Orthographic), "Orthographic"),
    plain(Key::F, Action::FrameSelection, "Frame the selection"),
    plain(Key::V, Action::NextEye, "Next eye"),
    plain(Key::Enter, Action::ResetCamera, "Reset the camera"),
];

pub(crate) const SHADING: &[Binding] = &[
    plain(Key::F1, Action::Shade(ViewShading::Pbr), "Shaded"),
    plain(Key::F2, Action::Shade(ViewShading::Wireframe), "Wireframe"),
    plain(Key::F3, Action::Shade(ViewShading::Depth), "Depth"),
    plain(Key::F4, Action::Shade(ViewShading::Normals), "Normals"),
];

pub(crate) const OVERLAYS: &[Binding] = &[
    plain(Key::E, Action::Toggle(Switch::Edges), "Edges"),
    plain(Key::G, Action::Toggle(Switch::Grid), "Grid"),
    plain(Key::X, Action::Toggle(Switch::Axes), "Axes"),
    plain(Key::A, Action::Toggle(Switch::AntiAliasing), "Anti-aliasing"),
    plain(Key::Z, Action::Toggle(Switch::FrameTime), "Frame time"),
    LOOK,
];

pub(crate) const EDIT: &[Binding] = &[
    with(Modifiers::COMMAND, Key::Z, Action::Step(Direction::Undo), "Undo"),
    with(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z, Action::Step(Direction::Redo), "Redo"),
    plain(Key::P, Action::Toggle(Switch::Picking), "Pick with the next press"),
    plain(Key::Escape, Action::LetGo, "Let go"),
    PLAY,
];

pub(crate) const FILE: &[Binding] = &[
    PREVIOUS,
    NEXT,
    plain(Key::ArrowUp, Action::Reload, "Reload"),
    with(Modifiers::COMMAND, Key::S, Action::SaveView, "Save the view"),
    plain(Key::F12, Action::Screenshot, "Screenshot"),
    with(Modifiers::COMMAND, Key::Q, Action::Quit, "Quit"),
];

pub(crate) const PLAY: Binding = plain(Key::Space, Action::Toggle(Switch::Playing), "Play");
pub(crate) const PREVIOUS: Binding = plain(Key::ArrowLeft, Action::Previous, "Previous");
pub(crate) const NEXT: Binding = plain(Key::ArrowRight, Action::Next, "Next");
pub(crate) const LOOK: Binding = plain(Key::L, Action::Toggle(Switch::Look), "Look");
pub(crate) const HELP: Binding = plain(Key::H, Action::Toggle(Switch::Help), "Help");

/// What a key does. Shift counts only with Ctrl, since some layouts need it for the digits.
pub(crate) fn action(key: Key, held: Modifiers) -> Option<Action> {
    let mut bindings = [CAMERA, SHADING, OVERLAYS, EDIT, FILE].into_iter().flatten().chain([&HELP]);
    let held = Modifiers { shift: held.shift && held.command, ..held };
    let is_pressed =
        |it: &&Binding| it.shortcut.logical_key == key && held.matches_exact(it.shortcut.modifiers);
    bindings.find(is_pressed).map(|binding| binding.action)
}
