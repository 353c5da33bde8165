//! Splits text into records of cells.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use wide::u8x16;

use super::cell;
use crate::data::limits;

/// A longer record is no row of any table, so its further cells are only counted.
const MOST_KEPT: usize = limits::COLUMNS.most as usize + 1;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Separator {
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = ";")]
    Semicolon,
    #[serde(rename = "\t")]
    Tab,
    #[serde(rename = "|")]
    Bar,
    /// Any run of spaces and tabs.
    #[serde(rename = " ")]
    Spaces,
    /// Nothing: each 0 or 1 is a cell.
    #[serde(rename = "")]
    Bits,
}

impl Separator {
    /// Of two that explain a file equally well, the earlier is taken.
    pub(crate) const ALL: [Self; 5] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar, Self::Spaces];

    pub(crate) fn letter(self) -> char {
        [',', ';', '\t', '|', ' ', '\n'][self as usize]
    }
}

/// One row of the text. A quoted cell may carry it over several lines.
#[derive(Clone, Default)]
pub struct Record<'a> {
    /// Where it begins and ends, counted from 1.
    pub line: usize,
    pub last_line: usize,
    /// Whether it begins as a comment does. It may still be a row, such as `#12,3.5`.
    pub is_marked: bool,
    /// Whether a quote opens in it and does not close. The record then ends with its line.
    pub has_open_quote: bool,
    cells: Vec<Cow<'a, str>>,
    /// The cells that stood wholly in quotes.
    quoted: Vec<usize>,
    dropped: usize,
}

impl Record<'_> {
    /// Numbers, written out.
    pub fn of(line: usize, values: &[f64]) -> Self {
        let cells =
            values.iter().map(|value| if value.is_nan() { "".into() } else { format!("{value:?}").into() });
        Self { line, last_line: line, cells: cells.collect(), ..Self::default() }
    }

    #[expect(clippy::len_without_is_empty, reason = "a record without cells is never read")]
    pub fn len(&self) -> usize {
        self.cells.len() + self.dropped
    }

    /// The number of cells without the empty ones at the end.
    pub fn filled_len(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// Cells past the end are empty.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell)
    }

    #[cold]
    fn drop_last(&mut self) {
        self.cells.pop();
        self.quoted.truncate(MOST_KEPT);
        self.dropped += 1;
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        self.quoted.binary_search(&column).is_ok()
    }

    /// The cells whose separators, if they have any, nothing explains.
    pub fn bare_cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).filter(|&at| !self.is_quoted(at)).map(|at| self.cell(at))
    }
}

/// The records that have something in them. Every line of the text must end in `\n`.
pub struct Records<'a> {
    rest: &'a str,
    line: usize,
    separator: Separator,
    /// Made when the first cell needs it, which takes as long as reading a small table.
    unquoter: Option<Reader>,
}

impl<'a> Records<'a> {
    /// Begins at `line`, counted from 1.
    pub fn new(text: &'a str, separator: Separator, line: usize) -> Self {
        let skipped: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        Self { rest: &text[skipped..], line: line.max(1), separator, unquoter: None }
    }

