//! Snapshots, saves and replays.

use crate::embedding_game::{Game, settings};
use critters::{
    Ai, Arena, ArenaEvent, Command, Controls, Error, Gun, Loader, Order, Outcome, Replay, Scenario, Settings,
};
use std::collections::BTreeSet;

/// A patrol, a flight, an ambush, a pickup that comes back, a door, and later spawns that take dead bodies' rows.
pub const BUSY: &str = r#"Scenario(
    map: Rows([
        "....................#.........",
        "....................#.........",
        "..............................",
        "....................#.........",
        "..........~~........#.........",
        "..........~~........##########",
        "..............................",
        "..............................",
        "..............................",
        "...........#####..............",
        "..............................",
        "..............................",
    ]),
    doors: {"gate": (from: (20, 2))},
    species: {
        "guard": (health: 25, sight: 6, weapon: (damage: 4, cooldown: 0.6, range: 5, projectile_speed: 12, windup: 0.1)),
        "wolf": (health: 30, speed: 5, sight: 9, variation: (speed: 0.2), weapon: (damage: 8, cooldown: 0.5, range: 0.3)),
        "hare": (health: 10, speed: 6, sight: 5),
    },
    squads: [
        (name: "guards", team: "town", species: "guard", count: 2, at: (2.5, 7.5),
         script: [Run("patrol", {"route": [(2.5, 7.5), (22.5, 7.5)], "pause": 0.5})]),
        (name: "wolves", team: "wild", species: "wolf", count: 3, spread: 1.5, at: (13.5, 10.5),
         script: [Run("ambush", {"hide": (13.5, 10.5), "zone": (15.5, 7.5), "radius": 3})]),
        (name: "hares", team: "wild", species: "hare", at: (7.5, 5.5)),
        (name: "doomed", team: "wild", species: "hare", health_share: 0.1, stance: Passive, at: (26.5, 0.5)),
        (name: "hurt", team: "town", species: "guard", health_share: 0.2, at: (28.5, 1.5)),
    ],
    items: [(at: (24.5, 3.5), effect: Heal(10), respawn: 3)],
    timeline: [
        (time: 6, open: "gate"),
        (time: 7, squad: "hurt", order: AttackMove(to: (3.5, 1.5))),
        (time: 9, squad: "guards", reinforce: 3),
    ],
)"#;
const TICKS: u32 = 420;

pub fn scenario(text: &str) -> Scenario {
    Loader::in_memory().add("busy.ron", text).scenario("busy.ron").unwrap_or_else(|error| panic!("{error}"))
}

pub fn busy(seed: u64, ticks: u32) -> Arena {
    let mut arena = Arena::new(&scenario(BUSY), seed).unwrap();
    (0..ticks).for_each(|_| arena.tick());
    arena
}

/// Names the first body in which two matches differ.
fn difference(a: &Arena, b: &Arena) -> String {
    let describe =
        |arena: &Arena, id| format!("{:?}\n{:?}", arena.fighter(id), arena.ai().explain(id, arena.terrain()));
    let mut ids = a.fighters().chain(b.fighters()).map(|fighter| fighter.id());
    match ids.find(|id| describe(a, *id) != describe(b, *id)) {
        Some(id) => format!("body {id} is\n{}\nand not\n{}", describe(a, id), describe(b, id)),
        None if a.ai().hash() != b.ai().hash() => "no body shows it, but the minds differ".to_owned(),
        None => "no body or mind shows it, but the world differs".to_owned(),
    }
}

#[test]
fn a_save_from_any_tick_goes_on_as_the_unbroken_match_does() {
    /// Each save is checked on so many ticks in a row, and then at the end.
    const CLOSELY: usize = 8;
    for seed in [1, 2] {
        let (mut run, mut seen) = (vec![busy(seed, 0)], BTreeSet::new());
        for _ in 0..TICKS {
            let mut arena = run[run.len() - 1].clone();
            arena.tick();
            seen.extend(arena.fighters().map(|fighter| arena.ai().goal(fighter.id()).unwrap().to_owned()));
            seen.extend(arena.events().iter().filter_map(|event| match event {
                ArenaEvent::PickedUp { .. } => Some("pickup".to_owned()),
                ArenaEvent::Combat(Outcome::Died { .. }) => Some("death".to_owned()),
                _ => None,
            }));
            if arena.fighters().any(|fighter| fighter.id().to_bits() > u32::MAX.into()) {
                seen.insert("reused row".to_owned());
            }
            run.push(arena);
        }
        let wanted = ["move", "attack", "avoid", "get_item", "pickup", "death", "reused row"];
        assert!(wanted.iter().all(|it| seen.contains(*it)), "the match shows only {seen:?}");
        let hashes: Vec<u64> = run.iter().map(Arena::hash).collect();
        assert_eq!(hashes[TICKS as usize], busy(seed, TICKS).hash(), "a chain of snapshots differs from one match");

        for (saved, arena) in run.iter().enumerate() {
            let bytes = arena.to_bytes();
            let first_difference = |closely: usize| {
                let mut restored = Arena::from_bytes(&bytes, &Settings::default()).unwrap();
                (saved..run.len()).find_map(|tick| {
                    if (tick - saved < closely || tick == TICKS as usize) && restored.hash() != hashes[tick] {
                        return Some(format!("tick {tick}: {}", difference(&restored, &run[tick])));
                    }
                    restored.tick();
                    None
                })
            };
            if first_difference(CLOSELY).is_some() {
                panic!("seed {seed}, saved at {saved}, first differs at {}", first_difference(usize::MAX).unwrap());
            }
        }
    }
}

