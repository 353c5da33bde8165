//! A whole table, as a handle for `www/lib/table.ts`.

use bridge::{Answer, RowSource, plain, typed, write_at};
use js_sys::{Array, Float64Array, Uint8Array};
use mixscope::data::reader::choice::Choice;
use mixscope::data::reader::column::{Column, Kind};
use mixscope::data::reader::{sheet, write};
use mixscope::{Decimal, Message, Reading, Separator};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::{through_json, to_array};
use crate::options::TableOptions;
use crate::values::{Options, Value};

const FIRST_ROWS: usize = 5;

/// How a table was read, whether that was asked for or worked out.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableOutline {
    separator: Separator,
    decimal: Decimal,
    header: bool,
    columns: Vec<TableColumn>,
    row_count: usize,
    first_rows: Vec<TableRow>,
    /// What was decided or skipped.
    notes: Vec<Message>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableColumn {
    name: String,
    kind: Kind,
    /// How many of its cells are numbers, the least and the largest of those, and whether all are whole.
    numbers: usize,
    range: [f64; 2],
    is_whole: bool,
}

#[derive(Serialize, Tsify)]
pub struct TableRow {
    line: usize,
    cells: Vec<TableCell>,
}

/// Numbers are given as they were understood, which is how a wrong decimal mark comes to light.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum TableCell {
    Number(f64),
    Text(String),
}

#[wasm_bindgen]
pub struct Sheet(sheet::Sheet);

#[wasm_bindgen]
impl Sheet {
    pub fn read(text: Vec<u8>, options: &Ts<TableOptions>) -> Answer<Sheet> {
        let reading = TableOptions::of(options)?.reading();
        Ok(Self(sheet::Sheet::read(String::from_utf8(text).unwrap_throw(), &reading)?))
    }

    #[wasm_bindgen(js_name = ofRows)]
    pub fn of_rows(rows: &RowSource, options: &Ts<TableOptions>) -> Answer<Sheet> {
        TableOptions::of(options)?;
        Ok(Self(sheet::Sheet::of_numbers(crate::room::for_rows(rows)?)?))
    }

    pub fn outline(&self) -> Ts<TableOutline> {
        let (sheet, mut first_rows) = (&self.0, vec![]);
        let columns = &sheet.columns[..sheet.width()];
        sheet.for_each_record(FIRST_ROWS, &mut |row, record| {
            let cell = |at: usize| match sheet.row(row)[at] {
                value if columns[at].has_numbers() && value.is_finite() => TableCell::Number(value),
                _ => TableCell::Text(record.cell(at).into()),
            };
            first_rows.push(TableRow { line: record.line, cells: (0..columns.len()).map(cell).collect() });
        });
        let column = |&Column { ref name, kind, numbers, range, is_whole, .. }: &Column| TableColumn {
            name: name.clone(),
            kind,
            numbers,
            range,
            is_whole,
        };
        typed(&TableOutline {
            separator: sheet.separator(),
            decimal: sheet.decimal,
            header: sheet.has_header(),
            columns: columns.iter().map(column).collect(),
            row_count: sheet.lines.len(),
            first_rows,
            notes: sheet.notes.clone(),
        })
    }

    /// The values go straight to JavaScript, because WebAssembly's memory does not shrink.
    #[wasm_bindgen(unchecked_return_type = "[values: Float64Array, rows: number[], notes: Message[]]")]
    pub fn choose(&self, columns: JsValue) -> Answer<Vec<JsValue>> {
        let keys = Value::named("columns", columns).columns()?;
        let Choice { columns, rows, notes } =
            Choice::new(&self.0, &Reading { columns: Some(keys), ..Reading::default() })?;
        let (values, step) = (Float64Array::new_with_length((rows.len() * columns.len()) as u32), 256);
        for (index, rows) in rows.chunks(step).enumerate() {
            write_at(&values, index * step * columns.len(), &self.0.values(rows, &columns));
        }
        Ok(vec![values.into(), to_array(&rows), plain(&notes)])
    }

    /// One column's first cells as they were written, with `null` for those that are missing.
    #[wasm_bindgen(unchecked_return_type = "(string | null)[]")]
    pub fn cells(&self, column: JsValue, count: JsValue) -> Answer<JsValue> {
        let (column, mut cells) = (self.0.find_column(&Value::named("column", column).column()?)?, vec![]);
        let count = Value::named("count", count).given().map_or(Ok(usize::MAX), |count| count.count(0))?;
        self.0.for_each_record(count, &mut |_, record| {
            let cell = record.cell(column);
            cells.push((!mixscope::data::reader::cell::is_missing(cell)).then(|| cell.to_owned()));
        });
        Ok(through_json(&cells))
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn csv(&self, names: Vec<String>, rows: &[usize], values: &RowSource) -> Answer<Array> {
        let pieces = Array::new();
        write::csv(&self.0, names, rows, values, &mut |piece| {
            pieces.push(&Uint8Array::from(piece.as_bytes()));
        })?;
        Ok(pieces)
    }
}
