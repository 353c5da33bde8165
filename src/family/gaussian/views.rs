//! Ways to look at the rows. A start finds only the groups that lie apart in its view.
//!
//! Standard units shrink the very column that separates the groups, because the gaps between them add to its
//! spread. And no scaling of the columns brings out a direction that is narrow and slanted. So the views favour
//! the directions in which the rows look least like one Gaussian. None depends on the user's units.

use super::Gaussian;
use super::spread::{Form, Spread};
use crate::data::Points;
use crate::data::points::Axis;
use crate::math::linear::dot;
use crate::math::lumpiness::{Profile, pursue};

pub const COUNT: usize = 5;

/// In the view of all directions, one that looks Gaussian counts as if it were this lumpy.
const LEAST_LUMPINESS: f64 = 0.02;

/// Slanted directions are sought from this many starts. With few rows for each column, chance makes lumpy ones.
const PURSUITS: usize = 6;
const ROWS_PER_COLUMN: usize = 10;

pub struct Views {
    /// The directions of variance 1 that are uncorrelated.
    sphered: Vec<Axis>,
    /// The columns and some slanted directions, each scaled to variance 1, and how lumpy it is. The lumpiest is first.
    directions: Vec<(Axis, f64)>,
}

impl Views {
    pub fn new(family: &Gaussian) -> Self {
        let (survey, grain, size) = (family.survey(), family.grain(), family.points.column_count());
        let direction = |axis: Axis, step: f64| {
            let profile = Profile::of(survey.points.project(std::slice::from_ref(&axis)).column(0), step);
            (axis.scaled(profile.deviation.recip()), profile.lumpiness)
        };
        let column = |j: usize| direction(Axis::column(j), (12.0 * grain.rounding[j]).sqrt());
        let mut directions: Vec<_> = (0..size).map(column).collect();

        let sphered = match Spread::floored(family.form(), survey.overall(), &grain.floors()) {
            Some(Spread { form: Form::Matrix, whitener, .. })
                if size > 1 && survey.points.row_count() >= ROWS_PER_COLUMN * size =>
            {
                let axes: Vec<Axis> = (0..size).map(|i| Axis::of(&whitener[i * size..][..=i])).collect();
                let rows = survey.points.project(&axes).centred();
                for unit in pursue(&rows, PURSUITS) {
                    let weights: Vec<f64> = (0..size)
                        .map(|j| (j..size).map(|i| unit[i] * whitener[i * size + j]).sum())
                        .collect();
                    // Its covariance with each column. A direction that is nearly a column adds nothing.
                    let covariance = |j: usize| dot(&survey.overall()[j * size..][..size], &weights);
                    let is_column =
                        (0..size).any(|j| covariance(j).abs() > 0.99 * survey.overall()[j * size + j].sqrt());
                    if !is_column {
                        directions.push(direction(Axis::of(&weights), 0.0));
                    }
                }
                axes
            }
            _ => directions.iter().map(|(axis, _)| axis.clone()).collect(),
        };
        directions.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { sphered, directions }
    }

    /// The rows in one of the views, counted from 1. View 0 is standard units.
    pub fn apply(&self, view: usize, points: &Points) -> Points {
        let weighted =
            |(axis, lumpiness): &(Axis, f64)| axis.scaled((lumpiness + LEAST_LUMPINESS).sqrt() * 3.0);
        match view % COUNT {
            0 => points.clone(),
            1 => points.project(&self.directions.iter().map(weighted).collect::<Vec<_>>()),
            2 => points.project(&self.sphered),
            single => {
                let rank = (single - 3) * (1 + view / COUNT);
                points.project(std::slice::from_ref(&self.directions[rank % self.directions.len()].0))
            }
        }
    }
}
