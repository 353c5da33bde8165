//! The floor for a covariance of low rank, such as that of fewer rows than columns.
//!
//! In units of the floor, the answer is I + G Gᵀ, where G has one column for each direction above the floor. With D
//! columns and rank R it takes D² R operations, where all D eigenvectors would take ten times D³.

use std::ops::Range;

use super::bands::{bands, combine};
use super::lanes::unrolled;
use super::linear::{NOISE, eigen, inner_products, square};
use super::{BLOCK, Lanes, both};

/// With a rank above this share of the columns, nothing is gained.
const HIGHEST_RANK: f64 = 0.8;

/// What is left of a column's variance may be dropped if it is this share of it. The M step's sums lose that much.
const NEGLIGIBLE: f64 = 1e-12;

/// The whitener of a covariance with its eigenvalues raised to 1, if most are 0, or if most are 1 already. The
/// covariance is in the `units` of the columns, and the whitener is not.
pub fn floored_whitener(covariance: &[f64], units: &[f64]) -> Option<Vec<f64>> {
    let size = units.len();
    let excess = match root(covariance, 1.0) {
        Some(excess) => excess,
        None => above_floor(&root(covariance, 0.0)?, size)?,
    };
    Some(whitener_of_excess(&excess, units))
}

/// The columns of a narrow L with L Lᵀ = Σ − shift × I, if there is one. It is Cholesky's method, taking the widest
/// column that is left until none is.
fn root(covariance: &[f64], shift: f64) -> Option<Vec<Vec<f64>>> {
    let size = covariance.len().isqrt();
    let variances = || covariance.iter().step_by(size + 1);
    // All that is dropped must together stay under the floor, unless it is rounding noise.
    let slack = |variance: f64| (NEGLIGIBLE * variance).min(1.0 / size as f64).max(NOISE * variance);
    let slacks: Vec<f64> = variances().map(|variance| slack(variance.max(1.0))).collect();
    let mut left: Vec<f64> = variances().map(|variance| variance - shift).collect();
    let mut columns: Vec<Vec<f64>> = vec![];
    while let Some(pivot) =
        (0..size).filter(|&j| left[j] > slacks[j]).max_by(|&a, &b| left[a].total_cmp(&left[b]))
    {
        if columns.len() as f64 > HIGHEST_RANK * size as f64 || (0..size).any(|j| left[j] < -slacks[j]) {
            return None;
        }
        let mut column = covariance[pivot * size..][..size].to_vec();
        column[pivot] -= shift;
        for earlier in &columns {
            let weight = earlier[pivot];
            column.iter_mut().zip(earlier).for_each(|(entry, earlier)| *entry -= weight * earlier);
        }
        let scale = left[pivot].sqrt().recip();
        for (entry, left) in column.iter_mut().zip(&mut left) {
            *entry *= scale;
            *left -= *entry * *entry;
        }
        left[pivot] = 0.0;
        columns.push(column);
    }
    // A leap can give a matrix that is no covariance, and its diagonal need not show that.
    let is_whole = (0..size).all(|j| left[j] >= -slacks[j]) && agrees_off_diagonal(covariance, &columns, &slacks);
    is_whole.then_some(columns)
}

/// Whether Σᵢⱼ is within √(slackᵢ slackⱼ) of that entry of L Lᵀ, for all i > j.
fn agrees_off_diagonal(covariance: &[f64], root: &[Vec<f64>], slacks: &[f64]) -> bool {
    let (size, rank) = (slacks.len(), root.len());
    let rows: Vec<f64> = (0..size).flat_map(|j| root.iter().map(move |column| column[j])).collect();
    bands::<Lanes>(size).all(|own| {
        let band = band_of(root, own.clone());
        (0..own.end).all(|j| {
            let products = combine(Lanes::ZERO, &band, &rows[j * rank..]);
            let entries = products.rows().iter().zip(&covariance[j * size..][own.clone()]).zip(&slacks[own.clone()]);
            entries.skip((j + 1).saturating_sub(own.start)).all(|((a, b), slack)| (a - b).powi(2) <= slack * slacks[j])
        })
    })
}

