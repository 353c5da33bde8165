//! The Gaussian family for one table: its floors, and its starts.

use std::cell::OnceCell;
use std::iter::repeat_with;
use std::rc::Rc;

use super::components::Bells;
use super::density::Gaussians;
use super::floor::{Floor, Grain};
use super::shape::Covariance;
use super::spread::{Form, Spread};
use super::sums::covariance_of;
use super::views::Directions;
use crate::data::{DataSet, Points, Table, Units, resolution};
use crate::em::{Components, Family, Init, Views};
use crate::math::random::Random;
use crate::{Error, Result};

/// The data's general shape is taken from at most this many rows, and ten more for each column.
const SURVEYED_ROWS: usize = 1000;

#[derive(Clone)]
pub struct Gaussian {
    /// The varying columns of the whole table, in standard units.
    pub all: Rc<DataSet>,
    pub(super) covariance: Covariance,
    pub(super) floor: Floor,
    /// The least variance in each column.
    pub(super) floors: Rc<[f64]>,
    /// It takes a pass over the data, and not every fit needs it.
    grain: Rc<OnceCell<Grain>>,
}

impl Gaussian {
    pub fn new(table: &dyn Table, covariance: Covariance, floor: Floor) -> Result<Self> {
        let mut points = Points::read(table)?;
        // A circle would not stay one if the columns were scaled separately.
        let one_scale = covariance == Covariance::Spherical;
        let units = Units::standardise(&mut points, one_scale)?;
        let all = DataSet::of_points(points, units).into();
        let family = Self { all, covariance, floor, floors: Rc::default(), grain: Rc::default() };
        let mut floors = match floor {
            Floor::Fixed(floor) => vec![floor; family.all.column_count()],
            Floor::Grain => family.grain().floors(),
        };
        if one_scale {
            let least = floors.iter().copied().fold(f64::MAX, f64::min);
            floors.fill(least);
        }
        Ok(Self { floors: floors.into(), ..family })
    }

    pub(super) fn grain(&self) -> &Grain {
        self.grain.get_or_init(|| {
            let overall = Spread::exact(self.form(), &covariance_of(&survey(self.all.points()), self.form()));
            Grain::new(resolution::of(self.all.points()), overall.as_ref())
        })
    }

    pub(super) fn form(&self) -> Form {
        self.covariance.form()
    }

    /// Components with these means, and variance 1 in every direction.
    pub fn round(&self, means: Vec<Vec<f64>>) -> Rc<dyn Components> {
        self.bells(Gaussians::round(means))
    }

    pub(super) fn bells(&self, gaussians: Gaussians) -> Rc<dyn Components> {
        Rc::new(Bells { family: self.clone(), gaussians })
    }

    /// Factors each covariance, with the floor applied.
    pub(super) fn spreads(&self, covariances: &[Vec<f64>]) -> Result<Vec<Spread>> {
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

    fn overall_spread(&self, data: &DataSet) -> Result<Spread> {
        let mut covariances = [covariance_of(data.points(), self.form())];
        self.covariance.constrain(&mut covariances, &[data.row_count() as f64]);
        Ok(self.spreads(&covariances)?.remove(0))
    }
}

impl Family for Gaussian {
    fn parameter_count(&self, k: usize) -> usize {
        self.covariance.parameter_count(k, self.floors.len())
    }

    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Rc<dyn Components> {
        self.round(rows_of(data, rows))
    }

    fn start(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Rc<dyn Components>> {
        let (units, count) = (&data.units, data.row_count());
        let (means, covariances) = match init {
            Init::Book => return Err(Error::option("init", text!(option::book))),
            Init::Given(given) => {
                let means = given.means.expect_rows(k, units.medians.len());
                let means =
                    means.and_then(|means| means.iter().map(|mean| units.to_standard(mean)).collect());
                (means.map_err(Error::of_option("init.means"))?, given.covariances.as_ref())
            }
            // If nearly all rows are alike, chance may never find the others, so end by going through them.
            _ => {
                let order = &mut repeat_with(|| random.index(count)).take(100 * k).chain(0..count);
                (rows_of(data, &data.distinct_rows(k, order)?), None)
            }
        };
        let spreads = match covariances {
            Some(given) => {
                let given =
                    self.covariance.read(given, k, units.medians.len(), &units.columns, &units.scales);
                self.spreads(&given.map_err(Error::of_option("init.covariances"))?)?
            }
            None => vec![self.overall_spread(data)?; k],
        };
        Ok(self.bells(Gaussians { means, spreads }))
    }

    fn first_iterations(&self) -> usize {
        10
    }

    fn can_tie(&self) -> bool {
        true
    }

    fn views(&self, data: &DataSet) -> Option<Views> {
        let directions = || Directions::new(&survey(data.points()), self.form(), self.grain());
        let directions = (data.column_count() > 1).then(directions)?;
        Some(Box::new(move |view, data| data.project(&directions.axes(view))))
    }
}

fn rows_of(data: &DataSet, rows: &[usize]) -> Vec<Vec<f64>> {
    rows.iter().map(|&row| data.points().row(row).collect()).collect()
}

/// Enough of the rows to show their general shape.
fn survey(points: &Points) -> Points {
    points
        .subset(&Random::new(0).spread_sample(points.row_count(), SURVEYED_ROWS + 10 * points.column_count()))
}
