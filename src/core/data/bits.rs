//! Rows of 0 and 1, laid out so that sums over their ones are cheap.

use std::sync::Arc;

use wide::f64x8;

use super::lists::Lists;
use super::table::{Table, check_size};
use super::{Input, limits};
use crate::{Error, Result};

/// Rows of bits, as lists of *patterns*.
///
/// A pattern is one way of inking one group of eight columns. Few of the 255 ways occur in real data,
/// and they occur again and again, so a sum over a pattern's columns is worked out once and shared. A
/// handwritten digit has about 104 inked pixels, but only about 34 patterns.
///
/// A gap in column j of D is kept as a 1 in column D + j.
pub struct Bits {
    column_count: usize,
    pub has_gaps: bool,
    /// For each row, its patterns.
    rows: Lists,
    /// The first has no ink, and is in no row.
    patterns: Vec<Pattern>,
    /// For each group of columns and each byte, the index of that pattern, or 0 until it occurs.
    known: Vec<[u32; 256]>,
}

/// An earlier pattern with one more inked column, so that its sum takes one addition.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    pub earlier: u32,
    pub column: u32,
    byte: u8,
}

impl Bits {
    pub fn new(column_count: usize) -> Self {
        Self {
            column_count,
            has_gaps: false,
            rows: Lists::default(),
            patterns: vec![Pattern::default()],
            known: vec![],
        }
    }

    pub fn read(input: Input) -> Result<Arc<Self>> {
        check_size(input.table, &limits::BITS)?;
        if let Some(bits) = input.table.packed().filter(|_| input.weights.is_none()) {
            return Ok(bits);
        }
        let columns = input.table.column_count();
        let (mut bits, mut bytes) = (Self::new(columns), vec![0; columns.div_ceil(8)]);
        input.for_each_row(false, |row, values, _| {
            if pack(values, &mut bytes) {
                bits.push(&bytes);
                return Ok(());
            }
            for (column, &found) in values.iter().enumerate() {
                match found {
                    0.0 | 1.0 => {}
                    _ if found.is_finite() => return Err(Error::NotBinary { row, column, found }),
                    _ => input.check_gap(row, column, found)?,
                }
            }
            let gaps = (0..columns).filter(|&column| values[column].is_nan()).map(|column| columns + column);
            bits.push_ones(&mut (0..columns).filter(|&column| values[column] == 1.0).chain(gaps));
            bits.has_gaps = true;
            Ok(())
        })?;
        Ok(Arc::new(bits))
    }

    /// Adds a row of eight columns to the byte, the first of them in the lowest bit.
    pub fn push(&mut self, bytes: &[u8]) {
        bytes.iter().enumerate().for_each(|(group, &byte)| self.push_byte(group, byte));
        self.rows.end_list();
    }

    /// Adds a row with a 1 in these columns, which must be in rising order.
    pub fn push_ones(&mut self, columns: &mut dyn Iterator<Item = usize>) {
        let (mut group, mut byte) = (0, 0);
        for column in columns {
            if column / 8 != group {
                self.push_byte(group, byte);
                (group, byte) = (column / 8, 0);
            }
            byte |= 1 << (column % 8);
        }
        self.push_byte(group, byte);
        self.rows.end_list();
    }

    #[inline(always)]
    fn push_byte(&mut self, group: usize, byte: u8) {
        if byte != 0 {
            let pattern = self.pattern_of(group, byte);
            self.rows.items.push(pattern);
        }
    }

    #[inline(always)]
    fn pattern_of(&mut self, group: usize, byte: u8) -> u32 {
        let known = self.known.get(group).map(|known| known[usize::from(byte)]).filter(|&known| known > 0);
        known.unwrap_or_else(|| self.add_pattern(group, byte))
    }

    #[inline(never)]
    fn add_pattern(&mut self, group: usize, byte: u8) -> u32 {
        let Some(last) = byte.checked_ilog2() else { return 0 };
        let (earlier, index) = (self.pattern_of(group, byte ^ 1 << last), self.patterns.len() as u32);
        self.patterns.push(Pattern { earlier, column: 8 * group as u32 + last, byte });
        self.known.resize(self.known.len().max(group + 1), [0; 256]);
        self.known[group][usize::from(byte)] = index;
        index
    }

    /// A copy of some rows, with only the patterns that they use.
    pub fn subset(&self, rows: &[usize]) -> Self {
        let mut bits = Self { has_gaps: self.has_gaps, ..Self::new(self.column_count) };
        rows.iter().for_each(|&row| bits.push_ones(&mut self.ones(row)));
        bits
    }

    /// The number of columns, with those for gaps.
    pub fn width(&self) -> usize {
        self.column_count << usize::from(self.has_gaps)
    }

    pub fn row_count(&self) -> usize {
        self.rows.count()
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    #[inline]
    pub fn patterns_of(&self, row: usize) -> &[u32] {
        self.rows.list(row)
    }

    /// The columns in which a row has a 1.
    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        let (mut patterns, mut first, mut left) = (self.patterns_of(row).iter(), 0, 0);
        std::iter::from_fn(move || {
            if left == 0 {
                let Pattern { column, byte, .. } = self.patterns[*patterns.next()? as usize];
                (first, left) = (column as usize / 8 * 8, byte);
            }
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            Some(first + bit)
        })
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
