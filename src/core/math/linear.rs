//! Factorisations of covariance matrices. Matrices are row-major squares in flat slices.
//!
//! A *whitener* of Σ is the lower triangular W with WᵀW = Σ⁻¹. It turns a Gaussian with that
//! covariance into independent columns of variance 1.

use super::bands::{Across, FEWEST_ROWS, bands, combine, in_bands, set_lane};
use super::eigen::Eigen;
use super::orthogonal::Mirror;
use super::{Lanes, Pair, both, low_rank};

/// A variance this many times smaller than that of its columns is rounding noise.
pub const NOISE: f64 = 1e-14;

/// The whitener by Cholesky's method, if the covariance is positive definite beyond rounding noise.
pub fn whitener(covariance: &[f64]) -> Option<Vec<f64>> {
    let size = covariance.len().isqrt();
    let mut root = vec![0.0; size * size];
    let whitener =
        factor(&mut root, size, 0.0, |i, j| covariance[j * size + i]).then(|| invert_lower(&root))?;
    // Σⱼⱼ (Σ⁻¹)ⱼⱼ is column j's variance over the part of it that the other columns do not explain.
    let is_sound = |(j, precision): (usize, &f64)| covariance[j * size + j] * precision < 1.0 / NOISE;
    precisions(&whitener).iter().enumerate().all(is_sound).then_some(whitener)
}

/// The diagonal of WᵀW.
pub fn precisions(whitener: &[f64]) -> Vec<f64> {
    let size = whitener.len().isqrt();
    let mut sums = vec![0.0; size];
    for i in 0..size {
        sums.iter_mut().zip(&whitener[i * size..][..=i]).for_each(|(sum, entry)| *sum += entry * entry);
    }
    sums
}

/// The whitener of the covariance with its eigenvalues raised to 1, in units where each column's floor is 1, and
/// whether any had to be.
///
/// It is built from the eigenvectors directly. Rebuilding the matrix first would round the floor away.
pub fn floored_whitener(covariance: &[f64], floors: &[f64]) -> Option<(Vec<f64>, bool)> {
    let size = covariance.len().isqrt();
    // A column too wide for the floor to show in its digits gets a higher floor of its own. The others
    // keep theirs, so a marker in one column blurs no other.
    let units: Vec<f64> = (0..size).map(|j| floors[j].max(NOISE * covariance[j * size + j]).sqrt()).collect();
    let mut scaled = covariance.to_vec();
    for (row, own) in scaled.chunks_mut(size).zip(&units) {
        row.iter_mut().zip(&units).for_each(|(entry, unit)| *entry /= own * unit);
    }
    if crate::WHOLE_TABLES
        && size >= FEWEST_ROWS
        && let Some(whitener) = low_rank::floored_whitener(&scaled, &units)
    {
        return Some((whitener, true));
    }
    let Eigen { values, vectors: axes } = Eigen::of(&scaled)?;
    let variances: Vec<f64> = values.iter().map(|value| value.max(1.0)).collect();
    Some((whitener_along(&axes, &variances, &units), values.iter().any(|&value| value < 1.0)))
}

/// The whitener of the covariance that has these variances along orthogonal axes, which follow one another. Both are in
/// the `units` of the columns.
pub fn whitener_along(axes: &[f64], variances: &[f64], units: &[f64]) -> Vec<f64> {
    // Householder's method keeps the digits of small rows only if the large ones come first.
    let (size, mut order) = (units.len(), vec![]);
    for (i, variance) in variances.iter().enumerate() {
        order.insert(order.partition_point(|&other: &usize| variances[other] < *variance), i);
    }
    let deviations: Vec<f64> = variances.iter().map(|variance| variance.sqrt()).collect();
    let entry = |i: usize, j: usize| axes[i * size + j] / deviations[i] / units[j];
    // Reversing the columns, and then the result, turns an upper triangle into a lower one.
    let mut whitener = upper_triangle(size, size, &|i, j| entry(order[i], size - 1 - j));
    whitener.reverse();
    whitener
}

/// The upper triangular R, with a positive diagonal, for which |R x| = |A x|. `entry` gives A, which is not wide.
pub fn upper_triangle(rows: usize, columns: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    in_bands!(columns, reflect_columns(rows, columns, entry))
}

