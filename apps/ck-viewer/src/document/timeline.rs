//! Playing: a model's animations, and a demo's sliders.

use ck_scene::{Animation, Scene};

use super::{Document, Lesson};
use crate::content::Moment;

impl Document {
    pub(crate) fn moment(&self) -> Option<Moment> {
        self.moment
    }

    /// Goes to a moment, or to the pose at rest.
    pub(crate) fn seek(&mut self, moment: Option<Moment>) {
        let before = self.moment.map(|it| it.animation);
        self.moment = self.alter(|scene| set_to(scene, moment));
        // Leaving an animation brings back the poses that it covered.
        if before.is_some() && before != self.moment.map(|it| it.animation) {
            self.history.mark_unsaved();
        }
    }

    pub(crate) fn can_play(&self) -> bool {
        !self.scene.animations().is_empty() || self.lesson.as_ref().is_some_and(Lesson::plays)
    }

    /// Moves time on, going round at the end. A model at rest starts its first animation.
    pub(crate) fn play(&mut self, elapsed: f64) {
        if let Some(lesson) = self.lesson.as_mut().filter(|lesson| lesson.plays()) {
            lesson.advance(elapsed);
            self.rebuild();
        }
        let Moment { animation, seconds } = self.moment.unwrap_or_default();
        if let Some(duration) = self.scene.animations().get(animation).map(Animation::duration) {
            let seconds = if duration > 0.0 { (seconds + elapsed) % duration } else { 0.0 };
            self.seek(Some(Moment { animation, seconds }));
        }
    }
}

/// Returns the moment, unless the scene has no such animation and so is at rest.
pub(super) fn set_to(scene: &mut Scene, moment: Option<Moment>) -> Option<Moment> {
    let reached = moment.filter(|it| scene.animate(it.animation, it.seconds).is_ok());
    if reached.is_none() {
        scene.stop_animation();
    }
    reached
}
