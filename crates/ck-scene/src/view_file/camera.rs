//! A view file's camera.

use ck_math::{Angle, Intrinsics, Rigid3, Rotation3, Vector3};
use serde::{Deserialize, Deserializer, Serialize};

use super::stored;
use crate::{Camera, Error, Eye, Framing, Lens, Scene, View, Viewpoint};

/// A camera's place and lens in a view file.
///
/// The place is given in at most one way: by `node`; by `azimuth`, `elevation` and `zoom`; by `eye`
/// and `target`; by `position`, `rotation` and `distance`; or by `extrinsics`. So is the lens: by
/// `fov`; by `ortho` and `height`; or by `intrinsics`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"an object such as {"eye": [1, 2, 3]}"#)]
#[non_exhaustive]
pub struct CameraSettings {
    /// The path of a camera node, or of a transform with a camera as its child.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// As [`Framing::azimuth`].
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub azimuth: Option<Angle>,
    /// As [`Framing::elevation`].
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub elevation: Option<Angle>,
    /// As [`Framing::zoom`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom: Option<f64>,
    /// Where the camera is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eye: Option<[f64; 3]>,
    /// What it looks at from `eye`, if not the middle of the scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<[f64; 3]>,
    /// What is upwards in the picture from `eye`, if not the scene's up. When framed, it replaces that.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub up: Option<Vector3>,
    /// The translation of an exact pose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 3]>,
    /// The rotation of an exact pose.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub rotation: Option<Rotation3>,
    /// As [`Eye::distance`], for an exact pose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<f64>,
    /// The first three rows of OpenCV's `world_to_camera`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extrinsics: Option<[[f64; 4]; 3]>,
    /// The vertical field of view.
    #[serde(skip_serializing_if = "Option::is_none", with = "stored")]
    pub fov: Option<Angle>,
    /// Whether the camera is orthographic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ortho: Option<bool>,
    /// The height of an orthographic view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// OpenCV's fx, fy, cx and cy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intrinsics: Option<[f64; 4]>,
    /// As [`Camera::near`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<f64>,
    /// As [`Camera::far`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub far: Option<f64>,
}

pub(super) fn checked<'de, D: Deserializer<'de>>(from: D) -> Result<CameraSettings, D::Error> {
    let camera = Option::<CameraSettings>::deserialize(from)?.unwrap_or_default();
    camera.check().map_err(serde::de::Error::custom)?;
    Ok(camera)
}

impl CameraSettings {
    /// The settings that give exactly this viewpoint.
    pub(super) fn of(viewpoint: Viewpoint, scene: &Scene) -> Result<Self, Error> {
        let none = Self::default();
        Ok(match viewpoint {
            Viewpoint::Node(id) => {
                Self { node: Some(scene.path(id).ok_or(Error::NoSuchNode)?), ..none }
            }
            Viewpoint::Framed(Framing { azimuth, elevation, zoom, fov }) => Self {
                azimuth,
                elevation,
                zoom: Some(zoom),
                fov,
                ortho: fov.is_none().then_some(true),
                ..none
            },
            Viewpoint::Eye(Eye { pose, camera: Camera { lens, near, far }, distance }) => Self {
                position: Some(pose.translation.to_array()),
                rotation: Some(pose.rotation),
                distance: Some(distance),
                near,
                // JSON has no infinity, and under perspective no far plane means the same.
                far: far.filter(|&far| far != f64::INFINITY),
                ..match lens {
                    Lens::Perspective(fov) => Self { fov: Some(fov), ..none },
                    Lens::Orthographic(height) => Self { height: Some(height), ..none },
                    Lens::Pinhole(Intrinsics { fx, fy, cx, cy }) => {
                        Self { intrinsics: Some([fx, fy, cx, cy]), ..none }
                    }
                }
            },
        })
    }

    /// The view with the viewpoint that these settings make of its own. A framing is always level, so
    /// its `up` becomes the scene's.
    pub(super) fn apply(&self, scene: &Scene, view: View) -> Result<View, Error> {
        let turned = view.clone().with_up(self.up.unwrap_or(view.up));
        Ok(match self.viewpoint(scene, &turned)? {
            framed @ Viewpoint::Framed(_) => turned.with_viewpoint(framed),
            fixed => view.with_viewpoint(fixed),
        })
    }

