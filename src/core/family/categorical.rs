//! Categorical components, or latent classes: pₖ(x) = Πⱼ θₖⱼ(xⱼ), over the columns that are not gaps.
//!
//! A row is kept as bits, one for each category of each column. A gap sets none, and so drops out of every sum.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ones::{least_part, IMPOSSIBLE, OnesScorer, OnesTally, rows_of};
use super::{Details, Kind, Shared, required};
use crate::data::categories::Categories;
use crate::data::{Array, Bits, Cell, DataSet, Input, Layout, Units, limits};
use crate::em::team::{pack, unpack};
use crate::em::{Components, Family, Hold, Init, Model, Problem, Purpose, Scorer, Tally};
use crate::math::Lanes;
use crate::math::lookup::Lookup;
use crate::math::random::{Random, running_totals};
use crate::{Error, Message, Result};

/// It leaves the fit at the maximum of the likelihood to about three places, and no answer impossible.
const DEFAULT_PSEUDO_COUNT: f64 = 0.001;

/// EM hardly leaves a chance near 0, so in each column a start has at least this many imaginary rows, and a leap
/// ends at no less than this chance.
const HEAD_START: f64 = 1.0;
const LEAST_CHANCE: f64 = 1e-9;

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    takes: &["categories", "probabilities"],
    check: |_, _| Ok(()),
    prepare: |options, input| {
        let (categories, bits) = Categories::learn(input)?;
        let pseudo_count = options.regularization.unwrap_or(DEFAULT_PSEUDO_COUNT) * input.boost();
        let family = Categorical {
            categories: categories.into(),
            pseudo_count,
            given: options.details.clone().into(),
        };
        Ok(Problem {
            family: Arc::new(family),
            data: DataSet::new(Layout::Bits(bits), Units::default(), input),
        })
    },
    given: |options, shared, _| {
        let Details { categories, probabilities, .. } = options.details;
        let (categories, chances) =
            (required("categories", categories.clone())?, required("probabilities", probabilities.as_ref())?);
        Ok(Arc::new(Fitted::given(categories, chances, &shared, &|name, problem| {
            Error::option(name, problem)
        })?))
    },
};

#[derive(Clone)]
struct Categorical {
    categories: Arc<Categories>,
    /// Each component sees this many imaginary rows of each category.
    pseudo_count: f64,
    given: Arc<Details>,
}

/// θₖⱼ(c) for each component, with the categories of all columns end to end.
struct Classes {
    family: Categorical,
    chances: Vec<Vec<f64>>,
}

impl Categorical {
    /// The components whose chances are in proportion to these, in each column.
    fn classes(&self, mut odds: Vec<Vec<f64>>) -> Arc<dyn Components> {
        for odds in &mut odds {
            for column in self.categories.spans() {
                let total: f64 = odds[column.clone()].iter().sum();
                odds[column].iter_mut().for_each(|odds| *odds /= total);
            }
        }
        Arc::new(Classes { family: self.clone(), chances: odds })
    }

    /// The chances of a given start, for the categories that the rows have. One that it lacks is rare.
    fn given_odds(&self, k: usize) -> Result<Vec<Vec<f64>>> {
        let refuse = |name: &str, problem| Error::option(&format!("init.{name}"), problem);
        let own = &self.categories.of_column;
        let shared = Shared { means: vec![vec![0.0; own.len()]; k], ignored_columns: &[] };
        let chances = required("init.probabilities", self.given.probabilities.as_ref())?;
        let given =
            Fitted::given(self.given.categories.clone().unwrap_or(own.clone()), chances, &shared, &refuse)?;
        let bits = own.iter().enumerate().flat_map(|(j, cells)| cells.iter().map(move |cell| (j, cell)));
        let bits: Vec<Option<usize>> =
            bits.map(|(column, cell)| given.categories.bit(column, cell)).collect();
        let odds = |chances: &Vec<f64>| {
            bits.iter()
                .map(|bit| bit.map_or(LEAST_CHANCE, |bit| chances[bit].max(f64::MIN_POSITIVE)))
                .collect()
        };
        Ok(given.chances.iter().map(odds).collect())
    }
}

impl Family for Categorical {
    fn parameter_count(&self, k: usize) -> usize {
        k * (self.categories.count() - self.categories.of_column.len())
    }

    fn check(&self, k: usize) -> Result<()> {
        limits::CHANCES.check(&[k, self.categories.count()])
    }

