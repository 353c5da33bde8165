//! Bad and extreme input.

use mixscope::{Covariance, Em, Error, Flat, Init, Mixture, Start, Table, Warning};

use crate::support::*;

/// A table that claims a size, and must be refused before it is read.
struct Claim(usize, usize);

impl Table for Claim {
    fn row_count(&self) -> usize {
        self.0
    }

    fn column_count(&self) -> usize {
        self.1
    }

    fn read(&self, _: usize, _: &mut [f64]) -> mixscope::Result<()> {
        panic!("it was read")
    }
}

#[test]
fn faults_in_rows_are_located() {
    let fit = |rows: Rows| Em::gaussian(1).fit(&rows).unwrap_err();
    assert_eq!(fit(vec![vec![1.0, 2.0], vec![3.0]]), Error::Ragged { row: 1, found: 1, expected: 2 });
    assert!(matches!(
        fit(vec![vec![1.0, 2.0], vec![3.0, f64::NAN]]),
        Error::NotFinite { row: 1, column: 1, .. }
    ));
    assert_eq!(fit(vec![vec![1.0, 2.0], vec![3.0, f64::MAX]]), Error::OutOfRange { column: 1 });
    assert_eq!([fit(vec![]).code(), fit(vec![vec![]]).code()], ["bad-rows"; 2]);
    assert!(Flat::new(&[1.0; 5], 2).is_err());
}

#[test]
fn oversized_input_is_refused_before_it_is_read() {
    let fits = [
        Em::gaussian(2).fit(&Claim(usize::MAX, 2)),
        Em::gaussian(2).fit(&Claim(1_000_000, 100)),
        Em::gaussian(2).fit(&Claim(10, 5_000)),
        Em::bernoulli(2).fit(&Claim(1_000_000, 784)),
        Em::gaussian(usize::MAX).fit(&Claim(10, 2)),
    ];
    assert!(fits.into_iter().all(|fit| fit.unwrap_err().code() == "too-large"));
}

#[test]
fn a_collapse_without_the_floor_ends_the_steps_with_an_error() {
    let rows = [[0.0], [1.0], [2.0], [3.0], [4.0], [9.0]];
    let start =
        Start { weights: None, means: [[2.0], [8.0]].into(), covariances: Some([[[4.0]], [[4.0]]].into()) };
    let options = Em::gaussian(2).init(Init::Given(start));
    let steps: Vec<_> = options.clone().regularization(0.0).steps(&rows).unwrap().collect();
    assert!(steps.len() > 3 && steps[..steps.len() - 1].iter().all(Result::is_ok));
    assert_eq!(steps.last().unwrap().as_ref().unwrap_err(), &Error::Collapsed { component: 1 });
    assert_eq!(options.fit(&rows).unwrap().warnings(), [Warning::Collapsed { component: 1 }]);
}

#[test]
fn a_component_that_starts_far_away_ends_empty() {
    let rows = Dice::new(0).blobs(40, 2, 1, 0.0);
    for shape in Covariance::ALL {
        let start = Start { weights: None, means: [[0.0, 0.0], [1e6, 1e6]].into(), covariances: None };
        let model = Em::gaussian(2).covariance(shape).init(Init::Given(start)).fit(&rows).unwrap();
        assert_eq!(model.warnings(), [Warning::Empty { component: 1 }]);
        assert_eq!(Mixture::from_json(&model.to_json()).unwrap().predict(&rows).unwrap(), [0; 40]);
    }
}

#[test]
fn a_table_with_nothing_to_vary_fits_one_component() {
    for shape in Covariance::ALL {
        for init in [Init::KMeansPlusPlus, Init::Random] {
            let fitted = Em::gaussian(1).covariance(shape).init(init).fit(&[[3.0, 4.0]]).unwrap();
            let model = Mixture::from_json(&fitted.to_json()).unwrap();
            assert_eq!((model.ignored_columns(), model.log_likelihood()), (vec![0, 1], 0.0));
            assert_eq!(model.impute(&[[f64::NAN, 9.0]]).unwrap(), [3.0, 9.0]);
            assert_eq!(model.sample(1, 0).unwrap().values, [3.0, 4.0]);
        }
    }
}

#[test]
fn strange_new_rows_get_shares_that_sum_to_one() {
    let assert_shares = |model: Mixture, rows: &dyn Table| {
        for shares in model.predict_proba(rows).unwrap().chunks(2) {
            assert!((shares[0] + shares[1] - 1.0).abs() < 1e-12, "{shares:?}");
        }
        assert!(model.score_samples(rows).unwrap().iter().all(|score| score.is_finite()));
    };
    let points: Rows =
        Dice::new(1).blobs(80, 2, 2, 4.0).into_iter().map(|row| vec![row[0], 7.0, row[1]]).collect();
    for shape in Covariance::ALL {
        let far = [[1e9, 7.0, -1e9], [f64::MAX, 7.0, f64::MAX], [f64::MIN, 0.0, 1e200], [0.0, 1e300, 0.0]];
        assert_shares(Em::gaussian(2).covariance(shape).fit(&points).unwrap(), &far);
    }
    let bits = [[0.0, 1.0, 1.0, 0.0], [0.0, 1.0, 0.0, 1.0], [0.0, 1.0, 1.0, 1.0]];
    for smoothing in [0.0, 0.1] {
        assert_shares(
            Em::bernoulli(2).regularization(smoothing).fit(&bits).unwrap(),
            &[[1.0, 0.0, 0.0, 0.0]],
        );
    }
}
