//! A figure's work, which runs in the worker.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::rows::RowSource;
use super::{now, plain, work_for};
use crate::figure::frame::Frame;
use crate::figure::part::table::PointTable;
use crate::figure::settings::Settings;
use crate::figure::{self, Figure, Gesture, Input};
use crate::{Result, Table};

/// From pairs of a name and either text or an array of numbers.
pub fn read_settings(entries: js_sys::Array) -> Settings {
    let mut settings = Settings::default();
    for entry in entries {
        let entry: js_sys::Array = entry.unchecked_into();
        let (name, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let numbers = if value.is_array() { js_sys::Float64Array::new(&value).to_vec() } else { vec![] };
        settings.push(name, value.as_string().unwrap_or_default(), numbers);
    }
    settings
}

fn encode(frame: &Frame) -> Vec<u8> {
    postcard::to_allocvec(frame).unwrap_throw()
}

#[wasm_bindgen]
pub struct OpenFigure(pub(super) Box<dyn Figure>);

#[wasm_bindgen]
impl OpenFigure {
    #[wasm_bindgen(constructor)]
    pub fn new(
        settings: js_sys::Array,
        rows: Option<RowSource>,
        names: Vec<String>,
        digits: &[u8],
    ) -> Result<OpenFigure> {
        let rows = rows.as_ref().map(|rows| rows as &dyn Table);
        figure::open(&Input { settings: &read_settings(settings), rows, names: &names, digits, clock: now })
            .map(Self)
    }

    /// Works until the figure is complete or the time is up, and returns its status.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue> {
        let mut status = self.0.advance();
        work_for(milliseconds, || match status {
            Ok(figure::Status { ended: false, .. }) => {
                status = self.0.advance();
                None
            }
            _ => Some(()),
        });
        Ok(plain(&status?))
    }

    /// The frame, as bytes for a `Stage`, and the rest of what is shown.
    pub fn show(&self, step: usize, settings: js_sys::Array) -> Result<Vec<JsValue>> {
        let settings = read_settings(settings);
        let mut shown = self.0.show(step, &settings)?;
        shown.frame.keep(&|panel| settings.shows(panel));
        Ok(vec![Uint8Array::from(&encode(&shown.frame)[..]).into(), plain(&shown)])
    }

    /// `place` is the gesture's position and then the size of a pixel there.
    pub fn act(
        &self,
        name: String,
        index: usize,
        place: &[f64],
        first: bool,
        settings: js_sys::Array,
    ) -> JsValue {
        let gesture = Gesture { name, index, at: [place[0], place[1]], unit: [place[2], place[3]], first };
        plain(&self.0.act(&gesture, &read_settings(settings)))
    }
}

/// The frame of a small picture of these rows, or of the generated points of this name.
#[wasm_bindgen]
pub fn thumbnail(name: String, rows: Option<RowSource>) -> Result<Vec<u8>> {
    let mut settings = Settings::default();
    settings.push("data".into(), name, vec![]);
    let rows = rows.as_ref().map(|rows| rows as &dyn Table);
    Ok(encode(
        &PointTable::open(&Input { settings: &settings, rows, names: &[], digits: &[], clock: now })?
            .thumbnail()?,
    ))
}
