//! How much of a run's log-likelihood the rows really support.
//!
//! A Gaussian can earn a density as high as it likes from a rounded value, or from rows that are too few for its
//! covariance. So each component is scored again on its own rows, without those two advantages.

use std::f64::consts::PI;

use super::density::Gaussians;
use super::gaps::Unseen;
use super::spread::{Form, Spread, log_peak_of_column};
use super::structure::Part;
use super::{Covariance, Gaussian, shape};
use crate::em::{Support, Verdict};
use crate::math::largest_first;
use crate::math::linear::{upper_triangle, whitened_variances};

/// A covariance of D dimensions about G means needs this many times D + G rows.
const ROWS_PER_DIMENSION: f64 = 2.0;

/// D rows lie in a plane, and even shared axes can turn to it. A shape of its own needs this many times D + 1 rows.
const ROWS_AGAINST_FLATNESS: f64 = 1.5;

/// One verdict for each component, from the covariance of its `own` rows. `counts` holds Nₖ.
pub fn judge(
    family: &Gaussian,
    fitted: &Gaussians,
    own: &[Vec<f64>],
    unseen: &[Unseen],
    counts: &[f64],
) -> Vec<Verdict> {
    let (form, size, mut pooled) = (family.form(), family.floors.len() as f64, shape::pool(own, counts));
    // What a component falls back on must be no richer than its own structure.
    if family.covariance.structure().shape == Part::Identity {
        let mean = pooled.iter().sum::<f64>() / size;
        pooled.fill(mean);
    }
    let all = Evidence { rows: counts.iter().sum(), means: counts.len() as f64, freedom: None };
    let [varying, equal] = [Part::Varying, Part::Equal]
        .map(|kind| family.covariance.structure().parameters(kind, family.floors.len()) as f64);

    let can_flatten = form == Form::Matrix && family.covariance.structure().shape == Part::Varying;
    let mut judge: Option<Judge> = None;
    let verdict = |k: usize| {
        let rounding = family.grain().rounding_at(&fitted.means[k]);
        judge.take_if(|judge| judge.rounding != rounding);
        let judge = judge.get_or_insert_with(|| Judge::new(family, rounding, &pooled, all));

        let (count, alone) = (counts[k], Evidence { rows: counts[k], means: 1.0, freedom: None });
        let seen_share = |gaps: &f64| (1.0 - gaps / count).max(0.0);
        let seen = unseen
            .get(k)
            .filter(|_| crate::WHOLE_TABLES)
            .map(|own| own.counts.iter().map(seen_share).collect());
        let rows = OwnRows { covariance: &own[k], form, seen };
        let earned = rows.mean_log_density(&fitted.spreads[k]);
        let support = |estimate: &Estimate| Support {
            rounding: count * (earned - judge.mean_log_chance(&estimate.spread, &rows)),
            optimism: estimate.optimism(count),
        };
        let evidence = match family.covariance {
            Covariance::Full | Covariance::Diag | Covariance::Spherical => alone,
            _ if varying == 0.0 => all,
            // A full covariance of D dimensions has D (D + 1) / 2 parameters.
            _ => Evidence { freedom: Some(2.0 * (varying + equal * count / all.rows) / size - 1.0), ..alone },
        };
        let has_rows = evidence.suffices(form, family.floors.len())
            && (!can_flatten || count >= ROWS_AGAINST_FLATNESS * (size + 1.0));
        let itself =
            has_rows.then(|| judge.believable(&fitted.spreads[k].covariance(), form, evidence)).flatten();
        let uncorrelated =
            (form == Form::Matrix && varying > 0.0).then(|| judge.believable(&own[k], Form::Diagonal, alone));
        let itself = itself.as_ref().map(support);
        let simpler = uncorrelated.iter().flatten().chain(&judge.shared).map(support);
        let losses = simpler.chain(itself).map(|support| support.rounding + support.optimism);
        Verdict { rows: count, support: itself, loss_on_new_rows: losses.reduce(f64::min).unwrap_or(0.0) }
    };
    (0..counts.len()).map(verdict).collect()
}

/// What a covariance was estimated from.
#[derive(Clone, Copy)]
struct Evidence {
    rows: f64,
    means: f64,
    /// If it shares some of its parameters, the dimensions of a full covariance that has as many for each column.
    freedom: Option<f64>,
}

struct Estimate {
    /// Widened by the rounding.
    spread: Spread,
    evidence: Evidence,
}

impl Evidence {
    /// Without correlations, each column is estimated alone.
    fn dimensions(self, form: Form, columns: usize) -> f64 {
        self.means + self.freedom.unwrap_or(if form == Form::Matrix { columns as f64 } else { 1.0 })
    }

    fn suffices(self, form: Form, columns: usize) -> bool {
        self.rows.round() >= ROWS_PER_DIMENSION * self.dimensions(form, columns).max(2.0)
    }
}

impl Estimate {
    /// How much better a component's `count` rows are fitted than new ones would be (Bedrick and Tsai, 1994).
    fn optimism(&self, count: f64) -> f64 {
        let (Evidence { rows, .. }, columns) = (self.evidence, self.spread.size());
        let inflation = rows / (rows - self.evidence.dimensions(self.spread.form, columns) - 1.0).max(0.5);
        0.5 * columns as f64 * ((count + 1.0) * inflation - count)
    }
}

