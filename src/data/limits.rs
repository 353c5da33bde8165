//! Limits of size. They keep the largest job well inside WebAssembly's 4 GB, and are checked before
//! anything is allocated.

use crate::{Error, Result};

/// A limit on a count, or on a product of counts.
pub struct Limit {
    what: &'static str,
    pub most: u64,
}

pub const ROWS: Limit = Limit { what: "rows", most: 10_000_000 };
pub const COLUMNS: Limit = Limit { what: "columns", most: 20_000 };
pub const NUMBERS: Limit = Limit { what: "numbers (rows × columns)", most: 60_000_000 };
pub const BITS: Limit = Limit { what: "bits (rows × columns)", most: 250_000_000 };
pub const COMPONENTS: Limit = Limit { what: "components (k)", most: 500 };
pub const MEANS: Limit = Limit { what: "means (k × columns)", most: 2_000_000 };
pub const MATRIX_COLUMNS: Limit = Limit { what: "columns for a full or tied covariance", most: 1_024 };
pub const MATRIX_ENTRIES: Limit = Limit { what: "covariance entries (k × columns²)", most: 16_000_000 };
pub const SHARES: Limit = Limit { what: "responsibilities (rows × k)", most: 200_000_000 };

impl Limit {
    /// Refuses if the product of the counts is past the limit.
    pub fn check(&self, counts: &[usize]) -> Result<()> {
        let found = counts.iter().map(|&count| count as u64).reduce(u64::saturating_mul).unwrap_or(0);
        if found > self.most {
            return Err(Error::TooLarge { what: self.what, found, limit: self.most });
        }
        Ok(())
    }
}
