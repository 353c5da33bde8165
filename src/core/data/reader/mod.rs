//! Reads a table from text, as people and their programs really write it.
//!
//! The steps are: find the `separator`, split the text into `records`, find the header (`layout`) and the
//! `decimal` mark, judge each `column` of the `sheet`, and keep the rows that are complete in a `choice` of them.
//!
//! Large tables owe their speed to `run`, which takes ordinary rows in bulk, with the help of `stops` and `digits`.

pub mod cell;
pub mod choice;
pub mod coded;
pub mod column;
mod decimal;
mod digits;
mod head;
mod layout;
pub mod markers;
mod naming;
mod options;
pub mod records;
mod run;
mod separator;
pub mod sheet;
mod slips;
mod stops;
mod totals;
mod words;
pub mod write;

use serde::Serialize;

use super::{Cell, Cells};
use crate::Result;
pub use cell::Decimal;
use choice::Choice;
pub use options::{ColumnKey, Reading};
pub use records::Separator;
use sheet::Sheet;

/// The chosen columns of a table, in the rows that are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadTable {
    /// The names of the chosen columns.
    pub columns: Vec<String>,
    /// The rows, one after another. For chosen columns of text, see [`ReadTable::cells`].
    pub values: Vec<f64>,
    /// The columns of text and of dates.
    pub text_columns: Vec<TextColumn>,
    /// The line that each row begins on, counted from 1.
    pub lines: Vec<usize>,
    /// What was decided or left out, in sentences.
    pub notes: Vec<String>,
}

impl ReadTable {
    /// The rows, with the words of the chosen columns of text.
    pub fn cells(&self) -> Result<Cells> {
        let text = |name: &String| self.text_columns.iter().find(|column| column.name == *name);
        let words: &Vec<_> = &self.columns.iter().map(text).collect();
        Cells::new(self.values.chunks(words.len().max(1)).enumerate().map(|(row, values)| {
            values.iter().zip(words).map(move |(&value, words)| match words {
                Some(words) => Cell::from(words.values.get(row).filter(|word| !word.is_empty()).cloned()),
                None => value.into(),
            })
        }))
    }
}

/// A column of text or of dates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TextColumn {
    /// Its name.
    pub name: String,
    /// Its cell in each row that was kept.
    pub values: Vec<String>,
}

/// Reads CSV and its relatives.
///
/// ```
/// use mixscope::{Reading, read_table};
///
/// let table = read_table("Trial 3\n\nkind;mass\noak;1,5\nelm;NA\nash;2,25\n", &Reading::default())?;
/// assert_eq!(table.columns, ["mass"]);
/// assert_eq!(table.values, [1.5, 2.25]);
/// assert_eq!(table.lines, [4, 6]);
/// # Ok::<(), mixscope::Error>(())
/// ```
pub fn read_table(text: impl Into<String>, reading: &Reading) -> Result<ReadTable> {
    let sheet = Sheet::read(text.into(), reading)?;
    let choice = Choice::new(&sheet, reading)?;
    let aside = choice.text_columns(&sheet);
    let mut text_columns: Vec<TextColumn> =
        aside.iter().map(|&at| TextColumn { name: sheet.columns[at].name.clone(), values: vec![] }).collect();
    choice.for_each_cell(&sheet, &aside, &mut |place, cell| text_columns[place].values.push(cell.into()));
    Ok(ReadTable {
        columns: choice.names(&sheet),
        text_columns,
        lines: choice.lines(&sheet),
        notes: choice.all_notes(&sheet),
        values: sheet.into_values(&choice.rows, &choice.columns),
    })
}
