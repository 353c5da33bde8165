//! Finds the separator: the one under which most digits become numbers, in rows of one length. A table with hardly any
//! numbers is left to `words.rs`.

use std::cmp::Reverse;

use super::cell::{any_number, are_bits, is_word};
use super::records::{Record, Records, Separator};
use super::words;
use crate::{Error, Message, Result};

/// The head of a file decides its separator and its header.
const SAMPLE_RECORDS: usize = 300;
const SAMPLE_CELLS: usize = 100_000;
const MOST_COMMENTS: usize = 100_000;

/// Fewer digits in a line may be a number that has only zeros and ones.
const LEAST_BITS: usize = 6;

/// The first records under one separator.
pub struct Sample<'a> {
    pub separator: Separator,
    pub records: Vec<Record<'a>>,
    /// For each record, the number of digits in its cells that are numbers.
    digits: Vec<usize>,
    /// The most common length of a record that has a number in it.
    pub width: usize,
    /// If so, every record counts as one that has a number.
    pub is_of_words: bool,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str, separator: Separator, first_line: usize) -> Self {
        let (mut records, mut digits, mut cells) = (vec![], vec![], 0);
        for record in Records::new(text, separator, first_line) {
            // Comments above a table hardly use the sample up.
            cells += if record.is_marked {
                record.len() / 100
            } else {
                record.len().max(SAMPLE_CELLS / SAMPLE_RECORDS)
            };
            let numbers = record.columns().filter(|&at| record.is_number(at)).map(|at| record.cell(at));
            digits.push(
                numbers.map(|cell| cell.chars().filter(|letter| letter.is_numeric()).count().max(1)).sum(),
            );
            records.push(record);
            if (cells > SAMPLE_CELLS && records.len() > 10) || records.len() > MOST_COMMENTS {
                break;
            }
        }
        Self::of(separator, records, digits, false)
    }

    fn of(separator: Separator, records: Vec<Record<'a>>, digits: Vec<usize>, is_of_words: bool) -> Self {
        let counted = records.iter().zip(&digits).filter(|entry| *entry.1 > 0);
        let mut widths: Vec<_> = counted.map(|(record, _)| (record.is_marked, record.len())).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|same| (!same[0].0, same.len()));
        Self { separator, records, digits, width: commonest.map_or(0, |same| same[0].1), is_of_words }
    }

    pub fn of_words(&self) -> Self {
        let digits = self.records.iter().map(|record| usize::from(!record.is_marked)).collect();
        Self::of(self.separator, self.records.clone(), digits, true)
    }

    /// For a separator that is given.
    pub fn or_of_words(self) -> Self {
        let of_words = words::best(std::slice::from_ref(&self));
        of_words.filter(|of_words| self.yields_to(of_words)).unwrap_or(self)
    }

    /// Whether its numbers are only a few among words, or what is left of answers like `3 Not at all` between commas.
    fn yields_to(&self, of_words: &Self) -> bool {
        let sound =
            self.rows().filter(|row| self.separator == of_words.separator || !self.has_stray_mark(row));
        let is_split_up = self.separator == Separator::Spaces && of_words.separator == Separator::Tab;
        let has_numbers = |row: &&Record| row.columns().any(|at| row.is_number(at));
        let are_words = 10 * of_words.rows().filter(has_numbers).count() < of_words.rows().count();
        are_words && (is_split_up || 10 * sound.count() < of_words.rows().count())
    }

    /// Those that are no comments.
    pub fn lines(&self) -> usize {
        self.records.iter().filter(|record| !record.is_marked).count()
    }

    /// The sample under the best separator. Adds a note if another would have done as well.
    pub fn best(text: &'a str, first_line: usize, notes: &mut Vec<Message>) -> Result<Self> {
        let samples = Separator::ALL.map(|separator| Self::new(text, separator, first_line));
        let of_words = words::best(&samples);
        let mut ranking = samples.map(|sample| (sample.digits_read(), sample));
        // Spaces split a file of tabs too, but they lose its empty cells and break up its words.
        if let [_, _, (_, tabs), _, (digits, _)] = &mut ranking
            && tabs.width > 1
            && 2 * tabs.rows().count() >= tabs.records.len()
            && !tabs.rows().flat_map(Record::cells).any(is_list_of_numbers)
        {
            *digits = 0;
        }
        ranking.sort_by_cached_key(|(digits, sample)| {
            Reverse((*digits, sample.has_names(), !sample.has_padded_numbers(), sample.width))
        });
        let [(digits, best), others @ ..] = ranking;
        if let Some(of_words) = of_words.filter(|of_words| best.yields_to(of_words)) {
            return Ok(of_words);
        }
        if best.has_bare_bits() {
            return Ok(Self::new(text, Separator::Bits, first_line));
        }
        if let Some(line) = best.comma_in_name(text) {
            return Err(Error::BadRows(text!(reader::comma_in_name, line)));
        }
        // `1,5` is two whole numbers or one with a decimal comma, and only a header with a comma settles it.
        let is_rival = |(other_digits, other): &(usize, Self)| {
            *other_digits == digits && other.width.min(best.width) == 1 && other.width != best.width
        };
        if others.iter().any(is_rival) && !(best.width > 1 && best.has_names()) {
            notes.extend(best.rows().next().map(|row| match best.width {
                1 => text!(reader::one_column, line = row.line),
                _ => text!(reader::several_columns, line = row.line),
            }));
        }
        Ok(best)
    }

    /// Whether its one column has long runs of 0 and 1, all of one length.
    fn has_bare_bits(&self) -> bool {
        let cells = || self.rows().map(|row| row.cell(0));
        let length = cells().next().map_or(0, str::len);
        let is_no_number = length > 2 * LEAST_BITS || cells().any(|cell| cell.starts_with('0'));
        self.width == 1
            && length >= LEAST_BITS
            && is_no_number
            && cells().all(|cell| cell.len() == length && are_bits(cell))
    }

    /// The line of a header like `Weight, kg` over rows like `29,50`. The space says that its comma is another than theirs.
    fn comma_in_name(&self, text: &str) -> Option<usize> {
        let is_digits = |cell: &str| cell.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let may_be_one = |row: &Record| row.cells().all(is_digits) && !row.is_quoted(0) && !row.is_quoted(1);
        let line = self.rows().next()?.line.checked_sub(1).filter(|&line| line > 0)?;
        let mut lines = text.lines().skip(line - 1);
        let is_unlike = lines.next()?.contains(", ") && !lines.next()?.contains(", ");
        (self.separator == Separator::Comma && self.width == 2 && is_unlike && self.rows().all(may_be_one))
            .then_some(line)
    }

    /// The records that look like rows of data.
    pub fn rows(&self) -> impl Iterator<Item = &Record<'a>> {
        self.rows_with_digits().map(|(row, _)| row)
    }

    fn rows_with_digits(&self) -> impl Iterator<Item = (&Record<'a>, &usize)> {
        let records = self.records.iter().zip(&self.digits);
        records.filter(|(record, digits)| record.len() == self.width && **digits > 0)
    }

    /// A row counts for more under a header of its length, and for less if its words hold a stray mark.
    fn digits_read(&self) -> usize {
        let doubtful = if self.separator == Separator::Spaces { 1 } else { 5 };
        let sound = if self.width > 1 && self.has_names() { 100 } else { 10 };
        let of_row = |(row, digits)| digits * if self.has_stray_mark(row) { doubtful } else { sound };
        self.rows_with_digits().map(of_row).sum()
    }

    /// Whether a likelier separator or a quote is left inside a word.
    fn has_stray_mark(&self, record: &Record) -> bool {
        let marks: &[char] = match self.separator {
            Separator::Spaces => &[',', ';', '|', '"'],
            Separator::Comma => &[';', '\t', '"'],
            _ => &['\t', '"'],
        };
        record.bare_words().any(|word| word.contains(marks))
    }

    /// Whether a record of words stands right above the first row, and is as long.
    fn has_names(&self) -> bool {
        let Some(first) = self.rows().next() else { return false };
        let is_names = |record: &Record| record.len() == self.width && record.cells().any(is_word);
        let is_split = |record: &Record| {
            !self.has_stray_mark(record) && (self.width > 1 || !record.cell(0).contains(','))
        };
        self.records
            .iter()
            .any(|record| record.line + 1 == first.line && is_names(record) && is_split(record))
    }

    /// Whether it has cells like the `05` that is left when `1,05` is split.
    fn has_padded_numbers(&self) -> bool {
        let is_padded = |cell: &str| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
        self.rows().any(|row| row.cells().skip(1).any(is_padded))
    }
}

fn is_list_of_numbers(cell: &str) -> bool {
    is_word(cell) && cell.split_whitespace().all(|part| any_number(part).is_some())
}
