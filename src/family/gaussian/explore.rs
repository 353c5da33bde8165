//! What a search can do with Gaussians.

use super::views::{self, Views};
use super::{Covariance, Gaussian, Gaussians, judge};
use crate::Result;
use crate::em::Run;
use crate::search::{Explore, Verdict};

impl Explore for Gaussian {
    const VIEWS: usize = views::COUNT;
    const FIRST_ITERATIONS: usize = 10;
    const CAN_TIE: bool = true;

    fn column_count(&self) -> usize {
        self.points.column_count()
    }

    fn view(&self, view: usize) -> Option<Self> {
        let points = (!view.is_multiple_of(Self::VIEWS) && self.points.column_count() > 1)
            .then(|| self.views.get_or_init(|| Views::new(self)).apply(view, &self.points))?;
        Some(Self { covariance: Covariance::Spherical, ..self.on(points) })
    }

    fn parameter_count(&self, k: usize) -> usize {
        let columns = self.points.column_count();
        k * columns + self.covariance.shape().parameter_count(k, columns)
    }

    fn subset(&self, rows: &[usize]) -> Self {
        Self { grain: self.grain().clone().into(), ..self.on(self.points.subset(rows)) }
    }

    fn numbers(&self, Gaussians { means, spreads }: &Gaussians) -> Vec<Vec<f64>> {
        means.iter().zip(spreads).map(|(mean, spread)| [mean.clone(), spread.covariance()].concat()).collect()
    }

    fn components(&self, numbers: &[Vec<f64>], weights: &[f64]) -> Result<Gaussians> {
        let halves = numbers.iter().map(|numbers| numbers.split_at(self.points.column_count()));
        let (means, mut covariances): (_, Vec<_>) =
            halves.map(|(mean, rest)| (mean.to_vec(), rest.to_vec())).unzip();
        self.covariance.shape().constrain(&mut covariances, weights);
        Ok(Gaussians { means, spreads: self.spreads(&covariances)? })
    }

    fn judge(&self, run: &Run<Self>) -> Vec<Verdict> {
        let expectation = run.expectation();
        judge::judge(self, &run.parameters.components, &expectation.tally, &expectation.counts)
    }
}
