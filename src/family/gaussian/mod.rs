//! Gaussian components. Fitting works in standard units; `model.rs` turns the result back.

mod condition;
mod density;
mod diag;
mod full;
mod model;
mod rounding;
mod shape;
mod spherical;
mod spread;
mod tally;
mod tied;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::iter::repeat_with;
use std::sync::Arc;

use super::{Model, Publish, read_means};
use crate::data::table::check_size;
use crate::data::units::smallest_gaps;
use crate::data::{Array, Points, Table, Units, limits};
use crate::em::start::distinct_rows;
use crate::em::{Family, Health, Hold, Parameters, Scorer, Start};
use crate::math::moments::{Products, triangle};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result};
use density::GaussianScorer;
pub use density::Gaussians;
pub use model::GaussianModel;
pub use shape::Covariance;
use spread::{COLLAPSED, Form, Spread};
use tally::Tally;

/// What a difference in a two-valued column counts for in a rough start: enough only to break ties.
const FLAG_DISCOUNT: f64 = 1e-3;

/// Gaussian components, being fitted to points.
pub struct Gaussian {
    /// The varying columns, in standard units.
    pub points: Points,
    pub units: Units,
    covariance: Covariance,
    /// The least eigenvalue of any covariance.
    floor: f64,
    /// These two take a pass over the data, and not every fit needs them.
    overall: OnceCell<Result<Spread>>,
    gaps: OnceCell<Vec<f64>>,
}

impl Gaussian {
    pub const DEFAULT_FLOOR: f64 = 1e-10;

    /// Refuses a fit that is past the limits, without reading a row.
    pub fn check_size(table: &dyn Table, k: usize, covariance: Covariance) -> Result<()> {
        let columns = table.column_count();
        check_size(table, &limits::NUMBERS)?;
        limits::MEANS.check(&[k, columns])?;
        if covariance.shape().form() == Form::Matrix {
            limits::MATRIX_COLUMNS.check(&[columns])?;
            limits::MATRIX_ENTRIES.check(&[k, columns, columns])?;
        }
        Ok(())
    }

    pub fn new(table: &dyn Table, k: usize, covariance: Covariance, floor: f64) -> Result<Self> {
        Self::check_size(table, k, covariance)?;
        let mut points = Points::read(table)?;
        let units = Units::standardise(&mut points, covariance.shape().needs_one_scale())?;
        Ok(Self { points, units, covariance, floor, overall: OnceCell::new(), gaps: OnceCell::new() })
    }

    fn form(&self) -> Form {
        self.covariance.shape().form()
    }

    /// Factors each covariance, with the floor applied.
    fn spreads(&self, covariances: &[Vec<f64>]) -> Result<Vec<Spread>> {
        let mut spreads: Vec<Spread> = vec![];
        for (component, covariance) in covariances.iter().enumerate() {
            let spread = match spreads.last() {
                Some(last) if *covariance == covariances[component - 1] => Some(last.clone()),
                _ => Spread::floored(self.form(), covariance, self.floor),
            };
            spreads.push(spread.ok_or(Error::Collapsed { component })?);
        }
        Ok(spreads)
    }

    /// The covariance of all the rows: an M step for one component that has them all.
    fn overall_spread(&self) -> Result<Spread> {
        let fit = || {
            let (rows, hold) = (self.row_count(), Hold::default());
            let one = Gaussians::round(vec![vec![0.0; self.points.column_count()]]);
            let mut tally = self.empty_tally(&one, &hold);
            for block in 0..rows.div_ceil(BLOCK) {
                let mut shares = Lanes::ZERO;
                shares.rows_mut()[..BLOCK.min(rows - block * BLOCK)].fill(1.0);
                self.add(&mut tally, block, &[shares]);
            }
            tally.complete();
            Ok(self.refit(&one, &tally, &[rows as f64], &hold)?.spreads.remove(0))
        };
        self.overall.get_or_init(fit).clone()
    }

    fn given_spreads(&self, k: usize, given: &Array) -> Result<Vec<Spread>> {
        let refuse = |problem: String| Error::option("init.covariances", problem);
        let (shape, form) = (self.covariance.shape(), self.form());
        let Units { columns, scales, medians, .. } = &self.units;
        let (all, size) = (medians.len(), columns.len());
        let entries = given.expect_sizes(&shape.layout(k, all)).map_err(refuse)?;
        let mut covariances = shape.unpack(&entries, k, all);
        for (component, covariance) in covariances.iter_mut().enumerate() {
            let entry = |i: usize, j: usize| {
                form.entry(covariance, all, columns[i], columns[j]) / scales[i] / scales[j]
            };
            let lopsided = |i, j| (entry(i, j) - entry(j, i)).abs() / entry(i, i).sqrt() / entry(j, j).sqrt();
            let is_symmetric = form.build(size, &lopsided).iter().all(|&gap| gap < 1e-8);
            *covariance = form.build(size, &entry);
            if !is_symmetric || Spread::exact(form, covariance).is_none() {
                return Err(refuse(format!(
                    "must be symmetric and positive definite, but number {} is not",
                    component + 1
                )));
            }
        }
        self.spreads(&covariances)
    }
}

impl Family for Gaussian {
    type Components = Gaussians;
    type Tally = Tally;

    fn row_count(&self) -> usize {
        self.points.row_count()
    }

    fn cost(&self) -> usize {
        let columns = self.points.column_count();
        16 + 2 * if self.form() == Form::Matrix { triangle(columns) } else { columns }
    }

