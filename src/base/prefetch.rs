//! Prefetching: asks the CPU for memory before it is needed. A large crowd does not fit the CPU's cache, and each cache
//! miss costs as much as a few hundred instructions.

/// Starts loading the cache line at an address, which need not be valid.
#[inline(always)]
pub(crate) fn fetch<T>(address: *const T) {
    const INNERMOST: i32 = 0;
    branches::prefetch_read_data::<T, INNERMOST>(address);
}

/// Prefetches the element that a pass through a slice will reach about a page after `item`. This is needed because the
/// CPU's own prefetcher stops at the end of each page.
#[inline(always)]
pub(crate) fn fetch_ahead<T>(item: &T) {
    const PAGE: usize = 4096;
    const LINE: usize = 64;
    const MIN_ITEMS: usize = 12;
    let ahead = std::ptr::from_ref(item).cast::<u8>().wrapping_add(PAGE.max(MIN_ITEMS * size_of::<T>()));
    for line in 0..size_of::<T>().div_ceil(LINE) {
        fetch(ahead.wrapping_add(line * LINE));
    }
}
