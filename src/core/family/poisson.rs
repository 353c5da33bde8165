//! Poisson components, for counts: pₖ(x) = Πⱼ λₖⱼ^xⱼ e^(−λₖⱼ) / xⱼ!, over the columns that are not gaps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use special::Gamma;

use super::ones::IMPOSSIBLE;
use super::{Kind, Shared};
use crate::data::table::check_size;
use crate::data::{DataSet, Input, Layout, Points, Units, Values, limits};
use crate::em::team::{pack, unpack};
use crate::em::{Components, Family, Hold, Init, Model, Problem, Purpose, Scorer, Support, Tally, Verdict};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes, Pair};
use crate::{Error, Message, Result, Warning};

/// Past this, rounding in x ln λ would show in the log-likelihood.
const LARGEST: f64 = 1e12;

/// EM never leaves a rate of 0, so each component of a start has seen this much more of each column.
const HEAD_START: f64 = 0.5;

/// A count is far if it is this many times the next largest. A component needs this many rows to be a group.
const FAR: f64 = 4.0;
const LEAST_ROWS: f64 = 2.5;

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    takes: &[],
    check: |_, _| Ok(()),
    prepare: |_, input| {
        let data = DataSet::new(Layout::Points(read(input)?), Units::default(), input);
        let column_count = input.table.column_count();
        let far_values = (0..column_count).filter_map(|column| far_value(&data, column)).collect();
        Ok(Problem { family: Arc::new(Poisson { column_count, far_values }), data })
    },
    given: |_, shared, _| Ok(Arc::new(Fitted::new(shared.means).map_err(Error::of_option("means"))?)),
};

/// The counts, and in one more column Σⱼ ln xⱼ!, which no parameter changes.
fn read(input: Input) -> Result<Arc<Points>> {
    check_size(input.table, &limits::NUMBERS)?;
    let log_factorial = |count: f64| Gamma::ln_gamma(count + 1.0).0;
    let small: Vec<f64> = (0..64).map(|count| log_factorial(count.into())).collect();
    let (mut points, mut cells) =
        (Points::with_room(input.row_count(), input.table.column_count() + 1), vec![]);
    input.for_each_row(false, |row, values, _| {
        let mut sum = 0.0;
        for (column, &found) in values.iter().enumerate().filter(|cell| cell.1.is_finite()) {
            if found.trunc() != found || !(0.0..=LARGEST).contains(&found) {
                return Err(Error::NotCount { row, column, found });
            }
            sum += small.get(found as usize).copied().unwrap_or_else(|| log_factorial(found));
        }
        cells.clear();
        cells.extend(values.iter().chain([&sum]));
        points.push(input, row, &cells)
    })?;
    Ok(points.into())
}

/// The row, the column and the value of a column's largest count, if it and those equal to it are far above the others.
fn far_value(data: &DataSet, column: usize) -> Option<(usize, usize, f64)> {
    let counts = data.points().column(column);
    let most_under = |limit: f64| counts.iter().copied().filter(|&count| count < limit).reduce(f64::max);
    let largest = most_under(f64::INFINITY)?;
    let row = counts.iter().position(|&count| count == largest)?;
    (largest > FAR * (most_under(largest)? + 2.0))
        .then(|| (data.weights().map_or(row, |weights| weights.origin(row)), column, largest))
}

#[derive(Clone)]
struct Poisson {
    column_count: usize,
    far_values: Arc<[(usize, usize, f64)]>,
}

impl Poisson {
    fn rates(&self, rates: Vec<Vec<f64>>) -> Arc<dyn Components> {
        Arc::new(Rates { family: self.clone(), fitted: Fitted(rates) })
    }
}

struct Rates {
    family: Poisson,
    fitted: Fitted,
}

impl Family for Poisson {
    fn parameter_count(&self, k: usize) -> usize {
        k * self.column_count
    }

    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        let count = |column: usize, x: f64| if x.is_nan() { typical(data, column) } else { x };
        let rates = |&row: &usize| {
            (0..self.column_count)
                .zip(data.points().row(row))
                .map(|(j, x)| count(j, x) + HEAD_START)
                .collect()
        };
        self.rates(rows.iter().map(rates).collect())
    }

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
        let rates = given.means.expect_rows(k, self.column_count).and_then(Fitted::new);
        Ok(self.rates(rates.map_err(Error::of_option("init.means"))?.0))
    }

    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components> {
        self.rates(unpack(packed))
    }

    fn first_iterations(&self) -> usize {
        20
    }
}

/// The median of a column's first counts.
fn typical(data: &DataSet, column: usize) -> f64 {
    let blocks = 0..data.row_count().div_ceil(BLOCK);
    let counts = blocks.flat_map(|block| *data.points().block(block)[column].rows()).filter(|x| !x.is_nan());
    let mut first = Values::new(counts.take(25).collect(), None);
    if first.values.is_empty() { 0.0 } else { first.median() }
}

/// λₖⱼ, the mean count of component k in column j. Counts have no units to convert.
#[derive(Clone)]
pub struct Fitted(Vec<Vec<f64>>);

impl Fitted {
    fn new(rates: Vec<Vec<f64>>) -> std::result::Result<Self, Message> {
        let in_range = rates.iter().flatten().all(|rate| (0.0..=2.0 * LARGEST).contains(rate));
        in_range.then_some(Self(rates)).ok_or_else(|| text!(option::rates))
    }

