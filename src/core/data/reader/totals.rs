//! Finds the rows of a table that add up or average those above them, in whatever language.

use super::column::Kind;
use super::sheet::Sheet;

/// So many rows at the foot may be such, below at least this many of data.
const MOST: usize = 3;
const LEAST_ROWS: usize = 3;

/// With no label, one column that adds up proves nothing in fewer rows than this: 1, 2, 3, 6.
const ENOUGH_ROWS: usize = 8;

/// Means count only if an ordinary row would lie so near to them less often than this.
const CHANCE: f64 = 1e-4;

/// Subtotals count only if at least two of them hold this many sums between them.
const LEAST_SUMS: usize = 4;

/// Their lines, in order.
pub fn find(sheet: &Sheet) -> Vec<usize> {
    let mut rows = subtotals(sheet);
    rows.extend(at_foot(sheet, &rows));
    rows.sort_unstable();
    rows.iter().map(|&row| sheet.lines[row]).collect()
}

/// The rows that add up those since the last such row.
fn subtotals(sheet: &Sheet) -> Vec<usize> {
    let numeric = sheet.columns_of(Kind::Number);
    let (mut group, mut found) = (Above::new(sheet, &[]), vec![]);
    // A subtotal has a name, and so its table has words.
    let has_words = sheet.columns.iter().any(|column| column.words > 0);
    let Some(&first) = numeric.first().filter(|_| has_words) else { return found };
    for row in 0..sheet.lines.len() {
        let (value, Sums { count, total, range: [low, high] }) =
            (sheet.row(row)[first], group.sums(first, row));
        let is_likely =
            count > 1.0 && (value - total).abs() < 0.01 * value.abs() && !(low..=high).contains(&value);
        if is_likely && sums_up(sheet, row, &mut |column| group.sums(column, row)) {
            found.push(row);
            group.begin_at(row + 1);
        }
    }
    if found.len() > 1 && found.len() * numeric.len() >= LEAST_SUMS { found } else { vec![] }
}

fn at_foot(sheet: &Sheet, subtotals: &[usize]) -> Vec<usize> {
    let is_data =
        |row: &usize| sheet.unusable.binary_search(row).is_err() && subtotals.binary_search(row).is_err();
    let mut foot: Vec<usize> =
        (LEAST_ROWS..sheet.lines.len()).rev().take(2 * MOST).filter(is_data).take(MOST).collect();
    let mut above = Above::new(sheet, subtotals);
    while let Some(&top) = foot.last()
        && !foot.iter().all(|&row| sums_up(sheet, row, &mut |column| above.sums(column, top)))
    {
        foot.pop();
    }
    foot
}

#[derive(Clone, Copy)]
struct Sums {
    count: f64,
    total: f64,
    range: [f64; 2],
}

impl Sums {
    const NONE: Self = Self { count: 0.0, total: 0.0, range: [f64::MAX, f64::MIN] };
}

/// The sums of the rows above some row. A column is added up only when it is asked for, since the first that does not
/// match shows that a row is no total.
struct Above<'a> {
    sheet: &'a Sheet,
    /// Rows that do not count, in order.
    skipped: &'a [usize],
    /// For each column, the row that its sums have reached.
    columns: Vec<(usize, Sums)>,
}

impl<'a> Above<'a> {
    fn new(sheet: &'a Sheet, skipped: &'a [usize]) -> Self {
        Self { sheet, skipped, columns: vec![(0, Sums::NONE); sheet.columns.len()] }
    }

    fn begin_at(&mut self, row: usize) {
        self.columns.fill((row, Sums::NONE));
    }

    /// `end` must never go back.
    #[inline(always)]
    fn sums(&mut self, column: usize, end: usize) -> Sums {
        let (reached, Sums { mut count, mut total, range: [mut low, mut high] }) = self.columns[column];
        for row in (reached..end).filter(|row| self.skipped.binary_search(row).is_err()) {
            let value = self.sheet.row(row)[column];
            if !value.is_nan() {
                (count, total) = (count + 1.0, total + value);
                (low, high) =
                    (if value < low { value } else { low }, if value > high { value } else { high });
            }
        }
        self.columns[column] = (end, Sums { count, total, range: [low, high] });
        self.columns[column].1
    }
}

fn sums_up(sheet: &Sheet, row: usize, above: &mut dyn FnMut(usize) -> Sums) -> bool {
    let (mut sums, mut chance, mut has_label) = (0, 1.0, false);
    for (at, (column, &value)) in sheet.columns.iter().zip(sheet.row(row)).enumerate() {
        has_label |= value.is_nan() && column.kind != Kind::Empty;
        if column.kind != Kind::Number || value.is_nan() {
            continue;
        }
        let Sums { count, total, range: [low, high] } = above(at);
        // The cells may have been rounded after they were added, and a whole number may be a rounded mean.
        let unit = last_place(value);
        let slack = if column.is_whole { 0.0 } else { unit * count.sqrt().min(1e-3 * value.abs() / unit) };
        if (value - total).abs() <= slack + 1e-9 * value.abs() {
            sums += usize::from(!(low..=high).contains(&value));
        } else if (value - total / count).abs() <= 0.51 * unit {
            chance *= (unit / (high - low)).min(1.0);
        } else {
            return false;
        }
    }
    sums > usize::from(!has_label && row < ENOUGH_ROWS) || (has_label && chance < CHANCE)
}

/// The worth of a number's last digit, and at most 1.
fn last_place(value: f64) -> f64 {
    let is_last = |scale: &f64| ((value * scale).round() - value * scale).abs() < 1e-4;
    (0..12).map(|places| 10f64.powi(places)).find(is_last).unwrap_or(1e12).recip()
}
