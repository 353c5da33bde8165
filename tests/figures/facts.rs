//! Each figure shows the fact that it is there to teach.

use mixscope::{Covariance, Em};
use mixscope_figures::lesson::FigureName;
use serde_json::{Value, json};

use crate::support::*;

fn lowest_k(scores: &[f64]) -> usize {
    1 + (0..scores.len()).min_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap()
}

#[test]
fn every_choice_of_every_setting_opens() {
    for &name in FigureName::ALL {
        for setting in name.settings().iter().filter(|setting| setting.name != "data") {
            for choice in json!(setting)["choices"].as_array().into_iter().flatten() {
                let is_read = !["theme", "loading", "autoplay", "loop", "layout"].contains(&setting.name);
                let value = if setting.name == "remedy" { json!(choice == "on") } else { choice.clone() };
                assert!(
                    !is_read || !open(name, json!({ setting.name: value })).shown(END).summary.is_empty()
                );
            }
        }
    }
}

#[test]
fn density_shares_the_probe_by_bayes_rule() {
    let reference = std::fs::read_to_string(path("tests/data/reference/density.json")).unwrap();
    let reference: Value = serde_json::from_str(&reference).unwrap();
    for (at, probe) in flat(&reference["x"]).into_iter().enumerate() {
        let facts = open(FigureName::Density, json!({ "probe": probe })).at(0);
        assert!(distance(&facts.list("responsibilities"), &flat(&reference["responsibilities"][at])) < 1e-9);
        assert!((facts.number("logDensity").exp() - flat(&reference["density"])[at]).abs() < 1e-9);
        assert_eq!(facts.list("logLikelihood"), [0.0; 0], "nothing was fitted");
    }
    let samples = open(FigureName::Density, json!({ "samples": 5000 })).at(0).list("samples");
    let mean: f64 =
        flat(&reference["means"]).iter().zip(flat(&reference["weights"])).map(|(x, w)| x * w).sum();
    assert!((samples.iter().sum::<f64>() / 5000.0 - mean).abs() < 0.1);
}

#[test]
fn a_freer_shape_fits_better_and_several_circles_stand_in_for_an_ellipse() {
    let facts = |settings| open(FigureName::Covariance, settings).at(0);
    let likelihoods = |settings| <[f64; 4]>::try_from(facts(settings).list("logLikelihoods")).unwrap();
    assert_eq!(facts(json!({})).list("parameterCounts"), [11.0, 8.0, 9.0, 7.0]);
    let [full, tied, diagonal, isotropic] = likelihoods(json!({}));
    assert!(full > tied && full > diagonal + 100.0 && diagonal > isotropic);
    let level = likelihoods(json!({ "rotate": 0 }));
    assert!((level[2] - level[0]).abs() < 1.0, "diagonal, along an axis");
    assert!((likelihoods(json!({ "k": 7 }))[3] - full).abs() < 20.0, "seven circles");
    let round = likelihoods(json!({ "stretch": 1 }));
    assert!((round[3] - round[0]).abs() < 3.0, "isotropic, on round groups");
}

#[test]
fn a_master_is_the_mean_of_its_images_and_the_mean_of_its_samples_approaches_it() {
    let mean = |digit, count: usize| -> Vec<f64> {
        let records = digits(Some((digit, count)));
        let ink = |pixel: usize| {
            records.chunks(99).filter(|record| record[1 + pixel / 8] >> (pixel % 8) & 1 == 1).count()
        };
        (0..784).map(|pixel| ink(pixel) as f64 / count as f64).collect()
    };
    let gap = |facts: &Facts| distance(&facts.list("means"), &facts.list("sampleMean"));
    let few = open(FigureName::Generator, json!({})).at(END);
    assert!(distance(&few.list("means"), &mean(3, 150)) < 1e-9);
    assert!(gap(&open(FigureName::Generator, json!({ "samples": 1000 })).at(END)) < gap(&few) / 5.0);
    let sixes = open(FigureName::Generator, json!({ "digit": 6, "count": 10 }));
    for (step, count) in [(0, 1), (1, 2), (END, 10)] {
        assert!(distance(&sixes.at(step).list("means"), &mean(6, count)) < 1e-9);
    }
}

