//! The formats that are XML: COLLADA and URDF.

mod collada;
mod collada_materials;
mod damage;
mod files;
mod kinematics;
mod samples;
mod urdf;