#[test]
fn the_hash_follows_the_seed_and_not_the_layout_of_a_file() {
    let moved = Loader::in_memory().add("a/b.ron", BUSY.replace(", ", ",\n")).scenario("a/b.ron").unwrap();
    let mut moved = Arena::new(&moved, 1).unwrap();
    (0..60).for_each(|_| moved.tick());
    assert_eq!(moved.hash(), busy(1, 60).hash());
    assert_ne!(busy(2, 60).hash(), busy(1, 60).hash());
}

#[test]
fn minds_alone_are_saved_with_the_names_of_their_goal_kinds() {
    let (mut game, folder) = (Game::skirmish(), tempfile::tempdir().unwrap());
    let path = folder.path().join("minds");
    game.ai.save(&path).unwrap();
    let missing = Ai::load(&path, &Settings::default()).unwrap_err().to_string();
    assert!(missing.contains("minds") && missing.contains("goal kind `tend`"), "{missing}");

    // The tick rate comes from the save.
    let mut restored = Game { ai: Ai::load(&path, &settings().tick_rate(60)).unwrap(), ..game.clone() };
    for _ in 0..150 {
        assert_eq!((restored.ai.hash(), restored.ai.events()), (game.ai.hash(), game.ai.events()));
        game.tick();
        restored.tick();
    }
}

#[test]
fn a_save_replaces_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("quick.save"), folder.path().join("link"));
    let (old, new) = (busy(1, 0), busy(1, 30));
    old.save(&path).unwrap();
    std::fs::hard_link(&path, &link).unwrap();
    new.save(&path).unwrap();
    // Writing in place would have changed what the second name leads to.
    assert_eq!(std::fs::read(&link).unwrap(), old.to_bytes());
    assert_eq!(Arena::load(&path, &Settings::default()).unwrap().hash(), new.hash());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_failed_save_names_the_file_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("taken")).unwrap();
    for name in ["taken", "missing/save"] {
        let path = folder.path().join(name);
        assert!(matches!(busy(1, 0).save(&path), Err(Error::Io(why)) if why.contains(name)));
        assert!(matches!(Arena::load(&path, &Settings::default()), Err(Error::Io(why)) if why.contains(name)));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_permissions_and_spares_a_pipe() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let (folder, arena) = (tempfile::tempdir().unwrap(), busy(1, 0));
    let [real, link, pipe] = ["real", "link", "pipe"].map(|name| folder.path().join(name));
    symlink("real", &link).unwrap();
    arena.save(&link).unwrap();
    std::fs::set_permissions(&real, std::fs::Permissions::from_mode(0o640)).unwrap();
    arena.save(&link).unwrap();
    assert!(link.is_symlink() && std::fs::read(&real).unwrap() == arena.to_bytes());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(matches!(arena.save(&pipe), Err(Error::Io(why)) if why.contains("pipe")));
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

type Open = fn(&[u8]) -> Result<(), Error>;

/// A file of each format, with what opens it.
fn formats() -> [(Vec<u8>, Open); 3] {
    [
        (Game::skirmish().ai.to_bytes(), |bytes| Ai::from_bytes(bytes, &settings()).map(drop)),
        (busy(1, 150).to_bytes(), |bytes| Arena::from_bytes(bytes, &settings()).map(drop)),
        (record().0.to_bytes(), |bytes| Replay::from_bytes(bytes, &settings()).map(drop)),
    ]
}

#[track_caller]
fn refused(open: Open, bytes: &[u8], cause: &str) {
    let result = open(bytes);
    assert!(matches!(&result, Err(Error::Unreadable(why)) if why.contains(cause)), "not `{cause}`: {result:?}");
}

#[test]
fn a_file_cut_anywhere_is_refused_as_cut() {
    for (bytes, open) in formats() {
        open(&bytes).unwrap();
        (0..bytes.len()).for_each(|length| refused(open, &bytes[..length], "cut short"));
    }
}

#[test]
fn a_file_with_any_byte_changed_or_added_is_refused() {
    const CHECKSUM: usize = 24;
    for (bytes, open) in formats() {
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << (at % 8);
            refused(open, &changed, if at < CHECKSUM { "" } else { "corrupt" });
        }
        refused(open, &[&bytes[..], b"\n"].concat(), "corrupt");
    }
}

