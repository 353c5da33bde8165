//! EM on points, as `gaussian` and `pitfalls` show it.

use super::start::add_start_handles;
use crate::prelude::*;

/// In pixels: how near a tap must be to pick a point.
const REACH: f64 = 30.0;

/// What the reader can do to the points, and has done.
pub struct Handling {
    pub grip: Option<Grip>,
    pub can_move_start: bool,
    pub row: Option<usize>,
}

impl Handling {
    pub fn picking(row: Option<usize>) -> Self {
        Self { grip: Grip::new(Use::Pick, ROW, 0, say!(points::pick)), can_move_start: false, row }
    }
}

pub fn show(table: &PointTable, history: &History, step: usize, handling: Handling) -> Result<Shown> {
    let (mixture, course, mut shown) = (history.at(step), history.course(step), history.shown(step));
    let (mut plot, blobs) =
        (plane::data(table, history.scorer(step), mixture.k(), plane::LARGE)?, table.blobs(mixture));
    // Those are a Gaussian mixture's.
    if mixture.degrees_of_freedom(0, 0).is_none() {
        plane::add_contours(&mut plot, table, &blobs);
    }
    plane::add_shapes(&mut plot, table, &blobs);
    plane::add_trails(&mut plot, table, &course);
    if handling.can_move_start {
        add_start_handles(&mut plot, table, history);
    }
    plane::add_badges(&mut plot, table, mixture.means());
    if let Some(row) = handling.row.filter(|&row| row < table.row_count()) {
        plot.mark(Symbol::Ring, Ink::Text, table.place(table.row(row)));
        shown.explain_step(history, step, table.row(row), &|row, _| number::point(row))?;
    }
    plot.grip = handling.grip;
    let side = vec![likelihood::weights(mixture.weights()), likelihood::panel(&course)];
    shown.frame.main_and_side(Panel::new("points", String::new(), plot), side);
    shown.summary = summary(table, history, step);
    Ok(shown)
}

pub fn summary(table: &PointTable, history: &History, step: usize) -> String {
    let (rows, mixture) = (number::count(table.row_count()), history.at(step));
    let mut summary = say!(points::summary, rows, k = mixture.k(), progress = history.progress(step));
    for (k, (&weight, mean)) in mixture.weights().iter().zip(mixture.means()).enumerate() {
        let (weight, mean) = (number::fixed(weight, 2), number::point(mean));
        summary += &say!(points::component, number = k + 1, weight, mean);
    }
    summary
}

/// Picks the point that is nearest to a tap, or none if none is near.
pub fn pick(table: &PointTable, gesture: &Gesture) -> Change {
    let distances: Vec<f64> =
        table.rows().map(|row| -table.distance(row, gesture.at, gesture.unit)).collect();
    let nearest = most_likely(&distances);
    let is_near = distances.get(nearest).is_some_and(|distance| -distance < REACH * REACH);
    ROW.to(if is_near { vec![nearest as f64] } else { vec![] })
}
