//! Gaussian components. Fitting works in standard units; `model.rs` turns the result back.

mod components;
mod condition;
mod density;
mod diagnose;
mod family;
mod floor;
mod judge;
mod model;
mod saved;
mod shape;
mod spread;
mod sums;
mod views;

use std::rc::Rc;
use std::sync::Arc;

use super::{Kind, Problem};
use crate::Error;
use crate::data::limits;
pub(crate) use family::Gaussian;
pub(crate) use floor::{DEFAULT_FLOOR, Floor};
pub use model::Fitted;
pub use saved::SavedGaussians;
pub use shape::Covariance;

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    check: |options, columns| match options.covariance.form() {
        spread::Form::Diagonal => Ok(()),
        spread::Form::Matrix => {
            limits::MATRIX_COLUMNS.check(&[columns])?;
            limits::MATRIX_ENTRIES.check(&[options.k, columns, columns])
        }
    },
    prepare: |options, table| {
        // In the textbook's EM, the floor only keeps the run finite.
        let floor = match options.regularization {
            None if options.is_search => Floor::Grain,
            given => Floor::Fixed(given.unwrap_or(DEFAULT_FLOOR)),
        };
        let family = Gaussian::new(table, options.covariance, floor)?;
        Ok(Problem { data: family.all.clone(), family: Rc::new(family) })
    },
    given: |options, shared, covariances| {
        let covariances = covariances.ok_or_else(|| Error::option("covariances", text!(option::required)))?;
        Ok(Arc::new(Fitted::given(options.covariance, shared, covariances)?))
    },
};