    /// With these odds, each answer that differs from the centre's costs the same.
    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        let blur = |&row: &usize| {
            let mut odds = vec![1.0; self.categories.count()];
            data.bits().ones(row).for_each(|category| odds[category] = 3.0);
            odds
        };
        self.classes(rows.iter().map(blur).collect())
    }

    fn start(&self, _: &DataSet, k: usize, init: &Init, random: &mut Random) -> Result<Arc<dyn Components>> {
        let noise = |_| (0..self.categories.count()).map(|_| 0.05 + random.uniform()).collect();
        Ok(self.classes(if let Init::Given(_) = init {
            self.given_odds(k)?
        } else {
            (0..k).map(noise).collect()
        }))
    }

    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components> {
        Arc::new(Classes { family: self.clone(), chances: unpack(packed) })
    }

    fn first_iterations(&self) -> usize {
        30
    }
}

impl Components for Classes {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        Box::new(scorer(&self.chances, data.bits().clone()))
    }

    fn tally(self: Arc<Self>, data: &DataSet, _: &Hold) -> Box<dyn Tally> {
        Box::new(Answers { ones: OnesTally::new(data.bits().clone(), self.chances.len()), old: self })
    }

    /// The pseudo-count times Σ ln θ.
    fn log_prior(&self) -> f64 {
        self.family.pseudo_count * self.chances.iter().flatten().map(|&chance| log(chance)).sum::<f64>()
    }

    fn cost(&self) -> usize {
        16 + self.family.categories.of_column.len()
    }

    /// In their roots, small chances move as far as large ones.
    fn numbers(&self) -> Vec<Vec<f64>> {
        self.chances.iter().map(|chances| chances.iter().map(|chance| chance.sqrt()).collect()).collect()
    }

    fn with_numbers(&self, _: &DataSet, numbers: &[Vec<f64>], _: &[f64]) -> Result<Arc<dyn Components>> {
        let odds = |roots: &Vec<f64>| roots.iter().map(|root| (root * root).max(LEAST_CHANCE)).collect();
        Ok(self.family.classes(numbers.iter().map(odds).collect()))
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.chances)
    }

    fn least_part(&self, data: &DataSet) -> usize {
        least_part(data.bits())
    }

    fn publish(&self) -> Arc<dyn Model> {
        Arc::new(Fitted::new(self.family.categories.clone(), self.chances.clone()))
    }
}

fn log(chance: f64) -> f64 {
    chance.ln().max(IMPOSSIBLE)
}

fn scorer(chances: &[Vec<f64>], bits: Arc<Bits>) -> OnesScorer {
    let mut logs = Lookup::zeros(bits.column_count(), chances.len());
    for (k, chances) in chances.iter().enumerate() {
        logs.across_lines_mut(k).zip(chances).for_each(|(place, &chance)| *place = log(chance));
    }
    OnesScorer::new(bits, vec![0.0; chances.len()], &logs)
}

struct Answers {
    old: Arc<Classes>,
    ones: OnesTally,
}

impl Tally for Answers {
    fn add(&mut self, _: &DataSet, block: usize, responsibilities: &[Lanes]) {
        self.ones.add(block, responsibilities);
    }

    fn sums(&mut self) -> Vec<&mut [f64]> {
        self.ones.sums()
    }

    /// θₖⱼ(c) is in proportion to Σₙ γₙₖ over the rows with that answer, plus the pseudo-count. With no answers at all, a
    /// column stays as it was.
    fn refit(&self, _: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        let (Classes { family, chances }, mut ones) = (&*self.old, self.ones.by_column());
        let least = if hold.purpose == Purpose::Start { HEAD_START } else { 0.0 };
        let odds = |(k, old): (usize, &Vec<f64>)| {
            let mut odds: Vec<f64> = ones.across_lines_mut(k).map(|ones| *ones).collect();
            for column in family.categories.spans() {
                let (extra, odds) =
                    (family.pseudo_count.max(least / column.len() as f64), &mut odds[column.clone()]);
                odds.iter_mut().for_each(|odds| *odds += extra);
                if odds.iter().all(|&odds| odds == 0.0) {
                    odds.copy_from_slice(&old[column]);
                }
            }
            odds
        };
        Ok(family.classes(chances.iter().enumerate().map(odds).collect()))
    }
}

pub struct Fitted {
    categories: Arc<Categories>,
    chances: Vec<Vec<f64>>,
    /// Categories have no mean, so these are the indexes of the most likely ones.
    modes: Vec<Vec<f64>>,
}

/// The first of the most likely categories in a span.
fn mode(span: Range<usize>, chance: &dyn Fn(usize) -> f64) -> f64 {
    let likeliest = span.clone().rev().map(|bit| (bit, chance(bit))).max_by(|a, b| a.1.total_cmp(&b.1));
    likeliest.map_or(0, |(bit, _)| bit - span.start) as f64
}

