//! A family before it has seen any rows.

use std::rc::Rc;
use std::sync::Arc;

use super::Covariance;
use crate::Result;
use crate::data::limits::Limit;
use crate::data::{Array, DataSet, Table};
use crate::em::{Family, Model};

/// The options of a fit that a family may care about.
pub struct Options {
    pub k: usize,
    pub covariance: Covariance,
    pub regularization: Option<f64>,
    /// With one start a fit is the textbook's EM, and otherwise a search.
    pub is_search: bool,
}

/// Rows that are ready to be fitted, and their family.
#[derive(Clone)]
pub struct Problem {
    pub family: Rc<dyn Family>,
    pub data: Rc<DataSet>,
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
    /// Refuses options that the family has no use for, or cannot meet with this many columns.
    pub check: fn(&Options, usize) -> Result<()>,
    /// Checks the rows and lays them out.
    pub prepare: fn(&Options, &dyn Table) -> Result<Problem>,
    /// Components with exactly these means and covariances.
    pub given: fn(&Options, Shared, Option<&Array>) -> Given,
}

pub type Given = Result<Arc<dyn Model>>;
