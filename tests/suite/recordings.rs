//! Recordings: what they hold, how large they are, and what becomes of damaged ones.

use crate::tape::{list, load};
use critters::recording::{NoteKind, Patch};
use critters::{Arena, Loader, Location, Recorder, Recording};
use rand::{RngExt, SeedableRng};

const HUNT: &str = r#"Scenario(
    map: Rows(["............", "......#.....", "......#.....", "............"]),
    facts: {"night": 1}, doors: {"gate": (from: (9, 3), to: (9, 3), open: true)}, timeline: [(time: 2, close: "gate")],
    species: {"wolf": (weapon: (damage: 30, cooldown: 0.5, range: 0.3)), "hare": (speed: 0, health: 50)},
    squads: [
        (name: "pack", team: "a", species: "wolf", at: (1.5, 1.5), script: [
            Say("<go>"), // a secret remark
            Attack(squad: "prey"),
        ]),
        (name: "prey", team: "b", species: "hare", at: (10.5, 1.5)),
    ],
)"#;

fn hunt() -> Arena {
    let path = "/home/someone/game/hunt.ron";
    Arena::new(&Loader::in_memory().add(path, HUNT).scenario(path).unwrap(), 1).unwrap()
}

fn record(arena: &mut Arena, recorder: &mut Recorder, ticks: u32) {
    for _ in 0..ticks {
        arena.tick();
        recorder.record(arena.ai(), arena.terrain()).unwrap();
    }
}

fn recorded(mut arena: Arena, ring: f32, ticks: u32) -> Vec<u8> {
    let mut recorder = Recorder::ring(ring).unwrap();
    record(&mut arena, &mut recorder, ticks);
    recorder.to_bytes().unwrap()
}

fn is_walkable(recording: &Recording, time: u32, at: [f32; 2]) -> bool {
    recording.ground(time).iter().any(|patch| {
        let [column, row] = [0, 1].map(|axis| (at[axis] - patch.corner().position()[axis]) / Patch::TILE);
        column >= 0.0 && row >= 0.0 && patch.is_walkable(column as usize, row as usize)
    })
}