/// Judges the components that lie where the columns have one particular rounding.
struct Judge<'a> {
    family: &'a Gaussian,
    /// The variance of that rounding in each column.
    rounding: Vec<f64>,
    /// The simpler models that any component can fall back on: the covariance of all the components together,
    /// without its correlations, and with them if the rows suffice.
    shared: Vec<Estimate>,
}

impl<'a> Judge<'a> {
    fn new(family: &'a Gaussian, rounding: Vec<f64>, pooled: &[f64], all: Evidence) -> Self {
        let mut judge = Self { family, rounding, shared: vec![] };
        judge.shared.extend(judge.estimate(pooled, Form::Diagonal, all));
        if family.form() == Form::Matrix && all.suffices(Form::Matrix, judge.rounding.len()) {
            judge.shared.extend(judge.estimate(pooled, Form::Matrix, all));
        }
        judge
    }

    /// `covariance` is in the family's form, and the estimate in the one that is given.
    fn estimate(&self, covariance: &[f64], form: Form, evidence: Evidence) -> Option<Estimate> {
        let (rounding, least, size) = (&self.rounding, &self.family.grain().least, self.rounding.len());
        let mut covariance =
            form.build_symmetric(size, &|i, j| self.family.form().entry(covariance, size, i, j));
        if rounding.iter().any(|&variance| variance > 0.0) {
            let floors: Vec<f64> =
                rounding.iter().zip(least).map(|(rounding, least)| rounding.max(*least)).collect();
            let floored = Spread::floored(form, &covariance, &floors)?.covariance();
            let widened = |i, j| form.entry(&floored, size, i, j) + if i == j { rounding[i] } else { 0.0 };
            covariance = form.build_symmetric(size, &widened);
        }
        let spread = Spread::floored(form, &covariance, least)?;
        Some(Estimate { spread, evidence })
    }

    /// The estimate, unless it has too few rows, or is flat in a direction in which the components together are not.
    fn believable(&self, covariance: &[f64], form: Form, evidence: Evidence) -> Option<Estimate> {
        let estimate = evidence
            .suffices(form, self.rounding.len())
            .then(|| self.estimate(covariance, form, evidence))??;
        let flatness = |estimate: &Estimate| estimate.spread.flatness(&self.family.grain().least);
        let like = self.shared.iter().find(|shared| shared.spread.form == form);
        like.is_none_or(|like| flatness(&estimate) < flatness(like) + 0.5).then_some(estimate)
    }

    /// The mean log density of rows with this covariance, less what the rounded values let it add up to beyond 1.
    ///
    /// For a column whose deviation, given the earlier ones, is s steps, the density times the step adds up to at
    /// most about 1 + 2 exp(−2π²s²), by Poisson's summation formula.
    fn mean_log_chance(&self, spread: &Spread, rows: &OwnRows) -> f64 {
        let log_mass = |(inverse_deviation, rounding): (f64, &f64)| {
            let squared_steps = 1.0 / (12.0 * rounding * inverse_deviation * inverse_deviation);
            (1.0 + 2.0 * (-2.0 * PI * PI * squared_steps).exp()).ln()
        };
        let rounded = spread.diagonal().zip(&self.rounding).enumerate().filter(|(_, column)| *column.1 > 0.0);
        rows.mean_log_density(spread)
            - rounded.map(|(j, column)| rows.share(j) * log_mass(column)).sum::<f64>()
    }
}

/// A component's rows, as their covariance about its mean.
struct OwnRows<'a> {
    covariance: &'a [f64],
    form: Form,
    /// The share of them that have each column, if there are gaps.
    seen: Option<Vec<f64>>,
}

impl OwnRows<'_> {
    fn share(&self, column: usize) -> f64 {
        self.seen.as_ref().map_or(1.0, |seen| seen[column])
    }

    /// The mean of ln p(x): the peak, less ½ tr(W Σ Wᵀ). That is a term for each column given the earlier ones, and a
    /// filled gap earns none. So the fullest columns come first, and each term counts for the rows that have it.
    fn mean_log_density(&self, spread: &Spread) -> f64 {
        let size = spread.size();
        let Some(seen) = self.seen.as_ref().filter(|_| crate::WHOLE_TABLES) else {
            return spread.log_peak() - 0.5 * squares(spread, self.covariance, self.form).iter().sum::<f64>();
        };
        let mut order = Vec::from_iter(0..size);
        order.sort_by_cached_key(|&j| largest_first(seen[j]));
        let whitener = match spread.form {
            Form::Diagonal => order.iter().map(|&j| spread.whitener[j]).collect(),
            Form::Matrix => {
                upper_triangle(size, size, &|i, j| spread.whitener[i * size + order[size - 1 - j]])
                    .into_iter()
                    .rev()
                    .collect()
            }
        };
        let (spread, entry) = (Spread { whitener, ..*spread }, |i: usize, j: usize| {
            self.form.entry(self.covariance, size, order[i], order[j])
        });
        let squares = squares(&spread, &self.form.build(size, &entry), self.form);
        let term = |(i, scale): (usize, f64)| seen[order[i]] * (log_peak_of_column(scale) - 0.5 * squares[i]);
        spread.diagonal().enumerate().map(term).sum()
    }
}

/// The diagonal of W Σ Wᵀ.
fn squares(spread: &Spread, covariance: &[f64], form: Form) -> Vec<f64> {
    let size = spread.size();
    match spread.form {
        Form::Matrix => whitened_variances(&spread.whitener, covariance),
        Form::Diagonal => {
            spread.form.build(size, &|i, _| spread.whitener[i].powi(2) * form.entry(covariance, size, i, i))
        }
    }
}
