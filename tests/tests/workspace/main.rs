//! The tests that span crates.

mod gallery;
mod layering;
mod robots;
mod samples;