#[test]
fn a_recording_holds_bodies_scores_lines_events_and_ground_but_no_paths() {
    let (mut arena, mut recorder) = (hunt(), Recorder::ring(60.0).unwrap());
    record(&mut arena, &mut recorder, 31);
    let wolf = arena.fighters().next().unwrap().clone();
    recorder.mark("here");
    record(&mut arena, &mut recorder, 209);
    let bytes = recorder.to_bytes().unwrap();
    for private in ["someone", "secret"] {
        assert!(!String::from_utf8_lossy(&bytes).contains(private));
    }
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!((recording.times(), recording.len(), recording.is_cut_short()), (0..=237, 8, false));

    let second = recording.second(1).unwrap();
    let body = &second.frames[0].bodies[0];
    assert!(body.at.location().distance_to(Location::new(wolf.location().position(), 0.0)) < 0.01);
    assert!(crate::tape::distance(body.facing(), wolf.facing()) < 0.03);
    assert_eq!([body.species, body.squad, body.goal.unwrap()].map(|it| &recording[it]), ["wolf", "pack", "attack"]);
    assert_eq!((&recording[second.facts[0].0], second.facts[0].1), ("night", 1.0));
    let thought = second.thoughts.iter().find(|it| it.id == wolf.id()).unwrap();
    assert!(thought.goals[0].is_top && thought.goals[0].score > 0.0);
    let line = thought.steps[0].line.unwrap();
    assert_eq!((&recording[line.file], recording.line(line).trim()), ("hunt.ron", r#"Attack(squad: "prey"),"#));
    assert_eq!(recording.second(7).unwrap().frames[0].bodies.len(), 1);

    let words = Vec::from_iter(recording.notes().iter().filter_map(|note| match note.kind {
        NoteKind::Said(text) | NoteKind::Mark(text) | NoteKind::Switch(_, _, text) => {
            Some((note.time, &recording[text]))
        }
        _ => None,
    }));
    assert!([(0, "<go>"), (0, "an order said so"), (31, "here")].iter().all(|it| words.contains(it)), "{words:?}");
    assert!(is_walkable(&recording, 0, [5.7, 1.2]) && !is_walkable(&recording, 0, [6.2, 1.2]));
    assert!(is_walkable(&recording, 0, [9.2, 3.2]) && !is_walkable(&recording, 237, [9.2, 3.2]));
}

#[test]
fn a_ring_keeps_its_last_seconds_with_the_names_and_ground_of_earlier_ones() {
    let recording = Recording::from_bytes(&recorded(hunt(), 2.0, 600)).unwrap();
    assert_eq!(recording.times(), 540..=597);
    assert_eq!(&recording[recording.second(0).unwrap().frames[0].bodies[0].species], "wolf");
    assert!(is_walkable(&recording, 540, [5.7, 1.2]) && !is_walkable(&recording, 540, [9.2, 3.2]));
}

#[test]
fn time_goes_on_across_a_rollback() {
    let (mut arena, mut recorder) = (hunt(), Recorder::ring(9.0).unwrap());
    let start = arena.clone();
    record(&mut arena, &mut recorder, 30);
    record(&mut start.clone(), &mut recorder, 30);
    let frame = Recording::from_bytes(&recorder.to_bytes().unwrap()).unwrap().second(1).unwrap().frames.remove(0);
    assert_eq!((frame.time, frame.tick), (30, 1));
}

#[test]
fn a_file_opens_up_to_where_it_is_cut_and_damage_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.recording");
    let mut recorder = Recorder::to_file(&path).unwrap();
    record(&mut hunt(), &mut recorder, 100);
    assert_eq!(Recording::load(&path).unwrap().len(), 3);
    drop(recorder);
    let bytes = std::fs::read(&path).unwrap();
    let lengths = Vec::from_iter((0..=bytes.len()).map(|end| match Recording::from_bytes(&bytes[..end]) {
        Ok(recording) => recording.len(),
        Err(why) => why.to_string().find("cut short").map(|_| 0).unwrap(),
    }));
    assert!(lengths.is_sorted() && lengths[bytes.len() - 1..] == [3, 4]);
    for nth in (0..bytes.len()).filter(|nth| !(16..20).contains(nth)) {
        let mut damaged = bytes.clone();
        damaged[nth] ^= 4;
        assert!(Recording::from_bytes(&damaged).is_err(), "byte {nth}");
    }
    let refusal = Recording::from_bytes(&hunt().to_bytes()).unwrap_err().to_string();
    assert_eq!(refusal, "this is a saved match, not a recording");
}

/// Changes a byte of a chunk's content, and mends its checksum.
fn forge(bytes: &[u8], rng: &mut impl RngExt) -> Vec<u8> {
    let (mut bytes, mut start) = (bytes.to_vec(), 20);
    let length = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    for _ in 0..rng.random_range(1..4) {
        start += 16 + length(&bytes, start);
    }
    let content = start + 16..start + 16 + length(&bytes, start);
    bytes[rng.random_range(content.clone())] = rng.random();
    let hash = xxhash_rust::xxh3::xxh3_64(&bytes[content]);
    bytes[start + 8..start + 16].copy_from_slice(&hash.to_le_bytes());
    bytes
}

#[test]
fn a_forged_recording_is_refused_or_can_be_read_all_through() {
    let (bytes, mut rng) = (recorded(hunt(), 9.0, 100), rand_pcg::Pcg32::seed_from_u64(1));
    let accepted = Vec::from_iter((0..3000).filter_map(|_| Recording::from_bytes(&forge(&bytes, &mut rng)).ok()));
    assert!((300..2700).contains(&accepted.len()), "{}", accepted.len());
    for recording in accepted {
        let frames = Vec::from_iter((0..recording.len()).flat_map(|number| recording.second(number).unwrap().frames));
        assert!(
            frames.is_sorted_by(|a, b| a.time < b.time) && frames.iter().all(|it| recording.times().contains(&it.time))
        );
    }
}

#[test]
fn a_minute_of_200_fighters_takes_under_5_mb_and_changes_nothing() {
    let squad = |nth: u32| {
        let (team, x, y) = (nth % 2, 10 + 14 * (nth % 2), 8 + 14 * (nth / 2));
        format!(
            r#"(name: "{nth}", team: "{team}", species: "soldier", count: 20, at: ({x}, {y}), script: [Run("patrol", {{"route": [(10, {y}), (24, {y})]}})])"#
        )
    };
    let species =
        r#"{"soldier": (health: 1000000, weapon: (damage: 10, cooldown: 1, range: 7, projectile_speed: 20))}"#;
    let mut arena =
        Arena::new(&load(&format!("map: Open(36, 72), species: {species}, squads: [{}]", list(10, squad))), 1).unwrap();
    let (mut unwatched, mut recorder) = (arena.clone(), Recorder::ring(60.0).unwrap());
    record(&mut arena, &mut recorder, 1800);
    (0..1800).for_each(|_| unwatched.tick());
    assert_eq!(arena.hash(), unwatched.hash());
    let size = recorder.to_bytes().unwrap().len();
    assert!(size < 5_000_000, "{size}");
}

#[cfg(feature = "cli")]
#[test]
fn run_sums_a_recording_up_and_draws_it() {
    let project = crate::cli::Project::new();
    let bytes = recorded(hunt(), 60.0, 300);
    std::fs::write(project.path("a.recording"), &bytes[..bytes.len() - 30]).unwrap();
    let output = project.run(0, "run a.recording --picture a.svg");
    assert!(output.err.contains("cut short") && output.out.contains("hunt.ron:8: a step started"), "{}", output.out);
    assert!(project.read("a.svg").contains("&lt;go&gt;") && project.read("a.svg").contains("pack 0"));
    assert_eq!(project.run(0, "run a.recording --json").json()["alive"], serde_json::json!({"pack": 1, "prey": 0}));
    assert_eq!(project.run(0, "run a.recording --json --seconds 1").json()["alive"]["prey"], 1);
    assert!(project.run(1, "run a.recording --picture a.recording").err.contains("not written over"));
    assert!(project.run(1, "run a.recording --save b").err.contains("cannot be played on"));
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let recording = Recording::from_bytes(include_bytes!("../formats/siege_v1.recording")).unwrap();
    let second = recording.second(3).unwrap();
    let species = Vec::from_iter(second.frames[0].bodies.iter().map(|body| &recording[body.species]));
    assert!(recording.len() == 20 && ["ranger", "biter", "wasp", "wall"].iter().all(|name| species.contains(name)));
    let mut lines = second.thoughts.iter().flat_map(|thought| &thought.steps).filter_map(|step| step.line);
    assert!(lines.any(|line| recording.line(line).contains("Loop([")));
}
