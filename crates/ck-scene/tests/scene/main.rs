//! ck-scene through its public API.

mod bad_input;
mod cameras;
mod crowds;
mod culling;
mod edits;
mod environments;
mod framing;
mod glass;
mod lambert;
mod materials;
mod meshes;
mod paths;
mod pbr;
mod shadows;
mod stage;
mod visitors;
