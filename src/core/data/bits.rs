//! Rows of 0 and 1, laid out so that sums over their ones are cheap.

use std::sync::Arc;

use wide::f64x8;

use super::limits;
use super::table::{Table, check_size, for_each_row};
use crate::{Error, Result};

/// Rows of bits, as lists of *patterns*.
///
/// A pattern is one way of inking one group of eight columns. Few of the 255 ways occur in real data,
/// and they occur again and again, so a sum over a pattern's columns is worked out once and shared. A
/// handwritten digit has about 104 inked pixels, but only about 34 patterns.
pub struct Bits {
    column_count: usize,
    /// For each row, its patterns.
    rows: Lists,
    /// For each pattern, its inked columns.
    patterns: Lists,
    /// For each group of columns and each byte, 1 + the index of that pattern, or 0 until it occurs.
    known: Vec<[u32; 256]>,
}

impl Bits {
    pub fn new(column_count: usize) -> Self {
        let known = vec![[0; 256]; column_count.div_ceil(8)];
        Self { column_count, rows: Lists::new(), patterns: Lists::new(), known }
    }

    pub fn read(table: &dyn Table) -> Result<Arc<Self>> {
        check_size(table, &limits::BITS)?;
        if let Some(bits) = table.packed() {
            return Ok(bits);
        }
        let mut bits = Self::new(table.column_count());
        let mut bytes = vec![0; bits.known.len()];
        for_each_row(table, |row, values| {
            if !pack(values, &mut bytes) {
                values.iter().enumerate().try_for_each(|(column, &value)| check_bit(row, column, value))?;
            }
            bits.push(&bytes);
            Ok(())
        })?;
        Ok(Arc::new(bits))
    }

    /// Adds a row of eight columns to the byte, the first of them in the lowest bit.
    pub fn push(&mut self, bytes: &[u8]) {
        for (group, (&byte, known)) in (0..).zip(bytes.iter().zip(&mut self.known)) {
            if byte == 0 {
                continue;
            }
            let pattern = &mut known[usize::from(byte)];
            if *pattern == 0 {
                self.patterns
                    .items
                    .extend((0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| 8 * group + bit));
                self.patterns.end_list();
                *pattern = self.patterns.count() as u32;
            }
            self.rows.items.push(*pattern - 1);
        }
        self.rows.end_list();
    }

    /// A copy of some rows, with only the patterns that they use.
    pub fn subset(&self, rows: &[usize]) -> Self {
        let mut bits = Self::new(self.column_count);
        let mut bytes = vec![0; self.known.len()];
        for &row in rows {
            bytes.fill(0);
            self.ones(row).for_each(|column| bytes[column / 8] |= 1 << (column % 8));
            bits.push(&bytes);
        }
        bits
    }

    pub fn row_count(&self) -> usize {
        self.rows.count()
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    pub fn pattern_count(&self) -> usize {
        self.patterns.count()
    }

    #[inline]
    pub fn patterns_of(&self, row: usize) -> &[u32] {
        self.rows.list(row)
    }

    #[inline]
    pub fn columns_of(&self, pattern: usize) -> &[u32] {
        self.patterns.list(pattern)
    }

    /// The columns in which a row has a 1.
    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        let columns = self.patterns_of(row).iter().flat_map(|&pattern| self.columns_of(pattern as usize));
        columns.map(|&column| column as usize)
    }
}

impl Table for Arc<Bits> {
    fn row_count(&self) -> usize {
        self.rows.count()
    }

    fn column_count(&self) -> usize {
        self.column_count
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        values.fill(0.0);
        for (row, target) in (first..).zip(values.chunks_exact_mut(self.column_count)) {
            self.ones(row).for_each(|column| target[column] = 1.0);
        }
        Ok(())
    }

    fn packed(&self) -> Option<Arc<Bits>> {
        Some(self.clone())
    }
}

/// Refuses a value other than 0 and 1.
pub fn check_bit(row: usize, column: usize, value: f64) -> Result<()> {
    match value {
        0.0 | 1.0 => Ok(()),
        found if found.is_finite() => Err(Error::NotBinary { row, column, found }),
        _ => Err(Error::not_finite(row, column, value)),
    }
}

/// Packs a row into bytes, and says whether every value was 0 or 1.
fn pack(values: &[f64], bytes: &mut [u8]) -> bool {
    let (groups, rest) = values.as_chunks::<8>();
    let mut last = [0.0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let mut valid = 0xff;
    for (index, byte) in bytes.iter_mut().enumerate() {
        let group = f64x8::from(*groups.get(index).unwrap_or(&last));
        let ones = group.simd_eq(f64x8::ONE).to_bitmask();
        valid &= ones | group.simd_eq(f64x8::ZERO).to_bitmask();
        *byte = ones as u8;
    }
    valid == 0xff
}

/// Many short lists, end to end.
struct Lists {
    items: Vec<u32>,
    bounds: Vec<usize>,
}

impl Lists {
    fn new() -> Self {
        Self { items: vec![], bounds: vec![0] }
    }

    fn end_list(&mut self) {
        self.bounds.push(self.items.len());
    }

    fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn list(&self, index: usize) -> &[u32] {
        &self.items[self.bounds[index]..self.bounds[index + 1]]
    }
}
