//! The forms that single values take in a view file.

use ck_math::{Angle, Rotation3, Vector3};
use ck_raster::{Frame, Samples, Srgba8};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::ViewFile;

/// The value of a demo's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number or a list of numbers")]
pub enum Parameter {
    /// One number.
    Number(f64),
    /// Several, such as a point's coordinates.
    List(Vec<f64>),
}

/// One of a model's animations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected an animation's name, or its index from 0")]
pub enum AnimationChoice {
    /// By its place among them, from 0.
    Index(usize),
    /// By its name.
    Name(String),
}

/// Stands for [`ViewFile::VERSION`], the only one that can be held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub(super) struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version {
            0 => Err("versions start at 1".into()),
            ViewFile::VERSION => Ok(Self),
            _ => Err(format!(
                "version {version} is newer than this program, which reads up to version {}; update it",
                ViewFile::VERSION
            )),
        }
    }
}

impl From<Version> for u64 {
    fn from(_: Version) -> Self {
        ViewFile::VERSION
    }
}

pub(super) fn anisotropy<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    match Option::deserialize(from)? {
        Some(0 | 17..) => Err(serde::de::Error::custom("expected a whole number from 1 to 16")),
        samples => Ok(samples),
    }
}

/// A value that is checked as it is read, so that a fault in it is reported with its line.
pub(super) trait Stored: Copy {
    type Form: Serialize + DeserializeOwned;

    fn to_form(self) -> Self::Form;

    /// Gives back the very bits that `to_form` was given.
    fn from_form(form: Self::Form) -> Result<Self, String>;
}

/// For `#[serde(with)]` on an optional [`Stored`] field.
pub(super) mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Stored;

    pub(in super::super) fn serialize<T: Stored, S: Serializer>(
        value: &Option<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        value.map(T::to_form).serialize(serializer)
    }

    pub(in super::super) fn deserialize<'de, T: Stored, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        Option::deserialize(deserializer)?.map(T::from_form).transpose().map_err(D::Error::custom)
    }
}

impl Stored for [u32; 2] {
    type Form = Self;

    fn to_form(self) -> Self {
        self
    }

    fn from_form(size: Self) -> Result<Self, String> {
        Frame::new(size).region().map(|_| size).map_err(|error| error.to_string())
    }
}

impl Stored for Samples {
    type Form = u32;

    fn to_form(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Four => 4,
        }
    }

    fn from_form(count: u32) -> Result<Self, String> {
        let found = [Self::One, Self::Four].into_iter().find(|it| it.to_form() == count);
        found.ok_or_else(|| format!("expected 1 or 4 samples, not {count}"))
    }
}

impl Stored for Srgba8 {
    type Form = String;

    fn to_form(self) -> String {
        match self {
            Self::TRANSPARENT => "transparent".into(),
            Self { r, g, b, a: 255 } => format!("#{r:02x}{g:02x}{b:02x}"),
            Self { r, g, b, a } => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }

    fn from_form(text: String) -> Result<Self, String> {
        text.parse().map_err(|error: ck_raster::ParseColorError| error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = r#"expected an axis such as "z" or "-y", or three numbers"#)]
pub(super) enum Direction {
    Axis(String),
    Parts([f64; 3]),
}

const AXES: [(&str, [f64; 3]); 6] = [
    ("x", [1.0, 0.0, 0.0]),
    ("y", [0.0, 1.0, 0.0]),
    ("z", [0.0, 0.0, 1.0]),
    ("-x", [-1.0, 0.0, 0.0]),
    ("-y", [0.0, -1.0, 0.0]),
    ("-z", [0.0, 0.0, -1.0]),
];

impl Stored for Vector3 {
    type Form = Direction;

    fn to_form(self) -> Direction {
        let axis = AXES.into_iter().find(|&(_, axis)| axis == self.to_array());
        axis.map_or(Direction::Parts(self.to_array()), |(name, _)| Direction::Axis(name.into()))
    }

    fn from_form(direction: Direction) -> Result<Self, String> {
        let parts = match direction {
            Direction::Parts(parts) => parts,
            Direction::Axis(text) => {
                let wanted = text.strip_prefix('+').unwrap_or(&text);
                let axis = AXES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
                axis.ok_or_else(|| format!("expected x, y, z, -x, -y or -z, not {text:?}"))?.1
            }
        };
        let vector = Self::from(parts);
        vector.normalized().map(|_| vector).ok_or_else(|| "a direction cannot be zero".into())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a number of degrees")]
pub(super) enum AngleForm {
    Degrees(f64),
    /// Some angles are no `f64` number of degrees.
    Exact {
        radians: f64,
    },
}

impl Stored for Angle {
    type Form = AngleForm;

    fn to_form(self) -> AngleForm {
        let degrees = self.to_degrees();
        let exact = [(degrees * 1e6).round() / 1e6, degrees]
            .into_iter()
            .find(|&it| Self::degrees(it) == self);
        exact.map_or(AngleForm::Exact { radians: self.to_radians() }, AngleForm::Degrees)
    }

    fn from_form(form: AngleForm) -> Result<Self, String> {
        Ok(match form {
            AngleForm::Degrees(degrees) => Self::degrees(degrees),
            AngleForm::Exact { radians } => Self::radians(radians),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"expected a quaternion [x, y, z, w], or a turn such as {"axis": "y", "degrees": 90}"#
)]
pub(super) enum Turn {
    Quaternion([f64; 4]),
    About { axis: Direction, degrees: f64 },
}

impl Stored for Rotation3 {
    type Form = Turn;

    fn to_form(self) -> Turn {
        Turn::Quaternion(self.to_xyzw())
    }

    fn from_form(turn: Turn) -> Result<Self, String> {
        match turn {
            Turn::Quaternion(xyzw) => {
                Self::from_xyzw(xyzw).ok_or_else(|| "a quaternion cannot be zero".into())
            }
            Turn::About { axis, degrees } => {
                Ok(Self::from_axis_angle(Vector3::from_form(axis)?, Angle::degrees(degrees)))
            }
        }
    }
}
