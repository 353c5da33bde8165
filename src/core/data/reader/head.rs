//! Tells a header from the titles above it and the rows below it.

use std::collections::BTreeSet;

use super::cell::{any_number, is_missing, is_word};
use super::records::{Record, Separator};
use super::separator::Sample;
use super::words::{MOSTLY, are_names};

/// How far down a header may stand below lines that could be rows, such as `Rows,272`.
const PREAMBLE: usize = 10;

const UNITS: &str = "mm cm m km µm um nm in ft mg g kg lb ml l ms s sec seconds min mins minutes h hours days \
    years % °c °f k hz v pa kpa dl µg mol mmol usd eur unit units count -";

/// What a record has in the columns of numbers.
pub struct Count {
    pub numbers: usize,
    words: usize,
}

/// The top of a file, and what its rows say about the columns.
pub struct Head<'a> {
    sample: &'a Sample<'a>,
    /// The columns that are mostly numbers.
    pub numeric: Vec<usize>,
    /// The length of a row, without trailing separators.
    pub filled: usize,
}

impl<'a> Head<'a> {
    pub fn new(sample: &'a Sample<'a>) -> Option<Self> {
        let rows: Vec<&Record> = sample.rows().collect();
        let is_numeric = |&column: &usize| {
            let numbers = rows.iter().filter(|row| row.is_number(column)).count();
            let words = || rows.iter().filter(|row| row.is_word(column)).count();
            numbers > 0 && (2 * numbers >= rows.len() || numbers >= words())
        };
        let filled = rows.iter().map(|row| row.filled_len()).max()?;
        Some(Self { sample, numeric: (0..filled).filter(is_numeric).collect(), filled })
    }

    pub fn count(&self, record: &Record) -> Count {
        let cells = || self.numeric.iter().map(|&column| record.cell(column));
        Count {
            numbers: cells().filter(|cell| any_number(cell).is_some()).count(),
            words: cells().filter(|cell| is_word(cell)).count(),
        }
    }

    /// The indexes of the header, if there is one, and of the first row.
    pub fn guess(&self) -> Option<(Option<usize>, usize)> {
        let records = &self.sample.records;
        let first = (records.iter().position(|record| self.is_row(record) && self.count(record).words == 0))
            .or_else(|| records.iter().position(|record| self.is_row(record)))?;
        let is_names = |&at: &usize| self.is_names(&records[at]);
        let is_all_words =
            |&at: &usize| self.filled > 1 && (0..self.filled).all(|column| is_word(records[at].cell(column)));
        let is_plain = |at: &usize| !records[*at].is_marked;

        let above = (0..first).rev().filter(is_plain).find(is_names);
        // Details such as `Rows,272` pass for rows. They begin with a word, and a real row would not, or a gap follows.
        let ends_details = |&at: &usize| {
            let has_gap = at > 0 && records[at].line > records[at - 1].line + 1;
            records[first..at].iter().all(|record| is_word(record.cell(0)))
                && (has_gap || self.numeric.contains(&0))
        };
        let below = || {
            (first..records.len().min(PREAMBLE))
                .filter(is_plain)
                .filter(is_names)
                .filter(is_all_words)
                .find(ends_details)
        };
        // numpy writes its header as a comment.
        let commented = || first.checked_sub(1).filter(is_names);
        let is_numbered = |&at: &usize| self.is_numbered(&records[at], records.get(at + 1));
        if let Some(at) = (first.saturating_sub(1)..=first).find(is_numbered).filter(|_| above.is_none()) {
            return Some((Some(at), at + 1));
        }
        if let Some(at) = above.or_else(below).or_else(commented) {
            return Some(match at.checked_sub(1).filter(is_plain).filter(is_names) {
                // Qualtrics has names, questions, and a line of JSON.
                Some(higher) if records[at].cell(0).starts_with("{\"") => {
                    (Some(higher.saturating_sub(1)), at + 1)
                }
                Some(higher) if is_units(&records[at]) => (Some(higher), at + 1),
                Some(higher) if self.is_spoilt_row(&records[at], &records[higher]) => (Some(higher), at),
                _ => (Some(at), at + 1),
            });
        }
        // What is left above may be rows with gaps or stray words, or a header such as `id,2019,2020`.
        let fits =
            |at: &usize| is_plain(at) && records[*at].len() == self.sample.width && !is_label(&records[*at]);
        let is_title = |record: &Record| record.filled_len() == 1 && is_word(record.cell(0));
        let top =
            (0..first).rev().take_while(|at| fits(at) && !is_title(&records[*at])).last().unwrap_or(first);
        let Count { numbers, words } = self.count(&records[top]);
        let is_header = top < first && words > 0 && (words >= numbers || is_word(records[top].cell(0)));
        // R and pandas give their row numbers no name, and those may be the only numbers.
        let names_words = top < first
            && numbers == 0
            && self.numeric == [0]
            && self.filled > 1
            && are_names(&records[top], self.sample, MOSTLY);
        Some(if is_header || names_words { (Some(top), top + 1) } else { (None, top) })
    }

