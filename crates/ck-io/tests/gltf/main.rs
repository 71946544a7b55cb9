//! glTF files, generated here, through the public API.
#![cfg(feature = "gltf")]

mod accessors;
mod compression;
mod fixture;
mod materials;
mod motion;
mod mutation;
mod nodes;
mod pbr;
mod references;
mod refusals;
mod samples;
mod tangents;

/// An allocation that runs away ends the tests, and not the machine.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 2_000_000_000);
