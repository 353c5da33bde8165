//! Merging two components and splitting one, each priced on the rows that it concerns.

use serde::{Deserialize, Serialize};

use super::Search;
use super::trial::{Goal, Trial, better};
use crate::data::DataSet;
use crate::em::{Components, Parameters};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes, largest_first};

/// A change is priced on at most this many of its rows.
const MOST_ROWS: usize = 10_000;

/// Fewer rows than this cannot give each of two components a spread.
const LEAST_SPLIT: f64 = 4.0;

/// Splits start from this many views, and from the best of this many small pieces.
const SPLIT_VIEWS: usize = 4;
const PIECES: usize = 5;
const SPLIT_ITERATIONS: usize = 5;

/// A component keeps this many of its splits. Two whose gains differ by less than this share count as one.
const MOST_SPLITS: usize = 2;
const SAME_SPLIT: f64 = 0.1;

/// Components that would take the place of some others.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub old: Vec<usize>,
    /// The share of the old components' weight, and the numbers, of each new one.
    pub new: Vec<(f64, Vec<f64>)>,
    /// What the objective would gain.
    pub gain: f64,
}

impl Change {
    fn to(new: &Trial, old: &[usize], gain: f64) -> Self {
        let Parameters { weights, components } = &new.end;
        Self { old: old.into(), new: weights.iter().copied().zip(components.numbers()).collect(), gain }
    }

    /// Changes that each keep one half of a split.
    pub fn halves(&self) -> impl Iterator<Item = Self> {
        self.new.iter().map(|half| Self { old: self.old.clone(), new: vec![half.clone()], gain: self.gain })
    }
}

/// The rows that are most likely under one component, and the component that most of them would choose next.
pub struct Group {
    pub rows: Vec<usize>,
    neighbour: usize,
}

