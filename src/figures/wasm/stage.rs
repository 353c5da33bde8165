//! A figure's picture, which is drawn on the main thread.

use bridge::plain;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::fit;
use crate::frame::Frame;
use crate::paint::canvas::Painter;
use crate::paint::svg;
use crate::scene::{Align, Font, Look, Scene};
use crate::theme::{Colour, Theme};

/// The room under the picture for its caption, and for each line of its trouble.
const CAPTION: f64 = 30.0;
const LINE: f64 = 22.0;

fn theme(dark: bool) -> &'static Theme {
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
    /// The last `fit` has set this.
    pub stretch: f64,
    caption: String,
    trouble: String,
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
            stretch: 1.0,
            caption: String::new(),
            trouble: String::new(),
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

    /// What an export says under the picture. On a page these words are HTML.
    pub fn label(&mut self, caption: String, trouble: String) {
        (self.caption, self.trouble) = (caption, trouble);
    }

    /// The width to lay the picture out at, and the zoom, that fill a box. The zoom is at most the one given.
    #[wasm_bindgen(unchecked_return_type = "[width: number, zoom: number]")]
    pub fn fit(&mut self, width: f64, height: f64, zoom: f64) -> Vec<f64> {
        let fit = fit::fill([width, height], zoom, &|width, stretch| self.height_at(width, stretch));
        self.stretch = fit.stretch;
        vec![fit.width, fit.zoom]
    }

    pub fn height(&self, width: f64) -> f64 {
        self.height_at(width, self.stretch)
    }

    /// Paints the picture `t` of the way to its frame.
    #[wasm_bindgen(unchecked_return_type = "[height: number, targets: Target[]]")]
    pub fn draw(&self, width: f64, ratio: f64, t: f64) -> Result<JsValue, JsValue> {
        self.with_look(ratio, &mut |look| {
            let scene = self.scene(width, look, t);
            self.painter.paint(&scene).map(|()| plain(&(scene.height, &scene.targets)))
        })
    }

    /// The picture at this width, in the middle of a sheet of `across` by `down` pixels.
    pub fn svg(&self, width: f64, across: f64, down: f64, title: &str, language: &str) -> String {
        let image_url = |pixels: &[Colour], columns| self.painter.png_url(pixels, columns).unwrap_throw();
        self.with_look(2.0, &mut |look| {
            svg::paint(&self.scene(width, look, 1.0), [across, down], [title, language], &image_url)
        })
    }
}

impl Stage {
    fn with_look<T>(&self, ratio: f64, then: &mut dyn FnMut(Look) -> T) -> T {
        let measure = &|text: &str, font| self.painter.measure(text, font);
        then(Look { theme: theme(self.dark), ratio, stretch: self.stretch, measure })
    }

    /// The lines under the picture, each with its font and its room.
    fn foot(&self, width: f64, look: Look) -> Vec<(String, Font, f64)> {
        let caption = look
            .wrapped(&self.caption, Font::TITLE, width)
            .into_iter()
            .map(|line| (line, Font::TITLE, CAPTION));
        let trouble = look.wrapped(&self.trouble, Font::BODY, width - LINE);
        caption.chain(trouble.into_iter().map(|line| (line, Font::BODY, LINE))).collect()
    }

    fn height_at(&self, width: f64, stretch: f64) -> f64 {
        self.with_look(1.0, &mut |look| {
            let foot: f64 = self.foot(width, look).iter().map(|line| line.2).sum();
            self.to.height(width, Look { stretch, ..look }) + foot
        })
    }

    fn scene<'a>(&self, width: f64, look: Look<'a>, t: f64) -> Scene<'a> {
        let eased = (t < 1.0).then(|| self.to.eased_from(&self.from, t));
        let mut scene = eased.as_ref().unwrap_or(&self.to).scene(width, look);
        for (line, font, room) in self.foot(width, look) {
            scene.text([width / 2.0, scene.height + room / 2.0], &line, font, Align::Centre);
            scene.height += room;
        }
        scene
    }
}
