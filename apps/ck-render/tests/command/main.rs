//! Runs the command as a user does, on models that the tests write.

mod bench;
mod camera;
mod compare;
mod files;
mod fixture;
mod info;
mod picture;
mod usage;
mod views;