/// Householder's method: each column meets the mirrors of those before it, and then gives one of its own.
fn reflect_columns<T: Across>(rows: usize, size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    let (mut upper, mut band, mut mirrors) = (vec![0.0; size * size], vec![T::zeroed(); rows], vec![]);
    for columns in bands::<T>(size) {
        for (lane, j) in columns.clone().enumerate() {
            set_lane(&mut band, lane, (0..rows).map(|i| entry(i, j)));
        }
        for i in 0..columns.end {
            if let Some(lane) = i.checked_sub(columns.start) {
                mirrors.push(Mirror::of(band[i..].iter().map(|across| across.numbers()[lane]).collect()));
            }
            mirrors[i].reflect(&mut band[i..]);
            for j in columns.start.max(i)..columns.end {
                upper[i * size + j] = mirrors[i].sign * band[i].numbers()[j - columns.start];
            }
        }
    }
    upper
}

/// Writes the lower triangular L with L Lᵀ = A, by Cholesky's method. It gives up if the earlier columns leave no more
/// than the `least` share of an entry on the diagonal.
#[inline(always)]
pub fn factor(lower: &mut [f64], size: usize, least: f64, entry: impl Fn(usize, usize) -> f64) -> bool {
    match size {
        _ if !crate::WHOLE_TABLES => factor_rows(lower, least, entry, &mut vec![0.0; size]),
        // Rows with gaps need thousands of these, which would spend their time allocating.
        ..FEWEST_ROWS => factor_rows(lower, least, entry, &mut [0.0; FEWEST_ROWS][..size]),
        _ => factor_rows(lower, least, entry, &mut vec![Lanes::ZERO; size]),
    }
}

/// Lᵢⱼ = (Aᵢⱼ − Σₖ Lᵢₖ Lⱼₖ) / Lⱼⱼ. The band holds −A at first, and then L.
#[inline(always)]
fn factor_rows<T: Across>(
    lower: &mut [f64],
    least: f64,
    entry: impl Fn(usize, usize) -> f64,
    band: &mut [T],
) -> bool {
    let size = band.len();
    for rows in bands::<T>(size) {
        for (lane, i) in rows.clone().enumerate() {
            set_lane(band, lane, (0..i + 1).map(|j| -entry(i, j)));
        }
        for j in 0..rows.end {
            let sum = combine(band[j], &band[..j], &lower[j * size..]);
            if let Some(lane) = j.checked_sub(rows.start) {
                let left = -sum.numbers()[lane];
                if left.is_nan() || left <= least * entry(j, j).abs() {
                    return false;
                }
                lower[j * size + j] = left.sqrt();
            }
            band[j] = sum / -lower[j * size + j];
            for i in rows.start.max(j + 1)..rows.end {
                lower[i * size + j] = band[j].numbers()[i - rows.start];
            }
        }
    }
    true
}

/// Replaces b by the x with L Lᵀ x = b.
#[inline(always)]
pub fn solve(lower: &[f64], values: &mut [f64]) {
    let size = values.len();
    let row = |i: usize| &lower[..size * size][i * size..][..i + 1];
    for i in 0..size {
        let known =
            if size < FEWEST_ROWS { dot(row(i), &values[..i]) } else { long_dot(row(i), &values[..i]) };
        values[i] = (values[i] - known) * row(i)[i].recip();
    }
    for i in (0..size).rev() {
        let solved = values[i] * row(i)[i].recip();
        values[i] = solved;
        add_multiple(&mut values[..i], -solved, row(i));
    }
}

/// WᵀW, for a lower triangular W.
pub fn gram(lower: &[f64]) -> Vec<f64> {
    // The columns, from the bottom up, so that their zeros come last.
    let size = lower.len().isqrt();
    let mut columns = vec![0.0; size * size];
    for (j, column) in columns.chunks_mut(size.max(1)).enumerate() {
        column.iter_mut().zip((j..size).rev()).for_each(|(entry, i)| *entry = lower[i * size + j]);
    }
    inner_products(size, &|j| &columns[j * size..][..size - j])
}

/// The inverse of a lower triangular matrix with no zero on its diagonal.
pub fn invert_lower(lower: &[f64]) -> Vec<f64> {
    let size = lower.len().isqrt();
    in_bands!(size, invert_columns(lower, size))
}

/// Forward substitution, from the diagonal down. A general solver would also work on all the zeros.
fn invert_columns<T: Across>(lower: &[f64], size: usize) -> Vec<f64> {
    let (mut inverse, mut band) = (vec![0.0; size * size], vec![T::zeroed(); size]);
    for columns in bands::<T>(size) {
        let first = columns.start;
        for i in first..size {
            let mut sum = combine(T::zeroed(), &band[first..i], &lower[i * size + first..]);
            if columns.contains(&i) {
                sum.numbers_mut()[i - first] = -1.0;
            }
            band[i] = sum / -lower[i * size + i];
            for j in first..columns.end.min(i + 1) {
                inverse[i * size + j] = band[i].numbers()[j - first];
            }
        }
    }
    inverse
}

