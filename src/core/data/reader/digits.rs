//! Reads the usual cell, like `-12.5`, with all its digits at once. Signs and lengths come at random, so a loop over the
//! digits would spend most of its time on branches that the processor has guessed wrongly.

use std::ops::Range;

use bytemuck::cast;
use wide::{i16x8, u8x16, u16x8};

use super::cell::Decimal;

/// The bytes in a register. A cell is looked at through the window that ends where it does.
const WINDOW: usize = 16;

/// The registers that the work needs, for one decimal mark.
pub struct Constants {
    mark: u8x16,
    zero: u8x16,
    nine: u8x16,
    /// Of two bytes the earlier is the lower, so their product with this has their two-digit number in its upper byte.
    tens: u16x8,
    hundreds: i16x8,
    ten_thousands: i16x8,
}

static CONSTANTS: [Constants; 2] = [Constants::with(b'.'), Constants::with(b',')];

impl Constants {
    /// They are hidden from the compiler, which would make literals of them. V8 builds those anew for every cell.
    #[inline(always)]
    pub fn of(decimal: Decimal) -> &'static Self {
        std::hint::black_box(&CONSTANTS[decimal as usize])
    }

    const fn with(mark: u8) -> Self {
        Self {
            mark: u8x16::splat(mark),
            zero: u8x16::splat(b'0'),
            nine: u8x16::splat(9),
            tens: u16x8::splat(10 << 8 | 1),
            hundreds: i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]),
            ten_thousands: i16x8::from_array([10_000, 1, 10_000, 1, 10_000, 1, 10_000, 1]),
        }
    }
}

/// For a mark in each place of the window, and lastly for none: where each digit comes from once the mark is left out.
/// An index past the window gives 0.
static WITHOUT_MARK: [[u8; WINDOW]; WINDOW + 1] = {
    let (mut sources, mut at) = ([[0; WINDOW]; WINDOW + 1], 0);
    while at < (WINDOW + 1) * WINDOW {
        let (mark, place) = (at / WINDOW, at % WINDOW);
        sources[mark][place] = (place as u8).wrapping_sub((place <= mark && mark < WINDOW) as u8);
        at += 1;
    }
    sources
};

/// And what the digits are then divided by.
static POWERS: [f64; WINDOW + 1] =
    [1e15, 1e14, 1e13, 1e12, 1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1.0, 1.0];

static SIGNS: [f64; 2] = [1.0, -1.0];

/// The window that begins at `n` is a mask for the last `n` bytes of another.
static MASKS: [[u8; WINDOW]; 2] = [[0; WINDOW], [0xff; WINDOW]];

/// The value of `text[cell]`, if that is at most fifteen digits with perhaps a minus sign and a mark. Those and their
/// power of ten are exact, so one division rounds rightly. `None` also if the text is too short for a window.
#[inline(always)]
pub fn short_number(text: &[u8], cell: Range<usize>, constants: &Constants) -> Option<f64> {
    let window = u8x16::from_array(*text.get(..cell.end)?.last_chunk()?);
    let is_negative = *text.get(cell.start)? == b'-';
    let length = cell.end.wrapping_sub(cell.start + usize::from(is_negative));
    if !(1..WINDOW).contains(&length) {
        return None;
    }
    let inside: u8x16 = bytemuck::pod_read_unaligned(&MASKS.as_flattened()[length..][..WINDOW]);
    let digits = (window - constants.zero) & inside;
    let marks = (window.simd_eq(constants.mark) & inside).to_bitmask();
    let others = digits.saturating_sub(constants.nine).simd_eq(u8x16::ZERO).to_bitmask() ^ 0xffff;
    // There may be one mark, and a lone one is no number.
    if others != marks || marks.count_ones() > u32::from(length > 1) {
        return None;
    }
    let place = (marks | 1 << WINDOW).trailing_zeros() as usize;
    let digits = digits.shuffle_zeroing(u8x16::from_array(WITHOUT_MARK[place]));
    Some(whole_number(digits, constants) as f64 / POWERS[place] * SIGNS[usize::from(is_negative)])
}

/// Joins neighbours into numbers of two digits, then of four, of eight, and of all sixteen.
#[inline(always)]
fn whole_number(digits: u8x16, constants: &Constants) -> i64 {
    let twos: i16x8 = cast((cast::<_, u16x8>(digits) * constants.tens) >> 8u32);
    let fours = twos.dot(constants.hundreds);
    let [high, low, ..] =
        i16x8::from_i32x8_saturate(cast([fours, fours])).dot(constants.ten_thousands).to_array();
    i64::from(high) * 100_000_000 + i64::from(low)
}
