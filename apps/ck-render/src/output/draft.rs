//! Files that appear whole or not at all, and leave nothing behind.
//!
//! A file is written as a hidden draft beside its place, and then renamed. The draft's name follows
//! from the file's, so the run that resumes a killed one meets the drafts that it left, and removes
//! them. A writer holds a lock on its draft, which tells a live one from such a leftover.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use same_file::Handle;

/// How many other writers of one file may go first.
const MOST_RIVALS: usize = 10_000;

/// Shared while a draft is made, renamed or removed. An interrupt takes it for good.
static GATE: RwLock<()> = RwLock::new(());

/// The drafts that are being written. One is taken off before it gives up its name, which the next
/// writer may take at once.
fn open_drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static OPEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it removes it.
pub(crate) struct Draft {
    file: BufWriter<File>,
    draft: Option<PathBuf>,
    path: PathBuf,
}

impl Draft {
    /// Makes the file's folder too.
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Not the name itself, which may be as long as a name can be.
        let hash = crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes());
        let draft = path.with_file_name(format!(".ck-{hash:08x}.part"));
        let file = BufWriter::with_capacity(1 << 16, claim(&draft)?);
        Ok(Self { file, draft: Some(draft), path: path.into() })
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        if let Ok(old) = fs::metadata(&self.path) {
            // Some file systems have no permissions to keep.
            let _ = self.file.get_ref().set_permissions(old.permissions());
            // A power cut must not leave neither the old file nor the new one.
            self.file.get_ref().sync_data()?;
        }
        self.close(true)
    }

    /// Removes the draft, unless it is kept and can take the file's place.
    fn close(&mut self, is_kept: bool) -> io::Result<()> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        let _gate = GATE.read();
        open_drafts().remove(&draft);
        match is_kept {
            true => fs::rename(&draft, &self.path).inspect_err(|_| _ = fs::remove_file(&draft)),
            false => fs::remove_file(&draft),
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.close(false);
    }
}

/// Creates and locks a draft, after waiting for any live writer of it.
fn claim(draft: &Path) -> io::Result<File> {
    for _ in 0..MOST_RIVALS {
        let (opened, is_new) = match create(draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => (File::open(draft), false),
            created => (created, true),
        };
        let file = match opened {
            Err(error) if !is_new && error.kind() == ErrorKind::NotFound => continue,
            opened => opened?,
        };
        // Where a file system has no locks, only writers of one file at one time are at risk.
        let _ = file.lock();
        if Handle::from_path(draft).ok() != Some(Handle::from_file(file.try_clone()?)?) {
            if is_new {
                open_drafts().remove(draft);
            }
            continue;
        }
        if is_new {
            return Ok(file);
        }
        fs::remove_file(draft)?;
    }
    Err(io::Error::other(format!("{draft:?} is in the way")))
}

fn create(draft: &Path) -> io::Result<File> {
    let _gate = GATE.read();
    File::create_new(draft).inspect(|_| _ = open_drafts().insert(draft.into()))
}

/// Removes the open drafts, and lets none be made or renamed while `end` ends the program.
#[cfg(unix)]
pub(super) fn abandon_all(end: impl FnOnce()) {
    let _gate = GATE.write();
    open_drafts().iter().for_each(|draft| _ = fs::remove_file(draft));
    end();
}
