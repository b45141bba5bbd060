//! Copy-on-write storage for large values, so that cloning a simulation does not copy them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// A copy-on-write pointer to a large value that seldom changes. Clones share the value and its cached hash.
#[derive(Debug, Default)]
pub(crate) struct CowArc<T>(Arc<(T, OnceLock<u64>)>);

impl<T> CowArc<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }

    /// Returns the value for changing, after copying it if a clone shares it. Clones do not see the change.
    pub fn edit(&mut self) -> &mut T
    where
        T: Clone,
    {
        let (value, hash) = Arc::make_mut(&mut self.0);
        hash.take();
        value
    }

    /// Whether two pointers share one value, so that neither has been edited since one was cloned from the other.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The value's hash, which is computed by `hash` on the first call and cached until the next edit.
    pub fn hashed(&self, hash: impl FnOnce(&T) -> u64) -> u64 {
        *self.0.1.get_or_init(|| hash(&self.0.0))
    }
}

impl<T> Clone for CowArc<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for CowArc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}
