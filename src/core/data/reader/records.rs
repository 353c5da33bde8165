//! Splits text into records of cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cell::{self, Decimal};
use super::digits::{Constants, short_number};
use super::stops::Stops;
use crate::data::limits;

/// A longer record is no row of any table, so its further cells are only counted.
const MOST_KEPT: usize = limits::COLUMNS.most as usize + 1;

/// In bytes: the most that a few short lines take.
pub const NEAR_END: usize = 1000;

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
    /// The whole table, and the cells that are not in it letter for letter, such as those with doubled quotes.
    text: &'a str,
    rewritten: String,
    /// Where each cell lies, with any blanks around it. Places past the end of `text` are in `rewritten`.
    cells: Vec<Range<usize>>,
    /// The cells that stood wholly in quotes.
    quoted: Vec<usize>,
    dropped: usize,
}

impl Record<'_> {
    /// Numbers, written out.
    pub fn of(line: usize, values: &[f64]) -> Self {
        let mut record = Self { line, last_line: line, ..Self::default() };
        for value in values {
            record.push_rewritten(&if value.is_nan() { String::new() } else { format!("{value:?}") });
        }
        record
    }

    fn push_rewritten(&mut self, cell: &str) {
        let start = self.text.len() + self.rewritten.len();
        self.rewritten += cell;
        self.cells.push(start..start + cell.len());
    }

    #[expect(clippy::len_without_is_empty, reason = "a record without cells is never read")]
    pub fn len(&self) -> usize {
        self.cells.len() + self.dropped
    }

    /// The number of cells without the empty ones at the end.
    pub fn filled_len(&self) -> usize {
        self.columns().rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// Cells past the end are empty.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |place| {
            trimmed(match place.start.checked_sub(self.text.len()) {
                None => &self.text[place.clone()],
                Some(start) => &self.rewritten[start..][..place.len()],
            })
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.columns().map(|column| self.cell(column))
    }

    /// The quickest way to a cell's value. `None` leaves open whether it is a number of another form.
    #[inline(always)]
    pub fn short_number(&self, column: usize, decimal: Decimal) -> Option<f64> {
        short_number(self.text.as_bytes(), self.cells.get(column)?.clone(), Constants::of(decimal))
    }

    /// Whether a cell is a number with either mark.
    pub fn is_number(&self, column: usize) -> bool {
        [Decimal::Point, Decimal::Comma]
            .into_iter()
            .any(|decimal| self.short_number(column, decimal).is_some())
            || cell::any_number(self.cell(column)).is_some()
    }

    pub fn is_word(&self, column: usize) -> bool {
        !self.is_number(column) && !cell::is_missing(self.cell(column))
    }

    /// The columns that have a cell.
    pub fn columns(&self) -> Range<usize> {
        0..self.cells.len()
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

    /// The words whose separators, if they have any, nothing explains.
    pub fn bare_words(&self) -> impl Iterator<Item = &str> {
        self.columns().filter(|&at| self.is_word(at) && !self.is_quoted(at)).map(|at| self.cell(at))
    }
}

/// The records that have something in them. Every line of the text must end in `\n`.
pub struct Records<'a> {
    text: &'a str,
    rest: &'a str,
    /// Of separators, line ends and quotes, or for `Spaces` of tabs instead of quotes.
    stops: Stops<'a>,
    line: usize,
    separator: Separator,
    /// Made when the first cell needs it, which takes as long as reading a small table.
    unquoter: Option<Reader>,
}

impl<'a> Records<'a> {
    /// Begins at `line`, counted from 1.
    pub fn new(text: &'a str, separator: Separator, line: usize) -> Self {
        let skipped: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let third = if separator == Separator::Spaces { b'\t' } else { b'"' };
        let stops = Stops::new(text.as_bytes(), [separator.letter() as u8, b'\n', third]);
        Self { text, rest: &text[skipped..], stops, line: line.max(1), separator, unquoter: None }
    }

