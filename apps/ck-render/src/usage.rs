//! Wrong usage that shows only after the flags are parsed.

/// Flags that cannot work together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WrongUsage(pub(crate) String);

/// Returns a [`WrongUsage`] with a formatted message, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::usage::WrongUsage(format!($($message)+)).into());
        }
    };
}
pub(crate) use require;

/// The exit status for wrong usage, which is clap's too.
pub(crate) const STATUS: u8 = 2;

pub(crate) fn is_wrong(error: &anyhow::Error) -> bool {
    error.is::<WrongUsage>()
        || error.downcast_ref().is_some_and(ck_args::Error::is_wrong_usage)
        || matches!(error.downcast_ref(), Some(ck_snapshot::ReviewError::PageNamedPng(_)))
}
