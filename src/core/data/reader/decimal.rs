//! Finds the decimal mark. The whole file counts, because one `2,5` settles what `1,234` means.

use super::cell::{Decimal, number};
use super::layout::Layout;
use super::naming::quote;
use super::records::{Record, Records, Separator};
use crate::{Error, Message, Result};

/// The mark that `find` would give to every column, and with no note, unless some cell `is_only_with` the other one.
/// Most tables show it in their first row, and are then spared a pass. `None` if only a count can tell.
pub fn guess(text: &str, layout: &Layout) -> Option<Decimal> {
    let (mut records, mut record) =
        (Records::new(text, layout.separator, layout.first_line), Record::default());
    // Between commas, only quotes can hold another.
    let comma = if layout.separator == Separator::Comma { b'"' } else { b',' };
    if memchr::memchr2(b'.', comma, records.rest().as_bytes()).is_none() {
        return Some(Decimal::Point);
    }
    let mut doubts = 0;
    while doubts < SETTLED && records.read(&mut record) {
        if layout.is_remark(&record) {
            continue;
        }
        for cell in record.cells().take(layout.names.len()).filter(|cell| has_mark(cell)) {
            match (number(cell, Decimal::Point), number(cell, Decimal::Comma)) {
                (Some(_), None) => return Some(Decimal::Point),
                (None, Some(_)) => return Some(Decimal::Comma),
                (Some(_), Some(_)) if doubts == 0 && is_plainly_point(layout, cell) => {
                    return Some(Decimal::Point);
                }
                (Some(_), Some(_)) => doubts += 1,
                (None, None) => {}
            }
        }
    }
    (doubts == 0).then_some(Decimal::Point)
}

/// Whether custom takes a cell like `1.121` for a fraction, whatever else the table has.
fn is_plainly_point(layout: &Layout, cell: &str) -> bool {
    !cell.contains(',') && by_custom(layout, 0, cell, true, &mut vec![]).is_ok()
}

/// Whether a cell is a number with this mark, and none with the other.
pub fn is_only_with(cell: &str, decimal: Decimal) -> bool {
    has_mark(cell) && number(cell, decimal).is_some() && number(cell, decimal.other()).is_none()
}

fn has_mark(cell: &str) -> bool {
    cell.bytes().any(|byte| byte == b'.' || byte == b',')
}

/// The table's mark, and each column's. A column differs only if its own cells clearly say so.
pub fn find(text: &str, layout: &Layout, notes: &mut Vec<Message>) -> Result<(Decimal, Vec<Decimal>)> {
    // For each column, the cells that are numbers only with a point, and only with a comma.
    let mut votes = vec![[0usize; 2]; layout.names.len()];
    let mut doubtful: Option<(usize, String)> = None;
    let (mut records, mut record) =
        (Records::new(text, layout.separator, layout.first_line), Record::default());
    // For each column, whether it has a cell like `1.121`, and one like `900`.
    let mut shapes = vec![[false; 2]; layout.names.len()];
    let is_settled = |&[points, commas]: &[usize; 2]| points.abs_diff(commas) > SETTLED;
    while !votes.iter().all(is_settled) && records.read(&mut record) {
        if layout.is_remark(&record) {
            continue;
        }
        for ((cell, votes), shapes) in record.cells().zip(&mut votes).zip(&mut shapes) {
            if is_settled(votes) {
                continue;
            }
            if !has_mark(cell) {
                shapes[1] |= matches!(cell.as_bytes(), [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9']);
                continue;
            }
            match (number(cell, Decimal::Point), number(cell, Decimal::Comma)) {
                (Some(_), None) => votes[0] += 1,
                (None, Some(_)) => votes[1] += 1,
                (Some(_), Some(_)) => {
                    shapes[0] = true;
                    doubtful.get_or_insert_with(|| (record.line, cell.into()));
                }
                (None, None) => {}
            }
        }
    }
    let [points, commas] = [0, 1].map(|mark| votes.iter().map(|votes| votes[mark]).sum::<usize>());
    let common = match doubtful {
        Some((line, cell)) if points == commas => {
            by_custom(layout, line, &cell, shapes.contains(&[true; 2]), notes)?
        }
        _ if commas > points => Decimal::Comma,
        _ => Decimal::Point,
    };
    let of_column = |&[points, commas]: &[usize; 2]| match common {
        Decimal::Point if commas > points + 1 => Decimal::Comma,
        Decimal::Comma if points > commas + 1 => Decimal::Point,
        _ => common,
    };
    Ok((common, votes.iter().map(of_column).collect()))
}

/// A lead of this many cells decides a column, and the rest of it need not be parsed twice.
const SETTLED: usize = 1000;

/// Commas separate where the mark is a point, and semicolons where it is a comma. Otherwise nobody can tell,
/// and a point is taken for a decimal one unless it stands `among_hundreds`.
fn by_custom(
    layout: &Layout,
    line: usize,
    cell: &str,
    among_hundreds: bool,
    notes: &mut Vec<Message>,
) -> Result<Decimal> {
    let separator = Some(layout.separator).filter(|_| layout.names.len() > 1);
    let (has_comma, cell) = (cell.contains(','), quote(cell));
    let (decimal, note) = match (separator, has_comma) {
        (Some(Separator::Comma), true) => (Decimal::Point, text!(reader::assumed_thousands, line, cell)),
        (Some(Separator::Semicolon), true) => (Decimal::Comma, text!(reader::assumed_decimal, line, cell)),
        (_, false)
            if separator == Some(Separator::Semicolon)
                || (among_hundreds && separator != Some(Separator::Comma)) =>
        {
            return Err(Error::BadRows(text!(reader::ambiguous_point, line, cell)));
        }
        (_, true) => return Err(Error::BadRows(text!(reader::ambiguous_comma, line, cell))),
        (_, false) => return Ok(Decimal::Point),
    };
    notes.push(note);
    Ok(decimal)
}
