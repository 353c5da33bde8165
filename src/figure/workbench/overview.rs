//! How a table was read, for the page's preview.

use serde::Serialize;

use super::dataset::Dataset;
use super::plan::{MOST_GAUSSIAN_COLUMNS, Plan};
use super::text;
use crate::data::reader::column::Kind;
use crate::family::FamilyName;
use crate::{Decimal, Separator, Table};

const PREVIEW_ROWS: usize = 5;
/// A cell's text is cut to this many letters.
const PREVIEW_LETTERS: usize = 40;

/// `www/extra/workbench/types.ts` documents the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    separator: Separator,
    decimal: Decimal,
    header: bool,
    columns: Vec<(String, Kind)>,
    rows: Vec<PreviewRow>,
    row_count: usize,
    kept_count: usize,
    notes: Vec<String>,
    plan: Plan,
    is_scoring: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PreviewRow {
    line: usize,
    is_kept: bool,
    cells: Vec<Cell>,
}

/// Numbers are shown as they were understood, which is how a wrong decimal mark comes to light.
#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Number(f64),
    Text(String),
}

impl Overview {
    pub fn of(data: &Dataset, is_scoring: bool) -> Self {
        let (sheet, mut rows) = (&data.sheet, vec![]);
        let columns = &sheet.columns[..sheet.width()];
        sheet.for_each_record(PREVIEW_ROWS, &mut |row, record| {
            let cell = |at: usize| match sheet.row(row)[at] {
                value if columns[at].has_numbers() && !value.is_nan() => Cell::Number(value),
                _ => Cell::Text(record.cell(at).chars().take(PREVIEW_LETTERS).collect()),
            };
            let is_kept = data.choice.rows.binary_search(&row).is_ok();
            rows.push(PreviewRow {
                line: record.line,
                is_kept,
                cells: (0..columns.len()).map(cell).collect(),
            });
        });
        let mut notes = [&sheet.notes[..], &data.choice.notes].concat();
        let numeric = sheet.columns_of(Kind::Number).len();
        if data.family() == FamilyName::Gaussian && numeric > MOST_GAUSSIAN_COLUMNS {
            notes.push(text::too_many_columns(data.column_count(), numeric, MOST_GAUSSIAN_COLUMNS));
        }
        Self {
            separator: sheet.separator(),
            decimal: sheet.decimal,
            header: sheet.has_header(),
            columns: columns.iter().map(|column| (column.name.clone(), column.kind)).collect(),
            rows,
            row_count: sheet.lines.len(),
            kept_count: data.row_count(),
            notes,
            plan: data.plan.clone(),
            is_scoring,
        }
    }
}
