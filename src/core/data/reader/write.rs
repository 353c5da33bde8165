//! Writes a table out again as CSV, with columns added. It has one row for each of the table's, also for those that
//! are blank or were skipped, so that a new column can be pasted back beside the table.

use super::cell::{self, Decimal};
use super::choice::Choice;
use super::records::Separator;
use super::sheet::Sheet;
use crate::data::{Cells, limits};
use crate::{Cell, Error, Result, Table};

/// In bytes: how much is gathered before it is handed over.
const PIECE: usize = 1 << 20;

/// Adds the columns `added`, with `values` for the chosen rows and empty cells for the others. Whatever is no gap in
/// `filled` takes the place of a chosen cell. The file keeps its decimal mark and its semicolons, so it opens in the
/// program that it came from. It is handed over in pieces.
pub fn csv(
    sheet: &Sheet,
    Choice { rows, columns, .. }: &Choice,
    added: Vec<String>,
    values: &dyn Table,
    filled: Option<&dyn Table>,
    write: &mut dyn FnMut(&str),
) -> Result<()> {
    let (width, count) = (sheet.width().max(sheet.longest), added.len());
    limits::BITS.check(&[sheet.lines.last().copied().unwrap_or(0), width])?;
    let read = |table: &dyn Table, columns: usize| match (table.row_count(), table.column_count()) {
        size if size == (rows.len(), columns) => Cells::copy_of(table),
        (found_rows, found_columns) => {
            Err(Error::BadRows(text!(reader::added, found_rows, found_columns, rows = rows.len(), columns)))
        }
    };
    let values = Some(read(values, count)?);
    let filled = filled.map(|filled| read(filled, columns.len())).transpose()?;
    let mut places = vec![None; width];
    columns.iter().enumerate().for_each(|(place, &at)| places[at.min(width - 1)] = Some(place));
    let separator = match (sheet.separator(), sheet.decimal) {
        (Separator::Semicolon, _) | (_, Decimal::Comma) => ';',
        _ => ',',
    };
    // Without the byte-order mark, Excel takes the file for one in the system's old encoding.
    let mut out = Writer { text: "\u{feff}".into(), separator };

    let name = |at: usize| {
        sheet
            .columns
            .get(at)
            .map_or_else(|| text!(reader::unnamed, number = at + 1).to_string(), |column| column.name.clone())
    };
    let mut names: Vec<String> = (0..width).map(name).collect();
    for mut name in added {
        while names.contains(&name) {
            name += "_new";
        }
        names.push(name);
    }
    names.iter().for_each(|name| out.cell(name));
    out.end_row();

    let (mut kept, mut next_line) = (rows.iter().enumerate().peekable(), sheet.body_line());
    sheet.for_each_line(&mut |row, record| {
        for _ in next_line..record.line {
            names.iter().for_each(|_| out.cell(""));
            out.end_row();
            out.hand_over(write);
        }
        next_line = record.last_line + 1;
        let chosen = kept.next_if(|kept| Some(*kept.1) == row).map(|kept| kept.0);
        let given =
            |table: &Option<Cells>, column: Option<usize>| match table.as_ref()?.cell(chosen?, column?) {
                Cell::Text(text) => Some(text),
                Cell::Number(value) => value.is_finite().then(|| written(value, sheet.decimal)),
            };
        (0..width).for_each(|at| out.cell(given(&filled, places[at]).as_deref().unwrap_or(record.cell(at))));
        (0..count).for_each(|at| out.cell(&given(&values, Some(at)).unwrap_or_default()));
        out.end_row();
        out.hand_over(write);
        true
    });
    write(&out.text);
    Ok(())
}

/// To nine places, which also keeps a share like 1e-300 from filling a line.
fn written(value: f64, decimal: Decimal) -> String {
    let rounded = if value.abs() < 1e6 { (value * 1e9).round() / 1e9 + 0.0 } else { value };
    let digits = rounded.to_string();
    if decimal == Decimal::Comma { digits.replace('.', ",") } else { digits }
}

struct Writer {
    text: String,
    separator: char,
}

impl Writer {
    /// A spreadsheet runs a cell that begins like a formula, even in quotes. An apostrophe makes it text.
    fn cell(&mut self, cell: &str) {
        let is_word = || cell::is_word(cell);
        let guard = if cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && is_word() {
            "'"
        } else {
            ""
        };
        // A spreadsheet may split at another separator than ours, and find a formula after it.
        if cell.contains([self.separator, '"', '\n']) || (cell.contains([',', ';', '\t']) && is_word()) {
            self.text.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
        } else {
            self.text.extend([guard, cell]);
        }
        self.text.push(self.separator);
    }

    fn hand_over(&mut self, write: &mut dyn FnMut(&str)) {
        if self.text.len() > PIECE {
            write(&self.text);
            self.text.clear();
        }
    }

    fn end_row(&mut self) {
        self.text.pop();
        self.text += "\r\n";
    }
}