    fn scorer<'a>(&'a self, gaussians: &'a Gaussians) -> Box<dyn Scorer + 'a> {
        Box::new(GaussianScorer::new(gaussians, Cow::Borrowed(&self.points)))
    }

    fn empty_tally(&self, gaussians: &Gaussians, hold: &Hold) -> Tally {
        let products = if hold.covariances { Products::None } else { self.form().products() };
        Tally::new(gaussians, products)
    }

    fn add(&self, tally: &mut Tally, block: usize, responsibilities: &[Lanes]) {
        tally.add(self.points.block(block), responsibilities);
    }

    fn complete(&self, tally: &mut Tally) {
        tally.complete();
    }

    fn better_tally(&self, tally: &Tally, counts: &[f64]) -> Option<Tally> {
        tally.recentred(counts, self.floor.max(COLLAPSED))
    }

    /// μₖ = Σₙ γₙₖ xₙ / Nₖ and Σₖ = Σₙ γₙₖ (xₙ − μₖ)(xₙ − μₖ)ᵀ / Nₖ. A component with no rows stays as it was.
    fn refit(&self, old: &Gaussians, tally: &Tally, counts: &[f64], hold: &Hold) -> Result<Gaussians> {
        let mean = |k: usize| match counts[k] > 0.0 && !hold.means.contains(&k) {
            true => tally.mean(k, counts[k]),
            false => old.means[k].clone(),
        };
        let means: Vec<_> = (0..counts.len()).map(mean).collect();
        if hold.covariances {
            return Ok(Gaussians { means, spreads: old.spreads.clone() });
        }
        let (form, size) = (self.form(), self.points.column_count());
        let covariance = |k: usize| match counts[k] > 0.0 {
            true => tally.covariance(k, counts[k], form),
            false => {
                let kept = old.spreads[k].covariance();
                form.build(size, &|i, j| old.spreads[k].form.entry(&kept, size, i, j))
            }
        };
        let mut covariances: Vec<_> = (0..counts.len()).map(covariance).collect();
        self.covariance.shape().constrain(&mut covariances, counts);
        Ok(Gaussians { spreads: self.spreads(&covariances)?, means })
    }

    fn is_short_of_digits(&self) -> bool {
        self.units.has_far_values()
    }

    fn log_likelihood_offset(&self) -> f64 {
        -(self.row_count() as f64) * self.units.scales.iter().map(|scale| scale.ln()).sum::<f64>()
    }

    fn same_rows(&self, a: usize, b: usize) -> bool {
        self.points.row(a).eq(self.points.row(b))
    }

    fn centred_on(&self, rows: &[usize]) -> Gaussians {
        Gaussians::round(rows.iter().map(|&row| self.points.row(row).collect()).collect())
    }

    fn discount_flags(&self, gaussians: &mut Gaussians) {
        for column in (0..self.points.column_count()).filter(|&column| self.points.is_flag(column)) {
            gaussians.spreads.iter_mut().for_each(|spread| spread.whitener[column] = FLAG_DISCOUNT);
        }
    }

    fn random_start(&self, k: usize, random: &mut Random) -> Result<Gaussians> {
        // If nearly all rows are alike, chance may never find the others, so end by going through them.
        let order = repeat_with(|| random.index(self.row_count())).take(100 * k).chain(0..self.row_count());
        let means = self.centred_on(&distinct_rows(self, k, order)?).means;
        Ok(Gaussians { means, spreads: vec![self.overall_spread()?; k] })
    }

    fn given_start(&self, k: usize, start: &Start) -> Result<Gaussians> {
        let given = read_means(&start.means, k, self.units.medians.len());
        let means = given.and_then(|means| means.iter().map(|mean| self.units.to_standard(mean)).collect());
        let means = means.map_err(|problem| Error::option("init.means", problem))?;
        let spreads = match &start.covariances {
            Some(given) => self.given_spreads(k, given)?,
            None => vec![self.overall_spread()?; k],
        };
        Ok(Gaussians { means, spreads })
    }

    fn health(&self, gaussians: &Gaussians, component: usize, count: f64) -> Health {
        match gaussians.spreads[component].floored {
            false => Health::Sound,
            true if count.round() > (self.points.column_count() + 1) as f64 => Health::Flat,
            true => Health::Spike,
        }
    }

    fn blurred(&self, parameters: &Parameters<Gaussians>) -> Option<Parameters<Gaussians>> {
        let gaps = self.gaps.get_or_init(|| smallest_gaps(&self.points));
        let Gaussians { means, spreads } = &parameters.components;
        if spreads.iter().all(|spread| rounding::is_negligible(spread, gaps)) {
            return None;
        }
        let widened: Vec<_> = spreads.iter().map(|spread| rounding::widen(spread, gaps)).collect();
        let spreads = self.spreads(&widened).ok()?;
        let discount = |(weight, spread): (&f64, &Spread)| weight / rounding::most_mass(spread, gaps);
        let weights = parameters.weights.iter().zip(&spreads).map(discount).collect();
        Some(Parameters { weights, components: Gaussians { means: means.clone(), spreads } })
    }
}

impl Publish for Gaussian {
    fn publish(&self, gaussians: &Gaussians) -> Arc<dyn Model> {
        let means = gaussians.means.iter().map(|mean| self.units.to_user(mean)).collect();
        let spreads = gaussians.spreads.iter().map(|spread| spread.rescaled(&self.units.scales)).collect();
        Arc::new(GaussianModel::new(self.covariance, self.units.columns.clone(), means, spreads))
    }
}
