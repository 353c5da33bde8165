//! Standard units, in which one set of defaults suits data of any size and offset.

use super::Points;
use crate::{Error, Result};

/// Makes the median absolute deviation of a Gaussian equal its standard deviation.
const MAD_TO_DEVIATION: f64 = 1.4826;

/// Spreads, and their ratios, must lie between 1 / `RANGE` and `RANGE`, so that sums of squares are finite.
const RANGE: f64 = 1e140;

/// Two values closer than this, in standard units, differ only by floating-point noise.
const SAME_VALUE: f64 = 1e-9;

/// How a table's varying columns map to standard units: z = (x − centre) / scale.
pub struct Units {
    /// The table's index of each varying column.
    pub columns: Vec<usize>,
    pub centres: Vec<f64>,
    pub scales: Vec<f64>,
    /// The median of every column of the table. For a constant column, that is its value.
    pub medians: Vec<f64>,
}

impl Units {
    /// Drops the constant columns of `points` and moves the others to standard units. Medians are used
    /// because one wild row cannot shift them. With `one_scale`, circles stay circles.
    pub fn standardise(points: &mut Points, one_scale: bool) -> Result<Self> {
        let mut units = Self { columns: vec![], centres: vec![], scales: vec![], medians: vec![] };
        for column in 0..points.column_count() {
            let mut values = points.column(column);
            let centre = median(&mut values);
            units.medians.push(centre);
            let (scale, reach) = spread(values, centre);
            if reach == 0.0 {
                continue;
            }
            if !(reach < RANGE && scale > 1.0 / RANGE && reach / scale < RANGE) {
                return Err(Error::OutOfRange { column });
            }
            units.columns.push(column);
            units.centres.push(centre);
            units.scales.push(scale);
        }
        if one_scale {
            let widest = units.scales.iter().copied().fold(0.0, f64::max);
            units.scales.fill(widest);
        }
        points.keep_columns(&units.columns);
        points.standardise(&units.centres, &units.scales);
        Ok(units)
    }

    /// A whole row of the table, as the varying columns in standard units, or why it cannot be.
    pub fn to_standard(&self, row: &[f64]) -> std::result::Result<Vec<f64>, String> {
        let convert = |(i, &column): (usize, &usize)| (row[column] - self.centres[i]) / self.scales[i];
        let standard: Vec<f64> = self.columns.iter().enumerate().map(convert).collect();
        let in_range = standard.iter().all(|value| value.abs() < RANGE);
        in_range.then_some(standard).ok_or_else(|| "must lie nearer to the data".into())
    }

    /// The reverse of `to_standard`. Constant columns get their value back.
    pub fn to_user(&self, standard: &[f64]) -> Vec<f64> {
        let mut row = self.medians.clone();
        for (i, &column) in self.columns.iter().enumerate() {
            row[column] += self.scales[i] * standard[i];
        }
        row
    }
}

/// The smallest step between the values of each column: 1 for whole numbers, if they were in their own units.
pub fn smallest_gaps(points: &Points) -> Vec<f64> {
    let gap = |column| {
        let mut values = points.column(column);
        values.sort_unstable_by(f64::total_cmp);
        let steps = values.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > SAME_VALUE);
        steps.reduce(f64::min).unwrap_or(SAME_VALUE)
    };
    (0..points.column_count()).map(gap).collect()
}

/// A robust standard deviation, and the largest distance from the centre.
fn spread(mut values: Vec<f64>, centre: f64) -> (f64, f64) {
    let count = values.len() as f64;
    let (mut total, mut squares, mut reach) = (0.0, 0.0, 0.0);
    for value in &mut values {
        let difference = *value - centre;
        total += difference;
        squares += difference * difference;
        *value = difference.abs();
        reach = if *value > reach { *value } else { reach };
    }
    let robust = MAD_TO_DEVIATION * median(&mut values);
    let ordinary = (squares / count - (total / count).powi(2)).sqrt();
    // When most rows share one value, the robust spread is 0, or the noise in that value's last digits.
    let most_rows_agree = robust <= 4.0 * f64::EPSILON * centre.abs();
    (if most_rows_agree { ordinary } else { robust }, reach)
}

fn median(values: &mut [f64]) -> f64 {
    let count = values.len();
    let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 {
        return upper;
    }
    below.iter().copied().max_by(f64::total_cmp).map_or(upper, |lower| lower.midpoint(upper))
}
