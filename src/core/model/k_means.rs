//! k-means: EM with hard assignment, equal weights and one fixed, round covariance.

use serde::Serialize;

use super::Em;
use crate::data::{DataSet, Table};
use crate::em::centres::k_means_plus_plus;
use crate::em::{Init, JobContext, Parameters, Rules, Run, Start, Starter, Stop, at_once};
use crate::family::Covariance;
use crate::family::gaussian::{self, DEFAULT_FLOOR, Floor, Gaussian};
use crate::math::largest_first;
use crate::math::random::{Random, running_totals};
use crate::search::Plan;
use crate::{Error, Result};

/// On a large table the later starts use this share of the rows, but at least so many, and so many for each centre.
const SHRINKING: usize = 12;
const LEAST_ROWS: usize = 5000;
const ROWS_PER_CENTRE: usize = 200;

/// This many of them then go on with all the rows. Objectives that are relatively this near belong to the same centres.
const FINALISTS: usize = 3;
const SAME_END: f64 = 1e-12;

/// The result of k-means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KMeans {
    /// The mean of each cluster.
    pub centers: Vec<Vec<f64>>,
    /// The nearest centre to each row.
    pub labels: Vec<usize>,
    /// The sum of the rows' squared distances from their centres.
    pub inertia: f64,
    /// The number of times that the centres moved.
    pub iterations: usize,
    /// Whether they had stopped moving.
    pub converged: bool,
}

impl Em {
    /// k-means, by Euclidean distance in the data's own units, until no row changes cluster.
    /// It uses the options `k`, `init`, `seed`, `starts`, `max_iterations`, `row_weights` and `allow_missing`.
    ///
    /// ```
    /// let result = mixscope::Em::gaussian(2).k_means(&[[0.0], [2.0], [10.0], [12.0]])?;
    /// assert!((result.inertia - 4.0).abs() < 1e-9);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn k_means(&self, rows: &dyn Table) -> Result<KMeans> {
        if !std::ptr::eq(self.family, &gaussian::KIND) {
            return Err(Error::option("family", text!(option::k_means_family)));
        }
        if let Init::Given(Start { weights: Some(_), .. } | Start { covariances: Some(_), .. }) = self.init {
            return Err(Error::option("init", text!(option::k_means_start)));
        }
        let mut plan = self.plan()?;
        plan.stop = Stop { tolerance: f64::MIN_POSITIVE, ..plan.stop };
        self.clone().covariance(Covariance::Spherical).check(rows)?;
        let family = self.with_input(rows, |input| {
            Gaussian::new(input, Covariance::Spherical, Floor::Fixed(DEFAULT_FLOOR))
        })?;
        family.all.check_room_for(plan.k)?;
        let variance = family.all.units.scales.first().map_or(1.0, |scale| scale * scale);
        let mut found = at_once(async |context| best_of_starts(&family, &plan, context).await)?;
        // The rows of weight 0 took no part, but have a nearest centre too.
        if found.labels.len() < rows.row_count() {
            let round = Start {
                weights: None,
                means: found.centers.clone().into(),
                covariances: Some(vec![variance; self.k].into()),
            };
            let options =
                Self::gaussian(self.k).covariance(Covariance::Spherical).allow_missing(self.allow_missing);
            found.labels = options.from_parameters(&round)?.predict(rows)?;
        }
        Ok(found)
    }
}

async fn best_of_starts(family: &Gaussian, plan: &Plan, context: &JobContext) -> Result<KMeans> {
    let (data, random) = (&*family.all, &mut Random::new(plan.seed));
    let first = start(family, data, plan, random, context).await?;
    let mut best = lloyd(data, first, plan, context).await?;

    let size = LEAST_ROWS.max(ROWS_PER_CENTRE * plan.k).max(data.row_count() / SHRINKING);
    let mut finalists = vec![];
    if plan.starts > 1 + FINALISTS && data.row_count() > 2 * size {
        finalists = best_on(&coreset(&best, size, random).await, family, plan, random, context).await;
    }
    let others = if finalists.is_empty() { plan.starts - 1 } else { finalists.len() };
    for index in 0..others {
        let next = match finalists.get(index) {
            Some(finalist) => finalist.clone(),
            None => start(family, data, plan, random, context).await?,
        };
        let next = lloyd(data, next, plan, context).await?;
        if next.objective() > best.objective() {
            best = next;
        }
    }
    Ok(report(&best).await)
}

