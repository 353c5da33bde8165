//! The workbench's table, which stays in the worker. `www/extra/workbench/remote.ts` calls it.

use std::fmt::Write;

use js_sys::{Array, ArrayBuffer};
use wasm_bindgen::prelude::*;

use super::figure::{OpenFigure, read_settings};
use super::reader::reading;
use super::{plain, work_for};
use crate::figure::workbench;
use crate::{Decimal, Error, Reading, Result, Separator};

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &ArrayBuffer) -> String;

    /// A blob goes from the worker to the page without being copied.
    #[wasm_bindgen(typescript_type = "Blob")]
    pub type Blob;

    #[wasm_bindgen(constructor)]
    fn new(parts: &Array) -> Blob;
}

/// Empty until a table has been read into it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Bench(Option<workbench::Bench>);

#[wasm_bindgen]
impl Bench {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn read(&mut self, bytes: &ArrayBuffer, encoding: &str, options: &JsValue) -> Result<()> {
        self.0 = Some(workbench::Bench::read(TextDecoder::new(encoding).decode(bytes), &reading(options)?)?);
        Ok(())
    }

    /// Rows from a program become text too, so that there is one way to preview and export a table.
    #[wasm_bindgen(js_name = readRows)]
    pub fn read_rows(&mut self, values: &[f64], column_count: usize) -> Result<()> {
        let mut text = String::new();
        for (count, value) in (1usize..).zip(values) {
            write!(text, "{value:?}{}", if count.is_multiple_of(column_count) { '\n' } else { ';' })
                .unwrap_throw();
        }
        let (separator, decimal) = (Some(Separator::Semicolon), Some(Decimal::Point));
        self.0 = Some(workbench::Bench::read(
            text,
            &Reading { separator, decimal, header: Some(false), ..Reading::default() },
        )?);
        Ok(())
    }

    pub fn overview(&mut self) -> JsValue {
        plain(&self.inner().overview())
    }

    pub fn follow(&mut self, plan: JsValue) -> Result<()> {
        let plan =
            serde_wasm_bindgen::from_value(plan).map_err(|error| Error::option("plan", error.to_string()))?;
        self.inner().follow(plan)
    }

    #[wasm_bindgen(js_name = useModel)]
    pub fn use_model(&mut self, json: &str) -> Result<()> {
        self.inner().use_model(json)
    }

    #[wasm_bindgen(js_name = forgetModel)]
    pub fn forget_model(&mut self) {
        self.inner().forget_model();
    }

    /// Works on the run that the settings ask for, and says whether it has ended.
    pub fn fit(&mut self, settings: Array, milliseconds: f64) -> Result<bool> {
        let bench = self.inner();
        bench.begin_fit(&read_settings(settings))?;
        let end = || bench.advance_fit().map(|status| status.ended.then_some(())).transpose();
        Ok(work_for(milliseconds, end).transpose()?.is_some())
    }

    pub fn figure(&mut self, settings: Array) -> Result<OpenFigure> {
        self.inner().figure(&read_settings(settings)).map(OpenFigure)
    }

    #[wasm_bindgen(js_name = beginContest)]
    pub fn begin_contest(&mut self, settings: Array) {
        self.inner().begin_contest(&read_settings(settings));
    }

    /// The standing after this much more work, or `null` if the contest was called off.
    #[wasm_bindgen(js_name = advanceContest)]
    pub fn advance_contest(&mut self, milliseconds: f64) -> Result<JsValue> {
        let mut standing = Ok(None);
        work_for(milliseconds, || {
            standing = self.inner().advance_contest();
            (!matches!(&standing, Ok(Some(standing)) if !standing.has_ended())).then_some(())
        });
        Ok(plain(&standing?))
    }

    pub fn csv(&mut self) -> Result<Blob> {
        let pieces = Array::new();
        self.inner().write_csv(&mut |piece| {
            pieces.push(&js_sys::Uint8Array::from(piece.as_bytes()));
        })?;
        Ok(Blob::new(&pieces))
    }

    pub fn values(&mut self) -> Vec<f64> {
        self.inner().values()
    }

    pub fn json(&mut self) -> Result<String> {
        self.inner().json()
    }

    pub fn python(&mut self) -> Result<String> {
        self.inner().python()
    }

    fn inner(&mut self) -> &mut workbench::Bench {
        self.0.as_mut().expect_throw("a table is read first")
    }
}
