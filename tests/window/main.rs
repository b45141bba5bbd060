//! Drives the real window with real input. Each test starts an Xvfb of its own, and needs xdotool and a Vulkan driver.
//!
//! `cargo test --release --test window -- --ignored --test-threads 1`

mod driver;
mod focus;
mod joining;
mod recordings;

use critters::{Arena, Settings};
use driver::{FIELD, Window};
use glam::{Vec2, vec2};
use std::fs;

#[test]
#[ignore = "needs Xvfb"]
fn a_boxed_pack_crosses_the_map_on_a_right_click() {
    let mut window = Window::open();
    let there = vec2(26.0, 4.0);
    window.select_pack();
    window.right_click(there);
    let status = window.until("the pack to arrive", |it| it.pack_rests_at(there));
    assert!(status.squad("mark")[0].at.distance(vec2(8.5, 10.5)) < 0.5);
    assert!(status.squad("ranger")[0].icon.is_none());
}

#[test]
#[ignore = "needs Xvfb"]
fn shift_queues_an_order() {
    let mut window = Window::open();
    let first = vec2(22.0, 9.0);
    let second = vec2(9.0, 3.0);
    window.select_pack();
    window.right_click(first);
    window.xdotool("keydown shift");
    window.right_click(second);
    window.xdotool("keyup shift");
    window.until("the pack to come back", |it| it.pack_rests_at(second));

    // A slow machine may draw no frame while the pack is at the first place, so the replay is checked instead.
    window.xdotool("key F6");
    let path = window.path("critters-1.replay");
    window.until("the replay", |_| path.exists());
    let replay = critters::Replay::load(&path, &Settings::default()).unwrap();
    let mut arena = replay.start().clone();
    let mut nearest = f32::MAX;
    while replay.advance(&mut arena).unwrap() {
        nearest = arena.fighters().map(|it| first.distance(it.location().position().into())).fold(nearest, f32::min);
    }
    assert!(nearest < 1.5, "it came no nearer than {nearest} to the first place");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gunner_hits_with_both_guns_looks_and_walks() {
    let mut window = Window::open();
    window.point_at(vec2(15.0, 10.0));
    window.until("the ranger to face the mark", |it| it.tick > 30);
    window.xdotool("key Tab");
    let status = window.until("first person", |it| it.facing.is_some());
    assert!(status.facing.unwrap().distance(Vec2::X) < 0.05, "{status:?}");
    window.xdotool("click 3");
    window.until("the bolt to hit", |it| it.squad("mark")[0].health == 0.8);
    window.xdotool("mousedown 1");
    let status = window.until("an instant shot to hit", |it| it.squad("mark")[0].health < 0.8);
    assert!(status.creatures.iter().all(|it| it.icon.is_none()));
    window.xdotool("mouseup 1 mousemove_relative -- -200 0");
    window.until("a turn to the left", |it| it.facing.unwrap().y < -0.2);
    window.xdotool("keydown w");
    window.until("a walk", |it| it.squad("ranger")[0].at.y < 10.0);
    window.xdotool("keyup w key Tab");
    window.until("the commander's view", |it| it.facing.is_none() && it.squad("mark")[0].icon.is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gunner_jumps_onto_a_ledge_and_crouches() {
    const LEDGE: &str = "v 0 0 0\nv 0 0 16\nv 26 0 16\nv 26 0 0\nf 1 2 3 4\n\
        v 8 1 0\nv 8 1 16\nv 26 1 16\nv 26 1 0\nf 5 6 7 8\nv 8 0 0\nv 8 0 16\nf 9 10 6 5\n";
    const MATCH: &str = r#"Scenario(
        map: File("ledge.obj"),
        gunner: "ranger",
        species: {"ranger": (height: 1.8), "mark": (speed: 0, height: 3)},
        squads: [
            (name: "ranger", team: "town", species: "ranger", at: (5, 8, 0)),
            (name: "mark", team: "wild", species: "mark", at: (24, 8, 1)),
        ],
    )"#;
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("ledge.obj"), LEDGE).unwrap();
    std::fs::write(dir.path().join("ledge.ron"), MATCH).unwrap();
    let mut window = Window::with(&["ledge.ron"], "1", dir);
    window.xdotool("key Tab");
    window.until("first person", |it| it.facing.is_some());
    window.xdotool("keydown w");
    let tick = window.until("a walk to the ledge", |it| it.squad("ranger")[0].at.x > 7.3).tick;
    let status = window.until("a second of pushing", |it| it.tick > tick + 30);
    assert!(status.squad("ranger")[0].at.x < 8.0 && !status.paused);
    window.xdotool("key space");
    window.until("a landing on top", |it| it.squad("ranger")[0].at.x > 9.0 && it.squad("ranger")[0].height == 1.0);
    window.xdotool("keyup w keydown c");
    window.until("a crouch", |it| it.squad("ranger")[0].eye_height < 1.1);
    window.xdotool("keyup c key p");
    window.until("a pause", |it| it.paused);
    window.xdotool("key p");
    window.until("standing up", |it| it.squad("ranger")[0].eye_height > 1.5);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pack_is_ordered_upstairs_and_shot_at_from_below() {
    const BALCONY: &str = "v 0 0 0\nv 0 0 16\nv 26 0 16\nv 26 0 0\nf 1 2 3 4\n\
        v 14 3 1\nv 14 3 4\nv 24 3 4\nv 24 3 1\nf 5 6 7 8\nv 8 0 1\nv 8 0 4\nf 9 10 6 5\n";
    const MATCH: &str = r#"Scenario(
        map: File("balcony.obj"),
        gunner: "ranger",
        species: {"runner": (speed: 6, health: 500, height: 1.6), "ranger": (height: 1.8, weapon: (damage: 10, cooldown: 0.3, range: 20))},
        squads: [
            (name: "pack", team: "wild", species: "runner", count: 4, at: (4, 4), stance: Passive),
            (name: "ranger", team: "town", species: "ranger", at: (20, 13), stance: Passive, script: [Face(place: (20, 3, 3))]),
        ],
    )"#;
    let dir = tempfile::tempdir().unwrap();
    let there = vec2(20.0, 3.0);
    fs::write(dir.path().join("balcony.obj"), BALCONY).unwrap();
    fs::write(dir.path().join("match.ron"), MATCH).unwrap();
    let mut window = Window::with(&["match.ron"], "1", dir);
    window.select_pack();
    for (key, storey, height) in [("Next", 0, 0.0), ("Prior", 1, 3.0)] {
        window.xdotool(&format!("key {key}"));
        window.until("the storey", |it| it.storey == Some(storey));
        window.right_click(there);
        window.until("the pack to arrive", |it| {
            it.pack_is_at(there) && it.squad("pack").iter().all(|it| it.height == height)
        });
    }
    window.until("the pack to rest", |it| it.pack_rests_at(there));
    window.xdotool("key Tab");
    let mut status = window.until("first person", |it| it.pitch.is_some());
    // The mouse is raised until the crosshair is on their chests.
    while let Some(pitch) = status.pitch.filter(|pitch| *pitch < 0.23) {
        window.xdotool("mousemove_relative -- 0 -6");
        status = window.until("a higher aim", |it| it.pitch > Some(pitch));
    }
    window.xdotool("mousedown 1");
    let status = window.until("a hit", |it| it.squad("pack").iter().any(|it| it.health < 1.0));
    assert_eq!(status.squad("ranger")[0].height, 0.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rewound_match_goes_on_with_an_edited_file() {
    let mut window = Window::open();
    let there = vec2(26.0, 4.0);
    window.select_pack();
    window.right_click(there);
    window.until("the pack to arrive", |it| it.pack_rests_at(there) && it.tick > 200);
    window.xdotool("key space");
    let paused = window.until("a pause", |it| it.paused);
    window.xdotool("key comma");
    window.until("five seconds back", |it| it.tick == paused.tick - 150 && it.end == paused.end);

    // The timeline lies just under the map. It is dragged to its start.
    let under = paused.view[1].y + 16.0;
    window.point_at_pixel(vec2(140.0, under));
    window.xdotool("mousedown 1");
    window.until("the timeline to be gripped", |it| it.tick != paused.tick - 150);
    window.point_at_pixel(vec2(20.0, under));
    window.until("the start", |it| it.tick == 0 && it.pack_is_at(vec2(4.0, 4.0)));
    window.xdotool("mouseup 1");

    fs::write(window.path("field.ron"), FIELD.replace("speed: 6", "sped: 6")).unwrap();
    let broken = window.until("the diagnostic", |it| it.diagnostic.as_ref().is_some_and(|text| text.contains("sped")));
    assert!(broken.diagnostic.unwrap().contains("field.ron:18:") && broken.end == paused.end);
    fs::write(window.path("field.ron"), FIELD.replace("at: (4, 4),", "at: (4, 4), script: [Move(to: (10, 2))],"))
        .unwrap();
    window.until("the reload", |it| it.diagnostic.is_none() && it.end == 0);
    window.xdotool("key space");
    window.until("the new script", |it| it.pack_rests_at(vec2(10.0, 2.0)));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_same_cell_is_hit_at_another_scale_size_and_zoom() {
    let mut window = Window::with(&["field.ron"], "1.5", tempfile::tempdir().unwrap());
    window.xdotool(&format!("windowsize {} 1440 900", window.id));
    let whole = window.until("the new size", |it| it.view[1].x == 1440.0);
    window.point_at(vec2(8.5, 10.5));
    window.xdotool("click 4");
    window.until("the zoom", |it| it.cell > whole.cell * 1.1);
    window.xdotool("mousedown 1 mousemove_relative 3 0 mouseup 1");
    window.until("a drifting click to select", |it| it.squad("mark")[0].selected);
    window.right_click(vec2(20.5, 5.5));
    window.until("it to stand in that cell", |it| {
        let mark = it.squad("mark")[0];
        mark.at.floor() == vec2(20.0, 5.0) && mark.icon.as_deref() == Some("Idle")
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn saves_replays_and_screenshots_are_written_and_open_again() {
    let mut window = Window::open();
    let there = vec2(11.0, 4.0);
    window.select_pack();
    window.right_click(there);
    window.until("the pack to arrive", |it| it.pack_rests_at(there));
    window.xdotool("key F5 F6 F12");
    let picture = window.path("critters-1.png");
    window.until("the screenshot", |_| fs::read(&picture).is_ok_and(|png| png.ends_with(b"IEND\xaeB`\x82")));
    let saved = Arena::load(window.path("critters-quick.save"), &Settings::default()).unwrap().ticks();
    window.xdotool("key F8");
    window.until("a restart", |it| it.pack_is_at(vec2(4.0, 4.0)));
    window.xdotool("key F9");
    window.until("the quick load", |it| it.pack_is_at(there) && it.tick >= saved);

    window.xdotool("key F2 ctrl+1 space");
    window.until("a pause", |it| it.paused);
    fs::write(window.path("field.ron"), FIELD.replace("speed: 6", "speed: 7")).unwrap();
    window.until("the reload", |it| it.notice.as_ref().is_some_and(|it| it.contains("Reloaded")));
    window.xdotool("key F9 1");
    let status = window.until("the group", |it| it.tick == saved && it.squad("pack")[0].selected);
    assert!(status.paused && status.notice.unwrap().contains("applied the edits"));

    let mut window = window.reopen(&["critters-quick.save", "--paused"]);
    window.until("the save", |it| it.pack_is_at(there) && it.tick == saved);
    let mut window = window.reopen(&["critters-1.replay", "--paused"]);
    window.until("the replay's start", |it| it.pack_is_at(vec2(4.0, 4.0)) && it.end >= saved);
    window.xdotool("key space");
    window.until("the replayed order", |it| it.pack_rests_at(there));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_default_match_opens_with_rebound_keys() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("mine.ron"), "Keys(switch_side: [KeyQ])").unwrap();
    let mut window = Window::with(&["--keys", "mine.ron"], "1", dir);
    window.until("the packs", |it| it.squad("spitters").iter().all(|it| it.icon.is_some()));
    window.xdotool("key q");
    window.until("first person", |it| it.facing.is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn two_players_hurt_each_other_and_agree_on_the_state() {
    const DUEL: &str = r#"Scenario(
        map: Open(30, 12),
        gunner: "ranger",
        species: {
            "runner": (speed: 6, health: 9000, height: 1.8, radius: 0.5, weapon: (damage: 1, cooldown: 1, range: 0.3)),
            "ranger": (health: 9000, weapon: (damage: 10, cooldown: 0.2, range: 20)),
        },
        squads: [
            (name: "pack", team: "wild", species: "runner", count: 4, at: (4, 4), stance: Passive),
            (name: "ranger", team: "town", species: "ranger", at: (11, 4), stance: Passive),
        ],
    )"#;
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("duel.ron"), DUEL).unwrap();
    let mut commander = Window::with(&["duel.ron", "--host", "127.0.0.1:0"], "1", dir);
    let address = commander.until("the host to listen", |it| it.host.is_some()).host.unwrap();
    let mut gunner = Window::with(&["--join", &address], "1", tempfile::tempdir().unwrap());
    let status = gunner.until("the match to begin", |it| it.tick > 10 && it.facing.is_some());
    assert!(status.squad("pack").iter().all(|it| it.icon.is_none()));

    commander.select_pack();
    commander.right_click(vec2(11.0, 4.0));
    gunner.until("a bite", |it| it.squad("ranger")[0].health < 1.0);
    gunner.xdotool("mousedown 1 keydown Left");
    let hit = commander.until("a hit", |it| it.squad("pack").iter().any(|it| it.health < 1.0));
    gunner.xdotool("mouseup 1 keyup Left");

    let hashes = commander.until("a later hash", |it| it.hashes.iter().any(|(tick, _)| *tick > hit.tick)).hashes;
    let (tick, hash) = *hashes.iter().max().unwrap();
    let theirs = gunner.until("the hash of that tick", |it| it.hashes.iter().any(|it| it.0 == tick)).hashes;
    assert!(theirs.contains(&(tick, hash)), "{hashes:?} and {theirs:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn play_pauses_when_a_marked_step_starts_again() {
    let dir = tempfile::tempdir().unwrap();
    let rounds = "at: (4, 4), script: [Loop([\nMove(to: (10, 4)),\nMove(to: (4, 4)),\n])],";
    fs::write(dir.path().join("rounds.ron"), FIELD.replace("at: (4, 4),", rounds)).unwrap();
    let mut window = Window::with(&["rounds.ron", "--paused"], "1", dir);
    window.select_pack();
    window.xdotool("key period");
    window.until("a tick", |it| it.tick == 1);
    window.xdotool("key k");
    window.until("the breakpoint", |it| it.notice.as_ref().is_some_and(|it| it.contains("will pause")));
    window.xdotool("key space");
    let status = window.until("the next round", |it| it.paused && it.tick > 1);
    assert!(status.pack_is_at(vec2(4.0, 4.0)) && status.tick > 45, "{status:?}");
    assert!(status.notice.unwrap().contains("rounds.ron:23"));
}

#[test]
#[ignore = "needs Xvfb"]
fn pokes_move_and_kill_and_are_recorded() {
    let mut window = Window::open();
    let there = vec2(6.5, 8.5);
    window.point_at(vec2(8.5, 10.5));
    window.xdotool("click 1");
    let narrow = window.until("the selection", |it| it.squad("mark")[0].selected).view[1].x;
    window.xdotool("key m");
    window.until("the debugger", |it| it.view[1].x < narrow);
    window.point_at(there);
    window.xdotool("click 1");
    window.until("the move", |it| it.squad("mark")[0].at.distance(there) < 0.2);
    window.xdotool("key Delete");
    window.until("its death", |it| it.creatures.iter().all(|it| it.squad != "mark"));

    window.xdotool("key F6");
    let path = window.path("critters-1.replay");
    window.until("the replay", |_| path.exists());
    let replay = critters::Replay::load(&path, &Settings::default()).unwrap();
    let mut arena = replay.start().clone();
    while replay.advance(&mut arena).unwrap() {}
    assert_eq!((arena.ai().squad("mark").len(), arena.ai().squad("pack").len()), (0, 4));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_too_large_to_open_at_once_grows_to_its_size() {
    let mut window = Window::with(&["field.ron", "--size", "1700x600"], "1", tempfile::tempdir().unwrap());
    window.until("the whole width", |it| it.view[1].x == 1700.0);
}

#[test]
fn the_status_file_replaces_no_other_file() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("field.ron"), FIELD).unwrap();
    let mut viewer = std::process::Command::new(env!("CARGO_BIN_EXE_critters"));
    viewer.args(["play", "field.ron", "--status", "./field.ron"]).current_dir(&dir);
    let output = viewer.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("not a status file"), "{output:?}");
    assert_eq!(fs::read_to_string(dir.path().join("field.ron")).unwrap(), FIELD);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "runs with the other window tests"]
fn without_a_display_it_points_to_run() {
    let mut viewer = std::process::Command::new(env!("CARGO_BIN_EXE_critters"));
    let output =
        viewer.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("no display") && said.contains("critters run"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}
