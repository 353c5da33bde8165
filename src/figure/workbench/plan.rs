//! What to do with a table: which columns to fit, and as what.

use serde::{Deserialize, Serialize};

use crate::data::limits;
use crate::data::reader::column::{Column, Kind};
use crate::data::reader::sheet::Sheet;
use crate::family::FamilyName;

/// The least sides of an image. Fewer columns than that are a square number only by chance.
const LEAST_SIDE: usize = 3;
const LEAST_GREY_SIDE: usize = 8;

pub const MOST_GAUSSIAN_COLUMNS: usize = limits::MATRIX_COLUMNS.most as usize;

const LABEL_NAMES: [&str; 6] = ["label", "class", "target", "digit", "category", "y"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    pub columns: Vec<usize>,
    /// Suggested by the columns if it is `None`.
    pub family: Option<FamilyName>,
    /// For the Bernoulli family on columns that are not bits: values above it count as 1.
    pub threshold: Option<f64>,
    /// The column to compare the clusters with.
    pub labels: Option<usize>,
    /// The two columns to draw, in place of a matrix of pairs.
    pub pair: Option<[usize; 2]>,
}

impl Plan {
    pub fn suggested(sheet: &Sheet) -> Self {
        let mut columns = sheet.columns_of(Kind::Number);
        let image_label = label_beside_images(sheet, &columns);
        columns.retain(|&at| Some(at) != image_label);
        // The table must open, or the user could not choose better columns.
        let is_complete =
            |row: usize, columns: &[usize]| columns.iter().all(|&at| !sheet.row(row)[at].is_nan());
        if !(0..sheet.lines.len()).any(|row| is_complete(row, &columns)) {
            columns = columns.into_iter().max_by_key(|&at| sheet.columns[at].numbers).into_iter().collect();
        }
        let texts = sheet.columns_of(Kind::Text);
        let labels = image_label.or_else(|| texts.into_iter().take(8).find(|&at| has_few_values(sheet, at)));
        let all = Self { columns, labels, ..Self::default() };
        match all.clone().settled(sheet).family {
            Some(FamilyName::Gaussian) => {
                Self { columns: all.columns.into_iter().take(MOST_GAUSSIAN_COLUMNS).collect(), ..all }
            }
            _ => all,
        }
    }

    /// Fills in what was left to be suggested, and drops what the columns make meaningless.
    pub fn settled(mut self, sheet: &Sheet) -> Self {
        let columns: Vec<&Column> = self.columns.iter().map(|&at| &sheet.columns[at]).collect();
        let are_bits = columns.iter().all(|column| column.is_bits());
        let suggested =
            if are_bits || are_images(&columns) { FamilyName::Bernoulli } else { FamilyName::Gaussian };
        let needs_threshold = *self.family.get_or_insert(suggested) == FamilyName::Bernoulli && !are_bits;
        self.threshold = needs_threshold.then(|| self.threshold.unwrap_or_else(|| middle(&columns)));
        self.labels = self.labels.filter(|at| *at < sheet.width() && !self.columns.contains(at));
        self.pair =
            self.pair.filter(|pair| columns.len() > 2 && pair.iter().all(|at| self.columns.contains(at)));
        self
    }

    /// Whether the two give the same rows to fit.
    pub fn has_rows_of(&self, other: &Self) -> bool {
        (&self.columns, self.family, self.threshold) == (&other.columns, other.family, other.threshold)
    }
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count && count.isqrt() >= LEAST_SIDE
}

/// Whether the columns are the pixels of a square: bits, or grey levels up to 1 or in whole steps up to 255.
fn are_images(columns: &[&Column]) -> bool {
    let is_grey = |column: &&Column| {
        column.range[0] >= 0.0 && column.range[1] <= if column.is_whole { 255.0 } else { 1.0 }
    };
    let are_grey = columns.len() >= LEAST_GREY_SIDE.pow(2) && columns.iter().all(is_grey);
    is_square(columns.len()) && (are_grey || columns.iter().all(|column| column.is_bits()))
}

/// Half-way between the least and the largest value: 127 for bytes.
fn middle(columns: &[&Column]) -> f64 {
    let least = columns.iter().map(|column| column.range[0]).fold(f64::INFINITY, f64::min);
    let most = columns.iter().map(|column| column.range[1]).fold(f64::NEG_INFINITY, f64::max);
    let middle = least / 2.0 + most / 2.0;
    if columns.iter().all(|column| column.is_whole) { middle.floor() } else { middle }
}

/// The first or the last of these columns, if it is a label and the others are pixels.
fn label_beside_images(sheet: &Sheet, numeric: &[usize]) -> Option<usize> {
    let could_be_label = |label: &usize| {
        let others: Vec<&Column> =
            numeric.iter().filter(|at| *at != label).map(|&at| &sheet.columns[at]).collect();
        sheet.columns[*label].is_whole && are_images(&others)
    };
    let is_named =
        |at: &usize| LABEL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(&sheet.columns[*at].name));
    // A label is seldom 0 and stays small, where a corner pixel is mostly 0 or may reach 255.
    let looks_it = |&at: &usize| (2.0..100.0).contains(&sheet.columns[at].range[1]);
    let ends: Vec<usize> = [*numeric.first()?, *numeric.last()?].into_iter().filter(could_be_label).collect();
    let is_wide = |_: &usize| numeric.len() > LEAST_GREY_SIDE.pow(2);
    let ends = || ends.iter().copied();
    ends().find(is_named).or_else(|| ends().find(looks_it)).or_else(|| ends().find(is_wide))
}

/// Whether a column's first cells repeat a few values, as names of groups do.
fn has_few_values(sheet: &Sheet, column: usize) -> bool {
    let (mut values, mut count) = (std::collections::BTreeSet::new(), 0);
    sheet.for_each_record(2000, &mut |_, record| {
        values.insert(record.cell(column).to_owned());
        count += 1;
    });
    let may_be_sorted = count < sheet.lines.len();
    (values.len() > 1 || may_be_sorted) && values.len() <= super::dataset::MOST_LABELS.min(count / 2)
}
