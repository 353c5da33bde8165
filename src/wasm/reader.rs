//! `readTable`.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::options::{Options, count};
use super::plain;
use crate::{Error, ReadTable, Reading, Result};

/// Reads the options, with a refusal that names the one at fault.
pub fn reading(options: &JsValue) -> Result<Reading> {
    fn one<T: DeserializeOwned>(options: &Options, name: &str, wanted: &str) -> Result<Option<T>> {
        let value = options.get(name).map(|value| serde_wasm_bindgen::from_value(value.clone()));
        value.transpose().map_err(|_| Error::option(name, format!("must be {wanted}")))
    }
    let options = Options::read(options, "", &["columns", "separator", "decimal", "header", "skip"])?;
    Ok(Reading {
        columns: one(&options, "columns", "an array of names, or of indexes from 0")?,
        separator: one(&options, "separator", r#"",", ";", "\t", "|" or " ""#)?,
        decimal: one(&options, "decimal", r#""." or ",""#)?,
        header: one(&options, "header", "true or false")?,
        skip: options.get("skip").map(|skip| count("skip", skip, 0)).transpose()?,
    })
}

#[wasm_bindgen(
    js_name = readTable,
    unchecked_return_type = "[Float64Array, [string[], { name: string; values: string[] }[], number[], string[]]]"
)]
pub fn read_table(text: String, options: &JsValue) -> Result<Vec<JsValue>> {
    let ReadTable { columns, values, text_columns, lines, notes } =
        crate::read_table(text, &reading(options)?)?;
    Ok(vec![values.into(), plain(&(columns, text_columns, lines, notes))])
}
