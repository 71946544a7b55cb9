//! The viewer as a user meets it: without a window, and in a real one.

mod camera;
mod demos;
mod desk;
mod files;
mod look;
mod motion;
mod panels;
mod posing;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;