impl Search<'_> {
    pub(super) async fn groups(&self, parameters: &Parameters) -> Vec<Group> {
        let k = parameters.weights.len();
        let (mut members, mut votes) = (vec![vec![]; k], vec![vec![0.0; k]; k]);
        for (row, likeliest) in parameters.likeliest(self.data, self.context).await.into_iter().enumerate() {
            let [first, second] = likeliest.map(usize::from);
            members[first].push(row);
            votes[first][second] += self.data.weight(row);
        }
        let neighbour = |own: usize| {
            (0..k)
                .filter(|&other| other != own)
                .max_by(|&a, &b| f64::total_cmp(&votes[own][a], &votes[own][b]))
        };
        let group = |(own, rows)| Group { rows, neighbour: neighbour(own).unwrap_or(own) };
        members.into_iter().enumerate().map(group).collect()
    }

    /// Each component merged with its neighbour.
    pub(super) async fn merges(
        &self,
        weights: &[f64],
        numbers: &[Vec<f64>],
        groups: &[Group],
        seed: u64,
    ) -> Vec<Change> {
        // Two that choose each other are one merge.
        let is_first = |&[own, other]: &[usize; 2]| own < other || groups[other].neighbour != own;
        let pairs: Vec<_> =
            (0..groups.len()).map(|own| [own, groups[own].neighbour]).filter(is_first).collect();
        let merge = async |index: usize| {
            let (pair, random) = (pairs[index], &mut Random::of_stream(seed, index as u64));
            let (part, scale, one) = self.as_one(&pair.map(|k| &groups[k].rows[..]).concat(), random).await?;
            let start =
                one.end.with_numbers(&part, &pair.map(|k| numbers[k].clone()), &pair.map(|k| weights[k]))?;
            let two = Trial::new(&part, start, Goal::rough(&part, 0), self.context).await.ok()?;
            Some(Change::to(&one, &pair, scale * one.quality.lead_over(two.quality)))
        };
        self.context.share(pairs.len(), merge).await.into_iter().flatten().collect()
    }

    /// The ways to split each component.
    pub(super) async fn splits(&self, groups: &[Group], needed: f64, seed: u64) -> Vec<Change> {
        let split = async |component: usize| {
            let random = &mut Random::of_stream(seed, component as u64);
            let pairs = self.as_two(&groups[component].rows, needed, random).await;
            Vec::from_iter(pairs.iter().map(|(two, gain)| Change::to(two, &[component], *gain)))
        };
        self.context.share(groups.len(), split).await.into_iter().flatten().collect()
    }

    /// Different pairs of components for these rows, and what each gains over one, the best first. It soon gives up
    /// on a pair that gains far less than is `needed`.
    pub(super) async fn as_two(&self, rows: &[usize], needed: f64, random: &mut Random) -> Vec<(Trial, f64)> {
        let mut pairs: Vec<(Trial, f64)> = vec![];
        if self.data.total_of(rows) < LEAST_SPLIT {
            return pairs;
        }
        let has_two = |found: &(DataSet, _, _)| found.0.check_room_for(2).is_ok();
        let Some((part, scale, one)) = self.as_one(rows, random).await.filter(has_two) else { return pairs };
        let goal =
            Goal { rival: Some(one.quality.bar() + needed / scale), ..Goal::rough(&part, SPLIT_ITERATIONS) };
        let (within, mut starts) = (self.on(&part), vec![]);
        for view in 0..SPLIT_VIEWS {
            starts.extend(within.start_in_view(2, view, random).await);
        }
        // A small piece that gains a great deal lies so far out that k-means finds it too.
        if needed <= self.price() {
            starts.extend(within.best_piece(&*one.end.components, random).await);
        }
        for start in starts {
            let Ok(two) = Trial::new(&part, start, goal, self.context).await else { continue };
            let gain = scale * two.quality.lead_over(one.quality);
            if pairs.iter().all(|other| (other.1 - gain).abs() > SAME_SPLIT * gain.abs()) {
                pairs.push((two, gain));
            }
        }
        pairs.sort_by_cached_key(|pair| largest_first(pair.1));
        pairs.truncate(MOST_SPLITS);
        pairs
    }

    /// k-means likes halves of equal size. This start parts one small piece from the rest of the rows.
    async fn best_piece(&self, one: &dyn Components, random: &mut Random) -> Option<Parameters> {
        let cells = self.starter().k_means(PIECES, random).await.ok()?;
        let cell = |piece: usize| cells.iter().map(|&cell| usize::from(cell == piece)).collect();
        let mut best = None;
        for labels in (0..PIECES).map(cell).chain([self.outskirts(one)]) {
            if let Ok(start) = self.starter().fit_groups(&labels, 2).await
                && let Ok(two) = Trial::new(self.data, start, Goal::rough(self.data, 0), self.context).await
            {
                best = better(best, two);
            }
        }
        Some(best?.end)
    }

    /// Some of the rows, how many rows each of those stands for, and one component fitted to them.
    async fn as_one(&self, rows: &[usize], random: &mut Random) -> Option<(DataSet, f64, Trial)> {
        let part = match rows.len() {
            0 => return None,
            1..=MOST_ROWS => self.data.subset(rows),
            _ => self.data.sample(Some(rows), MOST_ROWS, random),
        };
        let start = self.on(&part).starter().fit_groups(&vec![0; part.row_count()], 1).await.ok()?;
        let one = Trial::new(&part, start, Goal::rough(&part, 0), self.context).await.ok()?;
        let scale = self.data.total_of(rows) / part.total();
        Some((part, scale, one))
    }

    /// Labels the √N rows around the worst fitted one 1, and the others 0.
    fn outskirts(&self, one: &dyn Components) -> Vec<usize> {
        let count = self.data.row_count();
        let scores = |component: &dyn Components| {
            let (mut scorer, mut scores) =
                (component.scorer(self.data), vec![Lanes::ZERO; count.div_ceil(BLOCK)]);
            scores.chunks_mut(1).enumerate().for_each(|(block, out)| scorer.log_densities(block, out));
            bytemuck::cast_slice::<_, f64>(&scores)[..count].to_vec()
        };
        let fits = scores(one);
        let worst = (0..count).min_by(|&a, &b| fits[a].total_cmp(&fits[b])).unwrap_or(0);
        let nearness = scores(&*self.family.centred_on(self.data, &[worst]));
        let edge = *nearness.clone().select_nth_unstable_by(count - count.isqrt(), f64::total_cmp).1;
        nearness.iter().map(|&nearness| usize::from(nearness >= edge)).collect()
    }
}