    /// Reads into `record`, so that a million rows need no allocation each. False at the end.
    pub fn read(&mut self, record: &mut Record<'a>) -> bool {
        while !self.rest.is_empty() {
            record.cells.clear();
            record.quoted.clear();
            (record.line, record.has_open_quote, record.dropped) = (self.line, false, 0);
            self.skip_blanks(b' ');
            let has_mark =
                matches!(self.rest.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]);
            while !self.read_bits(record) && !self.read_cell(record) {
                if record.cells.len() > MOST_KEPT {
                    record.drop_last();
                }
            }
            (record.last_line, self.line) = (self.line, self.line + 1);
            record.is_marked = has_mark && !cell::is_missing(record.cell(0));
            if record.cells().any(|cell| !cell.is_empty()) || record.has_open_quote {
                return true;
            }
        }
        false
    }

    /// Reads a whole line of bits with nothing between them, if that is what comes.
    #[inline(always)]
    fn read_bits(&mut self, record: &mut Record<'a>) -> bool {
        if self.separator != Separator::Bits {
            return false;
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        let (line, is_bits) = (line.trim_end(), cell::are_bits(line.trim_end()));
        if is_bits {
            record.cells.extend((0..line.len().min(MOST_KEPT)).map(|at| line[at..=at].into()));
            self.rest = rest;
        }
        is_bits
    }

    /// Whether no more than a few short lines are left.
    pub fn is_near_end(&self) -> bool {
        self.rest.len() < 1000 && self.rest.trim().lines().count() < 6
    }

    /// Passes over spaces, and one other byte.
    #[inline(always)]
    fn skip_blanks(&mut self, other: u8) {
        while self.rest.as_bytes().first().is_some_and(|&byte| byte == b' ' || byte == other) {
            self.rest = &self.rest[1..];
        }
    }

    /// Returns whether the cell was its record's last.
    #[inline(always)]
    fn read_cell(&mut self, record: &mut Record<'a>) -> bool {
        let (separator, is_spaced) = (self.separator.letter() as u8, self.separator == Separator::Spaces);
        self.skip_blanks(if is_spaced { b'\t' } else { b' ' });
        let first = self.rest.bytes().next();
        if is_spaced && first == Some(b'\n') {
            self.rest = &self.rest[1..];
            return true;
        }
        let quoted = if first == Some(b'"') { self.read_quoted(record) } else { None };
        let length = quoted.unwrap_or_else(|| {
            let length = length_before(self.rest, [separator, b'\n', if is_spaced { b'\t' } else { b'\n' }]);
            record.cells.push(trimmed(&self.rest[..length]).into());
            length
        });
        let goes_on = self.rest.as_bytes().get(length).is_some_and(|&end| end == separator || end == b'\t');
        self.rest = self.rest.get(length + 1..).unwrap_or("");
        !goes_on
    }

    /// Adds a quoted cell, and returns its length in the text. `None` if its quote does not close.
    fn read_quoted(&mut self, record: &mut Record<'a>) -> Option<usize> {
        let separator = self.separator.letter() as u8;
        // Most have nothing to undo between their quotes.
        let close = 1 + length_before(&self.rest[1..], [b'"', b'\n', b'\n']);
        if matches!(self.rest.as_bytes()[close..], [b'"', end, ..] if end == separator || end == b'\n') {
            record.quoted.push(record.len());
            record.cells.push(trimmed(&self.rest[1..close]).into());
            return Some(close + 1);
        }
        let unquoter = self.unquoter.get_or_insert_with(|| ReaderBuilder::new().delimiter(separator).build());
        unquoter.reset();
        let (mut cell, mut piece, mut used) = (vec![], [0; 256], 0);
        let is_closed = loop {
            let (result, read, written) = unquoter.read_field(&self.rest.as_bytes()[used..], &mut piece);
            cell.extend_from_slice(&piece[..written]);
            used += read;
            if result != ReadFieldResult::OutputFull || used == self.rest.len() {
                break matches!(result, ReadFieldResult::Field { .. });
            }
        };
        let source = self.rest.get(..used.saturating_sub(1)).unwrap_or("");
        let breaks = source.matches('\n').count();
        let inside = source.trim_end().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let is_whole = is_closed && inside.is_some_and(|inside| !inside.replace("\"\"", "").contains('"'));
        // A lone quote runs on to the next one, and would swallow the rows in between.
        let is_edge = |byte: Option<&u8>| byte.is_some_and(|&byte| byte == separator || byte == b'\n');
        let is_ditto = is_edge(self.rest.as_bytes().get(1))
            && (!is_whole
                || (breaks > 0
                    && is_edge(inside.and_then(|inside| inside.as_bytes().last()))
                    && source.contains(char::from(separator))));
        // Pasted cells are not always quoted, and hardly ever hold a tab.
        let is_pasted = separator == b'\t'
            && (!is_whole || (breaks > 0 && source.contains('\t')) || inside == Some("\t"));
        if is_ditto || is_pasted {
            return None;
        }
        if !is_closed || (breaks > 0 && !is_whole) {
            record.has_open_quote = true;
            return None;
        }
        self.line += breaks;
        record.quoted.extend(is_whole.then_some(record.len()));
        // The quotes of `"Big" Lake` are its own.
        let cell = if is_whole { String::from_utf8_lossy(&cell) } else { source.into() };
        record.cells.push(trimmed(&cell).to_owned().into());
        Some(source.len())
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let mut record = Record::default();
        self.read(&mut record).then_some(record)
    }
}

/// The number of bytes before the first of `ends`. It looks at sixteen at once, which covers most cells.
#[inline(always)]
fn length_before(text: &str, ends: [u8; 3]) -> usize {
    let mut length = 0;
    while let Some(&bytes) = text.as_bytes()[length..].first_chunk() {
        let is = |end: u8| u8x16::from_array(bytes).simd_eq(u8x16::splat(end));
        match (is(ends[0]) | is(ends[1]) | is(ends[2])).to_bitmask() {
            0 => length += 16,
            found => return length + found.trailing_zeros() as usize,
        }
    }
    length + text.as_bytes()[length..].iter().take_while(|byte| !ends.contains(byte)).count()
}

#[inline(always)]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => cell,
        // Fixed-width exports pad with NUL, and joined files have a byte-order mark in the middle.
        _ => cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{feff}')),
    }
}
