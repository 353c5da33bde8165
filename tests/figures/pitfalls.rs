//! Each pitfall is a run that really fails, and its remedy cures it.

use mixscope::{Covariance, Em, Flat, Init};
use mixscope_figures::lesson::FigureName;
use mixscope_figures::part::generate::from_groups;
use serde_json::json;

use crate::support::*;

/// The end of a pitfall's run: first without the remedy, then with it.
fn ends_of(pitfall: &str) -> [Facts; 2] {
    [false, true]
        .map(|remedy| open(FigureName::Pitfalls, json!({ "pitfall": pitfall, "remedy": remedy })).at(END))
}

#[test]
fn a_component_collapses_onto_one_point_unless_its_variance_has_a_floor() {
    let [failed, cured] = ends_of("collapse");
    assert!(failed.trouble.starts_with("Component 3 has collapsed"));
    assert!(failed.list("covariances")[2] < 1e-6);
    assert_eq!((failed.list("weights")[2] * failed.number("rowCount")).round(), 1.0);
    assert!(cured.list("covariances")[2] > 0.01 && !cured.trouble.contains("collapsed"));
}

#[test]
fn one_start_ends_in_a_poor_optimum_and_the_best_of_several_finds_the_four_groups() {
    let [failed, cured] = ends_of("optimum");
    let weights = failed.list("weights");
    assert!(weights.iter().any(|&weight| weight > 0.45) && weights.iter().any(|&weight| weight < 0.05));
    assert!(cured.list("weights").iter().all(|weight| (weight - 0.25).abs() < 0.03));
    assert!(cured.number("logLikelihood") > failed.number("logLikelihood") + 100.0);
}

#[test]
fn identical_starts_never_separate_and_starts_that_differ_do() {
    let [failed, cured] = ends_of("twins");
    assert_eq!(failed.number("iteration"), 30.0);
    assert_eq!(failed.list("means")[..2], failed.list("means")[2..]);
    assert!((cured.list("means")[0] - cured.list("means")[2]).abs() > 4.0);
}

#[test]
fn a_wrong_k_draws_no_complaint_and_bic_finds_the_right_one() {
    let [failed, cured] = ends_of("wrong-k");
    assert_eq!((failed.list("weights").len(), &*failed.trouble, cured.list("weights").len()), (3, "", 4));
}

#[test]
fn the_plain_product_loses_most_images_in_the_first_e_step_and_logarithms_lose_none() {
    let [failed, cured] = ends_of("underflow");
    assert!(failed.number("lostRows") > 300.0 && failed.number("iteration") == 0.0);
    assert!(failed.trouble.contains(&format!("{} of 600", failed.number("lostRows"))));
    assert_eq!((cured.number("lostRows"), cured.number("iteration"), &*cured.trouble), (0.0, 10.0, ""));
}

#[test]
fn wild_rows_take_a_whole_gaussian_and_heavy_tails_find_both_groups() {
    let [failed, cured] = ends_of("outliers");
    assert!(failed.list("weights").iter().any(|&weight| weight > 0.9));
    assert!(distance(&cured.list("means"), &[-1.5, -0.4, 1.5, 0.4]) < 0.3);
}

#[test]
fn with_the_floor_the_run_on_one_point_still_scores_above_sound_ones() {
    let groups = [
        (60, [-2.0, 0.0], [0.7, 0.7], 0.0),
        (60, [1.5, -0.8], [0.7, 0.7], 0.0),
        (1, [4.2, 2.8], [0.0, 0.0], 0.0),
    ];
    let values = from_groups(&groups).values;
    let em =
        Em::gaussian(3).covariance(Covariance::Spherical).init(Init::Random).starts(1).regularization(0.02);
    let fits = (0..40).map(|seed| em.clone().seed(seed).fit(&Flat::new(&values, 2).unwrap()).unwrap());
    let sound: Vec<_> = fits.filter(|fit| fit.weights().iter().all(|&weight| weight > 0.05)).collect();
    let [_, floored] = ends_of("collapse");
    assert!(
        sound.len() > 5 && sound.iter().all(|fit| fit.log_likelihood() < floored.number("logLikelihood"))
    );
}
