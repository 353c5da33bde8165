//! Finds the table within a file: where its rows begin, and what its columns are called.

use std::collections::BTreeSet;

use super::cell::{any_number, is_missing, is_word};
use super::records::{Record, Separator};
use super::separator::Sample;
use super::text;

/// How far down a header may stand below lines that could be rows, such as `Rows,272`.
const PREAMBLE: usize = 10;

const UNITS: &str = "mm cm m km µm um nm in ft mg g kg lb ml l ms s sec seconds min mins minutes h hours days \
    years % °c °f k hz v pa kpa m/s km/s km/h usd eur unit units count -";

pub struct Layout {
    pub separator: Separator,
    /// One for each column. A column that the header does not name has an empty one.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The line that the rows begin on.
    pub first_line: usize,
    /// The fewest cells that reach the last column of numbers.
    pub least_width: usize,
}

impl Layout {
    /// `header` overrules the guess at whether there is one. `None` if the sample has no rows.
    pub fn find(sample: &Sample, header: Option<bool>, notes: &mut Vec<String>) -> Option<Self> {
        let head = Head::new(sample)?;
        let (names_at, rows_at) = match (head.guess()?, header) {
            ((None, rows_at), Some(true)) => (Some(rows_at), rows_at + 1),
            ((Some(names_at), _), Some(false)) => (None, names_at),
            (guess, _) => guess,
        };
        let records = &sample.records;
        let skipped: Vec<usize> =
            (0..rows_at).filter(|&at| Some(at) != names_at).map(|at| records[at].line).collect();
        if !skipped.is_empty() {
            notes.push(text::skipped_above(&skipped));
        }
        let mut names = names_at.map_or(vec![], |at| head.names(&records[at]));
        if let Some(at) = names_at {
            if names.len() + 1 == head.filled && records[at].len() < sample.width && head.has_row_names() {
                names.insert(0, String::new());
            }
            if head.count(&records[at]).numbers > 0 {
                notes.push(text::numbers_as_names(records[at].line));
            }
        }
        names.resize(names.len().max(sample.width), String::new());
        Some(Self {
            separator: sample.separator,
            names,
            has_header: names_at.is_some(),
            first_line: records.get(rows_at)?.line,
            least_width: head.numeric.last()? + 1,
        })
    }

    /// Whether a record below the header is a comment or a footnote, and not a row.
    pub fn is_remark(&self, record: &Record) -> bool {
        if record.is_marked {
            let is_row = record.len() >= self.least_width
                && record.filled_len() <= self.names.len()
                && !record.cell(0).trim_start_matches(['#', '%', '/']).starts_with(' ')
                && (record.cell(0).len() > 1 || self.separator != Separator::Spaces)
                && record.cells().skip(1).any(|cell| any_number(cell).is_some());
            return !is_row;
        }
        record.len() == 1 && self.least_width > 1 && is_word(record.cell(0))
    }
}

/// What a record has in the columns of numbers.
struct Count {
    numbers: usize,
    words: usize,
}

/// The top of a file, and what its rows say about the columns.
struct Head<'a> {
    sample: &'a Sample,
    /// The columns that are mostly numbers.
    numeric: Vec<usize>,
    /// The length of a row, without trailing separators.
    filled: usize,
}

impl<'a> Head<'a> {
    fn new(sample: &'a Sample) -> Option<Self> {
        let rows: Vec<&Record> = sample.rows().collect();
        let is_numeric = |&column: &usize| {
            let numbers = rows.iter().filter(|row| any_number(row.cell(column)).is_some()).count();
            numbers > 0 && numbers >= rows.iter().filter(|row| is_word(row.cell(column))).count()
        };
        let filled = rows.iter().map(|row| row.filled_len()).max()?;
        Some(Self { sample, numeric: (0..filled).filter(is_numeric).collect(), filled })
    }

    fn count(&self, record: &Record) -> Count {
        let cells = || self.numeric.iter().map(|&column| record.cell(column));
        Count {
            numbers: cells().filter(|cell| any_number(cell).is_some()).count(),
            words: cells().filter(|cell| is_word(cell)).count(),
        }
    }

