//! Student-t components, whose heavy tails allow for outliers (Peel and McLachlan, 2000).
//!
//! A row is Gaussian with the covariance Σₖ / u, for a hidden u of its own from a gamma distribution with mean 1. At the
//! squared distance δ in p seen columns, the expected u is (ν + p) / (ν + δ). The M step is that of Gaussians with each
//! row's pull multiplied by it, so a far row hardly moves anything.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use special::Gamma;

use super::gaussian::{self, Bells, Completion, Gaussian, SavedGaussians, WeightedRows};
use super::{Kind, Shared, required};
use crate::data::{Array, DataSet, Input, limits};
use crate::em::{
    Components, Family, Hold, Init, Model, Placed, Problem, Purpose, Scorer, Tally, Verdict, Views,
};
use crate::math::Lanes;
use crate::math::random::Random;
use crate::{Error, Message, Result, Warning};

/// ν is learned between these. Below the first a component gains by collapsing, and at the second it is a Gaussian.
const LEARNED: [f64; 2] = [1.0, 200.0];
const GIVEN: [f64; 2] = [0.1, 1e9];
const FIRST_DEGREES: f64 = 4.0;

/// A search changes ln ν by at most this in one step.
const LONGEST_STEP: f64 = 0.7;

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    takes: &["covariance", "covariances", "ignoredColumns", "degreesOfFreedom"],
    check: |options, columns| {
        let fixed = options.degrees_of_freedom.map(|degrees| read_degrees(&degrees.into(), 1));
        fixed.transpose().map_err(Error::of_option("degreesOfFreedom"))?;
        (gaussian::KIND.check)(options, columns)
    },
    prepare: |options, input| {
        let (gaussian, given) = (Gaussian::of(options, input)?, options.details.degrees_of_freedom.clone());
        let data = gaussian.all.clone();
        Ok(Problem { family: Arc::new(Student { gaussian, fixed: options.degrees_of_freedom, given }), data })
    },
    given: |options, shared, covariances| {
        let given =
            options.details.degrees_of_freedom.clone().or(options.degrees_of_freedom.map(Array::from));
        let degrees = read_degrees(&required("degreesOfFreedom", given)?, options.k);
        let degrees = degrees.map_err(Error::of_option("degreesOfFreedom"))?;
        let bells = gaussian::Fitted::given(options.covariance, shared, covariances)?;
        Ok(Arc::new(Fitted { bells, degrees, is_learned: options.degrees_of_freedom.is_none() }))
    },
};

/// K values of ν, from one or from K.
fn read_degrees(given: &Array, k: usize) -> std::result::Result<Vec<f64>, Message> {
    let degrees = if let Array::Number(one) = given { vec![*one; k] } else { given.expect_sizes(&[k])? };
    let [least, most] = GIVEN;
    let in_range = degrees.iter().all(|degrees| (least..=most).contains(degrees));
    in_range.then_some(degrees).ok_or_else(|| text!(option::between, least, most))
}

#[derive(Clone)]
struct Student {
    gaussian: Gaussian,
    /// ν, unless it is learned.
    fixed: Option<f64>,
    /// That of a given start.
    given: Option<Array>,
}

impl Student {
    fn tails(&self, bells: Arc<Bells>, degrees: Vec<f64>) -> Arc<dyn Components> {
        let allowed = |degrees: f64| self.fixed.unwrap_or(degrees.clamp(LEARNED[0], LEARNED[1]));
        Arc::new(Tails { family: self.clone(), bells, degrees: degrees.into_iter().map(allowed).collect() })
    }
}

impl Family for Student {
    fn parameter_count(&self, k: usize) -> usize {
        self.gaussian.parameter_count(k) + if self.fixed.is_none() { k } else { 0 }
    }

