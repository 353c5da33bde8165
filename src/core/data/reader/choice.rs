//! Some columns of a sheet, and the rows that can be fitted in them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Reading;
use super::coded::Coded;
use super::column::{Column, Kind};
use super::naming::{lines, names, quote, some_of};
use super::sheet::Sheet;
use crate::data::limits;
use crate::{Error, Message, Result};

pub struct Choice {
    pub columns: Vec<usize>,
    /// Those of them that are taken as words.
    pub of_words: Vec<usize>,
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
            None if (0..sheet.width()).any(|at| is_default(&at)) => {
                (0..sheet.width()).filter(is_default).collect()
            }
            // With nothing else to fit, a count is what the user means.
            None => sheet.columns_of(Kind::Index),
        };
        if columns.is_empty() && reading.columns.is_none() && !sheet.columns_of(Kind::Text).is_empty() {
            return Err(Error::BadRows(text!(reader::only_text)));
        }
        let is_text = |&at: &usize| {
            matches!(sheet.columns[at].kind, Kind::Text | Kind::Date) || sheet.columns[at].is_worded_scale()
        };
        let of_words = columns.iter().copied().filter(|at| reading.allow_text && is_text(at)).collect();
        Self::of(sheet, of_words, columns, reading.allow_missing)
    }

    /// Those of the columns that are `of_words` are taken as they were written.
    pub fn of(sheet: &Sheet, of_words: Vec<usize>, columns: Vec<usize>, allow_missing: bool) -> Result<Self> {
        if columns.is_empty() {
            return Err(Error::BadRows(text!(reader::no_columns)));
        }
        limits::NUMBERS.check(&[sheet.lines.len(), columns.len()])?;
        let of_numbers: Vec<usize> = columns.iter().copied().filter(|at| !of_words.contains(at)).collect();
        let mut notes = vec![];
        for &at in &of_numbers {
            notes.extend(check(&sheet.columns[at])?);
        }
        let (mut lacks_words, mut markers) = (vec![], BTreeSet::new());
        let may_lack_words = Vec::from_iter(
            of_words.iter().copied().filter(|&at| sheet.columns[at].filled() < sheet.lines.len()),
        );
        sheet.for_each_record(if may_lack_words.is_empty() { 0 } else { usize::MAX }, &mut |_, record| {
            let gaps = may_lack_words
                .iter()
                .filter(|&&at| sheet.columns[at].is_gap(record.cell(at)))
                .map(|&at| record.cell(at));
            let note =
                |gap: &&str| _ = gap.is_empty() || markers.contains(*gap) || markers.insert(gap.to_string());
            lacks_words.push(gaps.inspect(note).count() > 0);
        });
        let markers = Vec::from_iter(markers.iter().map(String::as_str));
        notes.extend((!markers.is_empty()).then(|| text!(reader::words_as_gaps, words = names(&markers))));
        let usable = sheet.lines.len() - sheet.unusable.len();
        let lack_numbers =
            Vec::from_iter(of_numbers.into_iter().filter(|&at| sheet.columns[at].numbers < usable));
        let (mut rows, mut incomplete) = (Vec::with_capacity(usable), vec![]);
        for row in (0..sheet.lines.len()).filter(|row| sheet.unusable.binary_search(row).is_err()) {
            let is_whole = || {
                lack_numbers.iter().all(|&at| sheet.row(row)[at].is_finite())
                    && lacks_words.get(row) != Some(&true)
            };
            if allow_missing || is_whole() { rows.push(row) } else { incomplete.push(sheet.lines[row]) }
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
        Ok(Self { columns, of_words, rows, notes })
    }

    pub fn names(&self, sheet: &Sheet) -> Vec<String> {
        self.columns.iter().map(|&at| sheet.columns[at].name.clone()).collect()
    }

    /// The sheet's and its own, in sentences.
    pub fn all_notes(&self, sheet: &Sheet) -> Vec<String> {
        sheet.notes.iter().chain(&self.notes).map(Message::to_string).collect()
    }

    /// Visits the same cells as `for_each_cell`, a column at a time, as the words and the codes of a [`Coded`].
    pub fn for_each_coded(&self, sheet: &Sheet, columns: &[usize], visit: &mut dyn FnMut(&str, &[u32])) {
        // A column keeps only the value of a number, so those that have any must be split again.
        let has_numbers = |at: &usize| sheet.columns[*at].numbers > 0;
        let mixed = Vec::from_iter(columns.iter().copied().filter(has_numbers));
        let mut coded = Vec::from_iter(mixed.iter().map(|_| Coded::new(mixed.len())));
        self.for_each_cell(sheet, &mixed, &mut |place, cell| _ = coded[place].push(cell));
        let mut coded = coded.into_iter();
        for at in columns {
            match has_numbers(at).then(|| coded.next()).flatten() {
                Some(own) => visit(&own.words, &own.codes),
                None => visit(&self.kept_words(sheet, *at), &self.kept_codes(sheet, *at)),
            }
        }
    }

    /// Those of a column without numbers.
    fn kept_words<'a>(&self, sheet: &'a Sheet, at: usize) -> Cow<'a, str> {
        let column = &sheet.columns[at];
        if !self.columns.contains(&at) || column.filled() == column.written.codes.len() {
            return column.written.words.as_str().into();
        }
        let words = column.written.words.split_terminator('\r');
        words.flat_map(|word| [if column.is_gap(word) { "" } else { word }, "\r"]).collect()
    }

    /// Such a column has a code for each row that is usable.
    fn kept_codes<'a>(&self, sheet: &'a Sheet, at: usize) -> Cow<'a, [u32]> {
        let codes = &sheet.columns[at].written.codes;
        if codes.len() == self.rows.len() {
            return codes.into();
        }
        self.rows
            .iter()
            .map(|&row| codes[row - sheet.unusable.partition_point(|&other| other < row)])
            .collect()
    }

    /// The columns of text and of dates, and any others that are taken as words.
    pub fn text_columns(&self, sheet: &Sheet) -> Vec<usize> {
        let is_text = |at: &usize| {
            matches!(sheet.columns[*at].kind, Kind::Text | Kind::Date) || self.of_words.contains(at)
        };
        (0..sheet.width()).filter(is_text).collect()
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
                    visit(
                        place,
                        if are_chosen[place] && sheet.columns[columns[place]].is_gap(cell) {
                            ""
                        } else {
                            cell
                        },
                    );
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
