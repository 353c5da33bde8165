//! The least variance that a component may have in each column.

use super::spread::{COLLAPSED, Form, Spread};
use crate::data::resolution::Resolution;
use crate::math::linear::NOISE;

/// In standard units. It stops a collapse, and is far below the variance of any real group.
pub const DEFAULT_FLOOR: f64 = 1e-10;

/// A group may be this much narrower, in variance, than all the rows are in the same direction.
const NARROWEST_GROUP: f64 = 1e-4;

/// A column cannot have been rounded if the others predict it with an error this far below the rounding's.
const TOO_WELL_PREDICTED: f64 = 0.04;

/// What the rows themselves say about the least variance of each column.
pub struct Grain {
    /// step² / 12, the variance of rounding to the column's step. It is 0 for an unrounded column.
    pub rounding: Vec<f64>,
    /// A variance below this is a collapse.
    pub least: Vec<f64>,
    steps: Vec<Resolution>,
}

impl Grain {
    /// `overall` is the covariance of all the rows, unless that is singular. A direction in which they are narrow
    /// without being flat, as for a start time beside an end time, is real, and lowers the `least`.
    pub fn new(mut steps: Vec<Resolution>, overall: Option<&Spread>, mut least: Vec<f64>) -> Self {
        let mut rounding: Vec<f64> = steps.iter().map(|column| column.step * column.step / 12.0).collect();
        // Groups that lie very far apart are narrow in standard units, but never narrower than the gaps between their rows.
        for (least, spacing) in least.iter_mut().zip(steps.iter().map(|column| column.spacing)) {
            *least = spacing.map_or(*least, |gap| least.min((gap * gap / 12.0).max(COLLAPSED)));
        }
        if let Some(overall) = overall.filter(|overall| overall.form == Form::Matrix) {
            let covariance = overall.covariance();
            for (j, precision) in overall.precisions().enumerate() {
                let (variance, unexplained) = (covariance[j * steps.len() + j], precision.recip());
                if unexplained < TOO_WELL_PREDICTED * rounding[j].min(variance) {
                    (rounding[j], steps[j]) = (0.0, Resolution::default());
                }
                least[j] = least[j].min((NARROWEST_GROUP * unexplained).max(NOISE * variance)).max(COLLAPSED);
            }
        }
        Self { rounding, least, steps }
    }

    /// The variance of the rounding in each column, near a point.
    pub fn rounding_at(&self, point: &[f64]) -> Vec<f64> {
        self.steps.iter().zip(point).map(|(column, &value)| column.step_at(value).powi(2) / 12.0).collect()
    }

    pub fn floors(&self) -> Vec<f64> {
        self.rounding.iter().zip(&self.least).map(|(rounding, least)| rounding.max(*least)).collect()
    }
}

/// How a fit's floor is chosen.
#[derive(Clone, Copy)]
pub enum Floor {
    /// This least eigenvalue, in standard units.
    Fixed(f64),
    /// That of each column's [`Grain`].
    Grain,
}