    /// Their log density falls only with the logarithm of the distance, so k-means++ is not drawn to outliers.
    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        self.tails(self.gaussian.round_on(data, rows), vec![FIRST_DEGREES; rows.len()])
    }

    fn start(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Arc<dyn Components>> {
        let degrees = read_degrees(self.given.as_ref().unwrap_or(&FIRST_DEGREES.into()), k);
        let degrees = degrees.map_err(Error::of_option("init.degreesOfFreedom"))?;
        Ok(self.tails(self.gaussian.first_bells(data, k, init, random)?, degrees))
    }

    fn first_iterations(&self) -> usize {
        12
    }

    fn fits_at_once(&self) -> bool {
        false
    }

    fn has_heavy_tails(&self) -> bool {
        true
    }

    fn can_tie(&self) -> bool {
        true
    }

    fn views(&self, data: &DataSet) -> Option<Views> {
        let (views, family) = (self.gaussian.views(data)?, Arc::new(self.clone()));
        Some(Box::new(move |view, data| Problem { family: family.clone(), ..views(view, data) }))
    }
}

struct Tails {
    family: Student,
    bells: Arc<Bells>,
    /// νₖ.
    degrees: Vec<f64>,
}

impl Components for Tails {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer> {
        Box::new(TailScorer::new(self.bells.completion(data), &self.degrees))
    }

    fn tally(self: Arc<Self>, data: &DataSet, hold: &Hold) -> Box<dyn Tally> {
        let (completion, k) = (self.bells.completion(data), self.degrees.len());
        Box::new(TrustedRows {
            rows: WeightedRows::new(self.bells.clone(), Some(completion.clone()), hold),
            scorer: Rc::new(TailScorer::new(completion, &self.degrees).into()),
            old: self,
            block: vec![Lanes::ZERO; k],
            pulls: vec![0.0; k],
            slopes: vec![[0.0; 2]; k],
        })
    }

    fn cost(&self) -> usize {
        self.bells.cost() + 30
    }

    fn numbers(&self) -> Vec<Vec<f64>> {
        let with_degrees = |(numbers, degrees): (Vec<f64>, &f64)| [vec![degrees.recip()], numbers].concat();
        self.bells.numbers().into_iter().zip(&self.degrees).map(with_degrees).collect()
    }

    fn with_numbers(&self, _: &DataSet, numbers: &[Vec<f64>], weights: &[f64]) -> Result<Arc<dyn Components>> {
        let (degrees, rest): (_, Vec<_>) =
            numbers.iter().map(|own| (own[0].max(0.0).recip(), own[1..].to_vec())).unzip();
        Ok(self.family.tails(self.bells.nearest(&rest, weights)?, degrees))
    }

    fn publish(&self) -> Arc<dyn Model> {
        let (bells, degrees) = (self.bells.fitted(), self.degrees.clone());
        Arc::new(Fitted { bells, degrees, is_learned: self.family.fixed.is_none() })
    }

    fn warnings(&self, weights: &[f64]) -> Vec<Warning> {
        self.bells.diagnose(weights, vec![])
    }
}

/// ln pₖ(x) = ln Γ((ν + p) / 2) − ln Γ(ν / 2) − ½ ln |πνΣₖ| − ½ (ν + p) ln(1 + δ / ν).
struct TailScorer {
    completion: Rc<RefCell<Completion>>,
    latest: Option<usize>,
    tails: Vec<Tail>,
}

/// One component's view of the latest block.
struct Tail {
    degrees: f64,
    /// For each p that has occurred, the terms of ln p(x) and of its slope that do not depend on the row.
    constants: Vec<Option<[f64; 2]>>,
    log_densities: Lanes,
    /// The expected u.
    trust: Lanes,
    /// 2 ∂ ln p(x) / ∂ν.
    slopes: Lanes,
}

