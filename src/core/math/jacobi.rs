//! Turns a set of axes, a pair at a time, to suit one or more symmetric matrices (Jacobi; Flury and Gautschi, 1986).
//!
//! A library's eigenvectors would not serve: they are those of one matrix, cannot go on from the last iteration's, and
//! lose the narrow directions when the columns' units are far apart.

use super::linear::{NOISE, long_dot, symmetric};

/// Far more than it takes: once the axes are near, each sweep doubles their digits.
const MOST_SWEEPS: usize = 30;

/// Orthogonal axes, and how some covariances look along them.
pub struct Frame {
    size: usize,
    /// One axis after another.
    pub axes: Vec<f64>,
    /// For each covariance S, the matrix of aᵢᵀ S aⱼ.
    turned: Vec<Vec<f64>>,
    /// The diagonal of each S.
    diagonals: Vec<Vec<f64>>,
}

impl Frame {
    pub fn new(axes: Vec<f64>, covariances: &[Vec<f64>]) -> Self {
        let size = axes.len().isqrt();
        let mut images = vec![0.0; size * size];
        let turn = |covariance: &Vec<f64>| {
            for (image, axis) in images.chunks_mut(size).zip(axes.chunks(size)) {
                image
                    .iter_mut()
                    .zip(covariance.chunks(size))
                    .for_each(|(entry, row)| *entry = long_dot(row, axis));
            }
            symmetric(size, &|i, j| long_dot(&images[i * size..], &axes[j * size..][..size]))
        };
        let diagonal = |covariance: &Vec<f64>| covariance.iter().step_by(size + 1).copied().collect();
        let (turned, diagonals) =
            (covariances.iter().map(turn).collect(), covariances.iter().map(diagonal).collect());
        Self { size, axes, turned, diagonals }
    }

    /// The eigenvectors of one covariance, the widest first, from axes that may be near to them. They are found once
    /// no two had a correlation above `near`.
    pub fn principal(axes: Vec<f64>, covariance: &[f64], near: f64) -> Self {
        let mut frame = Self::new(axes, &[covariance.to_vec()]);
        let ranks = [Vec::from_iter((0..frame.size).map(|i| i as f64))];
        (0..MOST_SWEEPS).find(|_| frame.sweep(&ranks, near) == 0);
        frame
    }

    /// Each covariance's variance along each axis. None is less than the rounding noise of its columns.
    pub fn variances(&self) -> Vec<Vec<f64>> {
        let along = |(turned, diagonal): (&Vec<f64>, &Vec<f64>)| {
            let variance = |(i, axis): (usize, &[f64])| {
                turned[i * self.size + i].max(NOISE * weighted_squares(axis, diagonal))
            };
            self.axes.chunks(self.size).enumerate().map(variance).collect()
        };
        self.turned.iter().zip(&self.diagonals).map(along).collect()
    }

    /// Turns each pair of axes in their plane, so that Σₖ Σᵢ priceₖᵢ aᵢᵀ Sₖ aᵢ is least. Gives the number of pairs that
    /// were not `near` to that already. A variance under 1 counts as too small to matter.
    pub fn sweep(&mut self, prices: &[Vec<f64>], near: f64) -> usize {
        let (size, mut count) = (self.size, 0);
        for i in 0..size {
            for j in i + 1..size {
                // At an angle θ the sum is a constant, plus b sin 2θ − a cos 2θ.
                let (mut a, mut b, mut widths) = (0.0, 0.0, [0.0; 2]);
                for (turned, prices) in self.turned.iter().zip(prices) {
                    let (price, first, second) =
                        (prices[i] - prices[j], turned[i * size + i], turned[j * size + j]);
                    a += 0.5 * price * (second - first);
                    b += price * turned[i * size + j];
                    widths[0] += price.abs() * (first.abs() + 1.0);
                    widths[1] += price.abs() * (second.abs() + 1.0);
                }
                let astray = (b.abs() + (a.abs() - a)) / widths[0].sqrt() / widths[1].sqrt();
                if astray > near * near {
                    count += usize::from(astray > near);
                    self.turn(i, j, half_angle(a, -b));
                }
            }
        }
        count
    }

    fn turn(&mut self, i: usize, j: usize, (cos, sin): (f64, f64)) {
        let size = self.size;
        let turn = |x: f64, y: f64| (cos * x + sin * y, cos * y - sin * x);
        let turn_rows = |matrix: &mut [f64]| {
            let (before, after) = matrix.split_at_mut(j * size);
            before[i * size..][..size].iter_mut().zip(after).for_each(|(x, y)| (*x, *y) = turn(*x, *y));
        };
        turn_rows(&mut self.axes);
        for matrix in &mut self.turned {
            turn_rows(matrix);
            matrix.chunks_exact_mut(size).for_each(|row| (row[i], row[j]) = turn(row[i], row[j]));
        }
    }
}

/// The variance along an axis of uncorrelated columns.
pub fn weighted_squares(axis: &[f64], variances: &[f64]) -> f64 {
    axis.iter().zip(variances).map(|(entry, variance)| entry * entry * variance).sum()
}

/// The cosine and sine of half the angle of the point (x, y).
fn half_angle(x: f64, y: f64) -> (f64, f64) {
    let scale = x.abs() + y.abs();
    let (x, y) = (x / scale, y / scale);
    let ratio = y / (x.abs() + (x * x + y * y).sqrt());
    let larger = (1.0 + ratio * ratio).sqrt().recip();
    if x >= 0.0 { (larger, ratio * larger) } else { (ratio * larger, larger) }
}
