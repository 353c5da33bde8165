//! Improves the best run. Restarts will not place a hundred components all at once, or every doubtful row.
//!
//! | Remedy | For |
//! | --- | --- |
//! | A *move* merges two components and splits a third (Ueda and others, 2000) | One that is wasted while another covers two groups |
//! | A *retreat* shrinks a component to one of its halves | One that covers its own group and a part of the next |
//! | A *shake* refits the components in a way that they cannot bend | Rows that a component keeps only by bending to them |
//!
//! Each gives a new start, which is kept if EM ends higher from it.

use std::ops::Range;

use super::Search;
use super::moves::Change;
use super::trial::{Goal, THOROUGH, Trial, far_behind};
use crate::em::team::part_count;
use crate::em::{Packed, Parameters, Purpose, Rules, Run, Stop};
use crate::math::largest_first;
use crate::math::random::Random;

/// For each start, a remedy gets as many tries as there are iterations in this many operations, within these bounds.
const OPERATIONS_PER_START: f64 = 2_000_000.0;
const TRIES_PER_START: [f64; 2] = [0.3, 0.8];

/// Past this many operations in an iteration, the tries dwindle to one.
const COSTLY: f64 = 1.2e8;

/// Shakes are drawn by chance, so they get this many times the tries, unless this many in turn lead back.
const SHAKES_PER_TRY: usize = 3;
const RETURNS: usize = 4;

/// With this many rows for each parameter, no row bends a component, and one shake that leads back is enough.
const AMPLE_ROWS: f64 = 20.0;

/// The maxima that shakes tell apart differ by single rows, so a trial goes on until it gains less than this.
const FINE: f64 = 0.05;

/// A shake refits the components to this share of the rows.
const SHAKEN_SHARE: f64 = 0.4;

/// Repair ends after this many successes, and one more for each component.
const MOST_ROUNDS: usize = 10;

