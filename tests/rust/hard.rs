//! Inputs that break EM tools, fitted with default options.

use serde_json::Value;

use crate::support::*;

#[test]
fn every_hard_input_has_its_outcome_on_twenty_seeds() {
    let cases: Vec<Value> = parse(&json("tests/data/hard/cases.json"));
    assert_eq!(cases.len(), 17);
    let mut failures = vec![];
    for case in cases {
        let (name, given, expect) = (case["name"].as_str().unwrap(), &case["options"], &case["expect"]);
        let text = read(&format!("tests/data/hard/{name}.csv"));
        let rows: Rows =
            text.lines().map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
        let covariance = parse::<Option<_>>(&given["covariance"]).unwrap_or_default();
        for seed in 0..20 {
            match options(given["family"].as_str().unwrap(), parse(&given["k"]), covariance)
                .seed(seed)
                .fit(&rows)
            {
                Err(error) => assert_eq!(Some(error.code()), expect["code"].as_str(), "{name}: {error}"),
                Ok(model) => {
                    assert_eq!(expect["outcome"], "fit", "{name}");
                    assert!(model.log_likelihood().is_finite(), "{name}");
                    let agreement =
                        adjusted_rand(&model.predict(&rows).unwrap(), &parse::<Vec<_>>(&expect["labels"]));
                    if agreement < parse(&expect["minAdjustedRand"]) {
                        failures.push(format!("{name}, seed {seed}: {agreement}"));
                    }
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
