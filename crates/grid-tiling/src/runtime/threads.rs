//! Hands work to the thread pool.
//!
//! The engines are compiled once for each width of key. The pool's generic code is large, so every
//! job passes through a trait object here, and that code is compiled only once.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grid_core::Workers;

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

    /// The results of `work` on all `items`, in their order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        let jobs: Vec<_> = items
            .into_iter()
            .map(|item| Mutex::new(Job { item: Some(item), result: None }))
            .collect();
        self.run_each(jobs.len(), &|index| {
            let mut job = lock(&jobs[index]);
            let item = job.item.take().expect("each job runs only once");
            job.result = Some(work(item));
        });
        jobs.into_iter().map(|job| lock(&job).result.take().expect("every job has run"))
    }

    fn run_once(&self, uses_threads: bool, job: &mut (dyn FnMut() + Send)) {
        if uses_threads {
            self.0.enter(job);
        } else {
            job();
        }
    }

    fn run_each(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0.map((0..jobs).collect(), job);
    }
}

struct Job<T, R> {
    item: Option<T>,
    result: Option<R>,
}

/// Locks a mutex even if it is poisoned: the pool already passes the panic on to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