#[test]
fn hard_edges_go_wrong_and_em_with_shrinking_circles_turns_into_k_means() {
    let gap = |facts: Facts| distance(&facts.list("means"), &facts.list("centers"));
    let usual = open(FigureName::KMeans, json!({}));
    assert!(gap(usual.at(0)) < 1e-9);
    let accuracies = usual.at(END).list("accuracies");
    assert!(accuracies[0] < 0.85 && accuracies[1] > 0.97, "{accuracies:?}");
    let gaps = [1.0, 0.5, 0.03]
        .map(|sigma| gap(open(FigureName::KMeans, json!({ "spread": "shared", "sigma": sigma })).at(END)));
    assert!(gaps[0] > 0.1 && gaps[0] > gaps[1] && gaps[2] < 1e-3, "{gaps:?}");
}

#[test]
fn bic_is_lowest_at_the_true_k_and_restarts_end_in_different_optima() {
    let facts = open(FigureName::Select, json!({})).at(0);
    let [bics, aics, held_out] = ["bics", "aics", "heldOut"].map(|name| facts.list(name));
    assert_eq!([lowest_k(&bics), lowest_k(&held_out), facts.list("weights").len()], [4; 3]);
    assert!(lowest_k(&aics) > 4);
    let scores =
        [facts.number("rowCount").ln(), 2.0].map(|price| 23.0 * price - 2.0 * facts.number("logLikelihood"));
    assert!(distance(&[bics[3], aics[3]], &scores) < 1e-6);

    let seven = open(FigureName::Select, json!({ "open": 7, "restart": 1 })).at(0);
    let restarts = seven.list("restarts");
    assert_eq!((seven.list("weights").len(), seven.number("logLikelihood")), (7, restarts[1]));
    assert_eq!(
        std::collections::BTreeSet::from_iter(restarts.iter().map(|score| format!("{score:.1}"))).len(),
        6
    );

    let held_out = open(FigureName::Select, json!({ "data": "digits" })).at(0).list("heldOut");
    assert!(held_out[5] < held_out[2], "six masters predict new images better than three");
}

#[test]
fn select_chooses_the_k_that_the_library_does_also_where_restarts_collapse() {
    let iris = table("iris", &["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"]);
    let fitted: Vec<&[f64]> =
        iris.values.chunks(4).enumerate().filter(|row| row.0 % 3 != 2).map(|row| row.1).collect();
    let ranking = Em::gaussian(1).select(&fitted, &[1, 2, 3, 4, 5, 6, 7, 8], &[Covariance::Full]).unwrap();
    let facts = open_on(FigureName::Select, json!({}), Some(iris.clone())).at(0);
    assert_eq!([facts.list("weights").len(), lowest_k(&facts.list("bics")), ranking[0].model.k()], [2; 3]);
}

#[test]
fn the_bound_touches_the_likelihood_after_e_is_climbed_by_m_and_never_exceeds_it() {
    let run = open(FigureName::Bound, json!({}));
    assert!(run.last_step > 6 && run.at(0).list("bound").is_empty());
    for step in 1..=run.last_step {
        let facts = run.at(step);
        let (bound, likelihood, curve) =
            (facts.number("bound"), facts.number("logLikelihood"), facts.list("boundCurve"));
        assert_eq!(curve.len(), facts.list("likelihoodCurve").len());
        assert!(curve.iter().zip(facts.list("likelihoodCurve")).all(|(bound, above)| *bound <= above + 1e-9));
        if step % 2 == 1 {
            assert!((bound - likelihood).abs() < 1e-9);
        } else {
            assert!(
                bound >= curve.into_iter().fold(run.at(step - 1).number("bound"), f64::max) - 1e-9
                    && bound < likelihood
            );
        }
    }
    let left = open(FigureName::Bound, json!({ "start": -1.5 })).at(END);
    assert!(
        left.number("means") < -2.0
            && left.number("logLikelihood") < run.at(END).number("logLikelihood") - 10.0
    );
}
