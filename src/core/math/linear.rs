//! Factorisations of covariance matrices. Matrices are row-major squares in flat slices.
//!
//! A *whitener* of Σ is the lower triangular W with WᵀW = Σ⁻¹. It turns a Gaussian with that
//! covariance into independent columns of variance 1.

use nalgebra::DMatrix;

use super::Pair;

/// A variance this many times smaller than that of its columns is rounding noise.
pub const NOISE: f64 = 1e-14;

/// The whitener by Cholesky's method, if the covariance is positive definite beyond rounding noise.
pub fn whitener(covariance: &[f64]) -> Option<Vec<f64>> {
    let size = covariance.len().isqrt();
    let root = DMatrix::from_column_slice(size, size, covariance).cholesky()?.unpack();
    let whitener = invert_lower(root.transpose().as_slice());
    // Σⱼⱼ (Σ⁻¹)ⱼⱼ is column j's variance over the part of it that the other columns do not explain.
    let precision = |j: usize| (j..size).map(|i| whitener[i * size + j].powi(2)).sum::<f64>();
    (0..size).all(|j| covariance[j * size + j] * precision(j) < 1.0 / NOISE).then_some(whitener)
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
    let scaled = symmetric(size, &|i, j| covariance[i * size + j] / units[i] / units[j]);
    let eigen =
        DMatrix::from_column_slice(size, size, &scaled).try_symmetric_eigen(f64::EPSILON, 100 * size)?;
    let variances: Vec<f64> = eigen.eigenvalues.iter().map(|value| value.max(1.0)).collect();
    Some((whitener_along(eigen.eigenvectors.as_slice(), &variances, &units), eigen.eigenvalues.min() < 1.0))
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
    DMatrix::from_fn(rows, columns, entry).qr().unpack_r().transpose().as_slice().to_vec()
}

/// Writes the lower triangular L with L Lᵀ = A, and says whether that kept at least ten digits. It is Cholesky's method
/// in place, for the many tiny matrices of rows with gaps, on which a library would spend its time allocating.
#[inline(always)]
pub fn factor(lower: &mut [f64], size: usize, entry: impl Fn(usize, usize) -> f64) -> bool {
    (0..size).all(|i| {
        let (earlier, row) = lower.split_at_mut(i * size);
        for (j, earlier) in earlier.chunks(size).enumerate() {
            row[j] = (entry(i, j) - dot(&row[..j], earlier)) / earlier[j];
        }
        let left = entry(i, i) - dot(&row[..i], &row[..i]);
        row[i] = left.sqrt();
        left > 1e-6 * entry(i, i)
    })
}

/// Replaces b by the x with L Lᵀ x = b.
pub fn solve(lower: &[f64], values: &mut [f64]) {
    let size = values.len();
    for (i, row) in lower.chunks(size).enumerate() {
        values[i] = (values[i] - dot(row, &values[..i])) / row[i];
    }
    for (i, row) in lower.chunks(size).enumerate().rev() {
        values[i] /= row[i];
        let solved = values[i];
        values[..i].iter_mut().zip(row).for_each(|(value, entry)| *value -= solved * entry);
    }
}

/// WᵀW, for a lower triangular W.
pub fn gram(lower: &[f64]) -> Vec<f64> {
    let (size, mut product) = (lower.len().isqrt(), vec![0.0; lower.len()]);
    for (last, row) in lower.chunks(size.max(1)).enumerate() {
        for (sums, weight) in product.chunks_mut(size).zip(&row[..=last]) {
            sums.iter_mut().zip(&row[..=last]).for_each(|(sum, entry)| *sum += weight * entry);
        }
    }
    product
}

/// The inverse of a lower triangular matrix with no zero on its diagonal.
pub fn invert_lower(lower: &[f64]) -> Vec<f64> {
    // By forward substitution, a row at a time. A general solver would also work on all the zeros.
    let size = lower.len().isqrt();
    let mut inverse = vec![0.0; size * size];
    for (i, weights) in lower.chunks(size.max(1)).enumerate() {
        let (earlier, row) = inverse.split_at_mut(i * size);
        for (j, (earlier, weight)) in earlier.chunks(size).zip(weights).enumerate() {
            row.iter_mut().zip(&earlier[..=j]).for_each(|(entry, earlier)| *entry -= weight * earlier);
        }
        row[i] = 1.0;
        row[..=i].iter_mut().for_each(|entry| *entry /= weights[i]);
    }
    inverse
}

/// The covariance that a whitener stands for.
pub fn covariance(whitener: &[f64]) -> Vec<f64> {
    let size = whitener.len().isqrt();
    let root = invert_lower(whitener);
    let row = |i: usize| &root[i * size..][..=i];
    symmetric(size, &|i, j| dot(row(i), row(j)))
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
