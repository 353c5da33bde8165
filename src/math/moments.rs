//! Weighted sums of the differences d = x − centre, and of their products, over blocks of rows.
//!
//! Differences from a nearby centre keep the digits that E[x²] − E[x]² would cancel.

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

/// Running sums of w d and w d dᵀ.
pub struct Moments {
    pub centre: Vec<f64>,
    products: Products,
    first: Vec<Pair>,
    /// For `Outer`, the lower triangle, row by row.
    second: Vec<Pair>,
}

impl Moments {
    pub fn new(centre: Vec<f64>, products: Products) -> Self {
        let columns = centre.len();
        let count = match products {
            Products::None => 0,
            Products::Squares => columns,
            Products::Outer => triangle(columns),
        };
        Self { centre, products, first: vec![Pair::ZERO; columns], second: vec![Pair::ZERO; count] }
    }

    /// Adds a block of rows. `differences` is working space, one `Lanes` per column.
    #[inline(always)]
    pub fn add(&mut self, block: &[Lanes], weights: &Lanes, differences: &mut [Lanes]) {
        let weights = *weights;
        let columns = block.iter().zip(&self.centre).zip(&mut self.first);
        match self.products {
            Products::None => {
                for ((&x, &centre), first) in columns {
                    *first += (weights * (x - centre)).fold();
                }
            }
            Products::Squares => {
                for (((&x, &centre), first), second) in columns.zip(&mut self.second) {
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
                    let row = &mut self.second[triangle(i)..][..=i];
                    row[i] += (weighted * difference).fold();
                    for (second, &other) in row.iter_mut().zip(&differences[..i]) {
                        *second += (weighted * other).fold();
                    }
                }
            }
        }
    }

    /// Σ w dᵢ.
    pub fn first(&self, i: usize) -> f64 {
        self.first[i].reduce_add()
    }

    /// Σ w dᵢ dⱼ, if that product was summed.
    pub fn second(&self, i: usize, j: usize) -> f64 {
        let at = if self.products == Products::Outer { triangle(i.max(j)) + i.min(j) } else { i };
        self.second[at].reduce_add()
    }

    pub fn products(&self) -> Products {
        self.products
    }
}

/// The number of entries in a triangular matrix with this many rows.
pub fn triangle(rows: usize) -> usize {
    rows * (rows + 1) / 2
}
