//! A family before it has seen any rows.

use std::sync::Arc;

use super::{Covariance, FamilyName};
use crate::data::limits::Limit;
use crate::data::{Array, Cell, Input};
use crate::em::{Model, Problem};
use crate::{Error, Result};

/// The options of a fit that a family may care about.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub k: usize,
    pub covariance: Covariance,
    pub regularization: Option<f64>,
    pub degrees_of_freedom: Option<f64>,
    /// With one start a fit is the textbook's EM, and otherwise a search.
    pub is_search: bool,
    /// Empty, unless the caller named a family for each column.
    pub families: &'a [FamilyName],
    pub details: &'a Details,
}

/// The given parameters that a [`Start`](crate::Start) has no place for, in the layouts of the saved form. With a list of
/// families, each covers only the columns of its own family.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// Those of each categorical column. A start has the rows' own, in order, if they are left out.
    pub categories: Option<Vec<Vec<Cell>>>,
    /// For each component and categorical column, the chance of each category.
    pub probabilities: Option<Array>,
    /// One number for all Student components, or K.
    pub degrees_of_freedom: Option<Array>,
    /// For a list of families, the covariances and details of each of its parts, in place of the others.
    pub parts: Vec<(Option<Array>, Details)>,
}

/// What every given or saved model has, besides its weights.
pub struct Shared<'a> {
    /// K rows of one length.
    pub means: Vec<Vec<f64>>,
    pub ignored_columns: &'a [usize],
}

#[derive(Debug)]
pub struct Kind {
    /// The limit on rows × columns.
    pub cells: &'static Limit,
    /// The options and given parameters that it has a use for, of those that not every family has.
    pub takes: &'static [&'static str],
    /// Refuses options that the family cannot meet with this many columns.
    pub check: fn(&Options, usize) -> Result<()>,
    /// Checks the rows and lays them out.
    pub prepare: fn(&Options, Input) -> Result<Problem>,
    /// Components with exactly these means, covariances and the options' details.
    pub given: fn(&Options, Shared, Option<&Array>) -> Given,
}

pub type Given = Result<Arc<dyn Model>>;

/// A parameter that a given mixture must have.
pub fn required<T>(name: &str, given: Option<T>) -> Result<T> {
    given.ok_or_else(|| Error::option(name, text!(option::required)))
}
