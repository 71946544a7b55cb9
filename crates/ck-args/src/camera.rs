//! Where the camera stands, and its lens.

use ck_scene::math::{Angle, Intrinsics, Point3, Rigid3, Rotation3, Vector3};
use ck_scene::{Camera, Eye, Framing, Lens, Scene, Viewpoint};

use crate::values::{self, one_of};
use crate::{Error, Stage, choice};

const FRAMED: &str = "Camera, framed automatically";
const GIVEN: &str = "Camera, given";

/// The flags for the camera.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = FRAMED)]
#[non_exhaustive]
pub struct CameraFlags {
    /// How far round from the front the camera is, to the right (default: 30, or facing a flat model)
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = values::angle)]
    #[arg(conflicts_with_all = ["eye", "extrinsics", "camera"])]
    pub azimuth: Option<Angle>,

    /// How far above the horizon it is (default: 20)
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = values::angle)]
    #[arg(conflicts_with_all = ["eye", "extrinsics", "camera"])]
    pub elevation: Option<Angle>,

    /// Magnify the picture by this factor, with any camera but --intrinsics
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| values::within(text, 0.001..=1e6))]
    pub zoom: Option<f64>,

    /// The scene's upward axis, if not that of its format
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true)]
    #[arg(value_parser = one_of([
        ("x", Vector3::X), ("y", Vector3::Y), ("z", Vector3::Z),
        ("-x", -Vector3::X), ("-y", -Vector3::Y), ("-z", -Vector3::Z),
    ]))]
    pub up: Option<Vector3>,

    /// Draw without perspective
    #[arg(long, conflicts_with = "fov")]
    pub ortho: bool,

    /// Where the camera is
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    #[arg(help_heading = GIVEN)]
    pub eye: Option<Point3>,

    /// The point in the middle of the picture (default: the middle of the scene)
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    #[arg(help_heading = GIVEN)]
    pub target: Option<Point3>,

    /// The vertical field of view (default: 35)
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    #[arg(help_heading = GIVEN, value_parser = values::field_of_view)]
    pub fov: Option<Angle>,

    /// Cut away what is nearer than this
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = values::number)]
    #[arg(help_heading = GIVEN)]
    pub near: Option<f64>,

    /// Cut away what is farther than this
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = values::positive)]
    #[arg(help_heading = GIVEN)]
    pub far: Option<f64>,

    /// A calibrated lens, in pixels, as in OpenCV
    #[arg(long, value_name = "FX,FY,CX,CY", allow_hyphen_values = true)]
    #[arg(help_heading = GIVEN, value_parser = values::intrinsics)]
    #[arg(conflicts_with_all = ["fov", "ortho", "zoom"])]
    pub intrinsics: Option<Intrinsics>,

    /// OpenCV's world-to-camera matrix: twelve numbers, row by row
    #[arg(long, value_name = "R|t", allow_hyphen_values = true, value_parser = values::extrinsics)]
    #[arg(help_heading = GIVEN, conflicts_with_all = ["eye", "target", "camera"])]
    pub extrinsics: Option<Rigid3>,

    /// Look through one of the scene's cameras; `ck-render info` lists their names and indices
    #[arg(long, value_name = "NAME|INDEX", help_heading = GIVEN)]
    #[arg(conflicts_with_all = ["eye", "target"])]
    pub camera: Option<String>,
}

impl CameraFlags {
    /// Changes the viewpoint by the flags that were given. A framing or a camera node stays one, and
    /// goes on following the scene, unless a flag needs a fixed [`Eye`].
    ///
    /// # Errors
    /// If `--camera` names none of the scene's, or the resulting camera cannot exist.
    pub fn apply(&self, stage: &mut Stage) -> Result<(), Error> {
        stage.view.up = self.up.unwrap_or(stage.view.up);
        if let Some(wanted) = &self.camera {
            let found = choice::camera(&stage.scene, wanted);
            stage.view.viewpoint =
                found.map_err(|cause| Error::Flag { name: "camera", cause })?.into();
        }
        let is_placed = self.eye.is_some() || self.extrinsics.is_some();
        stage.view.viewpoint = match stage.view.viewpoint {
            Viewpoint::Framed(base) if !is_placed => self.framed(base, stage)?,
            node @ Viewpoint::Node(_) if !(is_placed || self.turns() || self.changes_lens()) => {
                node
            }
            _ => self.fixed(stage)?.into(),
        };
        if !matches!(stage.view.viewpoint, Viewpoint::Framed(_)) {
            let camera = stage.view.eye(&stage.scene)?.camera;
            camera.projection(stage.view.size, || 1.0..=1.0).map_err(ck_scene::Error::from)?;
        }
        Ok(())
    }

    /// Whether a placed eye is to look at its target anew. `--camera` keeps its own roll.
    fn aims(&self) -> bool {
        self.target.is_some() || (self.up.is_some() && self.camera.is_none())
    }

    fn turns(&self) -> bool {
        self.aims() || self.azimuth.or(self.elevation).is_some()
    }

    fn changes_lens(&self) -> bool {
        let has_number = self.zoom.or(self.near).or(self.far).is_some();
        has_number || self.ortho || self.fov.is_some() || self.intrinsics.is_some()
    }

