//! One run of a search, which may leap and may be given up.

use serde::{Deserialize, Serialize};

use super::leap::Leaper;
use super::quality::Quality;
use crate::Result;
use crate::data::DataSet;
use crate::em::{JobContext, Parameters, Purpose, Rules, Run, Stop, Verdict};

/// Enough iterations for a run to get near its maximum.
pub const THOROUGH: usize = 100;

/// A trial is near enough to its maximum to be compared when it gains less than this per row. Past this
/// many rows the allowance grows only as their root, as the differences between rival maxima do.
const ROUGH: f64 = 1e-4;
const ROUGH_ROWS: f64 = 5000.0;

/// A trial is given up if this many more moves, each like the better of its last two, would not reach its rival.
const HORIZON: f64 = 5.0;

/// A trial is far behind with a gap of this, and this much more for each column, and 1 for each row of an average
/// component. With a smaller gap, it gets to take a leap before it is given up.
const FAR_BEHIND: [f64; 2] = [200.0, 4.0];

/// The first steps from a start are long, and do not point to where the run will end.
const PLAIN_STEPS: usize = 2;

/// How far to take a run.
#[derive(Clone, Copy)]
pub struct Goal {
    pub iterations: usize,
    /// It has arrived when two leaps in turn add less than this to the objective.
    pub gain: f64,
    /// The objective that it has to beat.
    pub rival: Option<f64>,
}

impl Goal {
    pub fn rough(data: &DataSet, iterations: usize) -> Self {
        let rows = data.total();
        Self { iterations, gain: ROUGH * rows.min((ROUGH_ROWS * rows).sqrt()), rival: None }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Trial<P = Parameters> {
    pub start: P,
    pub end: P,
    pub iterations: usize,
    /// Whether it stopped only because it ran out of iterations.
    pub is_unfinished: bool,
    pub objective: f64,
    pub verdicts: Vec<Verdict>,
    pub quality: Quality,
    /// A lead smaller than this says nothing, since neither trial is quite at its maximum.
    doubt: f64,
}

impl<P> Trial<P> {
    /// The same trial, with its parameters in another form.
    pub fn map<Q>(self, convert: impl Fn(P) -> Q) -> Trial<Q> {
        let Self { start, end, iterations, is_unfinished, objective, verdicts, quality, doubt } = self;
        Trial {
            start: convert(start),
            end: convert(end),
            iterations,
            is_unfinished,
            objective,
            verdicts,
            quality,
            doubt,
        }
    }
}

impl Trial {
    pub async fn new(data: &DataSet, start: Parameters, goal: Goal, context: &JobContext) -> Result<Self> {
        let mut run = Run::begin(data, start.clone(), Rules::of(Purpose::Search), Stop::NEVER, context).await;
        let is_unfinished = !climb(&mut run, goal).await?;
        let verdicts = run.verdicts();
        let (iterations, objective, quality) =
            (run.iterations, run.objective(), Quality::new(run.objective(), &verdicts));
        Ok(Self {
            start,
            end: run.parameters,
            iterations,
            is_unfinished,
            objective,
            verdicts,
            quality,
            doubt: goal.gain,
        })
    }

    /// The same trial, as the second part of one that began earlier.
    pub fn continuing(self, start: Parameters, iterations: usize) -> Self {
        Self { start, iterations: iterations + self.iterations, ..self }
    }

    /// A trial on a sample, as one that is about to begin on all the rows.
    pub fn reopened(self) -> Self {
        Self { start: self.end.clone(), iterations: 0, is_unfinished: true, ..self }
    }

    /// A tie goes to the earlier trial, so that rounding noise cannot decide the order of the components.
    pub fn beats(&self, earlier: &Self) -> bool {
        self.quality.lead_over(earlier.quality) > self.doubt
    }

    pub fn ties_with(&self, other: &Self) -> bool {
        !self.beats(other) && !other.beats(self)
    }

    /// Becomes the challenger if that is better, and says whether it was.
    pub fn yield_to(&mut self, challenger: Self) -> bool {
        let is_beaten = challenger.beats(self);
        if is_beaten {
            *self = Self { quality: challenger.quality.after(self.quality), ..challenger };
        }
        is_beaten
    }
}

/// The better of the best trial so far, if there is one, and a new one.
pub fn better(best: Option<Trial>, challenger: Trial) -> Option<Trial> {
    let Some(mut best) = best else { return Some(challenger) };
    best.yield_to(challenger);
    Some(best)
}

/// A gap that the slow gains of overlapping components will not close.
pub fn far_behind(data: &DataSet, k: usize) -> f64 {
    FAR_BEHIND[0] + FAR_BEHIND[1] * data.column_count() as f64 + data.total() / k as f64
}

/// Says whether the run arrived or was given up before it ran out of iterations.
pub async fn climb(run: &mut Run<'_>, goal: Goal) -> Result<bool> {
    let (mut leaper, mut last_leap) = (Leaper::new(), None);
    while run.iterations < goal.iterations {
        let before = run.objective();
        let is_leap = run.iterations >= PLAIN_STEPS && run.iterations + 1 < goal.iterations;
        if is_leap {
            leaper.advance(run).await?
        } else {
            run.iterate().await?
        }
        let gain = run.objective() - before;
        let recent = last_leap.map_or(gain, |last| gain.max(last));
        let behind = goal.rival.map_or(0.0, |rival| rival - run.objective());
        let has_had_chance =
            run.iterations >= PLAIN_STEPS + 3 || behind > far_behind(run.data, run.parameters.weights.len());
        let is_hopeless = has_had_chance && behind > HORIZON * recent;
        // A gain far below the goal needs no leap to confirm it.
        if is_hopeless || gain < 1e-3 * goal.gain || (last_leap.is_some() && recent < goal.gain) {
            return Ok(true);
        }
        last_leap = is_leap.then_some(gain);
    }
    Ok(false)
}
