//! k-means: EM with hard assignment, equal weights and one fixed, round covariance.

use serde::Serialize;

use super::Em;
use crate::data::Table;
use crate::em::centres::k_means_plus_plus;
use crate::em::start::{distinct_rows, start};
use crate::em::{Family, Init, Job, JobContext, Parameters, Rules, Run, Start, Stop};
use crate::family::gaussian::{DEFAULT_FLOOR, Floor, Gaussians};
use crate::family::{Covariance, FamilyName, Gaussian};
use crate::math::random::Random;
use crate::search::Plan;
use crate::{Error, Result};

/// The result of [`Em::k_means`].
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// It uses the options `k`, `init`, `seed`, `starts` and `max_iterations`.
    ///
    /// ```
    /// let result = mixscope::Em::gaussian(2).k_means(&[[0.0], [2.0], [10.0], [12.0]])?;
    /// assert!((result.inertia - 4.0).abs() < 1e-9);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn k_means(&self, rows: &dyn Table) -> Result<KMeans> {
        if self.family != FamilyName::Gaussian {
            return Err(Error::option("family", "must be \"gaussian\" for k-means"));
        }
        if let Init::Given(Start { weights: Some(_), .. } | Start { covariances: Some(_), .. }) = self.init {
            return Err(Error::option("init", "takes only means for k-means"));
        }
        let mut plan = self.plan()?;
        plan.stop = Stop { tolerance: f64::MIN_POSITIVE, ..plan.stop };
        let family = Gaussian::new(rows, plan.k, Covariance::Spherical, Floor::Fixed(DEFAULT_FLOOR))?;
        distinct_rows(&family, plan.k, 0..family.row_count())?;
        Job::new(async move |context| best_of_starts(&family, &plan, context).await).finish()
    }
}

async fn best_of_starts(family: &Gaussian, plan: &Plan, context: &JobContext) -> Result<KMeans> {
    let mut random = Random::new(plan.seed);
    let mut best = cluster(family, plan, &mut random, context).await?;
    for _ in 1..plan.starts {
        let next = cluster(family, plan, &mut random, context).await?;
        if next.objective > best.objective {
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
) -> Result<Run<'a, Gaussian>> {
    let means = match &plan.init {
        Init::KMeansPlusPlus => k_means_plus_plus(family, plan.k, random, context).await.components.means,
        other => start(family, other, plan.k, random, context).await?.components.means,
    };
    let start = Parameters::equally_weighted(plan.k, Gaussians::round(means));
    let mut run = Run::begin(family, start, Rules::K_MEANS, plan.stop, context).await;
    run.finish().await?;
    Ok(run)
}

async fn report(run: &Run<'_, Gaussian>) -> KMeans {
    let (family, components, labels) = (run.family, &run.parameters.components, run.labels().await);
    let squared_distance = |(row, &label): (usize, &usize)| -> f64 {
        let differences = family.points.row(row).zip(&components.means[label]).map(|(x, mean)| x - mean);
        differences.zip(&family.units.scales).map(|(difference, scale)| (difference * scale).powi(2)).sum()
    };
    KMeans {
        centers: components.means.iter().map(|mean| family.units.to_user(mean)).collect(),
        inertia: labels.iter().enumerate().map(squared_distance).sum(),
        labels,
        iterations: run.iterations,
        converged: run.converged,
    }
}
