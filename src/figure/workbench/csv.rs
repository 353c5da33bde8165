//! The user's rows, with each one's cluster and responsibilities added.

use super::dataset::Dataset;
use super::text;
use crate::data::reader::cell;
use crate::figure::part::clusters::most_likely;
use crate::{Decimal, Mixture, Result, Separator};

/// In bytes: how much is gathered before it is handed over.
const PIECE: usize = 1 << 20;

/// The file keeps its decimal mark and its semicolons, so it opens in the program that it came from.
pub fn write(data: &Dataset, mixture: &Mixture, write: &mut dyn FnMut(&str)) -> Result<()> {
    let (sheet, k) = (&data.sheet, mixture.k());
    let (width, shares) = (sheet.width(), mixture.predict_proba(data)?);
    let separator = match (sheet.separator(), sheet.decimal) {
        (Separator::Semicolon, _) | (_, Decimal::Comma) => ';',
        _ => ',',
    };
    // Without the byte-order mark, Excel takes the file for one in the system's old encoding.
    let mut out = Writer { text: "\u{feff}".into(), separator };

    let mut names: Vec<String> = sheet.columns[..width].iter().map(|column| column.name.clone()).collect();
    for mut name in text::result_columns(k) {
        while names.contains(&name) {
            name += text::AGAIN;
        }
        names.push(name);
    }
    names.iter().for_each(|name| out.cell(name));
    out.end_row();

    let mut kept = data.choice.rows.iter().zip(shares.chunks(k)).peekable();
    sheet.for_each_record(usize::MAX, &mut |row, record| {
        (0..width).for_each(|at| out.cell(record.cell(at)));
        match kept.next_if(|(kept, _)| **kept == row) {
            Some((_, shares)) => {
                out.cell(&(most_likely(shares) + 1).to_string());
                shares.iter().for_each(|&share| out.cell(&written(share, sheet.decimal)));
            }
            None => (0..=k).for_each(|_| out.cell("")),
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
fn written(share: f64, decimal: Decimal) -> String {
    let digits = ((share * 1e9).round() / 1e9).to_string();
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
