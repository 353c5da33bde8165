//! Contour lines by marching squares. Loose segments are enough to draw, so they are not joined into rings.

/// The segments along which a grid of values crosses any of the levels, in units of the grid's cells.
pub fn segments(values: &[f64], columns: usize, levels: &[f64]) -> Vec<[f64; 2]> {
    let mut ends = vec![];
    for at in (0..values.len() - columns).filter(|at| at % columns < columns - 1) {
        let (x, y) = ((at % columns) as f64, (at / columns) as f64);
        let around = [values[at], values[at + 1], values[at + columns + 1], values[at + columns]];
        let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
        for &level in levels {
            // A level crosses none, two or all four of a cell's sides, so the ends come in pairs.
            if around.iter().all(|&value| (value > level) == (around[0] > level)) {
                continue;
            }
            for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                if (around[from] > level) != (around[to] > level) {
                    let t = (level - around[from]) / (around[to] - around[from]);
                    let (a, b) = (corners[from], corners[to]);
                    ends.push([a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]);
                }
            }
        }
    }
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cone_gives_whole_circles() {
        let radius = |x: f64, y: f64| (x - 20.3).hypot(y - 19.6);
        let values: Vec<f64> = (0..1600).map(|at| radius(f64::from(at % 40), f64::from(at / 40))).collect();
        let ends = segments(&values, 40, &[15.0]);
        assert!(ends.iter().all(|&[x, y]| (radius(x, y) - 15.0).abs() < 0.02));
        let length: f64 =
            ends.chunks(2).map(|pair| (pair[0][0] - pair[1][0]).hypot(pair[0][1] - pair[1][1])).sum();
        assert!((length / 15.0 - std::f64::consts::TAU).abs() < 0.01);
    }
}