impl Search<'_> {
    /// Shakes cost the most and gain the least, so a brief search may do without.
    pub(super) async fn repair(&self, mut best: Trial, may_shake: bool) -> Trial {
        let random = &mut Random::of_stream(self.plan.seed, self.plan.starts as u64);
        let [least, most] = TRIES_PER_START;
        let per_start = (OPERATIONS_PER_START / self.iteration_cost(&best) as f64).clamp(least, most);
        let thrift = (COSTLY / self.iteration_cost(&best) as f64).min(1.0);
        let tries = (thrift * per_start * self.plan.starts as f64).round().max(1.0) as usize;
        for _ in 0..MOST_ROUNDS + self.plan.k {
            if !(self.rearrange(&mut best, tries, random).await
                || (may_shake && self.shake(&mut best, tries, random).await))
            {
                break;
            }
        }
        best
    }

    /// Tries the most promising moves, and then retreats, until one succeeds.
    async fn rearrange(&self, best: &mut Trial, tries: usize, random: &mut Random) -> bool {
        let (weights, numbers) = (best.end.weights.clone(), best.end.components.numbers());
        let groups = self.groups(&best.end).await;
        let mut seed = || random.index(u32::MAX as usize) as u64;
        let merges = self.merges(&weights, &numbers, &groups, seed()).await;
        // If no component can be spared, only a split that gains a great deal is of any use.
        let hopeless = -far_behind(self.data, self.plan.k);
        let needed = hopeless - merges.iter().map(|merge| merge.gain).fold(f64::MIN, f64::max);
        let mut splits = self.splits(&groups, needed, seed()).await;
        splits.sort_by_cached_key(|split| largest_first(split.gain));

        let retreats = splits
            .iter()
            .filter(|split| split.gain > needed.max(0.5 * self.price()))
            .flat_map(Change::halves);
        let retreats: Vec<Change> = retreats.take(tries).collect();
        let moves = moves(&merges, &splits, hopeless).into_iter().take(tries);
        let all: Vec<_> = moves.chain(retreats.iter().map(|retreat| vec![retreat])).collect();
        let mut next = 0;
        while next < all.len() {
            let attempt = async |index: usize| {
                self.trial(self.changed(&best.end, &numbers, &all[index])?, THOROUGH, Some(best.quality))
                    .await
                    .ok()
            };
            for trial in self.ahead(next..all.len(), best, attempt).await {
                next += 1;
                if trial.is_some_and(|trial| best.yield_to(trial)) {
                    return true;
                }
            }
        }
        false
    }

    /// The first of some attempts. Cores that it would leave idle take the next ones, in case it fails.
    async fn ahead(
        &self,
        indexes: Range<usize>,
        best: &Trial,
        attempt: impl AsyncFn(usize) -> Option<Trial> + Sync,
    ) -> Vec<Option<Trial>> {
        let cores = self.context.free_cores();
        let is_busy = part_count(self.data, &*best.end.components, self.plan.k) >= 2 * cores;
        let packed = async |at: usize| Some(attempt(indexes.start + at).await?.map(Packed::of));
        let trials = self.context.share(if is_busy { 1 } else { cores.min(indexes.len()) }, packed).await;
        trials.into_iter().map(|trial| Some(trial?.map(|packed| packed.open(self.family)))).collect()
    }

    fn changed(&self, from: &Parameters, numbers: &[Vec<f64>], changes: &[&Change]) -> Option<Parameters> {
        let (mut new_weights, mut new_numbers) = (from.weights.clone(), numbers.to_vec());
        let mut places = changes.iter().flat_map(|change| &change.old);
        for Change { old, new, .. } in changes {
            let weight: f64 = old.iter().map(|&k| from.weights[k]).sum();
            for ((share, own), &place) in new.iter().zip(&mut places) {
                (new_weights[place], new_numbers[place]) = (share * weight, own.clone());
            }
        }
        from.with_numbers(self.data, &new_numbers, &new_weights)
    }

    async fn shake(&self, best: &mut Trial, tries: usize, random: &mut Random) -> bool {
        let is_rigid = (self.rows() / AMPLE_ROWS).floor() > self.family.parameter_count(self.plan.k) as f64;
        let (mut has_gained, mut returns, enough) = (false, 0, if is_rigid { 1 } else { RETURNS });
        let rough = Goal::rough(self.data, THOROUGH.min(self.plan.stop.max_iterations));
        let goal = if is_rigid { rough } else { Goal { gain: rough.gain.min(FINE), ..rough } };
        let (mut next, count, seed) = (0, SHAKES_PER_TRY * tries, random.index(u32::MAX as usize) as u64);
        while next < count && returns < enough {
            let attempt = async |index: usize| {
                let start = self.shaken(&best.end, index, &mut Random::of_stream(seed, index as u64)).await?;
                Trial::new(self.data, start, Goal { rival: Some(best.quality.bar()), ..goal }, self.context)
                    .await
                    .ok()
            };
            for trial in self.ahead(next..count, best, attempt).await {
                next += 1;
                let Some(trial) = trial else { continue };
                returns = if trial.ties_with(best) { returns + 1 } else { 0 };
                let is_new = best.yield_to(trial);
                has_gained |= is_new;
                if is_new || returns == enough {
                    break;
                }
            }
        }
        has_gained
    }

    /// The first shake ties the components for a while. The others refit them to some of the rows, and the rest
    /// then choose without having had a say.
    async fn shaken(&self, from: &Parameters, index: usize, random: &mut Random) -> Option<Parameters> {
        if index == 0 && self.family.can_tie() {
            return self.tied_first(from.clone()).await.ok();
        }
        let rows: Vec<usize> =
            (0..self.data.row_count()).filter(|_| random.uniform() < SHAKEN_SHARE).collect();
        let part = (!rows.is_empty()).then(|| self.data.subset(&rows))?;
        Run::begin(&part, from.clone(), Rules::of(Purpose::Start), Stop::NEVER, self.context)
            .await
            .maximize()
            .ok()
    }
}

fn gain(changes: &[&Change]) -> f64 {
    changes.iter().map(|change| change.gain).sum()
}

/// Each pair of a merge and a split, the most promising first. Before them comes one that makes all the moves that
/// promise a gain at once.
fn moves<'a>(merges: &'a [Change], splits: &'a [Change], hopeless: f64) -> Vec<Vec<&'a Change>> {
    let clash = |a: &Change, b: &Change| a.old.iter().any(|k| b.old.contains(k));
    let pairs = merges.iter().flat_map(|merge| splits.iter().map(move |split| [merge, split]));
    let is_sensible = |pair: &[&Change; 2]| !clash(pair[0], pair[1]) && gain(pair) > hopeless;
    let mut moves: Vec<Vec<_>> = pairs.filter(is_sensible).map(Vec::from).collect();
    moves.sort_by_cached_key(|changes| largest_first(gain(changes)));

    let mut together: Vec<&Change> = vec![];
    for pair in moves.iter().take_while(|pair| gain(pair) > 0.0) {
        if !together.iter().any(|taken| clash(taken, pair[0]) || clash(taken, pair[1])) {
            together.extend(pair);
        }
    }
    if together.len() > 2 {
        moves.insert(0, together);
    }
    moves
}
