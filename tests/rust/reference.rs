//! Answers from scikit-learn, SciPy and flexmix.

use mixscope::{Em, Init, Mixture, Start};
use serde_json::Value;

use crate::support::*;

fn textbook(options: Em, init: &Value, iterations: usize) -> Em {
    let start = Start {
        weights: parse(&init["weights"]),
        means: parse(&init["means"]),
        covariances: parse(&init["covariances"]),
    };
    options.init(Init::Given(start)).regularization(0.0).tolerance(0.0).max_iterations(iterations)
}

fn gaussian_cases() -> Vec<(Value, Rows, Em)> {
    let cases: Vec<Value> = parse(&json("tests/data/reference/gaussian.json")["cases"]);
    assert_eq!(cases.len(), 16);
    let load = |case: Value| {
        let rows = table(case["file"].as_str().unwrap(), &parse::<Vec<String>>(&case["columns"]));
        let options = Em::gaussian(parse(&case["k"])).covariance(parse(&case["covariance"]));
        (case, rows, options)
    };
    cases.into_iter().map(load).collect()
}

fn assert_matches(model: &Mixture, rows: &Rows, expected: &Value) {
    let saved: Value = serde_json::from_str(&model.to_json()).unwrap();
    for (name, value) in expected.as_object().unwrap() {
        let found = match name.as_str() {
            "bic" => vec![model.bic()],
            "aic" => vec![model.aic()],
            "firstResponsibilities" => model.predict_proba(&&rows[..3]).unwrap(),
            _ => numbers(&saved[name]),
        };
        assert_close(&found, &numbers(value), name);
    }
}

#[test]
fn gaussian_iterations_match_scikit_learn() {
    for (case, rows, options) in gaussian_cases() {
        for after in case["after"].as_array().unwrap() {
            let model =
                textbook(options.clone(), &case["init"], parse(&after["iterations"])).fit(&rows).unwrap();
            assert_matches(&model, &rows, after);
        }
    }
}

#[test]
fn default_fits_reach_the_best_known_likelihood() {
    for (case, rows, options) in gaussian_cases() {
        for seed in 0..20 {
            let model = options.clone().seed(seed).fit(&rows).unwrap();
            let name = format!("{} {} seed {seed}: {model:?}", case["file"], case["covariance"]);
            assert!(model.log_likelihood() > parse::<f64>(&case["bestLogLikelihood"]) - 0.1, "{name}");
            assert!(model.warnings().is_empty(), "{name}");
        }
    }
}

#[test]
fn a_bernoulli_iteration_matches_scipy_and_flexmix() {
    let (case, rows) = (json("tests/data/reference/bernoulli.json"), book_digits().0);
    let start = textbook(Em::bernoulli(3), &case["init"], 0).fit(&rows).unwrap();
    assert_close(&[start.log_likelihood()], &numbers(&case["initLogLikelihood"]), "log-likelihood");
    assert_close(
        &start.predict_proba(&&rows[..3]).unwrap(),
        &numbers(&case["firstResponsibilities"]),
        "shares",
    );
    assert_matches(
        &textbook(Em::bernoulli(3), &case["init"], 1).fit(&rows).unwrap(),
        &rows,
        &case["after"][0],
    );
}

#[test]
fn default_fits_sort_the_textbooks_digits() {
    let (rows, digits) = book_digits();
    let accuracy = |seed| {
        let clusters = Em::bernoulli(3).seed(seed).fit(&rows).unwrap().predict(&rows).unwrap();
        contingency(&clusters, &digits)
            .iter()
            .map(|counts| counts.iter().copied().fold(0.0, f64::max))
            .sum::<f64>()
            / 600.0
    };
    let mut accuracies: Vec<f64> = (0..20).map(accuracy).collect();
    accuracies.sort_by(f64::total_cmp);
    assert!(accuracies[9] >= 0.92, "{accuracies:?}");
}