impl Fitted {
    fn new(categories: Arc<Categories>, chances: Vec<Vec<f64>>) -> Self {
        let modes =
            |chances: &Vec<f64>| categories.spans().map(|span| mode(span, &|bit| chances[bit])).collect();
        Self { modes: chances.iter().map(modes).collect(), categories, chances }
    }

    fn given(
        categories: Vec<Vec<Cell>>,
        chances: &Array,
        Shared { means, .. }: &Shared,
        refuse: &dyn Fn(&str, Message) -> Error,
    ) -> Result<Self> {
        let columns = means[0].len();
        let categories =
            Categories::new(categories).filter(|categories| categories.of_column.len() == columns);
        let categories =
            categories.ok_or_else(|| refuse("categories", text!(option::categories, columns)))?;
        let of_column =
            |(span, given): (Range<usize>, &Array)| crate::em::init::read_weights(given, span.len()).ok();
        let of_component = |given: &Array| {
            let chances: Option<Vec<_>> = categories.spans().zip(given.items()).map(of_column).collect();
            Some(chances.filter(|_| given.items().len() == columns)?.concat())
        };
        let chances: Option<Vec<_>> = chances.items().iter().map(of_component).collect();
        let chances = chances.filter(|chances| chances.len() == means.len());
        let chances = chances
            .ok_or_else(|| refuse("probabilities", text!(option::probabilities, k = means.len(), columns)))?;
        Ok(Self::new(categories.into(), chances))
    }
}

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        &self.modes
    }

    fn variances(&self, _: usize) -> Vec<f64> {
        vec![0.0; self.modes[0].len()]
    }

    fn categories(&self, component: usize, column: usize) -> Option<(&[Cell], &[f64])> {
        Some((&self.categories.of_column[column], &self.chances[component][self.categories.span(column)]))
    }

    fn parameter_count(&self) -> usize {
        self.chances.len() * (self.categories.count() - self.categories.of_column.len())
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        let scorer = scorer(&self.chances, self.categories.read(input)?);
        Ok(Box::new(Guesser {
            scorer,
            categories: self.categories.clone(),
            chances: self.chances.clone(),
            block: 0,
        }))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        for (cell, span) in row.iter_mut().zip(self.categories.spans()) {
            *cell = random.weighted_index(&running_totals(&self.chances[component][span])) as f64;
        }
    }
}

/// Guesses that a cell has its own category, and a gap the most likely one.
struct Guesser {
    scorer: OnesScorer,
    categories: Arc<Categories>,
    chances: Vec<Vec<f64>>,
    block: usize,
}

impl Scorer for Guesser {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.block = block;
        self.scorer.log_densities(block, out);
    }

    fn guess(&mut self, responsibilities: &[Lanes], put: &mut dyn FnMut(usize, Lanes)) {
        let bits = &self.scorer.bits;
        let mut rows: Vec<_> = rows_of(bits, self.block).map(|(_, row)| bits.ones(row).peekable()).collect();
        for (column, span) in self.categories.spans().enumerate() {
            let mut guesses = Lanes::ZERO;
            for (lane, ones) in rows.iter_mut().enumerate() {
                let shares = || responsibilities.iter().map(|shares| shares.rows()[lane]);
                let chance =
                    |bit: usize| shares().zip(&self.chances).map(|(share, own)| share * own[bit]).sum();
                guesses.rows_mut()[lane] = match ones.next_if(|bit| span.contains(bit)) {
                    Some(bit) => (bit - span.start) as f64,
                    None => mode(span.clone(), &chance),
                };
            }
            put(column, guesses);
        }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(
    feature = "typescript",
    tsify(type = "NoCovariances & { categories: Cell[][]; probabilities: number[][][] }")
)]
pub struct SavedClasses {
    categories: Vec<Vec<Cell>>,
    probabilities: Array,
}

impl Fitted {
    pub(super) fn save(&self) -> SavedClasses {
        let nested =
            |chances: &Vec<f64>| Vec::from_iter(self.categories.spans().map(|span| chances[span].to_vec()));
        let probabilities = Vec::from_iter(self.chances.iter().map(nested)).into();
        SavedClasses { categories: self.categories.of_column.clone(), probabilities }
    }
}

impl SavedClasses {
    pub(super) fn restore(self, shared: Shared) -> Result<Fitted> {
        Fitted::given(self.categories, &self.probabilities, &shared, &|name, problem| {
            Error::of_field(name)(problem)
        })
    }
}
