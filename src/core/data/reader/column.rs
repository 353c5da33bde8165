//! What a column holds, judged from all of its cells.

use std::collections::BTreeSet;

use serde::Serialize;

use super::cell::{self, Decimal};
use super::coded::Coded;
use super::decimal;
use super::naming::MOST_NAMED;
use super::records::Record;
use super::slips::is_doubtful;

/// Whole numbers under the first names only label the rows, and under the others if they rise.
const ID_NAMES: [&str; 6] = ["id", "idx", "rowid", "rownames", "unnamed: 0", "unnamed: 0.1"];
const INDEX_NAMES: [&str; 6] = ["index", "row", "no", "no.", "nr", "#"];

/// The most steps from one end of a rating to the other.
const MOST_STEPS: f64 = 10.0;

/// Numbers are counted column by column in so many rows at a time, which then stay in the processor's cache.
const ROWS_AT_ONCE: usize = 64;

/// A column's different words are listed up to this many.
const MOST_LISTED: usize = 101;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    /// Numbers that only count the rows.
    Index,
    Text,
    Date,
    Empty,
}

pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub decimal: Decimal,
    pub numbers: usize,
    pub words: usize,
    /// The first words, with their lines.
    pub first_words: Vec<(usize, String)>,
    /// Its different words, or the first of them if there are very many.
    pub vocabulary: BTreeSet<String>,
    /// The number of cells that have one of them.
    worded: usize,
    has_na: bool,
    /// Its cells as they were written. They are kept only if none is a number.
    pub written: Coded,
    /// How many numbers were written like `TRUE`, and how many could be read with the other decimal mark.
    flags: usize,
    pub doubtful: usize,
    /// If so, those are read with the other mark, and these are their lines.
    pub slips: Option<Vec<usize>>,
    /// Whether it has a cell that only the other mark makes a number.
    pub has_dissent: bool,
    /// The least and the largest number.
    pub range: [f64; 2],
    pub is_whole: bool,
    /// Whether each number has been larger than the one before, and if so the latest.
    is_rising: bool,
    latest: f64,
}

impl Column {
    /// One of `column_count` columns.
    pub fn new(name: String, decimal: Decimal, column_count: usize) -> Self {
        Self {
            name,
            kind: Kind::Empty,
            decimal,
            numbers: 0,
            words: 0,
            first_words: vec![],
            vocabulary: BTreeSet::new(),
            worded: 0,
            has_na: false,
            written: Coded::new(column_count),
            flags: 0,
            doubtful: 0,
            slips: None,
            has_dissent: false,
            range: [f64::INFINITY, f64::NEG_INFINITY],
            is_whole: true,
            latest: f64::NEG_INFINITY,
            is_rising: true,
        }
    }

    /// Returns a cell's value, or NaN if it is no number. Words are counted here, and numbers by `count_numbers`.
    #[inline(never)]
    pub fn take(&mut self, cell: &str, line: usize) -> f64 {
        let Some(mut value) = cell::number(cell, self.decimal) else {
            self.take_word(cell, line);
            return f64::NAN;
        };
        self.flags += usize::from(cell.starts_with(char::is_alphabetic));
        if is_doubtful(cell, self.decimal) {
            self.doubtful += 1;
            if let Some(lines) = &mut self.slips {
                value = cell::number(cell, self.decimal.other()).unwrap_or(value);
                lines.push(line);
            }
        }
        value
    }

    fn take_word(&mut self, cell: &str, line: usize) {
        let is_missing = cell::is_missing(cell);
        if !is_missing {
            self.words += 1;
            if self.words <= MOST_NAMED {
                self.first_words.push((line, cell.into()));
            }
        }
        let is_word = !is_missing || !cell::is_gap(cell);
        self.worded += usize::from(is_word);
        if self.written.push(cell) {
            self.check_mark(cell);
            self.has_na |= cell == "NA";
            if self.vocabulary.len() < MOST_LISTED && is_word {
                self.vocabulary.insert(cell.into());
            }
        }
    }

    /// Notes whether a cell speaks for the other decimal mark.
    pub fn check_mark(&mut self, cell: &str) {
        self.has_dissent = self.has_dissent || decimal::is_only_with(cell, self.decimal.other());
    }

    /// Counts its values in some further rows.
    #[inline(never)]
    fn count_numbers(&mut self, rows: &[f64], at: usize, width: usize) {
        let values = || rows.chunks_exact(width).map(|row| row[at]);
        let (mut count, [mut least, mut most], mut is_whole) =
            (rows.len() / width, self.range, self.is_whole);
        // After a few rows, hardly any value is news.
        for value in values() {
            if least <= value && value <= most && (!is_whole || value.trunc() == value) {
                continue;
            }
            if value.is_finite() {
                (least, most) =
                    (if value < least { value } else { least }, if value > most { value } else { most });
                is_whole &= value.trunc() == value;
            } else {
                count -= 1;
            }
        }
        (self.numbers, self.range, self.is_whole) = (self.numbers + count, [least, most], is_whole);
        let mut numbers = values().filter(|value| value.is_finite());
        self.is_rising =
            self.is_rising && numbers.all(|value| value > std::mem::replace(&mut self.latest, value));
    }

