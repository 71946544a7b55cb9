//! OBJ, STL and PLY, and the triangles and normals that they share.

mod environment;
mod fixtures;
mod inspect;
mod mtl;
mod mutation;
mod obj;
mod ply;
mod stl;
mod surfaces;

/// An allocation that runs away ends the tests, and not the machine.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 1_000_000_000);