    fn scorer_of(&self, points: Arc<Points>) -> Box<dyn Scorer> {
        let with_logs =
            |rates: &Vec<f64>| rates.iter().map(|&rate| (rate, rate.ln().max(IMPOSSIBLE))).collect();
        Box::new(CountScorer { rates: self.0.iter().map(with_logs).collect(), points })
    }
}

impl Components for Rates {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        self.fitted.scorer_of(data.points().clone())
    }

    fn tally(self: Arc<Self>, _: &DataSet, _: &Hold) -> Box<dyn Tally> {
        Box::new(Counts { sums: vec![[Pair::ZERO; 2]; self.fitted.parameter_count()], old: self })
    }

    fn cost(&self) -> usize {
        16 + 2 * self.family.column_count
    }

    /// In their roots, counts of any size vary equally.
    fn numbers(&self) -> Vec<Vec<f64>> {
        self.fitted.0.iter().map(|rates| rates.iter().map(|rate| rate.sqrt()).collect()).collect()
    }

    fn with_numbers(&self, _: &DataSet, numbers: &[Vec<f64>], _: &[f64]) -> Result<Arc<dyn Components>> {
        Ok(self
            .family
            .rates(numbers.iter().map(|roots| roots.iter().map(|root| root * root).collect()).collect()))
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.fitted.0)
    }

    fn least_part(&self, _: &DataSet) -> usize {
        1
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(self.fitted.clone())
    }

    /// A far count goes to the component with the highest rate.
    fn warnings(&self, weights: &[f64]) -> Vec<Warning> {
        let warning = |&(row, column, value): &(usize, usize, f64)| {
            let component = (0..weights.len())
                .max_by(|&a, &b| self.fitted.0[a][column].total_cmp(&self.fitted.0[b][column]))?;
            Some(Warning::FarValue { component, row, column, value })
        };
        self.family.far_values.iter().filter_map(warning).collect()
    }
}

struct CountScorer {
    /// λ and ln λ.
    rates: Vec<Vec<(f64, f64)>>,
    points: Arc<Points>,
}

impl Scorer for CountScorer {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        let (block, has_gaps) = (self.points.block(block), self.points.has_gaps());
        for (out, rates) in out.iter_mut().zip(&self.rates) {
            let mut sum = block[rates.len()] * -1.0;
            for (&x, &(rate, log_rate)) in block.iter().zip(rates) {
                let term = x * log_rate - rate;
                sum += if has_gaps { term.or(0.0) } else { term };
            }
            *out = sum;
        }
    }
}

struct Counts {
    old: Arc<Rates>,
    /// For each column and component, Σₙ γₙₖ xₙⱼ, and Σₙ γₙₖ over the gaps.
    sums: Vec<[Pair; 2]>,
}

impl Tally for Counts {
    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]) {
        let points = data.points();
        for (sums, x) in self.sums.chunks_mut(responsibilities.len()).zip(points.block(block)) {
            let mut add = |at: usize, values: Lanes| {
                sums.iter_mut()
                    .zip(responsibilities)
                    .for_each(|(sums, &shares)| sums[at] += (shares * values).fold())
            };
            if points.has_gaps() {
                add(0, x.or(0.0));
                add(1, x.gaps());
            } else {
                add(0, *x);
            }
        }
    }

    fn sums(&mut self) -> Vec<&mut [f64]> {
        vec![bytemuck::cast_slice_mut(&mut self.sums)]
    }

    /// λₖⱼ = Σₙ γₙₖ xₙⱼ / Σₙ γₙₖ, over the rows that have column j. With no such rows it stays as it was.
    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        let (mut rates, extra) =
            (self.old.fitted.0.clone(), if hold.purpose == Purpose::Start { HEAD_START } else { 0.0 });
        for (column, sums) in self.sums.chunks(counts.len()).enumerate() {
            for ((rates, [events, gaps]), &count) in rates.iter_mut().zip(sums).zip(counts) {
                if let Some(rows) = super::seen_rows(count, gaps.reduce_add()) {
                    rates[column] = events.reduce_add() / rows + extra / rows.max(1.0);
                }
            }
        }
        Ok(self.old.family.rates(rates))
    }

    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        let verdict = |&rows: &f64| Verdict {
            support: (rows > LEAST_ROWS).then(Support::default),
            ..Verdict::sound(rows)
        };
        counts.iter().map(verdict).collect()
    }
}

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        &self.0
    }

    fn variances(&self, component: usize) -> Vec<f64> {
        self.0[component].clone()
    }

    fn parameter_count(&self) -> usize {
        self.0.len() * self.0[0].len()
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        Ok(self.scorer_of(read(input)?))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        for (count, &rate) in row.iter_mut().zip(&self.0[component]) {
            *count = rand_distr::Poisson::new(rate).map_or(0.0, |counts| random.draw(counts));
        }
    }
}

/// The rates are the `means`, so a saved model has no field of its own.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(type = "NoCovariances"))]
pub struct SavedRates {}

impl Fitted {
    pub(super) fn save(&self) -> SavedRates {
        SavedRates {}
    }
}

impl SavedRates {
    pub(super) fn restore(self, shared: Shared) -> Result<Fitted> {
        Fitted::new(shared.means).map_err(Error::of_field("means"))
    }
}
