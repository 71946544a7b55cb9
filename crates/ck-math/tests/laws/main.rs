//! The laws that ck-math's types obey, on seeded random input, and what they do with bad input.

#[macro_use]
mod sample;

mod affine_space;
mod cameras;
mod interop;
mod regions;
mod rotations;
mod transforms;
