//! What must hold for every family and structure, with and without gaps and weights.

use mixscope::{Cell, Cells, Covariance, Em, Family, Flat, Init, Mixture};

use crate::planted::{Planted, every_kind};
use crate::support::*;

/// Every kind as it is, with gaps, with weights and with both.
fn cases(count: usize, apart: f64) -> impl Iterator<Item = Planted> {
    let variants = move |(index, (families, shape)): (usize, (Vec<Family>, Covariance))| {
        (0..4).map(move |variant| {
            let case = Planted::new((4 * index + variant) as u64, &families, shape, count, apart);
            let case = if variant % 2 == 1 { case.with_gaps(0.25) } else { case };
            if variant >= 2 { case.with_weights(&[0.0, 0.4, 1.0, 1.0, 2.5]) } else { case }
        })
    };
    every_kind().into_iter().enumerate().flat_map(variants)
}

fn assert_never_falls(options: Em, rows: &Rows, name: &str) {
    let steps = options.tolerance(0.0).max_iterations(20).steps(rows).unwrap();
    let objectives: Vec<f64> = steps.map(|step| step.unwrap().mixture.objective()).collect();
    assert_eq!(objectives.len(), 41);
    for pair in objectives.windows(2) {
        assert!(pair[1] >= pair[0] - 1e-8 * pair[0].abs(), "{name}: {pair:?}");
    }
}

#[test]
fn the_objective_never_falls() {
    for case in cases(90, 1.5) {
        assert_never_falls(case.options.starts(1).init(Init::Random), &case.rows, &case.name);
    }
}

#[test]
fn structures_hold_and_the_objective_never_falls_on_the_floor() {
    for (seed, shape) in (0..).zip(Covariance::STRUCTURES.repeat(3)) {
        let mut case = Planted::new(seed, &[Family::Gaussian; 5], shape, 90, 4.0);
        for (index, row) in case.rows.iter_mut().enumerate() {
            // A flag that two groups never set, a rating, and a column that follows from another.
            (row[0], row[1]) = (f64::from(index % 6 == 0), (row[1] / 4.0).round());
            row[2] = if seed % 3 == 0 { 3.0 * row[3] } else { row[2] };
        }
        assert_never_falls(case.options.clone().starts(2), &case.rows, &case.name);
        assert_never_falls(case.options.clone().starts(1).regularization(0.05), &case.rows, &case.name);
        let model = case.options.starts(1).regularization(0.05).fit(&case.rows).unwrap();
        assert_has_structure(shape.letters(), &covariances_of(&model, &[0, 1, 2, 3, 4]), &case.name);
    }
}

#[test]
fn whole_weights_equal_repeated_rows() {
    for case in cases(120, 5.0).filter(|case| !case.name.contains("weights")) {
        let plain = case.options.clone();
        let case = case.with_weights(&[0.0, 1.0, 1.0, 2.0, 5.0]);
        let copies = |(row, &weight): (&Vec<f64>, &f64)| vec![row.clone(); weight as usize];
        let repeated: Rows = case.rows.iter().zip(&case.weights).flat_map(copies).collect();
        let numbers = |model: Mixture| {
            let scores = model.score_samples(&repeated).unwrap();
            [model.weights(), &model.means().concat(), &scores, &[model.objective(), model.bic()]].concat()
        };
        for init in [Init::KMeansPlusPlus, Init::Random] {
            let run = |options: &Em, rows: &Rows| {
                options
                    .clone()
                    .init(init.clone())
                    .starts(1)
                    .max_iterations(4)
                    .tolerance(0.0)
                    .fit(rows)
                    .unwrap()
            };
            let (weighted, repeated) =
                (numbers(run(&case.options, &case.rows)), numbers(run(&plain, &repeated)));
            let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-6 * (1.0 + b.abs());
            assert!(weighted.iter().zip(&repeated).all(is_near), "{}, {init:?}", case.name);
        }
    }
}

