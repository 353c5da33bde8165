//! The vector kernels against the formulas written out, for every size around a lane, a block or a byte.

use std::f64::consts::TAU;

use mixscope::{Covariance, Em, Init, Mixture, Start};
use nalgebra::{DMatrix, DVector};

use crate::support::*;

const ROW_COUNTS: [usize; 14] = [2, 3, 4, 5, 11, 12, 13, 23, 24, 25, 35, 36, 37, 61];
const KS: [usize; 12] = [1, 2, 3, 4, 5, 7, 9, 11, 12, 13, 24, 25];

/// The responsibilities and the log-likelihood, from each component's density.
fn e_step(model: &Mixture, rows: &Rows, density: impl Fn(usize, &[f64]) -> f64) -> (Rows, f64) {
    let mut log_likelihood = 0.0;
    let shares = |row: &Vec<f64>| {
        let parts: Vec<f64> = (0..model.k()).map(|k| model.weights()[k] * density(k, row)).collect();
        let total: f64 = parts.iter().sum();
        log_likelihood += total.ln();
        parts.iter().map(|part| part / total).collect()
    };
    (rows.iter().map(shares).collect(), log_likelihood)
}

/// The first E step of a run, checked; then the counts, the weighted sums of rows, and the mixture after one M step.
fn first_iteration(
    options: Em,
    rows: &Rows,
    density: impl Fn(&Mixture, usize, &[f64]) -> f64,
) -> (Rows, Vec<f64>, Rows, Mixture) {
    let start = options.clone().max_iterations(0).fit(rows).unwrap();
    let (shares, log_likelihood) = e_step(&start, rows, |k, row| density(&start, k, row));
    assert_close(&start.predict_proba(rows).unwrap(), &shares.concat(), "responsibilities");
    assert_close(&[start.log_likelihood()], &[log_likelihood], "log-likelihood");
    assert_close(&[start.score_samples(rows).unwrap().iter().sum()], &[log_likelihood], "scores");

    let weighted = |k: usize, value: &dyn Fn(&[f64]) -> f64| {
        rows.iter().zip(&shares).map(|(row, shares)| shares[k] * value(row)).sum()
    };
    let counts: Vec<f64> = (0..start.k()).map(|k| weighted(k, &|_| 1.0)).collect();
    let sums =
        (0..start.k()).map(|k| (0..rows[0].len()).map(|j| weighted(k, &|row| row[j])).collect()).collect();
    let next = options.max_iterations(1).fit(rows).unwrap();
    assert_close(
        next.weights(),
        &counts.iter().map(|count| count / rows.len() as f64).collect::<Vec<_>>(),
        "weights",
    );
    (shares, counts, sums, next)
}

fn gaussian_density(model: &Mixture, k: usize, row: &[f64]) -> f64 {
    let covariance = DMatrix::from_vec(row.len(), row.len(), model.covariances().nth(k).unwrap());
    let difference = DVector::from_column_slice(row) - DVector::from_column_slice(&model.means()[k]);
    let squared = difference.dot(&covariance.clone().lu().solve(&difference).unwrap());
    (-squared / 2.0).exp() / (covariance * TAU).determinant().sqrt()
}

fn check_gaussian(rows: &Rows, means: Rows, shape: Covariance) {
    let (row_count, columns, k) = (rows.len(), rows[0].len(), means.len());
    // Wide, so that among near means every component gets a fair share of every row.
    let matrix: Rows = (0..columns)
        .map(|i| (0..columns).map(|j| if i == j { 40.0 + i as f64 } else { 9.0 }).collect())
        .collect();
    let covariances = match shape {
        Covariance::Full => vec![matrix; k].into(),
        Covariance::Tied => matrix.into(),
        Covariance::Diag => {
            (0..k).map(|k| (0..columns).map(|j| (40 + j + k) as f64).collect()).collect::<Rows>().into()
        }
        _ => (0..k).map(|k| (40 + k) as f64).collect::<Vec<_>>().into(),
    };
    let start = Start { weights: None, means: means.into(), covariances: Some(covariances) };
    let options = Em::gaussian(k).covariance(shape).init(Init::Given(start)).regularization(1e-20);
    let (shares, counts, sums, next) = first_iteration(options, rows, gaussian_density);

    let means: Vec<DVector<f64>> = (0..k).map(|k| DVector::from_column_slice(&sums[k]) / counts[k]).collect();
    let scatter = |k: usize| -> DMatrix<f64> {
        let outer = |(row, shares): (&Vec<f64>, &Vec<f64>)| {
            let difference = DVector::from_column_slice(row) - &means[k];
            &difference * difference.transpose() * shares[k]
        };
        rows.iter().zip(&shares).map(outer).fold(DMatrix::zeros(columns, columns), |sum, term| sum + term)
    };
    let pooled = (1..k).fold(scatter(0), |sum, k| sum + scatter(k)) / row_count as f64;
    for (k, found) in next.covariances().enumerate() {
        let own = scatter(k) / counts[k];
        let expected = match shape {
            Covariance::Full => own,
            Covariance::Tied => pooled.clone(),
            Covariance::Diag => DMatrix::from_diagonal(&own.diagonal()),
            _ => DMatrix::identity(columns, columns) * own.diagonal().mean(),
        };
        let name = format!("{row_count} × {columns}, component {k} of {}, {shape:?}", next.k());
        assert_close(&next.means()[k], means[k].as_slice(), &name);
        assert_close(&found, expected.as_slice(), &name);
    }
}

