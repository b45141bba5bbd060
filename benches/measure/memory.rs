//! Allocations and memory, by a counting allocator.

use crate::speed::battlefield;
use crate::{on_threads, start};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

pub fn kilobytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    (stats.bytes_allocated - stats.bytes_deallocated) / 1000
}

pub fn steady_tick() {
    const TICKS: u32 = 900;
    for threads in [1, 2] {
        let scenario = battlefield(10_000);
        let allocating = on_threads(threads, || {
            let mut arena = start(&scenario, 1);
            (0..TICKS).for_each(|_| arena.tick());
            let allocates = |_: &u32| {
                let before = allocations();
                arena.tick();
                allocations() > before
            };
            (0..TICKS).filter(allocates).count()
        });
        println!(
            "10,000 fighting creatures on {threads} thread(s): {allocating} of {TICKS} ticks allocated, after as many to warm up"
        );
    }
}
