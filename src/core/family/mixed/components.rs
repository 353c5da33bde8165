//! Components of several parts in the E and M steps. Each method asks every part.

use std::sync::Arc;

use super::{Fitted, Part};
use crate::data::DataSet;
use crate::em::team::{pack, unpack};
use crate::em::{
    Components, Family, Hold, Init, Model, Problem, Scorer, Start, Tally, VIEWS_IN_ROUND, Verdict, Views,
};
use crate::family::Details;
use crate::math::Lanes;
use crate::math::random::Random;
use crate::{Error, Result, Warning};

pub struct Mixed {
    pub(super) parts: Arc<[Part]>,
    pub(super) families: Vec<Arc<dyn Family>>,
    pub(super) given: Details,
}

struct Product {
    parts: Arc<[Part]>,
    factors: Vec<Arc<dyn Components>>,
}

fn product(
    parts: &Arc<[Part]>,
    factor: impl FnMut(usize) -> Result<Arc<dyn Components>>,
) -> Result<Arc<dyn Components>> {
    Ok(Arc::new(Product {
        parts: parts.clone(),
        factors: (0..parts.len()).map(factor).collect::<Result<_>>()?,
    }))
}

impl Family for Mixed {
    fn parameter_count(&self, k: usize) -> usize {
        self.families.iter().map(|family| family.parameter_count(k)).sum()
    }

    fn check(&self, k: usize) -> Result<()> {
        self.families.iter().try_for_each(|family| family.check(k))
    }

    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        let factors =
            self.families.iter().zip(data.parts()).map(|(family, data)| family.centred_on(data, rows));
        Arc::new(Product { parts: self.parts.clone(), factors: factors.collect() })
    }

    /// A part by itself may have fewer than K different rows, so a random start takes its rows from all of them.
    fn start(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Arc<dyn Components>> {
        let Init::Given(given) = init else {
            return Ok(self.centred_on(data, &data.random_rows(k, random)?));
        };
        let columns = self.parts.iter().map(|part| part.columns.len()).sum();
        let means = given.means.expect_rows(k, columns).map_err(Error::of_option("init.means"))?;
        product(&self.parts, |at| {
            let covariances = self.parts[at].covariances(&self.given, given.covariances.as_ref()).cloned();
            let own = Start {
                weights: given.weights.clone(),
                means: self.parts[at].of_rows(&means).into(),
                covariances,
            };
            self.families[at].start(&data.parts()[at], k, &Init::Given(own), random)
        })
    }

    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components> {
        let packed: Vec<Vec<u8>> = unpack(packed);
        let factors = self.families.iter().zip(packed).map(|(family, own)| family.unpack(&own));
        Arc::new(Product { parts: self.parts.clone(), factors: factors.collect() })
    }

    fn first_iterations(&self) -> usize {
        self.families.iter().map(|family| family.first_iterations()).min().unwrap_or(0)
    }

    fn fits_at_once(&self) -> bool {
        self.families.iter().all(|family| family.fits_at_once())
    }

    fn has_heavy_tails(&self) -> bool {
        self.families.iter().any(|family| family.has_heavy_tails())
    }

    fn can_tie(&self) -> bool {
        self.families.iter().any(|family| family.can_tie())
    }

    /// The parts take turns, each in its own views.
    fn views(&self, data: &DataSet) -> Option<Views> {
        let of_part =
            |(family, data): (&Arc<dyn Family>, &Arc<DataSet>)| (family.clone(), family.views(data));
        let parts: Vec<_> = self.families.iter().zip(data.parts()).map(of_part).collect();
        Some(Box::new(move |view, data| {
            let (at, turn) = ((view - 1) % parts.len(), (view - 1) / parts.len() + 1);
            match (&parts[at], &data.parts()[at]) {
                ((_, Some(views)), data) if turn % VIEWS_IN_ROUND > 0 => views(turn, data),
                ((family, _), data) => Problem { family: family.clone(), data: data.clone() },
            }
        }))
    }
}

