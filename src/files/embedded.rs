//! The files of data/ that are built into the crate.

macro_rules! embed {
    ($($(#[$only:meta])? $path:literal,)*) => { &[$($(#[$only])? ($path, include_str!(concat!("../../data/", $path))),)*] };
}

/// Each file's path within data/, and its text. To add a file, add its line. The menu lists scenarios in this order.
pub(super) const FILES: &[(&str, &str)] = embed![
    "behaviours/ambush.ron",
    "behaviours/bait.ron",
    "behaviours/escort.ron",
    "behaviours/flank.ron",
    "behaviours/forage.ron",
    "behaviours/guard.ron",
    "behaviours/herd.ron",
    "behaviours/hold.ron",
    "behaviours/hunt.ron",
    "behaviours/patrol.ron",
    "bestiary.ron",
    #[cfg(feature = "navmesh")]
    "maps/depot.gltf",
    "maps/mill.tmx",
    "scenarios/skirmish.ron",
    #[cfg(feature = "navmesh")]
    "scenarios/depot.ron",
    "scenarios/mill.ron",
    "scenarios/patrol.ron",
    "scenarios/guard.ron",
    "scenarios/ambush.ron",
    "scenarios/escort.ron",
    "scenarios/hunt.ron",
    "scenarios/forage.ron",
    "scenarios/bait.ron",
    "scenarios/wolf.ron",
    "scenarios/race.ron",
    "scenarios/nest.ron",
    "scenarios/rush.ron",
    "scenarios/medic.ron",
    "scenarios/leaper.ron",
    "scenarios/bomber.ron",
    "scenarios/queen.ron",
    "scenarios/boss.ron",
    "scenarios/shields.ron",
    "scenarios/burrowers.ron",
    "scenarios/banner.ron",
    "scenarios/mob.ron",
    "scenarios/panic.ron",
    "scenarios/pincer.ron",
    "scenarios/director.ron",
    "scenarios/sentry.ron",
    "scenarios/raptors.ron",
    "scenarios/column.ron",
    "scenarios/raid.ron",
    "scenarios/stampede.ron",
    "scenarios/hive.ron",
    "scenarios/workers.ron",
    "scenarios/siege.ron",
];
