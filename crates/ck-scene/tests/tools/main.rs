//! What a viewer is built from: picking, posing, controllers, view modes and view files.

mod arm;
mod controllers;
mod defaults;
mod joints;
mod modes;
mod picking;
mod posing;
mod view_files;
