//! The plugin, and the order of its systems.

use crate::bestiary::{self, ActiveBestiary, BestiaryAsset, BestiaryLoader};
use crate::ground::{self, Ground};
use crate::minds::{self, Minds};
use crate::{body, events, intent, level, orders};
use bevy::asset::AssetPath;
use bevy::prelude::*;
use critters::{Bestiary, Settings};

/// Gives a mind to every entity that has a [`Species`](body::Species). Add it after `AssetPlugin`.
///
/// Minds tick in `FixedUpdate`, at the rate that `Time<Fixed>` has when the app starts. They wait for the bestiary to
/// load and for a [`Ground`].
#[must_use]
pub struct CrittersPlugin {
    source: Source,
    seed: u64,
    settings: Settings,
    moves_transforms: bool,
}

/// Where the plugin gets its bestiary from.
enum Source {
    Given(Bestiary),
    File(AssetPath<'static>),
}

/// The plugin's sets in `FixedUpdate`, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CrittersSystems {
    /// Reads the bodies, ticks, writes each [`Intent`](intent::Intent) and triggers the events.
    Think,
    /// Moves and turns the transforms, unless that is [left to the game](CrittersPlugin::without_moving).
    Move,
}

impl CrittersPlugin {
    /// Makes the plugin with a bestiary that is loaded as an asset. It reloads when Bevy sees a change to the file, or
    /// to a file that it includes.
    pub fn load(path: impl Into<AssetPath<'static>>) -> Self {
        Self::of(Source::File(path.into()))
    }

    /// Makes the plugin with a bestiary that is already loaded.
    pub fn new(bestiary: Bestiary) -> Self {
        Self::of(Source::Given(bestiary))
    }

    fn of(source: Source) -> Self {
        Self { source, seed: 1, settings: Settings::default(), moves_transforms: true }
    }

    /// Sets the seed of every random choice. The default is 1.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the game's own goal kinds, or another budget for routes. The tick rate stays that of `Time<Fixed>`.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Leaves the transforms to the game, whose physics follows each [`Intent`](intent::Intent).
    pub fn without_moving(self) -> Self {
        Self { moves_transforms: false, ..self }
    }
}

impl Plugin for CrittersPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<BestiaryAsset>().register_asset_loader(BestiaryLoader);
        let assets = app.world().resource::<AssetServer>().clone();
        let handle = match &self.source {
            Source::Given(bestiary) => app.world_mut().add_asset(BestiaryAsset(bestiary.clone())),
            Source::File(path) => assets.load(path.clone()),
        };
        let seed = self.seed;
        let settings = self.settings.clone();
        let start = move |mut commands: Commands, time: Res<Time<Fixed>>| -> Result {
            commands.insert_resource(Minds::new(seed, settings.clone(), time.timestep())?);
            Ok(())
        };
        let is_ready = |minds: Res<Minds>, ground: Option<Res<Ground>>| minds.edition > 0 && ground.is_some();
        let think = (
            ground::update,
            body::admit,
            body::report,
            ground::place_buildings,
            orders::give,
            minds::tick,
            intent::write,
            events::trigger,
        );
        app.insert_resource(ActiveBestiary(handle))
            .init_resource::<orders::Orders>()
            .add_observer(body::forget)
            .add_observer(body::dismiss)
            .add_observer(orders::enlist)
            .add_systems(PreStartup, (start, bestiary::adopt).chain())
            .add_systems(PreUpdate, bestiary::adopt)
            .add_systems(PostUpdate, level::bake.after(TransformSystems::Propagate))
            .configure_sets(FixedUpdate, (CrittersSystems::Think, CrittersSystems::Move).chain().run_if(is_ready))
            .add_systems(FixedUpdate, think.chain().in_set(CrittersSystems::Think));
        if self.moves_transforms {
            app.add_systems(FixedUpdate, intent::follow.in_set(CrittersSystems::Move));
        }
    }
}
