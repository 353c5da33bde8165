//! Some columns of a sheet, and the rows that are complete in them.

use super::column::{Column, Kind};
use super::naming::{lines, names, quote, some_of};
use super::sheet::Sheet;
use crate::{Error, Message, Result};

pub struct Choice {
    pub columns: Vec<usize>,
    /// In order.
    pub rows: Vec<usize>,
    /// What was left out, and why.
    pub notes: Vec<Message>,
}

impl Choice {
    pub fn new(sheet: &Sheet, columns: Vec<usize>) -> Result<Self> {
        if columns.is_empty() {
            return Err(Error::BadRows(text!(reader::no_columns)));
        }
        let mut notes = vec![];
        for &at in &columns {
            notes.extend(check(&sheet.columns[at])?);
        }
        let (mut rows, mut incomplete) = (vec![], vec![]);
        for row in 0..sheet.lines.len() {
            let values = sheet.row(row);
            if columns.iter().all(|&at| values[at].is_finite()) {
                rows.push(row);
            } else if sheet.unusable.binary_search(&row).is_err() {
                incomplete.push(sheet.lines[row]);
            }
        }
        if rows.is_empty() {
            let sparsest = columns.iter().map(|&at| &sheet.columns[at]).min_by_key(|column| column.numbers);
            let column = quote(sparsest.map_or("", |column| &column.name));
            return Err(Error::BadRows(text!(reader::no_complete_rows, column)));
        }
        if !incomplete.is_empty() {
            notes.push(text!(reader::incomplete, count = incomplete.len(), lines = lines(&incomplete)));
        }
        for kind in [Kind::Index, Kind::Text, Kind::Date, Kind::Empty] {
            let aside = sheet.columns_of(kind).into_iter().filter(|at| !columns.contains(at));
            let aside: Vec<&str> = aside.map(|at| sheet.columns[at].name.as_str()).collect();
            let columns = names(&aside);
            notes.extend((!aside.is_empty()).then(|| match kind {
                Kind::Index => text!(reader::aside_index, columns),
                Kind::Date => text!(reader::aside_date, columns),
                Kind::Empty => text!(reader::aside_empty, columns),
                _ => text!(reader::aside_text, columns),
            }));
        }
        Ok(Self { columns, rows, notes })
    }

    pub fn names(&self, sheet: &Sheet) -> Vec<String> {
        self.columns.iter().map(|&at| sheet.columns[at].name.clone()).collect()
    }

    /// Visits these columns' cells as they were written, in the rows that are kept.
    pub fn for_each_cell(&self, sheet: &Sheet, columns: &[usize], visit: &mut dyn FnMut(usize, &str)) {
        let mut kept = self.rows.iter().peekable();
        sheet.for_each_record(if columns.is_empty() { 0 } else { usize::MAX }, &mut |row, record| {
            if kept.next_if_eq(&&row).is_some() {
                columns.iter().enumerate().for_each(|(place, &at)| visit(place, record.cell(at)));
            }
        });
    }
}

/// Refuses a column that is not one of numbers, and gives a note if it has stray words.
fn check(chosen: &Column) -> Result<Option<Message>> {
    let column = quote(&chosen.name);
    if !chosen.has_numbers() {
        return Err(Error::BadRows(match chosen.first_words.first() {
            Some((line, word)) => text!(reader::has_words, column, line = *line, word = quote(word)),
            None => text!(reader::has_nothing, column),
        }));
    }
    let words =
        chosen.first_words.iter().map(|(line, word)| text!(reader::word, word = quote(word), line = *line));
    Ok((chosen.words > 0).then(|| text!(reader::stray_words, column, words = some_of(words, chosen.words))))
}
