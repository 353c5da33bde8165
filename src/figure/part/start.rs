//! Starting means that the reader can drag.

use super::table::PointTable;
use crate::figure::history::History;
use crate::figure::scene::{Grip, Use};
use crate::figure::settings::{Patch, Settings, start_at};
use crate::figure::theme::Ink;
use crate::figure::view::plot::{Plot, Symbol};
use crate::figure::{Gesture, number, set, text};
use crate::{Em, Error, Result};

/// Starts from the `means` setting, if there is one.
pub fn with_given_means(em: Em, settings: &Settings, table: &PointTable) -> Result<Em> {
    match settings.list("means") {
        [] => Ok(em),
        means if means.len() == em.k * table.column_count => {
            Ok(em.init(start_at(means, table.column_count, None)))
        }
        _ => Err(Error::option("means", text::means_needed(em.k, table.column_count))),
    }
}

/// Adds a handle on each starting mean.
pub fn add_start_handles(plot: &mut Plot, table: &PointTable, history: &History) {
    for (k, mean) in history.at(0).means().iter().enumerate() {
        let grip = Grip::new(Use::Handle, "means", k, text::starting_mean(k));
        plot.marker(Symbol::Knob, Ink::Component(k), table.place(mean), "", grip);
    }
}

/// The starting means as the `means` setting, with one of them moved if the gesture is on its handle.
pub fn moved_start(table: &PointTable, history: &History, gesture: &Gesture) -> Patch {
    let mut means = history.at(0).means().to_vec();
    for (k, mean) in means.iter_mut().enumerate() {
        for axis in [1, 0] {
            let (value, span) = (&mut mean[table.shown[axis]], table.axes[axis].span());
            let is_moved = gesture.name == "means" && gesture.index == k;
            *value = if is_moved { gesture.along(axis) } else { number::rounded(*value, span * 1e-3) };
        }
    }
    set("means", means.concat())
}
