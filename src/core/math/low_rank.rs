//! The floor for a covariance of low rank, such as that of fewer rows than columns.
//!
//! In units of the floor, the answer is I + G Gᵀ, where G has one column for each direction above the floor. With D
//! columns and rank R it takes D² R operations, where all D eigenvectors would take ten times D³.

use super::bands::{bands, combine, padded};
use super::eigen::Eigen;
use super::lanes::unrolled;
use super::linear::{NOISE, inner_products};
use super::orthogonal::Rotation;
use super::{BLOCK, Lanes, both};

/// With a rank above this share of the columns, nothing is gained.
const HIGHEST_RANK: f64 = 0.7;

/// What is left of a column's variance may be dropped if it is this share of it. The M step's sums lose that much.
const NEGLIGIBLE: f64 = 1e-12;

/// The whitener of a covariance with its eigenvalues raised to 1, if most are 0, or if most are 1 already. The
/// covariance is in the `units` of the columns, and the whitener is not.
pub fn floored_whitener(covariance: &[f64], units: &[f64]) -> Option<Vec<f64>> {
    let excess = match Narrow::root(covariance, 1.0) {
        Some(excess) => excess,
        None => Narrow::root(covariance, 0.0)?.above_floor()?,
    };
    Some(whitener_of_excess(&excess, units))
}

/// A matrix with D rows and few columns, as bands of its rows.
struct Narrow {
    size: usize,
    bands: Vec<Vec<Lanes>>,
}

impl Narrow {
    /// The L with L Lᵀ = Σ − shift × I, if it is narrow. It is Cholesky's method, taking the widest column that is left
    /// until none is.
    fn root(covariance: &[f64], shift: f64) -> Option<Self> {
        let size = covariance.len().isqrt();
        let variances = || covariance.iter().step_by(size + 1);
        // All that is dropped must together stay under the floor, unless it is rounding noise.
        let slack = |variance: f64| (NEGLIGIBLE * variance).min(1.0 / size as f64).max(NOISE * variance);
        let slacks: Vec<f64> = variances().map(|variance| slack(variance.max(1.0))).collect();
        let mut left: Vec<f64> = variances().map(|variance| variance - shift).collect();
        let mut root = Self { size, bands: vec![vec![]; size.div_ceil(BLOCK)] };
        while (0..size).all(|j| left[j] >= -slacks[j]) && root.rank() as f64 <= HIGHEST_RANK * size as f64 {
            let widest =
                (0..size).filter(|&j| left[j] > slacks[j]).max_by(|&a, &b| left[a].total_cmp(&left[b]));
            let Some(pivot) = widest else {
                // A leap can give a matrix that is no covariance, and its diagonal need not show that.
                return root.agrees_off_diagonal(covariance, &slacks).then_some(root);
            };
            let (mut column, scale) =
                (covariance[pivot * size..][..size].to_vec(), left[pivot].sqrt().recip());
            column[pivot] -= shift;
            let weights = root.row(pivot);
            for ((band, column), left) in
                root.bands.iter_mut().zip(column.chunks(BLOCK)).zip(left.chunks_mut(BLOCK))
            {
                let entries = (padded(column) - combine(Lanes::ZERO, band, &weights)) * scale;
                left.iter_mut().zip(entries.rows()).for_each(|(left, entry)| *left -= entry * entry);
                band.push(entries);
            }
            left[pivot] = 0.0;
        }
        None
    }

    fn rank(&self) -> usize {
        self.bands[0].len()
    }

    fn row(&self, i: usize) -> Vec<f64> {
        self.bands[i / BLOCK].iter().map(|across| across.rows()[i % BLOCK]).collect()
    }

