//! Takes many rows at once, for as long as none of the rules for odd rows could apply to them. That is nearly all of a
//! large table. Any other line ends the run, and is read as a `Record`.

use std::ops::Range;

use super::cell::Decimal;
use super::column::Column;
use super::digits::{Constants, short_number};
use super::layout::Layout;
use super::records::{NEAR_END, Records, Separator, after_quotes, trimmed};
use super::sheet::SUBTOTAL;
use super::stops::{self, STRETCH};

/// A run looks at about this many stops, whose cells stay in the processor's cache from one step to the next.
const MOST_STOPS: usize = 2048;

/// A cell in quotes has three stops.
const STOPS_PER_CELL: usize = 3;

pub struct Run<'a> {
    text: &'a str,
    layout: &'a Layout,
    decimal: Decimal,
    /// The places of separators, line ends and quotes.
    stops: Vec<usize>,
    /// How many of those the next run looks at. Among odd lines runs are short, and more would be listed in vain.
    reach: usize,
    /// Where each cell begins, and lastly where the next line does. One byte lies between a cell and the next.
    starts: Vec<usize>,
}

impl<'a> Run<'a> {
    /// `None` unless one byte parts the cells, and all columns have one decimal mark.
    pub fn new(text: &'a str, layout: &'a Layout, marks: &[Decimal]) -> Option<Self> {
        let (&decimal, others) = marks.split_first()?;
        let is_plain = !matches!(layout.separator, Separator::Spaces | Separator::Bits);
        let room = vec![0; MOST_STOPS + STOPS_PER_CELL * marks.len() + STRETCH + 1];
        let run = Self { text, layout, decimal, stops: room.clone(), reach: 0, starts: room };
        (is_plain && others.iter().all(|&other| other == decimal)).then_some(run)
    }

    /// Adds the values of up to `most` rows, and returns their lines. There may be none.
    pub fn take(
        &mut self,
        records: &mut Records,
        most: usize,
        columns: &mut [Column],
        values: &mut Vec<f64>,
    ) -> Range<usize> {
        let (first_line, width) = (records.line(), columns.len());
        let split = self.split(records.place());
        let count = self.count_ordinary(split.min(most));
        self.reach = MOST_STOPS.min(STOPS_PER_CELL * count * width);
        let (starts, known) = (&self.starts[..=count * width], values.len());
        records.pass_lines(count, starts[count * width]);
        values.resize(known + count * width, 0.0);
        if !read_short_numbers(self.text.as_bytes(), starts, self.decimal, &mut values[known..]) {
            self.read_others(first_line, columns, &mut values[known..]);
        }
        first_line..first_line + count
    }

    /// Fills `starts` for as long as lines have one cell for each column, and returns the number of those lines.
    #[inline(never)]
    fn split(&mut self, start: usize) -> usize {
        let (text, width, separator) =
            (self.text.as_bytes(), self.layout.names.len(), self.layout.separator.letter() as u8);
        let enough = self.reach + STOPS_PER_CELL * width;
        let listed = stops::list(text, start, [separator, b'\n', b'"'], enough, &mut self.stops);
        let mut stops = self.stops[..listed].iter().copied();
        let (mut start, mut count, mut cells_left) = (start, 0, width);
        self.starts[0] = start;
        for next in &mut self.starts[1..] {
            let Some(mut end) = stops.next() else { break };
            if text[end] == b'"' {
                match after_quotes(text, &mut stops) {
                    Some(after) if end == start && stops.next() == Some(after) => end = after,
                    _ => break,
                }
            }
            cells_left -= 1;
            match text[end] {
                byte if cells_left > 0 && byte == separator => {}
                b'\n' if cells_left == 0 => (count, cells_left) = (count + 1, width),
                _ => break,
            }
            start = end + 1;
            *next = start;
        }
        count
    }

    /// How many of the first `count` lines come before any that may be no ordinary row. Totals stand near the end.
    #[inline(never)]
    fn count_ordinary(&self, count: usize) -> usize {
        let (text, width) = (self.text.as_bytes(), self.layout.names.len());
        let is_ordinary = |&row: &usize| {
            let starts = &self.starts[row * width..][..=width];
            text.len() - starts[width] >= NEAR_END
                && begins_row(unquoted(&text[starts[0]..starts[1] - 1]), self.layout)
        };
        (0..count).take_while(is_ordinary).count()
    }

    /// Has the columns look at the cells that are no short numbers.
    #[inline(never)]
    fn read_others(&self, first_line: usize, columns: &mut [Column], values: &mut [f64]) {
        let width = columns.len();
        for (row, values) in values.chunks_exact_mut(width).enumerate() {
            let starts = &self.starts[row * width..=(row + 1) * width];
            for (at, value) in values.iter_mut().enumerate().filter(|cell| cell.1.is_nan()) {
                let cell = &self.text[starts[at]..starts[at + 1] - 1];
                let cell = if cell.starts_with('"') { &cell[1..cell.len() - 1] } else { cell };
                *value = columns[at].take(trimmed(cell), first_line + row);
            }
        }
    }
}

/// Puts NaN for any other cell, and returns whether there was none.
#[inline(never)]
fn read_short_numbers(text: &[u8], starts: &[usize], decimal: Decimal, values: &mut [f64]) -> bool {
    let (constants, mut are_all_short) = (Constants::of(decimal), true);
    for (value, pair) in values.iter_mut().zip(starts.windows(2)) {
        *value = short_number(text, pair[0]..pair[1] - 1, constants).unwrap_or_else(|| {
            are_all_short = false;
            f64::NAN
        });
    }
    are_all_short
}

#[inline(always)]
fn unquoted(cell: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., _] = cell { inside } else { cell }
}

/// Whether a line with this first cell is surely not blank, a comment, a subtotal or the header again.
#[inline(always)]
fn begins_row(cell: &[u8], layout: &Layout) -> bool {
    let is_bare = |byte: Option<&u8>| byte.is_some_and(|&byte| MAY_BORDER[usize::from(byte)]);
    // Lengths come at random, so the first letter is the better one to compare first.
    let may_be = |name: &str| {
        name.bytes().next().is_some_and(|first| first | 0x20 == cell[0] | 0x20)
            && name.as_bytes().eq_ignore_ascii_case(cell)
    };
    is_bare(cell.first()) && is_bare(cell.last()) && !may_be(SUBTOTAL) && !may_be(&layout.names[0])
}

/// For each byte, whether it is neither part of a blank nor the beginning of a comment.
static MAY_BORDER: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b'!');
    while byte <= b'~' {
        table[byte as usize] = !matches!(byte, b'#' | b'%' | b'/' | b'`');
        byte += 1;
    }
    table
};
