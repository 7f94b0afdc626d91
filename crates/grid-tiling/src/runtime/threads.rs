//! Hands work to the thread pool.
//!
//! The engines are compiled once for each width of key. The pool's generic code is large, so every
//! job passes through a trait object here, and that code is compiled only once.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grid_core::Workers;
use itertools::{Either, Itertools};

/// Clones share one pool.
#[derive(Clone)]
pub(crate) struct Threads(Arc<Workers>);

impl Threads {
    /// So many threads, or one per core. They start at their first use.
    pub(crate) fn new(threads: Option<NonZeroUsize>) -> Self {
        Self(Arc::new(Workers::new(threads)))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.count()
    }

    /// Runs `work`. If it `uses_threads`, that is on one of them, so that its calls to
    /// [`map`](Self::map) need not wake any.
    pub(crate) fn enter_if<R: Send>(
        &self,
        uses_threads: bool,
        work: impl FnOnce() -> R + Send,
    ) -> R {
        let mut work = Some(work);
        let mut result = None;
        self.run_once(uses_threads, &mut || result = work.take().map(|work| work()));
        result.expect("the job has run once")
    }

    /// The results of `work` on all `items`, in their order. A single item starts no thread.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        self.map_if(true, items, work)
    }

    /// Like [`map`](Self::map) if it `uses_threads`, and otherwise on the caller's thread.
    pub(crate) fn map_if<T: Send, R: Send>(
        &self,
        uses_threads: bool,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        // Each holds an item, and then its result.
        let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
        self.run_each(uses_threads, slots.len(), &|index| {
            let (item, result) = &mut *lock(&slots[index]);
            *result = item.take().map(&work);
        });
        slots.into_iter().map(|slot| lock(&slot).1.take().expect("every job has run"))
    }

    /// The results of two jobs, which run side by side if there are two threads, and else in turn.
    pub(crate) fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let jobs = vec![Either::Left(first), Either::Right(second)];
        let results = self.map(jobs, |job| job.map_either(|job| job(), |job| job()));
        match results.collect_tuple() {
            Some((Either::Left(first), Either::Right(second))) => (first, second),
            _ => unreachable!("the results are in the order of the jobs"),
        }
    }

    #[inline(never)]
    fn run_once(&self, uses_threads: bool, job: &mut (dyn FnMut() + Send)) {
        if uses_threads {
            self.0.enter(job);
        } else {
            job();
        }
    }

    #[inline(never)]
    fn run_each(&self, uses_threads: bool, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        if uses_threads {
            self.0.map((0..jobs).collect(), job);
        } else {
            (0..jobs).for_each(job);
        }
    }
}

/// Locks a mutex even if it is poisoned: the pool already passes the panic on to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
