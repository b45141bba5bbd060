//! `finally` runs once, on every way out.

use crate::tape::{Tape, load};
use critters::{Arena, Command, Order, Settings};

const GUARDED: &str = r#"Run("guarded", {"count": "inside", "by": 1})"#;

fn world(script: &str) -> String {
    format!(
        r#"map: Open(20, 10), facts: {{"inside": 0}}, own_facts: {{"outs": 0}}, statuses: {{"busy": ()}},
        behaviours: {{"guarded": (
            params: {{"count": Fact, "by": Number}},
            steps: [Add("$count", -1), Apply("busy"), Wait(2)],
            finally: [Add("$count", "$by"), Remove("busy"), Add("outs", 1), Signal("out")],
        )}},
        squads: [(name: "me", team: "a", species: "plodder", count: 3, at: (5, 5), script: [{script}])]"#
    )
}

/// Asserts that each entry has been matched by an exit, and each living member has had so many.
#[track_caller]
fn assert_tidy(arena: &Arena, outs: f32) {
    let ai = arena.ai();
    assert_eq!(ai.fact("inside").unwrap(), 0.0);
    for id in ai.squad("me") {
        assert_eq!((ai.statuses(*id).count(), ai.own_fact(*id, "outs").unwrap()), (0, outs));
    }
}

#[test]
fn it_runs_when_the_steps_end_or_are_cut_short_but_not_when_they_are_suspended() {
    for (script, said, outs) in [
        (GUARDED.to_owned(), "out@2", 1.0),
        (format!("Timeout(1, [{GUARDED}])"), "out@1", 1.0),
        (format!("Timeout(1, [Each([{GUARDED}])])"), "out@1 out@1 out@1", 1.0),
        (format!("With(rules: [(when: Clock(1), then: [Wait(1)])], steps: [{GUARDED}])"), "out@3", 1.0),
        (
            format!(
                "With(rules: [(when: Clock(1), then: [Wait(1)]), (when: Not(Clock(1)), then: [{GUARDED}])], steps: [Hold])"
            ),
            "out@1",
            1.0,
        ),
        (
            format!(r#"Timeout(1, [Do([{GUARDED}], finally: [Spawn(squad: "me", count: 0), Signal("outer")])])"#),
            "out@1 outer@1",
            1.0,
        ),
    ] {
        let tape = Tape::of(&load(&world(&script)), 1, 4.0);
        assert_eq!(tape.said(), said, "{script}");
        assert_tidy(&tape.arena, outs);
    }
}

#[test]
fn it_runs_for_those_who_die_or_get_other_orders_and_across_a_save_on_any_tick() {
    let split = format!("Split([(count: 1, steps: [{GUARDED}]), (steps: [Each([{GUARDED}])])])");
    for script in [GUARDED.to_owned(), format!("Each([{GUARDED}])"), split.clone()] {
        for fates in 0..27 {
            let mut arena = Arena::new(&load(&world(&script)), 1).unwrap();
            let members = arena.ai().squad("me").to_vec();
            let mut resumed = arena.clone();
            for tick in 0..90 {
                let nth = (tick / 10).min(3);
                let command = match (tick % 10, members.get(nth), fates / 3_u32.pow(nth as u32) % 3) {
                    (5, Some(id), 1) => Some(Command::kill(*id)),
                    (5, Some(id), 2) => Some(Command::order(&[*id], Order::hold())),
                    _ => None,
                };
                for each in [&mut arena, &mut resumed] {
                    command.iter().for_each(|command| each.apply(command.clone()).unwrap());
                }
                if tick < 30 && (5..8).contains(&(tick % 10)) {
                    resumed = Arena::from_bytes(&resumed.to_bytes(), &Settings::default()).unwrap();
                }
                arena.tick();
                resumed.tick();
            }
            assert_eq!(arena.hash(), resumed.hash(), "{script}, {fates}");
            if script == split {
                // A member who is called to another part leaves two.
                assert_eq!(arena.ai().fact("inside").unwrap(), 0.0);
                assert!(arena.ai().squad("me").iter().all(|id| arena.ai().statuses(*id).count() == 0));
            } else {
                assert_tidy(&arena, 1.0);
            }
        }
    }
}

#[test]
fn it_runs_when_an_edit_takes_its_step_away() {
    let mut arena = Arena::new(&load(&world(GUARDED)), 1).unwrap();
    (0..10).for_each(|_| arena.tick());
    assert_eq!(arena.ai().fact("inside").unwrap(), -1.0);
    arena.apply(Command::reload(load(&world("Hold")))).unwrap();
    arena.tick();
    assert_tidy(&arena, 1.0);
}
