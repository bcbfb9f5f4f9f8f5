//! A pool of threads that can be joined, as it must be before the library is unloaded.

use std::thread::JoinHandle;

use crate::boundary::{DwStatus, Failure, call, destroy};

const MOST_THREADS: u32 = 1024;

/// Threads for bakes, large edits, crowds and flocks. A call that is given none runs on the caller's thread alone,
/// with the same result. Droveway starts no other threads.
pub struct DwThreads {
    pool: Option<rayon::ThreadPool>,
    workers: Vec<JoinHandle<()>>,
}

impl Drop for DwThreads {
    fn drop(&mut self) {
        self.pool = None;
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}

/// Does some work on a pool, if there is one.
pub(crate) unsafe fn on<T: Send>(threads: *const DwThreads, work: impl FnOnce() -> T + Send) -> T {
    match threads.as_ref().and_then(|it| it.pool.as_ref()) {
        Some(pool) if pool.current_num_threads() > 1 => pool.install(work),
        _ => work(),
    }
}

/// Starts so many threads, or with 0 one for each core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_threads_create(count: u32, threads: *mut *mut DwThreads) -> DwStatus {
    call(|| {
        let out = out!(threads);
        if count > MOST_THREADS {
            let message = format!("{count} threads are asked for, and the limit is {MOST_THREADS}");
            return Err(Failure::new(DwStatus::TooLarge, message));
        }
        let mut threads = DwThreads { pool: None, workers: Vec::new() };
        let start = |worker: rayon::ThreadBuilder| {
            let thread = std::thread::Builder::new().name(format!("droveway {}", worker.index()));
            thread.spawn(|| worker.run()).map(|it| threads.workers.push(it))
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count as usize)
            .spawn_handler(start)
            .build();
        let refused = |error| Failure::new(DwStatus::Io, format!("cannot start threads: {error}"));
        threads.pool = Some(pool.map_err(refused)?);
        out.hand_over(threads)
    })
}

/// Returns when all its threads have ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_threads_destroy(threads: *mut DwThreads) {
    destroy(threads);
}
