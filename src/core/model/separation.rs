//! What tells a mixture's components apart: which columns, and which directions.

use nalgebra::{DMatrix, DVector};

use super::Mixture;

/// Directions are sought among this many columns, those that separate best.
const MOST_COLUMNS: usize = 30;

/// Where the means leave the choice of a direction open, as two do for the second, differences of spread decide it, and
/// after those the spread itself. They count this much.
const TIE_BREAKS: [f64; 2] = [1e-3, 1e-6];

impl Mixture {
    /// For each column, the share of its variance that lies between the components, from 0 to 1. For categories it is the
    /// share of Gini's impurity, and for Student components it goes by their scales.
    pub fn separation(&self) -> Vec<f64> {
        let variances: Vec<Vec<f64>> = (0..self.k()).map(|k| self.model.variances(k)).collect();
        let of_column = |column: usize| {
            let (between, within) = match self.categories(column) {
                None => {
                    (self.variance_of(&|k| self.means()[k][column]), self.mean_of(&|k| variances[k][column]))
                }
                Some(categories) => (0..categories.len()).fold((0.0, 0.0), |(between, within), at| {
                    let chance = |k: usize| self.probabilities(k, column).map_or(0.0, |chances| chances[at]);
                    (
                        between + self.variance_of(&chance),
                        within + self.mean_of(&|k| chance(k) * (1.0 - chance(k))),
                    )
                }),
            };
            if between > 0.0 { between / (between + within) } else { 0.0 }
        };
        (0..self.column_count()).map(of_column).collect()
    }

    /// The two weighted sums of the Gaussian and Student columns that separate the components best (Fisher's
    /// discriminants), as a weight for each column. Within a component, each sum has about variance 1. There are none
    /// unless two such columns vary.
    ///
    /// ```
    /// let rows: Vec<_> = (0..60).map(|i| [f64::from(i).sin(), f64::from(i % 2) * 9.0 + f64::from(i).cos()]).collect();
    /// let directions = mixscope::Em::gaussian(2).fit(&rows)?.separating_directions();
    /// assert!(directions[0][1] > 10.0 * directions[0][0].abs());
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn separating_directions(&self) -> Vec<Vec<f64>> {
        let (separation, mut columns) = (self.separation(), self.model.measured_columns());
        columns.sort_by(|&a, &b| separation[b].total_cmp(&separation[a]));
        columns.truncate(MOST_COLUMNS);
        let whole = |direction: DVector<f64>| {
            let mut weights = vec![0.0; self.column_count()];
            columns.iter().zip(&direction).for_each(|(&column, &weight)| weights[column] = weight);
            weights
        };
        let found = (columns.len() > 1).then(|| self.discriminants(&columns)).flatten();
        found.into_iter().flatten().map(whole).collect()
    }

    fn discriminants(&self, columns: &[usize]) -> Option<[DVector<f64>; 2]> {
        let size = columns.len();
        let mean = |k: usize| DVector::from_fn(size, |i, _| self.means()[k][columns[i]]);
        let own: Vec<_> = (0..self.k())
            .map(|k| DMatrix::from_vec(size, size, self.model.covariance_among(k, columns)))
            .collect();
        let average = |term: &dyn Fn(usize) -> DMatrix<f64>| {
            (0..self.k()).map(|k| term(k) * self.weights[k]).reduce(|a, b| a + b)
        };
        let within = average(&|k| own[k].clone())?;
        let deviations = DMatrix::from_diagonal(&within.diagonal().map(f64::sqrt));
        // A direction in which columns follow from one another must not pass for one that separates.
        let whitener = (within + &deviations * &deviations * 1e-6).cholesky()?.l().try_inverse()?;
        let centre = DVector::from_fn(size, |i, _| self.mean_of(&|k| self.means()[k][columns[i]]));
        let between = average(&|k| {
            let shift = &whitener * (mean(k) - &centre);
            let bend = &whitener * &own[k] * whitener.transpose() - DMatrix::identity(size, size);
            &shift * shift.transpose() + &bend * &bend * TIE_BREAKS[0]
        })?;
        let standard = (&whitener * &deviations).try_inverse()?;
        let eigen = (between + standard.transpose() * standard * TIE_BREAKS[1])
            .try_symmetric_eigen(f64::EPSILON, 100 * size)?;
        let mut order = Vec::from_iter(0..size);
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let direction = |rank: usize| {
            let weights = whitener.transpose() * eigen.eigenvectors.column(order[rank]);
            &weights * weights[(&deviations * &weights).iamax()].signum()
        };
        Some([0, 1].map(direction)).filter(|both| both.iter().flatten().all(|weight| weight.is_finite()))
    }

    /// Σₖ πₖ value(k).
    fn mean_of(&self, value: &dyn Fn(usize) -> f64) -> f64 {
        self.weights.iter().enumerate().map(|(k, weight)| weight * value(k)).sum()
    }

    /// Equal values give exactly 0.
    fn variance_of(&self, value: &dyn Fn(usize) -> f64) -> f64 {
        let shift = self.mean_of(&|k| value(k) - value(0));
        self.mean_of(&|k| (value(k) - value(0) - shift).powi(2))
    }
}
