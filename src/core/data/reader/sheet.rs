//! A whole table, read: every row and every column, before any are chosen.

use super::cell::Decimal;
use super::column::{self, Column, Kind};
use super::layout::Layout;
use super::options::{ColumnKey, Reading};
use super::records::{Record, Records, Separator};
use super::run::Run;
use super::separator::Sample;
use super::{decimal, naming, slips, totals};
use crate::data::table::check_size;
use crate::data::{Gaps, Input, Table, limits};
use crate::{Error, Message, Result};

#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "total", "totals", "grand total", "sum", "mean", "average",
    "summe", "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "mittelwert", "durchschnitt",
    "合計", "総計", "平均",
];

pub(super) const SUBTOTAL: &str = "subtotal";

/// Where no run begins, so many records are read one by one before the next try.
const PAUSE: usize = 4;

/// Below a total, rows under these names are more of its kind.
const STATISTICS: [&str; 9] = ["sd", "std", "stdev", "se", "n", "count", "min", "max", "median"];

pub struct Sheet {
    /// Empty if the rows came as numbers.
    text: String,
    layout: Layout,
    pub decimal: Decimal,
    pub columns: Vec<Column>,
    /// Row after row, with a value that is not finite for each cell that is not a number.
    values: Vec<f64>,
    /// The line that each row begins on.
    pub lines: Vec<usize>,
    /// The rows whose cells cannot be used at all, in order. A note says why.
    pub unusable: Vec<usize>,
    /// The most cells that a record has, which may be more than there are columns.
    pub longest: usize,
    pub notes: Vec<Message>,
}

impl Sheet {
    pub fn read(text: String, reading: &Reading) -> Result<Self> {
        let (text, mut notes) = (with_plain_lines(text)?, vec![]);
        let first_line = reading.skip.unwrap_or(0).saturating_add(1);
        let sample = match reading.separator.or_else(|| declared_separator(&text)) {
            Some(separator) => Sample::new(&text, separator, first_line).or_of_words(),
            None => Sample::best(&text, first_line, &mut notes)?,
        };
        limits::COLUMNS.check(&[sample.width])?;
        let layout = Layout::find(&sample, reading.header, &mut notes).ok_or_else(|| {
            let empty = if first_line > 1 {
                text!(reader::all_skipped, line = first_line - 1)
            } else {
                text!(reader::empty)
            };
            Error::BadRows(sample.records.first().map_or(empty, |first| {
                let start = naming::quote(&first.cells().collect::<Vec<_>>().join(" "));
                text!(reader::no_numbers, line = first.line, start)
            }))
        })?;
        limits::COLUMNS.check(&[layout.names.len()])?;
        let mut sheet = Self::empty(text, layout, Decimal::Point);
        let mut found = sheet.read_with_marks(reading.decimal, &mut notes)?;
        if has_replacement_letter(&sheet.text) {
            notes.push(text!(reader::wrong_encoding));
        }
        // These show only once all the rows are in, and must then count in nothing.
        let (totals, slips) = (totals::find(&sheet), slips::find(&sheet));
        if !totals.is_empty() || !slips.is_empty() {
            let marks = Vec::from_iter(sheet.columns.iter().map(|column| column.decimal));
            found = sheet.read_rows(&marks, &totals, &slips)?;
        }
        sheet.notes = [notes, found].concat();
        Ok(sheet)
    }

    fn empty(text: String, layout: Layout, decimal: Decimal) -> Self {
        Self {
            text,
            layout,
            decimal,
            columns: vec![],
            values: vec![],
            lines: vec![],
            unusable: vec![],
            longest: 0,
            notes: vec![],
        }
    }

