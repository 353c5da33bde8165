//! What must hold for any data. The cases are random but seeded.

use mixscope::{Covariance, Em, Init, Mixture, Phase};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

#[derive(Debug)]
struct Case {
    rows: Rows,
    options: Em,
}

fn shapes() -> impl Strategy<Value = Covariance> {
    prop::sample::select(&Covariance::ALL[..])
}

fn cases() -> impl Strategy<Value = Case> {
    let inits = prop::sample::select(vec![Init::KMeansPlusPlus, Init::Random]);
    (any::<u64>(), 20..120usize, 1..6usize, 1..5usize, prop::option::of(shapes()), inits).prop_map(
        |(seed, rows, columns, k, shape, init)| {
            let mut dice = Dice::new(seed);
            let (rows, options) = match shape {
                Some(shape) => (dice.blobs(rows, columns, 3, 3.0), Em::gaussian(k).covariance(shape)),
                None => (dice.bits(rows, 6 * columns, 3), Em::bernoulli(k)),
            };
            Case { rows, options: options.init(init).seed(seed).starts(3).max_iterations(40) }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_objective_never_falls(case in cases()) {
        let steps = case.options.tolerance(0.0).steps(&case.rows).unwrap();
        let objectives: Vec<f64> = steps.map(|step| step.unwrap().mixture.objective()).collect();
        prop_assert_eq!(objectives.len(), 81);
        for pair in objectives.windows(2) {
            prop_assert!(pair[1] >= pair[0] - 1e-9 * pair[0].abs().max(1.0), "{pair:?}");
        }
    }

    #[test]
    fn responsibilities_and_weights_sum_to_one(case in cases()) {
        let model = case.options.fit(&case.rows).unwrap();
        for shares in model.predict_proba(&case.rows).unwrap().chunks(model.k()).chain([model.weights()]) {
            prop_assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-12 && shares.iter().all(|&share| share >= 0.0));
        }
    }

    #[test]
    fn the_last_step_is_the_fit(case in cases()) {
        let steps: Vec<_> = case.options.steps(&case.rows).unwrap().map(Result::unwrap).collect();
        let model = case.options.fit(&case.rows).unwrap();
        prop_assert_eq!(steps.len(), 2 * model.iterations() + 1);
        prop_assert_eq!(steps.last().unwrap().mixture.to_json(), model.to_json());
        for pair in steps.windows(2).filter(|pair| pair[1].phase() == Phase::E) {
            prop_assert_eq!(pair[0].mixture.to_json(), pair[1].mixture.to_json());
        }
    }

    #[test]
    fn a_restored_model_predicts_exactly_as_before(case in cases()) {
        let model = case.options.fit(&case.rows).unwrap();
        let restored = Mixture::from_json(&model.to_json()).unwrap();
        prop_assert_eq!(restored.to_json(), model.to_json());
        prop_assert_eq!(restored.predict_proba(&case.rows), model.predict_proba(&case.rows));
        prop_assert_eq!(restored.sample(20, 3), model.sample(20, 3));
    }

    #[test]
    fn one_component_has_the_sample_mean_and_covariance(seed: u64, count in 8..100usize, columns in 1..6usize) {
        let rows = Dice::new(seed).blobs(count, columns, 2, 4.0);
        let average = |value: &dyn Fn(&[f64]) -> f64| rows.iter().map(|row| value(row)).sum::<f64>() / count as f64;
        let mean: Vec<f64> = (0..columns).map(|j| average(&|row| row[j])).collect();
        let entry = |i: usize, j: usize| average(&|row| (row[i] - mean[i]) * (row[j] - mean[j]));
        let covariance: Vec<f64> = (0..columns * columns).map(|at| entry(at / columns, at % columns)).collect();
        let model = Em::gaussian(1).fit(&rows).unwrap();
        assert_close(&model.means()[0], &mean, "mean");
        assert_close(&model.covariances().next().unwrap(), &covariance, "covariance");
    }

    #[test]
    fn labels_do_not_depend_on_units(seed: u64, columns in 1..5usize, k in 2..4usize, shape in shapes()) {
        let mut dice = Dice::new(seed);
        let rows = dice.blobs(150, columns, k, 3.0);
        let mut scales: Vec<f64> = (0..columns).map(|_| 10f64.powf(dice.between(-9.0, 9.0))).collect();
        if shape == Covariance::Spherical {
            scales = vec![scales[0]; columns];
        }
        let shifts: Vec<f64> = dice.normals(columns).iter().map(|shift| 1e4 * shift).collect();
        let moved: Rows = rows.iter().map(|row| (0..columns).map(|j| (row[j] + shifts[j]) * scales[j]).collect()).collect();
        let labels = |rows: &Rows| Em::gaussian(k).covariance(shape).starts(4).fit(rows).unwrap().predict(rows).unwrap();
        prop_assert_eq!(labels(&rows), labels(&moved));
    }

    #[test]
    fn k_means_ends_with_each_centre_at_the_mean_of_its_nearest_rows(seed: u64, columns in 1..5usize, k in 1..6usize) {
        let rows = Dice::new(seed).blobs(90, columns, 3, 2.0);
        let result = Em::gaussian(k).seed(seed).k_means(&rows).unwrap();
        let distance = |row: &[f64], k: usize| row.iter().zip(&result.centers[k]).map(|(x, c)| (x - c).powi(2)).sum::<f64>();
        let mut inertia = 0.0;
        for (row, &label) in rows.iter().zip(&result.labels) {
            prop_assert!((0..k).all(|other| distance(row, label) <= distance(row, other) + 1e-9));
            inertia += distance(row, label);
        }
        assert_close(&[result.inertia], &[inertia], "inertia");
        for (cluster, centre) in result.centers.iter().enumerate() {
            let members: Vec<_> = rows.iter().zip(&result.labels).filter(|member| *member.1 == cluster).collect();
            let mean = |j: usize| members.iter().map(|member| member.0[j]).sum::<f64>() / members.len() as f64;
            assert_close(centre, &(0..columns).map(mean).collect::<Vec<_>>(), "centre");
        }
    }
}

/// Groups along a diagonal, with strongly correlated columns.
fn separated(dice: &mut Dice, k: usize, columns: usize, deviation: f64) -> Rows {
    let row = |index: usize| {
        let (group, shared) = (index % k, dice.normals(1)[0]);
        let centre = |j: usize| 12.0 * ((group * (j + 1)) % (k + j)) as f64 + 0.3;
        dice.normals(columns)
            .iter()
            .enumerate()
            .map(|(j, own)| deviation * (centre(j) + 0.9 * shared + 0.44 * own))
            .collect()
    };
    (0..120 * k).map(row).collect()
}

#[test]
fn select_finds_the_true_k_also_in_rounded_data() {
    for seed in 0..12 {
        let (k, columns, deviation) = (1 + seed % 4, 1 + seed % 3, [0.8, 1.5, 3.0][seed / 4]);
        let exact = separated(&mut Dice::new(seed as u64), k, columns, deviation);
        let rounded: Rows = exact.iter().map(|row| row.iter().map(|value| value.round()).collect()).collect();
        for rows in [exact, rounded] {
            let ranking = Em::gaussian(1)
                .select(&rows, &[1, 2, 3, 4, 5], &[Covariance::Full, Covariance::Tied])
                .unwrap();
            assert_eq!(ranking[0].model.k(), k, "seed {seed}: {:?}", ranking[0]);
            assert!(ranking.len() == 10 && ranking.is_sorted_by_key(|candidate| candidate.score));
        }
    }
}

#[test]
fn a_longer_sample_begins_with_a_shorter_one_and_keeps_constant_columns() {
    let rows =
        Vec::from_iter((0..60).map(|row| [f64::from(row % 7), 5.0, f64::from(row % 2 * 100 + row % 5)]));
    let model = Em::gaussian(2).fit(&rows).unwrap();
    let (short, long) = (model.sample(31, 4).unwrap(), model.sample(100, 4).unwrap());
    assert_eq!((&short.values[..], &short.labels[..]), (&long.values[..93], &long.labels[..31]));
    assert!(long.values.chunks(3).all(|row| row[1] == 5.0));
    assert_eq!(model.predict(&mixscope::Flat::new(&long.values, 3).unwrap()).unwrap(), long.labels);
}

#[test]
fn samples_have_the_models_moments() {
    for shape in Covariance::ALL {
        let model = Em::gaussian(1).covariance(shape).fit(&Dice::new(2).blobs(200, 3, 2, 1.0)).unwrap();
        let sample = model.sample(100_000, 9).unwrap();
        let again = Em::gaussian(1).fit(&mixscope::Flat::new(&sample.values, 3).unwrap()).unwrap();
        let moments =
            |model: &Mixture| [model.means().concat(), model.covariances().next().unwrap()].concat();
        assert!(moments(&model).iter().zip(moments(&again)).all(|(a, b)| (a - b).abs() < 0.05), "{shape:?}");
    }
}
