//! Points in an order that puts neighbours together, as a k-d tree does.

use super::{DataSet, Points};
use crate::math::{BLOCK, Lanes};

/// The blocks in a region. Smaller regions have tighter boxes, but each box costs as much to score as two rows.
pub const REGION_BLOCKS: usize = 4;
const REGION_ROWS: usize = REGION_BLOCKS * BLOCK;

/// The regions of a *stretch* lie across the lanes when their boxes are scored.
pub const STRETCH_BLOCKS: usize = BLOCK * REGION_BLOCKS;

/// The column to cut along is judged by about this many rows.
const SURVEYED_ROWS: usize = 64;

pub struct Regions {
    /// The same rows, one region after another.
    pub rows: DataSet,
    /// The box around each region: its middle, and how far it reaches from there in each column.
    pub middles: Points,
    pub reaches: Points,
}

/// Finds the order, a cut at a time.
pub struct Sorter<'a> {
    data: &'a DataSet,
    /// Each row, after its value in the column that it was last cut along.
    order: Vec<(f32, u32)>,
    uncut: Vec<std::ops::Range<usize>>,
}

impl<'a> Sorter<'a> {
    pub fn new(data: &'a DataSet) -> Self {
        let order: Vec<_> = (0..data.row_count() as u32).map(|row| (0.0, row)).collect();
        Self { data, uncut: Vec::from_iter(Some(0..order.len())), order }
    }

    /// Cuts some rows in two across their widest column, and says how many they were, if any were left to cut.
    pub fn cut(&mut self) -> Option<usize> {
        let (range, points) = (self.uncut.pop()?, self.data.points());
        let rows = &mut self.order[range.clone()];
        if rows.len() <= REGION_ROWS {
            // A library's selection leaves each side in an order of its own.
            rows.sort_unstable_by_key(|row| row.1);
            return Some(rows.len());
        }
        let ends = |column: usize| {
            let few = rows.iter().step_by(rows.len().div_ceil(SURVEYED_ROWS));
            let values = few.map(|row| points.cell(row.1 as usize, column));
            (column, values.fold([f64::MAX, f64::MIN], |[low, high], x| [lesser(low, x), greater(high, x)]))
        };
        let widest = (0..points.column_count())
            .map(ends)
            .max_by(|(_, a), (_, b)| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        let (column, [low, high]) = widest?;
        rows.iter_mut().for_each(|row| row.0 = points.cell(row.1 as usize, column) as f32);

        // The middle of the range often lies between two groups. The limits keep the tree shallow.
        let below = rows.iter().filter(|row| f64::from(row.0) < low.midpoint(high)).count();
        let regions = rows.len().div_ceil(REGION_ROWS);
        let least = regions.div_ceil(8);
        let at = REGION_ROWS * ((below + REGION_ROWS / 2) / REGION_ROWS).clamp(least, regions - least);
        rows.select_nth_unstable_by(at, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.uncut.extend([range.start + at..range.end, range.start..range.start + at]);
        Some(range.len())
    }

    pub fn finish(self) -> Regions {
        let rows = self.data.subset(&Vec::from_iter(self.order.iter().map(|row| row.1 as usize)));
        let (points, blocks) = (rows.points(), rows.row_count().div_ceil(BLOCK));
        let ends = |region: usize, column: usize| {
            let cells =
                (region * REGION_BLOCKS..blocks).take(REGION_BLOCKS).map(|at| points.block(at)[column]);
            let none = [f64::MAX, f64::MIN].map(Lanes::splat);
            let [low, high] = cells.fold(none, |[low, high], x| [low.min(x), high.max(x)]);
            (
                low.rows().iter().copied().fold(f64::MAX, lesser),
                high.rows().iter().copied().fold(f64::MIN, greater),
            )
        };
        let boxes = |of: fn((f64, f64)) -> f64| {
            Points::build(blocks.div_ceil(REGION_BLOCKS), points.column_count(), &|region, column| {
                of(ends(region, column))
            })
        };
        Regions {
            middles: boxes(|(low, high)| low.midpoint(high)),
            reaches: boxes(|(low, high)| 0.5 * (high - low)),
            rows,
        }
    }
}

// `f64::min` and `max` look out for NaN, which in WebAssembly makes each a call.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
