//! A figure's picture, which is drawn on the main thread.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::plain;
use crate::figure::frame::Frame;
use crate::figure::scene::Look;
use crate::figure::theme::Theme;
use crate::paint::canvas::Painter;

pub fn theme(dark: bool) -> &'static Theme {
    if dark { &Theme::DARK } else { &Theme::LIGHT }
}

/// CSS colours: the greys from paper to text, and then the components'.
#[wasm_bindgen]
pub fn colours(dark: bool) -> Vec<String> {
    theme(dark).all().iter().map(ToString::to_string).collect()
}

/// A canvas, the frame that it shows, and the one that it is easing from.
#[wasm_bindgen]
pub struct Stage {
    painter: Painter,
    from: Frame,
    to: Frame,
}

#[wasm_bindgen]
impl Stage {
    /// `sheet` is a spare canvas for the painter.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, sheet: HtmlCanvasElement) -> Result<Stage, JsValue> {
        Ok(Self { painter: Painter::new(canvas, sheet)?, from: Frame::default(), to: Frame::default() })
    }

    /// Makes the picture at `t` the one to ease from.
    pub fn hold(&mut self, t: f64) {
        self.from = self.to.eased_from(&mut self.from, t);
    }

    pub fn show(&mut self, frame: &[u8]) {
        self.to = postcard::from_bytes(frame).unwrap_throw();
    }

    /// The width to lay the picture out at, and the zoom, that best fill a box of this size.
    #[wasm_bindgen(unchecked_return_type = "[width: number, zoom: number]")]
    pub fn fit(&self, width: f64, height: f64) -> Vec<f64> {
        self.to.fit(
            [width, height],
            Look { theme: theme(false), ratio: 1.0, measure: &|text, font| self.painter.measure(text, font) },
        )
    }

    /// Paints the picture `t` of the way to its frame, and returns its height and its targets.
    pub fn draw(&mut self, width: f64, ratio: f64, dark: bool, t: f64) -> Result<JsValue, JsValue> {
        let look =
            Look { theme: theme(dark), ratio, measure: &|text, font| self.painter.measure(text, font) };
        let scene = if t < 1.0 {
            self.to.eased_from(&mut self.from, t).scene(width, look)
        } else {
            self.to.scene(width, look)
        };
        self.painter.paint(&scene)?;
        Ok(plain(&(scene.height, &scene.targets)))
    }
}
