//! Mistakes in files whose errors have to name their cause.

use critters::Bestiary;

/// The message and the help of the one error that a species has.
fn only_error(species: &str) -> (String, String) {
    let errors = format!(r#"Bestiary(species: {{"ant": ({species})}})"#).parse::<Bestiary>().unwrap_err();
    let [error] = errors.iter().collect::<Vec<_>>()[..] else { panic!("not one error: {errors}") };
    (error.message().to_owned(), error.help().unwrap_or_default().to_owned())
}

#[test]
fn a_reversed_range_is_told_which_end_comes_first() {
    let (message, help) = only_error("character: (leg_time: (1, 0.5))");
    assert_eq!((&*message, &*help), ("`leg_time` must have the smaller number first", "write `(0.5, 1)`"));
    let (message, help) = only_error("weapon: (damage: 1, cooldown: 1, range: 7, best_range: (6, 4))");
    assert_eq!((&*message, &*help), ("`best_range` must have the smaller number first", "write `(4, 6)`"));
    assert!(r#"Bestiary(species: {"ant": (character: (leg_time: (1, 1)))})"#.parse::<Bestiary>().is_ok());
}

#[test]
fn a_number_in_place_of_an_effect_is_refused() {
    let (message, _) = only_error("weapon: (damage: 1, cooldown: 1, range: 7, effects: [5])");
    assert_eq!(message, "expected the name of an effect");
}

#[cfg(feature = "navmesh")]
#[test]
fn a_skip_that_leaves_nothing_of_a_level_is_blamed() {
    let error = |obj: &str| {
        let options = critters::LevelOptions::default().skip(["F*"]);
        critters::Loader::in_memory().add("a.obj", obj).level_with("a.obj", &options).unwrap_err().to_string()
    };
    let blame = "no triangles besides those that `skip` leaves out";
    assert!(error("o Floor\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n").contains(blame));
    let empty = error("# nothing\n");
    assert!(empty.contains("no triangles") && !empty.contains(blame), "{empty}");
}
