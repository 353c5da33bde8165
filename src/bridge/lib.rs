//! What both WebAssembly modules need to talk to JavaScript. `www/bridge` is its other half.

mod rows;
mod variants;

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub use rows::{RowSource, write_at};
pub use variants::variants;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** D × D if tied, K × D if diagonal, K if spherical, and otherwise K × D × D. */
export type Covariances = number[][][] | number[][] | number[];

export interface NoCovariances { covariance?: never; covariances?: never; precisionsCholesky?: never }

/** Words for a person: in English, and as a key of the catalogue with its arguments. */
export interface Message { message: string; key: string; arguments: [name: string, value: unknown][] }
"#;

#[wasm_bindgen(raw_module = "../../bridge/error.ts")]
extern "C" {
    pub type MixscopeError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, words: JsValue) -> MixscopeError;

    /// Names a wrong value briefly.
    pub fn describe(value: &JsValue) -> String;
}

/// What a call from JavaScript returns, or throws.
pub type Answer<T> = Result<T, MixscopeError>;

impl From<mixscope::Error> for MixscopeError {
    fn from(error: mixscope::Error) -> Self {
        Self::new(error.code(), plain(&error.message()))
    }
}

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, in windows, workers and Node alike.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// Plain objects and arrays.
pub fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::new().serialize_maps_as_objects(true)).unwrap_throw()
}

/// The same, under the type that is declared for it.
pub fn typed<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    Ts::new_unchecked(plain(value))
}

/// Calls `advance` until it gives `true` or the time is up.
pub fn work_for(milliseconds: f64, advance: &mut dyn FnMut() -> mixscope::Result<bool>) -> Answer<()> {
    let deadline = now() + milliseconds;
    while !advance()? && now() < deadline {}
    Ok(())
}
