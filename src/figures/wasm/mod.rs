//! The facade that JavaScript calls: conversions only.

mod figure;
mod stage;

use wasm_bindgen::prelude::*;

/// Sets the language of the calls that follow.
#[wasm_bindgen]
pub fn speak(#[wasm_bindgen(unchecked_param_type = "Record<string, string>")] messages: JsValue) {
    crate::language::speak(Box::new(move |key| {
        js_sys::Reflect::get(&messages, &key.into()).ok()?.as_string()
    }));
}
