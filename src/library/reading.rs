//! `readTable`.

use bridge::Answer;
use mixscope::ReadTable;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::arrays::{through_json, to_array, to_rows};
use crate::options::ReadOptions;
use crate::values::Options;

/// The text comes as UTF-8, which `TextEncoder` makes far faster than wasm-bindgen passes a string.
#[wasm_bindgen(js_name = readTable, unchecked_return_type = "[number[][], number[], [string[], TextColumn[], string[]]]")]
pub fn read_table(text: Vec<u8>, options: &Ts<ReadOptions>) -> Answer<Vec<JsValue>> {
    let ReadOptions { table, columns } = Options::of(options)?;
    let ReadTable { columns, values, text_columns, lines, notes } =
        mixscope::read_table(String::from_utf8(text).unwrap_throw(), &table.reading(columns))?;
    Ok(vec![to_rows(&values, columns.len()), to_array(&lines), through_json(&(columns, text_columns, notes))])
}
