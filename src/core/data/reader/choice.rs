//! Some columns of a sheet, and the rows that can be fitted in them.

use super::Reading;
use super::cell::is_gap;
use super::column::{Column, Kind};
use super::naming::{lines, names, quote, some_of};
use super::sheet::Sheet;
use crate::data::limits;
use crate::{Error, Message, Result};

pub struct Choice {
    pub columns: Vec<usize>,
    /// In order.
    pub rows: Vec<usize>,
    /// What was left out, and why.
    pub notes: Vec<Message>,
}

impl Choice {
    pub fn new(sheet: &Sheet, reading: &Reading) -> Result<Self> {
        let is_default = |&at: &usize| {
            matches!((sheet.columns[at].kind, reading.allow_text), (Kind::Number, _) | (Kind::Text, true))
        };
        let columns: Vec<usize> = match &reading.columns {
            Some(keys) => keys.iter().map(|key| sheet.find_column(key)).collect::<Result<_>>()?,
            None => (0..sheet.width()).filter(is_default).collect(),
        };
        if columns.is_empty() {
            let has_text = reading.columns.is_none() && !sheet.columns_of(Kind::Text).is_empty();
            return Err(Error::BadRows(if has_text {
                text!(reader::only_text)
            } else {
                text!(reader::no_columns)
            }));
        }
        limits::NUMBERS.check(&[sheet.lines.len(), columns.len()])?;
        let is_text =
            |&at: &usize| reading.allow_text && matches!(sheet.columns[at].kind, Kind::Text | Kind::Date);
        let (of_words, of_numbers): (Vec<usize>, Vec<usize>) = columns.iter().copied().partition(is_text);
        let mut notes = vec![];
        for &at in &of_numbers {
            notes.extend(check(&sheet.columns[at])?);
        }
        let mut lacks_words = vec![];
        sheet.for_each_record(
            if reading.allow_missing || of_words.is_empty() { 0 } else { usize::MAX },
            &mut |_, record| {
                lacks_words.push(of_words.iter().any(|&at| is_gap(record.cell(at))));
            },
        );
        let (mut rows, mut incomplete) = (vec![], vec![]);
        for row in (0..sheet.lines.len()).filter(|row| sheet.unusable.binary_search(row).is_err()) {
            let values = sheet.row(row);
            let is_whole =
                || of_numbers.iter().all(|&at| values[at].is_finite()) && lacks_words.get(row) != Some(&true);
            if reading.allow_missing || is_whole() {
                rows.push(row)
            } else {
                incomplete.push(sheet.lines[row])
            }
        }
        if rows.is_empty() {
            let sparsest = columns.iter().map(|&at| &sheet.columns[at]).min_by_key(|column| column.numbers);
            let column = quote(sparsest.map_or("", |column| &column.name));
            return Err(Error::BadRows(text!(reader::no_complete_rows, column)));
        }
        if !incomplete.is_empty() {
            let (count, lines) = (incomplete.len(), lines(&incomplete));
            notes.push(if of_words.is_empty() {
                text!(reader::incomplete, count, lines)
            } else {
                text!(reader::gaps, count, lines)
            });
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

    /// The sheet's and its own, in sentences.
    pub fn all_notes(&self, sheet: &Sheet) -> Vec<String> {
        sheet.notes.iter().chain(&self.notes).map(Message::to_string).collect()
    }

    pub fn lines(&self, sheet: &Sheet) -> Vec<usize> {
        self.rows.iter().map(|&row| sheet.lines[row]).collect()
    }

    /// Visits these columns' cells as they were written, in the rows that are kept. A gap in a chosen column is empty.
    pub fn for_each_cell(&self, sheet: &Sheet, columns: &[usize], visit: &mut dyn FnMut(usize, &str)) {
        let are_chosen: Vec<bool> = columns.iter().map(|at| self.columns.contains(at)).collect();
        let mut kept = self.rows.iter().peekable();
        sheet.for_each_record(if columns.is_empty() { 0 } else { usize::MAX }, &mut |row, record| {
            if kept.next_if_eq(&&row).is_some() {
                for (place, cell) in columns.iter().map(|&at| record.cell(at)).enumerate() {
                    visit(place, if are_chosen[place] && is_gap(cell) { "" } else { cell });
                }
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
