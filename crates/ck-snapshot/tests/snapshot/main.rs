//! ck-snapshot, tested through its public interface.

#[cfg(feature = "insta")]
mod assertion;
mod browser;
mod fixtures;
mod pixels;
mod project;
mod review;