    /// The text that is still to be read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Where that begins.
    #[inline(always)]
    pub fn place(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves on to `place`, which is `count` lines further down.
    pub fn pass_lines(&mut self, count: usize, place: usize) {
        (self.rest, self.line) = (&self.text[place..], self.line + count);
    }

    /// Reads into `record`, so that a million rows need no allocation each. False at the end.
    #[inline(never)]
    pub fn read(&mut self, record: &mut Record<'a>) -> bool {
        while !self.rest.is_empty() {
            record.text = self.text;
            record.rewritten.clear();
            record.cells.clear();
            record.quoted.clear();
            (record.line, record.has_open_quote, record.dropped) = (self.line, false, 0);
            self.skip_blanks(b' ');
            let has_mark =
                matches!(self.rest.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]);
            while !self.read_many(record) && !self.read_cell(record) {
                if record.cells.len() > MOST_KEPT {
                    record.drop_last();
                }
            }
            (record.last_line, self.line) = (self.line, self.line + 1);
            record.is_marked = has_mark && !cell::is_missing(record.cell(0));
            let is_visible = |place: &Range<usize>| {
                !place.is_empty() && self.text.as_bytes().get(place.start).is_some_and(u8::is_ascii_graphic)
            };
            if record.cells.iter().any(is_visible) || record.filled_len() > 0 || record.has_open_quote {
                return true;
            }
        }
        false
    }

    /// Reads the cells that need no closer look, and returns whether they ended the record.
    #[inline(always)]
    fn read_many(&mut self, record: &mut Record<'a>) -> bool {
        match self.separator {
            Separator::Spaces => false,
            Separator::Bits => self.read_bits(record),
            _ => self.read_unquoted(record),
        }
    }

    /// Reads up to the first cell that has a quote in it.
    #[inline(always)]
    fn read_unquoted(&mut self, record: &mut Record<'a>) -> bool {
        // Copies stay in registers.
        let (text, mut stops, mut cells) =
            (self.text.as_bytes(), self.stops, std::mem::take(&mut record.cells));
        let (mut start, mut has_ended) = (self.place(), false);
        stops.skip_to(start);
        while !has_ended && cells.len() < MOST_KEPT {
            let Some(end) = stops.next().filter(|&end| text[end] != b'"') else { break };
            cells.push(start..end);
            (start, has_ended) = (end + 1, text[end] == b'\n');
        }
        (self.rest, self.stops, record.cells) = (&self.text[start..], stops, cells);
        has_ended
    }

    /// Reads a whole line of bits with nothing between them, if that is what comes.
    fn read_bits(&mut self, record: &mut Record<'a>) -> bool {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        let (line, is_bits) = (line.trim_end(), cell::are_bits(line.trim_end()));
        if is_bits {
            record.cells.extend((self.place()..).take(line.len().min(MOST_KEPT)).map(|at| at..at + 1));
            self.rest = rest;
        }
        is_bits
    }

    /// Whether no more than a few short lines are left.
    pub fn is_near_end(&self) -> bool {
        self.rest.len() < NEAR_END && self.rest.trim().lines().count() < 6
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
            let length = self.unquoted_length();
            record.cells.push(self.place()..self.place() + length);
            length
        });
        let goes_on = self.rest.as_bytes().get(length).is_some_and(|&end| end == separator || end == b'\t');
        self.rest = self.rest.get(length + 1..).unwrap_or("");
        !goes_on
    }

    /// A quote inside such a cell is a letter like any other.
    fn unquoted_length(&mut self) -> usize {
        let (start, text) = (self.place(), self.text.as_bytes());
        self.stops.skip_to(start);
        self.stops.find(|&end| text[end] != b'"').unwrap_or(text.len()) - start
    }

    /// Adds a quoted cell, and returns its length in the text. `None` if its quote does not close.
    fn read_quoted(&mut self, record: &mut Record<'a>) -> Option<usize> {
        let separator = self.separator.letter() as u8;
        let (start, text) = (self.place(), self.text.as_bytes());
        if let Some(end) = after_quotes(text, start + 1..text.len())
            .filter(|&end| text[end] == separator || text[end] == b'\n')
        {
            record.quoted.push(record.len());
            record.cells.push(start + 1..end - 1);
            return Some(end - start);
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
        record.push_rewritten(&cell);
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

/// Given the places at which an open quote may close, the place after that, if it is on the same line. Most cells have
/// nothing to undo between their quotes.
#[inline(always)]
pub fn after_quotes(text: &[u8], mut places: impl Iterator<Item = usize>) -> Option<usize> {
    let close = places.find(|&at| text[at] == b'"' || text[at] == b'\n')?;
    (text[close] == b'"').then_some(close + 1)
}

#[inline(always)]
pub fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => cell,
        // Fixed-width exports pad with NUL, and joined files have a byte-order mark in the middle.
        _ => cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{feff}')),
    }
}
