#![doc = include_str!("../README.md")]

mod animation;
mod camera;
mod environment;
mod error;
mod graph;
mod joint;
mod light;
mod material;
mod mesh;
mod pose;
mod render;
mod variant;
mod view;
pub mod view_file;

pub use animation::{
    Animation, AnimationError, Channel, Curve, Deformer, Influence, Interpolation, MorphTarget,
    Property, Rig, SkinJoint,
};
pub use camera::{Camera, Lens};
pub use ck_math as math;
pub use ck_raster as raster;
pub use ck_raster::{Image, Renderer, Rgba, Samples, Srgba8, Topology};
pub use environment::Environment;
pub use error::Error;
pub use graph::{Node, NodeId, NodeKind, Scene, Shape, Step, Visit, Visitor};
pub use joint::{Joint, JointDrag, JointId, JointKind, Mimic};
pub use light::{Beam, Light};
pub use material::{AlphaMode, Clearcoat, Map, Material, Shading, Specular, Transmission};
pub use mesh::Mesh;
pub use pose::{Arcball, Drag, Gesture, Orbit};
pub use render::data::{Data, DataLayer, Metadata, Part, Parts, SeenPart};
pub use render::{Pick, Shot};
pub use variant::Variant;
pub use view::steady::Turntable;
pub use view::{Eye, Framing, Lighting, Overlays, Shadows, ToneMap, View, ViewShading, Viewpoint};
pub use view_file::ViewFile;
