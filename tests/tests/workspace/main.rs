//! The tests that span crates.

mod cargo;
mod gallery;
mod layering;
mod manual;
mod packages;
mod robots;
mod samples;
