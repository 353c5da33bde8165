//! Finds values like −999, which are repeated, lie far from the rest of their column, and probably stand for "missing".

use serde::Serialize;

use super::sheet::Sheet;

/// So many of a column's most extreme values are looked at, at each end. The last of them is taken to be real.
const EXTREMES: usize = 4;

/// A marker lies beyond the real values by this many times their range, or by far less if it is all nines.
const FAR: [f64; 2] = [4.0, 0.5];

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Marker {
    pub value: f64,
    pub count: usize,
}

/// For each column.
pub fn find(sheet: &Sheet) -> Vec<Vec<Marker>> {
    // The values of the high end are negated, so that each end is in rising order.
    let mut ends: Vec<[Vec<Marker>; 2]> = vec![Default::default(); sheet.columns.len()];
    (0..sheet.lines.len()).for_each(|row| add(&mut ends, sheet.row(row)));
    ends.iter().map(of_column).collect()
}

#[inline(never)]
fn add(ends: &mut [[Vec<Marker>; 2]], row: &[f64]) {
    for (ends, &value) in ends.iter_mut().zip(row).filter(|cell| cell.1.is_finite()) {
        for (end, value) in ends.iter_mut().zip([value, -value]) {
            if end.len() == EXTREMES && value > end[EXTREMES - 1].value {
                continue;
            }
            let at = end.iter().take_while(|extreme| extreme.value < value).count();
            match end.get_mut(at).filter(|extreme| extreme.value == value) {
                Some(extreme) => extreme.count += 1,
                None => end.insert(at, Marker { value, count: 1 }),
            }
            end.truncate(EXTREMES);
        }
    }
}

fn of_column(ends: &[Vec<Marker>; 2]) -> Vec<Marker> {
    let at_end = |(side, sign): (usize, f64)| {
        let (own, other) = (&ends[side], &ends[1 - side]);
        let is_far = |&at: &usize| {
            let (value, next) = (own[at].value, own[at + 1].value);
            let beyond = other.iter().map(|extreme| -extreme.value - next).rfind(|&range| range > 0.0);
            let is_nines =
                value.abs() >= 9.0 && value.abs().to_string().bytes().all(|digit| b"9.".contains(&digit));
            // At the other end, markers must not pass for the range, and one step of a rating is no range either.
            let range = beyond.filter(|_| own.len() - at > 2 || is_nines).unwrap_or(f64::INFINITY);
            next - value > FAR[usize::from(is_nines)] * range && (own.len() == EXTREMES || is_nines)
        };
        let count = (0..own.len().saturating_sub(1)).rfind(is_far).map_or(0, |at| at + 1);
        own[..count]
            .iter()
            .filter(|marker| marker.count > 1)
            .map(move |marker| Marker { value: sign * marker.value + 0.0, ..*marker })
    };
    [(0, 1.0), (1, -1.0)].into_iter().flat_map(at_end).collect()
}
