//! Standard units, in which one set of defaults suits data of any size and offset.

use super::location::Location;
use super::{Points, Values, Weights};
use crate::{Error, Result};

/// Spreads, and their ratios, must lie between 1 / `RANGE` and `RANGE`, so that sums of squares are finite.
const RANGE: f64 = 1e140;

/// Beyond this many standard units, the last digit of a value can be wider than a collapsed component.
const FAR: f64 = 1e6;

/// How a table's varying columns map to standard units: z = (x − centre) / scale.
#[derive(Default)]
pub struct Units {
    /// The table's index of each varying column.
    pub columns: Vec<usize>,
    pub centres: Vec<f64>,
    pub scales: Vec<f64>,
    /// The scale of each varying column by itself, and how many of those its farthest value is from the median.
    pub own_scales: Vec<f64>,
    pub reaches: Vec<f64>,
    /// The median of every column of the table. For a constant column, that is its value.
    pub medians: Vec<f64>,
    /// Σ ln scale over the gaps, whose scales count in no density.
    pub for_gaps: f64,
    /// The values of each varying column that lie beyond [`FAR`], as they were given.
    far_values: Vec<Vec<f64>>,
}

impl Units {
    /// Drops the constant columns of `points` and moves the others to standard units. Medians are used
    /// because one wild row cannot shift them. With `one_scale`, circles stay circles.
    pub fn standardise(points: &mut Points, weights: Option<&Weights>, one_scale: bool) -> Result<Self> {
        let mut units = Self::default();
        for column in 0..points.column_count() {
            let Location { median, centre, scale, reach } = Location::of(&|| points.values(column, weights));
            units.medians.push(median);
            if reach == 0.0 {
                continue;
            }
            if !(reach < RANGE && scale > 1.0 / RANGE && reach / scale < RANGE) {
                return Err(Error::OutOfRange { column });
            }
            units.columns.push(column);
            units.centres.push(centre);
            units.scales.push(scale);
            units.own_scales.push(scale);
            units.reaches.push(reach / scale);
            let mut far = if reach > FAR * scale { points.column(column) } else { vec![] };
            far.retain(|value| (value - centre).abs() > FAR * scale);
            far.shrink_to_fit();
            units.far_values.push(far);
        }
        if one_scale {
            let widest = units.scales.iter().copied().fold(0.0, f64::max);
            units.scales.fill(widest);
        }
        points.keep_columns(&units.columns);
        points.standardise(&units.centres, &units.scales);
        for (column, scale) in units.scales.iter().enumerate().filter(|_| points.has_gaps()) {
            units.for_gaps +=
                scale.ln() * Values::new(points.column(column), weights).only(&f64::is_nan).total();
        }
        Ok(units)
    }

    /// The variance of one varying column's own scale, in standard units. With one scale for all, it is at most 1.
    pub fn own_variance(&self, i: usize) -> f64 {
        (self.own_scales[i] / self.scales[i]).powi(2)
    }

    pub fn has_far_values(&self) -> bool {
        self.far_values.iter().any(|values| !values.is_empty())
    }

    /// A whole row of the table, as the varying columns in standard units, or why it cannot be.
    pub fn to_standard(&self, row: &[f64]) -> std::result::Result<Vec<f64>, crate::Message> {
        let convert = |(i, &column): (usize, &usize)| (row[column] - self.centres[i]) / self.scales[i];
        let standard: Vec<f64> = self.columns.iter().enumerate().map(convert).collect();
        let in_range = standard.iter().all(|value| value.abs() < RANGE);
        in_range.then_some(standard).ok_or_else(|| text!(option::too_far))
    }

    /// A value of a varying column, in the user's units and with the fewest digits that stand for it.
    pub fn as_typed(&self, i: usize, standard: f64) -> f64 {
        let (centre, scale) = (self.centres[i], self.scales[i]);
        let value = centre + scale * standard;
        // Up to 10²², powers of ten are exact, so each of these is the number that its digits would be read as.
        let rounded = |places: i32| match 10f64.powi(places.abs()) {
            power if places < 0 => (value / power).round() * power,
            power => (value * power).round() / power,
        };
        let mut likely = self.far_values[i].iter().copied().chain((-22..=22).map(rounded));
        likely.find(|typed| (typed - centre) / scale == standard).map_or(value, |typed| typed + 0.0)
    }

    /// The reverse of `to_standard`. Constant columns get their value back.
    pub fn to_user(&self, standard: &[f64]) -> Vec<f64> {
        let mut row = self.medians.clone();
        for (i, &column) in self.columns.iter().enumerate() {
            let (centre, scale) = (self.centres[i], self.scales[i]);
            // The way back can change the last digit, and a component on a marker would then miss its own rows.
            let given = self.far_values[i].iter().find(|&value| (value - centre) / scale == standard[i]);
            row[column] = given.copied().unwrap_or(centre + scale * standard[i]);
        }
        row
    }
}
