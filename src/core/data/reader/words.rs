//! Finds a table that has words where others have numbers, such as the answers to a survey.

use std::collections::BTreeSet;

use super::cell::is_gap;
use super::records::{Record, Separator};
use super::separator::Sample;

/// This share of the lines must have one length.
const REGULAR: f64 = 0.7;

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

/// The indexes of the header, if there is one, and of the first row. Names differ from one another, and answers come again.
pub fn guess_head(sample: &Sample) -> Option<(Option<usize>, usize)> {
    let is_title = |record: &Record| sample.width > 2 && record.filled_len() == 1;
    let mut rows = sample.rows().skip_while(|row| is_title(row));
    let (first, rest): (&Record, Vec<_>) = (rows.next()?, rows.collect());
    let named = || (0..sample.width).filter(|&column| !is_gap(first.cell(column)));
    let repeated =
        named().filter(|&column| rest.iter().any(|row| row.cell(column) == first.cell(column))).count();
    let at = sample.records.iter().position(|record| record.line == first.line)?;
    Some(if 2 * repeated < named().count() { (Some(at), at + 1) } else { (None, at) })
}