    /// Whether Σᵢⱼ is within √(slackᵢ slackⱼ) of that entry of L Lᵀ, for all i > j.
    fn agrees_off_diagonal(&self, covariance: &[f64], slacks: &[f64]) -> bool {
        let rows: Vec<_> = (0..self.size).map(|j| self.row(j)).collect();
        bands::<Lanes>(self.size).zip(&self.bands).all(|(own, band)| {
            (0..own.end).all(|j| {
                let (products, entries) =
                    (combine(Lanes::ZERO, band, &rows[j]), &covariance[j * self.size..]);
                let is_near =
                    |i: usize| (products.rows()[i % BLOCK] - entries[i]).powi(2) <= slacks[i] * slacks[j];
                (own.start.max(j + 1)..own.end).all(is_near)
            })
        })
    }

    /// G, from L. The small matrix Lᵀ L has the same eigenvalues λ as L Lᵀ, and each of its eigenvectors v gives an axis
    /// L v of length √λ.
    fn above_floor(self) -> Option<Self> {
        let rank = self.rank();
        if rank == 0 {
            return Some(self);
        }
        let column = |r: usize| Vec::from_iter(self.bands.iter().map(|band| band[r]));
        let columns: Vec<_> = (0..rank).map(column).collect();
        let Eigen { values, vectors } =
            Eigen::of(&inner_products(rank, &|r| bytemuck::cast_slice(&columns[r])))?;
        let of_band = |band: &Vec<Lanes>| {
            let above = values.iter().zip(vectors.chunks(rank)).filter(|(value, _)| **value > 1.0);
            above
                .map(|(value, vector)| combine(Lanes::ZERO, band, vector) * (1.0 - value.recip()).sqrt())
                .collect()
        };
        Some(Self { bands: self.bands.iter().map(of_band).collect(), ..self })
    }
}

/// The whitener W of I + G Gᵀ, without forming that sum, which would round the I away.
///
/// Its rows are the recursive residuals of a regression on G (Brown, Durbin and Evans, 1975). The rotations that fold each
/// row of G into a triangle, which begins as the identity, leave them behind when they are applied to the rows of I.
fn whitener_of_excess(excess: &Narrow, units: &[f64]) -> Vec<f64> {
    let (size, rank) = (units.len(), excess.rank());
    let (mut whitener, rotations) = (vec![0.0; size * size], rotations(excess));
    for columns in bands::<Lanes>(size) {
        let mut folded = vec![Lanes::ZERO; rank];
        for i in columns.start..size {
            let mut own = Lanes::ZERO;
            if columns.contains(&i) {
                own.rows_mut()[i - columns.start] = units[i].recip();
            }
            let row = fold_in(own, &mut folded, &rotations[i * rank..]);
            whitener[i * size..][columns.clone()].copy_from_slice(&row.rows()[..columns.len()]);
        }
    }
    whitener
}

/// Rotates a row against each of the `folded` ones in turn, and gives what is left of it.
#[inline(never)]
fn fold_in(mut row: Lanes, folded: &mut [Lanes], rotations: &[Rotation]) -> Lanes {
    for (other, &Rotation { cos, sin }) in folded.iter_mut().zip(rotations) {
        row = Lanes(unrolled!(|i| {
            let (kept, left) = (other.0[i], row.0[i]);
            other.0[i] = kept * both(cos) + left * both(sin);
            left * both(cos) - kept * both(sin)
        }));
    }
    row
}

/// Those rotations: one for each entry of G, row by row.
fn rotations(excess: &Narrow) -> Vec<Rotation> {
    let rank = excess.rank();
    let (mut triangle, mut rotations) = (vec![vec![Lanes::ZERO; rank]; rank.div_ceil(BLOCK)], vec![]);
    (0..rank).for_each(|r| triangle[r / BLOCK][r].rows_mut()[r % BLOCK] = 1.0);
    for (i, row) in (0..excess.size).map(|i| excess.row(i)).enumerate() {
        for (columns, band) in bands::<Lanes>(rank).zip(&mut triangle) {
            let mut left = fold_in(padded(&row[columns.clone()]), band, &rotations[i * rank..]);
            for (lane, r) in columns.enumerate() {
                let rotation = Rotation::clearing(band[r].rows()[lane], left.rows()[lane]);
                left = fold_in(left, &mut band[r..], &[rotation]);
                rotations.push(rotation);
            }
        }
    }
    rotations
}
