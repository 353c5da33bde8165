//! Fitting: at once, in slices, or step by step.

use std::task::Poll;

use bridge::{Answer, RowSource, typed, work_for};
use mixscope::data::limits;
use mixscope::em::Rules;
use mixscope::model::select::Selection;
use mixscope::model::steps::Trace;
use mixscope::{Em, KMeans, Phase, Progress, Result, Steps, Table};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::model::Summary;
use crate::options::{FitOptions, KMeansOptions, SelectOptions};
use crate::room;
use crate::values::Options;

fn em(options: &Ts<FitOptions>) -> Result<Em> {
    let FitOptions { em, k, covariance } = Options::of(options)?;
    Ok(em.with_k(k).covariance(covariance.unwrap_or_default()))
}

fn selection(rows: &RowSource, options: &Ts<SelectOptions>) -> Result<Selection> {
    let SelectOptions { em, k, covariance } = Options::of(options)?;
    em.with_k(1).selection(rows, &k, &covariance.unwrap_or(vec![Default::default()]))
}

/// What some work asks for.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Needs {
    has_words: bool,
    /// About how many bytes a run holds, and how many its search takes at the most.
    held: f64,
    most: f64,
}

impl Needs {
    fn of(entries: &[Em], rows: &RowSource) -> Ts<Self> {
        let cells = rows.row_count() as f64 * (rows.column_count() + 2) as f64;
        let sizes = entries.iter().map(|em| em.model_size(rows.column_count()) as f64);
        let held = 8.0 * (cells + 8.0 * sizes.sum::<f64>());
        typed(&Self { has_words: entries.iter().any(Em::reads_words), held, most: 3.0 * held })
    }
}

/// Refuses bad options, and sizes past the limits, before any rows are copied.
#[wasm_bindgen(js_name = checkFit)]
pub fn check_fit(rows: &RowSource, options: &Ts<FitOptions>) -> Answer<Ts<Needs>> {
    let em = em(options)?;
    em.check(rows)?;
    Ok(Needs::of(&[em], rows))
}

#[wasm_bindgen(js_name = checkSelect)]
pub fn check_select(rows: &RowSource, options: &Ts<SelectOptions>) -> Answer<Ts<Needs>> {
    Ok(Needs::of(&selection(rows, options)?.entries, rows))
}

/// Each snapshot will hold the responsibilities.
#[wasm_bindgen(js_name = checkSteps)]
pub fn check_steps(rows: &RowSource, options: &Ts<FitOptions>) -> Answer<Ts<Needs>> {
    let em = em(options)?;
    em.check(rows)?;
    limits::STEP_SHARES.check(&[rows.row_count(), em.k()])?;
    Ok(Needs::of(&[em], rows))
}

#[wasm_bindgen(js_name = kMeans)]
pub fn k_means(rows: &RowSource, options: &Ts<KMeansOptions>) -> Answer<Ts<KMeans>> {
    let KMeansOptions { run, k } = Options::of(options)?;
    Ok(typed(&run.applied(Em::gaussian(k)).k_means(room::for_rows(rows)?)?))
}

/// What a slice of work has brought.
#[derive(Default, Serialize, Tsify)]
pub struct Slice {
    progress: Progress,
    mixtures: Vec<Summary>,
    ended: bool,
}

type Advance = Box<dyn FnMut(&mut Slice) -> Result<()>>;

#[wasm_bindgen]
pub struct Work(Advance);

#[wasm_bindgen]
impl Work {
    /// It brings one mixture, at its end.
    pub fn fit(rows: &RowSource, options: &Ts<FitOptions>) -> Answer<Work> {
        let mut job = em(options)?.job(room::for_rows(rows)?)?;
        Ok(Self(Box::new(move |slice| {
            slice.mixtures.extend(job.advance().transpose()?.as_ref().map(Summary::of));
            (slice.progress, slice.ended) = (job.progress(), job.is_done());
            Ok(())
        })))
    }

    /// It brings the start of the run that `fit` would return, and then the result of each iteration.
    pub fn trace(rows: &RowSource, options: &Ts<FitOptions>) -> Answer<Work> {
        let mut trace = Trace::new(&em(options)?, Rules::default(), room::for_rows(rows)?)?;
        Ok(Self(Box::new(move |slice| {
            if let Poll::Ready(Some(mixture)) = trace.advance() {
                slice.mixtures.push(Summary::of(&mixture?));
            }
            (slice.progress, slice.ended) = (trace.progress(), trace.has_ended());
            Ok(())
        })))
    }

    /// It brings the ranking, at its end. Its progress counts models.
    pub fn select(rows: RowSource, options: &Ts<SelectOptions>) -> Answer<Work> {
        let mut selection = selection(room::for_rows(&rows)?, options)?;
        Ok(Self(Box::new(move |slice| {
            selection.advance(&rows)?;
            (slice.progress, slice.ended) = (selection.progress(), selection.has_ended());
            let ranking = selection.ranking(0..if slice.ended { selection.entries.len() } else { 0 });
            slice.mixtures.extend(
                ranking.iter().map(|(_, best)| Summary { score: best.score, ..Summary::of(&best.model) }),
            );
            Ok(())
        })))
    }

    /// Works until there is a mixture or the time is up.
    pub fn advance(&mut self, milliseconds: f64) -> Answer<Ts<Slice>> {
        let mut slice = Slice::default();
        work_for(milliseconds, &mut || {
            self.0(&mut slice).map(|()| slice.ended || !slice.mixtures.is_empty())
        })?;
        Ok(typed(&slice))
    }
}

#[derive(Serialize, Tsify)]
pub struct HalfStep {
    step: usize,
    phase: Phase,
    summary: Summary,
}

#[wasm_bindgen]
pub struct Stepper(Steps);

#[wasm_bindgen]
impl Stepper {
    /// It goes on after the half-steps that were `taken`.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &RowSource, options: &Ts<FitOptions>, taken: usize) -> Answer<Stepper> {
        let mut steps = em(options)?.steps(room::for_rows(rows)?)?;
        steps.by_ref().take(taken).for_each(drop);
        Ok(Self(steps))
    }

    #[wasm_bindgen(js_name = next)]
    pub fn take(&mut self) -> Answer<Option<Ts<HalfStep>>> {
        let next = self.0.next().transpose()?;
        Ok(next.map(|next| {
            typed(&HalfStep { step: next.step, phase: next.phase(), summary: Summary::of(&next.mixture) })
        }))
    }
}
