//! The plugin, and the order of its systems.

use crate::bestiary::{self, ActiveBestiary, BestiaryAsset, BestiaryLoader, FailedIncludes, WatchedFile};
use crate::ground::{self, Ground};
use crate::minds::{self, Minds};
use crate::movement::{self, Moves};
use crate::space::{self, Plane};
use crate::{body, events, fixtures, intent, interpolation, level, orders, population, thinking, watching};
use bevy::app::MainScheduleOrder;
use bevy::asset::AssetPath;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use critters::{Bestiary, Settings};

/// Gives a mind to every entity that has a [`Species`](body::Species). Add it after `AssetPlugin`.
///
/// Minds tick in `FixedUpdate`, at the rate that `Time<Fixed>` has on the first tick. They wait for the bestiary to
/// load and for a [`Ground`].
#[must_use]
pub struct CrittersPlugin {
    source: Source,
    seed: u64,
    settings: Settings,
    moves: Moves,
    plane: Plane,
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
    /// Holds nothing of the plugin's. A game starts its player's shots here.
    Act,
    /// Plays the rules of combat, if their [plugin](crate::prelude::CrittersCombatPlugin) is added.
    Fight,
    /// Moves and turns the transforms, unless that is [left to the game](CrittersPlugin::without_moving).
    Move,
}

/// The schedule that makes the [`Minds`], before `PreStartup` and the first `OnEnter`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct MakeMinds;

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
        Self { source, seed: 1, settings: Settings::default(), moves: Moves::Everywhere, plane: Plane::Xz }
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
        Self { moves: Moves::Nowhere, ..self }
    }

    /// Leaves walking and flying to the game's physics, but still turns bodies, and carries them over links and through leaps.
    pub fn with_physics(self) -> Self {
        Self { moves: Moves::OnLinks, ..self }
    }

    /// Lays the ground in the XY plane, with a grid's rows along y, for a 2D game.
    pub fn in_2d(self) -> Self {
        Self { plane: Plane::Xy, ..self }
    }
}

impl Plugin for CrittersPlugin {
    fn build(&self, app: &mut App) {
        let failed = FailedIncludes::default();
        app.init_asset::<BestiaryAsset>().register_asset_loader(BestiaryLoader(failed.clone())).insert_resource(failed);
        app.init_asset::<WatchedFile>().register_asset_loader(WatchedFile);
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
        app.world_mut().resource_mut::<MainScheduleOrder>().startup_labels.insert(0, MakeMinds.intern());
        app.insert_resource(ActiveBestiary(handle))
            .insert_resource(self.moves)
            .insert_resource(self.plane)
            .init_resource::<orders::Orders>()
            .init_resource::<population::Newcomers>()
            .add_systems(MakeMinds, (start, bestiary::adopt).chain())
            .add_systems(PreUpdate, (bestiary::adopt, bestiary::watch_failed_includes))
            .add_systems(PostUpdate, level::bake.after(TransformSystems::Propagate));
        register_types(app);
        add_observers(app);
        add_tick(app, self.moves);
    }
}

fn register_types(app: &mut App) {
    app.register_type::<body::Species>()
        .register_type::<body::Team>()
        .register_type::<body::Squad>()
        .register_type::<body::Actor>()
        .register_type::<body::Item>()
        .register_type::<body::BodyState>()
        .register_type::<intent::Intent>()
        .register_type::<interpolation::Interpolated>()
        .register_type::<level::LevelMesh>()
        .register_type::<fixtures::Obstacle>()
        .register_type::<fixtures::Door>()
        .register_type::<fixtures::Zone>();
}

fn add_observers(app: &mut App) {
    app.add_observer(population::note_added)
        .add_observer(population::note_enabled)
        .add_observer(population::strip_disabled)
        .add_observer(population::remove_from_ai)
        .add_observer(population::strip_former)
        .add_observer(orders::note_added)
        .add_observer(orders::cancel);
}

fn add_tick(app: &mut App, moves: Moves) {
    use CrittersSystems::{Act, Fight, Move, Think};
    let is_ready = |minds: Res<Minds>, ground: Option<Res<Ground>>| minds.has_bestiary && ground.is_some();
    let think = (
        minds::keep_time,
        ground::update,
        space::find_parent_spaces,
        population::admit,
        population::report,
        population::report_items,
        ground::place_buildings,
        fixtures::place,
        orders::give,
        thinking::tick,
        thinking::write_intents,
        events::trigger,
    );
    let follow = movement::follow.run_if(move || moves != Moves::Nowhere);
    let between_ticks = (
        interpolation::restore_true_transforms.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        interpolation::show_between_ticks.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
    app.configure_sets(FixedUpdate, (Think, Act, Fight, Move).chain().run_if(is_ready))
        .add_systems(FixedUpdate, think.chain().in_set(Think))
        .add_systems(FixedUpdate, (watching::update_fog, watching::record, follow).chain().in_set(Move))
        .add_systems(FixedFirst, interpolation::begin_tick)
        .add_systems(RunFixedMainLoop, between_ticks);
}
