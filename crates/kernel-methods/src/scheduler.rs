//! Cooperative time slicing.
//!
//! A long loop is an `async fn` that calls [`Scheduler::record_work`] as it goes. It reads as a plain loop,
//! while its caller can still suspend it to show progress, or cancel it.

use crate::{Error, Result};
use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The estimated work between two reads of the clock.
const CLOCK_CHECK_INTERVAL_NS: usize = 300_000;

/// The deadline, cancellation flag and progress of one cooperative task.
#[derive(Debug)]
pub struct Scheduler {
    clock_ms: fn() -> f64,
    deadline_ms: Cell<f64>,
    unchecked_work_ns: Cell<usize>,
    is_cancelled: Cell<bool>,
    progress: Cell<f64>,
    /// The start and length of the part of the progress that the current subtask covers.
    progress_span: Cell<(f64, f64)>,
}

impl Scheduler {
    /// `clock_ms` returns the time in milliseconds.
    pub fn new(clock_ms: fn() -> f64) -> Self {
        Self {
            clock_ms,
            deadline_ms: Cell::new(f64::INFINITY),
            unchecked_work_ns: Cell::new(0),
            is_cancelled: Cell::new(false),
            progress: Cell::new(0.0),
            progress_span: Cell::new((0.0, 1.0)),
        }
    }

    /// Runs `task` to completion.
    pub fn block_on<T>(task: impl AsyncFnOnce(&Scheduler) -> T) -> T {
        let scheduler = Scheduler::new(|| 0.0);
        let mut task = pin!(task(&scheduler));
        loop {
            if let Some(result) = scheduler.poll_for(task.as_mut(), f64::INFINITY) {
                return result;
            }
        }
    }

    /// Runs `task` for about `budget_ms`, and returns its result if it completed.
    pub fn poll_for<T>(
        &self,
        task: Pin<&mut (impl Future<Output = T> + ?Sized)>,
        budget_ms: f64,
    ) -> Option<T> {
        self.deadline_ms.set((self.clock_ms)() + budget_ms);
        match task.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// While this is set, a suspended task fails with [`Error::Cancelled`] as soon as it resumes.
    pub fn set_cancelled(&self, is_cancelled: bool) {
        self.is_cancelled.set(is_cancelled);
    }

    /// The flag of [`Self::set_cancelled`].
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.get()
    }

    /// The completed fraction of the whole task.
    pub fn progress(&self) -> f64 {
        self.progress.get()
    }

    /// Reports the completed fraction of the current subtask, or else of the whole task.
    pub fn set_progress(&self, fraction: f64) {
        let (start, length) = self.progress_span.get();
        self.progress.set(start + length * fraction);
    }

    /// Until the guard is dropped, progress is that of part `index` of `count` equal parts. Subtasks nest.
    pub fn enter_subtask(&self, index: usize, count: usize) -> SubtaskGuard<'_> {
        let parent_span = self.progress_span.get();
        let length = parent_span.1 / count as f64;
        self.progress_span.set((parent_span.0 + length * index as f64, length));
        self.set_progress(0.0);
        SubtaskGuard { scheduler: self, parent_span }
    }

    /// Records an estimate of the work just done, and yields if the deadline has passed.
    #[inline(always)]
    pub fn record_work(&self, work_ns: usize) -> YieldFuture<'_> {
        self.unchecked_work_ns.update(|total| total.saturating_add(work_ns));
        let should_yield = self.unchecked_work_ns.get() > CLOCK_CHECK_INTERVAL_NS && {
            self.unchecked_work_ns.set(0);
            (self.clock_ms)() > self.deadline_ms.get()
        };
        YieldFuture { scheduler: self, should_yield }
    }

    /// Ends the time slice at once, so that the caller can use a partial result.
    pub fn yield_now(&self) -> YieldFuture<'_> {
        YieldFuture { scheduler: self, should_yield: true }
    }
}

/// Ends a subtask of [`Scheduler::enter_subtask`] when dropped.
#[derive(Debug)]
#[must_use]
pub struct SubtaskGuard<'a> {
    scheduler: &'a Scheduler,
    parent_span: (f64, f64),
}

impl Drop for SubtaskGuard<'_> {
    fn drop(&mut self) {
        self.scheduler.progress_span.set(self.parent_span);
    }
}

/// A point at which a task may be suspended or cancelled.
#[derive(Debug)]
#[must_use]
pub struct YieldFuture<'a> {
    scheduler: &'a Scheduler,
    should_yield: bool,
}

impl Future for YieldFuture<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<Result<()>> {
        if std::mem::take(&mut self.should_yield) {
            Poll::Pending
        } else if self.scheduler.is_cancelled() {
            Poll::Ready(Err(Error::Cancelled))
        } else {
            Poll::Ready(Ok(()))
        }
    }
}