impl Components for Product {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        Box::new(Sum::of(
            self.factors.iter().zip(data.parts()).map(|(factor, data)| factor.scorer(data)).collect(),
        ))
    }

    fn tally(self: Arc<Self>, data: &DataSet, hold: &Hold) -> Box<dyn Tally> {
        let tallies =
            self.factors.iter().zip(data.parts()).map(|(factor, data)| factor.clone().tally(data, hold));
        Box::new(Tallies {
            tallies: tallies.collect(),
            are_complete: vec![false; self.factors.len()],
            old: self,
        })
    }

    fn log_prior(&self) -> f64 {
        self.factors.iter().map(|factor| factor.log_prior()).sum()
    }

    fn cost(&self) -> usize {
        self.factors.iter().map(|factor| factor.cost()).sum()
    }

    fn numbers(&self) -> Vec<Vec<f64>> {
        let mut numbers = self.factors[0].numbers();
        for factor in &self.factors[1..] {
            numbers.iter_mut().zip(factor.numbers()).for_each(|(numbers, more)| numbers.extend(more));
        }
        numbers
    }

    fn with_numbers(
        &self,
        data: &DataSet,
        numbers: &[Vec<f64>],
        weights: &[f64],
    ) -> Result<Arc<dyn Components>> {
        let mut end = 0;
        product(&self.parts, |at| {
            let own = end..end + self.factors[at].numbers()[0].len();
            end = own.end;
            let numbers: Vec<_> = numbers.iter().map(|numbers| numbers[own.clone()].to_vec()).collect();
            self.factors[at].with_numbers(&data.parts()[at], &numbers, weights)
        })
    }

    fn pack(&self) -> Vec<u8> {
        pack(&Vec::from_iter(self.factors.iter().map(|factor| factor.pack())))
    }

    fn least_part(&self, data: &DataSet) -> usize {
        self.factors
            .iter()
            .zip(data.parts())
            .map(|(factor, data)| factor.least_part(data))
            .fold(1, usize::max)
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(Fitted::new(
            self.parts.clone(),
            self.factors.iter().map(|factor| factor.publish()).collect(),
        ))
    }

    fn warnings(&self, weights: &[f64]) -> Vec<Warning> {
        let mut all = vec![];
        for (factor, part) in self.factors.iter().zip(&*self.parts) {
            for warning in factor.warnings(weights).into_iter().map(|warning| warning.among(&part.columns)) {
                all.extend(Some(warning).filter(|warning| !all.contains(warning)));
            }
        }
        all
    }
}

/// Adds up the parts' log densities.
pub struct Sum {
    scorers: Vec<Box<dyn Scorer>>,
    terms: Vec<Lanes>,
}

impl Sum {
    pub fn of(scorers: Vec<Box<dyn Scorer>>) -> Self {
        Self { scorers, terms: vec![] }
    }
}

impl Scorer for Sum {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.terms.resize(out.len(), Lanes::ZERO);
        self.scorers[0].log_densities(block, out);
        for scorer in &mut self.scorers[1..] {
            scorer.log_densities(block, &mut self.terms);
            out.iter_mut().zip(&self.terms).for_each(|(sum, &term)| *sum += term);
        }
    }

    fn guess(&mut self, responsibilities: &[Lanes], put: &mut dyn FnMut(usize, Lanes)) {
        self.scorers.iter_mut().for_each(|scorer| scorer.guess(responsibilities, put));
    }
}

struct Tallies {
    old: Arc<Product>,
    tallies: Vec<Box<dyn Tally>>,
    /// One part may need the rows again when the others do not.
    are_complete: Vec<bool>,
}

impl Tally for Tallies {
    fn scorer(&self, data: &DataSet) -> Option<Box<dyn Scorer>> {
        let scorer = |(at, data): (usize, &Arc<DataSet>)| {
            self.tallies[at].scorer(data).unwrap_or_else(|| self.old.factors[at].scorer(data))
        };
        Some(Box::new(Sum::of(data.parts().iter().enumerate().map(scorer).collect())))
    }

    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]) {
        for (at, data) in data.parts().iter().enumerate().filter(|(at, _)| !self.are_complete[*at]) {
            self.tallies[at].add(data, block, responsibilities);
        }
    }

    fn sums(&mut self) -> Vec<&mut [f64]> {
        self.tallies.iter_mut().flat_map(|tally| tally.sums()).collect()
    }

    fn complete(&mut self, counts: &[f64]) -> bool {
        for (tally, is_complete) in self.tallies.iter_mut().zip(&mut self.are_complete) {
            *is_complete = *is_complete || tally.complete(counts);
        }
        !self.are_complete.contains(&false)
    }

    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        product(&self.old.parts, |at| self.tallies[at].refit(counts, hold))
    }

    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        let both = |all: Vec<Verdict>, more: Vec<Verdict>| {
            all.into_iter().zip(more).map(|(a, b)| a.and(b)).collect()
        };
        self.tallies.iter().map(|tally| tally.judge(counts)).reduce(both).unwrap_or_default()
    }
}
