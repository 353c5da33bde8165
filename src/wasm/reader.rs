//! `readTable`.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::arrays::{through_json, to_array, to_rows};
use super::options::{Options, count};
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

/// The text comes as UTF-8, which `TextEncoder` makes far faster than wasm-bindgen passes a string.
#[wasm_bindgen(
    js_name = readTable,
    unchecked_return_type = "[number[][], number[], [string[], { name: string; values: string[] }[], string[]]]"
)]
pub fn read_table(text: Vec<u8>, options: &JsValue) -> Result<Vec<JsValue>> {
    let ReadTable { columns, values, text_columns, lines, notes } =
        crate::read_table(String::from_utf8(text).unwrap_throw(), &reading(options)?)?;
    Ok(vec![to_rows(&values, columns.len()), to_array(&lines), through_json(&(columns, text_columns, notes))])
}
