//! The points of each pitfall, and the runs of which the best is shown.

use std::iter::repeat_with;

use mixscope::Covariance;
use mixscope::math::random::Random;
use mixscope::model::select::Selection;

use crate::part::generate;
use crate::prelude::*;

/// In standard units, and high enough to see.
const VISIBLE_FLOOR: f64 = 0.02;

/// Degrees of freedom.
const HEAVY_TAILS: f64 = 3.0;

/// Most random starts find the four groups. The first of this seed does not.
const UNLUCKY_SEED: u64 = 12;
const RESTARTS: usize = 20;

type Case = (PointTable, Vec<Em>);

fn from(means: &[f64]) -> Em {
    Em::gaussian(means.len() / 2).starts(1).init(start_at(means, 2, None))
}

pub fn collapse(is_cured: bool) -> Case {
    // The last group is one stray point.
    let groups = [
        (60, [-2.0, 0.0], [0.7, 0.7], 0.0),
        (60, [1.5, -0.8], [0.7, 0.7], 0.0),
        (1, [4.2, 2.8], [0.0, 0.0], 0.0),
    ];
    let start = start_at(&[-2.5, 0.8, 0.8, -1.5, 3.6, 2.2], 2, Some([1.0; 3].into()));
    let options = Em::gaussian(3).covariance(Covariance::Spherical).init(start);
    let floor = if is_cured { VISIBLE_FLOOR } else { 0.0 };
    (PointTable::generated(from_groups(&groups)), vec![options.regularization(floor)])
}

pub fn twins(is_cured: bool) -> Case {
    let groups = [(120, [-2.2, -0.8], [0.8, 0.7], 0.0), (120, [2.2, 0.8], [0.8, 0.7], 0.0)];
    let nudge = if is_cured { 0.6 } else { 0.0 };
    let options = from(&[-nudge, 1.5, nudge, 1.5]).tolerance(0.0).max_iterations(30);
    (PointTable::generated(from_groups(&groups)), vec![options])
}

pub fn outliers(is_cured: bool) -> Case {
    // The last group is a few wild rows.
    let groups = [
        (90, [-1.5, -0.4], [0.7, 0.5], 30.0),
        (90, [1.5, 0.4], [0.7, 0.5], -40.0),
        (12, [0.0, 0.0], [5.5, 4.0], 0.0),
    ];
    let em = if is_cured { Em::student(2).degrees_of_freedom(HEAVY_TAILS) } else { Em::gaussian(2) };
    (
        PointTable::generated(from_groups(&groups)),
        vec![em.starts(1).init(start_at(&[-2.5, 1.5, 2.0, -1.5], 2, None))],
    )
}

pub fn optimum(is_cured: bool) -> Case {
    restarts(4, UNLUCKY_SEED, if is_cured { RESTARTS } else { 1 })
}

pub fn wrong_k(is_cured: bool) -> Result<Case> {
    let table = four_groups();
    let mut selection = Selection::new((1..=6).map(|k| Em::gaussian(k).starts(1)).collect());
    while is_cured && !selection.has_ended() {
        selection.advance(&table)?;
    }
    Ok(restarts(if is_cured { selection.ranking(0..6)[0].1.model.k() } else { 3 }, 0, RESTARTS))
}

fn four_groups() -> PointTable {
    PointTable::generated(generate::named("groups").unwrap_or_default())
}

/// The textbook's remedy for a poor maximum: many starts, each with K different rows as its means.
fn restarts(k: usize, seed: u64, count: usize) -> Case {
    let (table, mut random) = (four_groups(), Random::new(seed));
    let start = || {
        let mut rows = vec![];
        while rows.len() < k {
            rows.extend(Some(random.index(table.row_count())).filter(|row| !rows.contains(row)));
        }
        from(&rows.iter().flat_map(|&row| table.row(row)).copied().collect::<Vec<_>>())
    };
    let runs = repeat_with(start).take(count).collect();
    (table, runs)
}
