//! Long work that can be done a slice at a time.
//!
//! Fitting is written as `async` functions only so that it can pause. There is no runtime and no thread:
//! [`Job::advance`] runs the work up to its next pause, and dropping the job cancels it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

/// Operations between pauses: about a millisecond's worth.
const SLICE: usize = 2_000_000;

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
    spent: Cell<usize>,
    progress: Cell<Progress>,
}

impl JobContext {
    /// Counts operations, and pauses after each slice of them.
    pub async fn spend(&self, operations: usize) {
        self.spent.set(self.spent.get().saturating_add(operations));
        if self.spent.get() >= SLICE {
            self.pause().await;
        }
    }

    pub async fn pause(&self) {
        self.spent.set(0);
        let mut paused = false;
        poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    pub fn note_start(&self, start: usize, starts: usize) {
        self.progress.set(Progress { start, starts, iteration: 0 });
    }

    pub fn note_iteration(&self, iteration: usize) {
        self.progress.set(Progress { iteration, ..self.progress.get() });
    }
}

/// Work that will produce a `T`. Drop it to cancel.
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    context: Rc<JobContext>,
}

impl<T> Job<T> {
    pub(crate) fn new(work: impl AsyncFnOnce(&JobContext) -> T + 'static) -> Self {
        let context = Rc::new(JobContext::default());
        let shared = context.clone();
        Self { work: Some(Box::pin(async move { work(&shared).await })), context }
    }

    /// Works for about a millisecond. Returns the result, once, when the work is done.
    pub fn advance(&mut self) -> Option<T> {
        let Poll::Ready(result) = self.work.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.work = None;
        Some(result)
    }

    /// Whether `advance` has returned the result.
    pub fn is_done(&self) -> bool {
        self.work.is_none()
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        self.context.progress.get()
    }

    /// Does all the work of a new job.
    pub(crate) fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}
