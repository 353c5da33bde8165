//! A fitted mixture, as a handle. `www/lib/mixture.ts` keeps users from ever seeing one.

use bridge::{Answer, RowSource, typed, write_at};
use js_sys::Float64Array;
use mixscope::data::limits;
use mixscope::em::Assignment;
use mixscope::model::record::{Common, MixtureJSON, Own};
use mixscope::{Mixture, Table};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::{to_array, to_rows};
use crate::options::{MixtureParameters, SampleOptions, em_of};
use crate::room;
use crate::values::{Options, Value};

/// Responsibilities are handed over in pieces of this many, so that they are never all in WebAssembly's
/// memory, which does not shrink.
const PIECE: usize = 1 << 14;

/// A mixture as plain data.
#[derive(Serialize, Tsify)]
pub struct Summary {
    /// The halves of its saved form. Joined here, their names would be copied to JavaScript again on every call.
    pub common: Common,
    pub own: Own,
    #[serde(rename = "parameterCount")]
    pub parameter_count: usize,
    pub bic: f64,
    pub aic: f64,
    /// What `select` ranks by.
    pub score: f64,
}

impl Summary {
    pub fn of(mixture: &Mixture) -> Self {
        let MixtureJSON { common, own } = mixture.record();
        Self {
            common,
            own,
            parameter_count: mixture.parameter_count(),
            bic: mixture.bic(),
            aic: mixture.aic(),
            score: mixture.bic(),
        }
    }
}

#[wasm_bindgen(js_name = fromParameters)]
pub fn from_parameters(given: &Ts<MixtureParameters>) -> Answer<Ts<Summary>> {
    let MixtureParameters { parameters, family, covariance, k, allowMissing: gaps } = Options::of(given)?;
    let (parameters, rest) = parameters.split("means")?;
    let em = rest.applied(em_of(family, k.unwrap_or(parameters.means.items().len().max(1))));
    let em = em.allow_missing(gaps.unwrap_or(false));
    Ok(typed(&Summary::of(&em.covariance(covariance.unwrap_or_default()).from_parameters(&parameters)?)))
}

#[wasm_bindgen]
pub struct Model(Mixture);

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(record: &Ts<MixtureJSON>) -> Answer<Model> {
        Ok(Self(Mixture::read(|| serde_wasm_bindgen::Deserializer::from(record.js_value()))?))
    }

    pub fn summary(&self) -> Ts<Summary> {
        typed(&Summary::of(&self.0))
    }

    pub fn predict(&self, rows: &RowSource) -> Answer<Vec<usize>> {
        Ok(self.0.predict(room::for_rows(rows)?)?)
    }

    #[wasm_bindgen(js_name = predictProba)]
    pub fn predict_proba(&self, rows: &RowSource) -> Answer<Float64Array> {
        limits::SHARES.check(&[rows.row_count(), self.0.k()])?;
        let total = rows.row_count() * self.0.k();
        let shares = Float64Array::new_with_length(total as u32);
        let (mut piece, mut written) = (vec![], 0);
        self.0.for_each_block(room::for_rows(rows)?, Assignment::Soft, &mut |block| {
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
    pub fn score_samples(&self, rows: &RowSource) -> Answer<Vec<f64>> {
        Ok(self.0.score_samples(room::for_rows(rows)?)?)
    }

    pub fn separation(&self) -> Vec<f64> {
        self.0.separation()
    }

    #[wasm_bindgen(js_name = separatingDirections)]
    pub fn separating_directions(&self) -> Vec<f64> {
        self.0.separating_directions().concat()
    }

    pub fn impute(&self, rows: &RowSource) -> Answer<Vec<f64>> {
        Ok(self.0.impute_coded(room::for_rows(rows)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "[rows: number[][], labels: number[]]")]
    pub fn sample(&self, n: JsValue, options: &Ts<SampleOptions>) -> Answer<Vec<JsValue>> {
        let count = Value::named("n", n).count(0)?;
        room::for_cells(count, self.0.column_count() + 1)?;
        let sample = self.0.sample_coded(count, SampleOptions::of(options)?.seed.unwrap_or(0))?;
        Ok(vec![to_rows(&sample.values, self.0.column_count()), to_array(&sample.labels)])
    }
}
