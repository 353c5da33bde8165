//! Finds the bytes at which a cell may end, many at a time.

use wide::u8x16;

/// One bit for each byte fills a `u64`.
pub const STRETCH: usize = 64;

/// The places of some bytes in a text, in order.
#[derive(Clone, Copy)]
pub struct Stops<'a> {
    text: &'a [u8],
    bytes: [u8; 3],
    /// Where the present stretch begins, and a bit for each stop in it that is still to come.
    start: usize,
    ahead: u64,
}

impl<'a> Stops<'a> {
    pub fn new(text: &'a [u8], bytes: [u8; 3]) -> Self {
        Self { text, bytes, start: 0, ahead: find(text, bytes) }
    }

    /// Passes over those before `place`. One that was given already may not come again.
    #[inline(always)]
    pub fn skip_to(&mut self, place: usize) {
        match place.wrapping_sub(self.start) {
            passed @ ..STRETCH => self.ahead &= u64::MAX << passed,
            _ => (self.start, self.ahead) = (place, find(&self.text[place..], self.bytes)),
        }
    }
}

impl Iterator for Stops<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.ahead == 0 {
            self.ahead = find(self.text.get(self.start + STRETCH..)?, self.bytes);
            self.start += STRETCH;
        }
        let place = self.start + self.ahead.trailing_zeros() as usize;
        self.ahead &= self.ahead - 1;
        Some(place)
    }
}

/// Writes the places of the `bytes` from `start` on, and returns how many. It ends at `enough`, or where less than a stretch
/// of the text is left. The list needs room for a stretch more than that.
#[inline(never)]
pub fn list(text: &[u8], start: usize, bytes: [u8; 3], enough: usize, places: &mut [usize]) -> usize {
    let mut count = 0;
    for (index, stretch) in text[start..].as_chunks::<STRETCH>().0.iter().enumerate() {
        let (mut ahead, start) = (find(stretch, bytes), start + index * STRETCH);
        let found = ahead.count_ones() as usize;
        // Eight at a time leave the processor little to guess. The next stretch writes over those too many.
        for group in &mut places[count..].as_chunks_mut::<8>().0[..found.div_ceil(8)] {
            for place in group {
                *place = start + ahead.trailing_zeros() as usize;
                ahead &= ahead.wrapping_sub(1);
            }
        }
        count += found;
        if count >= enough {
            break;
        }
    }
    count
}

/// A bit for each of the `bytes` in the text's first stretch.
#[inline(always)]
fn find(text: &[u8], bytes: [u8; 3]) -> u64 {
    let Some(stretch) = text.first_chunk::<STRETCH>() else {
        return text.iter().rev().fold(0, |found, byte| found << 1 | u64::from(bytes.contains(byte)));
    };
    let (parts, [a, b, c]) =
        (stretch.as_chunks().0, [u8x16::splat(bytes[0]), u8x16::splat(bytes[1]), u8x16::splat(bytes[2])]);
    let in_part = |at: usize| {
        let part = u8x16::from_array(parts[at]);
        u64::from((part.simd_eq(a) | part.simd_eq(b) | part.simd_eq(c)).to_bitmask()) << (16 * at)
    };
    in_part(0) | in_part(1) | in_part(2) | in_part(3)
}