#[test]
fn weights_count_in_the_floor_and_the_search() {
    // Two ratings, in each of whose groups one of them never varies.
    let table = [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [3.0, 5.0], [4.0, 5.0], [5.0, 5.0], [1e9, 0.123]];
    let weights = [30.0, 50.0, 20.0, 10.0, 40.0, 15.0, 0.0];
    let repeated: Vec<[f64; 2]> =
        table.iter().zip(weights).flat_map(|(&row, weight)| vec![row; weight as usize]).collect();
    let [weighted, repeated] =
        [Em::gaussian(2).row_weights(weights).fit(&table), Em::gaussian(2).fit(&repeated)]
            .map(Result::unwrap);
    assert_close(&[weighted.bic()], &[repeated.bic()], "BIC");
    assert_eq!(weighted.row_count(), 165);
    let variances = |model: &Mixture| {
        let mut all = Vec::from_iter(model.covariances().flat_map(|own| [own[0], own[3]]));
        all.sort_by(f64::total_cmp);
        all
    };
    assert_close(&variances(&weighted), &variances(&repeated), "variances");
    assert!(weighted.warnings().iter().any(|warning| warning.code() == "rounded"));
}

#[test]
fn the_scale_of_the_weights_does_not_move_the_groups() {
    let case =
        Planted::new(3, &[Family::Gaussian; 4], Covariance::Full, 300, 4.0).with_weights(&[0.5, 1.0, 3.0]);
    let fit = |scale: f64| {
        let weights: Vec<f64> = case.weights.iter().map(|weight| weight * scale).collect();
        let model = case.options.clone().row_weights(weights).fit(&case.rows).unwrap();
        assert_eq!(model.warnings(), [], "{scale}");
        model.log_likelihood() / scale
    };
    for scale in [1e-30, 1.0 / 450.0, 1e4, 1e10] {
        assert!((fit(scale) - fit(1.0)).abs() < 1e-3, "{scale}");
    }
}

#[test]
fn planted_groups_are_found_with_a_third_of_the_cells_hidden() {
    for (seed, (families, shape)) in (0..).zip(every_kind()) {
        let case = Planted::new(seed, &families, shape, 240, 6.0).with_gaps(1.0 / 3.0);
        let case = if seed % 4 < 2 { case } else { case.with_weights(&[0.5, 1.0, 2.0]) };
        let labels = case.options.fit(&case.rows).unwrap().predict(&case.rows).unwrap();
        let agreement = adjusted_rand(&labels, &case.labels());
        assert!(agreement > 0.93, "{}: {agreement}", case.name);
    }
}

#[test]
fn the_last_step_is_the_fit_and_it_is_restored_exactly() {
    for case in cases(60, 4.0) {
        let options = case.options.starts(2).max_iterations(8);
        let model = options.fit(&case.rows).unwrap();
        assert_eq!(
            options.steps(&case.rows).unwrap().last().unwrap().unwrap().mixture.to_json(),
            model.to_json()
        );
        let restored = Mixture::from_json(&model.to_json()).unwrap();
        assert_eq!(restored.to_json(), model.to_json());
        assert_eq!(restored.bic(), model.bic());
        assert_eq!(restored.predict_proba(&case.rows), model.predict_proba(&case.rows));
        assert_eq!(restored.impute(&case.rows), model.impute(&case.rows));
        assert_eq!(restored.sample(20, 3), model.sample(20, 3));
    }
}

#[test]
fn a_row_of_gaps_counts_as_a_row_and_adds_nothing() {
    for case in cases(60, 4.0).filter(|case| case.name.ends_with("gaps")) {
        let (model, empty) =
            (case.options.starts(1).fit(&case.rows).unwrap(), [vec![f64::NAN; case.families.len()]]);
        assert_close(&model.score_samples(&empty).unwrap(), &[0.0], &case.name);
        assert_close(&model.predict_proba(&empty).unwrap(), model.weights(), &case.name);
    }
    let model = Em::gaussian(1).allow_missing(true).fit(&[[1.0], [3.0], [f64::NAN]]).unwrap();
    assert_eq!(model.row_count(), 3);
    assert!(
        (model.log_likelihood() - Em::gaussian(1).fit(&[[1.0], [3.0]]).unwrap().log_likelihood()).abs()
            < 1e-9
    );
}

