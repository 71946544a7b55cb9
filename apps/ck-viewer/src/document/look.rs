//! The light and the materials that a document is seen with.

use std::path::{Path, PathBuf};

use ck_scene::Environment;

use super::Document;
use crate::content::Content;

impl Document {
    pub(crate) fn environment_file(&self) -> Option<&Path> {
        self.environment_file.as_deref()
    }

    pub(crate) fn set_environment(&mut self, new: Option<(PathBuf, Environment)>) {
        (self.environment_file, self.rig.view.environment) = new.unzip();
    }

    /// Takes the environment of reloaded content, if it is a newer version of this one's.
    pub(crate) fn renew_environment(&mut self, content: &Content) {
        if self.environment_file.is_some() && content.environment == self.environment_file {
            self.rig.view.environment.clone_from(&content.view.environment);
        }
    }

    /// Gives other content all that the look panel sets here, but the variant.
    pub(crate) fn lend_look(&self, content: &mut Content) {
        let (old, new) = (self.view(), &mut content.view);
        (new.lighting, new.shadows, new.ground) = (old.lighting, old.shadows, old.ground);
        (new.background, new.shows_environment) = (old.background, old.shows_environment);
        (new.exposure, new.tone_map, new.anisotropy) = (old.exposure, old.tone_map, old.anisotropy);
        new.environment.clone_from(&old.environment);
        content.environment.clone_from(&self.environment_file);
    }
}