/// The best few different ends of the later starts, on some rows that stand for all.
async fn best_on(
    few: &DataSet,
    family: &Gaussian,
    plan: &Plan,
    random: &mut Random,
    context: &JobContext,
) -> Vec<Parameters> {
    let mut ends = vec![];
    for _ in 1..plan.starts {
        if let Ok(start) = start(family, few, plan, random, context).await
            && let Ok(run) = lloyd(few, start, plan, context).await
        {
            ends.push((run.objective(), run.parameters));
            ends.sort_by_cached_key(|end| largest_first(end.0));
            ends.dedup_by(|worse, better| better.0 - worse.0 < SAME_END * better.0.abs());
            ends.truncate(FINALISTS);
        }
    }
    ends.into_iter().map(|end| end.1).collect()
}

/// Weighted rows on which any centres cost about what they do on all (Bachem, Lucic and Krause, 2018). A plain sample would
/// miss far rows and small clusters, so these are drawn more often, and count for less.
async fn coreset(run: &Run<'_>, size: usize, random: &mut Random) -> DataSet {
    let (data, labels, clusters) = (run.data, run.labels().await, run.counts());
    let costs: Vec<f64> = costs(run, &labels).collect();
    let inertia = costs.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let chance = |row: usize| {
        costs[row] / inertia + data.weight(row) / (clusters[labels[row]] * clusters.len() as f64)
    };
    let totals = running_totals(&Vec::from_iter((0..costs.len()).map(chance)));
    let step = totals[totals.len() - 1] / size as f64;
    let draw = |at: usize| {
        let target = (at as f64 + random.uniform()) * step;
        totals[..totals.len() - 1].partition_point(|&total| total <= target)
    };
    let rows: Vec<usize> = (0..size).map(draw).collect();
    data.reweighted(&rows, &Vec::from_iter(rows.iter().map(|&row| data.weight(row) * step / chance(row))))
}

async fn start(
    family: &Gaussian,
    data: &DataSet,
    plan: &Plan,
    random: &mut Random,
    context: &JobContext,
) -> Result<Parameters> {
    let start = match &plan.init {
        Init::KMeansPlusPlus => k_means_plus_plus(family, data, plan.k, random, context).await,
        other => Starter { family, data, context }.start(other, plan.k, random).await?,
    };
    Ok(Parameters::equally_weighted(plan.k, family.round(means_of(&start, data.column_count()))))
}

async fn lloyd<'a>(
    data: &'a DataSet,
    start: Parameters,
    plan: &Plan,
    context: &'a JobContext,
) -> Result<Run<'a>> {
    let mut run = Run::begin(data, start, Rules::K_MEANS, plan.stop, context).await;
    run.finish().await?;
    Ok(run)
}

/// A Gaussian's numbers begin with its mean.
fn means_of(parameters: &Parameters, columns: usize) -> Vec<Vec<f64>> {
    parameters.components.numbers().iter().map(|numbers| numbers[..columns].to_vec()).collect()
}

/// Each row's squared distance from its centre in the caller's units, times its weight.
fn costs(run: &Run<'_>, labels: &[usize]) -> impl Iterator<Item = f64> {
    let (data, means) = (run.data, means_of(&run.parameters, run.data.column_count()));
    labels.iter().enumerate().map(move |(row, &label)| {
        let differences = data.points().row(row).zip(&means[label]).map(|(x, mean)| x - mean);
        let squares =
            differences.zip(&data.units.scales).map(|(difference, scale)| (difference * scale).powi(2));
        squares.filter(|square| !square.is_nan()).sum::<f64>() * data.weight(row) / data.boost()
    })
}

async fn report(run: &Run<'_>) -> KMeans {
    let (means, labels) = (means_of(&run.parameters, run.data.column_count()), run.labels().await);
    KMeans {
        centers: means.iter().map(|mean| run.data.units.to_user(mean)).collect(),
        inertia: costs(run, &labels).sum(),
        labels,
        iterations: run.iterations,
        converged: run.converged,
    }
}