    fn viewpoint(&self, scene: &Scene, view: &View) -> Result<Viewpoint, Error> {
        self.check().map_err(|cause| Error::ViewField { field: "camera", cause })?;
        let mut viewpoint = self.place(scene, view)?;
        let needs_eye =
            self.height.or(self.near).or(self.far).is_some() || self.intrinsics.is_some();
        if let Viewpoint::Framed(framing) = &mut viewpoint {
            framing.fov = match self.ortho.or(self.height.map(|_| true)) {
                Some(true) => None,
                Some(false) => self.fov.or(framing.fov).or(Some(Camera::DEFAULT_FOV)),
                None => self.fov.or(framing.fov),
            };
            if !needs_eye {
                return Ok(viewpoint);
            }
        } else if !needs_eye && self.fov.is_none() && self.ortho.is_none() {
            return Ok(viewpoint);
        }
        let mut eye = view.clone().with_viewpoint(viewpoint).eye(scene)?;
        if let Viewpoint::Node(_) = viewpoint {
            eye = eye.with_target_in(scene);
        }
        let pinhole = self.intrinsics.map(|[fx, fy, cx, cy]| Intrinsics { fx, fy, cx, cy });
        // A framing has already used the field of view, and narrowed it by its zoom.
        let fov = self.fov.filter(|_| !matches!(viewpoint, Viewpoint::Framed(_)));
        let given = (fov.map(Lens::Perspective))
            .or(self.height.map(Lens::Orthographic))
            .or(pinhole.map(Lens::Pinhole));
        eye = match (given, self.ortho) {
            (Some(lens), _) => eye.with_camera(Camera { lens, ..eye.camera }),
            (None, Some(true)) => eye.to_orthographic(view.size),
            (None, Some(false)) => eye.to_perspective(Camera::DEFAULT_FOV),
            (None, None) => eye,
        };
        eye.camera.near = self.near.or(eye.camera.near);
        eye.camera.far = self.far.or(eye.camera.far);
        Ok(eye.into())
    }

    fn place(&self, scene: &Scene, view: &View) -> Result<Viewpoint, Error> {
        if let Some(path) = &self.node {
            let missing = || Error::NoSuchPath { field: "camera.node", path: path.clone() };
            let node = scene.find_path(path).ok_or_else(missing)?;
            let mut near_by = [node].into_iter().chain(scene.children(node));
            let camera = near_by.find(|&id| scene[id].camera().is_some());
            return Ok(camera.ok_or_else(|| Error::NotACamera(path.clone()))?.into());
        }
        if let Some(eye) = self.eye {
            let target = self.target.map_or_else(|| scene.bounds().center(), Into::into);
            return Ok(Eye::looking_at(eye.into(), target, view.up)?.into());
        }
        let exact =
            self.position.map(|it| Rigid3::new(it.into(), self.rotation.unwrap_or_default()));
        if let Some(pose) = exact.or(self.extrinsics.and_then(Rigid3::from_extrinsics)) {
            let eye =
                Eye { pose, camera: Camera::default(), distance: self.distance.unwrap_or(1.0) };
            let is_focused = self.distance.is_some();
            return Ok(
                if is_focused { eye } else { eye.focused_on(scene.bounds().center()) }.into()
            );
        }
        let base = match view.viewpoint {
            Viewpoint::Framed(framing) => framing,
            _ if self.is_framed() || self.up.is_some() => Framing::default(),
            viewpoint => return Ok(viewpoint),
        };
        Ok(Viewpoint::Framed(Framing {
            azimuth: self.azimuth.or(base.azimuth),
            elevation: self.elevation.or(base.elevation),
            zoom: self.zoom.unwrap_or(base.zoom),
            fov: base.fov,
        }))
    }

    fn is_framed(&self) -> bool {
        self.azimuth.or(self.elevation).is_some() || self.zoom.is_some()
    }

    /// Refuses settings of which one would have to be ignored.
    fn check(&self) -> Result<(), String> {
        let (node, position) = (self.node.is_some(), self.position.is_some());
        let calibrated = self.extrinsics.is_some();
        let is_ortho = self.ortho == Some(true) || self.height.is_some();
        let places = [
            ("`node`", node),
            ("`azimuth`, `elevation` or `zoom`", self.is_framed()),
            ("`eye`", self.eye.is_some()),
            ("`position`", position),
            ("`extrinsics`", calibrated),
        ];
        let lenses = [
            ("`fov`", self.fov.is_some()),
            ("`intrinsics`", self.intrinsics.is_some()),
            ("`ortho` or `height`", is_ortho),
        ];
        let ups = [
            ("`up`", self.up.is_some()),
            ("`node`, `position` or `extrinsics`", node || position || calibrated),
        ];
        let kinds = [("`height`", is_ortho), ("`ortho: false`", self.ortho == Some(false))];
        for rivals in [&places[..], &lenses, &ups, &kinds] {
            let mut given = rivals.iter().filter(|(_, is_given)| *is_given);
            if let (Some((first, _)), Some((second, _))) = (given.next(), given.next()) {
                return Err(format!("{first} cannot be given with {second}"));
            }
        }
        if self.extrinsics.is_some_and(|rows| Rigid3::from_extrinsics(rows).is_none()) {
            return Err("the first three columns of `extrinsics` are no rotation".into());
        }
        if self.target.is_some() && self.eye.is_none() {
            return Err("`target` needs an `eye`".into());
        }
        if (self.rotation.is_some() || self.distance.is_some()) && !position {
            return Err("`rotation` and `distance` need a `position`".into());
        }
        Ok(())
    }
}
