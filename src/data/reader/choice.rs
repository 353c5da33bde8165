//! Some columns of a sheet, and the rows that are complete in them.

use super::column::Kind;
use super::sheet::Sheet;
use super::text;
use crate::{Error, Result};

pub struct Choice {
    pub columns: Vec<usize>,
    /// In order.
    pub rows: Vec<usize>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

impl Choice {
    pub fn new(sheet: &Sheet, columns: Vec<usize>) -> Result<Self> {
        if columns.is_empty() {
            return Err(Error::BadRows(text::NO_COLUMNS.into()));
        }
        let mut notes = vec![];
        for &at in &columns {
            let column =
                sheet.columns.get(at).ok_or_else(|| Error::option("columns", text::no_such_index(at)))?;
            if !column.has_numbers() {
                return Err(Error::BadRows(text::not_numbers(column)));
            }
            notes.extend((column.words > 0).then(|| text::stray_words(column)));
        }
        let (mut rows, mut incomplete) = (vec![], vec![]);
        for row in 0..sheet.lines.len() {
            let values = sheet.row(row);
            if columns.iter().all(|&at| !values[at].is_nan()) {
                rows.push(row);
            } else if sheet.unusable.binary_search(&row).is_err() {
                incomplete.push(sheet.lines[row]);
            }
        }
        if rows.is_empty() {
            let sparsest = columns.iter().map(|&at| &sheet.columns[at]).min_by_key(|column| column.numbers);
            return Err(Error::BadRows(text::no_complete_rows(sparsest.map_or("", |column| &column.name))));
        }
        notes.extend((!incomplete.is_empty()).then(|| text::incomplete(&incomplete)));
        for kind in [Kind::Index, Kind::Text, Kind::Date, Kind::Empty] {
            let aside = sheet.columns_of(kind).into_iter().filter(|at| !columns.contains(at));
            let names: Vec<&str> = aside.map(|at| sheet.columns[at].name.as_str()).collect();
            notes.extend((!names.is_empty()).then(|| text::set_aside(kind, &names)));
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
