//! One iteration of every family, with and without gaps and weights, against the formulas written out.

use std::f64::consts::{PI, TAU};

use mixscope::{Cell, Covariance, Em, Family, Init, Mixture};
use nalgebra::{DMatrix, DVector};
use special::Gamma;

use crate::planted::{Planted, every_kind};
use crate::support::*;

/// For a covariance the same number is a floor, which these rows must not reach.
const PSEUDO_COUNT: f64 = 1e-3;

/// What one component expects of some columns of a row.
struct Expected {
    log_density: f64,
    row: DVector<f64>,
    /// The covariance of the gaps, and 0 elsewhere.
    doubt: DMatrix<f64>,
    /// The expectations of a Student-t's hidden u, and of its logarithm.
    trust: [f64; 2],
}

fn expect_bell(model: &Mixture, k: usize, row: &[f64], columns: &[usize]) -> Expected {
    let (size, all) =
        (columns.len(), DMatrix::from_vec(row.len(), row.len(), model.covariances().nth(k).unwrap()));
    let covariance = all.select_rows(columns).select_columns(columns);
    let of = |values: &[f64]| DVector::from_iterator(size, columns.iter().map(|&j| values[j]));
    let (mean, row) = (of(&model.means()[k]), of(row));
    let seen: Vec<usize> = (0..size).filter(|&j| !row[j].is_nan()).collect();
    let (across, difference) = (covariance.select_columns(&seen), (&row - &mean).select_rows(&seen));
    let within = across.select_rows(&seen);
    let inverse = within.clone().try_inverse().unwrap();
    let (p, squared, log_determinant) =
        (seen.len() as f64, difference.dot(&(&inverse * &difference)), within.determinant().ln());
    let (log_density, trust) = match model.degrees_of_freedom(k, columns[0]) {
        None => (-0.5 * (p * TAU.ln() + log_determinant + squared), [1.0, 0.0]),
        Some(nu) => {
            let gammas = Gamma::ln_gamma((nu + p) / 2.0).0 - Gamma::ln_gamma(nu / 2.0).0;
            let rest = p * (nu * PI).ln() + log_determinant + (nu + p) * (squared / nu).ln_1p();
            (
                gammas - rest / 2.0,
                [(nu + p) / (nu + squared), ((nu + p) / 2.0).digamma() - ((nu + squared) / 2.0).ln()],
            )
        }
    };
    let slopes = &across * inverse;
    Expected {
        log_density,
        row: mean + &slopes * difference,
        doubt: covariance - slopes * across.transpose(),
        trust,
    }
}

fn log_chance(model: &Mixture, k: usize, column: usize, family: Family, x: f64) -> f64 {
    let mean = model.means()[k][column];
    match family {
        _ if x.is_nan() => 0.0,
        Family::Bernoulli => (x * mean + (1.0 - x) * (1.0 - mean)).ln(),
        Family::Poisson => x * mean.ln() - mean - (1..=x as usize).map(|n| (n as f64).ln()).sum::<f64>(),
        Family::Categorical => {
            let at = model.categories(column).unwrap().iter().position(|cell| *cell == Cell::Number(x));
            model.probabilities(k, column).unwrap()[at.unwrap()].ln()
        }
        Family::Gaussian | Family::Student => 0.0,
    }
}

/// The sets of columns that have a covariance.
fn bells(case: &Planted) -> Vec<Vec<usize>> {
    let of = |family| Vec::from_iter((0..case.families.len()).filter(|&j| case.families[j] == family));
    let students = of(Family::Student);
    let size = if students.len() == case.families.len() { students.len() } else { 1 };
    students.chunks(size).map(Vec::from).chain([of(Family::Gaussian)]).filter(|set| !set.is_empty()).collect()
}

/// wₙ γₙₖ for each component, after checking the E step.
fn e_step(case: &Planted, model: &Mixture) -> Rows {
    let log_density = |k: usize, row: &[f64]| {
        let others: f64 = (0..row.len()).map(|j| log_chance(model, k, j, case.families[j], row[j])).sum();
        others
            + bells(case).iter().map(|columns| expect_bell(model, k, row, columns).log_density).sum::<f64>()
    };
    let (mut shares, mut scores) = (vec![], vec![]);
    for row in &case.rows {
        let parts = Vec::from_iter((0..model.k()).map(|k| model.weights()[k] * log_density(k, row).exp()));
        let total: f64 = parts.iter().sum();
        shares.extend(parts.iter().map(|part| part / total));
        scores.push(total.ln());
    }
    assert_close(&model.predict_proba(&case.rows).unwrap(), &shares, &case.name);
    assert_close(&model.score_samples(&case.rows).unwrap(), &scores, &case.name);
    assert_close(
        &[model.log_likelihood()],
        &[scores.iter().zip(&case.weights).map(|(a, b)| a * b).sum()],
        &case.name,
    );
    let of =
        |k: usize| shares.chunks(model.k()).zip(&case.weights).map(|(shares, w)| w * shares[k]).collect();
    (0..model.k()).map(of).collect()
}

