//! Frames as files: on a canvas of a chosen size, as SVG, or in a GIF.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::stage::theme;
use crate::figure::frame::Frame;
use crate::figure::scene::{Align, Font, Look, Scene};
use crate::figure::theme::{Colour, Ink, Theme};
use crate::paint::canvas::Painter;
use crate::paint::{film, svg};

/// The room for a caption under the picture.
const CAPTION: f64 = 30.0;

/// Paints frames that are all laid out at one width.
#[wasm_bindgen]
pub struct Press {
    painter: Painter,
    sheet: HtmlCanvasElement,
    theme: &'static Theme,
    /// In CSS pixels.
    pub width: f64,
}

fn decode(frame: &[u8]) -> Frame {
    postcard::from_bytes(frame).unwrap_throw()
}

#[wasm_bindgen]
impl Press {
    #[wasm_bindgen(constructor)]
    pub fn new(
        canvas: HtmlCanvasElement,
        sheet: HtmlCanvasElement,
        dark: bool,
        width: f64,
    ) -> Result<Press, JsValue> {
        Ok(Self { painter: Painter::new(canvas, sheet.clone())?, sheet, theme: theme(dark), width })
    }

    /// Changes the width to the one that best fills a box of this shape.
    pub fn fit(&mut self, frame: &[u8], width: f64, height: f64) {
        let measure = |text: &str, font| self.painter.measure(text, font);
        self.width =
            decode(frame).fit([width, height], Look { theme: self.theme, ratio: 1.0, measure: &measure })[0];
    }

    pub fn height(&self, frame: &[u8], caption: &str) -> f64 {
        self.with_scene(&decode(frame), 1.0, caption, |scene| scene.height)
    }

    /// Paints the picture `t` of the way from one frame to another.
    pub fn paint(&self, from: &[u8], to: &[u8], t: f64, ratio: f64, caption: &str) -> Result<(), JsValue> {
        let frame = if t < 1.0 { decode(to).eased_from(&mut decode(from), t) } else { decode(to) };
        self.with_scene(&frame, ratio, caption, |scene| self.painter.paint(scene))
    }

    pub fn svg(&self, frame: &[u8], title: &str) -> String {
        let image_url = |pixels: &[Colour], columns| self.png_url(pixels, columns).unwrap_throw();
        self.with_scene(&decode(frame), 2.0, "", |scene| svg::paint(scene, title, &image_url))
    }
}

impl Press {
    fn with_scene<T>(&self, frame: &Frame, ratio: f64, caption: &str, then: impl FnOnce(&Scene) -> T) -> T {
        let measure = |text: &str, font| self.painter.measure(text, font);
        let mut scene = frame.scene(self.width, Look { theme: self.theme, ratio, measure: &measure });
        if !caption.is_empty() {
            scene.text(
                [self.width / 2.0, scene.height + CAPTION / 2.0],
                caption,
                Font::TITLE,
                Ink::Text,
                Align::Centre,
            );
            scene.height += CAPTION;
        }
        then(&scene)
    }

    fn png_url(&self, pixels: &[Colour], columns: usize) -> Result<String, JsValue> {
        self.sheet.set_width(columns as u32);
        self.sheet.set_height((pixels.len() / columns) as u32);
        let context: CanvasRenderingContext2d =
            self.sheet.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        let data =
            ImageData::new_with_u8_clamped_array(Clamped(bytemuck::cast_slice(pixels)), columns as u32)?;
        context.put_image_data(&data, 0.0, 0.0)?;
        self.sheet.to_data_url()
    }
}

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
