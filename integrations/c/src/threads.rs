//! The library's own threads, which a game can size and shut down.

use crate::boundary::{CrittersStatus, guard, invalid};

/// Sets how many threads share a tick or a bake, up to 256, and waits for the old ones to end. With 0 there are none until they are
/// next needed, when there is one for each core: call that before unloading the library. It does nothing without the `threads` feature.
#[unsafe(no_mangle)]
pub extern "C" fn critters_set_threads(count: u32) -> CrittersStatus {
    guard(|| {
        if count > 256 {
            return invalid(format!("`count` must be at most 256, not {count}"));
        }
        #[cfg(feature = "threads")]
        pool::resize(count as usize);
        Ok(())
    })
}

/// Runs work that may be spread over threads.
pub(crate) fn on_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    return pool::get().install(work);
    #[cfg(not(feature = "threads"))]
    work()
}

#[cfg(feature = "threads")]
mod pool {
    use rayon::{ThreadPool, ThreadPoolBuilder};
    use std::sync::{Arc, Mutex, PoisonError};
    use std::thread::JoinHandle;

    type Pool = (Arc<ThreadPool>, Vec<JoinHandle<()>>);

    static POOL: Mutex<Option<Pool>> = Mutex::new(None);

    fn start(count: usize) -> Pool {
        let mut threads: Vec<JoinHandle<()>> = Vec::new();
        let spawn = |thread: rayon::ThreadBuilder| {
            std::thread::Builder::new().spawn(|| thread.run()).map(|it| threads.push(it))
        };
        let pool: ThreadPool =
            ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build().expect("threads can be started");
        (Arc::new(pool), threads)
    }

    pub fn get() -> Arc<ThreadPool> {
        POOL.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| start(0)).0.clone()
    }

    pub fn resize(count: usize) {
        let new: Option<Pool> = (count > 0).then(|| start(count));
        let Some((pool, threads)) = std::mem::replace(&mut *POOL.lock().unwrap_or_else(PoisonError::into_inner), new)
        else {
            return;
        };
        drop(pool);
        threads.into_iter().for_each(|thread| _ = thread.join());
    }
}
