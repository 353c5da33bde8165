//! A figure's work, which runs in the worker.

use bridge::{Answer, RowSource, now, plain, typed, work_for};
use js_sys::Uint8Array;
use mixscope::Table;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::figure::{Gesture, Input, Status};
use crate::frame::Frame;
use crate::lesson::{AnyFigure, FigureName, table_of};
use crate::part::found::Found;
use crate::part::plane;
use crate::part::shared::Display;
use crate::part::table::PointTable;
use crate::settings::{Change, Declared, Values};
use crate::table::{self, Profiles, TablePicture, TableRun};

/// Each figure's settings, from which the build writes the element's table.
#[wasm_bindgen(js_name = declaredSettings, unchecked_return_type = "[[FigureName, Setting[]][], workbench: Setting[]]")]
pub fn declared_settings() -> JsValue {
    let lesson: Vec<_> = FigureName::ALL.iter().map(|name| (name, name.settings())).collect();
    plain(&(lesson, table_of::<table::Settings>()))
}

/// Only mixscope's own TypeScript calls here, and the compiler has checked what it passes.
fn read<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> T {
    serde_wasm_bindgen::from_value(value.js_value()).unwrap_throw()
}

/// The panels that are asked for, as bytes for a `Stage`.
fn encode(mut frame: Frame, panels: &[String]) -> JsValue {
    frame.keep(panels);
    Uint8Array::from(&postcard::to_allocvec(&frame).unwrap_throw()[..]).into()
}

#[wasm_bindgen]
pub struct OpenFigure(AnyFigure);

#[wasm_bindgen]
impl OpenFigure {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &Ts<FigureName>,
        settings: JsValue,
        rows: Option<RowSource>,
        names: Vec<String>,
        digits: &[u8],
        found: Vec<Ts<Found>>,
    ) -> Answer<OpenFigure> {
        let rows = rows.as_ref().map(|rows| rows as &dyn Table);
        let found: Vec<Found> = found.iter().map(read).collect();
        Ok(Self(
            read(name)
                .open(&Input { rows, names: &names, digits, found: &found, clock: now }, &Values(settings))?,
        ))
    }

    #[wasm_bindgen(unchecked_return_type = "[values: number[], columnCount: number] | undefined")]
    pub fn points(&self) -> JsValue {
        plain(&self.0.points().map(|table| (&table.values, table.column_count)))
    }

    /// Works until the figure is complete or the time is up.
    pub fn advance(&mut self, milliseconds: f64) -> Answer<Ts<Status>> {
        let mut status = Status::BUSY;
        work_for(milliseconds, &mut || self.0.advance().inspect(|now| status = *now).map(|now| now.ended))?;
        Ok(typed(&status))
    }

    #[wasm_bindgen(unchecked_return_type = "[frame: Uint8Array, shown: Shown, facts: OwnFacts]")]
    pub fn show(&self, step: usize, settings: JsValue) -> Answer<Vec<JsValue>> {
        let values = Values(settings);
        let (mut shown, facts) = self.0.show(step, &values)?;
        Ok(vec![
            encode(std::mem::take(&mut shown.frame), &Display::read(&values)?.panels),
            plain(&shown),
            plain(&facts),
        ])
    }

    pub fn act(&self, gesture: &Ts<Gesture>, settings: JsValue) -> Answer<Vec<Ts<Change>>> {
        Ok(self.0.act(&read(gesture), &Values(settings))?.iter().map(typed).collect())
    }
}

#[wasm_bindgen]
pub struct OpenTable(TablePicture);

#[wasm_bindgen]
impl OpenTable {
    #[wasm_bindgen(constructor)]
    pub fn new(run: &Ts<TableRun>, rows: &RowSource, labels: Vec<u8>) -> Answer<OpenTable> {
        Ok(Self(TablePicture::new(read(run), rows, labels)?))
    }

    #[wasm_bindgen(unchecked_return_type = "[frame: Uint8Array, accuracy: number | undefined]")]
    pub fn show(
        &self,
        iteration: usize,
        shares: &[f64],
        clusters: &[usize],
        profiles: &Ts<Profiles>,
        settings: JsValue,
    ) -> Answer<Vec<JsValue>> {
        let settings = table::Settings::read(&Values(settings))?;
        let (frame, accuracy) = self.0.show(iteration, shares, clusters, read(profiles), settings.row);
        Ok(vec![encode(frame, &settings.display.panels), plain(&accuracy)])
    }
}

/// The frame of a small picture of these rows, or of the generated points of this name.
#[wasm_bindgen(unchecked_return_type = "Uint8Array")]
pub fn thumbnail(name: &str, rows: Option<RowSource>) -> Answer<JsValue> {
    let table = PointTable::open(rows.as_ref().map(|rows| rows as &dyn Table), &[], name)?;
    Ok(encode(plane::thumbnail(&table)?, &[String::new()]))
}
