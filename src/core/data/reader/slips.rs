//! Finds a `30.125` among `29,5` and `31,25`: a number with the wrong decimal mark, which passes for thirty thousand.

use super::cell::{Decimal, number};
use super::sheet::Sheet;

/// Whether a cell's last mark could be either kind, and is not its column's decimal one.
#[inline(always)]
pub fn is_doubtful(cell: &str, decimal: Decimal) -> bool {
    let grouper = if decimal == Decimal::Point { b',' } else { b'.' };
    matches!(cell.as_bytes(), [.., mark, _, _, _] if *mark == grouper)
        && number(cell, decimal.other()).is_some()
}

/// The columns in which a few such cells would be far larger than all the others, and lie among them otherwise.
pub fn find(sheet: &Sheet) -> Vec<usize> {
    let has_slips = |&at: &usize| {
        let column = &sheet.columns[at];
        if column.doubtful == 0 || column.is_whole || 4 * column.doubtful > column.numbers {
            return false;
        }
        let sizes = (0..sheet.lines.len()).map(|row| sheet.row(row)[at].abs()).filter(|size| !size.is_nan());
        let (large, others): (Vec<f64>, Vec<f64>) = sizes.partition(|&size| size >= 1000.0);
        let (least, most) =
            others.iter().fold((f64::MAX, 0.0f64), |(least, most), &size| (least.min(size), most.max(size)));
        large.len() == column.doubtful
            && large
                .iter()
                .all(|size| (least / 2.0..2.0 * most).contains(&(size / 1000.0)) && *size > 20.0 * most)
    };
    (0..sheet.columns.len()).filter(has_slips).collect()
}
