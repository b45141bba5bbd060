//! A cache that any thread can add to through a shared reference, and that is read without a lock.

use std::sync::OnceLock;

/// A short list of things that are built when first needed. Threads may add them in any order.
#[derive(Clone, Debug)]
pub(crate) struct LazyList<T>(OnceLock<Box<(T, LazyList<T>)>>);

impl<T> LazyList<T> {
    /// The thing that `is_wanted` accepts. If there is none yet, `build` must make one that it accepts.
    ///
    /// `build` must not use the thread pool, whose other threads may all be waiting for this very thing.
    pub fn find_or_build(&self, is_wanted: impl Fn(&T) -> bool, build: impl Fn() -> T) -> &T {
        let mut list: &Self = self;
        loop {
            let (thing, rest) = &**list.0.get_or_init(|| Box::new((build(), Self::default())));
            if is_wanted(thing) {
                return thing;
            }
            list = rest;
        }
    }

    /// The things that have been built so far.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let mut next: Option<&mut Self> = Some(self);
        std::iter::from_fn(move || {
            let (thing, rest) = &mut **next.take()?.0.get_mut()?;
            next = Some(rest);
            Some(thing)
        })
    }
}

impl<T> Default for LazyList<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}