impl Tail {
    fn constants(&mut self, seen: f64) -> [f64; 2] {
        let (half, both) = (0.5 * self.degrees, 0.5 * (self.degrees + seen));
        *self.constants[seen as usize].get_or_insert_with(|| {
            let log_ratio = Gamma::ln_gamma(both).0 - Gamma::ln_gamma(half).0;
            [log_ratio - 0.5 * seen * half.ln(), both.digamma() - half.digamma() + 1.0]
        })
    }
}

impl TailScorer {
    fn new(completion: Rc<RefCell<Completion>>, degrees: &[f64]) -> Self {
        let (constants, none) = (vec![None; completion.borrow().column_count() + 1], Lanes::ZERO);
        let tail = |&degrees| Tail {
            degrees,
            constants: constants.clone(),
            log_densities: none,
            trust: none,
            slopes: none,
        };
        Self { tails: degrees.iter().map(tail).collect(), completion, latest: None }
    }

    fn move_to(&mut self, block: usize) {
        if self.latest.replace(block) == Some(block) {
            return;
        }
        let mut completion = self.completion.borrow_mut();
        completion.move_to(block);
        let seen = Lanes::splat(completion.column_count() as f64) - completion.gaps;
        for (k, tail) in self.tails.iter_mut().enumerate() {
            let [mut scale, mut slope] = tail.constants(seen.rows()[0]).map(Lanes::splat);
            for (lane, &seen) in seen.rows().iter().enumerate().filter(|_| completion.gaps != Lanes::ZERO) {
                [scale.rows_mut()[lane], slope.rows_mut()[lane]] = tail.constants(seen);
            }
            let (peak, squared) = completion.peak_and_distance(k);
            let logs = (squared * tail.degrees.recip() + 1.0).ln();
            tail.log_densities = peak + scale - (seen + tail.degrees) * logs * 0.5;
            tail.trust = (seen + tail.degrees) / (squared + tail.degrees);
            tail.slopes = slope - logs - tail.trust;
        }
    }
}

impl Scorer for TailScorer {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.move_to(block);
        out.iter_mut().zip(&self.tails).for_each(|(out, tail)| *out = tail.log_densities);
    }

    fn guess(&mut self, responsibilities: &[Lanes], put: &mut dyn FnMut(usize, Lanes)) {
        self.completion.borrow_mut().guess(responsibilities, put);
    }
}

struct TrustedRows {
    old: Arc<Tails>,
    scorer: Rc<RefCell<TailScorer>>,
    rows: WeightedRows,
    /// γₙₖ uₙₖ in the latest block, and its sum over the rows.
    block: Vec<Lanes>,
    pulls: Vec<f64>,
    /// The sums of γₙₖ times a row's slope, and times its square.
    slopes: Vec<[f64; 2]>,
}

impl Tally for TrustedRows {
    fn scorer(&self, _: &DataSet) -> Option<Box<dyn Scorer>> {
        Some(Box::new(self.scorer.clone()))
    }

    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]) {
        let mut scorer = self.scorer.borrow_mut();
        scorer.move_to(block);
        for (k, (tail, &shares)) in scorer.tails.iter().zip(responsibilities).enumerate() {
            self.block[k] = shares * tail.trust;
            self.pulls[k] += self.block[k].sum();
            self.slopes[k][0] += (shares * tail.slopes).sum();
            self.slopes[k][1] += (shares * tail.slopes * tail.slopes).sum();
        }
        self.rows.add_pulls(data, block, responsibilities, &self.block);
    }

    fn complete(&mut self, _: &[f64]) -> bool {
        let is_complete = self.rows.complete(&self.pulls);
        if !is_complete {
            self.pulls.fill(0.0);
            self.slopes.fill([0.0; 2]);
        }
        is_complete
    }

    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>> {
        let next = |((&degrees, &[slope, squares]), &count): ((&f64, &[f64; 2]), &f64)| match hold.purpose {
            Purpose::Exact if count > 0.0 => next_degrees(degrees, slope / count),
            // That step is tiny unless ν is small. This one is Newton's, with the slopes' squares as the curvature.
            Purpose::Search if squares > 0.0 => {
                degrees * (2.0 * slope / squares / degrees).clamp(-LONGEST_STEP, LONGEST_STEP).exp()
            }
            _ => degrees,
        };
        let degrees = self.old.degrees.iter().zip(&self.slopes).zip(counts).map(next).collect();
        // A start may be far too narrow, and would take many steps to grow if its pulls did not count in full.
        let counts = if hold.purpose == Purpose::Start { &self.pulls } else { counts };
        Ok(self.old.family.tails(self.rows.next(counts, &self.pulls, hold)?, degrees))
    }

    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        self.rows.verdicts(counts, &self.pulls)
    }
}

