//! What a viewer is built from: picking, posing, controllers, view modes and view files.

mod arm;
mod controllers;
mod data;
mod defaults;
mod joints;
mod looks;
mod modes;
mod picking;
mod posing;
mod steady;
mod view_files;