#[test]
fn gaussian_kernels_agree_with_the_formulas() {
    for shape in Covariance::ALL {
        for rows in ROW_COUNTS {
            for columns in [1, 2, 3, 4, 5, 7, 13] {
                for k in KS.into_iter().filter(|&k| k <= rows) {
                    let mut dice = Dice::new((rows * 1000 + columns * 30 + k) as u64);
                    let rows = dice.blobs(rows, columns, 2, 1.0);
                    check_gaussian(&rows, (0..k).map(|_| dice.normals(columns)).collect(), shape);
                }
            }
        }
    }
}

#[test]
fn skipping_negligible_responsibilities_changes_no_result() {
    for shape in Covariance::ALL {
        for (rows, columns, k) in [(150, 4, 7), (301, 13, 3), (433, 13, 12), (600, 33, 9)] {
            // From groups that share most rows, through those that share some, to those that share none.
            for apart in [2.0, 6.0, 9.0, 14.0, 40.0, 400.0] {
                let rows = Dice::new(rows as u64).blobs(rows, columns, k, apart);
                check_gaussian(&rows, rows[..k].to_vec(), shape);
            }
        }
    }
}

#[test]
fn skipping_far_components_changes_no_result() {
    for shape in Covariance::ALL {
        for (rows, columns, k) in [(577, 1, 12), (1201, 2, 30), (900, 4, 13)] {
            for apart in [3.0, 30.0, 100.0, 1000.0] {
                let rows = Dice::new(rows as u64).blobs(rows, columns, k, apart);
                let mut means = rows[..k].to_vec();
                check_gaussian(&rows, means.clone(), shape);
                // Every responsibility of this one is negligible, and yet they say where it goes.
                let mut beyond = rows.iter().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap().clone();
                beyond[0] += 90.0;
                means.push(beyond);
                check_gaussian(&rows, means, shape);
            }
        }
    }
}

#[test]
fn bernoulli_kernels_agree_with_the_formulas() {
    let density = |model: &Mixture, k: usize, row: &[f64]| {
        row.iter()
            .zip(&model.means()[k])
            .map(|(bit, chance)| if *bit == 1.0 { *chance } else { 1.0 - chance })
            .product()
    };
    for row_count in ROW_COUNTS {
        for columns in [1, 2, 7, 8, 9, 15, 16, 17, 63, 64, 65] {
            let rows = Dice::new((row_count * 100 + columns) as u64).bits(row_count, columns, 3);
            let distinct = (0..row_count).filter(|&row| !rows[..row].contains(&rows[row])).count();
            for k in KS.into_iter().filter(|&k| k <= distinct) {
                let (_, counts, sums, next) =
                    first_iteration(Em::bernoulli(k).init(Init::Random).starts(1), &rows, density);
                let expected: Vec<f64> = (0..k)
                    .flat_map(|k| {
                        sums[k].iter().map(|sum| (sum + 0.1) / (counts[k] + 0.2)).collect::<Vec<_>>()
                    })
                    .collect();
                assert_close(&next.means().concat(), &expected, &format!("{row_count} × {columns}, K = {k}"));
                let prior: f64 =
                    expected.iter().map(|chance| 0.1 * (chance.ln() + (1.0 - chance).ln())).sum();
                assert_close(&[next.objective()], &[next.log_likelihood() + prior], "objective");
            }
        }
    }
}

#[test]
fn imputation_agrees_with_the_formula_for_a_conditional_mean() {
    let rows = Dice::new(5).blobs(300, 4, 2, 1.5);
    for shape in Covariance::ALL {
        let model = Em::gaussian(2).covariance(shape).fit(&rows).unwrap();
        for (mask, row) in (1..15).zip(&rows) {
            let (hidden, seen): (Vec<usize>, Vec<usize>) = (0..4).partition(|column| mask >> column & 1 == 1);
            let row = DVector::from_column_slice(row);
            let (mut total, mut expected) = (0.0, DVector::zeros(hidden.len()));
            for (k, covariance) in model.covariances().enumerate() {
                let (covariance, mean) =
                    (DMatrix::from_vec(4, 4, covariance), DVector::from_column_slice(&model.means()[k]));
                let (within, difference) =
                    (covariance.select_rows(&seen).select_columns(&seen), (&row - &mean).select_rows(&seen));
                let solved = within.clone().lu().solve(&difference).unwrap();
                let part =
                    model.weights()[k] * (-difference.dot(&solved) / 2.0).exp() / within.determinant().sqrt();
                expected += (mean.select_rows(&hidden)
                    + covariance.select_rows(&hidden).select_columns(&seen) * solved)
                    * part;
                total += part;
            }
            let gapped: Vec<f64> =
                (0..4).map(|column| if hidden.contains(&column) { f64::NAN } else { row[column] }).collect();
            let filled = DVector::from_vec(model.impute(&[gapped]).unwrap());
            assert_close(
                filled.select_rows(&hidden).as_slice(),
                (expected / total).as_slice(),
                "hidden entries",
            );
            assert_eq!(filled.select_rows(&seen), row.select_rows(&seen));
        }
    }
}