    /// Whether the rows begin with a cell of text, which may then begin as a comment does: `# 7 East`.
    pub fn has_labels(&self) -> bool {
        self.numeric.first() != Some(&0) && self.filled > 1
    }

    fn is_row(&self, record: &Record) -> bool {
        let is_comment = record.is_marked && !is_marked_row(record, self.has_labels(), self.sample.separator);
        self.numeric.last().is_some_and(|&last| record.len() > last)
            && (record.filled_len() <= self.sample.width || self.sample.separator != Separator::Spaces)
            && self.count(record).numbers > 0
            && !(is_comment || is_label(record))
    }

    /// Whether it has words where the rows have numbers, and names enough columns not to be a title.
    pub fn is_names(&self, record: &Record) -> bool {
        let (Count { numbers, words }, names) = (self.count(record), self.names(record));
        let named = names.iter().filter(|name| !name.is_empty()).count();
        let follows_row_names =
            names.len() + 1 == self.filled && record.len() < self.sample.width && self.has_row_names();
        let is_wide_enough =
            2 * named > self.filled || (named > 0 && names[0].is_empty() && names.len() == self.filled);
        // Spaces split a title too, so there the length must be just right.
        let is_free = self.sample.separator != Separator::Spaces && !record.is_marked;
        let is_prose = record.has_open_quote
            || names.first().is_some_and(|name| {
                name.ends_with(':') || name.starts_with("```") || name.starts_with("sep=")
            });
        numbers == 0
            && !is_prose
            && (follows_row_names && named > 0 && record.cells().any(is_word)
                || words > 0 && is_wide_enough && (is_free || names.len() == self.filled))
    }

