//! ck-scene through its public API.

mod bad_input;
mod cameras;
mod culling;
mod edits;
mod framing;
mod lambert;
mod materials;
mod meshes;
mod paths;
mod stage;
mod visitors;
