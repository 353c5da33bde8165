//! Bernoulli components: pₖ(x) = Πᵢ μₖᵢ^xᵢ (1 − μₖᵢ)^(1 − xᵢ).

use std::rc::Rc;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Covariance, Kind, Problem, Shared};
use crate::data::bits::check_bit;
use crate::data::{Bits, DataSet, Table, limits};
use crate::em::{Completion, Components, Family, Hold, Init, Model, Scorer, Tally};
use crate::math::lookup::Lookup;
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes, Pair, both};
use crate::{Error, Message, Result};

const DEFAULT_PSEUDO_COUNT: f64 = 0.1;

/// Stands for ln 0. It is low enough to outweigh any evidence, and being finite it keeps 0 · ln 0 at 0
/// and gives a row that no component can produce to those that it contradicts least.
const IMPOSSIBLE: f64 = -1e5;

pub static KIND: Kind = Kind {
    cells: &limits::BITS,
    check: |options, _| match options.covariance {
        Covariance::Full => Ok(()),
        _ => Err(Error::option("covariance", text!(option::only_gaussian))),
    },
    prepare: |options, table| {
        let pseudo_count = options.regularization.unwrap_or(DEFAULT_PSEUDO_COUNT);
        let family = Bernoulli { column_count: table.column_count(), pseudo_count };
        Ok(Problem { family: Rc::new(family), data: DataSet::of_bits(Bits::read(table)?).into() })
    },
    given: |_, Shared { means, ignored_columns }, covariances| match (covariances, ignored_columns) {
        (Some(_), _) => Err(Error::option("covariances", text!(option::not_for_bits))),
        (_, [_, ..]) => Err(Error::option("ignoredColumns", text!(option::not_for_bits))),
        _ => Ok(Arc::new(Fitted(chances(means).map_err(Error::of_option("means"))?))),
    },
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
    fn masters(self, means: Vec<Vec<f64>>) -> Rc<dyn Components> {
        Rc::new(Masters { family: self, means })
    }
}

impl Family for Bernoulli {
    fn parameter_count(&self, k: usize) -> usize {
        k * self.column_count
    }

    /// With these chances, each bit that differs from the centre costs the same.
    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Rc<dyn Components> {
        let blur = |&row: &usize| {
            let mut master = vec![0.25; self.column_count];
            data.bits().ones(row).for_each(|column| master[column] = 0.75);
            master
        };
        self.masters(rows.iter().map(blur).collect())
    }

