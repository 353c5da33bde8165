//! Brings a table's text in from JavaScript. `TextEncoder` writes it straight into the module's memory, which is far
//! faster than the way wasm-bindgen passes a string.

use js_sys::{JsString, Uint8Array};
use mixscope::Result;
use wasm_bindgen::prelude::*;

use crate::room;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, source: &JsString) -> Uint8Array;

    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, source: &JsString, target: &mut [u8]) -> Encoded;

    type Encoded;

    #[wasm_bindgen(method, getter)]
    fn read(this: &Encoded) -> u32;

    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;
}

/// It has a byte to spare, for the line end that the reader adds.
pub fn of(source: &JsString) -> Result<String> {
    let (encoder, length) = (TextEncoder::new(), source.length() as usize);
    // Most letters take one byte. A text that is too long is refused below, where its true size is known.
    let mut bytes = if room::for_text(length).is_ok() { vec![0; length + 1] } else { vec![] };
    let encoded = encoder.encode_into(source, &mut bytes);
    bytes.truncate(encoded.written());
    if encoded.read() < source.length() {
        let rest = encoder.encode(&source.slice(encoded.read(), source.length()));
        let size = bytes.len() + rest.length() as usize;
        room::for_text(size)?;
        bytes.reserve_exact(size + 1 - bytes.len());
        bytes.resize(size, 0);
        rest.copy_to(&mut bytes[encoded.written()..]);
    }
    Ok(String::from_utf8(bytes).unwrap_throw())
}
