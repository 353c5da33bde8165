//! Kinds of component. Each has one module, which provides a `KIND`, a `Fitted` model and its saved form.

mod kind;

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::em::Model;
use crate::{Error, Result};
pub use gaussian::Covariance;
pub use kind::{Given, Kind, Options, Problem, Shared};

/// Declares whatever has to know every family. Only a program that takes a family by its name links all of them.
macro_rules! families {
    ($($name:ident: $module:ident::$saved:ident,)*) => {
        $(pub mod $module;)*

        /// The name of a kind of component.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[cfg_attr(feature = "typescript", tsify(rename = "Family"))]
        #[serde(rename_all = "lowercase")]
        pub enum FamilyName { $($name,)* }

        /// The fields of a saved model that only its family has.
        #[derive(Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(tag = "family", rename_all = "lowercase")]
        pub enum Saved { $($name($module::$saved),)* }

        impl FamilyName {
            pub fn kind(self) -> &'static Kind {
                match self { $(Self::$name => &$module::KIND,)* }
            }

            pub(crate) fn restore<'de>(self, record: impl Deserializer<'de>, shared: Shared) -> Result<Arc<dyn Model>> {
                Ok(match self {
                    $(Self::$name => Arc::new($module::$saved::deserialize(record).map_err(damaged)?.restore(shared)?),)*
                })
            }
        }

        impl Saved {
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
}

/// A saved model that serde could not read.
pub(crate) fn damaged(error: impl ToString) -> Error {
    Error::BadModel(error.to_string().trim_start_matches("Error: ").into())
}