/// Some rows of a matrix, from its columns.
fn band_of(columns: &[Vec<f64>], rows: Range<usize>) -> Vec<Lanes> {
    let mut band = vec![Lanes::ZERO; columns.len()];
    for (across, column) in band.iter_mut().zip(columns) {
        across.rows_mut()[..rows.len()].copy_from_slice(&column[rows.clone()]);
    }
    band
}

/// The columns of G, from those of L. The small matrix Lᵀ L has the same eigenvalues λ as L Lᵀ, and each of its
/// eigenvectors v gives an axis L v of length √λ.
fn above_floor(root: &[Vec<f64>], size: usize) -> Option<Vec<Vec<f64>>> {
    if root.is_empty() {
        return Some(vec![]);
    }
    let (values, vectors) = eigen(&inner_products(root.len(), &|r| &root[r]))?;
    let above = || values.iter().zip(vectors.chunks(root.len())).filter(|(value, _)| **value > 1.0);
    let mut excess = vec![vec![]; above().count()];
    for rows in bands::<Lanes>(size) {
        let band = band_of(root, rows.clone());
        for (column, (value, vector)) in excess.iter_mut().zip(above()) {
            let axis = combine(Lanes::ZERO, &band, vector) * (1.0 - value.recip()).sqrt();
            column.extend(&axis.rows()[..rows.len()]);
        }
    }
    Some(excess)
}

/// The whitener W of I + G Gᵀ, without forming that sum, which would round the I away.
///
/// Its rows are the recursive residuals of a regression on G (Brown, Durbin and Evans, 1975). The rotations that fold each
/// row of G into a triangle, which begins as the identity, leave them behind when they are applied to the rows of I.
fn whitener_of_excess(excess: &[Vec<f64>], units: &[f64]) -> Vec<f64> {
    let (size, rank) = (units.len(), excess.len());
    let (mut whitener, rotations) = (vec![0.0; size * size], rotations(excess, size));
    for columns in bands::<Lanes>(size) {
        let mut folded = vec![Lanes::ZERO; rank];
        for i in columns.start..size {
            let mut own = [0.0; BLOCK];
            if columns.contains(&i) {
                own[i - columns.start] = units[i].recip();
            }
            let row = fold_in(bytemuck::cast(own), &mut folded, &rotations[i * rank..]);
            whitener[i * size..][columns.clone()].copy_from_slice(&row.rows()[..columns.len()]);
        }
    }
    whitener
}

/// Rotates a row against each of the `folded` ones in turn, and gives what is left of it.
#[inline(never)]
fn fold_in(mut row: Lanes, folded: &mut [Lanes], rotations: &[[f64; 2]]) -> Lanes {
    for (other, &[cos, sin]) in folded.iter_mut().zip(rotations) {
        row = Lanes(unrolled!(|i| {
            let (kept, left) = (other.0[i], row.0[i]);
            other.0[i] = kept * both(cos) + left * both(sin);
            left * both(cos) - kept * both(sin)
        }));
    }
    row
}

/// The cosine and sine of those rotations (Givens's): one for each entry of G, row by row.
fn rotations(excess: &[Vec<f64>], size: usize) -> Vec<[f64; 2]> {
    let rank = excess.len();
    let (mut triangle, mut rotations) = (square(rank, &|i, j| f64::from(i == j)), Vec::with_capacity(size * rank));
    for i in 0..size {
        let mut row: Vec<f64> = excess.iter().map(|column| column[i]).collect();
        for r in 0..rank {
            let (upper, row) = (&mut triangle[r * rank..][r..rank], &mut row[r..]);
            let length = (upper[0] * upper[0] + row[0] * row[0]).sqrt();
            let (cos, sin) = (upper[0] / length, row[0] / length);
            for (kept, left) in upper.iter_mut().zip(row) {
                (*kept, *left) = (*kept * cos + *left * sin, *left * cos - *kept * sin);
            }
            rotations.push([cos, sin]);
        }
    }
    rotations
}
