//! Weighted sums of the differences d = x − centre, and of their products, over blocks of rows.
//!
//! Differences from a nearby centre keep the digits that `E[x²] − E[x]²` would cancel.

use super::lanes::for_its_length;
use super::{Lanes, Pair};

/// Which products of differences to sum.
#[derive(Clone, Copy, PartialEq)]
pub enum Products {
    None,
    /// dᵢ², one for each column.
    Squares,
    /// dᵢ dⱼ, one for each pair of columns.
    Outer,
}

/// Running sums of w d and w d dᵀ, for each of several sets of weights with a centre each.
pub struct Moments {
    pub centres: Vec<Vec<f64>>,
    pub products: Products,
    /// Squares about a centre of 0 need no subtraction, and let each column stay in registers for all the sets.
    is_raw: bool,
    /// If raw, both sums of each set, column after column. If not, set after set: its first sums, then its second.
    sums: Vec<Pair>,
    stride: usize,
    differences: Vec<Lanes>,
}

impl Moments {
    pub fn new(centres: Vec<Vec<f64>>, products: Products) -> Self {
        let columns = centres[0].len();
        let stride = match products {
            Products::None => columns,
            Products::Squares => 2 * columns,
            Products::Outer => columns + triangle(columns),
        };
        let is_raw = products == Products::Squares
            && columns > 0
            && centres.iter().flatten().all(|&centre| centre == 0.0);
        let (sums, differences) = (vec![Pair::ZERO; centres.len() * stride], vec![Lanes::ZERO; columns]);
        Self { centres, products, is_raw, sums, stride, differences }
    }

    pub fn sums_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(&mut self.sums)
    }

    pub fn sums_per_set(&self) -> usize {
        self.stride
    }

    /// Adds a block of rows to some sets in a row, with one `Lanes` of weights for each.
    pub fn add(&mut self, first_set: usize, block: &[Lanes], weights: &[Lanes]) {
        if self.is_raw {
            let sums = &mut self.sums.as_chunks_mut().0[first_set..];
            return add_raw_squares(block, weights, sums, self.centres.len());
        }
        for_its_length!(block in [1, 2, 3, 4], self.add_centred(first_set, block, weights));
    }

    #[inline(always)]
    fn add_centred(&mut self, first_set: usize, block: &[Lanes], weights: &[Lanes]) {
        let differences = &mut self.differences[..block.len()];
        for (set, &weights) in (first_set..).zip(weights) {
            let centre = &self.centres[set][..block.len()];
            let (first, second) = self.sums[set * self.stride..].split_at_mut(block.len());
            let columns = block.iter().zip(centre).zip(first);
            match self.products {
                Products::None => {
                    for ((&x, &centre), first) in columns {
                        *first += (weights * (x - centre)).fold();
                    }
                }
                Products::Squares => {
                    for (((&x, &centre), first), second) in columns.zip(second) {
                        let difference = x - centre;
                        let weighted = weights * difference;
                        *first += weighted.fold();
                        *second += (weighted * difference).fold();
                    }
                }
                Products::Outer => {
                    for (i, ((&x, &centre), first)) in columns.enumerate() {
                        let difference = x - centre;
                        differences[i] = difference;
                        let weighted = weights * difference;
                        *first += weighted.fold();
                        // The lower triangle, row by row.
                        let row = &mut second[triangle(i)..][..=i];
                        row[i] += (weighted * difference).fold();
                        for (second, &other) in row.iter_mut().zip(&differences[..i]) {
                            *second += (weighted * other).fold();
                        }
                    }
                }
            }
        }
    }

    /// Σ w dᵢ.
    pub fn first(&self, set: usize, i: usize) -> f64 {
        self.sums[if self.is_raw { 2 * (i * self.centres.len() + set) } else { set * self.stride + i }]
            .reduce_add()
    }

    /// Σ w dᵢ dⱼ, if that product was summed.
    pub fn second(&self, set: usize, i: usize, j: usize) -> f64 {
        let within = if self.products == Products::Outer { triangle(i.max(j)) + i.min(j) } else { i };
        let centred = set * self.stride + self.differences.len() + within;
        self.sums[if self.is_raw { 2 * (i * self.centres.len() + set) + 1 } else { centred }].reduce_add()
    }
}

#[inline(never)]
fn add_raw_squares(block: &[Lanes], weights: &[Lanes], sums: &mut [[Pair; 2]], set_count: usize) {
    for (column, &x) in block.iter().enumerate() {
        for ([first, second], &weights) in sums[column * set_count..].iter_mut().zip(weights) {
            let weighted = weights * x;
            *first += weighted.fold();
            *second += (weighted * x).fold();
        }
    }
}

/// The number of entries in a triangular matrix with this many rows.
pub fn triangle(rows: usize) -> usize {
    rows * (rows + 1) / 2
}
