//! Stage 1: what is settled before any primitive is touched, once for a mesh and once for a frame.

mod clusters;
mod mesh;
mod pass;
mod plan;
mod sieve;

pub(crate) use clusters::{CLUSTER, GROUP};
pub(crate) use mesh::Geometry;
pub use mesh::{Mesh, Topology};
pub(crate) use pass::{Output, Pass, Role, Shape};
pub(crate) use plan::{Chunk, Plan};
pub(crate) use sieve::Sieve;
