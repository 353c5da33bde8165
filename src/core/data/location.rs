//! Where a column's real values lie and how widely, in spite of markers for missing values.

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
    pub fn of(column: &dyn Fn() -> Vec<f64>) -> Self {
        let mut distances = column();
        let (median, mut scale) = median_and_deviation(&mut distances);
        let noise = LAST_DIGITS * median.abs();
        let (mut nearest, mut reach) = (f64::INFINITY, 0.0);
        for &distance in &distances {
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
            let count = distances.len() as f64;
            distances.retain(|&distance| distance > noise);
            let typical = middle(&mut distances) * (distances.len() as f64 / count).sqrt();
            scale = standard_deviation(&column(), median).min(typical);
        }
        let mut location = Self { median, centre: median, scale, reach };
        if most_rows_agree || median_is_in_a_gap {
            for side in [-1.0, 1.0] {
                let mut values = column();
                values.retain(|value| side * (value - median) > noise);
                location.move_to_if_much_narrower(&mut values);
            }
        }
        location
    }

    /// If the median is a marker, or halfway to one, the real values are all on one side of it.
    fn move_to_if_much_narrower(&mut self, side: &mut [f64]) {
        if side.is_empty() {
            return;
        }
        let (centre, scale) = median_and_deviation(side);
        if scale > LAST_DIGITS * centre.abs() && scale * MUCH_NARROWER < self.scale {
            (self.centre, self.scale) = (centre, scale);
        }
    }
}

/// The median, and a standard deviation from the distances to it. Those distances replace the values.
fn median_and_deviation(values: &mut [f64]) -> (f64, f64) {
    let median = middle(values);
    values.iter_mut().for_each(|value| *value = (*value - median).abs());
    (median, MAD_TO_DEVIATION * middle(values))
}

/// The sums are taken about a point `near` the values, so that a large offset cancels no digits.
fn standard_deviation(values: &[f64], near: f64) -> f64 {
    let (count, mut total, mut squares) = (values.len() as f64, 0.0, 0.0);
    for value in values {
        total += value - near;
        squares += (value - near).powi(2);
    }
    (squares / count - (total / count).powi(2)).sqrt()
}

fn middle(values: &mut [f64]) -> f64 {
    let count = values.len();
    let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 {
        return upper;
    }
    below.iter().copied().max_by(f64::total_cmp).map_or(upper, |lower| lower.midpoint(upper))
}
