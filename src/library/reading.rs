//! `readTable`.

use bridge::Answer;
use mixscope::Reading;
use mixscope::data::reader::choice::Choice;
use mixscope::data::reader::sheet::Sheet;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::arrays::{through_json, to_array, to_rows};
use crate::options::ReadOptions;
use crate::values::Options;

/// The text comes as UTF-8, which `TextEncoder` makes far faster than wasm-bindgen passes a string.
#[wasm_bindgen(js_name = readTable, unchecked_return_type = "[number[][], number[], string[], [string[], string[]]]")]
pub fn read_table(text: Vec<u8>, options: &Ts<ReadOptions>) -> Answer<Vec<JsValue>> {
    let ReadOptions { table, columns, allowMissing: gaps, allowText: words } = Options::of(options)?;
    let reading = Reading {
        columns,
        allow_missing: gaps == Some(true),
        allow_text: words == Some(true),
        ..table.reading()
    };
    let sheet = Sheet::read(String::from_utf8(text).unwrap_throw(), &reading)?;
    let choice = Choice::new(&sheet, &reading)?;
    let aside = choice.text_columns(&sheet);
    let words: js_sys::Array = choice.joined_cells(&sheet, &aside).into_iter().map(JsValue::from).collect();
    let (lines, about) =
        (to_array(&choice.lines(&sheet)), through_json(&(choice.names(&sheet), choice.all_notes(&sheet))));
    let rows = to_rows(&sheet.into_values(&choice.rows, &choice.columns), choice.columns.len());
    Ok(vec![rows, lines, words.into(), about])
}
