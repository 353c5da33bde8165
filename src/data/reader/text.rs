//! The reader's notes and refusals.

use super::cell::Decimal;
use super::column::{Column, Kind, MOST_NAMED};
use super::records::Record;

pub const EMPTY: &str = "There is nothing to read: the text is empty.";
pub const BINARY: &str = "This is a workbook or another binary file, not a table in text. Save the sheet as CSV (UTF-8), or copy its cells and paste them. If it is compressed, unpack it first.";
pub const MARKUP: &str = "This is JSON, HTML or XML, not a table in text. Save the table as CSV, or copy its cells and paste them.";
pub const NO_COLUMNS: &str =
    "No column of numbers is chosen. Choose one, or check the separator and the decimal mark.";
pub const WRONG_ENCODING: &str =
    "Some letters in the column names could not be decoded. Choose the file’s encoding, or save it as UTF-8.";

/// The user's own text, cut short.
pub fn quote(cell: &str) -> String {
    let head: String = cell.chars().take(40).collect();
    format!("“{head}{}”", if head.len() < cell.len() { "…" } else { "" })
}

/// The first few of `count` things.
fn some_of(things: impl Iterator<Item = String>, count: usize) -> String {
    let named = things.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    if count > MOST_NAMED { format!("{named} and {} more", count - MOST_NAMED) } else { named }
}

pub fn names(names: &[&str]) -> String {
    some_of(names.iter().map(|name| quote(name)), names.len())
}

fn lines(lines: &[usize]) -> String {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", some_of(lines.iter().map(usize::to_string), lines.len()))
}

fn left_out(at: &[usize], reason: &str) -> String {
    format!("Left out {} row{} {reason}: {}.", at.len(), if at.len() == 1 { "" } else { "s" }, lines(at))
}

pub fn unnamed(column: usize) -> String {
    format!("column {}", column + 1)
}

pub fn skipped_above(at: &[usize]) -> String {
    format!("Skipped titles, units or comments above the rows: {}.", lines(at))
}

pub fn skipped_remarks(at: &[usize]) -> String {
    format!("Skipped comments: {}.", lines(at))
}

pub fn numbers_as_names(line: usize) -> String {
    format!(
        "Took line {line} for the column names, though it has numbers. If it is a row, turn the header off."
    )
}

pub fn two_headers(other: usize, taken: &Record) -> String {
    let names = names(&taken.cells().collect::<Vec<_>>());
    format!(
        "Took {names} on line {} for the column names. If they are on line {other}, correct or remove the line below it.",
        taken.line
    )
}

pub fn one_or_more_columns(line: usize, width: usize) -> String {
    let (taken, other) = if width == 1 { ("one number", "several") } else { ("several numbers", "one") };
    format!(
        "Read line {line} and those like it as {taken}, but each could be {other}. If so, set the separator and the decimal mark."
    )
}

pub fn too_few_names(line: usize, names: usize, cells: usize) -> String {
    format!(
        "Line {line} has {names} names, but the rows have {cells} cells. If commas both separate the cells and mark decimals, these numbers are wrong: save the file with semicolons."
    )
}

pub fn assumed_mark(line: usize, cell: &str, decimal: Decimal) -> String {
    let role = if decimal == Decimal::Comma { "a decimal mark" } else { "a thousands separator" };
    format!(
        "Took the comma in {} on line {line} for {role}. If it is not, set the decimal mark.",
        quote(cell)
    )
}

pub fn ambiguous_mark(line: usize, cell: &str) -> String {
    let mark = if cell.contains(',') { "comma" } else { "point" };
    format!(
        "Line {line} has {}, whose {mark} could be a decimal mark or a thousands separator, and no other number settles it. Set the decimal mark.",
        quote(cell)
    )
}

pub fn open_quote(line: usize) -> String {
    format!(
        "A quotation mark on line {line} is never closed, so the rows after it cannot be told apart. Close it or remove it."
    )
}

pub fn no_numbers(first: &Record) -> String {
    let start = quote(&first.cells().collect::<Vec<_>>().join(" "));
    format!(
        "Found no rows of numbers. Line {} has {start}. Check that the table has rows below its header, and check the separator.",
        first.line
    )
}

pub fn ragged(at: &[usize], width: usize) -> String {
    left_out(at, &format!("with too many or too few cells for {width} columns"))
}

pub fn totals(at: &[usize]) -> String {
    left_out(at, "of totals")
}

pub fn incomplete(at: &[usize]) -> String {
    left_out(at, "with no number in a chosen column")
}

pub fn stray_words(column: &Column) -> String {
    let words = column.first_words.iter().map(|(line, word)| format!("{} on line {line}", quote(word)));
    format!("Column {} holds numbers, except for {}.", quote(&column.name), some_of(words, column.words))
}

pub fn set_aside(kind: Kind, columns: &[&str]) -> String {
    let what = match kind {
        Kind::Index => "row numbers",
        Kind::Date => "dates or times",
        Kind::Empty => "empty",
        _ => "text",
    };
    format!("Set aside as {what}: {}.", names(columns))
}

pub fn not_numbers(column: &Column) -> String {
    let found = column.first_words.first().map_or("it is empty or holds dates".into(), |(line, word)| {
        format!("line {line} has {}", quote(word))
    });
    format!(
        "Column {} is not a column of numbers: {found}. Choose another, or check the decimal mark.",
        quote(&column.name)
    )
}

pub fn no_complete_rows(sparsest: &str) -> String {
    format!(
        "No row has a number in every chosen column. Leave out {}, which has the fewest.",
        quote(sparsest)
    )
}

pub fn no_such_index(at: usize) -> String {
    format!("has the index {at}, which is past the table’s last column")
}

pub fn no_such_name(name: &str, known: &[&str]) -> String {
    format!("names {}, but the table has {}", quote(name), names(known))
}