/// The M step for ν: f(ν) = ln(ν / 2) − ψ(ν / 2) falls by the mean slope. It is solved by halving.
fn next_degrees(degrees: f64, mean_slope: f64) -> f64 {
    let f = |degrees: f64| (0.5 * degrees).ln() - (0.5 * degrees).digamma();
    let ([mut low, mut high], target) = (LEARNED, f(degrees) - mean_slope);
    for _ in 0..56 {
        let middle = low.midpoint(high);
        *if f(middle) > target { &mut low } else { &mut high } = middle;
    }
    if high == LEARNED[1] { high } else { low }
}

/// Its means are the centres, and its covariances the scale matrices Σₖ.
pub struct Fitted {
    bells: gaussian::Fitted,
    degrees: Vec<f64>,
    is_learned: bool,
}

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        self.bells.means()
    }

    fn variances(&self, component: usize) -> Vec<f64> {
        self.bells.variances(component)
    }

    fn covariance_among(&self, component: usize, columns: &[usize]) -> Vec<f64> {
        self.bells.covariance_among(component, columns)
    }

    fn measured_columns(&self) -> Vec<usize> {
        self.bells.measured_columns()
    }

    fn covariances(&self) -> Option<Array> {
        self.bells.covariances()
    }

    fn degrees_of_freedom(&self, component: usize, _: usize) -> Option<f64> {
        Some(self.degrees[component])
    }

    fn parameter_count(&self) -> usize {
        let learns = self.is_learned && !self.bells.columns.is_empty();
        self.bells.parameter_count() + if learns { self.degrees.len() } else { 0 }
    }

    fn ignored_columns(&self) -> Vec<usize> {
        self.bells.ignored_columns()
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        let completion = Completion::new(self.bells.gaussians.clone(), self.bells.read(input)?);
        let scorer = Box::new(TailScorer::new(Rc::new(completion.into()), &self.degrees));
        Ok(Box::new(Placed { scorer, columns: self.bells.columns.clone() }))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        let half = 0.5 * self.degrees[component];
        // Its tables are 9 kB, and no figure draws from heavy tails.
        let gamma = rand_distr::Gamma::new(half, half.recip()).ok().filter(|_| crate::WHOLE_TABLES);
        let trust = gamma.map_or(1.0, |gamma| random.draw(gamma));
        self.bells.draw_wider(component, trust.max(1e-100).sqrt().recip(), random, row);
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SavedTails {
    #[serde(flatten)]
    bells: SavedGaussians,
    degrees_of_freedom: Vec<f64>,
    /// Whether they count as parameters.
    learned_degrees: bool,
}

impl Fitted {
    pub(super) fn save(&self) -> SavedTails {
        SavedTails {
            bells: self.bells.save(),
            degrees_of_freedom: self.degrees.clone(),
            learned_degrees: self.is_learned,
        }
    }
}

impl SavedTails {
    pub(super) fn restore(self, shared: Shared) -> Result<Fitted> {
        let degrees = read_degrees(&self.degrees_of_freedom.into(), shared.means.len());
        let degrees = degrees.map_err(Error::of_field("degreesOfFreedom"))?;
        Ok(Fitted { bells: self.bells.restore(shared)?, degrees, is_learned: self.learned_degrees })
    }
}
