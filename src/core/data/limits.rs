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
pub const MATRIX_ENTRIES: Limit = Limit { what: || text!(limit::matrix_entries), most: 16_000_000 };
pub const SHARES: Limit = Limit { what: || text!(limit::shares), most: 200_000_000 };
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
