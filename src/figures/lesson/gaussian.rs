//! `gaussian`: EM on points.

use crate::part::run::{self, Handling};
use crate::part::shared::POINT_SETS;
use crate::part::start::{GivenStart, moved_start};
use crate::prelude::*;

/// The radius of the brush, in pixels.
const BRUSH: f64 = 18.0;

settings! {
    Settings {
        data: String = DATA.among(|| &POINT_SETS).or("faithful"),
        edits: Vec<f64> = ANY.list_of(40_000).refits(),
        row: Option<usize> = ROW,
        tool: Tool = choice::<Tool>().or("inspect"),
    }
    with { fit: Fit, start: GivenStart }
    but [POINTS, SRC]
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Inspect,
    Paint,
    Erase,
}

facts!(PointFacts {});

pub struct Points {
    table: PointTable,
    /// How many numbers of `edits` the table has had.
    edited: usize,
    /// `None` while too few points are left to fit, so that the reader can paint some more.
    history: Option<History>,
}

impl Points {
    /// The number that a row has once a dab has erased some. It has none if it is among them.
    fn follow(&self, row: usize, edits: &[f64], [x, y, across, up]: [f64; 4]) -> Change {
        // A quick stroke is ahead of the run that is shown.
        let mut table = self.table.clone();
        table.edit(edits.get(self.edited..).unwrap_or_default());
        let is_kept: Vec<bool> =
            table.rows().map(|cells| !table.is_under(cells, [x, y], [across, up])).collect();
        let before = is_kept.iter().take(row).filter(|&&is_kept| is_kept).count();
        ROW.to(if is_kept.get(row) == Some(&true) { vec![before as f64] } else { vec![] })
    }
}

impl Figure for Points {
    type Settings = Settings;
    type Facts = PointFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let mut table = PointTable::open(input.rows, input.names, &settings.data)?;
        table.edit(&settings.edits);
        let em = settings.start.applied(&settings.fit, &table);
        let history = match em.and_then(|em| History::new(&em, Rules::default(), &table)) {
            Err(Error::TooFewRows { .. } | Error::BadRows(_)) if !settings.edits.is_empty() => None,
            history => Some(history?),
        };
        Ok(Self { table, edited: settings.edits.len(), history })
    }

    fn advance(&mut self) -> Result<Status> {
        self.history.as_mut().map_or(Ok(Status::STILL), History::advance)
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<(Shown, PointFacts)> {
        let table = &self.table;
        // A brush's index says whether it erases.
        let grip = match settings.tool {
            Tool::Paint if table.column_count <= 2 => {
                Grip::new(Use::Brush, Settings::edits, 0, say!(points::paint))
            }
            Tool::Erase if table.column_count <= 2 => {
                Grip::new(Use::Brush, Settings::edits, 1, say!(points::erase))
            }
            _ => Handling::picking(None).grip,
        };
        if let Some(history) = &self.history {
            let handling = Handling { grip, can_move_start: true, row: settings.row };
            return Ok((run::show(table, history, step, handling)?, PointFacts {}));
        }
        let mut shown =
            Shown { summary: say!(points::too_few), trouble: say!(points::too_few), ..Shown::default() };
        shown.facts.row_count = Some(table.row_count());
        let plot = Plot { grip, ..plane::data(table, None, 0, plane::LARGE)? };
        shown.frame.main_and_side(Panel::new("points", String::new(), plot), vec![likelihood::weights(&[])]);
        Ok((shown, PointFacts {}))
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Vec<Change> {
        if gesture.is_on(ROW) {
            return vec![run::pick(&self.table, gesture)];
        }
        // Painting pins the start too. A seeded start would jump with every new point.
        let mut changes: Vec<Change> =
            self.history.iter().map(|history| moved_start(&self.table, history, gesture)).collect();
        if gesture.is_on(Settings::edits) {
            let radius = |axis: usize| number::rounded(BRUSH * gesture.unit[axis].abs(), gesture.unit[axis]);
            let sign = if gesture.index == 1 { -1.0 } else { 1.0 };
            let dab = [gesture.along(0), gesture.along(1), sign * radius(0), radius(1)];
            changes.push(Settings::edits.to([&settings.edits[..], &dab].concat()));
            changes.extend(
                settings.row.filter(|_| sign < 0.0).map(|row| self.follow(row, &settings.edits, dab)),
            );
        }
        changes
    }
}