#[test]
fn a_newer_file_or_one_of_another_kind_is_refused_as_such() {
    const VERSION: usize = 12;
    let (formats, folder) = (formats(), tempfile::tempdir().unwrap());
    let file = folder.path().join("unnamed");
    for (nth, (bytes, open)) in formats.iter().enumerate() {
        let mut newer = bytes.clone();
        newer[VERSION] += 1;
        refused(*open, &newer, &format!("format version {}", newer[VERSION]));
        refused(*open, BUSY.as_bytes(), "this is not");
        refused(formats[(nth + 1) % 3].1, bytes, ["is a save of minds", "is a saved match", "is a replay"][nth]);
        std::fs::write(&file, bytes).unwrap();
        assert_eq!((Arena::is_save(&file), Replay::is_replay(&file)), (nth == 1, nth == 2));
    }
    assert!(!Arena::is_save(folder.path()) && !Arena::is_save(folder.path().join("missing")));
}

#[test]
fn a_sound_checksum_over_unsound_content_is_refused() {
    for (bytes, open) in formats() {
        let (header, content) = (&bytes[..16], &bytes[32..]);
        for content in [&[][..], b"no deflate", &content[..content.len() / 2]] {
            let (length, hash) = (content.len() as u64, xxhash_rust::xxh3::xxh3_64(content));
            refused(open, &[header, &length.to_le_bytes(), &hash.to_le_bytes(), content].concat(), "corrupt");
        }
    }
}

/// Ten seconds with a command of every kind, and the match at their end.
pub fn record() -> (Replay, Arena) {
    let mut arena = busy(3, 10);
    let mut replay = Replay::new(&arena);
    let (wolves, guard) = (arena.ai().squad("wolves").to_vec(), arena.ai().squad("guards")[0]);
    let commands = [
        Command::control(guard, Controls::new([0.0, -0.3], [1.0, 0.0]).firing(Some(Gun::Weapon))),
        Command::order(&wolves, Order::move_to([25.5, 10.5])),
        Command::queue(&wolves, Order::guard([5.5, 10.5])),
        Command::door("gate", true),
        Command::release(guard),
        Command::signal("go"),
        Command::noise([9.0, 9.0], 1.0),
        Command::reinforce("hares", 2),
        Command::reload(scenario(&BUSY.replace("speed: 5", "speed: 3"))),
        Command::order(&wolves, Order::scatter(3.0)),
    ];
    for command in commands {
        assert!(replay.record_command(&mut arena, Command::door("none", true)).is_err());
        replay.record_command(&mut arena, command).unwrap();
        (0..30).for_each(|_| replay.record_tick(&mut arena));
    }
    (replay, arena)
}

fn play(replay: &Replay) -> Result<Arena, Error> {
    let mut arena = replay.start().clone();
    while replay.advance(&mut arena)? {}
    Ok(arena)
}

#[test]
fn a_replay_read_from_a_file_ends_as_the_match_did() {
    let ((replay, end), folder) = (record(), tempfile::tempdir().unwrap());
    replay.save(folder.path().join("replay")).unwrap();
    let replay = Replay::load(folder.path().join("replay"), &Settings::default()).unwrap();
    assert_eq!((play(&replay).unwrap().hash(), replay.end()), (end.hash(), end.ticks()));
}

#[test]
fn a_replay_can_be_cut_and_go_on_differently() {
    let (mut replay, _) = record();
    replay.truncate(100);
    let mut arena = play(&replay).unwrap();
    assert_eq!(arena.ticks(), 100);
    replay.record_command(&mut arena, Command::reinforce("guards", 1)).unwrap();
    (0..60).for_each(|_| replay.record_tick(&mut arena));
    assert_eq!(play(&replay).unwrap().hash(), arena.hash());
}

#[test]
fn a_replay_names_the_first_tick_that_differs() {
    // The first two change only what is in the minds.
    let unrecorded = [Command::noise([1.0, 1.0], 0.1), Command::signal("unheard"), Command::reinforce("hares", 1)];
    for (command, at) in unrecorded.into_iter().zip([37, 61, 200]) {
        let mut arena = busy(1, 0);
        let mut replay = Replay::new(&arena);
        for tick in 0..320 {
            if tick == at {
                arena.apply(command.clone()).unwrap();
            }
            replay.record_tick(&mut arena);
        }
        assert_eq!(play(&replay).err(), Some(Error::Desync(at + 1)), "{command:?}");
    }
}

#[test]
fn a_large_replay_names_the_first_tick_on_which_a_body_differs() {
    let text = r#"Scenario(
        map: Open(40, 40), species: {"hare": ()},
        squads: [(name: "hares", team: "wild", species: "hare", count: 300, spread: 15, at: (20, 20))],
    )"#;
    let mut arena = Arena::new(&scenario(text), 1).unwrap();
    let mut replay = Replay::new(&arena);
    (0..20).for_each(|_| replay.record_tick(&mut arena));
    arena.apply(Command::control(arena.ai().squad("hares")[7], Controls::new([1.0, 0.0], [0.0, 1.0]))).unwrap();
    (0..20).for_each(|_| replay.record_tick(&mut arena));
    assert_eq!(play(&replay).err(), Some(Error::Desync(21)));
}
