//! From input events to the application.
//!
//! Events are taken one by one, in order, before the panels see them. So a whole drag that arrives
//! in one slow frame does what it would have done over many.

mod grip;
pub(crate) mod keys;
mod pointer;

use ck_scene::Renderer;
use egui::{Context, Event, Key, Modifiers, RawInput};
pub(crate) use pointer::{Pointer, Port};

use crate::app::{Action, Answer, App, Departure};
use crate::content::Subject;

/// Acts on the input that is not for the panels, and takes the keys that it used out of it.
pub(crate) fn handle(
    input: &mut RawInput,
    context: &Context,
    (app, pointer, renderer): (&mut App, &mut Pointer, &mut Renderer),
) {
    input.events.retain(|event| {
        let &Event::Key { key, modifiers, pressed: true, .. } = event else {
            pointer.handle(event, context, app, renderer);
            return true;
        };
        if app.question.is_some() {
            let answer = answer(key).filter(|_| !context.egui_wants_keyboard_input());
            return answer.map(|answer| app.answer(answer)).is_none();
        }
        let action =
            keys::action(key, modifiers).filter(|_| !is_for_panels(key, modifiers, context));
        let Some(action) = action else { return true };
        if action == Action::LetGo && pointer.is_dragging() {
            pointer.release(app, true);
        } else {
            pointer.finish(app);
            app.perform(action);
        }
        false
    });
    let dropped = input.dropped_files.drain(..).map(|file| file.path().to_owned());
    let files = app.take_environment(dropped.collect(), context);
    if !files.is_empty() {
        app.leave_for(Departure::Open(files.into_iter().map(Subject::file).collect()));
    }
}

fn answer(key: Key) -> Option<Answer> {
    match key {
        Key::Enter | Key::S => Some(Answer::Save),
        Key::D => Some(Answer::Discard),
        Key::Escape => Some(Answer::Cancel),
        _ => None,
    }
}

/// Whether a field that is being typed in, or an open menu, has a use for the key.
fn is_for_panels(key: Key, modifiers: Modifiers, context: &Context) -> bool {
    let is_global = matches!(key, Key::F1 | Key::F2 | Key::F3 | Key::F4 | Key::F12)
        || modifiers.command && matches!(key, Key::S | Key::Q);
    !is_global && (context.egui_wants_keyboard_input() || context.any_popup_open())
}
