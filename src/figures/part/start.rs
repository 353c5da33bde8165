//! Starting means that the reader can drag.

use crate::prelude::*;
use crate::settings::Setting;

/// One mean after another.
pub const MEANS: Setting = ANY.list_of(4000).named("means").refits();

/// Starts from the `means` setting, if there is one.
pub fn with_given_means(em: Em, means: &[f64], table: &PointTable) -> Result<Em> {
    let (k, columns) = (em.k(), table.column_count);
    match means.len() {
        0 => Ok(em),
        length if length == k * columns => Ok(em.init(start_at(means, columns, None))),
        _ => Err(Error::option(MEANS.name, mixscope::text!(points::means_needed, k, columns))),
    }
}

/// Adds a handle on each starting mean.
pub fn add_start_handles(plot: &mut Plot, table: &PointTable, history: &History) {
    for (k, mean) in history.at(0).means().iter().enumerate() {
        let grip = Grip::new(Use::Handle, MEANS, k, say!(points::starting_mean, number = k + 1));
        plot.mark(Symbol::Knob, Ink::Component(k), table.place(mean)).grip = grip;
    }
}

/// The starting means as the `means` setting, with one of them moved if the gesture is on its handle.
pub fn moved_start(table: &PointTable, history: &History, gesture: &Gesture) -> Change {
    let mut means = history.at(0).means().to_vec();
    for (k, mean) in means.iter_mut().enumerate() {
        for axis in [1, 0] {
            let (value, span) = (&mut mean[table.shown[axis]], table.axes[axis].span());
            let is_moved = gesture.is_on(MEANS) && gesture.index == k;
            *value = if is_moved { gesture.along(axis) } else { number::rounded(*value, span * 1e-3) };
        }
    }
    MEANS.to(means.concat())
}