    /// The number of cells that are a number or a word.
    pub fn filled(&self) -> usize {
        self.numbers + self.worded
    }

    /// Whether its numbers and its words are the points of one scale, like `0`, `1`, `2` and `3+`.
    pub fn is_worded_scale(&self) -> bool {
        let is_short = self.is_whole && self.range[1] - self.range[0] <= MOST_STEPS;
        self.kind == Kind::Number && is_short && self.worded > 1 && 20 * self.worded >= self.numbers
    }

    /// Whether one of its cells, taken as a word, is a gap.
    pub fn is_gap(&self, cell: &str) -> bool {
        cell::is_gap(cell) && !self.vocabulary.contains(cell)
    }

    /// Among codes like `EU` and `APAC`, `NA` may be North America. As a category it shows, and nothing overwrites it.
    fn has_codes(&self) -> bool {
        let is_code = |word: &String| {
            (2..=4).contains(&word.len())
                && word != "YES"
                && word.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        self.numbers == 0
            && self.vocabulary.iter().all(is_code)
            && self.vocabulary.iter().any(|word| word.len() == 2)
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Index)
    }

    /// Whether it goes 1, 2, 3 or 0, 1, 2 down the rows.
    fn counts_rows(&self) -> bool {
        let [least, most] = self.range;
        let has_no_gaps = most - least + 1.0 == self.numbers as f64;
        self.is_whole && self.is_rising && has_no_gaps && self.numbers > 2 && (least == 0.0 || least == 1.0)
    }

    fn is_named_as_index(&self) -> bool {
        let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(&self.name));
        self.is_whole && (is_among(&ID_NAMES) || (self.is_rising && is_among(&INDEX_NAMES)))
    }

    /// Dates like 20240131 are numbers to look at, so the name must say so too.
    fn is_packed_date(&self) -> bool {
        let is_in_range = self.range[0] >= 18_000_101.0 && self.range[1] <= 22_001_231.0;
        self.is_whole && is_in_range && self.name.to_ascii_lowercase().contains("date")
    }
}

/// Adds a row's values to the list. It is a function of its own because a browser
/// optimises a function only between calls, and the loop over the rows is called once.
#[inline(never)]
pub fn take_row(columns: &mut [Column], record: &Record, values: &mut Vec<f64>) {
    values.extend(columns.iter_mut().enumerate().map(|(at, column)| {
        record.short_number(at, column.decimal).unwrap_or_else(|| column.take(record.cell(at), record.line))
    }));
}

/// Gives each column its kind and a name that no other has, once all cells are taken.
pub fn settle(columns: &mut [Column], values: &[f64], has_header: bool) {
    let width = columns.len();
    for rows in values.chunks(ROWS_AT_ONCE * width) {
        columns.iter_mut().enumerate().for_each(|(at, column)| column.count_numbers(rows, at, width));
    }
    let mut taken = BTreeSet::new();
    // A table has a row number or two. More columns that count are data.
    let are_few = columns.iter().filter(|column| column.counts_rows()).count() <= 2;
    for (at, column) in columns.iter_mut().enumerate() {
        column.kind = match column.numbers {
            0 if column.words == 0 => Kind::Empty,
            // Beside "Don't know", "True" is an answer like any other.
            numbers if numbers < column.words || (column.flags > 0 && column.words > 0) => {
                if column.first_words.iter().all(|(_, word)| cell::is_date(word)) {
                    Kind::Date
                } else {
                    Kind::Text
                }
            }
            // R and pandas put their row names first, under no name, and keep them when rows are sorted.
            _ if has_header && at == 0 && column.name.is_empty() && column.is_whole => Kind::Index,
            _ if column.is_named_as_index() || (are_few && column.counts_rows()) => Kind::Index,
            _ if column.is_packed_date() => Kind::Date,
            _ => Kind::Number,
        };
        if column.numbers > 0 {
            column.written = Coded::new(width);
        }
        column.written.close();
        if column.has_na && column.has_codes() {
            column.vocabulary.insert("NA".into());
        }
        if column.name.is_empty() {
            column.name = text!(reader::unnamed, number = at + 1).to_string();
        }
        while !taken.insert(column.name.clone()) {
            column.name += &format!(" ({})", at + 1);
        }
    }
}
