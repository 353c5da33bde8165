//! `pitfalls`: real runs that fail, and their remedies. Only the start and the options differ from any other run.

mod restarts;
mod underflow;

use super::gaussian::GaussianFigure;
use super::part::table::PointTable;
use super::settings::start_at;
use super::{Figure, Input};
use crate::data::generate::{self, from_groups};
use crate::{Covariance, Em, Result};
use restarts::Restarts;

/// In standard units, and high enough to see.
const VISIBLE_FLOOR: f64 = 0.02;

/// Most random starts find the four groups. The first of this seed does not.
const UNLUCKY_SEED: u64 = 12;
const RESTARTS: usize = 20;

pub fn open(input: &Input) -> Result<Box<dyn Figure>> {
    let is_cured = input.settings.text("remedy") == "on";
    let named = |name: &str| PointTable::generated(generate::named(name).unwrap_or_default());
    let from = |means: &[f64]| Em::gaussian(means.len() / 2).starts(1).init(start_at(means, 2, None));
    let (table, options) = match input.settings.text("pitfall") {
        "underflow" => return Ok(Box::new(underflow::Underflow::open(input, is_cured)?)),
        "collapse" => {
            // The last group is one stray point.
            let groups = [
                (60, [-2.0, 0.0], [0.7, 0.7], 0.0),
                (60, [1.5, -0.8], [0.7, 0.7], 0.0),
                (1, [4.2, 2.8], [0.0, 0.0], 0.0),
            ];
            let start = start_at(&[-2.5, 0.8, 0.8, -1.5, 3.6, 2.2], 2, Some([1.0; 3].into()));
            let options = Em::gaussian(3).covariance(Covariance::Spherical).init(start);
            (
                PointTable::generated(from_groups(&groups)),
                options.regularization(if is_cured { VISIBLE_FLOOR } else { 0.0 }),
            )
        }
        "optimum" => {
            let count = if is_cured { RESTARTS } else { 1 };
            return Ok(Box::new(Restarts::new(named("groups"), 4, UNLUCKY_SEED, count)));
        }
        "twins" => {
            let groups = [(120, [-2.2, -0.8], [0.8, 0.7], 0.0), (120, [2.2, 0.8], [0.8, 0.7], 0.0)];
            let nudge = if is_cured { 0.6 } else { 0.0 };
            (
                PointTable::generated(from_groups(&groups)),
                from(&[-nudge, 1.5, nudge, 1.5]).tolerance(0.0).max_iterations(30),
            )
        }
        _ => {
            let table = named("groups");
            let k = if is_cured {
                Em::gaussian(1).starts(1).select(&table, &[1, 2, 3, 4, 5, 6], &[Covariance::Full])?[0]
                    .model
                    .k()
            } else {
                3
            };
            return Ok(Box::new(Restarts::new(table, k, 0, RESTARTS)));
        }
    };
    Ok(Box::new(GaussianFigure::fixed(table, &options)?))
}
