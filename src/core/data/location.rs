//! Where a column's real values lie and how widely, in spite of markers for missing values.

use super::Values;

/// Makes the median absolute deviation of a Gaussian equal its standard deviation.
const MAD_TO_DEVIATION: f64 = 1.4826;

/// Values that differ by this fraction or less, like 0.3 and 0.1 + 0.2, are one value with rounding noise.
const LAST_DIGITS: f64 = 4.0 * f64::EPSILON;

/// Rows this many times narrower than the scale come close to being blurred by the eigenvalue floor.
const MUCH_NARROWER: f64 = 1e4;

pub struct Location {
    pub median: f64,
    /// The median, unless half the rows or more hold a marker.
    pub centre: f64,
    /// A robust standard deviation.
    pub scale: f64,
    /// The largest distance from the median. It is 0 for a constant column.
    pub reach: f64,
}

impl Location {
    /// `column` gives a fresh copy of the values each time, since finding a median reorders them.
    pub fn of(column: &dyn Fn() -> Values) -> Self {
        let mut distances = column();
        let (median, mut scale) = median_and_deviation(&mut distances);
        let noise = LAST_DIGITS * median.abs();
        let (mut nearest, mut reach) = (f64::INFINITY, 0.0);
        for &distance in &distances.values {
            nearest = if distance < nearest { distance } else { nearest };
            reach = if distance > reach { distance } else { reach };
        }
        if reach <= noise {
            return Self { median, centre: median, scale: 0.0, reach: 0.0 };
        }

        // In these two cases the deviation says nothing about how the rows vary.
        let most_rows_agree = scale <= noise;
        let median_is_in_a_gap = scale - MAD_TO_DEVIATION * nearest < scale / MUCH_NARROWER;
        if most_rows_agree {
            // One marker would inflate the standard deviation, but not the other rows' typical distance.
            let (count, mut others) = (distances.total(), distances.only(&|distance| distance > noise));
            let typical = others.median() * (others.total() / count).sqrt();
            scale = standard_deviation(&column(), median).min(typical);
        }
        let mut location = Self { median, centre: median, scale, reach };
        if most_rows_agree || median_is_in_a_gap {
            for side in [-1.0, 1.0] {
                location.move_to_if_much_narrower(column().only(&|value| side * (value - median) > noise));
            }
        }
        location
    }

    /// If the median is a marker, or halfway to one, the real values are all on one side of it.
    fn move_to_if_much_narrower(&mut self, mut side: Values) {
        if side.values.is_empty() {
            return;
        }
        let (centre, scale) = median_and_deviation(&mut side);
        if scale > LAST_DIGITS * centre.abs() && scale * MUCH_NARROWER < self.scale {
            (self.centre, self.scale) = (centre, scale);
        }
    }
}

/// The median, and a standard deviation from the distances to it. Those distances replace the values.
fn median_and_deviation(column: &mut Values) -> (f64, f64) {
    let median = column.median();
    column.values.iter_mut().for_each(|value| *value = (*value - median).abs());
    (median, MAD_TO_DEVIATION * column.median())
}

/// The sums are taken about a point `near` the values, so that a large offset cancels no digits.
fn standard_deviation(column: &Values, near: f64) -> f64 {
    let mean = |term: &dyn Fn(f64) -> f64| column.sum(term) / column.total();
    (mean(&|value| (value - near).powi(2)) - mean(&|value| value - near).powi(2)).sqrt()
}
