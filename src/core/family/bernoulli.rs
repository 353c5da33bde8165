//! Bernoulli components: pₖ(x) = Πᵢ μₖᵢ^xᵢ (1 − μₖᵢ)^(1 − xᵢ), over the columns that are not gaps.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::ones::{least_part, IMPOSSIBLE, OnesScorer, OnesTally};
use super::{Kind, Shared, seen_rows};
use crate::data::{Bits, DataSet, Input, Layout, Units, limits};
use crate::em::team::{pack, unpack};
use crate::em::{Components, Family, Hold, Init, Model, Problem, Scorer, Tally};
use crate::math::lookup::Lookup;
use crate::math::random::Random;
use crate::math::{Lanes, Pair, both};
use crate::{Error, Message, Result};

const DEFAULT_PSEUDO_COUNT: f64 = 0.1;

pub static KIND: Kind = Kind {
    cells: &limits::BITS,
    takes: &["book"],
    check: |_, _| Ok(()),
    prepare: |options, input| {
        let pseudo_count = options.regularization.unwrap_or(DEFAULT_PSEUDO_COUNT) * input.boost();
        let family = Bernoulli { column_count: input.table.column_count(), pseudo_count };
        let data = DataSet::new(Layout::Bits(Bits::read(input)?), Units::default(), input);
        Ok(Problem { family: Arc::new(family), data })
    },
    given: |_, shared, _| Ok(Arc::new(Fitted(chances(shared.means).map_err(Error::of_option("means"))?))),
};

#[derive(Clone, Copy)]
struct Bernoulli {
    column_count: usize,
    /// Each component sees this many imaginary ones, and as many zeros, in each column.
    pseudo_count: f64,
}

/// μₖᵢ, the chance that component k has a 1 in column i. Drawn in grey, each μₖ is a master image.
struct Masters {
    family: Bernoulli,
    means: Vec<Vec<f64>>,
}

impl Bernoulli {
    fn masters(self, means: Vec<Vec<f64>>) -> Arc<dyn Components> {
        Arc::new(Masters { family: self, means })
    }
}

impl Family for Bernoulli {
    fn parameter_count(&self, k: usize) -> usize {
        k * self.column_count
    }

    /// With these chances, each bit that differs from the centre costs the same.
    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        let blur = |&row: &usize| {
            let mut master = vec![0.25; self.column_count];
            for column in data.bits().ones(row) {
                master[column % self.column_count] = if column < self.column_count { 0.75 } else { 0.5 };
            }
            master
        };
        self.masters(rows.iter().map(blur).collect())
    }

    fn start(&self, _: &DataSet, k: usize, init: &Init, random: &mut Random) -> Result<Arc<dyn Components>> {
        if let Init::Given(given) = init {
            let means = given.means.expect_rows(k, self.column_count).and_then(chances);
            return Ok(self.masters(means.map_err(Error::of_option("init.means"))?));
        }
        let noise = |_| {
            let master: Vec<f64> = (0..self.column_count).map(|_| 0.25 + 0.5 * random.uniform()).collect();
            let total = if *init == Init::Book { master.iter().sum() } else { 1.0 };
            master.iter().map(|chance| chance / total).collect()
        };
        Ok(self.masters((0..k).map(noise).collect()))
    }

    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components> {
        self.masters(unpack(packed))
    }

    /// Rows of many bits belong almost wholly to one component, and change sides only a few at a time.
    fn first_iterations(&self) -> usize {
        45
    }
}

impl Components for Masters {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        scorer(&self.means, data.bits().clone())
    }

    fn tally(self: Arc<Self>, data: &DataSet, _: &Hold) -> Box<dyn Tally> {
        Box::new(Ink { ones: OnesTally::new(data.bits().clone(), self.means.len()), old: self })
    }

    /// The pseudo-count times Σ [ln μ + ln(1 − μ)].
    fn log_prior(&self) -> f64 {
        // One logarithm serves eight columns. Only a pseudo-count too small to matter can reach the clamp.
        let factor = |chance: &f64| {
            let variance = chance * (1.0 - chance);
            if variance > 1e-38 { variance } else { 1e-38 }
        };
        let log_product = |chances: &[f64]| chances.iter().map(factor).product::<f64>().ln();
        let total = |master: &Vec<f64>| master.chunks(8).map(log_product).sum::<f64>();
        self.family.pseudo_count * self.means.iter().map(total).sum::<f64>()
    }

    fn cost(&self) -> usize {
        16 + self.family.column_count / 8
    }

    fn numbers(&self) -> Vec<Vec<f64>> {
        self.means.clone()
    }

    /// No M step gives a chance nearer to 0 or 1 than these.
    fn with_numbers(&self, data: &DataSet, numbers: &[Vec<f64>], _: &[f64]) -> Result<Arc<dyn Components>> {
        let least = self.family.pseudo_count / (data.total() + 2.0 * self.family.pseudo_count);
        let master =
            |chances: &Vec<f64>| chances.iter().map(|chance| chance.clamp(least, 1.0 - least)).collect();
        Ok(self.family.masters(numbers.iter().map(master).collect()))
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.means)
    }

    fn least_part(&self, data: &DataSet) -> usize {
        least_part(data.bits())
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(Fitted(self.means.clone()))
    }
}

