//! A thread pool that costs nothing until there is enough work for it.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads beyond the cores only compete and cost memory, but so many are allowed on any machine.
const ALWAYS_ALLOWED: usize = 16;

/// Runs work on rayon, starting the threads at first use.
///
/// If the system refuses them, as it may under a memory limit, the caller's thread does the work.
///
/// ```
/// let workers = grid_core::Workers::new(None);
/// assert_eq!(workers.map(vec![1, 2, 3], |number| number * number), [1, 4, 9]);
/// ```
#[derive(Debug)]
pub struct Workers {
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// So many threads, or one per core.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// The number of threads. Starts them.
    pub fn count(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` on one of the threads, so that its calls to [`map`](Self::map) need not wake any.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The results of `work` on all `items`, in their order. A single item starts no thread.
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        match (items.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect())
            }
            None => items.into_iter().map(work).collect(),
        }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || match self.threads.map_or(0, NonZeroUsize::get) {
            1 => None,
            threads @ ..=ALWAYS_ALLOWED => {
                ThreadPoolBuilder::new().num_threads(threads).build().ok()
            }
            threads => {
                let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
                let threads = threads.min(cores.max(ALWAYS_ALLOWED));
                ThreadPoolBuilder::new().num_threads(threads).build().ok()
            }
        };
        self.pool.get_or_init(start).as_ref()
    }
}
