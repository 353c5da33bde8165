//! The saved form of a mixture.
//!
//! Released versions must stay readable: a change of meaning needs a new `VERSION` and a migration here.

use serde::{Deserialize, Deserializer, Serialize};

use super::Mixture;
use crate::data::{Array, limits};
use crate::em::start::read_weights;
use crate::family::{Covariance, FamilyName, Stored};
use crate::warning::Subject;
use crate::{Error, Result, Warning};

const FORMAT: &str = "mixscope";
const VERSION: u32 = 1;

/// Read first and alone, because the rest of a newer record may look like anything.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    format: String,
    version: u32,
    family: FamilyName,
    #[serde(skip_serializing_if = "Option::is_none")]
    covariance: Option<Covariance>,
    weights: Array,
    means: Array,
    /// For people and other tools. Densities come from the factors, which keep more digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    covariances: Option<Array>,
    #[serde(skip_serializing_if = "Option::is_none")]
    precisions_cholesky: Option<Array>,
    ignored_columns: Vec<usize>,
    row_count: usize,
    log_likelihood: f64,
    objective: f64,
    iterations: usize,
    converged: bool,
    warnings: Vec<SavedWarning>,
    /// Apart from the others, because a reader of version 1 refuses a code in `warnings` that it does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    data_warnings: Vec<SavedWarning>,
}

#[derive(Serialize, Deserialize)]
struct SavedWarning {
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
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| Error::BadModel(error.to_string()))?;
        Self::read(|| &value)
    }

    pub(crate) fn record(&self) -> Record {
        let Stored { family, means, covariance, covariances, precisions_cholesky, ignored_columns } =
            self.model.store();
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
        Record {
            format: FORMAT.into(),
            version: VERSION,
            family,
            covariance,
            weights: self.weights.clone().into(),
            means,
            covariances,
            precisions_cholesky,
            ignored_columns,
            row_count: self.row_count,
            log_likelihood: self.log_likelihood,
            objective: self.objective,
            iterations: self.iterations,
            converged: self.converged,
            warnings: warnings.into_iter().map(save).collect(),
            data_warnings: data_warnings.into_iter().map(save).collect(),
        }
    }

    pub(crate) fn read<'de, D: Deserializer<'de>>(source: impl Fn() -> D) -> Result<Self> {
        let damaged =
            |error: D::Error| Error::BadModel(error.to_string().trim_start_matches("Error: ").into());
        let Header { format, version } = Header::deserialize(source()).map_err(damaged)?;
        if format != FORMAT || version == 0 {
            return Err(Error::BadModel(format!(
                "\"format\" must be \"{FORMAT}\", with a \"version\" from 1"
            )));
        }
        if version > VERSION {
            return Err(Error::NewerFormat { found: version, newest: VERSION });
        }
        Record::deserialize(source()).map_err(damaged)?.into_mixture().map_err(Error::BadModel)
    }
}

impl Record {
    fn into_mixture(self) -> std::result::Result<Mixture, String> {
        let Self { family, means, covariance, covariances, precisions_cholesky, ignored_columns, .. } = self;
        let Self { row_count, log_likelihood, objective, iterations, converged, .. } = self;
        let k = self.weights.items().len().max(1);
        limits::COMPONENTS.check(&[k]).map_err(|_| "it has too many components")?;
        let weights = read_weights(&self.weights, k).map_err(|problem| format!("\"weights\" {problem}"))?;
        let model = Stored { family, means, covariance, covariances, precisions_cholesky, ignored_columns }
            .restore(k)?;
        if !log_likelihood.is_finite() || !objective.is_finite() {
            return Err("\"logLikelihood\" and \"objective\" must be finite".into());
        }
        let restore = |&SavedWarning { ref code, component, row, column, value, .. }: &SavedWarning| {
            let exists = component.unwrap_or(0) < k && column.unwrap_or(0) < model.means()[0].len();
            Warning::from_parts(code, Subject { component, row, column, value }).filter(|_| exists)
        };
        let warnings = (self.data_warnings.iter().chain(&self.warnings))
            .map(restore)
            .collect::<Option<_>>()
            .ok_or("one of its \"warnings\" is unknown")?;
        Ok(Mixture { weights, model, row_count, log_likelihood, objective, iterations, converged, warnings })
    }
}
