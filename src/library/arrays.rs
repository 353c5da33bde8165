//! Results as the plain arrays of JavaScript.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../lib/arrays.ts")]
extern "C" {
    #[wasm_bindgen(js_name = toRows)]
    pub fn to_rows(values: &[f64], column_count: usize) -> JsValue;

    #[wasm_bindgen(js_name = toArray)]
    pub fn to_array(values: &[usize]) -> JsValue;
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
