//! EM for one Gaussian in two columns, where a row may lack one of them. The hidden variable is the missing cell.
//!
//! The library does this for any number of columns and components, in code that no post should have to download. A
//! test holds the two to the same numbers.

use std::f64::consts::TAU;

use crate::prelude::*;

const MOST_ITERATIONS: usize = 200;
/// A run ends when its log-likelihood gains less than this for each row.
const TOLERANCE: f64 = 1e-6;

/// A row with its best guess in any gap, and the variance of each cell: 0 if it was seen.
#[derive(Clone, Copy)]
pub struct Guess {
    pub at: Point,
    pub variances: Point,
}

impl Guess {
    pub fn certain(at: Point) -> Self {
        Self { at, variances: [0.0; 2] }
    }
}

pub fn gap_in(row: Point) -> Option<usize> {
    row.iter().position(|cell| cell.is_nan())
}

/// The mean and the variance of one column, given the row's other one.
fn conditional(Blob { mean, covariance, .. }: Blob, row: Point, column: usize) -> (f64, f64) {
    let other = 1 - column;
    let slope = covariance[1] / covariance[2 * other];
    (mean[column] + slope * (row[other] - mean[other]), covariance[2 * column] - slope * covariance[1])
}

/// E step: where each missing cell is expected to lie, and how sure that is.
pub fn expect(gaussian: Blob, rows: &[Point]) -> Vec<Guess> {
    let guess = |&row: &Point| {
        let mut guess = Guess::certain(row);
        if let Some(column) = gap_in(row) {
            (guess.at[column], guess.variances[column]) = conditional(gaussian, row, column);
        }
        guess
    };
    rows.iter().map(guess).collect()
}

/// M step: the usual mean and covariance. The guesses' variances are added, since a guess is tidier than the truth.
pub fn maximize(guesses: &[Guess]) -> Blob {
    let average = |term: &dyn Fn(&Guess) -> f64| guesses.iter().map(term).sum::<f64>() / guesses.len() as f64;
    let mean = [0, 1].map(|i| average(&|guess| guess.at[i]));
    let covariance = [(0, 0), (0, 1), (1, 1)].map(|(i, j)| {
        average(&|Guess { at, variances }| {
            (at[i] - mean[i]) * (at[j] - mean[j]) + if i == j { variances[i] } else { 0.0 }
        })
    });
    Blob { weight: 1.0, mean, covariance }
}

/// Of the cells that were seen.
fn log_likelihood(gaussian: Blob, rows: &[Point]) -> f64 {
    let bell =
        |x: f64, (mean, variance): (f64, f64)| -0.5 * ((TAU * variance).ln() + (x - mean).powi(2) / variance);
    let alone = |row: Point, i: usize| bell(row[i], (gaussian.mean[i], gaussian.covariance[2 * i]));
    let of_row = |&row: &Point| match gap_in(row) {
        Some(column) => alone(row, 1 - column),
        None => alone(row, 0) + bell(row[1], conditional(gaussian, row, 1)),
    };
    rows.iter().map(of_row).sum()
}

/// The start and each iteration, with their log-likelihoods.
pub fn climb(start: Blob, rows: &[Point]) -> Vec<(Blob, f64)> {
    let mut path = vec![(start, log_likelihood(start, rows))];
    loop {
        let (gaussian, before) = path[path.len() - 1];
        let next = maximize(&expect(gaussian, rows));
        let after = log_likelihood(next, rows);
        path.push((next, after));
        if after - before < TOLERANCE * rows.len() as f64 || path.len() > MOST_ITERATIONS {
            return path;
        }
    }
}
