//! Asks for memory before it is needed. A large crowd does not fit the cache, and each miss costs as much as a few
//! hundred instructions.

/// Starts loading the cache line at an address, which need not be valid.
#[inline(always)]
pub(crate) fn fetch<T>(address: *const T) {
    const INNERMOST: i32 = 0;
    branches::prefetch_read_data::<T, INNERMOST>(address);
}

/// Starts loading what a pass through a list comes to some way after this item. The processor's own guesses stop at the
/// end of each page.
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