    /// A program's rows, which mean every column that they have.
    pub fn of_numbers(table: &dyn Table) -> Result<Self> {
        check_size(table, &limits::NUMBERS)?;
        let (width, decimal, mut values) = (table.column_count(), Decimal::Point, vec![]);
        let mut columns: Vec<Column> =
            (0..width).map(|_| Column::new(String::new(), decimal, width)).collect();
        Input::new(table, Gaps::Scored).for_each_row(false, |index, row, _| {
            for (column, value) in columns.iter_mut().zip(row).filter(|cell| !cell.1.is_finite()) {
                column.take(&value.to_string(), index + 1);
            }
            values.extend_from_slice(row);
            Ok(())
        })?;
        column::settle(&mut columns, &values, false);
        columns
            .iter_mut()
            .filter(|column| column.has_numbers())
            .for_each(|column| column.kind = Kind::Number);
        let names = columns.iter().map(|column| column.name.clone()).collect();
        let layout = Layout {
            separator: Separator::Comma,
            names,
            has_header: false,
            has_labels: false,
            is_of_words: false,
            first_line: 1,
            body_line: 1,
            least_width: width,
        };
        Ok(Self {
            columns,
            values,
            lines: (1..=table.row_count()).collect(),
            ..Self::empty(String::new(), layout, decimal)
        })
    }

    /// Reads the rows with the mark that is `given`, or else with a guess, for as long as no cell speaks against that.
    fn read_with_marks(&mut self, given: Option<Decimal>, notes: &mut Vec<Message>) -> Result<Vec<Message>> {
        let mut tried = None;
        if let Some(decimal) = given.or_else(|| decimal::guess(&self.text, &self.layout)) {
            let marks = vec![decimal; self.layout.names.len()];
            let found = self.read_rows(&marks, &[], &[]);
            if given.is_some() || (found.is_ok() && !self.columns.iter().any(|column| column.has_dissent)) {
                self.decimal = decimal;
                return found;
            }
            tried = Some((marks, found));
        }
        let marks;
        (self.decimal, marks) = decimal::find(&self.text, &self.layout, notes)?;
        match tried {
            Some((guessed, found)) if guessed == marks => found,
            _ => self.read_rows(&marks, &[], &[]),
        }
    }

