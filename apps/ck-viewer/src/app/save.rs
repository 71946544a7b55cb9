//! Writing views and screenshots, never over a file that was there before.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ck_scene::Error;

use super::App;
use crate::content::{Subject, one_line};

impl App {
    /// Where the view would be saved: the same file each time for one document.
    pub(crate) fn view_path(&self) -> PathBuf {
        self.view_file.clone().unwrap_or_else(|| self.free_path(".view.json"))
    }

    pub(super) fn save_view(&mut self) -> Result<(), Error> {
        let path = self.view_path();
        self.document.capture()?.save(&path)?;
        self.document.mark_saved();
        self.mention_saved(&path);
        self.view_file = Some(path);
        Ok(())
    }

    pub(super) fn save_screenshot(&mut self) -> Result<(), Error> {
        let path = self.free_path(".png");
        self.document.scene().render(self.document.view())?.save_png(&path)?;
        self.mention_saved(&path);
        Ok(())
    }

    fn mention_saved(&mut self, path: &Path) {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.notices.mention(format!("Saved {}", one_line(&whole.to_string_lossy())));
    }

    /// Always numbered, which keeps a screenshot clear of the name that ck-render writes by default.
    fn free_path(&self, ending: &str) -> PathBuf {
        let stem: OsString = match self.document.subject() {
            Some(Subject::Demo(name)) => name.into(),
            Some(Subject::Model(path)) => path.file_stem().unwrap_or_default().into(),
            Some(Subject::View(_)) | None => "scene".into(),
        };
        let mut paths = (1_u64..).map(|number| {
            let mut name = stem.clone();
            name.push(format!("-{number}{ending}"));
            self.folder.join(name)
        });
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }
}
