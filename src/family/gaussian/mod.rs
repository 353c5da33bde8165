//! Gaussian components. Fitting works in standard units; `model.rs` turns the result back.

mod condition;
mod density;
mod diag;
mod diagnose;
mod explore;
mod floor;
mod full;
mod judge;
mod model;
mod shape;
mod spherical;
mod spread;
mod tally;
mod tied;
mod views;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::iter::repeat_with;
use std::rc::Rc;
use std::sync::Arc;

use super::{Model, Publish, read_means};
use crate::data::table::check_size;
use crate::data::{Array, Points, Table, Units, limits, resolution};
use crate::em::start::distinct_rows;
use crate::em::{Family, Hold, Parameters, Scorer, Start};
use crate::math::moments::{Products, triangle};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result, Warning};
use density::GaussianScorer;
pub use density::Gaussians;
use floor::Grain;
pub use floor::{DEFAULT_FLOOR, Floor};
pub use model::GaussianModel;
pub use shape::Covariance;
use shape::Shape;
use spread::{Form, Spread};
use tally::Tally;
use views::Views;

/// The data's general shape is taken from at most this many rows, and ten more for each column.
const SURVEYED_ROWS: usize = 1000;

/// Gaussian components, being fitted to points.
pub struct Gaussian {
    /// The varying columns, in standard units.
    pub points: Points,
    pub units: Rc<Units>,
    covariance: Covariance,
    floor: Floor,
    /// The least variance in each column.
    floors: Vec<f64>,
    /// These take a pass over the data, and not every fit needs them.
    overall: OnceCell<Vec<f64>>,
    grain: OnceCell<Rc<Grain>>,
    views: OnceCell<Views>,
}

impl Gaussian {
    /// Refuses a fit that is past the limits, without reading a row.
    pub fn check_size(table: &dyn Table, k: usize, covariance: Covariance) -> Result<()> {
        check_size(table, &limits::NUMBERS)?;
        limits::MEANS.check(&[k, table.column_count()])?;
        Self::check_covariances(k, table.column_count(), covariance)
    }

    pub fn check_covariances(k: usize, columns: usize, covariance: Covariance) -> Result<()> {
        if covariance.shape().form() == Form::Matrix {
            limits::MATRIX_COLUMNS.check(&[columns])?;
            limits::MATRIX_ENTRIES.check(&[k, columns, columns])?;
        }
        Ok(())
    }

    pub fn new(table: &dyn Table, k: usize, covariance: Covariance, floor: Floor) -> Result<Self> {
        Self::check_size(table, k, covariance)?;
        let mut points = Points::read(table)?;
        let one_scale = covariance.shape().needs_one_scale();
        let units = Rc::new(Units::standardise(&mut points, one_scale)?);
        let (overall, grain, views) = Default::default();
        let mut family = Self { points, units, covariance, floor, floors: vec![], overall, grain, views };
        family.floors = match floor {
            Floor::Fixed(floor) => vec![floor; family.points.column_count()],
            Floor::Grain => family.grain().floors(),
        };
        if one_scale {
            let least = family.floors.iter().copied().fold(f64::MAX, f64::min);
            family.floors.fill(least);
        }
        Ok(family)
    }

    /// The same family on other points.
    fn on(&self, points: Points) -> Self {
        let (units, floors, grain) = (self.units.clone(), self.floors.clone(), self.grain.clone());
        Self { points, units, floors, grain, overall: OnceCell::new(), views: OnceCell::new(), ..*self }
    }

    /// Enough of the rows to show their general shape.
    fn survey(&self) -> Self {
        let rows =
            Random::new(0).spread_sample(self.row_count(), SURVEYED_ROWS + 10 * self.points.column_count());
        self.on(self.points.subset(&rows))
    }

    fn grain(&self) -> &Rc<Grain> {
        self.grain.get_or_init(|| {
            let overall = Spread::exact(self.form(), self.survey().overall());
            Rc::new(Grain::new(resolution::of(&self.points), overall.as_ref()))
        })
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
                _ => Spread::floored(self.form(), covariance, &self.floors),
            };
            spreads.push(spread.ok_or(Error::Collapsed { component })?);
        }
        Ok(spreads)
    }

    /// The covariance of all the rows: an M step for one component that has them all.
    fn overall(&self) -> &[f64] {
        self.overall.get_or_init(|| {
            let (rows, one) =
                (self.row_count(), Gaussians::round(vec![vec![0.0; self.points.column_count()]]));
            let mut tally = self.empty_tally(&one, &Hold::default());
            for block in 0..rows.div_ceil(BLOCK) {
                let mut shares = Lanes::ZERO;
                shares.rows_mut()[..BLOCK.min(rows - block * BLOCK)].fill(1.0);
                self.add(&mut tally, block, &[shares]);
            }
            tally.complete();
            tally.covariance(0, rows as f64, self.form())
        })
    }

    fn overall_spread(&self) -> Result<Spread> {
        let mut covariances = [self.overall().to_vec()];
        self.covariance.shape().constrain(&mut covariances, &[self.row_count() as f64]);
        Ok(self.spreads(&covariances)?.remove(0))
    }

    fn given_spreads(&self, k: usize, given: &Array) -> Result<Vec<Spread>> {
        let Units { columns, scales, medians, .. } = &*self.units;
        let covariances = self.covariance.read(given, k, medians.len(), columns, scales);
        self.spreads(&covariances.map_err(|problem| Error::option("init.covariances", problem))?)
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
        tally.recentred(counts, &self.floors)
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
        if hold.tied {
            tied::Tied.constrain(&mut covariances, counts);
        }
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
}

impl Publish for Gaussian {
    fn publish(&self, gaussians: &Gaussians) -> Arc<dyn Model> {
        let means = gaussians.means.iter().map(|mean| self.units.to_user(mean)).collect();
        let spreads = gaussians.spreads.iter().map(|spread| spread.rescaled(&self.units.scales)).collect();
        Arc::new(GaussianModel::new(self.covariance, self.units.columns.clone(), means, spreads))
    }

    fn warnings(&self, parameters: &Parameters<Gaussians>) -> Vec<Warning> {
        self.diagnose(parameters)
    }
}