fn check_independent_column(case: &Planted, next: &Mixture, k: usize, column: usize, shares: &[f64]) {
    let seen = || case.rows.iter().map(|row| row[column]).zip(shares).filter(|cell| !cell.0.is_nan());
    let sum = |term: &dyn Fn(f64) -> f64| seen().map(|(x, share)| share * term(x)).sum::<f64>();
    let smoothed = |value: f64, kinds: usize| {
        (sum(&|x| f64::from(x == value)) + PSEUDO_COUNT) / (sum(&|_| 1.0) + kinds as f64 * PSEUDO_COUNT)
    };
    let mean = [next.means()[k][column]];
    match case.families[column] {
        Family::Bernoulli => assert_close(&mean, &[smoothed(1.0, 2)], &case.name),
        Family::Poisson => assert_close(&mean, &[sum(&|x| x) / sum(&|_| 1.0)], &case.name),
        Family::Categorical => {
            let categories = next.categories(column).unwrap();
            let chance =
                |cell: &Cell| if let Cell::Number(x) = cell { smoothed(*x, categories.len()) } else { 0.0 };
            let expected = Vec::from_iter(categories.iter().map(chance));
            assert_close(next.probabilities(k, column).unwrap(), &expected, &case.name);
        }
        Family::Gaussian | Family::Student => {}
    }
}

/// Checks the mean and ν, and gives the covariance of the component's own rows.
fn check_bell(
    case: &Planted,
    [old, next]: [&Mixture; 2],
    k: usize,
    columns: &[usize],
    shares: &[f64],
) -> DMatrix<f64> {
    let rows: Vec<_> = case.rows.iter().map(|row| expect_bell(old, k, row, columns)).zip(shares).collect();
    let sum =
        |term: &dyn Fn(&Expected) -> f64| rows.iter().map(|(row, share)| *share * term(row)).sum::<f64>();
    let mean = DVector::from_fn(columns.len(), |j, _| sum(&|x| x.trust[0] * x.row[j]) / sum(&|x| x.trust[0]));
    assert_close(&Vec::from_iter(columns.iter().map(|&j| next.means()[k][j])), mean.as_slice(), &case.name);
    if let Some(nu) = next.degrees_of_freedom(k, columns[0]) {
        let slope =
            (nu / 2.0).ln() - (nu / 2.0).digamma() + 1.0 + sum(&|x| x.trust[1] - x.trust[0]) / sum(&|_| 1.0);
        assert!(slope.abs() < 1e-10, "{}: ν = {nu} has the slope {slope}", case.name);
    }
    let product =
        |x: &Expected, i, j| x.trust[0] * (x.row[i] - mean[i]) * (x.row[j] - mean[j]) + x.doubt[(i, j)];
    DMatrix::from_fn(columns.len(), columns.len(), |i, j| sum(&|x| product(x, i, j)) / sum(&|_| 1.0))
}

/// The conditions under which Σₖ Nₖ (ln |Σₖ| + tr Σₖ⁻¹Sₖ) cannot fall by any change that a structure allows. A volume, a
/// shape or an orientation that is shared needs its slopes to add up to 0, and one that varies needs each to be 0.
fn check_most_likely(
    letters: &str,
    fitted: &[DMatrix<f64>],
    own: &[DMatrix<f64>],
    counts: &[f64],
    name: &str,
) {
    let size = fitted[0].nrows();
    let axes = |k: usize| match &letters[2..] {
        "I" => DMatrix::identity(size, size),
        part => principal_axes(&fitted[if part == "E" { 0 } else { k }]),
    };
    let slopes = |k: usize| {
        let [fitted, own] = [&fitted[k], &own[k]].map(|matrix| axes(k).transpose() * matrix * axes(k));
        let misfits = DVector::from_fn(size, |j, _| 1.0 - own[(j, j)] / fitted[(j, j)]);
        let turns = DMatrix::from_fn(size, size, |i, j| {
            own[(i, j)] * (fitted[(i, i)].recip() - fitted[(j, j)].recip())
        });
        [&[misfits.mean()], misfits.add_scalar(-misfits.mean()).as_slice(), turns.as_slice()]
            .map(|slopes| DVector::from_column_slice(slopes) * counts[k])
    };
    for (part, letter) in letters.chars().enumerate() {
        let each = (0..fitted.len()).map(|k| slopes(k)[part].clone());
        let worst = match letter {
            'V' => each.map(|slopes| slopes.amax()).fold(0.0, f64::max),
            'E' => each.reduce(|a, b| a + b).unwrap().amax(),
            _ => 0.0,
        };
        assert!(worst < 1e-4, "{name}: letter {part} has the slope {worst}");
    }
}

