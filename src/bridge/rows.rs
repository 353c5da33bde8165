//! Rows that stay in JavaScript's memory, as a [`Table`].

use js_sys::Float64Array;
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
}

impl Table for RowSource {
    fn row_count(&self) -> usize {
        self.rows() as usize
    }

    fn column_count(&self) -> usize {
        self.columns() as usize
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        let Some(fault) = self.copy(first, values) else { return Ok(()) };
        let (row, found) = (fault.row(), fault.found());
        Err(match (fault.column(), fault.length()) {
            (Some(column), _) => Error::NotFinite { row, column, found },
            (_, Some(found)) => Error::Ragged { row, found, expected: self.column_count() },
            _ => Error::BadRows(text!(
                error::not_a_row,
                row = text!(error::row, number = row + 1, index = row),
                found
            )),
        })
    }
}

/// A flat copy of the rows, which can be sent to the worker.
#[wasm_bindgen(js_name = copyRows)]
pub fn copy_rows(rows: &RowSource) -> Answer<Float64Array> {
    check_size(rows, &limits::BITS)?;
    let columns = rows.column_count();
    let copy = Float64Array::new_with_length((rows.row_count() * columns) as u32);
    for_each_piece(rows, &mut |first, piece| {
        write_at(&copy, first * columns, piece);
        Ok(())
    })?;
    Ok(copy)
}

pub fn write_at(target: &Float64Array, at: usize, values: &[f64]) {
    target.subarray(at as u32, (at + values.len()) as u32).copy_from(values);
}
