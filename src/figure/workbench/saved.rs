//! A model's JSON, with what the workbench needs to apply it to another table.

use serde::{Deserialize, Serialize};

use super::dataset::Dataset;
use super::plan::Plan;
use super::text;
use crate::family::FamilyName;
use crate::model::record::Record;
use crate::{Error, Mixture, Result};

/// Other readers of the format pass over these fields, and a model from the API does not have them.
#[derive(Serialize, Deserialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threshold: Option<f64>,
}

#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    extras: Extras,
    #[serde(flatten)]
    record: Record,
}

pub fn write(mixture: &Mixture, data: &Dataset) -> String {
    let extras = Extras {
        columns: data.sheet.has_header().then(|| data.names.clone()),
        threshold: data.plan.threshold,
    };
    serde_json::to_string(&Saved { extras, record: mixture.record() })
        .expect("it holds only numbers, text and lists")
}

/// The model, and the plan that gives it its columns: by name if both sides have names, and else as chosen.
pub fn open(json: &str, data: &Dataset) -> Result<(Mixture, Plan)> {
    let mixture = Mixture::from_json(json)?;
    let Extras { columns, threshold } =
        serde_json::from_str(json).map_err(|error| Error::BadModel(error.to_string()))?;
    let (sheet, wanted) = (&data.sheet, mixture.column_count());
    if columns.as_ref().is_some_and(|names| names.len() != wanted) {
        return Err(Error::BadModel(text::NAMES_DO_NOT_MATCH.into()));
    }
    let columns: Vec<usize> = match columns.filter(|_| sheet.has_header()) {
        Some(names) => {
            let place = |name: &str| sheet.columns.iter().position(|column| column.name == name);
            let missing: Vec<&str> =
                names.iter().map(String::as_str).filter(|name| place(name).is_none()).collect();
            if !missing.is_empty() {
                return Err(Error::BadRows(text::model_needs_names(&missing)));
            }
            names.iter().filter_map(|name| place(name)).collect()
        }
        None if data.names.len() == wanted => data.choice.columns.clone(),
        None => return Err(Error::BadRows(text::model_needs_count(wanted, data.names.len()))),
    };
    let family = mixture.model.store().family;
    let not_bits = columns.iter().map(|&at| &sheet.columns[at]).find(|column| !column.is_bits());
    let threshold = threshold.or(data.plan.threshold);
    if let Some(column) = not_bits.filter(|_| family == FamilyName::Bernoulli && threshold.is_none()) {
        return Err(Error::BadRows(text::model_needs_bits(&column.name)));
    }
    Ok((mixture, Plan { columns, family: Some(family), threshold, ..data.plan.clone() }))
}
