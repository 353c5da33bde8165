//! Gaussians in the E and M steps.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::bounds::bounds;
use super::density::Gaussians;
use super::family::Gaussian;
use super::gaps::{Completion, Unseen};
use super::judge::judge;
use super::model::Fitted;
use super::shape::{Covariance, pool};
use super::spread::Form;
use super::structure::Axes;
use super::sums::Sums;
use crate::data::DataSet;
use crate::em::team::pack;
use crate::em::{Bounds, Components, Hold, Model, Purpose, Scorer, Tally, Verdict};
use crate::math::Lanes;
use crate::math::moments::{Products, triangle};
use crate::{Result, Warning};

/// A tally is retaken at most this often. Each pass gains about sixteen digits.
const MOST_PASSES: usize = 10;

/// A part needs this many rows for each pattern of gaps, unless most rows have a pattern of their own.
const ROWS_PER_PATTERN: usize = 16;

pub struct Bells {
    pub family: Gaussian,
    pub gaussians: Arc<Gaussians>,
    pub axes: Axes,
}

impl Bells {
    /// See [`Components::with_numbers`].
    pub fn nearest(&self, numbers: &[Vec<f64>], weights: &[f64]) -> Result<Arc<Self>> {
        let halves = numbers.iter().map(|numbers| numbers.split_at(self.gaussians.means[0].len()));
        let (means, covariances) = halves.map(|(mean, rest)| (mean.to_vec(), rest.to_vec())).unzip();
        self.family.constrained(means, covariances, weights, &self.axes, Purpose::Search)
    }

    pub fn fitted(&self) -> Fitted {
        let (units, Gaussians { means, spreads }) = (&self.family.all.units, &*self.gaussians);
        let means = means.iter().map(|mean| units.to_user(mean)).collect();
        let spreads = spreads.iter().map(|spread| spread.rescaled(&units.scales)).collect();
        Fitted::new(self.family.covariance, units.columns.clone(), means, spreads)
    }

    /// Whether gaps have to be worked out from the rest of their rows.
    fn is_conditioned(&self, data: &DataSet) -> bool {
        data.points().has_gaps() && self.family.form() == Form::Matrix
    }

    pub fn completion(&self, data: &DataSet) -> Rc<RefCell<Completion>> {
        Rc::new(Completion::new(self.gaussians.clone(), data.points().clone()).into())
    }
}

impl Components for Bells {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        self.gaussians.scorer(data.points().clone())
    }

    fn tally(self: Arc<Self>, data: &DataSet, hold: &Hold) -> Box<dyn Tally> {
        let completion = data.points().has_gaps().then(|| self.completion(data));
        Box::new(WeightedRows::new(self, completion, hold))
    }

    fn cost(&self) -> usize {
        let (columns, form) = (self.gaussians.means[0].len(), self.gaussians.spreads[0].form);
        let complete = 16 + 2 * if form == Form::Matrix { triangle(columns) } else { columns };
        // Finding axes costs as much as some hundreds of rows.
        let turns =
            if self.axes.is_empty() { 0 } else { 400 * complete / self.family.all.row_count().max(100) };
        turns + if self.family.all.points().has_gaps() { 4 * complete } else { complete }
    }

    fn numbers(&self) -> Vec<Vec<f64>> {
        let Gaussians { means, spreads } = &*self.gaussians;
        means.iter().zip(spreads).map(|(mean, spread)| [mean.clone(), spread.covariance()].concat()).collect()
    }

    fn with_numbers(
        &self,
        _: &DataSet,
        numbers: &[Vec<f64>],
        weights: &[f64],
    ) -> Result<Arc<dyn Components>> {
        Ok(self.nearest(numbers, weights)?)
    }

    fn pack(&self) -> Vec<u8> {
        pack(&(&*self.gaussians, &self.axes))
    }

    /// Each part factors its patterns of gaps anew.
    fn least_part(&self, data: &DataSet) -> usize {
        match if self.is_conditioned(data) { data.points().patterns().hidden.count() } else { 1 } {
            patterns if 2 * patterns > data.row_count() => 1,
            patterns => ROWS_PER_PATTERN * patterns,
        }
    }

    fn likes_condensed(&self, data: &DataSet) -> bool {
        self.is_conditioned(data)
    }

    fn bounds(&self, data: &DataSet) -> Option<Bounds> {
        (crate::WHOLE_TABLES && !data.points().has_gaps()).then(|| bounds(self.gaussians.clone()))
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(self.fitted())
    }

    fn warnings(&self, weights: &[f64]) -> Vec<Warning> {
        self.diagnose(weights, self.far_values(weights))
    }
}

pub struct WeightedRows {
    old: Arc<Bells>,
    sums: Sums,
    passes: usize,
    /// Rows that are complete need none.
    completion: Option<Rc<RefCell<Completion>>>,
    unseen: Vec<Unseen>,
}

impl WeightedRows {
    pub fn new(old: Arc<Bells>, completion: Option<Rc<RefCell<Completion>>>, hold: &Hold) -> Self {
        let products = if hold.covariances { Products::None } else { old.family.form().products() };
        let is_pooled = completion.is_none() && (hold.tied || old.family.covariance == Covariance::Tied);
        Self {
            sums: Sums::new(&old.gaussians, products, is_pooled),
            old,
            passes: 0,
            completion,
            unseen: vec![],
        }
    }

