//! The figures of the course, against the book's numbers, the library and plain formulas.

use mixscope::{Em, Flat, Init, Start};
use mixscope_figures::lesson::FigureName::*;
use serde_json::json;

use crate::support::*;

fn rounded(values: Vec<f64>, places: i32) -> Vec<f64> {
    values.iter().map(|value| (value * 10f64.powi(places)).round() / 10f64.powi(places)).collect()
}

#[test]
fn by_hand_opens_on_the_books_example_and_has_its_numbers() {
    let figure = open(ByHand, json!({}));
    let [start, expected, after] = [0, 1, 2].map(|step| figure.at(step));
    assert_eq!(
        rounded(vec![start.number("logLikelihood"), after.number("logLikelihood")], 2),
        [-28.33, -14.41]
    );
    assert_eq!(rounded(expected.list("shares"), 3)[6..9], [0.057, 0.943, 0.0]);
    assert_eq!(rounded(after.list("means"), 2), [-2.70, -0.40, 3.70]);
    assert_eq!(rounded(after.list("covariances"), 2), [0.14, 0.44, 1.53]);
    assert_eq!(rounded(after.list("weights"), 2), [0.29, 0.29, 0.42]);
}

#[test]
fn the_gaps_figure_takes_the_librarys_steps() {
    for (pattern, missing, seed) in
        [("random", 0.4, 0), ("high", 0.5, 1), ("random", 0.8, 2), ("high", 0.05, 3)]
    {
        let figure = open(Gaps, json!({ "pattern": pattern, "missing": missing, "seed": seed }));
        let first = figure.at(0);
        let (cells, mean, matrix) = (first.cells("cells"), first.list("means"), first.list("covariances"));
        assert_eq!(cells.iter().filter(|cell| cell.is_nan()).count() as f64, missing * 80.0);
        let covariances = Some([[[matrix[0], matrix[1]], [matrix[2], matrix[3]]]].into());
        let start = Start { weights: None, means: [[mean[0], mean[1]]].into(), covariances };
        let em =
            Em::gaussian(1).allow_missing(true).regularization(0.0).tolerance(0.0).init(Init::Given(start));
        for iterations in [1, figure.last_step / 2] {
            let fit = em.clone().max_iterations(iterations).fit(&Flat::new(&cells, 2).unwrap()).unwrap();
            let found = figure.at(2 * iterations);
            assert!(distance(&found.list("means"), &fit.means()[0]) < 1e-9);
            assert!(distance(&found.list("covariances"), &fit.covariances().next().unwrap()) < 1e-9);
            assert!((found.number("logLikelihood") - fit.log_likelihood()).abs() < 1e-8);
        }
    }
}

#[test]
fn a_gradient_step_follows_the_measured_slope() {
    let likelihood_at =
        |means: [f64; 2]| open(Landscape, json!({ "means": means })).at(0).number("logLikelihood");
    let (start, nudge) = ([-3.0, 0.5], 1e-5);
    let slope = [[nudge, 0.0], [0.0, nudge]]
        .map(|[x, y]| (likelihood_at([start[0] + x, start[1] + y]) - likelihood_at(start)) / nudge);
    let moved = open(Landscape, json!({ "means": start, "rate": 0.3 })).at(2).list("gradientMeans");
    assert!(distance(&moved, &[0, 1].map(|k| start[k] + 0.3 * slope[k] / 100.0)) < 1e-4);
}

#[test]
fn the_gap_above_the_bound_is_the_divergence() {
    let figure = open(Bound, json!({}));
    for facts in (1..=figure.last_step).map(|step| figure.at(step)) {
        assert!(
            (facts.number("logLikelihood") - facts.number("bound") - facts.number("divergence")).abs() < 1e-9
        );
    }
    assert!(figure.at(1).number("divergence") < 1e-9 && figure.at(2).number("divergence") > 1.0);
}

#[test]
fn both_half_steps_of_k_means_lower_its_distortion() {
    let figure = open(KMeans, json!({}));
    let distortions: Vec<f64> =
        (1..=figure.last_step).map(|step| figure.at(step).number("distortion")).collect();
    assert!(distortions.windows(2).all(|pair| pair[1] <= pair[0]));
    assert!(distortions[..6].windows(2).all(|pair| pair[1] < pair[0]));
}
