//! Bernoulli components: pₖ(x) = Πᵢ μₖᵢ^xᵢ (1 − μₖᵢ)^(1 − xᵢ).

use std::sync::Arc;

use super::{Completion, FamilyName, Model, Publish, Stored, read_means};
use crate::data::bits::check_bit;
use crate::data::table::check_size;
use crate::data::{Bits, Table, limits};
use crate::em::{Family, Hold, Scorer, Start};
use crate::math::lookup::Lookup;
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes, Pair};
use crate::search::Explore;
use crate::{Error, Result};

/// Stands for ln 0. It is low enough to outweigh any evidence, and being finite it keeps 0 · ln 0 at 0
/// and gives a row that no component can produce to those that it contradicts least.
const IMPOSSIBLE: f64 = -1e5;

/// μₖᵢ, the chance that component k has a 1 in column i. Drawn in grey, each μₖ is a master image.
#[derive(Clone)]
pub struct Masters(pub Vec<Vec<f64>>);

/// Bernoulli components, being fitted to rows of bits.
pub struct Bernoulli {
    bits: Arc<Bits>,
    /// Each component sees this many imaginary ones, and as many zeros, in each column.
    pseudo_count: f64,
}

impl Bernoulli {
    pub const DEFAULT_PSEUDO_COUNT: f64 = 0.1;

    /// Refuses a fit that is past the limits, without reading a row.
    pub fn check_size(table: &dyn Table, k: usize) -> Result<()> {
        check_size(table, &limits::BITS)?;
        limits::MEANS.check(&[k, table.column_count()])
    }

    pub fn new(table: &dyn Table, k: usize, pseudo_count: f64) -> Result<Self> {
        Self::check_size(table, k)?;
        Ok(Self { bits: Bits::read(table)?, pseudo_count })
    }
}

impl Family for Bernoulli {
    type Components = Masters;
    /// For each pattern and component, Σₙ γₙₖ over the rows that have the pattern.
    type Tally = Lookup;

    fn row_count(&self) -> usize {
        self.bits.row_count()
    }

    fn cost(&self) -> usize {
        16 + self.bits.column_count() / 8
    }

    fn scorer<'a>(&'a self, masters: &'a Masters) -> Box<dyn Scorer + 'a> {
        Box::new(BitScorer::new(masters, self.bits.clone()))
    }

    fn empty_tally(&self, masters: &Masters, _hold: &Hold) -> Lookup {
        Lookup::zeros(self.bits.pattern_count(), masters.0.len())
    }

    fn add(&self, tally: &mut Lookup, block: usize, responsibilities: &[Lanes]) {
        let mut shares = vec![Pair::ZERO; responsibilities.len().div_ceil(2)];
        for (lane, row) in rows_of(&self.bits, block) {
            for (share, lanes) in bytemuck::cast_slice_mut(&mut shares).iter_mut().zip(responsibilities) {
                *share = lanes.rows()[lane];
            }
            tally.add_to_lines(self.bits.patterns_of(row), &shares);
        }
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ, with the pseudo-counts added above and below.
    fn refit(&self, old: &Masters, tally: &Lookup, counts: &[f64], hold: &Hold) -> Result<Masters> {
        let mut ones = Lookup::zeros(self.bits.column_count(), counts.len());
        for pattern in 0..self.bits.pattern_count() {
            ones.add_to_lines(self.bits.columns_of(pattern), tally.line(pattern));
        }
        let mut masters = old.clone();
        for (k, (master, count)) in masters.0.iter_mut().zip(counts).enumerate() {
            let rows = count + 2.0 * self.pseudo_count;
            if rows > 0.0 && !hold.means.contains(&k) {
                for (chance, ones) in master.iter_mut().zip(ones.across_lines_mut(k)) {
                    let share = (*ones + self.pseudo_count) / rows;
                    // Rounding can take it just past 1. `min` would be a slow call here.
                    *chance = if share < 1.0 { share } else { 1.0 };
                }
            }
        }
        Ok(masters)
    }

    /// The pseudo-count times Σ [ln μ + ln(1 − μ)].
    fn log_prior(&self, masters: &Masters) -> f64 {
        // One logarithm serves eight columns. Only a pseudo-count too small to matter can reach the clamp.
        let factor = |chance: &f64| {
            let variance = chance * (1.0 - chance);
            if variance > 1e-38 { variance } else { 1e-38 }
        };
        let log_product = |chances: &[f64]| chances.iter().map(factor).product::<f64>().ln();
        let total = |master: &Vec<f64>| master.chunks(8).map(log_product).sum::<f64>();
        self.pseudo_count * masters.0.iter().map(total).sum::<f64>()
    }

    fn same_rows(&self, a: usize, b: usize) -> bool {
        self.bits.patterns_of(a) == self.bits.patterns_of(b)
    }

    /// With these chances, each bit that differs from the centre costs the same.
    fn centred_on(&self, rows: &[usize]) -> Masters {
        let blur = |&row: &usize| {
            let mut master = vec![0.25; self.bits.column_count()];
            self.bits.ones(row).for_each(|column| master[column] = 0.75);
            master
        };
        Masters(rows.iter().map(blur).collect())
    }

    fn random_start(&self, k: usize, random: &mut Random) -> Result<Masters> {
        let noise = |_| (0..self.bits.column_count()).map(|_| 0.25 + 0.5 * random.uniform()).collect();
        Ok(Masters((0..k).map(noise).collect()))
    }

    fn book_start(&self, k: usize, random: &mut Random) -> Result<Masters> {
        let mut masters = self.random_start(k, random)?;
        for master in &mut masters.0 {
            let total: f64 = master.iter().sum();
            master.iter_mut().for_each(|chance| *chance /= total);
        }
        Ok(masters)
    }

    fn given_start(&self, k: usize, start: &Start) -> Result<Masters> {
        if start.covariances.is_some() {
            return Err(Error::option("init.covariances", "has no meaning for the Bernoulli family"));
        }
        let means = read_means(&start.means, k, self.bits.column_count());
        means.and_then(Masters::checked).map_err(|problem| Error::option("init.means", problem))
    }
}

impl Explore for Bernoulli {
    /// Rows of many bits belong almost wholly to one component, and change sides only a few at a time.
    const FIRST_ITERATIONS: usize = 45;

