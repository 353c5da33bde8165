//! The categories of some columns, and rows as one bit for each.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::table::check_size;
use super::{Bits, Cell, Input, limits};
use crate::{Error, Result};

/// In one column.
const MOST_CATEGORIES: usize = 1000;

/// A column holds identifiers if it has more categories than this, and this many for each of its cells.
const FEW_CATEGORIES: usize = 12;
const NEARLY_ALL: f64 = 0.8;

/// The code of a gap.
const NONE: u16 = u16::MAX;

pub struct Categories {
    pub of_column: Vec<Vec<Cell>>,
    /// The first bit of each column, and then the number of bits.
    bounds: Vec<usize>,
    /// For each column, the indexes of its categories in their sorted order.
    sorted: Vec<Vec<usize>>,
}

impl Categories {
    /// `None` unless each column has some categories within the limit, which differ and are finite or text.
    pub fn new(of_column: Vec<Vec<Cell>>) -> Option<Self> {
        let (mut bounds, mut sorted) = (vec![0], vec![]);
        for cells in &of_column {
            let are_finite =
                cells.iter().all(|cell| !matches!(cell, Cell::Number(value) if !value.is_finite()));
            let order =
                (are_finite && (1..=MOST_CATEGORIES).contains(&cells.len())).then(|| order_of(cells))?;
            sorted.push(
                Some(order).filter(|order| order.windows(2).all(|pair| cells[pair[0]] != cells[pair[1]]))?,
            );
            bounds.push(bounds[bounds.len() - 1] + cells.len());
        }
        Some(Self { of_column, bounds, sorted })
    }

    /// Those that the rows have, sorted so that the order of the rows does not matter. And the rows.
    pub fn learn(input: Input) -> Result<(Self, Arc<Bits>)> {
        let (columns, mut count) = (input.table.column_count(), 0);
        let mut found: Vec<Vec<Cell>> = vec![vec![]; columns];
        let codes = codes(input, &mut |column, cell| {
            count += 1;
            limits::CATEGORIES.check(&[count])?;
            found[column].push(cell);
            match found[column].len() {
                length @ ..=MOST_CATEGORIES => Ok(length as u16 - 1),
                _ => Err(Error::TooManyCategories { column, limit: MOST_CATEGORIES }),
            }
        })?;
        for (column, found) in found.iter().map(Vec::len).enumerate() {
            let seen = codes[column..].iter().step_by(columns).enumerate().filter(|cell| *cell.1 != NONE);
            let cells =
                seen.map(|(row, _)| input.weights.map_or(1.0, |weights| weights.rows()[row].max(1.0)));
            if found > FEW_CATEGORIES && found as f64 > NEARLY_ALL * cells.sum::<f64>() {
                return Err(Error::Identifiers { column, found });
            }
        }
        let sorted = |cells: &Vec<Cell>| order_of(cells).iter().map(|&at| cells[at].clone()).collect();
        let categories = Self::new(found.iter().map(sorted).collect()).expect("each column has a value");
        let bits_of =
            |(j, cells): (usize, &Vec<Cell>)| cells.iter().flat_map(|cell| categories.bit(j, cell)).collect();
        let bits: Vec<Vec<usize>> = found.iter().enumerate().map(bits_of).collect();
        let rows = categories.rows(&codes, &|column, code| bits[column][code]);
        Ok((categories, rows))
    }

    /// New rows. A category that is not one of these is a gap.
    pub fn read(&self, input: Input) -> Result<Arc<Bits>> {
        let code =
            |column: usize, cell: Cell| self.bit(column, &cell).map(|bit| (bit - self.bounds[column]) as u16);
        let codes = codes(input, &mut |column, cell| Ok(code(column, cell).unwrap_or(NONE)))?;
        Ok(self.rows(&codes, &|column, code| self.bounds[column] + code))
    }

    fn rows(&self, codes: &[u16], bit: &dyn Fn(usize, usize) -> usize) -> Arc<Bits> {
        let mut bits = Bits::new(self.count());
        for row in codes.chunks(self.of_column.len()) {
            let seen = row.iter().enumerate().filter(|cell| *cell.1 != NONE);
            bits.push_ones(&mut seen.map(|(column, &code)| bit(column, code.into())));
        }
        bits.into()
    }

    /// In all columns.
    pub fn count(&self) -> usize {
        self.bounds[self.of_column.len()]
    }

    pub fn bit(&self, column: usize, cell: &Cell) -> Option<usize> {
        let at =
            self.sorted[column].binary_search_by(|&at| compare(&self.of_column[column][at], cell)).ok()?;
        Some(self.bounds[column] + self.sorted[column][at])
    }

    /// The bits of one column.
    pub fn span(&self, column: usize) -> Range<usize> {
        self.bounds[column]..self.bounds[column + 1]
    }

    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.of_column.len()).map(|column| self.span(column))
    }
}

fn compare(a: &Cell, b: &Cell) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

fn order_of(cells: &[Cell]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..cells.len());
    order.sort_unstable_by(|&a, &b| compare(&cells[a], &cells[b]));
    order
}

/// A code for each cell. `code_of` is asked about a column's value only until it has given that one a code.
fn codes(input: Input, code_of: &mut dyn FnMut(usize, Cell) -> Result<u16>) -> Result<Vec<u16>> {
    check_size(input.table, &limits::NUMBERS)?;
    let mut known: Vec<Vec<(u64, u16)>> = vec![vec![]; input.table.column_count()];
    let mut codes = Vec::with_capacity(input.row_count() * known.len());
    input.for_each_row(true, |row, values, words| {
        for (column, ((&value, &word), known)) in values.iter().zip(words).zip(&mut known).enumerate() {
            if word == 0 && !value.is_finite() {
                input.check_gap(row, column, value)?;
                codes.push(NONE);
                continue;
            }
            // Adding 0 makes −0 the same as 0. The keys of words are those of NaNs.
            let key = if word == 0 { (value + 0.0).to_bits() } else { !u64::from(word) };
            codes.push(match known.binary_search_by_key(&key, |entry| entry.0) {
                Ok(at) => known[at].1,
                Err(at) => {
                    let code = code_of(
                        column,
                        if word == 0 { (value + 0.0).into() } else { input.table.word(word).into() },
                    )?;
                    if code != NONE {
                        known.insert(at, (key, code));
                    }
                    code
                }
            });
        }
        Ok(())
    })?;
    Ok(codes)
}
