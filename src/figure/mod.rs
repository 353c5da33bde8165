//! The figures: from settings and a step to a [`Frame`] of views, and from a frame to a [`Scene`].
//!
//! Each figure is one file, composed from `part` (panels that several figures share) and `view`.

mod bound;
mod covariance;
mod density;
mod digits;
pub mod frame;
mod gaussian;
mod generator;
mod history;
mod kmeans;
pub mod number;
pub mod part;
mod pitfalls;
pub mod scene;
mod select;
pub mod settings;
mod text;
pub mod theme;
mod view;
#[cfg(feature = "studio")]
pub mod workbench;

use serde::Serialize;

use crate::{Array, Error, Mixture, Result, Table};
use frame::Frame;
use part::example::Example;
use scene::Point;
use settings::{Patch, Settings};

/// What a figure is opened with.
pub struct Input<'a> {
    pub settings: &'a Settings,
    /// Points and the names of their columns, unless the `data` setting names a generated set.
    pub rows: Option<&'a dyn Table>,
    pub names: &'a [String],
    /// Packed MNIST records.
    pub digits: &'a [u8],
    /// The time in milliseconds.
    pub clock: fn() -> f64,
}

/// The workbench is not among these: its figures come from a table that is already open, a `workbench::Bench`.
pub fn open(input: &Input) -> Result<Box<dyn Figure>> {
    // A build without the feature knows no name, and the compiler then leaves these figures out.
    let name = if cfg!(feature = "lesson") { input.settings.text("figure") } else { "" };
    Ok(match name {
        "gaussian" => Box::new(gaussian::GaussianFigure::open(input)?),
        "digits" => Box::new(digits::DigitsFigure::open(input)?),
        "density" => Box::new(density::DensityFigure),
        "covariance" => Box::new(covariance::CovarianceFigure::open(input)?),
        "generator" => Box::new(generator::GeneratorFigure::open(input)?),
        "kmeans" => Box::new(kmeans::KMeansFigure::open(input)?),
        "select" => Box::new(select::SelectFigure::open(input)?),
        "bound" => Box::new(bound::BoundFigure::open(input)?),
        "pitfalls" => pitfalls::open(input)?,
        _ => return Err(Error::option("figure", "is not the name of a figure")),
    })
}

pub trait Figure {
    /// Works for about a millisecond.
    fn advance(&mut self) -> Result<Status> {
        Ok(Status::STILL)
    }

    /// The figure at a step that `advance` has reported. It depends on nothing but its arguments and the
    /// work done, so going back shows exactly what was shown before.
    fn show(&self, step: usize, settings: &Settings) -> Result<Shown>;

    /// What a gesture changes. Unless a figure says otherwise, a grip sets the setting of its name to its index.
    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        gesture.chooses()
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The last step that can be shown so far, if any.
    pub last_step: Option<usize>,
    pub ended: bool,
}

impl Status {
    /// Of a figure that has one step and nothing left to do.
    const STILL: Self = Self { last_step: Some(0), ended: true };
    /// Of one that has nothing to show yet.
    const BUSY: Self = Self { last_step: None, ended: false };
}

/// The reader's use of a grip.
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
    fn chooses(&self) -> Patch {
        set(&self.name, vec![self.index as f64])
    }

    /// One coordinate, to the nearest digit that a pixel can tell apart.
    fn along(&self, axis: usize) -> f64 {
        number::rounded(self.at[axis], self.unit[axis])
    }
}

fn set(name: &str, numbers: Vec<f64>) -> Patch {
    vec![(name.into(), numbers)]
}

/// One state of a figure: its picture, and the same in numbers and in words.
#[derive(Default, Serialize)]
pub struct Shown {
    #[serde(skip)]
    pub frame: Frame,
    /// What the element's `snapshot` has. A name may come again, and then the last one counts.
    facts: Vec<(&'static str, Array)>,
    /// The picture's text alternative.
    summary: String,
    /// What went wrong with the run, if anything.
    trouble: String,
    example: Option<Example>,
}

impl Shown {
    /// Begins with the facts of a mixture.
    fn of(mixture: &Mixture) -> Self {
        let (mut shown, stored) = (Self::default(), mixture.model.store());
        shown.list("weights", mixture.weights());
        shown.facts.push(("means", stored.means));
        shown.facts.extend(stored.covariances.map(|covariances| ("covariances", covariances)));
        // A mixture that was given, and not fitted, has none of these.
        if mixture.row_count > 0 {
            shown.number("logLikelihood", mixture.log_likelihood());
            shown.number("objective", mixture.objective());
            shown.number("iteration", mixture.iterations() as f64);
            shown.number("rowCount", mixture.row_count as f64);
        }
        shown
    }

    fn number(&mut self, name: &'static str, value: f64) {
        self.facts.push((name, value.into()));
    }

    fn list(&mut self, name: &'static str, values: &[f64]) {
        self.facts.push((name, values.to_vec().into()));
    }
}
