//! `pitfalls`: real runs that fail, and their remedies. Only the start and the options differ from any other run.

mod cases;
mod underflow;

use mixscope::model::select::Selection;

use crate::part::run::{self, Handling};
use crate::prelude::*;
use underflow::Underflow;

settings! {
    Settings {
        pitfall: Pitfall = choice::<Pitfall>().or("collapse").refits().resets(&["remedy"]),
        remedy: bool = FLAG.refits(),
        seed: u32 = Fit::seed,
        row: Option<usize> = ROW,
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pitfall {
    Collapse,
    Optimum,
    Twins,
    WrongK,
    Underflow,
    Outliers,
}

facts!(PitfallFacts { lost_rows: Option<usize> });

pub enum Pitfalls {
    /// Plain EM from each of some starts, to find the best of those runs.
    Choosing(PointTable, Selection),
    Running(PointTable, History),
    Underflow(Underflow),
}

impl Figure for Pitfalls {
    type Settings = Settings;
    type Facts = PitfallFacts;

    fn open(input: &Input, &Settings { pitfall, remedy, seed, .. }: &Settings) -> Result<Self> {
        let (table, runs) = match pitfall {
            Pitfall::Collapse => cases::collapse(remedy),
            Pitfall::Optimum => cases::optimum(remedy),
            Pitfall::Outliers => cases::outliers(remedy),
            Pitfall::Twins => cases::twins(remedy),
            Pitfall::WrongK => cases::wrong_k(remedy)?,
            Pitfall::Underflow => {
                return Underflow::open(input.digits, seed.into(), remedy).map(Self::Underflow);
            }
        };
        Ok(match &runs[..] {
            [only] => Self::Running(table.clone(), History::new(only, Rules::default(), &table)?),
            _ => Self::Choosing(table, Selection::new(runs)),
        })
    }

    fn advance(&mut self) -> Result<Status> {
        match self {
            Self::Running(_, history) => history.advance(),
            Self::Underflow(underflow) => Ok(underflow.status()),
            Self::Choosing(table, selection) => {
                selection.advance(table)?;
                if selection.has_ended() {
                    let best = &selection.entries[selection.ranking(0..selection.entries.len())[0].0];
                    *self = Self::Running(table.clone(), History::new(best, Rules::default(), table)?);
                }
                Ok(Status::BUSY)
            }
        }
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<(Shown, PitfallFacts)> {
        let (shown, lost_rows) = match self {
            Self::Running(table, history) => {
                (run::show(table, history, step, Handling::picking(settings.row))?, None)
            }
            Self::Underflow(underflow) => underflow.show(step).map(|(shown, lost)| (shown, Some(lost)))?,
            Self::Choosing(..) => Default::default(),
        };
        Ok((shown, PitfallFacts { lost_rows }))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        if let Self::Running(table, _) = self { vec![run::pick(table, gesture)] } else { vec![] }
    }
}
