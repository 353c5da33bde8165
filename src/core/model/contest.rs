//! How `select` spends its time.
//!
//! With few structures, every model gets a whole search. With many, that would find the same groups over and over. So
//! each model starts from the best that any structure has found for its K, and from one fresh start. Only the leaders
//! then get the whole search, and what they find is passed on in turn.

use std::cmp::Reverse;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::prepared::{Prepared, Rows};
use super::select::ranked;
use super::{Candidate, Em, Mixture};
use crate::em::{JobContext, Problem};
use crate::family::Covariance;
use crate::search::{Found, Guide};
use crate::{Result, Table};

/// With more structures than this, they guide one another.
const FEW_STRUCTURES: usize = 4;

/// This many of the best models get a whole search, and later any other that takes the lead.
const LEADERS: usize = 2;

/// Up to this many cells, the cores take a model each. A larger table is laid out for one model at a time.
const SMALL_TABLE: usize = 1_000_000;

/// Scores this near belong to the same maximum.
const SAME_SCORE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// As `fit` does it.
    Plain,
    /// The guide, and the start with this index.
    First(usize),
    /// Its own fit as the guide, and the repairs of a whole search.
    Repair,
    /// A guide that is newer than the model.
    Again,
    /// As `fit` does it, and then from the guide if that is still better.
    Whole,
}

/// What is known of one model.
#[derive(Default)]
struct Standing {
    /// With its score.
    fit: Option<(Sent, f64)>,
    /// In the family's working units.
    objective: f64,
    /// The score of the last guide that it had.
    guided_by: Option<f64>,
    is_searched: bool,
}

/// The best fit so far for one K.
struct Lead {
    k: usize,
    score: f64,
    guide: Guide,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    model: Sent,
    score: f64,
    objective: f64,
    /// Only if it takes the lead for its K.
    guide: Option<Guide>,
}

/// A mixture travels in its saved form, and is read again only if it is kept.
enum Sent {
    Here(Mixture),
    Saved(String),
}

impl Serialize for Sent {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Here(mixture) => mixture.to_json().serialize(serializer),
            Self::Saved(json) => json.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Sent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Saved)
    }
}

pub struct Contest<'a> {
    entries: &'a [Em],
    context: &'a JobContext,
    standings: Vec<Standing>,
    leads: Vec<Lead>,
}

impl<'a> Contest<'a> {
    /// The entries' fits, best first. They differ only in K and structure.
    pub async fn hold(
        entries: &'a [Em],
        rows: &dyn Table,
        context: &'a JobContext,
    ) -> Result<Vec<Candidate>> {
        let standings = entries.iter().map(|_| Standing::default()).collect();
        let mut contest = Self { entries, context, standings, leads: vec![] };
        context.note_start(0, entries.len());
        let structures = Vec::from_iter(
            Covariance::STRUCTURES
                .into_iter()
                .filter(|&own| entries.iter().any(|entry| entry.covariance == own)),
        );
        let plan = entries[0].plan()?;
        if structures.len() > FEW_STRUCTURES && plan.is_search && plan.stop.tolerance > 0.0 {
            contest.in_heats(&structures, rows).await?;
        } else {
            contest.heat((0..entries.len()).collect(), Effort::Plain, rows).await?;
        }
        let ranking = contest.ranking();
        let candidate = |(model, score)| match model {
            Sent::Here(model) => Ok(Candidate { model, score }),
            Sent::Saved(json) => Ok(Candidate { model: Mixture::from_json(&json)?, score }),
        };
        ranking.into_iter().filter_map(|at| contest.standings[at].fit.take()).map(candidate).collect()
    }

    async fn in_heats(&mut self, structures: &[Covariance], rows: &dyn Table) -> Result<()> {
        for (index, &structure) in structures.iter().enumerate() {
            self.heat(self.those(|entry, _| entry.covariance == structure), Effort::First(index), rows)
                .await?;
        }
        let leads =
            |entry: &Em, own: &Standing| self.lead(entry.k).is_some_and(|lead| lead.score == own.score());
        self.heat(self.those(leads), Effort::Repair, rows).await?;
        for leaders in [LEADERS].into_iter().chain(std::iter::repeat(1)) {
            let is_behind =
                |entry: &Em, own: &Standing| self.lead(entry.k).map(|lead| lead.score) != own.guided_by;
            self.heat(self.those(is_behind), Effort::Again, rows).await?;
            let best = self.ranking().into_iter().take(leaders);
            let unsearched: Vec<usize> = best.filter(|&at| !self.standings[at].is_searched).collect();
            if unsearched.is_empty() {
                break;
            }
            self.heat(unsearched, Effort::Whole, rows).await?;
        }
        Ok(())
    }

