//! A whole table, as a handle for `www/lib/table.ts`.

use bridge::{Answer, RowSource, plain, typed, write_at};
use js_sys::{Array, Float64Array, JsString, Uint8Array};
use mixscope::data::reader::choice::Choice;
use mixscope::data::reader::column::{Column, Kind};
use mixscope::data::reader::markers::{self, Marker};
use mixscope::data::reader::{sheet, write};
use mixscope::{ColumnKey, Decimal, Message, Separator, Table};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::{through_json, to_array, to_words};
use crate::options::{ChoiceOptions, TableOptions};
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
    /// Its different words, in order. Of more than 100, it has the first 101.
    words: Vec<String>,
    /// Whether its numbers and its words are the points of one scale, like `0`, `1`, `2` and `3+`.
    is_worded_scale: bool,
    /// Repeated values far from the others, like −999.
    markers: Vec<Marker>,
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
    pub fn read(text: &JsString, options: &Ts<TableOptions>) -> Answer<Sheet> {
        let reading = TableOptions::of(options)?.reading();
        Ok(Self(sheet::Sheet::read(crate::text::of(text)?, &reading)?))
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
        let column = |(column, markers): (&Column, _)| TableColumn {
            name: column.name.clone(),
            kind: column.kind,
            numbers: column.numbers,
            range: column.range,
            is_whole: column.is_whole,
            words: column.vocabulary.iter().cloned().collect(),
            is_worded_scale: column.is_worded_scale(),
            markers,
        };
        typed(&TableOutline {
            separator: sheet.separator(),
            decimal: sheet.decimal,
            header: sheet.has_header(),
            columns: columns.iter().zip(markers::find(sheet)).map(column).collect(),
            row_count: sheet.lines.len(),
            first_rows,
            notes: sheet.notes.clone(),
        })
    }

    /// The values go straight to JavaScript, because WebAssembly's memory does not shrink.
    #[wasm_bindgen(
        unchecked_return_type = "[values: Float64Array, rows: number[], columns: number[], words: (string[] | undefined)[], notes: Message[]]"
    )]
    pub fn choose(&self, columns: JsValue, options: &Ts<ChoiceOptions>) -> Answer<Vec<JsValue>> {
        let ChoiceOptions { allowMissing: gaps, text } = Options::of(options)?;
        let find = |keys: &[ColumnKey]| {
            keys.iter().map(|key| self.0.find_column(key)).collect::<Result<Vec<_>, _>>()
        };
        let (columns, text) =
            (find(&Value::named("columns", columns).columns()?)?, find(&text.unwrap_or_default())?);
        let text = columns.iter().copied().filter(|at| text.contains(at)).collect();
        let choice = Choice::of(&self.0, text, columns, gaps == Some(true))?;
        let mut words = to_words(&self.0, &choice, &choice.of_words).into_iter();
        let Choice { columns, of_words, rows, notes } = choice;
        let of_column = |at| of_words.contains(at).then(|| words.next()).flatten().unwrap_or_default();
        let words: Array = columns.iter().map(of_column).collect();
        let (values, step) = (Float64Array::new_with_length((rows.len() * columns.len()) as u32), 256);
        for (index, rows) in rows.chunks(step).enumerate() {
            write_at(&values, index * step * columns.len(), &self.0.values(rows, &columns));
        }
        Ok(vec![values.into(), to_array(&rows), plain(&columns), words.into(), plain(&notes)])
    }

    /// One column's first cells as they were written, with `null` for those that are missing.
    #[wasm_bindgen(unchecked_return_type = "(string | null)[]")]
    pub fn cells(&self, column: JsValue, count: JsValue) -> Answer<JsValue> {
        let (column, mut cells) = (self.0.find_column(&Value::named("column", column).column()?)?, vec![]);
        let count = Value::named("count", count).given().map_or(Ok(usize::MAX), |count| count.count(0))?;
        self.0.for_each_record(count, &mut |_, record| {
            let cell = record.cell(column);
            cells.push((!self.0.columns[column].is_gap(cell)).then(|| cell.to_owned()));
        });
        Ok(through_json(&cells))
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn csv(
        &self,
        rows: Vec<usize>,
        columns: Vec<usize>,
        names: Vec<String>,
        values: &RowSource,
        filled: Option<RowSource>,
    ) -> Answer<Array> {
        let (pieces, filled) = (Array::new(), filled.as_ref().map(|filled| filled as &dyn Table));
        write::csv(
            &self.0,
            &Choice { columns, rows, of_words: vec![], notes: vec![] },
            names,
            crate::room::for_rows(values)?,
            filled,
            &mut |piece| {
                pieces.push(&Uint8Array::from(piece.as_bytes()));
            },
        )?;
        Ok(pieces)
    }
}
