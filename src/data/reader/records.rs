//! Splits text into records of cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cell;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
}

impl Separator {
    /// Of two that explain a file equally well, the earlier is taken.
    pub(crate) const ALL: [Self; 5] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar, Self::Spaces];

    pub(crate) fn letter(self) -> char {
        [',', ';', '\t', '|', ' '][self as usize]
    }
}

/// One row of the text. A quoted cell may carry it over several lines.
#[derive(Clone, Default)]
pub struct Record {
    /// Where it begins, counted from 1.
    pub line: usize,
    /// Whether it begins as a comment does. It may still be a row, such as `#12,3.5`.
    pub is_marked: bool,
    /// Whether a quote opens in it and does not close. The record then ends with its line.
    pub has_open_quote: bool,
    /// The cells end to end, and where each ends.
    text: String,
    ends: Vec<usize>,
    /// The cells that stood wholly in quotes.
    quoted: Vec<usize>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells without the empty ones at the end.
    pub fn filled_len(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// Cells past the end are empty.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        &self.text[if column == 0 { 0 } else { self.ends[column - 1] }..end]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        self.quoted.binary_search(&column).is_ok()
    }

    /// The cells whose separators, if they have any, nothing explains.
    pub fn bare_cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter(|&at| !self.is_quoted(at)).map(|at| self.cell(at))
    }

    fn push(&mut self, cell: &str) {
        // Fixed-width exports pad with NUL, and joined files have a byte-order mark in the middle.
        self.text +=
            cell.trim_matches(|letter: char| letter.is_whitespace() || "\0\u{feff}".contains(letter));
        self.ends.push(self.text.len());
    }
}

/// The records that have something in them. Every line of the text must end in `\n`.
pub struct Records<'a> {
    rest: &'a str,
    line: usize,
    separator: Separator,
    unquoter: Reader,
}

impl<'a> Records<'a> {
    /// Begins at `line`, counted from 1.
    pub fn new(text: &'a str, separator: Separator, line: usize) -> Self {
        let skipped: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let unquoter = ReaderBuilder::new().delimiter(separator.letter() as u8).build();
        Self { rest: &text[skipped..], line: line.max(1), separator, unquoter }
    }

    /// Reads into `record`, so that a million rows need no allocation each. False at the end.
    pub fn read(&mut self, record: &mut Record) -> bool {
        while !self.rest.is_empty() {
            record.text.clear();
            record.ends.clear();
            record.quoted.clear();
            (record.line, record.has_open_quote) = (self.line, false);
            let start = self.rest.trim_start_matches(' ');
            let has_mark = ["#", "%", "//", "```"].iter().any(|mark| start.starts_with(mark));
            while !self.read_cell(record) {}
            self.line += 1;
            record.is_marked = has_mark && !cell::is_missing(record.cell(0));
            if !record.text.is_empty() || record.has_open_quote {
                return true;
            }
        }
        false
    }

    /// Whether no more than a few short lines are left.
    pub fn is_near_end(&self) -> bool {
        self.rest.len() < 1000 && self.rest.trim().lines().count() < 3
    }

    /// Returns whether the cell was its record's last.
    fn read_cell(&mut self, record: &mut Record) -> bool {
        let (separator, is_spaced) = (self.separator.letter() as u8, self.separator == Separator::Spaces);
        let is_blank = |byte: u8| byte == b' ' || (is_spaced && byte == b'\t');
        self.rest = &self.rest[self.rest.bytes().take_while(|&byte| is_blank(byte)).count()..];
        if is_spaced && self.rest.starts_with('\n') {
            self.rest = &self.rest[1..];
            return true;
        }
        let quoted = if self.rest.starts_with('"') { self.read_quoted(record) } else { None };
        let length = quoted.unwrap_or_else(|| {
            let is_end = |byte: u8| byte == separator || byte == b'\n' || (is_spaced && byte == b'\t');
            let length = self.rest.bytes().take_while(|&byte| !is_end(byte)).count();
            record.push(&self.rest[..length]);
            length
        });
        let is_last =
            self.rest.as_bytes().get(length) != Some(&separator) && !self.rest[length..].starts_with('\t');
        self.rest = self.rest.get(length + 1..).unwrap_or("");
        is_last
    }

    /// Adds a quoted cell, and returns its length in the text. `None` if its quote does not close.
    fn read_quoted(&mut self, record: &mut Record) -> Option<usize> {
        self.unquoter.reset();
        let (mut cell, mut piece, mut used) = (vec![], [0; 256], 0);
        let is_closed = loop {
            let (result, read, written) = self.unquoter.read_field(&self.rest.as_bytes()[used..], &mut piece);
            cell.extend_from_slice(&piece[..written]);
            used += read;
            if result != ReadFieldResult::OutputFull || used == self.rest.len() {
                break matches!(result, ReadFieldResult::Field { .. });
            }
        };
        let source = self.rest.get(..used.saturating_sub(1)).unwrap_or("");
        let breaks = source.matches('\n').count();
        let is_whole = source.trim_end().ends_with('"') && source.matches('"').count().is_multiple_of(2);
        // A lone quote runs on to the next one, and would swallow the rows in between.
        if !is_closed || (breaks > 0 && !is_whole) {
            record.has_open_quote = true;
            return None;
        }
        self.line += breaks;
        record.quoted.extend(is_whole.then_some(record.len()));
        record.push(&String::from_utf8_lossy(&cell));
        Some(source.len())
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut record = Record::default();
        self.read(&mut record).then_some(record)
    }
}
