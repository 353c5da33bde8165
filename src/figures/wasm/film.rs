//! Frames as a GIF.

use wasm_bindgen::prelude::*;

use super::stage::theme;
use crate::paint::film;

/// An animated GIF in the making. Pixels are red, green, blue and opacity.
#[wasm_bindgen]
pub struct Film(film::Film);

#[wasm_bindgen]
impl Film {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u16, height: u16, dark: bool, typical: &[u8]) -> Result<Film, JsError> {
        Ok(Self(film::Film::new([width, height], theme(dark), bytemuck::cast_slice(typical))?))
    }

    pub fn add(&mut self, pixels: &[u8], milliseconds: f64) -> Result<(), JsError> {
        Ok(self.0.add(bytemuck::cast_slice(pixels), milliseconds)?)
    }

    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?)
    }
}
