//! The one place that knows about threads.

/// Fewer items than this are not worth handing to another thread.
#[cfg(feature = "threads")]
const BATCH: usize = 256;

/// Calls `work` on matching stretches of two lists, in any order, on rayon's current pool if the `threads` feature is on.
pub(crate) fn for_each_batch<A: Send, B: Send>(a: &mut [A], b: &mut [B], work: impl Fn(&mut [A], &mut [B]) + Sync) {
    #[cfg(feature = "threads")]
    if is_worth_sharing(a.len()) {
        use rayon::prelude::*;
        return a.par_chunks_mut(BATCH).zip(b.par_chunks_mut(BATCH)).with_max_len(1).for_each(|(a, b)| work(a, b));
    }
    work(a, b);
}

/// Calls `work` on every item, likewise.
pub(crate) fn for_each<A: Send>(items: &mut [A], work: impl Fn(&mut A) + Sync) {
    for_each_batch(items, &mut vec![(); items.len()], |items, _| items.iter_mut().for_each(&work));
}

/// Does two jobs that together touch about `items` things, at once if that pays.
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
