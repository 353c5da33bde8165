//! Limits of size. They keep the largest job well inside WebAssembly's 4 GB, and are checked before
//! anything is allocated.

use crate::{Error, Message, Result};

/// A limit on a count, or on a product of counts.
#[derive(Debug)]
pub struct Limit {
    what: fn() -> Message,
    pub most: u64,
}

pub const ROWS: Limit = Limit { what: || text!(limit::rows), most: 10_000_000 };
pub const COLUMNS: Limit = Limit { what: || text!(limit::columns), most: 20_000 };
pub const NUMBERS: Limit = Limit { what: || text!(limit::numbers), most: 60_000_000 };
pub const BITS: Limit = Limit { what: || text!(limit::bits), most: 250_000_000 };
pub const COMPONENTS: Limit = Limit { what: || text!(limit::components), most: 500 };
pub const MEANS: Limit = Limit { what: || text!(limit::means), most: 2_000_000 };
pub const MATRIX_COLUMNS: Limit = Limit { what: || text!(limit::matrix_columns), most: 1_024 };
/// The JSON of the largest model is still shorter than the longest string that JavaScript can hold.
pub const MATRIX_ENTRIES: Limit = Limit { what: || text!(limit::matrix_entries), most: 10_000_000 };
pub const TURNED_COLUMNS: Limit = Limit { what: || text!(limit::turned_columns), most: 256 };
pub const CANDIDATE_ENTRIES: Limit = Limit { what: || text!(limit::candidate_entries), most: 30_000_000 };
pub const CATEGORIES: Limit = Limit { what: || text!(limit::categories), most: 100_000 };
pub const CHANCES: Limit = Limit { what: || text!(limit::chances), most: 2_000_000 };
pub const SHARES: Limit = Limit { what: || text!(limit::shares), most: 200_000_000 };
/// Two snapshots are alive at once, as plain arrays in JavaScript's heap.
pub const STEP_SHARES: Limit = Limit { what: || text!(limit::shares), most: 50_000_000 };
pub const LINE: Limit = Limit { what: || text!(limit::line), most: 10_000_000 };
/// With its numbers beside it, the largest text of a table still fits.
pub const BYTES: Limit = Limit { what: || text!(limit::bytes), most: 200_000_000 };

impl Limit {
    /// Refuses if the product of the counts is past the limit.
    pub fn check(&self, counts: &[usize]) -> Result<()> {
        let found = counts.iter().map(|&count| count as u64).reduce(u64::saturating_mul).unwrap_or(0);
        if found > self.most {
            return Err(Error::TooLarge { what: (self.what)(), found, limit: self.most });
        }
        Ok(())
    }
}
