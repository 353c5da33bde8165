//! Searches that are large enough to drop their hopeless starts.

use mixscope::{Covariance, Em, Init, Start};

use crate::support::*;

#[test]
fn groups_that_lie_apart_are_found_from_every_seed() {
    let rows = Dice::new(1).blobs(3000, 16, 6, 3.0);
    for shape in Covariance::ALL {
        let options = Em::gaussian(6).covariance(shape);
        let truth = Start { weights: None, means: rows[..6].to_vec().into(), covariances: None };
        let best = options.clone().init(Init::Given(truth)).fit(&rows).unwrap().log_likelihood();
        for seed in 0..5 {
            let found = options.clone().seed(seed).fit(&rows).unwrap().log_likelihood();
            assert!(found > best - 0.1, "{shape:?}, seed {seed}: {found} is below {best}");
        }
    }
}

/// Only rough starts reach this maximum, and they begin far behind.
#[test]
fn many_copies_of_the_penguins_have_the_maximum_of_one() {
    let reference = json("tests/data/reference/gaussian.json");
    let is_wanted =
        |case: &&serde_json::Value| case["file"] == "penguins.csv" && case["covariance"] == "diag";
    let case = reference["cases"].as_array().unwrap().iter().find(is_wanted).unwrap();
    let rows = vec![table("penguins.csv", &parse::<Vec<String>>(&case["columns"])); 25].concat();
    for seed in 0..10 {
        let model = Em::gaussian(3).covariance(Covariance::Diag).seed(seed).fit(&rows).unwrap();
        let found = model.log_likelihood() / 25.0;
        assert!(found > parse::<f64>(&case["bestLogLikelihood"]) - 0.1, "seed {seed}: {found}");
    }
}