    fn framed(&self, base: Framing, stage: &Stage) -> Result<Viewpoint, Error> {
        let size = stage.view.size;
        let calibrated = self.intrinsics.map(|intrinsics| fov_within(intrinsics, size));
        let framing = Framing {
            azimuth: self.azimuth.or(base.azimuth),
            elevation: self.elevation.or(base.elevation),
            zoom: base.zoom * self.zoom.unwrap_or(1.0),
            fov: calibrated.or(self.fov).or(base.fov).filter(|_| !self.ortho),
        };
        if self.target.is_none() && calibrated.is_none() && self.near.or(self.far).is_none() {
            return Ok(framing.into());
        }
        let mut eye = framing.eye(&stage.scene, &stage.view)?;
        if let Some(target) = self.target {
            // Coming no nearer than the framing did keeps the camera out of the model.
            let distance = eye.distance.max(eye.focused_on(target).distance);
            eye = facing(eye, target, eye.pose.rotation, distance);
        }
        Ok(self.fitted(eye).into())
    }

    /// The flags without `--near`, `--far` and `--intrinsics`, which turn a framing into a fixed eye,
    /// and with the field of view that such a lens has in a picture of this size. Frame a sequence
    /// with these, and give its eye to [`fitted`](Self::fitted).
    pub fn for_framing(&self, size: [u32; 2]) -> Self {
        let fov = self.intrinsics.map(|intrinsics| fov_within(intrinsics, size)).or(self.fov);
        Self { fov, intrinsics: None, near: None, far: None, ..self.clone() }
    }

    /// An eye that a framing has placed, with `--near`, `--far` and `--intrinsics`.
    pub fn fitted(&self, eye: Eye) -> Eye {
        let lens = self.intrinsics.map_or(eye.camera.lens, Lens::Pinhole);
        eye.with_camera(Camera { lens, near: self.near, far: self.far })
    }

    fn fixed(&self, stage: &Stage) -> Result<Eye, Error> {
        let base = match stage.view.viewpoint {
            Viewpoint::Framed(_) => None,
            _ => Some(stage.eye()?),
        };
        let camera = base.map_or_else(Camera::default, |base| base.camera);
        let eye = match (self.extrinsics, self.eye, base) {
            (Some(pose), ..) => Eye { pose, camera, distance: 0.0 }.with_target_in(&stage.scene),
            (None, None, Some(base)) => self.turned(base, stage)?,
            (None, position, _) => {
                let target = self.target.unwrap_or_else(|| stage.middle());
                looking_at(position.unwrap_or(target), target, stage.view.up)?
            }
        };
        let given = self.intrinsics.map(Lens::Pinhole).or(self.fov.map(Lens::Perspective));
        let mut eye = eye.with_camera(Camera {
            lens: given.unwrap_or(camera.lens),
            near: self.near.or(camera.near),
            far: self.far.or(camera.far),
        });
        if self.ortho {
            eye = eye.to_orthographic(stage.view.size);
        }
        if let Some(zoom) = self.zoom {
            eye.camera.lens = zoomed(eye.camera.lens, zoom);
        }
        Ok(eye)
    }

    /// An eye that the view already had, after `--target`, `--azimuth`, `--elevation` and `--up`.
    fn turned(&self, mut eye: Eye, stage: &Stage) -> Result<Eye, Error> {
        if self.aims() {
            eye =
                looking_at(eye.pose.origin(), self.target.unwrap_or(eye.target()), stage.view.up)?;
        }
        if self.azimuth.or(self.elevation).is_none() {
            return Ok(eye);
        }
        let rotation = |azimuth, elevation| {
            let (azimuth, elevation) = (Some(azimuth), Some(elevation));
            let framing = Framing { azimuth, elevation, ..Framing::default() };
            framing.eye(&Scene::new(), &stage.view).map(|eye| eye.pose.rotation)
        };
        let back = rotation(Angle::ZERO, Angle::ZERO)?.inverse() * (eye.pose.rotation * Vector3::Z);
        let [x, y, z] = back.to_array();
        let azimuth = self.azimuth.unwrap_or(Angle::atan2(x, z));
        let elevation = self.elevation.unwrap_or(Angle::atan2(y, (x * x + z * z).sqrt()));
        Ok(facing(eye, eye.target(), rotation(azimuth, elevation)?, eye.distance))
    }
}

fn zoomed(lens: Lens, zoom: f64) -> Lens {
    match lens {
        Lens::Perspective(fov) => Lens::Perspective(Angle::atan2((fov / 2.0).tan(), zoom) * 2.0),
        Lens::Orthographic(height) => Lens::Orthographic(height / zoom),
        Lens::Pinhole(k) => Lens::Pinhole(Intrinsics { fx: k.fx * zoom, fy: k.fy * zoom, ..k }),
    }
}

fn looking_at(position: Point3, target: Point3, up: Vector3) -> Result<Eye, Error> {
    if position == target {
        return Err(Error::EyeAtTarget);
    }
    Ok(Eye::looking_at(position, target, up)?)
}

/// The same camera with this rotation, `distance` before `target`.
fn facing(eye: Eye, target: Point3, rotation: Rotation3, distance: f64) -> Eye {
    let position = target + rotation * Vector3::Z * distance;
    Eye { pose: Rigid3::new(position.to_vector(), rotation), distance, ..eye }
}

/// The widest field of view about the lens's axis that lies wholly in the picture, or the
/// picture's own if the axis misses it.
fn fov_within(k: Intrinsics, size: [u32; 2]) -> Angle {
    let [width, height] = size.map(f64::from);
    let margin = |centre: f64, side: f64| side / 2.0 - (centre + 0.5 - side / 2.0).abs();
    let slope = (margin(k.cy, height) / k.fy).min(margin(k.cx, width) / k.fx * height / width);
    Angle::atan2(if slope > 0.0 { slope } else { height / 2.0 / k.fy }, 1.0) * 2.0
}
