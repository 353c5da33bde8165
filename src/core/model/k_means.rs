//! k-means: EM with hard assignment, equal weights and one fixed, round covariance.

use serde::Serialize;

use super::Em;
use crate::data::Table;
use crate::em::centres::k_means_plus_plus;
use crate::em::{Init, JobContext, Parameters, Rules, Run, Start, Starter, Stop, at_once};
use crate::family::Covariance;
use crate::family::gaussian::{self, DEFAULT_FLOOR, Floor, Gaussian};
use crate::math::random::Random;
use crate::search::Plan;
use crate::{Error, Result};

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
    let mut random = Random::new(plan.seed);
    let mut best = cluster(family, plan, &mut random, context).await?;
    for _ in 1..plan.starts {
        let next = cluster(family, plan, &mut random, context).await?;
        if next.objective() > best.objective() {
            best = next;
        }
    }
    Ok(report(&best).await)
}

async fn cluster<'a>(
    family: &'a Gaussian,
    plan: &Plan,
    random: &mut Random,
    context: &'a JobContext,
) -> Result<Run<'a>> {
    let data = &*family.all;
    let start = match &plan.init {
        Init::KMeansPlusPlus => k_means_plus_plus(family, data, plan.k, random, context).await,
        other => Starter { family, data, context }.start(other, plan.k, random).await?,
    };
    let start = Parameters::equally_weighted(plan.k, family.round(means_of(&start, data.column_count())));
    let mut run = Run::begin(data, start, Rules::K_MEANS, plan.stop, context).await;
    run.finish().await?;
    Ok(run)
}

/// A Gaussian's numbers begin with its mean.
fn means_of(parameters: &Parameters, columns: usize) -> Vec<Vec<f64>> {
    parameters.components.numbers().iter().map(|numbers| numbers[..columns].to_vec()).collect()
}

async fn report(run: &Run<'_>) -> KMeans {
    let (data, means, labels) =
        (run.data, means_of(&run.parameters, run.data.column_count()), run.labels().await);
    let squared_distance = |(row, &label): (usize, &usize)| -> f64 {
        let differences = data.points().row(row).zip(&means[label]).map(|(x, mean)| x - mean);
        let squares =
            differences.zip(&data.units.scales).map(|(difference, scale)| (difference * scale).powi(2));
        squares.filter(|square| !square.is_nan()).sum::<f64>() * data.weight(row) / data.boost()
    };
    KMeans {
        centers: means.iter().map(|mean| data.units.to_user(mean)).collect(),
        inertia: labels.iter().enumerate().map(squared_distance).sum(),
        labels,
        iterations: run.iterations,
        converged: run.converged,
    }
}
