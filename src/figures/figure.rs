//! What a figure is: it is opened with settings, works in slices, shows any step, and answers gestures.

use mixscope::{Array, Mixture, Result, Table};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::frame::Frame;
use crate::number;
use crate::part::example::Example;
use crate::part::worksheet::Worksheet;
use crate::scene::Point;
use crate::settings::{Change, Declared, Setting};

pub trait Figure: Sized {
    type Settings: Declared;
    /// The numbers that it adds to the element's `snapshot`.
    type Facts;

    fn open(input: &Input, settings: &Self::Settings) -> Result<Self>;

    /// Works for about a millisecond.
    fn advance(&mut self) -> Result<Status> {
        Ok(Status::STILL)
    }

    /// The figure at a step that `advance` has reported. It depends on nothing but its arguments and the
    /// work done, so going back shows exactly what was shown before.
    fn show(&self, step: usize, settings: &Self::Settings) -> Result<(Shown, Self::Facts)>;

    /// What a gesture changes.
    fn act(&self, gesture: &Gesture, _settings: &Self::Settings) -> Vec<Change> {
        vec![gesture.chooses()]
    }
}

/// What the element has loaded for a figure.
pub struct Input<'a> {
    /// Points and the names of their columns, unless the `data` setting names a generated set.
    pub rows: Option<&'a dyn Table>,
    pub names: &'a [String],
    /// Packed MNIST records.
    pub digits: &'a [u8],
    /// The time in milliseconds.
    pub clock: fn() -> f64,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The last step that can be shown so far, if any.
    pub last_step: Option<usize>,
    pub ended: bool,
}

impl Status {
    /// Of a figure that has one step and nothing left to do.
    pub const STILL: Self = Self { last_step: Some(0), ended: true };
    /// Of one that has nothing to show yet.
    pub const BUSY: Self = Self { last_step: None, ended: false };
}

/// The reader's use of a grip.
#[derive(Deserialize, Tsify)]
pub struct Gesture {
    pub name: String,
    pub index: usize,
    /// Where, and the size of a pixel there, in the view's own units.
    pub at: Point,
    pub unit: Point,
    /// Whether this begins a stroke.
    pub first: bool,
}

impl Gesture {
    #[inline(always)]
    pub fn is_on(&self, setting: Setting) -> bool {
        self.name == setting.name
    }

    /// Sets the grip's setting to its index.
    pub fn chooses(&self) -> Change {
        Change { name: self.name.clone(), numbers: vec![self.index as f64] }
    }

    /// One coordinate, to the nearest digit that a pixel can tell apart.
    pub fn along(&self, axis: usize) -> f64 {
        number::rounded(self.at[axis], self.unit[axis])
    }
}

/// One state of a figure: its picture, and the same in numbers and in words.
#[derive(Default, Serialize, Tsify)]
pub struct Shown {
    #[serde(skip)]
    pub frame: Frame,
    pub facts: MixtureFacts,
    /// The picture's text alternative.
    pub summary: String,
    /// What went wrong with the run, if anything.
    pub trouble: String,
    pub example: Option<Example>,
    pub worksheet: Option<Worksheet>,
}

/// The numbers that any figure's `snapshot` may have.
#[derive(Default, Serialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct MixtureFacts {
    pub weights: Option<Vec<f64>>,
    pub means: Option<Vec<Vec<f64>>>,
    #[tsify(type = "Covariances | undefined")]
    pub covariances: Option<Array>,
    pub log_likelihood: Option<f64>,
    pub objective: Option<f64>,
    pub iteration: Option<usize>,
    pub row_count: Option<usize>,
    /// Of the row that is picked.
    pub responsibilities: Option<Vec<f64>>,
    pub log_density: Option<f64>,
}

impl Shown {
    /// Begins with the facts of a mixture.
    pub fn of(mixture: &Mixture) -> Self {
        let fitted = Some(mixture).filter(|mixture| mixture.row_count() > 0);
        let facts = MixtureFacts {
            weights: Some(mixture.weights().into()),
            means: Some(mixture.means().into()),
            covariances: mixture.covariances_in_layout(),
            log_likelihood: fitted.map(Mixture::log_likelihood),
            objective: fitted.map(Mixture::objective),
            iteration: fitted.map(Mixture::iterations),
            row_count: fitted.map(Mixture::row_count),
            ..MixtureFacts::default()
        };
        Self { facts, ..Self::default() }
    }
}

/// Declares the numbers that a figure adds to its snapshot.
macro_rules! facts {
    ($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? }) => {
        #[derive(Default, serde::Serialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        pub struct $name { $($(#[$meta])* pub $field: $type,)* }
    };
}
