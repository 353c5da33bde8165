//! `readTable`.

use bridge::Answer;
use js_sys::JsString;
use mixscope::Reading;
use mixscope::data::reader::choice::Choice;
use mixscope::data::reader::sheet::Sheet;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::arrays::{through_json, to_array, to_rows, to_rows_with_words, to_words};
use crate::options::ReadOptions;
use crate::values::Options;

#[wasm_bindgen(
    js_name = readTable,
    unchecked_return_type = "[rows: number[][], lines: number[], words: string[][], [columns: string[], ofWords: string[], notes: string[]]]"
)]
pub fn read_table(text: &JsString, options: &Ts<ReadOptions>) -> Answer<Vec<JsValue>> {
    let ReadOptions { table, columns, allowMissing: gaps, allowText: words } = Options::of(options)?;
    let reading = Reading {
        columns,
        allow_missing: gaps == Some(true),
        allow_text: words == Some(true),
        ..table.reading()
    };
    let sheet = Sheet::read(crate::text::of(text)?, &reading)?;
    let choice = Choice::new(&sheet, &reading)?;
    let aside = choice.text_columns(&sheet);
    let words = to_words(&sheet, &choice, &aside);
    let names = Vec::from_iter(aside.iter().map(|&at| &sheet.columns[at].name));
    let about = through_json(&(choice.names(&sheet), names, choice.all_notes(&sheet)));
    let lines = to_array(&choice.lines(&sheet));
    let values = sheet.into_values(&choice.rows, &choice.columns);
    let rows = if choice.of_words.is_empty() {
        to_rows(&values, choice.columns.len())
    } else {
        let of_column = |at| aside.binary_search(at).map_or(JsValue::UNDEFINED, |place| words[place].clone());
        to_rows_with_words(&values, &choice.columns.iter().map(of_column).collect())
    };
    Ok(vec![rows, lines, words.into(), about])
}