/// The covariance that a whitener stands for.
pub fn covariance(whitener: &[f64]) -> Vec<f64> {
    let (size, root) = (whitener.len().isqrt(), invert_lower(whitener));
    inner_products(size, &|i| &root[i * size..][..=i])
}

/// Entry j on the diagonal of that covariance. It needs only row j of W⁻¹.
pub fn variance(whitener: &[f64], j: usize) -> f64 {
    let (size, mut left, mut variance) = (whitener.len().isqrt(), vec![0.0; j + 1], 0.0);
    left[j] = 1.0;
    for i in (0..j + 1).rev() {
        let entry = left[i] / whitener[i * size + i];
        add_multiple(&mut left[..i], -entry, &whitener[i * size..]);
        variance += entry * entry;
    }
    variance
}

/// A Aᵀ, from the rows of A. A row may leave out its last zeros.
pub fn inner_products<'a>(size: usize, row: &dyn Fn(usize) -> &'a [f64]) -> Vec<f64> {
    in_bands!(size, multiply_rows(size, row))
}

fn multiply_rows<'a, T: Across>(size: usize, row: &dyn Fn(usize) -> &'a [f64]) -> Vec<f64> {
    let (mut products, mut band) = (vec![0.0; size * size], vec![]);
    for rows in bands::<T>(size) {
        band.clear();
        for (lane, i) in rows.clone().enumerate() {
            band.resize(band.len().max(row(i).len()), T::zeroed());
            set_lane(&mut band, lane, row(i).iter().copied());
        }
        for j in 0..rows.end {
            let sums = combine(T::zeroed(), &band, row(j));
            for (i, &sum) in rows.clone().zip(sums.numbers()) {
                (products[i * size + j], products[j * size + i]) = (sum, sum);
            }
        }
    }
    products
}

/// The diagonal of W Σ Wᵀ, for a lower triangular W.
pub fn whitened_variances(whitener: &[f64], covariance: &[f64]) -> Vec<f64> {
    let size = whitener.len().isqrt();
    in_bands!(size, whiten_rows(whitener, covariance, size))
}

fn whiten_rows<T: Across>(whitener: &[f64], covariance: &[f64], size: usize) -> Vec<f64> {
    let (mut variances, mut band) = (vec![], vec![T::zeroed(); size]);
    for rows in bands::<T>(size) {
        for (lane, i) in rows.clone().enumerate() {
            set_lane(&mut band[..rows.end], lane, whitener[i * size..].iter().copied());
        }
        let mut sums = T::zeroed();
        for (j, row) in covariance.chunks(size).enumerate().take(rows.end) {
            sums = sums + band[j] * (combine(T::zeroed(), &band[..j], row) * 2.0 + band[j] * row[j]);
        }
        variances.extend(&sums.numbers()[..rows.len()]);
    }
    variances
}

/// A symmetric matrix from its entries on and below the diagonal.
pub fn symmetric(size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut entries = vec![0.0; size * size];
    for i in 0..size {
        for j in 0..=i {
            entries[i * size + j] = entry(i, j);
            entries[j * size + i] = entries[i * size + j];
        }
    }
    entries
}

/// A square matrix from its entries.
pub fn square(size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut entries = Vec::with_capacity(size * size);
    (0..size).for_each(|i| entries.extend((0..size).map(|j| entry(i, j))));
    entries
}

/// Adds weight × termᵢ to each sumᵢ.
#[inline(always)]
pub fn add_multiple(sums: &mut [f64], weight: f64, terms: &[f64]) {
    let paired = if crate::WHOLE_TABLES && sums.len() >= FEWEST_ROWS { sums.len() / 2 * 2 } else { 0 };
    for (sum, &term) in sums[..paired].as_chunks_mut().0.iter_mut().zip(terms.as_chunks().0) {
        *sum = (Pair::from_array(*sum) + Pair::from_array(term) * both(weight)).to_array();
    }
    sums[paired..].iter_mut().zip(&terms[paired..]).for_each(|(sum, term)| *sum += weight * term);
}

/// Like [`dot`] over the length of `b`, in four sums at once.
#[inline(always)]
pub fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a[..b.len()].as_chunks::<4>(), b.as_chunks::<4>());
    let (mut low, mut high) = (Pair::ZERO, Pair::ZERO);
    for (a, b) in a.iter().zip(b) {
        low += Pair::from_array([a[0], a[1]]) * Pair::from_array([b[0], b[1]]);
        high += Pair::from_array([a[2], a[3]]) * Pair::from_array([b[2], b[3]]);
    }
    (low + high).reduce_add() + dot(a_rest, b_rest)
}

/// Σ aᵢ bᵢ over the shorter of the two.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}
