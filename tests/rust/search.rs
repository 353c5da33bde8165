//! The search for the best maximum.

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

/// No start in standard units reaches this maximum.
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

#[test]
fn a_converged_search_is_at_the_maximum_where_em_crawls() {
    for (seed, count) in [(0, 500), (1, 2000), (2, 2000), (3, 8000)] {
        let shift = |(row, x): (usize, f64)| vec![x + if row % 10 < 3 { 1.5 } else { 0.0 }];
        let rows: Rows = Dice::new(seed).normals(count).into_iter().enumerate().map(shift).collect();
        let model = Em::gaussian(2).fit(&rows).unwrap();
        let start = Start {
            weights: Some(model.weights().to_vec().into()),
            means: model.means().to_vec().into(),
            covariances: Some(model.covariances().map(|variance| vec![variance]).collect::<Vec<_>>().into()),
        };
        let on =
            Em::gaussian(2).init(Init::Given(start)).tolerance(0.0).max_iterations(2000).fit(&rows).unwrap();
        assert!(model.converged() && on.log_likelihood() < model.log_likelihood() + 0.02, "{model:?} {on:?}");

        let last = Em::gaussian(2).steps(&rows).unwrap().last().unwrap().unwrap();
        assert_eq!(last.mixture.to_json(), model.to_json());
    }
}

#[test]
fn repair_places_many_groups_of_bits_from_two_starts() {
    let rows = Dice::new(4).bits(900, 80, 30);
    let mean =
        |group: usize, j: usize| rows[group..].iter().step_by(30).map(|row| row[j]).sum::<f64>() / 30.0;
    let means: Rows = (0..30).map(|group| (0..80).map(|j| mean(group, j)).collect()).collect();
    let truth = Init::Given(Start { weights: None, means: means.into(), covariances: None });
    let best = Em::bernoulli(30).init(truth).fit(&rows).unwrap().objective();
    for seed in 0..3 {
        let found = Em::bernoulli(30).seed(seed).starts(2).fit(&rows).unwrap().objective();
        assert!(found > best - 1.0, "seed {seed}: {found} is below {best}");
    }
}
