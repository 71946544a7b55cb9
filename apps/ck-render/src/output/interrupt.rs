//! Signals that end the program, which must leave no draft behind.

use std::io;

/// From now on, Ctrl+C, `kill` and a closed terminal remove the open drafts before they end the program.
pub(crate) fn tidy_up_on_interrupt() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        // Catching a hang-up that `nohup` has had ignored would end the job that it is to keep alive.
        let hang_up = (is_ignored(SIGHUP) == Some(false)).then_some(SIGHUP);
        let mut signals =
            signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
        std::thread::Builder::new().spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // Dying of the signal, unlike exiting, also stops the shell's loop around the command.
            super::draft::abandon_all(|| {
                _ = signal_hook::low_level::emulate_default_handler(signal)
            });
        })?;
    }
    Ok(())
}

/// Only Linux tells this without `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
