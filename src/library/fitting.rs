//! Fitting: at once, in slices, or step by step.

use std::sync::Arc;
use std::task::Poll;

use bridge::{Answer, RowSource, typed, work_for};
use mixscope::data::limits;
use mixscope::em::{Rules, Team};
use mixscope::model::select;
use mixscope::model::steps::Trace;
use mixscope::{Em, KMeans, Phase, Progress, Result, Steps, Table};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::model::Summary;
use crate::options::{FitOptions, KMeansOptions, SelectOptions};
use crate::room;
use crate::values::Options;

/// In operations. It is about as long as a worker takes to start.
const LONG_WORK: f64 = 2e8;

fn em(options: &Ts<FitOptions>) -> Result<Em> {
    let FitOptions { em, k, covariance } = Options::of(options)?;
    Ok(em.with_k(k).covariance(covariance.unwrap_or_default()))
}

fn entries(rows: &RowSource, options: &Ts<SelectOptions>) -> Result<Vec<Em>> {
    let SelectOptions { em, k, covariance } = Options::of(options)?;
    em.with_k(1).entries(rows, &k, &covariance.unwrap_or(vec![Default::default()]))
}

/// What some work asks for.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Needs {
    has_words: bool,
    /// About how many bytes a run holds, and how many its search takes at the most.
    held: f64,
    most: f64,
    /// The bytes that each further worker takes, or nothing if the work is too short to gain from one.
    helper: Option<f64>,
}

impl Needs {
    fn of(entries: &[Em], rows: &RowSource) -> Ts<Self> {
        let cells = rows.row_count() as f64 * (rows.column_count() + 2) as f64;
        let sizes = entries.iter().map(|em| em.model_size(rows.column_count()) as f64);
        let held = 8.0 * (cells + 8.0 * sizes.sum::<f64>());
        let is_long = entries.iter().map(|em| em.operations(rows)).sum::<f64>() > LONG_WORK;
        let helper = is_long.then(|| 3.0 * held * entries[0].cell_share());
        typed(&Self { has_words: entries.iter().any(Em::reads_words), held, most: 3.0 * held, helper })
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
    Ok(Needs::of(&entries(rows, options)?, rows))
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

/// Each way to make one takes this worker's seat in its team, and the size of that.
#[wasm_bindgen]
pub struct Work {
    advance: Advance,
    team: Option<Arc<Team>>,
}

fn team(seat: usize, size: usize) -> Option<Arc<Team>> {
    (size > 1).then(|| Team::new(seat, size).into())
}

#[wasm_bindgen]
impl Work {
    /// It brings one mixture, at its end.
    pub fn fit(rows: &RowSource, options: &Ts<FitOptions>, seat: usize, size: usize) -> Answer<Work> {
        let team = team(seat, size);
        let mut job = em(options)?.job_in(team.clone(), room::for_rows(rows)?)?;
        let advance = move |slice: &mut Slice| {
            slice.mixtures.extend(job.advance().transpose()?.as_ref().map(Summary::of));
            (slice.progress, slice.ended) = (job.progress(), job.is_done());
            Ok(())
        };
        Ok(Self { advance: Box::new(advance), team })
    }

    /// It brings the start of the run that `fit` would return, and then the result of each iteration.
    pub fn trace(rows: &RowSource, options: &Ts<FitOptions>, seat: usize, size: usize) -> Answer<Work> {
        let team = team(seat, size);
        let mut trace = Trace::in_team(team.clone(), &em(options)?, Rules::default(), room::for_rows(rows)?)?;
        let advance = move |slice: &mut Slice| {
            if let Poll::Ready(Some(mixture)) = trace.advance() {
                slice.mixtures.push(Summary::of(&mixture?));
            }
            (slice.progress, slice.ended) = (trace.progress(), trace.has_ended());
            Ok(())
        };
        Ok(Self { advance: Box::new(advance), team })
    }

    /// It brings the ranking, at its end. Its progress counts models.
    pub fn select(rows: RowSource, options: &Ts<SelectOptions>, seat: usize, size: usize) -> Answer<Work> {
        let team = team(seat, size);
        let mut job = select::job(team.clone(), entries(room::for_rows(&rows)?, options)?, rows);
        let advance = move |slice: &mut Slice| {
            let ranking = job.advance().transpose()?.into_iter().flatten();
            slice
                .mixtures
                .extend(ranking.map(|best| Summary { score: best.score, ..Summary::of(&best.model) }));
            (slice.progress, slice.ended) = (job.progress(), job.is_done());
            Ok(())
        };
        Ok(Self { advance: Box::new(advance), team })
    }

    /// Works until there is a mixture, or it is time to exchange news, or the time is up.
    pub fn advance(&mut self, milliseconds: f64) -> Answer<Ts<Slice>> {
        let mut slice = Slice::default();
        work_for(milliseconds, &mut || {
            (self.advance)(&mut slice)?;
            Ok(slice.ended
                || !slice.mixtures.is_empty()
                || self.team.as_ref().is_some_and(|team| team.is_listening()))
        })?;
        Ok(typed(&slice))
    }

    #[wasm_bindgen(js_name = takeNews)]
    pub fn take_news(&self) -> Option<Vec<u8>> {
        self.team.as_ref()?.take_news()
    }

    pub fn hear(&self, news: &[u8]) {
        self.team.iter().for_each(|team| team.hear(news));
    }
}

/// A worker that is sent this runs the very code that has been compiled and optimised here.
#[wasm_bindgen(js_name = compiledModule, unchecked_return_type = "WebAssembly.Module")]
pub fn compiled_module() -> JsValue {
    wasm_bindgen::module()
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