    /// Whether words that could be names are more likely a row, such as `oak,about 3` or `oops,NA`.
    fn is_spoilt_row(&self, record: &Record, higher: &Record) -> bool {
        let is_like_a_value = |(column, cell): (usize, &str)| match self.numeric.contains(&column) {
            true => {
                is_missing(cell)
                    || (self.numeric.len() == 1 && cell.split(' ').any(|part| any_number(part).is_some()))
            }
            false => self.sample.rows().any(|row| row.cell(column) == cell),
        };
        // Names differ from one another, and do not come again below. A word for "missing" does both.
        let is_repeated = |&column: &usize| {
            let is_same = |cell: &str| cell == record.cell(column) && !cell.is_empty();
            self.sample.rows().any(|row| is_same(row.cell(column)))
                || record.cells().filter(|cell| is_same(cell)).count() > 1
        };
        let is_complete = higher.len() == record.len()
            && BTreeSet::from_iter(higher.cells().chain([""])).len() > higher.len();
        record.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).any(is_like_a_value)
            || (is_complete
                && (self.numeric.iter().take(50).any(is_repeated) || self.numeric.len() < self.filled))
    }

    /// Whether it counts `0,1,2` as pandas' default names do, or counts years, and the next row does not.
    fn is_numbered(&self, record: &Record, next: Option<&Record>) -> bool {
        let values = |record: &Record| -> Vec<f64> {
            self.numeric.iter().filter_map(|&column| any_number(record.cell(column))).collect()
        };
        let counts_up = |values: &[f64]| values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let (names, Some(next)) = (values(record), next.map(values)) else { return false };
        let has_fractions = next.iter().any(|value| value.fract() != 0.0);
        // A column that was added to a long run of them has a name of its own.
        let is_digits = |cell: &str| {
            cell.bytes().all(|byte| byte.is_ascii_digit()) || (names.len() >= 5 && is_word(cell))
        };
        let is_likely = match names[..] {
            [0.0] => self.filled == 2 && record.cell(0).is_empty(),
            [0.0, _, ..] => names.len() >= 5 || has_fractions || record.cell(0).is_empty(),
            [1.0 | 1900.0..2100.0, _, ..] if !counts_up(&next) => names.len() >= 5 || names[0] > 1.0,
            _ => false,
        };
        is_likely && counts_up(&names) && self.numeric.iter().all(|&column| is_digits(record.cell(column)))
    }

    /// Whether commas give whole numbers only, and more of them than `above` has words.
    pub fn may_have_split_numbers(&self, above: &Record) -> bool {
        self.sample.separator == Separator::Comma
            && (2..self.filled).contains(&above.len())
            && !self.sample.rows().flat_map(Record::cells).any(|cell| cell.contains('.') && !is_word(cell))
    }

    /// R gives each row a name of its own, and leaves that column out of the header.
    pub fn has_row_names(&self) -> bool {
        let names: Vec<&str> = self.sample.rows().map(|row| row.cell(0)).collect();
        let is_counted = [0, 1]
            .into_iter()
            .any(|from| (from..).zip(&names).all(|(count, name)| name.parse() == Ok(count)));
        let is_quoted = self.sample.rows().all(|row| row.is_quoted(0));
        let is_name = |name: &&str| {
            is_word(name) || ((is_counted || is_quoted) && name.bytes().all(|byte| byte.is_ascii_digit()))
        };
        names.iter().all(is_name) && names.iter().collect::<BTreeSet<_>>().len() == names.len()
    }

    pub fn names(&self, record: &Record) -> Vec<String> {
        let mut names: Vec<String> = record.cells().take(record.filled_len()).map(String::from).collect();
        // `%fat` and `# of visits` are names, not comments.
        if record.is_marked
            && !record.cell(0).starts_with("# of ")
            && names.first().is_some_and(|name| name.starts_with('#') || name.len() < 3 || name.contains(' '))
        {
            let bare = names[0].trim_start_matches(['#', '%', '/']).trim_start().to_owned();
            match bare.is_empty() {
                true if self.sample.separator == Separator::Spaces => drop(names.remove(0)),
                true => {}
                false => names[0] = bare,
            }
        }
        names
    }
}

/// Whether a record that begins as a comment does has the other cells of a row. Spaces would split any comment.
pub fn is_marked_row(record: &Record, has_labels: bool, separator: Separator) -> bool {
    let is_value = |cell: &str| any_number(cell).is_some();
    let has_cells = record.cells().skip(1).any(is_value) || record.cells().skip(1).all(is_missing);
    has_labels
        && record.len() > 1
        && has_cells
        && (record.cell(0).len() > 1 || separator != Separator::Spaces)
}

/// Whether it is one of an export's details, such as `Rows:,272`.
fn is_label(record: &Record) -> bool {
    record.cell(0).ends_with(':')
}

fn is_units(record: &Record) -> bool {
    let is_unit = |cell: &str| {
        cell.starts_with(['(', '['])
            || cell.contains("---")
            || cell.split('/').all(|part| UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(part)))
    };
    record.cells().all(|cell| is_missing(cell) || is_unit(cell))
}
