//! What a program needs to know beside a picture's layers.

use std::collections::BTreeMap;

use ck_raster::Rect;
use serde::Serialize;

use super::{Data, Part, Parts};
use crate::graph::Paths;
use crate::render::Shot;

/// A shot's camera in OpenCV's conventions, and the parts that it sees. It serializes as the
/// JSON of `ck-render --meta`.
///
/// The camera's x is right, its y down and its z forward. The first pixel's centre is at (0, 0).
/// Matrices are lists of rows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metadata {
    /// That of the format: 1.
    pub version: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The camera matrix, which an orthographic camera lacks.
    #[serde(rename = "K")]
    pub k: Option<[[f64; 3]; 3]>,
    /// From a point (x, y, z, 1) of the camera's space to its pixel (u·w, v·w, w), for any camera.
    pub projection: [[f64; 4]; 3],
    /// From the scene's coordinates to the camera's.
    pub world_to_camera: [[f64; 4]; 4],
    /// The distance before which nothing shows.
    pub near: f64,
    /// The distance beyond which nothing shows, if there is one.
    pub far: Option<f64>,
    /// The depth that one step of a 16-bit PNG stands for, if there is a depth layer. It starts as
    /// [`Data::depth_scale`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth_scale: Option<f64>,
    /// The value of each of the scene's joints, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub joints: BTreeMap<String, f64>,
    /// The parts that have pixels in the mask, in the order of their ids.
    pub parts: Vec<SeenPart>,
}

/// A part that has pixels in a mask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SeenPart {
    /// As [`Part::id`].
    pub id: u32,
    /// As [`Part::name`].
    pub name: String,
    /// The [path](crate::Scene::path) of its node.
    pub path: String,
    /// How many pixels it has.
    pub pixels: u32,
    /// The first column, first row, width and height of the box around them.
    #[serde(rename = "box")]
    pub bounds: [u32; 4],
    /// Its red, green and blue in the mask's PNG.
    pub color: [u8; 3],
}

impl Shot<'_> {
    /// Describes the camera, and what [`render_data`](Self::render_data) has put into `data`.
    /// Without a mask, no parts are listed.
    pub fn metadata(&self, parts: &Parts, data: &Data) -> Metadata {
        let ([width, height], [x, y, z]) = (self.view.size, self.eye.pose.to_extrinsics());
        let joints = self.scene.joints().map(|(_, joint)| (joint.name.clone(), joint.value()));
        let mut paths = Paths::new(self.scene);
        let seen = tally(data).into_iter().filter_map(|(id, (pixels, rect))| {
            let part = parts.get(id).filter(|part| self.scene.get(part.node).is_some())?;
            let ([width, height], color) = (rect.size(), Part::color_of(id));
            Some(SeenPart {
                id,
                name: part.name.clone(),
                path: paths.path(part.node),
                pixels,
                bounds: [rect.left as u32, rect.top as u32, width, height],
                color: [color.r, color.g, color.b],
            })
        });
        Metadata {
            version: 1,
            width,
            height,
            k: self.projection.intrinsics(self.view.size).map(|k| k.to_rows()),
            projection: to_pixels(self),
            world_to_camera: [x, y, z, [0.0, 0.0, 0.0, 1.0]],
            near: self.projection.near(),
            far: Some(self.projection.far()).filter(|far| far.is_finite()),
            depth_scale: data.depth.is_some().then(|| data.depth_scale()),
            joints: joints.collect(),
            parts: seen.collect(),
        }
    }
}

/// [`Metadata::projection`].
pub(super) fn to_pixels(shot: &Shot) -> [[f64; 4]; 3] {
    if let Some(k) = shot.projection.intrinsics(shot.view.size) {
        return k.to_rows().map(|[x, y, z]| [x, y, z, 0.0]);
    }
    let [x, y, ..] = shot.projection.to_projective().to_rows();
    let [half_width, half_height] = shot.view.size.map(|side| f64::from(side) / 2.0);
    [
        [x[0] * half_width, 0.0, 0.0, (1.0 + x[3]) * half_width - 0.5],
        [0.0, y[1] * half_height, 0.0, (1.0 - y[3]) * half_height - 0.5],
        [0.0, 0.0, 0.0, 1.0],
    ]
}

/// The number of pixels and the box of each id in the mask.
fn tally(data: &Data) -> BTreeMap<u32, (u32, Rect)> {
    let mut seen = BTreeMap::new();
    for (row, y) in data.mask().chunks(data.size[0].max(1) as usize).zip(0..) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let rect = Rect::new([x, y], [run.len() as u32, 1]);
            x = rect.right;
            if run[0] != 0 {
                let (pixels, all) = seen.entry(run[0]).or_insert((0, rect));
                *pixels += run.len() as u32;
                (all.left, all.right) = (all.left.min(rect.left), all.right.max(rect.right));
                all.bottom = rect.bottom;
            }
        }
    }
    seen
}
