//! OBJ, STL and PLY, and the triangles and normals that they share.

mod fixtures;
mod inspect;
mod mtl;
mod mutation;
mod obj;
mod ply;
mod stl;
mod surfaces;
