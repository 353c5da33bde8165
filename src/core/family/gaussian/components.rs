//! Gaussians in the E and M steps.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::density::{GaussianScorer, Gaussians};
use super::family::Gaussian;
use super::judge::judge;
use super::model::Fitted;
use super::shape::Covariance;
use super::spread::Form;
use super::sums::Sums;
use crate::data::DataSet;
use crate::em::{Components, Hold, Model, Scorer, Tally, Verdict};
use crate::math::Lanes;
use crate::math::moments::{Products, triangle};
use crate::{Result, Warning};

/// A tally is retaken at most this often. Each pass gains about sixteen digits.
const MOST_PASSES: usize = 10;

pub struct Bells {
    pub family: Gaussian,
    pub gaussians: Gaussians,
}

impl Components for Bells {
    fn scorer<'a>(&'a self, data: &'a DataSet) -> Box<dyn Scorer + 'a> {
        Box::new(GaussianScorer::new(&self.gaussians, Cow::Borrowed(data.points())))
    }

    fn tally(self: Rc<Self>, _: &DataSet, hold: &Hold) -> Box<dyn Tally> {
        let products = if hold.covariances { Products::None } else { self.family.form().products() };
        Box::new(WeightedRows { sums: Sums::new(&self.gaussians, products), old: self, passes: 0 })
    }

    fn cost(&self) -> usize {
        let (columns, form) = (self.gaussians.means[0].len(), self.gaussians.spreads[0].form);
        16 + 2 * if form == Form::Matrix { triangle(columns) } else { columns }
    }

    fn numbers(&self) -> Vec<Vec<f64>> {
        let Gaussians { means, spreads } = &self.gaussians;
        means.iter().zip(spreads).map(|(mean, spread)| [mean.clone(), spread.covariance()].concat()).collect()
    }

    fn with_numbers(
        &self,
        data: &DataSet,
        numbers: &[Vec<f64>],
        weights: &[f64],
    ) -> Result<Rc<dyn Components>> {
        let halves = numbers.iter().map(|numbers| numbers.split_at(data.column_count()));
        let (means, mut covariances): (_, Vec<_>) =
            halves.map(|(mean, rest)| (mean.to_vec(), rest.to_vec())).unzip();
        self.family.covariance.constrain(&mut covariances, weights);
        Ok(self.family.bells(Gaussians { means, spreads: self.family.spreads(&covariances)? }))
    }

    fn publish(&self) -> Arc<dyn Model> {
        let (units, Gaussians { means, spreads }) = (&self.family.all.units, &self.gaussians);
        let means = means.iter().map(|mean| units.to_user(mean)).collect();
        let spreads = spreads.iter().map(|spread| spread.rescaled(&units.scales)).collect();
        Arc::new(Fitted::new(self.family.covariance, units.columns.clone(), means, spreads))
    }

    fn warnings(&self, weights: &[f64]) -> Vec<Warning> {
        self.family.diagnose(weights, &self.gaussians)
    }
}

struct WeightedRows {
    old: Rc<Bells>,
    sums: Sums,
    passes: usize,
}

impl Tally for WeightedRows {
    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]) {
        self.sums.add(data.points().block(block), responsibilities);
    }

    fn complete(&mut self, counts: &[f64]) -> bool {
        self.sums.complete();
        self.passes += 1;
        let better =
            self.sums.recentred(counts, &self.old.family.floors).filter(|_| self.passes < MOST_PASSES);
        better.map(|better| self.sums = better).is_none()
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ and Σₖ = Σₙ γₙₖ (xₙ − μₖ)(xₙ − μₖ)ᵀ / Nₖ. A component with no rows stays as it was.
    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Rc<dyn Components>> {
        let Bells { family, gaussians: old } = &*self.old;
        let mean = |k: usize| match counts[k] > 0.0 && !hold.means.contains(&k) {
            true => self.sums.mean(k, counts[k]),
            false => old.means[k].clone(),
        };
        let means: Vec<_> = (0..counts.len()).map(mean).collect();
        if hold.covariances {
            return Ok(family.bells(Gaussians { means, spreads: old.spreads.clone() }));
        }
        let (form, size) = (family.form(), family.floors.len());
        let covariance = |k: usize| match counts[k] > 0.0 {
            true => self.sums.covariance(k, counts[k], form),
            false => {
                let kept = old.spreads[k].covariance();
                form.build(size, &|i, j| old.spreads[k].form.entry(&kept, size, i, j))
            }
        };
        let mut covariances: Vec<_> = (0..counts.len()).map(covariance).collect();
        family.covariance.constrain(&mut covariances, counts);
        if hold.tied {
            Covariance::Tied.constrain(&mut covariances, counts);
        }
        Ok(family.bells(Gaussians { spreads: family.spreads(&covariances)?, means }))
    }

    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        judge(&self.old.family, &self.old.gaussians, &self.sums, counts)
    }
}
