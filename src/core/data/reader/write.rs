//! Writes a table out again as CSV, with columns of numbers added.

use super::cell::{self, Decimal};
use super::records::Separator;
use super::sheet::Sheet;
use crate::data::table::finite_values;
use crate::{Error, Result, Table};

/// In bytes: how much is gathered before it is handed over.
const PIECE: usize = 1 << 20;

/// Adds the columns `added`, with `values` for these `rows` and empty cells for the others. The file keeps its decimal
/// mark and its semicolons, so it opens in the program that it came from. It is handed over in pieces.
pub fn csv(
    sheet: &Sheet,
    added: Vec<String>,
    rows: &[usize],
    values: &dyn Table,
    write: &mut dyn FnMut(&str),
) -> Result<()> {
    let (width, count) = (sheet.width(), added.len());
    let (found_rows, found_columns) = (values.row_count(), values.column_count());
    if (found_rows, found_columns) != (rows.len(), count) {
        return Err(Error::BadRows(text!(
            reader::added,
            found_rows,
            found_columns,
            rows = rows.len(),
            columns = count
        )));
    }
    let values = finite_values(values)?;
    let separator = match (sheet.separator(), sheet.decimal) {
        (Separator::Semicolon, _) | (_, Decimal::Comma) => ';',
        _ => ',',
    };
    // Without the byte-order mark, Excel takes the file for one in the system's old encoding.
    let mut out = Writer { text: "\u{feff}".into(), separator };

    let mut names: Vec<String> = sheet.columns[..width].iter().map(|column| column.name.clone()).collect();
    for mut name in added {
        while names.contains(&name) {
            name += "_new";
        }
        names.push(name);
    }
    names.iter().for_each(|name| out.cell(name));
    out.end_row();

    let mut kept = rows.iter().zip(values.chunks(count)).peekable();
    sheet.for_each_record(usize::MAX, &mut |row, record| {
        (0..width).for_each(|at| out.cell(record.cell(at)));
        match kept.next_if(|(kept, _)| **kept == row) {
            Some((_, values)) => values.iter().for_each(|&value| out.cell(&written(value, sheet.decimal))),
            None => (0..count).for_each(|_| out.cell("")),
        }
        // A row that was left out for being too long loses nothing.
        (width..record.filled_len()).for_each(|at| out.cell(record.cell(at)));
        out.end_row();
        if out.text.len() > PIECE {
            write(&out.text);
            out.text.clear();
        }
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

    fn end_row(&mut self) {
        self.text.pop();
        self.text += "\r\n";
    }
}
