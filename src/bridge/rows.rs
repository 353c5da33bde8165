//! Rows that stay in JavaScript's memory, as a [`Table`].

use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

use mixscope::data::table::{check_size, for_each_piece};
use mixscope::data::{Table, limits};
use mixscope::{Error, Result, text};

use crate::Answer;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type { RowSource } from "../../bridge/rows.ts";"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "RowSource")]
    #[derive(Clone)]
    pub type RowSource;

    #[wasm_bindgen(method, getter = rowCount)]
    fn rows(this: &RowSource) -> f64;

    #[wasm_bindgen(method, getter = columnCount)]
    fn columns(this: &RowSource) -> f64;

    #[wasm_bindgen(method, js_name = read)]
    fn copy(this: &RowSource, first: usize, values: &mut [f64]) -> Option<Fault>;

    #[wasm_bindgen(method, js_name = read)]
    fn copy_with_words(this: &RowSource, first: usize, values: &mut [f64], ids: &mut [u32]) -> Option<Fault>;

    #[wasm_bindgen(method, js_name = word)]
    fn word_of(this: &RowSource, id: u32) -> String;

    /// The first thing that is wrong in the rows that were asked for.
    type Fault;

    #[wasm_bindgen(method, getter)]
    fn row(this: &Fault) -> usize;

    #[wasm_bindgen(method, getter)]
    fn column(this: &Fault) -> Option<usize>;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Fault) -> Option<usize>;

    #[wasm_bindgen(method, getter)]
    fn found(this: &Fault) -> String;

    #[wasm_bindgen(method, getter)]
    fn text(this: &Fault) -> Option<String>;
}

impl Fault {
    fn error(self, expected: usize, takes_words: bool) -> Error {
        let (row, found) = (self.row(), self.found());
        match (self.column(), self.text(), self.length()) {
            (Some(column), Some(found), _) => Error::Word { row, column, found },
            (Some(column), ..) if takes_words => Error::NotCell { row, column, found },
            (Some(column), ..) => Error::NotFinite { row, column, found },
            (.., Some(found)) => Error::Ragged { row, found, expected },
            _ => Error::BadRows(text!(error::not_a_row, row = Error::row(row), found)),
        }
    }
}

impl Table for RowSource {
    fn row_count(&self) -> usize {
        self.rows() as usize
    }

    fn column_count(&self) -> usize {
        self.columns() as usize
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        self.copy(first, values).map_or(Ok(()), |fault| Err(fault.error(self.column_count(), false)))
    }

    fn read_words(&self, first: usize, values: &mut [f64], ids: &mut [u32]) -> Result<()> {
        ids.fill(0);
        self.copy_with_words(first, values, ids)
            .map_or(Ok(()), |fault| Err(fault.error(self.column_count(), true)))
    }

    fn word(&self, id: u32) -> String {
        self.word_of(id)
    }
}

/// A flat copy of the rows, which can be sent to the worker. The ids of their words go into `ids`, if that is given.
#[wasm_bindgen(js_name = copyRows)]
pub fn copy_rows(rows: &RowSource, ids: Option<Uint32Array>) -> Answer<Float64Array> {
    check_size(rows, &limits::BITS)?;
    let columns = rows.column_count();
    let copy = Float64Array::new_with_length((rows.row_count() * columns) as u32);
    for_each_piece(rows, ids.is_some(), &mut |first, piece, own| {
        write_at(&copy, first * columns, piece);
        let at = (first * columns) as u32;
        ids.iter().for_each(|ids| ids.subarray(at, at + own.len() as u32).copy_from(own));
        Ok(())
    })?;
    Ok(copy)
}

pub fn write_at(target: &Float64Array, at: usize, values: &[f64]) {
    target.subarray(at as u32, (at + values.len()) as u32).copy_from(values);
}
