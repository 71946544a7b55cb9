//! Holds the rasterizer to a plain reference and to its laws, on every SIMD level of the machine.

// What the tests are built from.
mod levels;
mod random;
mod reference;
mod shaders;
mod sketch;

mod bad_input;
mod blending;
mod determinism;
mod lines_2d;
mod lines_3d;
mod overlays;
mod png_files;
mod textures;
mod triangles;
mod varyings;
mod watertight;
