//! How unlike one Gaussian the rows are along a direction, and directions in which they are most so.

use std::f64::consts::{E, TAU};

use super::linear::dot;
use super::random::Random;
use super::{BLOCK, Lanes};
use crate::data::Points;

/// About what the estimate gives for a sample from a Gaussian.
const BIAS: f64 = 0.1;

/// A direction takes at most this many steps, and has settled when the cosine of a step is this near to 1.
const PURSUIT_STEPS: usize = 12;
const SETTLED: f64 = 0.9999;

/// No row counts as more deviations out than this.
const WILD: f64 = 3.0;

pub struct Profile {
    pub deviation: f64,
    /// How much more log-likelihood per row their own distribution has than a Gaussian: the negentropy.
    pub lumpiness: f64,
}

impl Profile {
    /// Of values that were rounded to `step`. The entropy is Vasicek's, from the distances between values that lie √N
    /// places apart. The outer hundredths are left out, so that a wild row is not taken for a group.
    pub fn of(mut values: Vec<f64>, step: f64) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        let wild = values.len() / 100;
        let values = &values[wild..values.len() - wild];
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        let deviation = (variance + step * step / 12.0).sqrt();
        if values[0] == values[values.len() - 1] || deviation < 1e-100 {
            return Self { deviation: step.max(1.0), lumpiness: 0.0 };
        }
        // Rounding is no sign of groups, so tied rows are laid out across their cell.
        let across_cell = |rows: &[f64]| {
            let (value, count) = (rows[0], rows.len());
            (0..count).map(move |at| value + step * ((at as f64 + 0.5) / count as f64 - 0.5))
        };
        let values: Vec<f64> = values.chunk_by(|a, b| a == b).flat_map(across_cell).collect();
        let reach = values.len().isqrt();
        let log_width = |low: usize| {
            let width = (values[low + reach] - values[low]) * count / reach as f64;
            width.max(0.1 * deviation).ln()
        };
        let lows = (0..values.len() - reach).step_by(reach.div_ceil(2));
        let entropy = lows.clone().map(log_width).sum::<f64>() / lows.count() as f64;
        Self { deviation, lumpiness: (0.5 * (TAU * E * variance).ln() - entropy - BIAS).max(0.0) }
    }
}

/// Orthogonal unit vectors along which centred, sphered rows are far from Gaussian.
///
/// Each is a fixed point of FastICA (Hyvärinen, 1999): w ← E[x (w·x)³] − 3 E[(w·x)²] w.
pub fn pursue(rows: &Points, count: usize) -> Vec<Vec<f64>> {
    let (mut random, mut found) = (Random::new(0), vec![]);
    while found.len() < count.min(rows.column_count()) {
        let mut direction = unit_beside(&found, (0..rows.column_count()).map(|_| random.normal()).collect());
        for _ in 0..PURSUIT_STEPS {
            let next = unit_beside(&found, step(rows, &direction));
            let agreement = dot(&next, &direction).abs();
            if agreement.is_nan() || agreement > SETTLED {
                break;
            }
            direction = next;
        }
        found.push(direction);
    }
    found
}

fn step(rows: &Points, direction: &[f64]) -> Vec<f64> {
    let (mut sums, mut squares) = (vec![0.0; direction.len()], 0.0);
    for block in (0..rows.row_count() / BLOCK).map(|block| rows.block(block)) {
        let along = block.iter().zip(direction).fold(Lanes::ZERO, |sum, (&x, &weight)| sum + x * weight);
        let along = along.max(Lanes::splat(-WILD)).min(Lanes::splat(WILD));
        squares += (along * along).sum();
        sums.iter_mut().zip(block).for_each(|(sum, &x)| *sum += (x * (along * along * along)).sum());
    }
    sums.iter().zip(direction).map(|(sum, weight)| sum - 3.0 * squares * weight).collect()
}

/// The unit vector along the part of `vector` that is orthogonal to the `others`.
fn unit_beside(others: &[Vec<f64>], mut vector: Vec<f64>) -> Vec<f64> {
    for other in others {
        let shared = dot(other, &vector);
        vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= shared * other);
    }
    let length = dot(&vector, &vector).sqrt();
    vector.iter().map(|entry| entry / length).collect()
}
