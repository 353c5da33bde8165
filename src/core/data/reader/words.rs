//! Finds a table that has words where others have numbers, such as the answers to a survey.

use std::collections::BTreeSet;

use super::cell::is_word;
use super::records::{Record, Separator};
use super::separator::Sample;

/// This share of the lines must have one length.
const REGULAR: f64 = 0.7;

/// A header may share this part of its cells with the rows, and have this many further lines.
pub const MOSTLY: f64 = 0.4;
const MORE_NAMES: usize = 2;

/// The sample whose lines split most evenly, if they do. One column is a table only if its words repeat.
pub fn best<'a>(samples: &[Sample<'a>]) -> Option<Sample<'a>> {
    let split = samples.iter().filter(|sample| sample.separator != Separator::Spaces || samples.len() == 1);
    let tables = split.map(Sample::of_words).filter(|sample| {
        let (rows, distinct) =
            (sample.rows().count(), BTreeSet::from_iter(sample.rows().map(|row| row.cell(0))));
        rows >= 3
            && rows as f64 >= REGULAR * sample.lines() as f64
            && (sample.width > 1 || 2 * distinct.len() <= rows)
    });
    tables.rev().max_by_key(|sample| (sample.width > 1, sample.rows().count(), sample.width))
}

/// The indexes of the header, if there is one, and of the first row. Survey tools write the questions in full below their
/// names, and such lines are skipped.
pub fn guess_head(sample: &Sample) -> Option<(Option<usize>, usize)> {
    let is_title = |record: &Record| sample.width > 2 && record.filled_len() == 1;
    let first = sample.rows().find(|row| !is_title(row))?;
    let at = sample.records.iter().position(|record| record.line == first.line)?;
    if !are_names(first, sample, MOSTLY) {
        return Some((None, at));
    }
    let is_more =
        |record: &&Record| sample.width > 2 && sample.records.len() > 20 && are_names(record, sample, 0.0);
    let more = sample.records[at + 1..].iter().take(MORE_NAMES + 1).take_while(is_more).count();
    Some((Some(at), at + 1 + if more > MORE_NAMES { 0 } else { more }))
}

/// Answers come again further down, and names do not. Up to this `share` of them may.
pub fn are_names(record: &Record, sample: &Sample, share: f64) -> bool {
    let named = || (0..sample.width).filter(|&column| is_word(record.cell(column)));
    let comes_again = |&column: &usize| {
        sample.rows().any(|row| row.line > record.line && row.cell(column) == record.cell(column))
    };
    2 * named().count() >= sample.width
        && named().filter(comes_again).count() as f64 <= share * named().count() as f64
}
