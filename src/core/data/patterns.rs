//! Rows, grouped by which of their cells are gaps.

use super::Points;
use super::lists::Lists;
use crate::math::BLOCK;

#[derive(Clone)]
pub struct Patterns {
    /// The pattern of each lane of each block.
    pub of_row: Vec<u32>,
    /// For each pattern, the columns that it hides. The first hides none.
    pub hidden: Lists,
}

impl Patterns {
    pub fn of(points: &Points) -> Self {
        let gaps = |row: usize| (0..).zip(points.row(row)).filter(|cell| cell.1.is_nan()).map(|cell| cell.0);
        let count = points.row_count().next_multiple_of(BLOCK);
        // Equal patterns become neighbours. Two that share a key would only be listed more than once.
        let key =
            |key: i64, column: u32| (key ^ i64::from(column)).wrapping_mul(0x1000_0000_01b3).rotate_left(5);
        let mut rows = Vec::from_iter((0..count).filter(|&row| gaps(row).next().is_some()));
        rows.sort_by_cached_key(|&row| gaps(row).fold(-1, key));

        let (mut of_row, mut hidden) = (vec![0; count], Lists::default());
        hidden.end_list();
        for row in rows {
            if !gaps(row).eq(hidden.list(hidden.count() - 1).iter().copied()) {
                hidden.items.extend(gaps(row));
                hidden.end_list();
            }
            of_row[row] = hidden.count() as u32 - 1;
        }
        Self { of_row, hidden }
    }
}
