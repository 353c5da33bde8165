//! The saved form of a mixture.
//!
//! Released versions must stay readable. Version 2 only adds to version 1, and a model that needs none of that is saved as
//! version 1, which older releases open too.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Mixture;
use crate::data::{Array, limits};
use crate::em::init::read_weights;
use crate::family::mixed::{self, SavedParts};
use crate::family::{FamilyName, Saved, Shared, damaged};
use crate::warning::Subject;
use crate::{Error, Result, Warning};

const FORMAT: &str = "mixscope";
const VERSION: u32 = 2;

/// Read first and alone, because the rest of a newer record may look like anything.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Named {
    family: FamilyName,
}

/// The fields of a saved model that depend on its family.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Own {
    One(Saved),
    List(SavedParts),
}

/// The saved form of a mixture.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(type = "Common & Own"))]
pub struct MixtureJSON {
    #[serde(flatten)]
    pub common: Common,
    #[serde(flatten)]
    pub own: Own,
}

/// What a saved model of any family has.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Common {
    #[cfg_attr(feature = "typescript", tsify(type = "\"mixscope\""))]
    format: String,
    version: u32,
    #[cfg_attr(feature = "typescript", tsify(type = "number[]"))]
    weights: Array,
    #[cfg_attr(feature = "typescript", tsify(type = "number[][]"))]
    means: Array,
    ignored_columns: Vec<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    allow_missing: bool,
    #[serde(serialize_with = "whole_if_possible")]
    row_count: f64,
    log_likelihood: f64,
    objective: f64,
    iterations: usize,
    converged: bool,
    #[cfg_attr(feature = "typescript", tsify(type = "Warning[]"))]
    warnings: Vec<SavedWarning>,
    /// Apart from the others, because a reader of version 1 refuses a code in `warnings` that it does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(type = "Warning[]"))]
    data_warnings: Vec<SavedWarning>,
}

/// Version 1 has only whole numbers of rows, of up to 32 bits.
fn is_whole(rows: f64) -> bool {
    f64::from(rows as u32) == rows
}

fn whole_if_possible<S: Serializer>(&rows: &f64, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    if is_whole(rows) { serializer.serialize_u32(rows as u32) } else { serializer.serialize_f64(rows) }
}

/// A reason to look twice at a fit, with the indexes of what it is about and the value that is the cause.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(rename = "Warning"))]
pub struct SavedWarning {
    #[cfg_attr(
        feature = "typescript",
        tsify(type = r#""empty" | "collapsed" | "few-values" | "rounded" | "far-value" | "not-converged""#)
    )]
    code: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    component: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    message: String,
}

impl Mixture {
    /// The mixture as JSON, which the npm package also reads.
    ///
    /// ```
    /// use mixscope::{Em, Mixture};
    ///
    /// let rows = [[0.1], [0.3], [0.2], [4.0], [4.4], [4.1]];
    /// let model = Em::gaussian(2).fit(&rows)?;
    /// let restored = Mixture::from_json(&model.to_json())?;
    /// assert_eq!(restored.score_samples(&rows)?, model.score_samples(&rows)?);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.record()).expect("a record holds only numbers, text and lists")
    }

    /// Restores a mixture, which predicts exactly as it did before.
    pub fn from_json(json: &str) -> Result<Self> {
        let value: serde_json::Value = serde_json::from_str(json).map_err(damaged)?;
        Self::read(|| &value)
    }

    #[doc(hidden)]
    pub fn record(&self) -> MixtureJSON {
        let save = |warning: &Warning| {
            let Subject { component, row, column, value } = warning.subject();
            SavedWarning {
                code: warning.code().into(),
                component,
                row,
                column,
                value,
                message: warning.to_string(),
            }
        };
        let (data_warnings, warnings): (Vec<_>, Vec<_>) =
            self.warnings.iter().partition(|warning| warning.is_about_data());
        let is_first = self.model.is_in_first_format() && !self.allows_missing && is_whole(self.total_weight);
        let common = Common {
            format: FORMAT.into(),
            version: if is_first { 1 } else { VERSION },
            weights: self.weights.clone().into(),
            means: self.means().to_vec().into(),
            ignored_columns: self.ignored_columns(),
            allow_missing: self.allows_missing,
            row_count: self.total_weight,
            log_likelihood: self.log_likelihood,
            objective: self.objective,
            iterations: self.iterations,
            converged: self.converged,
            warnings: warnings.into_iter().map(save).collect(),
            data_warnings: data_warnings.into_iter().map(save).collect(),
        };
        let own = match (&*self.model as &dyn Any).downcast_ref::<mixed::Fitted>() {
            Some(list) => Own::List(list.save()),
            None => Own::One(Saved::of(&*self.model)),
        };
        MixtureJSON { common, own }
    }

    /// Each call of `source` gives the whole record again.
    #[doc(hidden)]
    pub fn read<'de, D: Deserializer<'de>>(source: impl Fn() -> D) -> Result<Self> {
        let Header { format, version } = Header::deserialize(source()).map_err(damaged)?;
        if format != FORMAT || version == 0 {
            return Err(Error::BadModel(text!(saved::format)));
        }
        if version > VERSION {
            return Err(Error::NewerFormat { found: version, newest: VERSION });
        }
        let saved = Common::deserialize(source()).map_err(damaged)?;
        let Common {
            allow_missing: allows_missing,
            row_count: total_weight,
            log_likelihood,
            objective,
            iterations,
            converged,
            ..
        } = saved;
        let (k, columns) = (saved.weights.items().len().max(1), saved.means.row_length());
        limits::COMPONENTS.check(&[k]).map_err(|_| Error::BadModel(text!(saved::components)))?;
        limits::COLUMNS.check(&[columns]).map_err(|_| Error::BadModel(text!(saved::columns)))?;
        let weights = read_weights(&saved.weights, k).map_err(Error::of_field("weights"))?;
        let means = saved.means.expect_rows(k, columns).map_err(Error::of_field("means"))?;
        let shared = Shared { means, ignored_columns: &saved.ignored_columns };
        let model = match Named::deserialize(source()) {
            Ok(Named { family }) => family.saved(source())?.restore(shared)?,
            Err(error) if version == 1 => return Err(damaged(error)),
            Err(_) => Arc::new(SavedParts::deserialize(source()).map_err(damaged)?.restore(shared)?),
        };
        if model.ignored_columns().len() != saved.ignored_columns.len() {
            return Err(Error::of_field("ignoredColumns")(text!(option::ignored_columns)));
        }
        if !(0.0..f64::INFINITY).contains(&total_weight) {
            return Err(Error::of_field("rowCount")(text!(option::not_negative)));
        }
        if !log_likelihood.is_finite() || !objective.is_finite() {
            return Err(Error::BadModel(text!(saved::not_finite)));
        }
        let restore = |&SavedWarning { ref code, component, row, column, value, .. }: &SavedWarning| {
            let exists = component.unwrap_or(0) < k && column.unwrap_or(0) < columns;
            Warning::from_parts(code, Subject { component, row, column, value }).filter(|_| exists)
        };
        let warnings = saved.data_warnings.iter().chain(&saved.warnings).map(restore).collect::<Option<_>>();
        let warnings = warnings.ok_or_else(|| Error::BadModel(text!(saved::warning)))?;
        Ok(Self {
            weights,
            model,
            allows_missing,
            total_weight,
            log_likelihood,
            objective,
            iterations,
            converged,
            warnings,
        })
    }
}
