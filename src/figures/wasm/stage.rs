//! A figure's picture, which is drawn on the main thread.

use bridge::plain;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::frame::Frame;
use crate::paint::canvas::Painter;
use crate::paint::svg;
use crate::scene::{Align, Font, Look, Scene};
use crate::theme::{Colour, Theme};

/// The room for a caption under the picture.
const CAPTION: f64 = 30.0;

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
    pub dark: bool,
    from: Frame,
    to: Frame,
}

#[wasm_bindgen]
impl Stage {
    /// `sheet` is a spare canvas for the painter.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, sheet: HtmlCanvasElement) -> Result<Stage, JsValue> {
        Ok(Self {
            painter: Painter::new(canvas, sheet)?,
            dark: false,
            from: Frame::default(),
            to: Frame::default(),
        })
    }

    /// Makes the picture at `t` the one to ease from.
    pub fn hold(&mut self, t: f64) {
        self.from = self.to.eased_from(&self.from, t);
    }

    pub fn show(&mut self, frame: &[u8]) {
        self.to = postcard::from_bytes(frame).unwrap_throw();
    }

    /// The width to lay the picture out at, and the zoom, that best fill a box of this size.
    #[wasm_bindgen(unchecked_return_type = "[width: number, zoom: number]")]
    pub fn fit(&self, width: f64, height: f64) -> Vec<f64> {
        self.with_look(1.0, &mut |look| self.to.fit([width, height], look))
    }

    pub fn height(&self, width: f64, caption: &str) -> f64 {
        self.with_look(1.0, &mut |look| self.scene(width, look, 1.0, caption).height)
    }

    /// Paints the picture `t` of the way to its frame.
    #[wasm_bindgen(unchecked_return_type = "[height: number, targets: Target[]]")]
    pub fn draw(&self, width: f64, ratio: f64, t: f64, caption: &str) -> Result<JsValue, JsValue> {
        self.with_look(ratio, &mut |look| {
            let scene = self.scene(width, look, t, caption);
            self.painter.paint(&scene).map(|()| plain(&(scene.height, &scene.targets)))
        })
    }

    pub fn svg(&self, width: f64, title: &str) -> String {
        let image_url = |pixels: &[Colour], columns| self.painter.png_url(pixels, columns).unwrap_throw();
        self.with_look(2.0, &mut |look| svg::paint(&self.scene(width, look, 1.0, ""), title, &image_url))
    }
}

impl Stage {
    fn with_look<T>(&self, ratio: f64, then: &mut dyn FnMut(Look) -> T) -> T {
        then(Look { theme: theme(self.dark), ratio, measure: &|text, font| self.painter.measure(text, font) })
    }

    fn scene<'a>(&self, width: f64, look: Look<'a>, t: f64, caption: &str) -> Scene<'a> {
        let eased = (t < 1.0).then(|| self.to.eased_from(&self.from, t));
        let mut scene = eased.as_ref().unwrap_or(&self.to).scene(width, look);
        if !caption.is_empty() {
            scene.text([width / 2.0, scene.height + CAPTION / 2.0], caption, Font::TITLE, Align::Centre);
            scene.height += CAPTION;
        }
        scene
    }
}