    fn column_count(&self) -> usize {
        self.bits.column_count()
    }

    fn subset(&self, rows: &[usize]) -> Self {
        Self { bits: Arc::new(self.bits.subset(rows)), ..*self }
    }

    fn parameter_count(&self, k: usize) -> usize {
        k * self.bits.column_count()
    }

    fn numbers(&self, masters: &Masters) -> Vec<Vec<f64>> {
        masters.0.clone()
    }

    /// No M step gives a chance nearer to 0 or 1 than these.
    fn components(&self, numbers: &[Vec<f64>], _weights: &[f64]) -> Result<Masters> {
        let least = self.pseudo_count / (self.row_count() as f64 + 2.0 * self.pseudo_count);
        let master =
            |chances: &Vec<f64>| chances.iter().map(|chance| chance.clamp(least, 1.0 - least)).collect();
        Ok(Masters(numbers.iter().map(master).collect()))
    }
}

impl Publish for Bernoulli {
    fn publish(&self, masters: &Masters) -> Arc<dyn Model> {
        Arc::new(masters.clone())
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
    fn new(masters: &Masters, bits: Arc<Bits>) -> Self {
        let k = masters.0.len();
        let blank = masters.0.iter().map(|master| log_chance_of_blank(master)).collect();
        let mut log_odds = Lookup::zeros(bits.column_count(), k);
        for (component, master) in masters.0.iter().enumerate() {
            log_odds.across_lines_mut(component).zip(master).for_each(|(place, &chance)| *place = chance);
        }
        for chances in log_odds.pairs_mut() {
            *chances = (*chances / (Pair::ONE - *chances))
                .ln()
                .fast_max(Pair::splat(IMPOSSIBLE))
                .fast_min(Pair::splat(-IMPOSSIBLE));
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
    Pair::from_array([1.0 - chance, chance]).ln().max(Pair::splat(IMPOSSIBLE)).to_array()
}

impl Masters {
    pub fn checked(means: Vec<Vec<f64>>) -> std::result::Result<Self, String> {
        let in_range = means.iter().flatten().all(|chance| (0.0..=1.0).contains(chance));
        in_range.then_some(Self(means)).ok_or_else(|| "must be chances between 0 and 1".into())
    }

    pub fn restore(means: Vec<Vec<f64>>, stored: &Stored) -> std::result::Result<Self, String> {
        if stored.covariances.is_some() || !stored.ignored_columns.is_empty() {
            return Err("a Bernoulli model has no covariances or ignored columns".into());
        }
        Self::checked(means).map_err(|problem| format!("\"means\" {problem}"))
    }
}

impl Model for Masters {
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
        Ok(Box::new(BitScorer::new(self, Bits::read(table)?)))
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

    fn store(&self) -> Stored {
        Stored {
            family: FamilyName::Bernoulli,
            means: self.0.clone().into(),
            covariance: None,
            covariances: None,
            precisions_cholesky: None,
            ignored_columns: vec![],
        }
    }
}