    #[inline(always)]
    fn completion(&self) -> Option<&Rc<RefCell<Completion>>> {
        self.completion.as_ref().filter(|_| crate::WHOLE_TABLES)
    }

    /// Adds a block to each component's sums, as that one completes it. A row's `pull` on the sums may differ from its
    /// responsibility, and then the methods below take the sums of the pulls in place of the counts.
    pub fn add_pulls(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes], pulls: &[Lanes]) {
        let Some(shared) = &self.completion else { return };
        let mut completion = shared.borrow_mut();
        completion.move_to(block);
        completion.count(responsibilities);
        for (k, &pulls) in pulls.iter().enumerate() {
            self.sums.add_to_one(k, completion.rows(k).unwrap_or(data.points().block(block)), pulls);
        }
    }

    /// Brings in what is still held elsewhere, after the last block.
    fn gather(&mut self) {
        self.sums.complete();
        if self.unseen.is_empty() {
            self.unseen = self.completion().map_or(vec![], |shared| shared.borrow_mut().take_unseen());
        }
    }

    /// Σₖ = Σₙ γₙₖ (xₙ − μₖ)(xₙ − μₖ)ᵀ / Nₖ. A component with no rows stays as it was.
    fn covariances(&self, counts: &[f64], pulls: &[f64]) -> Vec<Vec<f64>> {
        let Bells { family, gaussians: old, .. } = &*self.old;
        let (form, size, are_round) = (family.form(), family.floors.len(), old.are_round());
        if let Some(pooled) = self.sums.pooled_covariance(counts) {
            return vec![pooled; counts.len()];
        }
        let covariance = |k: usize| {
            let entry = |matrix: &[f64], i, j| old.spreads[k].form.entry(matrix, size, i, j);
            if pulls[k] <= 0.0 {
                return old.spreads[k].form.convert(&old.spreads[k].covariance(), size, form);
            }
            let mut own = self.sums.covariance(k, pulls[k], form);
            own.iter_mut().for_each(|entry| *entry *= pulls[k] / counts[k]);
            let Some(doubt) =
                self.unseen.get(k).map(|unseen| &unseen.doubt).filter(|doubt| !doubt.is_empty())
            else {
                return own;
            };
            // A round start is as wide as the widest column, which says nothing of a gap in a narrow one.
            let scale = |j: usize| if are_round { family.all.units.own_variance(j) } else { 1.0 };
            form.build(size, &|i, j| form.entry(&own, size, i, j) + entry(doubt, i, j) * scale(j) / counts[k])
        };
        (0..counts.len()).map(covariance).collect()
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ, and the covariances of the family's structure that are nearest to the rows' own.
    pub fn next(&self, counts: &[f64], pulls: &[f64], hold: &Hold) -> Result<Arc<Bells>> {
        let Bells { family, gaussians: old, axes } = &*self.old;
        let mean = |k: usize| match pulls[k] > 0.0 && !hold.means.contains(&k) {
            true => self.sums.mean(k, pulls[k]),
            false => old.means[k].clone(),
        };
        let means = (0..counts.len()).map(mean).collect();
        if hold.covariances {
            return Ok(family.bells(Gaussians { means, spreads: old.spreads.clone() }, axes.clone()));
        }
        let mut covariances = self.covariances(counts, pulls);
        if hold.tied {
            covariances = vec![pool(&covariances, counts); counts.len()];
        }
        family.constrained(means, covariances, counts, axes, hold.purpose)
    }

    pub fn verdicts(&self, counts: &[f64], pulls: &[f64]) -> Vec<Verdict> {
        judge(&self.old.family, &self.old.gaussians, &self.covariances(counts, pulls), &self.unseen, counts)
    }
}

impl Tally for WeightedRows {
    fn scorer(&self, _: &DataSet) -> Option<Box<dyn Scorer>> {
        Some(Box::new(self.completion()?.clone()))
    }

    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]) {
        match self.completion() {
            Some(_) => self.add_pulls(data, block, responsibilities, responsibilities),
            None => self.sums.add(data.points().block(block), responsibilities),
        }
    }

    fn narrow(&mut self, near: &[usize]) {
        self.sums.narrow(near);
    }

    fn sums(&mut self) -> Vec<&mut [f64]> {
        if !crate::WHOLE_TABLES {
            return vec![];
        }
        self.gather();
        let (form, size) = (self.old.family.form(), self.old.family.floors.len());
        let unseen = self.unseen.iter_mut().flat_map(|Unseen { counts, doubt }| {
            doubt.resize(if form == Form::Matrix { size * size } else { size }, 0.0);
            [&mut counts[..], doubt]
        });
        self.sums.all().chain(unseen).collect()
    }

    fn complete(&mut self, counts: &[f64]) -> bool {
        self.gather();
        self.passes += 1;
        let better =
            self.sums.recentred(counts, &self.old.family.floors).filter(|_| self.passes < MOST_PASSES);
        better.map(|better| (self.sums, self.unseen) = (better, vec![])).is_none()
    }

    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        Ok(self.next(counts, counts, hold)?)
    }

    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        self.verdicts(counts, counts)
    }
}
