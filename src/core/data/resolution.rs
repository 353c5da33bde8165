//! How finely a column was recorded.

use super::DataSet;

/// Two values closer than this, in standard units, differ only by floating-point noise.
const SAME_VALUE: f64 = 1e-9;

/// Noise has only a few different values. This many, hardly repeated, are a real group that lies very far from the others.
const REAL_VALUES: usize = 20;

/// A step too fine to show in this many rows is too fine to matter.
const MOST_ROWS: usize = 2000;

/// No cell counts as wider than this many steps. A marker's would have no end.
const WIDEST_CELL: f64 = 10.0;

/// A stretch of this many values, with this share of the rows, has a step of its own if that is this much finer.
const STRETCH_VALUES: usize = 8;
const STRETCH_SHARE: f64 = 0.08;
const MUCH_FINER: f64 = 8.0;

/// A value and the number of its rows.
type Level = (f64, usize);

/// How one column was rounded. The default is a column that was not.
#[derive(Default)]
pub struct Resolution {
    /// The distance between its values: 1 for whole numbers, in their own units.
    pub step: f64,
    /// That of most of its values. It is larger if some were recorded far more finely, as with significant figures.
    usual_step: f64,
    /// The median gap between neighbouring values, unless there are too few.
    pub spacing: Option<f64>,
    /// Its values, in order.
    values: Vec<f64>,
}

impl Resolution {
    fn of(sorted: &[f64]) -> Self {
        let levels = levels(sorted);
        let mut gaps: Vec<f64> = levels.windows(2).map(|two| two[1].0 - two[0].0).collect();
        gaps.sort_unstable_by(f64::total_cmp);
        let (spacing, usual_step) =
            (gaps.get(gaps.len() / 2).copied().filter(|_| gaps.len() >= REAL_VALUES), usual_step(&levels));
        if usual_step == 0.0 {
            return Self { spacing, ..Self::default() };
        }
        let step = finest_step(&levels, sorted.len(), usual_step / MUCH_FINER).unwrap_or(usual_step);
        Self { step, usual_step, spacing, values: levels.iter().map(|level| level.0).collect() }
    }

    /// The step near a value. It varies for the logarithms of counts, for example.
    pub fn step_at(&self, value: f64) -> f64 {
        if self.usual_step == 0.0 {
            return 0.0;
        }
        let above = self.values.partition_point(|&other| other < value).clamp(1, self.values.len() - 1);
        let gap = |above: usize| Some(self.values.get(above)? - self.values[above.checked_sub(1)?]);
        let is_lower = value - self.values[above - 1] < self.values[above] - value;
        let gaps = [gap(above), gap(if is_lower { above - 1 } else { above + 1 })];
        gaps.into_iter().flatten().fold(WIDEST_CELL * self.usual_step, f64::min).max(self.step)
    }
}

fn levels(sorted: &[f64]) -> Vec<Level> {
    let mut levels = vec![];
    for near in sorted.chunk_by(|low, high| high - low <= SAME_VALUE) {
        let own = near.chunk_by(|low, high| low == high).map(|rows| (rows[0], rows.len()));
        match near.chunk_by(|low, high| low == high).count() >= REAL_VALUES.max(near.len() / 2) {
            true => levels.extend(own),
            false => levels.push((near[0], near.len())),
        }
    }
    levels
}

pub fn of(data: &DataSet) -> Vec<Resolution> {
    let resolution = |column: usize| {
        let all = data.values(column);
        let mut values = all.sample(MOST_ROWS);
        values.sort_unstable_by(f64::total_cmp);
        // The sample may have missed every row in which a rare flag is set.
        if values[values.len() - 1] - values[0] <= SAME_VALUE {
            values.extend(all.values);
            values.sort_unstable_by(f64::total_cmp);
        }
        Resolution::of(&values)
    };
    (0..data.column_count()).map(resolution).collect()
}

/// Neighbouring values vote on the step, with as many votes as the rarer of the two has rows. They vote for the
/// gap between them if either is repeated, and else for 0. The median wins, so a few odd cells decide nothing.
fn usual_step(levels: &[Level]) -> f64 {
    // A lone value between two repeated ones, such as one rating of 3.5, does not divide their gap.
    let is_repeated = |at: usize| levels.get(at).is_some_and(|level| level.1 > 1);
    let is_odd = |at: usize| at > 0 && is_repeated(at - 1) && !is_repeated(at) && is_repeated(at + 1);
    let levels: Vec<_> = (0..levels.len()).filter(|&at| !is_odd(at)).map(|at| levels[at]).collect();

    let mut votes = vec![];
    for (&(low, low_rows), &(high, high_rows)) in levels.iter().zip(&levels[1..]) {
        let gap = if low_rows.max(high_rows) > 1 { high - low } else { 0.0 };
        votes.extend(std::iter::repeat_n(gap, low_rows.min(high_rows)));
    }
    votes.sort_unstable_by(f64::total_cmp);
    let median = votes.get(votes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
    // Where the cells differ in width, it is the wider ones that capture components.
    votes.get(votes.len() * 3 / 4).copied().filter(|&wider| wider < 4.0 * median).unwrap_or(median)
}

/// The least mean gap of the stretches in which all gaps are under `limit`, if any is long enough.
fn finest_step(levels: &[Level], rows: usize, limit: f64) -> Option<f64> {
    let is_long = |stretch: &&[Level]| {
        let own_rows: usize = stretch.iter().map(|level| level.1).sum();
        // One common value with some odd cells beside it is no stretch.
        let commonest = stretch.iter().map(|level| level.1).max().unwrap_or(0);
        stretch.len() >= STRETCH_VALUES && (own_rows - commonest) as f64 >= STRETCH_SHARE * rows as f64
    };
    let mean_gap =
        |stretch: &[Level]| (stretch[stretch.len() - 1].0 - stretch[0].0) / (stretch.len() - 1) as f64;
    levels.chunk_by(|low, high| high.0 - low.0 < limit).filter(is_long).map(mean_gap).reduce(f64::min)
}

#[cfg(test)]
mod tests {
    use super::Resolution;

    fn step(levels: &[(f64, usize)]) -> f64 {
        Resolution::of(&levels.iter().flat_map(|&(value, rows)| vec![value; rows]).collect::<Vec<_>>()).step
    }

    #[test]
    fn odd_cells_and_markers_do_not_set_the_step() {
        assert_eq!(step(&[(2.0, 90), (3.0, 50), (3.5, 1), (4.0, 90)]), 1.0);
        assert_eq!(step(&[(1.0, 40), (2.0, 90), (3.0, 50), (3.02, 10), (4.0, 90), (5.0, 40)]), 1.0);
        assert_eq!(step(&[(-999.0, 500), (1.0, 20), (2.0, 40), (3.0, 40), (4.0, 20)]), 1.0);
        assert_eq!(step(&[(0.0, 500), (0.5, 1), (1.0, 9)]), 1.0);
        assert_eq!(step(&[(0.0, 500), (1.0, 1)]), 1.0);
    }

    #[test]
    fn unrounded_values_have_no_step() {
        assert_eq!(step(&[(0.3, 1), (1.1, 1), (1.7, 2), (2.9, 1), (3.0, 1), (4.4, 1)]), 0.0);
        assert_eq!(step(&[(0.0, 500), (9.7, 1), (9.9, 1), (10.2, 1)]), 0.0);
    }
}
