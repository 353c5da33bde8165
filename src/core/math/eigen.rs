//! The eigenvalues and eigenvectors of a symmetric matrix.
//!
//! Reflections make it tridiagonal, and rotations then make it diagonal (Golub and Van Loan, section 8.3). Most of the
//! work is to apply both to the eigenvectors. nalgebra does that as it goes, but on a large matrix it is several times
//! quicker to note them down and replay them on one band at a time.

use std::ops::Range;

use nalgebra::DMatrix;

use super::bands::{bands, combine, padded, subtract};
use super::lanes::unrolled;
use super::linear::long_dot;
use super::orthogonal::{Mirror, Rotation};
use super::{BLOCK, Lanes, both};

const LARGE: usize = 32;

/// For each eigenvalue. It takes about two.
const MOST_SWEEPS: usize = 100;

pub struct Eigen {
    pub values: Vec<f64>,
    /// One after another.
    pub vectors: Vec<f64>,
}

impl Eigen {
    pub fn of(matrix: &[f64]) -> Option<Self> {
        let size = matrix.len().isqrt();
        if crate::WHOLE_TABLES && size >= LARGE {
            return Self::in_bands(matrix, size);
        }
        let found = DMatrix::from_column_slice(size, size, matrix)
            .try_symmetric_eigen(f64::EPSILON, MOST_SWEEPS * size)?;
        Some(Self { values: found.eigenvalues.data.into(), vectors: found.eigenvectors.data.into() })
    }

    fn in_bands(matrix: &[f64], size: usize) -> Option<Self> {
        let (mut tridiagonal, mirrors) = Tridiagonal::of(matrix, size);
        let (sweeps, mut vectors) = (tridiagonal.diagonalise()?, Vec::with_capacity(size * size));
        for own in bands::<Lanes>(size) {
            let mut band = vec![Lanes::ZERO; size];
            own.clone().enumerate().for_each(|(lane, i)| band[i].rows_mut()[lane] = 1.0);
            sweeps.iter().rev().for_each(|sweep| sweep.undo(&mut band));
            mirrors.iter().enumerate().rev().for_each(|(j, mirror)| mirror.reflect(&mut band[j + 1..]));
            (0..own.len()).for_each(|lane| vectors.extend(band.iter().map(|across| across.rows()[lane])));
        }
        Some(Self { values: tridiagonal.diagonal, vectors })
    }
}

struct Tridiagonal {
    diagonal: Vec<f64>,
    /// Entry i joins rows i and i + 1.
    beside: Vec<f64>,
}

/// Rotations of rows `first` and the next, of that and the next, and so on.
struct Sweep {
    first: usize,
    rotations: Vec<Rotation>,
}

impl Tridiagonal {
    /// Mirror j acts on the rows and columns after j.
    #[inline(never)]
    fn of(matrix: &[f64], size: usize) -> (Self, Vec<Mirror>) {
        let band =
            |own: Range<usize>| Vec::from_iter(matrix.chunks(size).map(|row| padded(&row[own.clone()])));
        let mut columns: Vec<_> = bands::<Lanes>(size).map(band).collect();
        let (mut beside, mut mirrors) = (vec![], vec![]);
        for (j, next) in (0..).zip(1..size) {
            let column: Vec<f64> =
                columns[j / BLOCK][next..].iter().map(|across| across.rows()[j % BLOCK]).collect();
            let mirror = Mirror::of(column.clone());
            beside.push(column[0] - mirror.normal[0] * long_dot(&column, &mirror.normal));
            reflect_both_sides(&mut columns[next / BLOCK..], next, &mirror.normal);
            mirrors.push(mirror);
        }
        let diagonal = (0..size).map(|j| columns[j / BLOCK][j].rows()[j % BLOCK]).collect();
        (Self { diagonal, beside }, mirrors)
    }

