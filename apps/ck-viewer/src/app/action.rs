//! What keys, menus and buttons ask for.

use ck_scene::math::Angle;
use ck_scene::{Error, Samples, ViewShading};

use super::{App, Departure};
use crate::content::Subject;
use crate::document::{Direction, is_shaded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Face(Side),
    FrameSelection,
    NextEye,
    ResetCamera,
    Shade(ViewShading),
    Toggle(Switch),
    Step(Direction),
    LetGo,
    Previous,
    Next,
    Reload,
    SaveView,
    Screenshot,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Front,
    Right,
    Top,
    Isometric,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Orthographic,
    Edges,
    Grid,
    Axes,
    AntiAliasing,
    FrameTime,
    Help,
    Look,
    Picking,
    Playing,
}

impl Side {
    /// The azimuth and the elevation.
    fn direction(self) -> [Angle; 2] {
        match self {
            Self::Front => [Angle::ZERO; 2],
            Self::Right => [Angle::QUARTER_TURN, Angle::ZERO],
            Self::Top => [Angle::ZERO, Angle::QUARTER_TURN],
            // Along a cube's diagonal.
            Self::Isometric => [Angle::degrees(45.0), Angle::atan2(1.0, 2_f64.sqrt())],
        }
    }
}

impl App {
    pub(crate) fn perform(&mut self, action: Action) {
        if self.is_possible(action) {
            let result = self.attempt(action);
            self.report(result);
        }
    }

    pub(crate) fn is_possible(&self, action: Action) -> bool {
        match action {
            Action::Step(direction) => self.document.can_step(direction) && !self.is_leaving(),
            Action::Toggle(Switch::Playing) => self.is_animated || self.document.can_play(),
            Action::Previous | Action::Next => self.shelf.has_choice(),
            Action::Reload => self.shelf.current().is_some(),
            _ => true,
        }
    }

    /// Whether what the action turns on is on.
    pub(crate) fn is_on(&self, action: Action) -> bool {
        let view = self.document.view();
        match action {
            Action::Shade(ViewShading::Pbr) => is_shaded(view.shading),
            Action::Shade(mode) => view.shading == mode,
            Action::Toggle(Switch::Orthographic) => self.document.is_orthographic(),
            Action::Toggle(Switch::Edges) => view.overlays.edges,
            Action::Toggle(Switch::Grid) => view.overlays.grid,
            Action::Toggle(Switch::Axes) => view.overlays.axes,
            Action::Toggle(Switch::AntiAliasing) => view.samples != Samples::One,
            Action::Toggle(Switch::FrameTime) => self.shows_frame_time,
            Action::Toggle(Switch::Help) => self.shows_help,
            Action::Toggle(Switch::Look) => self.shows_look,
            Action::Toggle(Switch::Picking) => self.is_picking,
            Action::Toggle(Switch::Playing) => self.is_playing,
            _ => false,
        }
    }

    fn attempt(&mut self, action: Action) -> Result<(), Error> {
        let (on, selection) = (!self.is_on(action), self.document.selection());
        let (rig, scene) = self.document.rig();
        match action {
            Action::Face(side) => rig.face(scene, side.direction())?,
            Action::FrameSelection => {
                let has_size = |&id: &_| !scene.bounds_of(id).is_empty();
                rig.frame(scene, selection.filter(has_size).unwrap_or(scene.root()))?;
            }
            Action::NextEye => {
                if !rig.next_eye(scene)? {
                    self.notices.mention("This scene has no other camera");
                }
            }
            Action::ResetCamera => rig.reset(scene)?,
            Action::Shade(mode) => rig.shade(mode),
            Action::Toggle(Switch::Orthographic) => rig.toggle_orthographic(scene)?,
            Action::Toggle(Switch::Edges) => rig.view.overlays.edges = on,
            Action::Toggle(Switch::Grid) => rig.view.overlays.grid = on,
            Action::Toggle(Switch::Axes) => rig.view.overlays.axes = on,
            Action::Toggle(Switch::AntiAliasing) => {
                rig.view.samples = if on { Samples::Four } else { Samples::One };
            }
            Action::Toggle(Switch::FrameTime) => self.shows_frame_time = on,
            Action::Toggle(Switch::Help) => self.shows_help = on,
            Action::Toggle(Switch::Look) => self.shows_look = on,
            Action::Toggle(Switch::Picking) => self.is_picking = on,
            Action::Toggle(Switch::Playing) => self.is_playing = on,
            Action::Step(direction) => self.document.step(direction),
            Action::LetGo if self.shows_help => self.shows_help = false,
            Action::LetGo if self.is_picking => self.is_picking = false,
            Action::LetGo if selection.is_some() => self.document.select(None),
            Action::LetGo => self.notices.dismiss(),
            Action::Previous => self.leave_for(self.shelf.neighbour(-1)),
            Action::Next => self.leave_for(self.shelf.neighbour(1)),
            Action::Reload => match self.shelf.current().cloned() {
                Some(view @ Subject::View(_)) => self.leave_for(Departure::Open(vec![view])),
                _ => self.reload(),
            },
            Action::SaveView => self.save_view()?,
            Action::Screenshot => self.save_screenshot()?,
            Action::Quit => self.leave_for(Departure::Quit),
        }
        Ok(())
    }
}