    /// Takes each column's decimal mark, the lines that are known to be totals, and the columns that have slips. Gives notes.
    fn read_rows(
        &mut self,
        marks: &[Decimal],
        known_totals: &[usize],
        slips: &[usize],
    ) -> Result<Vec<Message>> {
        let Self { text, layout, columns, values, lines, unusable, longest, .. } = self;
        *columns = layout
            .names
            .iter()
            .zip(marks)
            .map(|(name, &mark)| Column::new(name.clone(), mark, marks.len()))
            .collect();
        slips.iter().for_each(|&at| columns[at].slips = Some(vec![]));
        (*values, *lines, *unusable) = (vec![], vec![], vec![]);
        let (width, mut notes) = (columns.len(), vec![]);
        // Growing by doubling would need three times the memory for a moment.
        let line_count = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        values.reserve(line_count.saturating_mul(width).min(text.len() / 2));
        let (mut records, mut record) =
            (Records::new(text, layout.separator, layout.first_line), Record::default());
        let (mut remarks, mut ragged, mut totals, mut headers) = (vec![], vec![], vec![], vec![]);
        lines.reserve(line_count.min(limits::ROWS.most as usize));
        let (mut run, mut pause) = (Run::new(text, layout, marks), 0usize);
        let most_rows = limits::ROWS.most.min(limits::NUMBERS.most / width as u64) as usize;
        loop {
            let follows_total = totals.last() == lines.last() && !totals.is_empty();
            if let Some(run) = run.as_mut().filter(|_| pause == 0 && !follows_total) {
                let next_total =
                    known_totals.get(known_totals.partition_point(|&line| line < records.line()));
                let most =
                    next_total.map_or(usize::MAX, |line| line - records.line()).min(most_rows - lines.len());
                let taken = run.take(&mut records, most, columns, values);
                pause = if taken.is_empty() { PAUSE } else { 0 };
                lines.extend(taken);
                continue;
            }
            pause = pause.saturating_sub(1);
            if !records.read(&mut record) {
                break;
            }
            if layout.is_remark(&record) {
                *longest = record.filled_len().max(*longest);
                remarks.push(record.line);
                continue;
            }
            if record.has_open_quote {
                return Err(Error::BadRows(text!(reader::open_quote, line = record.line)));
            }
            limits::ROWS.check(&[lines.len() + 1])?;
            limits::NUMBERS.check(&[values.len() + width])?;
            // With a separator too many or too few, any cell may be in the wrong column.
            let is_ragged =
                record.len() < layout.least_width || (record.len() > width && record.filled_len() > width);
            let first = record.cell(0);
            let is_named = |name: &str| name.eq_ignore_ascii_case(first);
            let is_total = known_totals.binary_search(&record.line).is_ok()
                || (width > 1
                    && (is_named(SUBTOTAL) || follows_total && STATISTICS.into_iter().any(is_named)))
                || (width > 1 && records.is_near_end() && is_total(&record, &columns[0]));
            // Files that were joined have their header again.
            let is_header = layout.has_header
                && width > 1
                && layout.names[0] == first
                && layout.names.iter().enumerate().all(|(at, name)| name == record.cell(at))
                && record.cells().any(super::cell::is_word);
            if is_ragged || is_total || is_header {
                match (is_ragged, is_total) {
                    (true, _) => ragged.push(record.line),
                    (_, true) => totals.push(record.line),
                    _ => headers.push(record.line),
                }
                *longest = record.filled_len().max(*longest);
                unusable.push(lines.len());
                columns.iter_mut().zip(record.cells()).for_each(|(column, cell)| column.check_mark(cell));
                values.resize(values.len() + width, f64::NAN);
            } else {
                column::take_row(columns, &record, values);
            }
            lines.push(record.line);
        }
        let named = |at: &[usize]| (!at.is_empty()).then(|| naming::lines(at));
        notes.extend(named(&remarks).map(|lines| text!(reader::skipped_remarks, lines)));
        notes.extend(named(&ragged).map(|lines| text!(reader::ragged, count = ragged.len(), width, lines)));
        notes.extend(named(&totals).map(|lines| text!(reader::totals, count = totals.len(), lines)));
        notes.extend(named(&headers).map(|lines| text!(reader::repeated_header, lines)));
        column::settle(columns, values, layout.has_header);
        for Column { name, slips, .. } in columns {
            notes.extend(
                slips
                    .as_deref()
                    .and_then(named)
                    .map(|lines| text!(reader::slips, column = naming::quote(name), lines)),
            );
        }
        Ok(notes)
    }

    pub fn separator(&self) -> Separator {
        self.layout.separator
    }

    pub fn has_header(&self) -> bool {
        self.layout.has_header
    }

    /// The number of columns, without those that only trailing separators make.
    pub fn width(&self) -> usize {
        let is_real = |&at: &usize| self.columns[at].kind != Kind::Empty || !self.layout.names[at].is_empty();
        (0..self.columns.len()).rfind(is_real).map_or(0, |last| last + 1)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns.len()..][..self.columns.len()]
    }

    /// These columns of these rows, one row after another. The rows are in order.
    pub fn into_values(self, rows: &[usize], columns: &[usize]) -> Vec<f64> {
        if rows.len() == self.lines.len() && columns.iter().copied().eq(0..self.columns.len()) {
            return self.values;
        }
        self.values(rows, columns)
    }

    pub fn values(&self, rows: &[usize], columns: &[usize]) -> Vec<f64> {
        let mut values = Vec::with_capacity(rows.len() * columns.len());
        for &row in rows {
            let row = self.row(row);
            values.extend(columns.iter().map(|&at| row[at]));
        }
        values
    }

    pub fn find_column(&self, key: &ColumnKey) -> Result<usize> {
        let names: Vec<&str> = self.columns.iter().map(|column| column.name.as_str()).collect();
        match key {
            ColumnKey::Index(at) if *at < names.len() => Ok(*at),
            ColumnKey::Index(at) => Err(Error::option("columns", text!(reader::no_such_index, index = *at))),
            ColumnKey::Name(name) => names.iter().position(|other| other == name).ok_or_else(|| {
                let (name, known) = (naming::quote(name), naming::names(&names));
                Error::option("columns", text!(reader::no_such_name, name, known))
            }),
        }
    }

    pub fn columns_of(&self, kind: Kind) -> Vec<usize> {
        (0..self.width()).filter(|&at| self.columns[at].kind == kind).collect()
    }

    /// Visits the first `count` rows as they were written. They are split again, which is cheaper than keeping them.
    pub fn for_each_record(&self, count: usize, visit: &mut dyn FnMut(usize, &Record)) {
        let count = count.min(self.lines.len());
        if count > 0 {
            self.for_each_line(&mut |row, record| {
                row.into_iter().for_each(|row| visit(row, record));
                row != Some(count - 1)
            });
        }
    }

    /// Visits every record below the header, with its index if it is a row, for as long as `visit` gives `true`.
    pub fn for_each_line(&self, visit: &mut dyn FnMut(Option<usize>, &Record) -> bool) {
        if self.text.is_empty() {
            (0..self.lines.len()).all(|row| visit(Some(row), &Record::of(row + 1, self.row(row))));
            return;
        }
        let mut records = Records::new(&self.text, self.layout.separator, self.layout.body_line);
        let (mut record, mut rows) = (Record::default(), self.lines.iter().enumerate().peekable());
        while records.read(&mut record)
            && visit(rows.next_if(|row| *row.1 == record.line).map(|row| row.0), &record)
        {}
    }

    pub fn body_line(&self) -> usize {
        self.layout.body_line
    }
}

