//! Parallel loops. This is the only module of the library that knows about threads.

/// Fewer items than this are not worth handing to another thread.
pub(crate) const BATCH: usize = 256;

/// Calls `work` on each batch, in any order. The batches hold `items` things in all. If that is enough and the
/// `threads` feature is on, they run on rayon's current pool.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn for_each_batch<B: Send>(items: usize, batches: impl Iterator<Item = B> + Send, work: impl Fn(B) + Sync) {
    #[cfg(feature = "threads")]
    if is_worth_sharing(items) {
        use rayon::prelude::*;
        return batches.par_bridge().for_each(&work);
    }
    batches.for_each(work);
}

/// Calls `work` on every item, in any order, and in parallel if there are enough items.
pub(crate) fn for_each<A: Send>(items: &mut [A], work: impl Fn(&mut A) + Sync) {
    for_each_batch(items.len(), items.chunks_mut(BATCH), |batch| {
        for item in batch {
            work(item);
        }
    });
}

/// Calls `work` on each of a few jobs, any one of which is worth handing to another thread.
pub(crate) fn for_each_job<A: Send>(jobs: &mut [A], work: impl Fn(&mut A) + Sync) {
    for_each_batch(jobs.len() * BATCH, jobs.iter_mut(), work);
}

/// Runs two jobs that together touch about `items` things, in parallel if that is enough to be worth it.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn both(items: usize, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    if is_worth_sharing(items / 8) {
        rayon::join(first, second);
        return;
    }
    first();
    second();
}

#[cfg(feature = "threads")]
fn is_worth_sharing(items: usize) -> bool {
    items > BATCH && rayon::current_num_threads() > 1
}