    /// Sweeps the last rows that are still joined, until none are.
    fn diagonalise(&mut self) -> Option<Vec<Sweep>> {
        let (size, mut sweeps) = (self.diagonal.len(), vec![]);
        let largest =
            self.diagonal.iter().chain(&self.beside).fold(0.0, |largest, entry| entry.abs().max(largest));
        for last in (1..size).rev() {
            loop {
                let is_parted = |&i: &usize| {
                    let scale = self.diagonal[i].abs() + self.diagonal[i + 1].abs() + f64::EPSILON * largest;
                    self.beside[i].abs() <= f64::EPSILON * scale
                };
                let first = (0..last).rfind(is_parted).map_or(0, |i| i + 1);
                if first == last {
                    break;
                }
                if sweeps.len() == MOST_SWEEPS * size || !self.beside[last - 1].is_finite() {
                    return None;
                }
                sweeps.push(self.sweep(first, last));
            }
        }
        Some(sweeps)
    }

    /// One step of the implicit QR method, with Wilkinson's shift. Its first rotation puts a bulge outside the three
    /// diagonals, and the others chase that off the end.
    fn sweep(&mut self, first: usize, last: usize) -> Sweep {
        let Self { diagonal, beside } = self;
        let (half, joint) = (0.5 * (diagonal[last - 1] - diagonal[last]), beside[last - 1]);
        let shift =
            diagonal[last] - joint * joint / (half + (half * half + joint * joint).sqrt().copysign(half));
        let (mut kept, mut bulge) = (diagonal[first] - shift, beside[first]);
        let rotate = |i: usize| {
            let rotation = Rotation::clearing(kept, bulge);
            if i > first {
                beside[i - 1] = rotation.turn(kept, bulge).0;
            }
            let (left, right) =
                (rotation.turn(diagonal[i], beside[i]), rotation.turn(beside[i], diagonal[i + 1]));
            (diagonal[i], beside[i]) = rotation.turn(left.0, right.0);
            diagonal[i + 1] = rotation.turn(left.1, right.1).1;
            if i + 1 < last {
                (bulge, beside[i + 1]) = rotation.turn(0.0, beside[i + 1]);
                kept = beside[i];
            }
            rotation
        };
        Sweep { first, rotations: (first..last).map(rotate).collect() }
    }
}

/// (I − v vᵀ) A (I − v vᵀ) = A − v wᵀ − w vᵀ, where w = A v − ½ (vᵀ A v) v. A is the rows and columns from `first` on,
/// and `columns` begins with the band that has that one.
fn reflect_both_sides(columns: &mut [Vec<Lanes>], first: usize, normal: &[f64]) {
    let (mut image, skipped) = (vec![], first % BLOCK);
    columns.iter().for_each(|band| image.extend(combine(Lanes::ZERO, &band[first..], normal).rows()));
    let half = 0.5 * long_dot(&image[skipped..], normal);
    image[..skipped].fill(0.0);
    image[skipped..].iter_mut().zip(normal).for_each(|(w, v)| *w -= half * v);
    let aligned = [&image[..skipped], normal].concat();
    for ((band, v), w) in columns.iter_mut().zip(aligned.chunks(BLOCK)).zip(image.chunks(BLOCK)) {
        subtract(&mut band[first..], padded(w), normal);
        subtract(&mut band[first..], padded(v), &image[skipped..]);
    }
}

impl Sweep {
    #[inline(never)]
    fn undo(&self, band: &mut [Lanes]) {
        let band = &mut band[self.first..][..self.rotations.len() + 1];
        let mut carried = band[self.rotations.len()];
        for (i, rotation) in self.rotations.iter().enumerate().rev() {
            let (cos, sin) = (both(rotation.cos), both(rotation.sin));
            carried = Lanes(unrolled!(|at| {
                let (upper, lower) = (band[i].0[at], carried.0[at]);
                band[i + 1].0[at] = upper * sin + lower * cos;
                upper * cos - lower * sin
            }));
        }
        band[0] = carried;
    }
}
