//! The Gaussian family for one table: its floors, and its starts.

use std::sync::Arc;
use std::sync::OnceLock;

use super::components::Bells;
use super::density::Gaussians;
use super::floor::{DEFAULT_FLOOR, Floor, Grain};
use super::shape::Covariance;
use super::spread::{Form, Spread};
use super::structure::{Axes, Part, Scatters};
use super::sums::covariance_of;
use super::views::Directions;
use crate::data::{DataSet, Input, Layout, Points, Units, resolution};
use crate::em::team::unpack;
use crate::em::{Components, Family, Init, Problem, Purpose, Views};
use crate::family::Options;
use crate::math::random::Random;
use crate::{Error, Result};

/// The data's general shape is taken from at most this many rows, and ten more for each column.
const SURVEYED_ROWS: usize = 1000;

#[derive(Clone)]
pub struct Gaussian {
    /// The varying columns of the whole table, in standard units.
    pub all: Arc<DataSet>,
    pub(super) covariance: Covariance,
    pub(super) floor: Floor,
    /// The least variance in each column.
    pub(super) floors: Arc<[f64]>,
    /// It takes a pass over the data, and not every fit needs it.
    grain: Arc<OnceLock<Grain>>,
}

impl Gaussian {
    pub fn of(options: &Options, input: Input) -> Result<Self> {
        // In the textbook's EM, the floor only keeps the run finite.
        let floor = match options.regularization {
            None if options.is_search => Floor::Grain,
            given => Floor::Fixed(given.unwrap_or(DEFAULT_FLOOR)),
        };
        Self::new(input, options.covariance, floor)
    }

    pub fn new(input: Input, covariance: Covariance, floor: Floor) -> Result<Self> {
        let (mut points, one_scale) = (Points::read(input)?, covariance.structure().needs_one_scale());
        let units = Units::standardise(&mut points, input.weights(), one_scale)?;
        let all = DataSet::new(Layout::Points(points.into()), units, input);
        let family = Self { all, covariance, floor, floors: Arc::default(), grain: Arc::default() };
        let mut floors = match floor {
            Floor::Fixed(floor) => family.scaled_floors(floor),
            Floor::Grain => family.grain().floors(),
        };
        if covariance.structure().shape == Part::Identity {
            let least = floors.iter().copied().fold(f64::MAX, f64::min);
            floors.fill(least);
        }
        Ok(Self { floors: floors.into(), ..family })
    }

    /// A floor for each column. Axes can follow a narrow column, so with one scale for all it needs a lower one.
    fn scaled_floors(&self, floor: f64) -> Vec<f64> {
        let scale = |j| if self.form() == Form::Matrix { self.all.units.own_variance(j) } else { 1.0 };
        (0..self.all.column_count()).map(|j| floor * scale(j)).collect()
    }

    pub(super) fn grain(&self) -> &Grain {
        self.grain.get_or_init(|| {
            let overall = Spread::exact(self.form(), &covariance_of(&survey(&self.all), self.form()));
            Grain::new(resolution::of(&self.all), overall.as_ref(), self.scaled_floors(DEFAULT_FLOOR))
        })
    }

    pub(super) fn form(&self) -> Form {
        self.covariance.form()
    }

    /// Components with these means, and variance 1 in every direction.
    pub fn round(&self, means: Vec<Vec<f64>>) -> Arc<Bells> {
        self.bells(Gaussians::round(means), vec![])
    }

    pub fn round_on(&self, data: &DataSet, rows: &[usize]) -> Arc<Bells> {
        self.round(rows_of(data, rows))
    }

    pub(super) fn bells(&self, gaussians: Gaussians, axes: Axes) -> Arc<Bells> {
        Arc::new(Bells { family: self.clone(), gaussians: gaussians.into(), axes })
    }

    pub fn unpack_bells(&self, packed: &[u8]) -> Arc<Bells> {
        let (gaussians, axes) = unpack(packed);
        self.bells(gaussians, axes)
    }

    /// The components of the family's structure, and above its floors, that best fit rows with these covariances.
    pub(super) fn constrained(
        &self,
        means: Vec<Vec<f64>>,
        covariances: Vec<Vec<f64>>,
        counts: &[f64],
        axes: &Axes,
        purpose: Purpose,
    ) -> Result<Arc<Bells>> {
        let scatters = Scatters { covariances, counts, floors: &self.floors };
        let (spreads, axes) = self.covariance.structure().fit(scatters, axes, purpose)?;
        Ok(self.bells(Gaussians { means, spreads }, axes))
    }

    /// See [`Family::start`].
    pub fn first_bells(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Arc<Bells>> {
        let units = &data.units;
        let (means, covariances) = match init {
            Init::Given(given) => {
                let means = given.means.expect_rows(k, units.medians.len());
                let means =
                    means.and_then(|means| means.iter().map(|mean| units.to_standard(mean)).collect());
                (means.map_err(Error::of_option("init.means"))?, given.covariances.as_ref())
            }
            _ => (rows_of(data, &data.random_rows(k, random)?), None),
        };
        let Some(given) = covariances else {
            let overall = vec![covariance_of(data, self.form())];
            let one = self.constrained(vec![], overall, &[data.total()], &vec![], Purpose::Exact)?;
            let spreads = vec![one.gaussians.spreads[0].clone(); k];
            return Ok(self.bells(Gaussians { means, spreads }, one.axes.clone()));
        };
        let given = self.covariance.read(given, k, units.medians.len(), &units.columns, &units.scales);
        let (spreads, axes) =
            self.covariance.nearest(given.map_err(Error::of_option("init.covariances"))?, &self.floors)?;
        Ok(self.bells(Gaussians { means, spreads }, axes))
    }
}

impl Family for Gaussian {
    fn parameter_count(&self, k: usize) -> usize {
        self.covariance.parameter_count(k, self.floors.len())
    }

    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components> {
        self.round_on(data, rows)
    }

    fn start(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Arc<dyn Components>> {
        Ok(self.first_bells(data, k, init, random)?)
    }

    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components> {
        self.unpack_bells(packed)
    }

    fn first_iterations(&self) -> usize {
        10
    }

    fn fits_at_once(&self) -> bool {
        !self.all.points().has_gaps()
    }

    fn can_tie(&self) -> bool {
        true
    }

    fn views(&self, data: &DataSet) -> Option<Views> {
        if !crate::WHOLE_TABLES {
            return None;
        }
        let directions = || Directions::new(&survey(data), self.form(), self.grain());
        let (directions, family) = ((data.column_count() > 1).then(directions)?, Arc::new(self.clone()));
        Some(Box::new(move |view, data| Problem {
            family: family.clone(),
            data: data.project(&directions.axes(view)).into(),
        }))
    }
}

/// With the median in their gaps.
fn rows_of(data: &DataSet, rows: &[usize]) -> Vec<Vec<f64>> {
    rows.iter()
        .map(|&row| data.points().row(row).map(|x| if x.is_nan() { 0.0 } else { x }).collect())
        .collect()
}

/// Enough of the rows to show their general shape.
fn survey(data: &DataSet) -> DataSet {
    data.sample(None, SURVEYED_ROWS + 10 * data.column_count(), &mut Random::new(0))
}
