//! Refuses work that WebAssembly's 4 GB have no room for. The limits keep any one job inside them, but a caller can hold
//! many tables open, and running out of memory half-way would break the module for good.

use bridge::RowSource;
use mixscope::data::limits;
use mixscope::{Error, Result, Table};

const ALL: f64 = 4.2e9;

/// Room is sought in pieces of this many bytes, which is the most that one list takes.
const LARGEST_PIECE: f64 = 5e8;

/// What a job takes at the most, in bytes: for each cell, and for each letter of a table's text.
const PER_CELL: f64 = 28.0;
const PER_LETTER: f64 = 9.0;

/// A table leaves this many bytes for other calls.
const SPARE: f64 = 2e8;

fn check(bytes: f64) -> Result<()> {
    #[cfg(target_arch = "wasm32")]
    let grown = core::arch::wasm32::memory_size(0) as f64 * 65536.0;
    #[cfg(not(target_arch = "wasm32"))]
    let grown = 0.0;
    if grown + bytes < ALL {
        return Ok(());
    }
    // Much of what has grown may be free again. Only the allocator knows.
    let count = (bytes / LARGEST_PIECE).ceil();
    let mut pieces = vec![Vec::<u8>::new(); count as usize];
    let has_room = pieces.iter_mut().all(|piece| piece.try_reserve_exact((bytes / count) as usize).is_ok());
    std::hint::black_box(pieces);
    if has_room { Ok(()) } else { Err(Error::NoRoom) }
}

pub fn for_cells(rows: usize, columns: usize) -> Result<()> {
    check(PER_CELL * (rows as f64 * columns as f64).min(limits::NUMBERS.most as f64))
}

/// The rows, if there is room to work on them.
pub fn for_rows(rows: &RowSource) -> Result<&RowSource> {
    for_cells(rows.row_count(), rows.column_count() + 1).map(|()| rows)
}

/// For a table's text of this many bytes.
pub fn for_text(bytes: usize) -> Result<()> {
    limits::BYTES.check(&[bytes])?;
    check(PER_LETTER * bytes as f64 + SPARE)
}
