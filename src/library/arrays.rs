//! Results as the plain arrays of JavaScript.

use js_sys::Array;
use mixscope::data::reader::choice::Choice;
use mixscope::data::reader::sheet::Sheet;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../lib/arrays.ts")]
extern "C" {
    #[wasm_bindgen(js_name = toRows)]
    pub fn to_rows(values: &[f64], column_count: usize) -> JsValue;

    #[wasm_bindgen(js_name = toArray)]
    pub fn to_array(values: &[usize]) -> JsValue;

    /// `words` has the cells of each column of text, and nothing for a column of numbers.
    #[wasm_bindgen(js_name = toRowsWithWords)]
    pub fn to_rows_with_words(values: &[f64], words: &Array) -> JsValue;

    #[wasm_bindgen(js_name = toWords)]
    fn decode(words: &str, codes: &[u32]) -> JsValue;
}

/// For each of these columns, its cells in the chosen rows.
pub fn to_words(sheet: &Sheet, choice: &Choice, columns: &[usize]) -> Vec<JsValue> {
    let mut cells = vec![];
    choice.for_each_coded(sheet, columns, &mut |words, codes| cells.push(decode(words, codes)));
    cells
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;
}

/// Like `plain`, but quick for a great many strings, which cross the boundary as one.
pub fn through_json(value: &impl serde::Serialize) -> JsValue {
    parse(&serde_json::to_string(value).unwrap_throw())
}
