//! The same bits, however the work is shared.

use std::sync::Arc;

use mixscope::em::Team;
use mixscope::model::select;
use mixscope::{Candidate, Covariance, Em, Job, Result};

use crate::planted::{Planted, every_kind};
use crate::support::*;

/// Runs a team whose members take turns by chance. Some news is lost, and the last member dies early.
fn in_team<T>(size: usize, seed: u64, job: impl Fn(Arc<Team>) -> Job<Result<T>>) -> (T, usize) {
    let teams = Vec::from_iter((0..size).map(|seat| Arc::new(Team::new(seat, size))));
    let (mut jobs, mut dice) = (Vec::from_iter(teams.iter().cloned().map(job)), Dice::new(seed));
    let mut messages = 0;
    for turn in 0.. {
        let seat = dice.between(0.0, if turn < 200 { size } else { size - 1 } as f64) as usize;
        if let Some(result) = jobs[seat].advance().filter(|_| seat == 0) {
            return (result.unwrap(), messages);
        }
        let Some(news) = teams[seat].take_news() else { continue };
        messages += 1;
        (0..size)
            .filter(|&to| to != seat && dice.between(0.0, 1.0) < 0.9)
            .for_each(|to| teams[to].hear(&news));
    }
    unreachable!()
}

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> Result<T> + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work).unwrap()
}

fn check_fit(options: &Em, rows: &Rows, name: &str) {
    let expected = on_threads(1, || options.fit(rows)).to_json();
    assert_eq!(on_threads(3, || options.fit(rows)).to_json(), expected, "{name}");
    assert_eq!(options.fit(rows).unwrap().to_json(), expected, "{name}");
    let (found, messages) = in_team(3, 1, |team| options.job_in(Some(team), rows).unwrap());
    assert_eq!(found.to_json(), expected, "{name}");
    assert!(messages > 0, "{name}");
}

#[test]
fn every_family_has_one_answer() {
    for (index, (families, shape)) in
        every_kind().into_iter().enumerate().filter(|kind| kind.0 % 3 == 0 || kind.0 > 27)
    {
        let case = Planted::new(index as u64, &families, shape, 150, 2.0);
        let case = if index % 2 == 0 { case.with_gaps(0.1).with_weights(&[0.0, 1.0, 2.5]) } else { case };
        check_fit(&case.options, &case.rows, &case.name);
    }
}

#[test]
fn large_tables_have_one_answer() {
    for (rows, columns, k, apart) in [(20_000, 8, 4, 1.5), (9000, 2, 20, 40.0)] {
        check_fit(&Em::gaussian(k), &Dice::new(3).blobs(rows, columns, k, apart), &format!("K = {k}"));
    }
}

#[test]
fn select_has_one_answer() {
    let (rows, ks) = (Dice::new(4).blobs(200, 3, 3, 3.0), [1, 2, 3, 4]);
    let written =
        |ranking: Vec<Candidate>| Vec::from_iter(ranking.iter().map(|own| (own.model.to_json(), own.score)));
    for shapes in [&Covariance::ALL[..], &Covariance::STRUCTURES] {
        let options = Em::gaussian(1);
        let expected = written(on_threads(1, || options.select(&rows, &ks, shapes)));
        assert_eq!(written(on_threads(3, || options.select(&rows, &ks, shapes))), expected);
        let entries = options.entries(&rows, &ks, shapes).unwrap();
        assert_eq!(
            written(in_team(4, 2, |team| select::job(Some(team), entries.clone(), rows.clone())).0),
            expected
        );
    }
}