#[test]
fn a_fit_to_a_large_sample_gives_the_model_back() {
    for (families, shape) in every_kind().into_iter().filter(|kind| kind.1 == Covariance::Full) {
        let case = Planted::new(7, &families, shape, 600, 5.0);
        let model = case.options.clone().starts(3).fit(&case.rows).unwrap();
        let sample = model.sample(6000, 1).unwrap();
        let rows = Flat::new(&sample.values, families.len()).unwrap();
        let again = case.options.starts(3).fit(&rows).unwrap();
        // Twice the gain over the true model is χ², with a degree of freedom for each parameter.
        let gain = again.log_likelihood() - model.score_samples(&rows).unwrap().iter().sum::<f64>();
        assert!((0.0..0.9 * model.parameter_count() as f64).contains(&gain), "{}: {gain}", case.name);
    }
}

#[test]
fn three_student_components_find_three_groups_among_outliers() {
    for seed in 0..24 {
        let (columns, reach) = ([2, 3, 5][seed % 3], [30.0, 100.0, 1e3, 1e5][seed % 4]);
        let mut case =
            Planted::new(seed as u64, &vec![Family::Gaussian; columns], Covariance::Full, 450, 7.0);
        let mut dice = Dice::new(seed as u64);
        case.rows.extend((0..18).map(|_| Vec::from_iter((0..columns).map(|_| dice.between(-reach, reach)))));
        let labels = Em::student(3).seed(seed as u64).fit(&case.rows).unwrap().predict(&case.rows).unwrap();
        assert!(adjusted_rand(&labels[..450], &case.labels()[..450]) > 0.95, "seed {seed}");
    }
}

#[test]
fn words_go_in_and_come_out() {
    let answer = |row: usize| match row % 2 {
        0 => [Some("yes"), Some("often"), (!row.is_multiple_of(10)).then_some("north")],
        _ => [Some("no"), Some("never"), Some("south")],
    };
    let model =
        Em::categorical(2).allow_missing(true).fit(&Cells::new((0..40).map(answer)).unwrap()).unwrap();
    assert_eq!(model.categories(0).unwrap(), [Cell::from("no"), "yes".into()]);
    let asked = Cells::new([[Some("yes"), None, Some("west")]]).unwrap();
    assert_eq!(model.impute_cells(&asked).unwrap(), ["yes", "often", "north"].map(Cell::from));
    assert!(model.sample_cells(5, 0).unwrap().0.iter().all(|cell| matches!(cell, Cell::Text(_))));
    assert_eq!(model.impute(&asked).unwrap_err().code(), "bad-rows");
    assert_eq!(Em::gaussian(1).fit(&asked).unwrap_err().code(), "not-finite");
}

#[test]
fn a_constant_column_in_a_list_is_ignored() {
    for (family, shape) in [Family::Gaussian, Family::Student]
        .into_iter()
        .flat_map(|own| Covariance::STRUCTURES.map(|shape| (own, shape)))
    {
        let rows: Rows = (0..30)
            .map(|row| vec![if row % 4 > 0 { 3.0 } else { f64::NAN }, f64::from(row % 2 * 9 + row % 3)])
            .collect();
        let model = Em::mixed(2, &[family, Family::Poisson])
            .covariance(shape)
            .allow_missing(true)
            .fit(&rows)
            .unwrap();
        assert_eq!((model.ignored_columns(), model.parameter_count()), (vec![0], 3));
        assert_eq!(Mixture::from_json(&model.to_json()).unwrap().impute(&rows).unwrap()[0], 3.0);
    }
}