struct Ink {
    old: Arc<Masters>,
    ones: OnesTally,
}

impl Tally for Ink {
    fn add(&mut self, _: &DataSet, block: usize, responsibilities: &[Lanes]) {
        self.ones.add(block, responsibilities);
    }

    fn sums(&mut self) -> Vec<&mut [f64]> {
        self.ones.sums()
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ, with the pseudo-counts added above and below. In each column, Nₖ leaves out the gaps.
    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        let (family, mut means, mut sums) = (self.old.family, self.old.means.clone(), self.ones.by_column());
        for (k, master) in means.iter_mut().enumerate().filter(|(k, _)| !hold.means.contains(k)) {
            let gaps: Vec<f64> = sums.across_lines_mut(k).skip(master.len()).map(|gaps| *gaps).collect();
            for (column, (chance, ones)) in master.iter_mut().zip(sums.across_lines_mut(k)).enumerate() {
                let seen =
                    gaps.get(column).map_or(counts[k], |&gaps| seen_rows(counts[k], gaps).unwrap_or(0.0));
                let rows = seen + 2.0 * family.pseudo_count;
                if rows > 0.0 {
                    let share = (*ones + family.pseudo_count) / rows;
                    // Rounding can take it just past 1. `min` would be a slow call here.
                    *chance = if share < 1.0 { share } else { 1.0 };
                }
            }
        }
        Ok(family.masters(means))
    }
}

/// ln pₖ(x) = Σᵢ ln(1 − μₖᵢ) + Σ over the inked columns of ln(μₖᵢ / (1 − μₖᵢ)), so only ink costs time. A gap takes its
/// column's term out of the first sum again.
fn scorer(masters: &[Vec<f64>], bits: Arc<Bits>) -> Box<dyn Scorer> {
    let mut terms = Lookup::zeros(bits.width(), masters.len());
    for (component, master) in masters.iter().enumerate() {
        terms
            .across_lines_mut(component)
            .zip(master.iter().cycle())
            .for_each(|(place, &chance)| *place = chance);
    }
    let inked = terms.pairs_mut().len() >> usize::from(bits.has_gaps);
    for (at, chances) in terms.pairs_mut().iter_mut().enumerate() {
        let odds = if at < inked { *chances } else { Pair::ONE } / (Pair::ONE - *chances);
        *chances = odds.ln().fast_max(both(IMPOSSIBLE)).fast_min(both(-IMPOSSIBLE));
    }
    Box::new(OnesScorer::new(
        bits,
        masters.iter().map(|master| log_chance_of_blank(master)).collect(),
        &terms,
    ))
}

/// Σᵢ ln(1 − μᵢ). A factor that is not 0 is at least 1e-16, so sixteen can share one logarithm.
fn log_chance_of_blank(master: &[f64]) -> f64 {
    let log_product = |chances: &[f64]| {
        let include = |(product, zeros), &chance: &f64| {
            if chance < 1.0 { (product * (1.0 - chance), zeros) } else { (product, zeros + 1.0) }
        };
        let (product, zeros): (f64, f64) = chances.iter().fold((1.0, 0.0), include);
        product.ln() + zeros * IMPOSSIBLE
    };
    master.chunks(16).map(log_product).sum()
}

fn chances(means: Vec<Vec<f64>>) -> std::result::Result<Vec<Vec<f64>>, Message> {
    let in_range = means.iter().flatten().all(|chance| (0.0..=1.0).contains(chance));
    in_range.then_some(means).ok_or_else(|| text!(option::chances))
}

/// The masters of a finished fit.
pub struct Fitted(Vec<Vec<f64>>);

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        &self.0
    }

    fn variances(&self, component: usize) -> Vec<f64> {
        self.0[component].iter().map(|chance| chance * (1.0 - chance)).collect()
    }

    fn parameter_count(&self) -> usize {
        self.0.len() * self.0[0].len()
    }

    fn is_in_first_format(&self) -> bool {
        true
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        Ok(scorer(&self.0, Bits::read(input)?))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        for (bit, &chance) in row.iter_mut().zip(&self.0[component]) {
            *bit = f64::from(random.uniform() < chance);
        }
    }
}

/// A saved Bernoulli model has no field of its own, and must not have these.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(type = "NoCovariances"))]
pub struct SavedMasters {
    #[serde(skip_serializing)]
    covariances: Option<IgnoredAny>,
}

impl Fitted {
    pub(super) fn save(&self) -> SavedMasters {
        SavedMasters::default()
    }
}

impl SavedMasters {
    pub(super) fn restore(self, Shared { means, ignored_columns }: Shared) -> Result<Fitted> {
        if self.covariances.is_some() || !ignored_columns.is_empty() {
            return Err(Error::BadModel(text!(saved::bits)));
        }
        chances(means).map(Fitted).map_err(Error::of_field("means"))
    }
}
