//! Runs the command as a user does, on models that the tests write.

mod batches;
mod bench;
mod camera;
mod compare;
mod data;
mod files;
mod fixture;
mod info;
mod looks;
mod models;
mod picture;
mod refusals;
mod scale;
mod sequences;
mod usage;
mod view_lines;
mod views;
