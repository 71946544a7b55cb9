//! What a demo lets its user change, and the values that it is given.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ck_scene::math::Point2;
use ck_scene::view_file::Parameter;

/// Something that a demo lets its user change.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// A number.
    Slider {
        /// Its label, and its key in [`Parameters`].
        name: &'static str,
        /// The values that it can take.
        range: RangeInclusive<f64>,
        /// Its value until it is set.
        default: f64,
        /// Whether it runs through its range while the demo plays.
        plays: bool,
    },
    /// A point in the world's plane z = 0. The demo draws it, and a viewer lets it be dragged.
    Handle {
        /// Its key in [`Parameters`].
        name: &'static str,
        /// Its x and y until it is set.
        default: [f64; 2],
        /// The bottom left and top right corners of the rectangle that it stays in.
        within: [[f64; 2]; 2],
    },
}

impl Control {
    /// Its key in [`Parameters`].
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Slider { name, .. } | Self::Handle { name, .. } => name,
        }
    }

    fn default_numbers(&self) -> &[f64] {
        match self {
            Self::Slider { default, .. } => std::slice::from_ref(default),
            Self::Handle { default, .. } => default,
        }
    }

    fn admits(&self, numbers: &[f64]) -> bool {
        numbers.len() == self.default_numbers().len() && numbers.iter().all(|n| n.is_finite())
    }
}

/// The values of a demo's controls by name: one number for a slider, and two for a handle.
///
/// A control that has no value, or one that it cannot take, has its default. A value beyond a
/// slider's range or a handle's rectangle counts as the nearest one within.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters(BTreeMap<String, Vec<f64>>);

impl Parameters {
    /// The seconds in which a slider that plays runs through its range.
    pub const PERIOD: f64 = 8.0;

    /// Gives the control with this name a value. [`check`](Self::check) finds mistakes.
    pub fn set(&mut self, name: impl Into<String>, numbers: impl Into<Vec<f64>>) {
        self.0.insert(name.into(), numbers.into());
    }

    /// The same parameters after [`set`](Self::set).
    pub fn with(mut self, name: impl Into<String>, numbers: impl Into<Vec<f64>>) -> Self {
        self.set(name, numbers);
        self
    }

    /// A slider's value, or a handle's x.
    pub fn number(&self, control: &Control) -> f64 {
        self.point(control).x()
    }

    /// Where a handle is. A slider is at its value on the x axis.
    pub fn point(&self, control: &Control) -> Point2 {
        let given = self.0.get(control.name()).filter(|numbers| control.admits(numbers));
        let numbers = given.map_or(control.default_numbers(), Vec::as_slice);
        match control {
            Control::Slider { range, .. } => {
                Point2::new(numbers[0].min(*range.end()).max(*range.start()), 0.0)
            }
            Control::Handle { within: [low, high], .. } => {
                [0, 1].map(|axis| numbers[axis].min(high[axis]).max(low[axis])).into()
            }
        }
    }

    /// Moves each slider that plays on by some time. One runs through its range in eight seconds, and
    /// then starts again.
    pub fn play(&mut self, controls: &[Control], seconds: f64) {
        for control in controls {
            if let Control::Slider { name, range, plays: true, .. } = control {
                let (start, span) = (*range.start(), range.end() - range.start());
                let share = (self.number(control) - start) / span + seconds / Self::PERIOD;
                self.set(*name, [start + span * share.rem_euclid(1.0)]);
            }
        }
    }

    /// The values that have been set, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[f64])> {
        self.0.iter().map(|(name, numbers)| (name.as_str(), numbers.as_slice()))
    }

    /// The values that have been set, as a view file holds them.
    pub fn to_stored(&self) -> BTreeMap<String, Parameter> {
        let stored = |numbers: &[f64]| match *numbers {
            [number] => Parameter::Number(number),
            _ => Parameter::List(numbers.to_vec()),
        };
        self.iter().map(|(name, numbers)| (name.to_owned(), stored(numbers))).collect()
    }

    /// Those that a view file stores for these controls.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn from_stored(
        parameters: &BTreeMap<String, Parameter>,
        controls: &[Control],
    ) -> Result<Self, ParameterError> {
        let parameters =
            parameters.iter().fold(Self::default(), |all, (name, value)| match value {
                Parameter::Number(number) => all.with(name, [*number]),
                Parameter::List(numbers) => all.with(name, &numbers[..]),
            });
        parameters.check(controls).map(|()| parameters)
    }

    /// Checks that each value belongs to one of these controls.
    ///
    /// # Errors
    /// If a name is unknown, or its numbers are too many, too few or not finite.
    pub fn check(&self, controls: &[Control]) -> Result<(), ParameterError> {
        self.iter().try_for_each(|(name, numbers)| {
            match controls.iter().find(|control| control.name() == name) {
                Some(control) if control.admits(numbers) => Ok(()),
                Some(Control::Slider { name, .. }) => Err(ParameterError::NotANumber(name)),
                Some(Control::Handle { name, .. }) => Err(ParameterError::NotAPoint(name)),
                None => Err(ParameterError::Unknown {
                    name: name.to_owned(),
                    known: controls.iter().map(Control::name).collect(),
                }),
            }
        })
    }
}

/// Why a value belongs to none of a demo's controls.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    /// No control has the name.
    #[error("the demo has no parameter {name:?}; it has {}", listed(known))]
    Unknown {
        /// The name that was given.
        name: String,
        /// The names of the controls.
        known: Vec<&'static str>,
    },
    /// The slider with this name was given something else than a number.
    #[error("the parameter {0:?} takes one finite number, such as 0.5")]
    NotANumber(&'static str),
    /// The handle with this name was given something else than a point.
    #[error("the parameter {0:?} takes a point of two finite numbers, such as [1, -2]")]
    NotAPoint(&'static str),
}

fn listed(names: &[&str]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}
