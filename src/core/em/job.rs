//! Long work that can be done a slice at a time.
//!
//! Fitting is written as `async` functions only so that it can pause. There is no runtime: [`Job::advance`] runs
//! the work up to its next pause, and dropping the job cancels it.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

use super::team::Team;

/// Operations between pauses: under a millisecond's worth.
pub(super) const SLICE: usize = 2_000_000;

/// How far a fit has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Progress {
    /// The number of starts that are finished.
    pub start: usize,
    /// The number of starts in all.
    pub starts: usize,
    /// The number of iterations that the current run has taken.
    pub iteration: usize,
}

/// The side of a [`Job`] that the work sees.
#[derive(Default)]
pub struct JobContext {
    /// Work that nobody watches never pauses, and may use all the threads that there are.
    pub(super) is_unwatched: bool,
    pub(super) team: Option<Arc<Team>>,
    /// The operations that are left until the next pause.
    pub(super) left: AtomicUsize,
    progress: [AtomicUsize; 3],
}

impl JobContext {
    /// Counts operations, and pauses after each slice of them.
    pub async fn spend(&self, operations: usize) {
        match self.left.load(Relaxed).checked_sub(operations) {
            _ if self.is_unwatched => {}
            Some(left) => self.left.store(left, Relaxed),
            None => self.pause().await,
        }
    }

    pub async fn pause(&self) {
        self.left.store(SLICE, Relaxed);
        let mut paused = false;
        poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    /// Pieces of work end in any order, so the count only ever rises.
    pub fn note_start(&self, start: usize, starts: usize) {
        let start = start.max(self.progress[0].load(Relaxed));
        self.progress.iter().zip([start, starts, 0]).for_each(|(own, value)| own.store(value, Relaxed));
    }

    pub fn note_iteration(&self, iteration: usize) {
        if !self.is_unwatched {
            self.progress[2].store(iteration, Relaxed);
        }
    }
}

/// Work that will produce a `T`. Drop it to cancel.
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    context: Arc<JobContext>,
}

impl<T> Job<T> {
    pub(crate) fn new(team: Option<Arc<Team>>, work: impl AsyncFnOnce(&JobContext) -> T + 'static) -> Self {
        let context = Arc::new(JobContext { team, left: SLICE.into(), ..JobContext::default() });
        let shared = context.clone();
        Self { work: Some(Box::pin(async move { work(&shared).await })), context }
    }

    /// Works for about a millisecond, on this thread. Returns the result, once, when the work is done.
    pub fn advance(&mut self) -> Option<T> {
        let result = resume(self.work.as_mut()?.as_mut())?;
        self.work = None;
        Some(result)
    }

    /// Whether `advance` has returned the result.
    pub fn is_done(&self) -> bool {
        self.work.is_none()
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let [start, starts, iteration] = self.context.progress.each_ref().map(|own| own.load(Relaxed));
        Progress { start, starts, iteration }
    }
}

/// Does some work at once.
pub fn at_once<T>(work: impl AsyncFnOnce(&JobContext) -> T) -> T {
    to_the_end(work(&JobContext { is_unwatched: true, ..JobContext::default() }))
}

pub(super) fn to_the_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

/// Runs some work up to its next pause, or to its result.
pub(super) fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    let Poll::Ready(result) = work.poll(&mut Context::from_waker(Waker::noop())) else { return None };
    Some(result)
}
