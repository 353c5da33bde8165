//! The facade that JavaScript calls: conversions only. `www/lib` wraps it into the public API.

#[cfg(feature = "api")]
mod arrays;
#[cfg(feature = "studio")]
mod export;
#[cfg(feature = "figures")]
mod figure;
#[cfg(feature = "api")]
mod fitting;
#[cfg(feature = "api")]
mod model;
#[cfg(feature = "api")]
mod options;
#[cfg(feature = "api")]
mod reader;
mod rows;
#[cfg(feature = "figures")]
mod stage;
#[cfg(all(feature = "api", feature = "studio"))]
mod workbench;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Error;

#[wasm_bindgen(raw_module = "../../lib/error.ts")]
extern "C" {
    type MixscopeError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> MixscopeError;
}

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, in windows, workers and Node alike.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        MixscopeError::new(error.code(), &error.to_string()).into()
    }
}

/// Plain objects and arrays, as JSON would have them.
fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

/// Calls `advance` until it gives a result or the time is up.
fn work_for<T>(milliseconds: f64, mut advance: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = now() + milliseconds;
    loop {
        let result = advance();
        if result.is_some() || now() >= deadline {
            return result;
        }
    }
}
