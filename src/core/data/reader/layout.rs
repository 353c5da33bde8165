//! Finds the table within a file: where its rows begin, and what its columns are called.

use super::cell::is_word;
use super::head::{Head, is_marked_row};
use super::naming;
use super::records::{Record, Separator};
use super::separator::Sample;
use super::words;
use crate::Message;

pub struct Layout {
    pub separator: Separator,
    /// One for each column. A column that the header does not name has an empty one.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Whether the first column is not one of numbers.
    pub has_labels: bool,
    pub is_of_words: bool,
    /// The line that the rows begin on, and the one below the header, which may have units or nothing.
    pub first_line: usize,
    pub body_line: usize,
    /// The fewest cells that reach the last column of numbers.
    pub least_width: usize,
}

impl Layout {
    /// `header` overrules the guess at whether there is one. `None` if the sample has no rows.
    pub fn find(sample: &Sample, header: Option<bool>, notes: &mut Vec<Message>) -> Option<Self> {
        let head = Head::new(sample)?;
        let (names_at, rows_at) =
            match (if sample.is_of_words { words::guess_head(sample) } else { head.guess() }?, header) {
                ((None, rows_at), Some(true)) => (Some(rows_at), rows_at + 1),
                ((Some(names_at), _), Some(false)) => (None, names_at),
                (guess, _) => guess,
            };
        let records = &sample.records;
        let skipped: Vec<usize> =
            (0..rows_at).filter(|&at| Some(at) != names_at).map(|at| records[at].line).collect();
        if !skipped.is_empty() {
            notes.push(text!(reader::skipped_above, lines = naming::lines(&skipped)));
        }
        let mut names = names_at.map_or(vec![], |at| head.names(&records[at]));
        if let Some(at) = names_at {
            if names.len() + 1 == head.filled && records[at].len() < sample.width && head.has_row_names() {
                names.insert(0, String::new());
            }
            let rival = at
                .checked_sub(1)
                .map(|higher| &records[higher])
                .filter(|higher| higher.line + 1 == records[at].line);
            if let Some(rival) = rival.filter(|rival| !rival.is_marked && head.is_names(rival)) {
                let names = naming::names(&records[at].cells().collect::<Vec<_>>());
                notes.push(text!(reader::two_headers, names, line = records[at].line, other = rival.line));
            }
            if head.count(&records[at]).numbers > 0 {
                notes.push(text!(reader::numbers_as_names, line = records[at].line));
            }
        }
        let above = rows_at.checked_sub(1).map(|at| &records[at]);
        if let Some(above) =
            above.filter(|above| names.len() < head.filled && head.may_have_split_numbers(above))
        {
            notes.push(text!(
                reader::too_few_names,
                line = above.line,
                names = above.len(),
                cells = head.filled
            ));
        }
        names.resize(names.len().max(sample.width), String::new());
        Some(Self {
            separator: sample.separator,
            names,
            has_header: names_at.is_some(),
            has_labels: head.has_labels(),
            is_of_words: sample.is_of_words,
            body_line: names_at.map_or(records.get(rows_at)?.line, |at| records[at].last_line + 1),
            first_line: records.get(rows_at)?.line,
            least_width: if sample.is_of_words { head.filled } else { head.numeric.last()? + 1 },
        })
    }

    /// Whether a record below the header is a comment or a footnote, and not a row.
    pub fn is_remark(&self, record: &Record) -> bool {
        if record.is_marked {
            let is_row = record.len() >= self.least_width
                && record.filled_len() <= self.names.len()
                && (is_marked_row(record, self.has_labels, self.separator)
                    || (self.is_of_words && record.len() == self.names.len() && record.len() > 1));
            return !is_row;
        }
        record.len() == 1 && self.least_width > 1 && is_word(record.cell(0))
    }
}
