//! A few weighted rows with the same sums and sums of products as many, in each pattern of gaps.
//!
//! One Gaussian learns nothing else from its rows, since each of them belongs to it in full.

use super::{DataSet, Points};
use crate::math::linear::upper_triangle;

/// It pays with this many rows, and if it leaves no more than one in this many.
const LEAST_ROWS: usize = 1000;
const SHRINKING: usize = 2;

impl DataSet {
    /// `None` unless it is far shorter.
    pub fn condensed(&self) -> Option<&Self> {
        let is_worthwhile = self.row_count() >= LEAST_ROWS && !self.has_far_values();
        self.condensed
            .get_or_init(|| is_worthwhile.then(|| self.condense()).flatten().map(Box::new))
            .as_deref()
    }

    fn condense(&self) -> Option<Self> {
        let (points, size) = (self.points(), self.column_count());
        let mut groups = vec![vec![]; points.patterns().hidden.count()];
        (0..self.row_count()).for_each(|row| groups[points.patterns().of_row[row] as usize].push(row));
        if SHRINKING * groups.iter().map(|rows| rows.len().min(size + 1)).sum::<usize>() > self.row_count() {
            return None;
        }
        let (mut cells, mut weights) = (vec![], vec![]);
        for rows in groups {
            if rows.len() > size + 1 {
                let few = self.simplex(&rows);
                weights.extend(vec![self.total_of(&rows) / few.len() as f64; few.len()]);
                cells.extend(few.concat());
            } else {
                weights.extend(rows.iter().map(|&row| self.weight(row)));
                cells.extend(rows.iter().flat_map(|&row| points.row(row)));
            }
        }
        Some(self.standing_in(
            Points::build(weights.len(), size, &|row, column| cells[row * size + column]),
            &weights,
        ))
    }

    /// The p + 1 corners that have the mean and the covariance of some rows with the same p columns.
    fn simplex(&self, rows: &[usize]) -> Vec<Vec<f64>> {
        let (points, total) = (self.points(), self.total_of(rows));
        let mean_of =
            |j: usize| rows.iter().map(|&row| self.weight(row) * points.cell(row, j)).sum::<f64>() / total;
        let mean: Vec<f64> = (0..self.column_count()).map(mean_of).collect();
        let seen: Vec<usize> = (0..mean.len()).filter(|&j| !mean[j].is_nan()).collect();
        let count = seen.len() + 1;
        let scales: Vec<f64> =
            rows.iter().map(|&row| (self.weight(row) * count as f64 / total).sqrt()).collect();
        let centred = |at: usize, j: usize| scales[at] * (points.cell(rows[at], seen[j]) - mean[seen[j]]);
        let upper = if seen.is_empty() { vec![] } else { upper_triangle(rows.len(), seen.len(), &centred) };

        // The rows of the triangle, and one of zeros, have the right products. A reflection makes them add up to 0 too.
        let (mut corners, root) = (vec![mean; count], (count as f64).sqrt());
        for (j, &column) in seen.iter().enumerate() {
            let entries = upper[j..].iter().step_by(seen.len());
            let sum = entries.clone().sum::<f64>() / root;
            corners[0][column] += sum;
            corners[1..]
                .iter_mut()
                .zip(entries)
                .for_each(|(corner, entry)| corner[column] += entry - sum / (root - 1.0));
        }
        corners
    }
}
