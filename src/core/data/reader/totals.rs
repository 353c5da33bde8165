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
    let (mut group, mut found) = (vec![Sums::NONE; sheet.columns.len()], vec![]);
    // A subtotal has a name, and so its table has words.
    let has_words = sheet.columns.iter().any(|column| column.words > 0);
    let Some(&first) = numeric.first().filter(|_| has_words) else { return found };
    for row in 0..sheet.lines.len() {
        let (value, Sums { count, total, range: [low, high] }) = (sheet.row(row)[first], group[first]);
        let is_likely =
            count > 1.0 && (value - total).abs() < 0.01 * value.abs() && !(low..=high).contains(&value);
        if is_likely && sums_up(sheet, row, &group) {
            found.push(row);
            group.fill(Sums::NONE);
        } else {
            add(&mut group, sheet.row(row));
        }
    }
    if found.len() > 1 && found.len() * numeric.len() >= LEAST_SUMS { found } else { vec![] }
}

fn at_foot(sheet: &Sheet, subtotals: &[usize]) -> Vec<usize> {
    let is_data =
        |row: &usize| sheet.unusable.binary_search(row).is_err() && subtotals.binary_search(row).is_err();
    let mut foot: Vec<usize> =
        (LEAST_ROWS..sheet.lines.len()).rev().take(2 * MOST).filter(is_data).take(MOST).collect();
    let mut above = vec![Sums::NONE; sheet.columns.len()];
    (0..foot.last().copied().unwrap_or(0)).filter(is_data).for_each(|row| add(&mut above, sheet.row(row)));
    while !foot.iter().all(|&row| sums_up(sheet, row, &above)) {
        foot.pop().into_iter().for_each(|top| add(&mut above, sheet.row(top)));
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

#[inline(never)]
fn add(sums: &mut [Sums], row: &[f64]) {
    for (Sums { count, total, range: [low, high] }, &value) in
        sums.iter_mut().zip(row).filter(|cell| !cell.1.is_nan())
    {
        (*count, *total) = (*count + 1.0, *total + value);
        (*low, *high) = (if value < *low { value } else { *low }, if value > *high { value } else { *high });
    }
}

fn sums_up(sheet: &Sheet, row: usize, above: &[Sums]) -> bool {
    let (mut sums, mut chance, mut has_label) = (0, 1.0, false);
    for ((column, &value), &Sums { count, total, range: [low, high] }) in
        sheet.columns.iter().zip(sheet.row(row)).zip(above)
    {
        has_label |= value.is_nan() && column.kind != Kind::Empty;
        if column.kind != Kind::Number || value.is_nan() {
            continue;
        }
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