#[test]
fn one_iteration_matches_the_formulas() {
    for (index, (families, shape)) in every_kind().into_iter().enumerate() {
        for variant in 0..4 {
            let mut case = Planted::new((4 * index + variant) as u64, &families, shape, 131, 1.5);
            if variant % 2 == 1 {
                case = case.with_gaps(0.3);
            }
            if variant >= 2 {
                case = case.with_weights(&[0.0, 0.3, 1.0, 2.0, 3.7]);
            }
            let options =
                case.options.clone().init(Init::Random).starts(1).tolerance(0.0).regularization(PSEUDO_COUNT);
            let [old, next] =
                [2, 3].map(|count| options.clone().max_iterations(count).fit(&case.rows).unwrap());
            check_iteration(&case, &old, &next, shape);
        }
    }
}

/// Rows hide from none to all of their cells, so that some are conditioned on the hidden ones and some on the seen.
#[test]
fn gaps_of_any_number_match_the_formulas() {
    for (seed, columns) in [(1, 9), (2, 19), (3, 41)] {
        let (mut dice, families) = (Dice::new(seed), vec![Family::Gaussian; columns]);
        let mut case = Planted::new(seed, &families, Covariance::Full, 500, 1.5);
        case.rows = dice.blobs(500, columns, 2, 1.0);
        for row in &mut case.rows {
            let share = dice.between(-0.2, 1.1);
            row.iter_mut().filter(|_| dice.between(0.0, 1.0) < share).for_each(|cell| *cell = f64::NAN);
        }
        let options = Em::gaussian(2).allow_missing(true).init(Init::Random).starts(1).tolerance(0.0);
        let [old, next] = [1, 2].map(|count| options.clone().max_iterations(count).fit(&case.rows).unwrap());
        let (all, shares) = (Vec::from_iter(0..columns), e_step(&case, &old));
        for (k, fitted) in covariances_of(&next, &all).iter().enumerate() {
            assert!((check_bell(&case, [&old, &next], k, &all, &shares[k]) - fitted).amax() < 1e-10);
        }
        for (at, filled) in old.impute(&case.rows).unwrap().chunks(columns).enumerate() {
            let part = |k: usize| expect_bell(&old, k, &case.rows[at], &all).row * shares[k][at];
            assert_close(filled, (part(0) + part(1)).as_slice(), "imputed");
        }
    }
}

#[test]
fn a_flat_component_restores_its_own_rows_from_a_few_cells() {
    let rows = Dice::new(4).blobs(6, 70, 1, 0.0);
    let model = Em::gaussian(1).fit(&rows).unwrap();
    for seen in [10, 25, 45, 68] {
        let hide = |row: &Vec<f64>| [&row[..seen], &vec![f64::NAN; 70 - seen]].concat();
        let filled = model.impute(&Vec::from_iter(rows.iter().map(hide))).unwrap();
        assert!(
            filled.iter().zip(rows.concat()).all(|(found, was)| (found - was).abs() < 1e-7),
            "{seen} seen"
        );
    }
}

fn check_iteration(case: &Planted, old: &Mixture, next: &Mixture, shape: Covariance) {
    let shares = e_step(case, old);
    let counts = Vec::from_iter(shares.iter().map(|shares| shares.iter().sum::<f64>()));
    let total: f64 = case.weights.iter().sum();
    assert_close(next.weights(), &Vec::from_iter(counts.iter().map(|count| count / total)), &case.name);
    for (k, shares) in shares.iter().enumerate() {
        (0..case.families.len()).for_each(|column| check_independent_column(case, next, k, column, shares));
    }
    for columns in bells(case) {
        let own =
            Vec::from_iter((0..old.k()).map(|k| check_bell(case, [old, next], k, &columns, &shares[k])));
        let fitted = covariances_of(next, &columns);
        let letters = if columns.len() == 1 { "VII" } else { shape.letters() };
        assert_has_structure(letters, &fitted, &case.name);
        check_most_likely(letters, &fitted, &own, &counts, &case.name);
    }
}
