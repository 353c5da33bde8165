//! A fitted mixture, as a handle. `www/lib/mixture.ts` keeps users from ever seeing one.

use js_sys::Float64Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::arrays::{to_array, to_rows};
use super::options::{Options, PARAMETERS, count, parameters};
use super::plain;
use super::rows::{RowSource, write_at};
use crate::data::{Table, limits};
use crate::em::Assignment;
use crate::model::record::Record;
use crate::{Em, Mixture, Result};

/// Responsibilities are handed over in pieces of this many, so that they are never all in WebAssembly's
/// memory, which does not shrink.
const PIECE: usize = 1 << 14;

/// A mixture as plain data.
#[derive(Serialize)]
pub struct Summary {
    record: Record,
    bic: f64,
    aic: f64,
}

impl Summary {
    pub fn of(mixture: &Mixture) -> Self {
        Self { record: mixture.record(), bic: mixture.bic(), aic: mixture.aic() }
    }
}

#[wasm_bindgen(js_name = fromParameters)]
pub fn from_parameters(options: &JsValue) -> Result<JsValue> {
    let options = Options::read(options, "", PARAMETERS)?;
    let (given, ignored_columns) = parameters(&options, "")?;
    Ok(plain(&Summary::of(&Em { ignored_columns, ..options.em_of(&given)? }.from_parameters(&given)?)))
}

#[wasm_bindgen]
pub struct Model(Mixture);

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(record: &JsValue) -> Result<Model> {
        Mixture::read(|| serde_wasm_bindgen::Deserializer::from(record.clone())).map(Self)
    }

    pub fn summary(&self) -> JsValue {
        plain(&Summary::of(&self.0))
    }

    pub fn predict(&self, rows: &RowSource) -> Result<Vec<usize>> {
        self.0.predict(rows)
    }

    #[wasm_bindgen(js_name = predictProba)]
    pub fn predict_proba(&self, rows: &RowSource) -> Result<Float64Array> {
        limits::SHARES.check(&[rows.row_count(), self.0.k()])?;
        let total = rows.row_count() * self.0.k();
        let shares = Float64Array::new_with_length(total as u32);
        let (mut piece, mut written) = (vec![], 0);
        self.0.for_each_block(rows, Assignment::Soft, &mut |block| {
            block.append_shares(&mut piece);
            if piece.len() >= PIECE || written + piece.len() == total {
                write_at(&shares, written, &piece);
                written += piece.len();
                piece.clear();
            }
        })?;
        Ok(shares)
    }

    #[wasm_bindgen(js_name = scoreSamples)]
    pub fn score_samples(&self, rows: &RowSource) -> Result<Vec<f64>> {
        self.0.score_samples(rows)
    }

    pub fn impute(&self, rows: &RowSource) -> Result<Vec<f64>> {
        self.0.impute(rows)
    }

    #[wasm_bindgen(unchecked_return_type = "[rows: number[][], labels: number[]]")]
    pub fn sample(&self, n: &JsValue, options: &JsValue) -> Result<Vec<JsValue>> {
        let sample = self.0.sample(count("n", n, 0)?, Options::read(options, "", &["seed"])?.seed()?)?;
        Ok(vec![to_rows(&sample.values, self.0.column_count()), to_array(&sample.labels)])
    }
}
