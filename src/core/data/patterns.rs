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

    /// The lanes of a block that have gaps, with their patterns.
    #[inline(always)]
    pub fn gapped_lanes(&self, block: usize) -> impl Iterator<Item = (usize, usize)> {
        // They are picked out as bits, because the processor could not foresee a branch for each lane.
        let patterns = &self.of_row[block * BLOCK..][..BLOCK];
        let mut left = patterns.iter().rev().fold(0, |lanes, &pattern| lanes << 1 | u32::from(pattern > 0));
        std::iter::from_fn(move || {
            let lane = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            patterns.get(lane).map(|&pattern| (lane, pattern as usize))
        })
    }

    /// Those of all the columns that a pattern does not hide.
    pub fn seen(&self, pattern: usize, columns: usize) -> Vec<u32> {
        let mut hidden = self.hidden.list(pattern).iter().peekable();
        (0..columns as u32).filter(|column| hidden.next_if_eq(&column).is_none()).collect()
    }
}