/// Whether a row begins with a word like "Total", in a column where that word is not an ordinary value.
fn is_total(record: &Record, first_column: &Column) -> bool {
    let is_total =
        |word: &str| TOTALS.iter().any(|total| total.eq_ignore_ascii_case(word.trim_end_matches(':')));
    is_total(record.cell(0)) && !first_column.first_words.iter().any(|(_, word)| is_total(word))
}

/// Refuses what is not a table in text, and ends every line with `\n`.
fn with_plain_lines(mut text: String) -> Result<String> {
    limits::BYTES.check(&[text.len()])?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    let head: String = text.chars().take(2000).collect();
    let controls =
        head.chars().filter(|letter| matches!(letter, '\0'..='\u{8}' | '\u{e}'..='\u{1a}')).count();
    let begins = |starts: &[&str]| starts.iter().any(|start| head.trim_start().starts_with(start));
    if begins(&["PK\u{3}\u{4}", "%PDF-"]) || (controls > 2 && controls * 25 > head.chars().count()) {
        return Err(Error::BadRows(text!(reader::binary)));
    }
    if begins(&["{\"", "{\n", "{\r", "[[", "[{", "[\n", "[\r", "<?xml", "<!", "<html", "<table"]) {
        return Err(Error::BadRows(text!(reader::markup)));
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = without_returns(&text);
    }
    text.reserve_exact(1);
    text.push('\n');
    // Any line that is too long crosses one of these places.
    for at in (0..text.len()).step_by(limits::LINE.most as usize).skip(1) {
        let (before, after) = text.as_bytes().split_at(at);
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        limits::LINE.check(&[at - start + memchr::memchr(b'\n', after).unwrap_or(0)])?;
    }
    Ok(text)
}

/// Windows ends a line with `\r\n`, and old Macs with `\r`.
fn without_returns(text: &str) -> String {
    let (mut plain, mut from) = (String::with_capacity(text.len() + 1), 0);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        plain += &text[from..at];
        from = at + 1;
        if !text[from..].starts_with('\n') {
            plain.push('\n');
        }
    }
    plain + &text[from..]
}

/// U+FFFD, which a decoder leaves where it could not read the bytes. One byte is the quickest to search for.
fn has_replacement_letter(text: &str) -> bool {
    memchr::memchr_iter(0xef, text.as_bytes()).any(|at| text[at..].starts_with('\u{fffd}'))
}

/// Excel's first line, `sep=;`.
fn declared_separator(text: &str) -> Option<Separator> {
    let declared = text.strip_prefix("sep=")?;
    Separator::ALL.into_iter().find(|separator| declared.starts_with(separator.letter()))
}
