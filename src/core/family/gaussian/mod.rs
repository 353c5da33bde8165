//! Gaussian components. Fitting works in standard units; `model.rs` turns the result back.

mod bounds;
mod components;
mod condition;
mod density;
mod diagnose;
mod family;
mod floor;
mod gaps;
mod hidden;
mod judge;
mod model;
mod saved;
mod shape;
mod sizes;
mod spread;
mod structure;
mod sums;
mod tied;
mod turns;
mod views;

use std::sync::Arc;

use super::Kind;
use crate::data::limits;
use crate::em::Problem;
pub(crate) use components::{Bells, WeightedRows};
pub(crate) use family::Gaussian;
pub(crate) use floor::{DEFAULT_FLOOR, Floor};
pub(crate) use gaps::Completion;
pub use model::Fitted;
pub use saved::SavedGaussians;
pub use shape::Covariance;

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    takes: &["covariance", "covariances", "ignoredColumns"],
    check: |options, columns| {
        let structure = options.covariance.structure();
        if structure.form() == spread::Form::Matrix && !structure.is_plain() {
            limits::TURNED_COLUMNS.check(&[columns])?;
        }
        if options.covariance.is_reported_whole() {
            limits::MATRIX_COLUMNS.check(&[columns])?;
            limits::MATRIX_ENTRIES.check(&[options.k, columns, columns])?;
        }
        Ok(())
    },
    prepare: |options, input| {
        let family = Gaussian::of(options, input)?;
        Ok(Problem { data: family.all.clone(), family: Arc::new(family) })
    },
    given: |options, shared, covariances| {
        Ok(Arc::new(Fitted::given(options.covariance, shared, covariances)?))
    },
};
