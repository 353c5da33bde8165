//! How notes and refusals name the user's cells and lines.

use crate::Message;
use crate::text::Argument;

/// Notes name this many things, and count the rest.
pub const MOST_NAMED: usize = 5;

/// The user's own text, cut short.
pub fn quote(cell: &str) -> Message {
    let head: String = cell.chars().take(40).collect();
    text!(list::quoted, text = if head.len() < cell.len() { head + "…" } else { head })
}

/// The first few of `count` things.
pub fn some_of<T: Into<Argument>>(things: impl Iterator<Item = T>, count: usize) -> Argument {
    let first: Argument = things.take(MOST_NAMED).collect();
    if count > MOST_NAMED { text!(list::some, first, rest = count - MOST_NAMED).into() } else { first }
}

pub fn names(names: &[&str]) -> Argument {
    some_of(names.iter().map(|name| quote(name)), names.len())
}

pub fn lines(lines: &[usize]) -> Message {
    text!(reader::lines, count = lines.len(), numbers = some_of(lines.iter().copied(), lines.len()))
}
