//! A demo with the values of its controls.

use ck_demos::{Control, Demo, Parameters};
use ck_scene::{Scene, ViewFile};

use crate::content::Subject;

#[derive(Debug)]
pub(crate) struct Lesson {
    pub(crate) demo: &'static Demo,
    parameters: Parameters,
}

impl Lesson {
    pub(super) fn of(subject: Option<&Subject>, parameters: Parameters) -> Option<Self> {
        let Subject::Demo(name) = subject? else { return None };
        Some(Self { demo: ck_demos::find(name)?, parameters })
    }

    pub(super) fn scene(&self) -> Scene {
        self.demo.scene(&self.parameters)
    }

    pub(super) fn describe(&self, file: &mut ViewFile) {
        (file.demo, file.parameters) = (Some(self.demo.name.into()), self.parameters.to_stored());
    }

    /// A slider's value.
    pub(crate) fn number(&self, slider: &Control) -> f64 {
        self.parameters.number(slider)
    }

    /// The name and place of each handle.
    pub(crate) fn handles(&self) -> impl Iterator<Item = (&'static str, [f64; 2])> {
        let handles = self.demo.controls.iter().filter(|it| matches!(it, Control::Handle { .. }));
        handles.map(|handle| (handle.name(), self.parameters.point(handle).to_array()))
    }

    /// Returns the numbers that the control had, unless there is none of this name.
    pub(super) fn set(&mut self, name: &str, numbers: &[f64]) -> Option<Vec<f64>> {
        let control = self.demo.controls.iter().find(|control| control.name() == name)?;
        let old =
            self.parameters.point(control).to_array().into_iter().take(numbers.len()).collect();
        self.parameters.set(name, numbers);
        Some(old)
    }

    pub(crate) fn plays(&self) -> bool {
        self.demo.plays()
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.parameters.play(self.demo.controls, seconds);
    }
}
