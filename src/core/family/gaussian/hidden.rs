//! What a row's seen cells say about its hidden ones, under one Gaussian whose columns are correlated.
//!
//! With P = Σ⁻¹, d = x − μ, and h and s the hidden and the seen columns, the hidden part of d is Gaussian with the
//! covariance Pₕₕ⁻¹. Its mean is −Pₕₕ⁻¹ Pₕₛ dₛ, which is also Σₕₛ Σₛₛ⁻¹ dₛ. So it takes a factor of Pₕₕ or one of Σₛₛ.

use std::cell::OnceCell;
use std::sync::Arc;

use super::density::Gaussians;
use super::spread::{Spread, log_peak_of_column};
use crate::math::Lanes;
use crate::math::linear::{add_multiple, factor, gram, invert_lower, long_dot, solve, upper_triangle};

/// A factor keeps ten digits if the earlier columns leave this share of each entry on the diagonal.
const LEAST_LEFT: f64 = 1e-6;

/// The longest list that `for_its_length` unrolls.
const SHORT: usize = 8;

/// Repeats some code for each short length of a list, so that its loops are unrolled. With a few gaps in each row, the
/// time would otherwise go on the processor's wrong guesses at where those loops end.
macro_rules! for_its_length {
    ($list:ident, $body:expr) => {
        for_its_length!($list, $body, 1 2 3 4 5 6 7 8)
    };
    ($list:ident, $body:expr, $($length:literal)*) => {
        match $list.len() {
            $($length => {
                let $list = &$list[..$length];
                $body
            })*
            _ => $body,
        }
    };
}

pub struct Predictor {
    gaussians: Arc<Gaussians>,
    component: usize,
    mean: Vec<f64>,
    size: usize,
    log_peak: f64,
    /// Σ and P, each worked out when it is first needed.
    covariance: OnceCell<Vec<f64>>,
    precision: OnceCell<Vec<f64>>,
    /// Room for one row's d, and for its hidden part.
    differences: Vec<f64>,
    shifts: Vec<f64>,
}

impl Predictor {
    pub fn new(gaussians: &Arc<Gaussians>, component: usize) -> Self {
        let (mean, spread) = (&gaussians.means[component], &gaussians.spreads[component]);
        Self {
            gaussians: gaussians.clone(),
            component,
            mean: mean.clone(),
            size: mean.len(),
            log_peak: spread.log_peak(),
            covariance: OnceCell::new(),
            precision: OnceCell::new(),
            differences: vec![0.0; mean.len()],
            shifts: vec![0.0; mean.len()],
        }
    }

    fn spread(&self) -> &Spread {
        &self.gaussians.spreads[self.component]
    }

    fn covariance(&self) -> &[f64] {
        self.covariance.get_or_init(|| self.spread().covariance())
    }

    /// Writes the factor of Pₕₕ, and gives the log density of the hidden cells at their mean.
    pub fn factor_hidden(&self, hidden: &[u32], root: &mut [f64]) -> f64 {
        let (size, count) = (self.size, hidden.len());
        if !self.factor_among(self.precision.get_or_init(|| gram(&self.spread().whitener)), hidden, root) {
            // Hidden columns that follow from one another lose their digits in P, but not in its factor.
            let upper =
                upper_triangle(size, count, &|i, j| self.spread().whitener[i * size + hidden[j] as usize]);
            root.iter_mut()
                .enumerate()
                .for_each(|(at, entry)| *entry = upper[at % count * count + at / count]);
        }
        match count == size {
            true => self.log_peak,
            false => root.iter().step_by(count + 1).copied().map(log_peak_of_column).sum(),
        }
    }

    /// The same with the factor of Σₛₛ, unless the seen columns follow from one another.
    pub fn factor_seen(&self, seen: &[u32], root: &mut [f64]) -> Option<f64> {
        let is_sound = self.factor_among(self.covariance(), seen, root);
        let peaks =
            root.iter().step_by(seen.len() + 1).map(|deviation| log_peak_of_column(deviation.recip()));
        is_sound.then(|| self.log_peak - peaks.sum::<f64>())
    }

    fn factor_among(&self, matrix: &[f64], columns: &[u32], root: &mut [f64]) -> bool {
        for_its_length!(columns, {
            let entry = |i: usize, j: usize| matrix[columns[i] as usize * self.size + columns[j] as usize];
            factor(&mut root[..columns.len().pow(2)], columns.len(), LEAST_LEFT, entry)
        })
    }

    /// Moves the gaps of one lane from the mean to their expected values, by the factor of Pₕₕ.
    #[inline(always)]
    pub fn fill_by_hidden(&mut self, hidden: &[u32], root: &[f64], row: &mut [Lanes], lane: usize) {
        let (size, differences, shifts) = (self.size, &mut self.differences[..], &mut self.shifts[..]);
        let precision = &self.precision.get().expect("the factor was made from it")[..];
        for ((difference, x), mean) in differences.iter_mut().zip(&*row).zip(&self.mean) {
            *difference = x.rows()[lane] - mean;
        }
        for_its_length!(hidden, {
            let shifts = &mut shifts[..hidden.len()];
            for (shift, &i) in shifts.iter_mut().zip(hidden) {
                *shift = long_dot(&precision[i as usize * size..], differences);
            }
            solve(root, shifts);
            hidden.iter().zip(shifts).for_each(|(&i, shift)| row[i as usize].rows_mut()[lane] -= *shift);
        })
    }

    /// The same by the factor of Σₛₛ.
    pub fn fill_by_seen(&self, seen: &[u32], hidden: &[u32], root: &[f64], row: &mut [Lanes], lane: usize) {
        let mut pulls: Vec<f64> =
            seen.iter().map(|&j| row[j as usize].rows()[lane] - self.mean[j as usize]).collect();
        solve(root, &mut pulls);
        let mut shifts = vec![0.0; self.size];
        for (&j, pull) in seen.iter().zip(pulls) {
            add_multiple(&mut shifts, pull, &self.covariance()[j as usize * self.size..]);
        }
        hidden.iter().for_each(|&i| row[i as usize].rows_mut()[lane] += shifts[i as usize]);
    }

    /// Adds `count` times Pₕₕ⁻¹ to a matrix over all the columns, from the factor of Pₕₕ.
    pub fn add_doubt(&self, hidden: &[u32], root: &[f64], count: f64, doubt: &mut [f64]) {
        let mut add_row = |i: u32, hidden: &[u32], row: &[f64]| {
            let doubt = &mut doubt[i as usize * self.size..];
            hidden.iter().zip(row).for_each(|(&j, entry)| doubt[j as usize] += count * entry);
        };
        if hidden.len() > SHORT {
            let inverse = gram(&invert_lower(root));
            return hidden
                .iter()
                .zip(inverse.chunks(hidden.len()))
                .for_each(|(&i, row)| add_row(i, hidden, row));
        }
        // Solving for a row at a time takes more operations, but allocates nothing.
        for_its_length!(hidden, {
            for (at, &i) in hidden.iter().enumerate() {
                let mut row: [f64; SHORT] = std::array::from_fn(|other| f64::from(other == at));
                solve(root, &mut row[..hidden.len()]);
                add_row(i, hidden, &row);
            }
        })
    }
}
