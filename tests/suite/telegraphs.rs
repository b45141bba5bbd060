//! Cones, lines, circles and charges.

use crate::tape::{Tape, assert_in, load, loader, rows, tapes};
use critters::{AreaShape, Arena};

/// A boss at (10, 10) uses an ability toward (15, 10), with a rock at each of some places.
fn among_rocks(map: &str, ability: &str, rocks: &[[f32; 2]]) -> String {
    let rock =
        |(nth, [x, y]): (usize, &[f32; 2])| format!(r#"(name: "{nth}", team: "b", species: "rock", at: ({x}, {y})),"#);
    format!(
        r#"{map}, statuses: {{"dazed": (stunned: true)}},
        species: {{"boss": (extends: "plodder", abilities: {{"it": (target: Enemy, cooldown: 60, weight: 0, {ability})}})}},
        squads: [
            (name: "boss", team: "a", species: "boss", at: (10, 10), stance: Passive, script: [
                Use(ability: "it", place: (15, 10)), If(Has("dazed"), [Signal("dazed")]), Signal("done"),
            ]),
            (name: "friend", team: "a", species: "rock", at: (12, 10.9)),
            {}
        ]"#,
        rocks.iter().enumerate().map(rock).collect::<String>()
    )
}

fn harms(tape: &Tape, count: usize) -> Vec<f32> {
    assert_eq!(tape.harm("friend"), 0.0);
    (0..count).map(|nth| tape.harm(&nth.to_string())).collect()
}

#[test]
fn each_shape_reaches_the_enemies_in_it_that_no_wall_shields() {
    let rocks = [[14.0, 10.0], [14.0, 12.5], [7.0, 10.0], [17.5, 10.0], [14.5, 7.5]];
    let map = rows(30, 20, |x, y| if (x, y) == (13, 8) { '#' } else { '.' });
    for (shape, wanted) in [("Line(1)", [1, 0, 0, 0, 0]), ("Cone(90)", [1, 1, 0, 0, 0]), ("Circle", [1, 1, 1, 0, 0])] {
        let fields = among_rocks(&map, &format!("shape: {shape}, range: 6, windup: 0.5, effects: [Damage(1)]"), &rocks);
        assert_eq!(harms(&tapes(2.0, &fields).next().unwrap(), 5), wanted.map(|it| it as f32), "{shape}");
    }
}

#[test]
fn a_game_is_told_the_shape_until_it_goes_off_or_a_stun_breaks_it() {
    let fields =
        among_rocks("map: Open(30, 20)", "shape: Cone(60), range: 6, windup: 1, effects: [Damage(1)]", &[[14.0, 10.0]]);
    let mut arena = Arena::new(&load(&fields), 1).unwrap();
    (0..16).for_each(|_| arena.tick());
    let [it] = arena.rules().telegraphs(arena.ai()).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (it.ability, it.region.shape(), it.region.direction(), it.region.reach()),
        ("it", AreaShape::Cone(60.0), [1.0, 0.0], 6.35)
    );
    assert_eq!((it.elapsed, it.left), (0.5, 0.5));
    arena.apply(critters::Command::inflict(it.by, &[critters::AbilityEffect::Stun(0.1)])).unwrap();
    (0..2).for_each(|_| arena.tick());
    assert_eq!(arena.rules().telegraphs(arena.ai()).count(), 0);
    (0..60).for_each(|_| arena.tick());
    assert_eq!(arena.fighter(arena.ai().squad("0")[0]).unwrap().health(), 1e6);
}

#[test]
fn a_charge_runs_its_whole_line_and_hits_each_in_it_once() {
    let charge = r#"shape: Line(1), range: 12, windup: 0.3, effects: [Dash(speed: 14, on_wall: [Apply("dazed", 2)]), Damage(5)]"#;
    let rocks = [[13.0, 10.0], [20.0, 10.6], [17.0, 12.0]];
    for (wall, end, wanted, said) in [(99, 22.0, [5.0, 5.0, 0.0], "done"), (18, 17.6, [5.0, 0.0, 0.0], "dazed done")] {
        let map = rows(30, 20, |x, _| if x == wall { '#' } else { '.' });
        let tape = tapes(3.0, &among_rocks(&map, charge, &rocks)).next().unwrap();
        assert_eq!((harms(&tape, 3), tape.words()), (wanted.to_vec(), said.to_owned()));
        assert_in(tape.one("boss", 3.0).at[0], end - 0.3..=end + 0.1);
    }
}

#[test]
fn creatures_step_out_of_every_shape_that_they_have_time_for() {
    for (shape, range, species) in [
        ("Cone(70)", 7.0, "shooter"),
        ("Line(2)", 9.0, "shooter"),
        ("Cone(120)", 3.0, "biter"),
        ("Circle", 2.0, "biter"),
    ] {
        let fields = format!(
            r#"map: Open(40, 30),
            species: {{"boss": (extends: "rock", abilities: {{"it": (target: Enemy, shape: {shape}, range: {range}, windup: 1.3, cooldown: 3, effects: [Damage(1)])}})}},
            squads: [
                (name: "boss", team: "a", species: "boss", at: (20, 15)),
                (name: "us", team: "b", species: "{species}", count: 3, at: (12, 15), script: [Attack(squad: "boss")]),
            ]"#
        );
        let (uses, hits) = tapes(20.0, &fields).fold((0, 0.0), |sum, tape| {
            assert!(tape.harm("boss") > 200.0, "they fight on");
            (sum.0 + tape.uses_of("it").len(), sum.1 + tape.harm("us"))
        });
        assert!(uses >= 30 && hits <= 0.15 * uses as f32, "{hits} hits in {uses} uses of {shape}");
    }
}

#[test]
fn an_area_that_hurts_only_friends_gets_a_warning() {
    let warnings = |ability: &str| {
        let mut loader =
            loader(&format!(r#"map: Open(9, 9), species: {{"a": (abilities: {{"it": (cooldown: 1, {ability})}})}}"#));
        loader.scenario("case.ron").unwrap();
        loader.warnings().to_string()
    };
    assert!(warnings("target: Own, area: 3, effects: [Damage(9), Die]").contains("hurts only friends"));
    assert_eq!(warnings("target: Own, area: 3, effects: [Damage(1), Heal(9)]"), "");
    assert_eq!(warnings("target: Enemy, shape: Circle, range: 3, effects: [Damage(9)]"), "");
}
