//! `BakeCache`: what a loader keeps between loads for baking levels.

#[cfg(feature = "navmesh")]
use std::sync::{Arc, Mutex, PoisonError};

/// What a loader keeps between loads for baking levels: the progress callback, and the latest navmesh as a cache.
#[derive(Clone, Debug, Default)]
pub(super) struct BakeCache {
    #[cfg(feature = "navmesh")]
    pub progress: Option<ProgressCallback>,
    #[cfg(feature = "navmesh")]
    pub latest: Option<crate::terrain::NavMesh>,
}

/// A game's callback for the progress of baking. Clones of a loader share it.
#[cfg(feature = "navmesh")]
#[derive(Clone)]
pub(super) struct ProgressCallback(Arc<Mutex<dyn FnMut(f32) + Send>>);

#[cfg(feature = "navmesh")]
impl ProgressCallback {
    pub fn new(callback: impl FnMut(f32) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(callback)))
    }

    pub fn call(&self, share: f32) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)(share);
    }
}

#[cfg(feature = "navmesh")]
impl std::fmt::Debug for ProgressCallback {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("ProgressCallback")
    }
}
