//! Bestiaries as assets.

use crate::minds::Minds;
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use critters::{Bestiary, Loader};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A `Bestiary(...)` file with all that it includes. Its mistakes and warnings are logged with their lines.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
pub struct BestiaryAsset(pub Bestiary);

/// The bestiary in use. Give this resource another handle to switch. If the new one fails to load, the last good one
/// stays in use.
#[derive(Resource, Clone, Debug)]
pub struct ActiveBestiary(pub Handle<BestiaryAsset>);

/// Loads a `Bestiary(...)` file and its includes through Bevy's asset system.
#[derive(TypePath)]
pub(crate) struct BestiaryLoader(pub FailedIncludes);

/// The includes of bestiaries that have failed to load, each as its own path and its bestiary's. Bevy watches a bestiary's
/// includes only after it has loaded, so the plugin has to watch these.
#[derive(Resource, Clone, Default)]
pub(crate) struct FailedIncludes(Arc<Mutex<Vec<[AssetPath<'static>; 2]>>>);

impl FailedIncludes {
    fn lock(&self) -> MutexGuard<'_, Vec<[AssetPath<'static>; 2]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An asset that is loaded only so that Bevy watches its file.
#[derive(Asset, TypePath)]
pub(crate) struct WatchedFile;

impl AssetLoader for WatchedFile {
    type Asset = Self;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Self> {
        Ok(Self)
    }
}

impl AssetLoader for BestiaryLoader {
    type Asset = BestiaryAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<BestiaryAsset> {
        let root = context.path().clone();
        let mut text = Vec::new();
        let mut loader = Loader::in_memory();
        reader.read_to_end(&mut text).await?;
        let mut outcome = loader.add(root.path(), text).bestiary(root.path());
        // Each attempt to load reveals the includes of the files that could be read, so fetch those and try again.
        let mut asked = BTreeSet::from_iter(loader.files().take(1));
        while let wanted = Vec::from_iter(loader.files().filter(|file| asked.insert(file.clone())))
            && !wanted.is_empty()
        {
            for file in wanted {
                let path = AssetPath::from_path(file.as_ref()).with_source(root.source().clone());
                if let Ok(text) = context.read_asset_bytes(path).await {
                    loader.add(&file, text);
                }
            }
            outcome = loader.bestiary(root.path());
        }
        if outcome.is_err() {
            let include = |file: String| {
                [AssetPath::from_path_buf(file.into()).with_source(root.source().clone_owned()), root.clone()]
            };
            self.0.lock().extend(loader.files().skip(1).map(include));
        }
        loader.warnings().iter().for_each(|warning| warn!("{warning}"));
        Ok(BestiaryAsset(outcome?))
    }

    fn extensions(&self) -> &[&str] {
        &["bestiary.ron"]
    }
}

/// Gives the minds the active bestiary, whenever that has loaded, been edited or been switched.
pub(crate) fn adopt(
    mut minds: ResMut<Minds>,
    active: Res<ActiveBestiary>,
    assets: Res<Assets<BestiaryAsset>>,
    mut events: MessageReader<AssetEvent<BestiaryAsset>>,
) {
    let edits = events.read().filter(|event| event.is_added(&active.0) || event.is_modified(&active.0)).count();
    if let Some(bestiary) = assets.get(&active.0).filter(|_| edits > 0 || active.is_changed()) {
        match minds.ai.set_bestiary(bestiary.0.clone()) {
            Ok(()) => minds.has_bestiary = true,
            Err(why) => error!("The previous bestiary stays in use, since {why}"),
        }
    }
}

/// Loads a failed bestiary again when a file that it includes is edited.
pub(crate) fn watch_failed_includes(
    (failed, assets): (Res<FailedIncludes>, Res<AssetServer>),
    mut events: MessageReader<AssetEvent<WatchedFile>>,
    mut watched: Local<HashMap<Handle<WatchedFile>, AssetPath<'static>>>,
) {
    for [include, bestiary] in failed.lock().drain(..) {
        watched.insert(assets.load(include), bestiary);
    }
    for event in events.read() {
        let edited = watched.extract_if(|include, _| event.is_modified(include));
        edited.for_each(|(_, bestiary)| assets.reload(bestiary));
    }
}
