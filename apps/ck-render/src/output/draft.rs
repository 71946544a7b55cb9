//! Files that appear whole or not at all, and leave nothing behind.
//!
//! A file is written as a hidden draft beside its place, and then renamed. The draft's name follows
//! from the file's, so the run that resumes a killed one meets the drafts that it left, and removes
//! them. A writer holds a lock on its draft, which tells a live one from such a leftover.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

/// How many other writers of one file may go first.
const MOST_RIVALS: usize = 10_000;

/// The drafts that are being written. Only one that is listed may be renamed or removed: the
/// next writer may already have taken its name.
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
        open_drafts().insert(draft.clone());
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
        let Some(draft) = &self.draft else { return Ok(()) };
        let mut open = open_drafts();
        fs::rename(draft, &self.path)?;
        open.remove(draft);
        self.draft = None;
        Ok(())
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
        if let Some(draft) = &self.draft {
            let mut open = open_drafts();
            open.remove(draft);
            let _ = fs::remove_file(draft);
        }
    }
}

/// Creates and locks a draft, after waiting for any live writer of it.
fn claim(draft: &Path) -> io::Result<File> {
    for _ in 0..MOST_RIVALS {
        let (opened, is_new) = match File::create_new(draft) {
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
            continue;
        }
        if is_new {
            return Ok(file);
        }
        fs::remove_file(draft)?;
    }
    Err(io::Error::other(format!("{draft:?} is in the way")))
}

/// From now on, Ctrl+C removes the open drafts before it ends the program.
pub(crate) fn tidy_up_on_interrupt() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
        std::thread::Builder::new().spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            let open = open_drafts();
            open.iter().for_each(|draft| _ = fs::remove_file(draft));
            // Dying of the signal, unlike exiting, also stops the shell's loop around the command.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        })?;
    }
    Ok(())
}
