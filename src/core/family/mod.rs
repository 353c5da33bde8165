//! Kinds of component. Each has one module, which provides a `KIND`, a `Fitted` model and its saved form.

mod kind;
pub mod mixed;
mod ones;

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::em::Model;
use crate::{Error, Result};
pub use gaussian::Covariance;
pub use kind::{Details, Given, Kind, Options, Shared, required};

/// Declares whatever has to know every family. Only a program that takes a family by its name links all of them.
macro_rules! families {
    ($($name:ident: $module:ident::$saved:ident,)*) => {
        $(pub mod $module;)*

        /// The name of a kind of component.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[cfg_attr(feature = "typescript", tsify(rename = "Family"))]
        #[serde(rename_all = "lowercase")]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum FamilyName { $($name,)* }

        /// The fields of a saved model that only its family has.
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(tag = "family", rename_all = "lowercase")]
        pub enum Saved { $($name($module::$saved),)* }

        impl FamilyName {
            #[doc(hidden)]
            pub fn kind(self) -> &'static Kind {
                match self { $(Self::$name => &$module::KIND,)* }
            }

            /// Reads the fields from a record, which is quicker than having serde find the family first.
            pub(crate) fn saved<'de>(self, record: impl Deserializer<'de>) -> Result<Saved> {
                match self { $(Self::$name => $module::$saved::deserialize(record).map(Saved::$name),)* }.map_err(damaged)
            }
        }

        impl Saved {
            fn family(&self) -> FamilyName {
                match self { $(Self::$name(_) => FamilyName::$name,)* }
            }

            pub(crate) fn restore(self, shared: Shared) -> Result<Arc<dyn Model>> {
                Ok(match self { $(Self::$name(saved) => Arc::new(saved.restore(shared)?),)* })
            }

            pub(crate) fn of(model: &dyn Model) -> Self {
                $(if let Some(fitted) = (model as &dyn Any).downcast_ref::<$module::Fitted>() {
                    return Self::$name(fitted.save());
                })*
                unreachable!("every model is of a family")
            }
        }
    };
}

families! {
    Gaussian: gaussian::SavedGaussians,
    Bernoulli: bernoulli::SavedMasters,
    Categorical: categorical::SavedClasses,
    Poisson: poisson::SavedRates,
    Student: student::SavedTails,
}

/// The part of Nₖ that is not gaps in one column, unless that is only rounding error.
fn seen_rows(count: f64, gaps: f64) -> Option<f64> {
    (count - gaps > 1e-9 * count).then_some(count - gaps)
}

/// A saved model that serde could not read.
pub(crate) fn damaged(error: impl ToString) -> Error {
    Error::BadModel(error.to_string().trim_start_matches("Error: ").into())
}
