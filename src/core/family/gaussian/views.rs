//! Ways to look at the rows. A start finds only the groups that lie apart in its view.
//!
//! Standard units shrink the very column that separates the groups, because the gaps between them add to its
//! spread. And no scaling of the columns brings out a direction that is narrow and slanted. So the views favour
//! the directions in which the rows look least like one Gaussian. None depends on the user's units.

use super::floor::Grain;
use super::spread::{Form, Spread};
use super::sums::covariance_of;
use crate::data::points::Axis;
use crate::data::{DataSet, Points};
use crate::em::VIEWS_IN_ROUND;
use crate::math::largest_first;
use crate::math::linear::dot;
use crate::math::lumpiness::{Profile, pursue};

/// In the view of all directions, one that looks Gaussian counts as if it were this lumpy.
const LEAST_LUMPINESS: f64 = 0.02;

/// This many slanted directions are sought, unless the rows are so few that chance would make lumpy ones.
const PURSUITS: usize = 6;
const ROWS_PER_COLUMN: usize = 10;

/// A slanted direction adds nothing if it has this correlation with a column.
const NEARLY_A_COLUMN: f64 = 0.99;

/// Nor if rounding makes up this share of its variance. Its lumps are then those of flags or ratings.
const MOSTLY_ROUNDING: f64 = 0.1;

pub struct Directions {
    /// Uncorrelated directions of variance 1.
    sphered: Vec<Axis>,
    /// The columns and some slanted directions, the lumpiest first.
    directions: Vec<Direction>,
}

struct Direction {
    /// Scaled to variance 1.
    axis: Axis,
    lumpiness: f64,
}

impl Direction {
    fn new(points: &Points, axis: Axis, step: f64) -> Self {
        let Profile { deviation, lumpiness } =
            Profile::of(points.project(std::slice::from_ref(&axis)).column(0), step);
        Self { axis: axis.scaled(deviation.recip()), lumpiness }
    }
}

impl Directions {
    pub fn new(data: &DataSet, form: Form, grain: &Grain) -> Self {
        let (survey, size) = (data.points(), data.column_count());
        let column = |j: usize| Direction::new(survey, Axis::column(j), (12.0 * grain.rounding[j]).sqrt());
        let mut directions: Vec<Direction> = (0..size).map(column).collect();
        let mut sphered: Vec<Axis> = directions.iter().map(|direction| direction.axis.clone()).collect();

        if form == Form::Matrix
            && survey.row_count() >= ROWS_PER_COLUMN * size
            && let overall = covariance_of(data, form)
            && let Some(Spread { whitener, .. }) = Spread::floored(Form::Matrix, &overall, &grain.floors())
        {
            sphered = (0..size).map(|i| Axis::of(&whitener[i * size..][..=i])).collect();
            for unit in pursue(&survey.project(&sphered).centred(), PURSUITS) {
                let weight = |j: usize| (j..size).map(|i| unit[i] * whitener[i * size + j]).sum();
                let weights: Vec<f64> = (0..size).map(weight).collect();
                if is_news(&weights, &overall, &grain.rounding) {
                    directions.push(Direction::new(survey, Axis::of(&weights), 0.0));
                }
            }
        }
        directions.sort_by_cached_key(|direction| largest_first(direction.lumpiness));
        Self { sphered, directions }
    }

    /// The axes of one of the views, counted from 1. View 0 is standard units. Of the two views of a single
    /// direction, one always has the lumpiest, and the other moves on with each round of the views.
    pub fn axes(&self, view: usize) -> Vec<Axis> {
        let weighted = |Direction { axis, lumpiness }: &Direction| {
            axis.scaled((1.0 + lumpiness / LEAST_LUMPINESS).sqrt())
        };
        let alone = |rank: usize| vec![self.directions[rank % self.directions.len()].axis.clone()];
        match view % VIEWS_IN_ROUND {
            1 => self.directions.iter().map(weighted).collect(),
            2 => self.sphered.clone(),
            3 => alone(0),
            _ => alone(1 + view / VIEWS_IN_ROUND),
        }
    }
}

/// Whether a weighted sum of the columns, of variance 1, can show anything that they do not.
fn is_news(weights: &[f64], covariance: &[f64], rounding: &[f64]) -> bool {
    let correlation = |(j, row): (usize, &[f64])| dot(row, weights).abs() / row[j].sqrt();
    let from_rounding: f64 =
        weights.iter().zip(rounding).map(|(weight, variance)| weight * weight * variance).sum();
    from_rounding < MOSTLY_ROUNDING
        && !covariance.chunks(weights.len()).enumerate().map(correlation).any(|value| value > NEARLY_A_COLUMN)
}