    /// The indexes of the header, if there is one, and of the first row.
    fn guess(&self) -> Option<(Option<usize>, usize)> {
        let records = &self.sample.records;
        let first = (records.iter().position(|record| self.is_row(record) && self.count(record).words == 0))
            .or_else(|| records.iter().position(|record| self.is_row(record)))?;
        let is_names = |&at: &usize| self.is_names(&records[at]);
        let is_all_words =
            |&at: &usize| self.filled > 1 && (0..self.filled).all(|column| is_word(records[at].cell(column)));
        let is_plain = |at: &usize| !records[*at].is_marked;

        let above = (0..first).rev().filter(is_plain).find(is_names);
        let below =
            || (first..records.len().min(PREAMBLE)).filter(is_plain).filter(is_names).find(is_all_words);
        // numpy writes its header as a comment.
        let commented = || first.checked_sub(1).filter(is_names);
        if self.is_numbered(&records[first], records.get(first + 1)) && above.is_none() {
            return Some((Some(first), first + 1));
        }
        if let Some(at) = above.or_else(below).or_else(commented) {
            let names_above_units =
                at.checked_sub(1).filter(is_plain).filter(is_names).filter(|_| is_units(&records[at]));
            return Some((names_above_units.or(Some(at)), at + 1));
        }
        // What is left above may be rows with gaps or stray words, or a header such as `id,2019,2020`.
        let fits =
            |at: &usize| is_plain(at) && records[*at].len() == self.sample.width && !is_label(&records[*at]);
        let is_title = |record: &Record| record.filled_len() == 1 && is_word(record.cell(0));
        let top =
            (0..first).rev().take_while(|at| fits(at) && !is_title(&records[*at])).last().unwrap_or(first);
        let Count { numbers, words } = self.count(&records[top]);
        let is_header = top < first && words > 0 && (words >= numbers || is_word(records[top].cell(0)));
        Some(if is_header { (Some(top), top + 1) } else { (None, top) })
    }

    fn is_row(&self, record: &Record) -> bool {
        let is_comment =
            record.is_marked && (self.numeric.first() == Some(&0) || record.cell(0).contains(' '));
        self.numeric.last().is_some_and(|&last| record.len() > last)
            && (record.filled_len() <= self.sample.width || self.sample.separator != Separator::Spaces)
            && self.count(record).numbers > 0
            && !(is_comment || is_label(record))
    }

    /// Whether it has words where the rows have numbers, and names enough columns not to be a title.
    fn is_names(&self, record: &Record) -> bool {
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

    /// Whether it counts `0,1,2` as pandas' default names do, or counts years, and the next row does not.
    fn is_numbered(&self, record: &Record, next: Option<&Record>) -> bool {
        let values = |record: &Record| -> Vec<f64> {
            self.numeric.iter().filter_map(|&column| any_number(record.cell(column))).collect()
        };
        let counts_up = |values: &[f64]| values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let (names, Some(next)) = (values(record), next.map(values)) else { return false };
        let has_fractions = next.iter().any(|value| value.fract() != 0.0);
        let is_digits = |&column: &usize| record.cell(column).bytes().all(|byte| byte.is_ascii_digit());
        let is_likely = match names[..] {
            [0.0] => self.filled == 2 && record.cell(0).is_empty(),
            [0.0, _, ..] => names.len() >= 5 || has_fractions || record.cell(0).is_empty(),
            [1.0 | 1900.0..2100.0, _, ..] if !counts_up(&next) => names.len() >= 5 || names[0] > 1.0,
            _ => false,
        };
        is_likely && counts_up(&names) && self.numeric.iter().all(is_digits)
    }

    /// R gives each row a name of its own, and leaves that column out of the header.
    fn has_row_names(&self) -> bool {
        let names: Vec<&str> = self.sample.rows().map(|row| row.cell(0)).collect();
        let is_name = |name: &&str| is_word(name) || name.bytes().all(|byte| byte.is_ascii_digit());
        // Over two columns, a header of one word is more often a title.
        let is_likely = self.filled > 2 || names.starts_with(&["1", "2"]) || self.numeric == [1];
        is_likely && names.iter().all(is_name) && names.iter().collect::<BTreeSet<_>>().len() == names.len()
    }

    fn names(&self, record: &Record) -> Vec<String> {
        let mut names: Vec<String> = record.cells().take(record.filled_len()).map(String::from).collect();
        if record.is_marked && !names.is_empty() {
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

/// Whether it is one of an export's details, such as `Rows:,272`.
fn is_label(record: &Record) -> bool {
    record.cell(0).ends_with(':')
}

fn is_units(record: &Record) -> bool {
    let is_unit = |cell: &str| {
        cell.starts_with(['(', '[']) || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell))
    };
    record.cells().all(|cell| is_missing(cell) || is_unit(cell))
}
