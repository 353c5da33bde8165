//! Fitting: at once, in slices, or step by step.

use wasm_bindgen::prelude::*;

use super::model::Summary;
use super::options::{self, FIT, K_MEANS, Options};
use super::rows::RowSource;
use super::{plain, work_for};
use crate::data::{Table, limits};
use crate::{Covariance, Job, Mixture, Result, Steps};

#[wasm_bindgen]
pub fn fit(rows: &RowSource, options: &JsValue) -> Result<JsValue> {
    Ok(plain(&Summary::of(&Options::read(options, "", FIT)?.em()?.fit(rows)?)))
}

/// Refuses bad options, and sizes past the limits, before any rows are copied for the worker.
#[wasm_bindgen(js_name = checkOptions)]
pub fn check_options(options: &JsValue, rows: Option<RowSource>) -> Result<()> {
    let em = Options::read(options, "", FIT)?.em()?;
    em.plan()?;
    rows.map_or(Ok(()), |rows| em.check_size(&rows))
}

#[wasm_bindgen(js_name = kMeans)]
pub fn k_means(rows: &RowSource, options: &JsValue) -> Result<JsValue> {
    Ok(plain(&Options::read(options, "", K_MEANS)?.em()?.k_means(rows)?))
}

/// Pairs of a summary and its score, best first.
#[wasm_bindgen]
pub fn select(rows: &RowSource, options: &JsValue) -> Result<JsValue> {
    let options = Options::read(options, "", FIT)?;
    let ks = options.list("k").unwrap_or_default().iter().map(options::k).collect::<Result<Vec<_>>>()?;
    let shapes = match options.list("covariance") {
        Some(names) => names.iter().map(options::covariance).collect::<Result<_>>()?,
        None => vec![Covariance::default()],
    };
    let ranking = options.em_with(1)?.select(rows, &ks, &shapes)?;
    Ok(plain(
        &ranking.iter().map(|candidate| (Summary::of(&candidate.model), candidate.score)).collect::<Vec<_>>(),
    ))
}

#[wasm_bindgen]
pub struct Fitting(Job<Result<Mixture>>);

#[wasm_bindgen]
impl Fitting {
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &RowSource, options: &JsValue) -> Result<Fitting> {
        Options::read(options, "", FIT)?.em()?.job(rows).map(Self)
    }

    /// The summary, or `undefined` if the time ran out first.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue> {
        let mixture = work_for(milliseconds, || self.0.advance()).transpose()?;
        Ok(mixture.map_or(JsValue::UNDEFINED, |mixture| plain(&Summary::of(&mixture))))
    }

    pub fn progress(&self) -> JsValue {
        plain(&self.0.progress())
    }
}

#[wasm_bindgen]
pub struct Stepper(Steps);

#[wasm_bindgen]
impl Stepper {
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &RowSource, options: &JsValue) -> Result<Stepper> {
        let em = Options::read(options, "", FIT)?.em()?;
        // Each snapshot will hold the responsibilities.
        limits::SHARES.check(&[rows.row_count(), em.plan()?.k])?;
        em.steps(rows).map(Self)
    }

    /// The next step, its phase and its summary, or `undefined` after the last.
    #[wasm_bindgen(js_name = next)]
    pub fn take(&mut self) -> Result<JsValue> {
        let step = self.0.next().transpose()?;
        Ok(step
            .map_or(JsValue::UNDEFINED, |step| plain(&(step.step, step.phase(), Summary::of(&step.mixture)))))
    }
}