    /// Works on some entries, none of which learns from another.
    async fn heat(&mut self, mut places: Vec<usize>, effort: Effort, rows: &dyn Table) -> Result<()> {
        let is_small = rows.row_count().saturating_mul(rows.column_count()) <= SMALL_TABLE;
        let (mut laid_out, mut outcomes) = ((Covariance::Full, None::<Problem>), vec![]);
        let mut done = self.ranking().len();
        for group in places.chunks_mut(if is_small { usize::MAX } else { 1 }) {
            let mut prepared = vec![];
            for &at in &*group {
                let entry = &self.entries[at];
                if entry.covariance != laid_out.0 {
                    laid_out = (entry.covariance, None);
                    self.context.pause().await;
                }
                prepared.push((at, entry.prepare(rows, &mut laid_out.1)?.uncounted()));
            }
            prepared.sort_by_cached_key(|own| Reverse(self.entries[own.0].k));
            let attempt = async |piece: usize| {
                let outcome = self.attempt(prepared[piece].0, &prepared[piece].1, effort).await;
                self.context.note_start((done + piece + 1).min(self.entries.len()), self.entries.len());
                outcome
            };
            for ((at, prepared), outcome) in
                prepared.iter().zip(self.context.share(group.len(), attempt).await)
            {
                // An error does not travel, so it is met again here.
                if outcome.is_none() && self.standings[*at].fit.is_none() {
                    let Candidate { model, score } = prepared.candidate(self.context).await?;
                    self.standings[*at].fit = Some((Sent::Here(model), score));
                }
                outcomes.push((*at, outcome));
            }
            done += group.len();
        }
        for &(at, _) in &outcomes {
            self.standings[at].guided_by = self.lead(self.entries[at].k).map(|lead| lead.score);
            self.standings[at].is_searched |= effort == Effort::Whole;
        }
        outcomes.into_iter().for_each(|(at, outcome)| {
            outcome.into_iter().for_each(|outcome| self.record(at, outcome, effort))
        });
        Ok(())
    }

    async fn attempt(&self, at: usize, prepared: &Prepared, effort: Effort) -> Option<Outcome> {
        let (lead, standing) = (self.lead(self.entries[at].k), &self.standings[at]);
        let rows: &Rows = match prepared {
            Prepared::Rows(rows) if effort != Effort::Plain && rows.plan.k > 1 => rows,
            _ if standing.fit.is_some() => return None,
            _ => {
                let Candidate { model, score } = prepared.candidate(self.context).await.ok()?;
                return Some(Outcome { model: Sent::Here(model), score, objective: 0.0, guide: None });
            }
        };
        let (search, guide) = (rows.search(self.context), lead.map(|lead| &lead.guide));
        let outcome = |Found { run, .. }: Found| {
            let Candidate { model, score } = rows.candidate(&run);
            let leads = lead.is_none_or(|lead| score < lead.score - SAME_SCORE);
            Outcome {
                model: Sent::Here(model),
                score,
                objective: run.objective(),
                guide: leads.then(|| search.guide(&run.parameters)),
            }
        };
        match effort {
            Effort::First(index) => match search.guided_run(guide, Some(index), None).await {
                None => search.best_run().await.ok().map(outcome),
                found => found.map(outcome),
            },
            Effort::Repair => search.repaired_run(guide?).await.map(outcome),
            Effort::Again => {
                search.guided_run(guide, None, Some(standing.objective + SAME_SCORE)).await.map(outcome)
            }
            _ => {
                let own = search.best_run().await.ok().map(outcome);
                if own.as_ref().is_some_and(|own| own.score < standing.score() + SAME_SCORE) {
                    return own;
                }
                search.polished_run(guide?).await.map(outcome)
            }
        }
    }

    fn record(&mut self, at: usize, Outcome { model, score, objective, guide }: Outcome, effort: Effort) {
        let k = self.entries[at].k;
        let is_leader = self.lead(k).is_none_or(|lead| score < lead.score);
        let standing = &mut self.standings[at];
        // The whole search has more digits, so it wins a tie.
        if score >= standing.score() + if effort == Effort::Whole { SAME_SCORE } else { 0.0 } {
            return;
        }
        (standing.fit, standing.objective) = (Some((model, score)), objective);
        if let Some(guide) = guide.filter(|_| is_leader) {
            standing.guided_by = Some(score);
            self.leads.retain(|lead| lead.k != k);
            self.leads.push(Lead { k, score, guide });
        }
    }

    fn lead(&self, k: usize) -> Option<&Lead> {
        self.leads.iter().find(|lead| lead.k == k)
    }

    fn those(&self, is_one: impl Fn(&Em, &Standing) -> bool) -> Vec<usize> {
        (0..self.entries.len()).filter(|&at| is_one(&self.entries[at], &self.standings[at])).collect()
    }

    fn ranking(&self) -> Vec<usize> {
        ranked(self.those(|_, own| own.fit.is_some()), &|at| self.standings[at].score())
    }
}

impl Standing {
    fn score(&self) -> f64 {
        self.fit.as_ref().map_or(f64::INFINITY, |own| own.1)
    }
}