    fn start(&self, _: &DataSet, k: usize, init: &Init, random: &mut Random) -> Result<Rc<dyn Components>> {
        if let Init::Given(given) = init {
            if given.covariances.is_some() {
                return Err(Error::option("init.covariances", text!(option::not_for_bits)));
            }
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

    /// Rows of many bits belong almost wholly to one component, and change sides only a few at a time.
    fn first_iterations(&self) -> usize {
        45
    }
}

impl Components for Masters {
    fn scorer<'a>(&'a self, data: &'a DataSet) -> Box<dyn Scorer + 'a> {
        Box::new(BitScorer::new(&self.means, data.bits().clone()))
    }

    fn tally(self: Rc<Self>, data: &DataSet, _: &Hold) -> Box<dyn Tally> {
        let patterns = Lookup::zeros(data.bits().pattern_count(), self.means.len());
        Box::new(Ink { old: self, bits: data.bits().clone(), patterns })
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
    fn with_numbers(&self, data: &DataSet, numbers: &[Vec<f64>], _: &[f64]) -> Result<Rc<dyn Components>> {
        let least = self.family.pseudo_count / (data.row_count() as f64 + 2.0 * self.family.pseudo_count);
        let master =
            |chances: &Vec<f64>| chances.iter().map(|chance| chance.clamp(least, 1.0 - least)).collect();
        Ok(self.family.masters(numbers.iter().map(master).collect()))
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(Fitted(self.means.clone()))
    }
}

struct Ink {
    old: Rc<Masters>,
    bits: Arc<Bits>,
    /// For each pattern and component, Σₙ γₙₖ over the rows that have the pattern.
    patterns: Lookup,
}

impl Tally for Ink {
    fn add(&mut self, _: &DataSet, block: usize, responsibilities: &[Lanes]) {
        let mut shares = vec![Pair::ZERO; responsibilities.len().div_ceil(2)];
        for (lane, row) in rows_of(&self.bits, block) {
            for (share, lanes) in bytemuck::cast_slice_mut(&mut shares).iter_mut().zip(responsibilities) {
                *share = lanes.rows()[lane];
            }
            self.patterns.add_to_lines(self.bits.patterns_of(row), &shares);
        }
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ, with the pseudo-counts added above and below.
    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Rc<dyn Components>> {
        let (family, mut means) = (self.old.family, self.old.means.clone());
        let mut ones = Lookup::zeros(family.column_count, counts.len());
        for pattern in 0..self.bits.pattern_count() {
            ones.add_to_lines(self.bits.columns_of(pattern), self.patterns.line(pattern));
        }
        for (k, (master, count)) in means.iter_mut().zip(counts).enumerate() {
            let rows = count + 2.0 * family.pseudo_count;
            if rows > 0.0 && !hold.means.contains(&k) {
                for (chance, ones) in master.iter_mut().zip(ones.across_lines_mut(k)) {
                    let share = (*ones + family.pseudo_count) / rows;
                    // Rounding can take it just past 1. `min` would be a slow call here.
                    *chance = if share < 1.0 { share } else { 1.0 };
                }
            }
        }
        Ok(family.masters(means))
    }
}

/// ln pₖ(x) = Σᵢ ln(1 − μₖᵢ) + Σ over the inked columns of ln(μₖᵢ / (1 − μₖᵢ)), so only ink costs time.
struct BitScorer {
    bits: Arc<Bits>,
    /// The first sum: each component's log density for a row of zeros.
    blank: Vec<f64>,
    /// The second sum, over the columns of each pattern.
    patterns: Lookup,
    inked: Vec<Pair>,
}

impl BitScorer {
    fn new(masters: &[Vec<f64>], bits: Arc<Bits>) -> Self {
        let k = masters.len();
        let blank = masters.iter().map(|master| log_chance_of_blank(master)).collect();
        let mut log_odds = Lookup::zeros(bits.column_count(), k);
        for (component, master) in masters.iter().enumerate() {
            log_odds.across_lines_mut(component).zip(master).for_each(|(place, &chance)| *place = chance);
        }
        for chances in log_odds.pairs_mut() {
            *chances = (*chances / (Pair::ONE - *chances))
                .ln()
                .fast_max(both(IMPOSSIBLE))
                .fast_min(both(-IMPOSSIBLE));
        }
        let mut patterns = Lookup::zeros(bits.pattern_count(), k);
        for pattern in 0..bits.pattern_count() {
            log_odds.sum_lines(bits.columns_of(pattern), patterns.line_mut(pattern));
        }
        Self { bits, blank, patterns, inked: vec![Pair::ZERO; k.div_ceil(2)] }
    }
}

impl Scorer for BitScorer {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        for (lane, row) in rows_of(&self.bits, block) {
            self.patterns.sum_lines(self.bits.patterns_of(row), &mut self.inked);
            let inked: &[f64] = bytemuck::cast_slice(&self.inked);
            for ((out, blank), inked) in out.iter_mut().zip(&self.blank).zip(inked) {
                out.rows_mut()[lane] = blank + inked;
            }
        }
    }
}

/// The lane and the index of each row in a block.
fn rows_of(bits: &Bits, block: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..BLOCK).zip(block * BLOCK..bits.row_count())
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

/// The logarithms of the chances of a 0 and of a 1.
fn log_chances(chance: f64) -> [f64; 2] {
    Pair::from_array([1.0 - chance, chance]).ln().max(both(IMPOSSIBLE)).to_array()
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

    fn covariance(&self, component: usize) -> Vec<f64> {
        let master = &self.0[component];
        crate::math::linear::square(master.len(), &|i, j| {
            if i == j { master[i] * (1.0 - master[i]) } else { 0.0 }
        })
    }

    fn parameter_count(&self) -> usize {
        self.0.len() * self.0[0].len()
    }

    fn scorer(&self, table: &dyn Table) -> Result<Box<dyn Scorer + '_>> {
        Ok(Box::new(BitScorer::new(&self.0, Bits::read(table)?)))
    }

    fn check_value(&self, row: usize, column: usize, value: f64) -> Result<()> {
        check_bit(row, column, value)
    }

    /// Within one component the columns are independent, so a hidden bit's expected value is its chance.
    fn completion(&self, hidden: Vec<bool>) -> Completion<'_> {
        let logs: Vec<[f64; 2]> = self.0.iter().flatten().map(|&chance| log_chances(chance)).collect();
        Box::new(move |component, row| {
            let mut log_density = 0.0;
            for (column, value) in row.iter_mut().enumerate() {
                if hidden[column] {
                    *value = self.0[component][column];
                } else {
                    log_density += logs[component * hidden.len() + column][*value as usize];
                }
            }
            log_density
        })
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
#[cfg_attr(
    feature = "typescript",
    tsify(type = "{ covariance?: never; covariances?: never; precisionsCholesky?: never }")
)]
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
