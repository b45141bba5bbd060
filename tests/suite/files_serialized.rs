//! Every spelling that RON's grammar allows loads, and so does what serde writes for our types.

use crate::files::{assert_one, loader};
use critters::{
    Arena, Bestiary, Command, Condition, Diagnostics, Effect, Grid, Link, Loader, Location, Order, Scenario, Species,
    Stance, Terrain,
};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::Read;

const BEASTS: &str = r#"Bestiary(
    facts: {"night": 1}, own_facts: {"fear": 0}, actions: {"dig": 2}, goal_kinds: ["hack"],
    species: {"bat": (), "all": (
        height: 1.1, give_up: 20, look: "a \"big\" one", tags: ["big"], links: ["drop"], prefers: {"bat": 2},
        variation: (speed: 0.1), tactics: [Kite], goals: {"attack": (weight: 2, curve: [(0, 1), (3, 0.1)])},
        weapon: (damage: 5, cooldown: 1, range: 7, best_range: (4, 6), projectile_speed: 20, charges: 3, aim: Direct),
        abilities: {
            "brood": (target: Own, cooldown: 2, effects: [Spawn("bat", up_to: 4), Custom("glow", help: 3)], when: Hit),
            "leap": (target: Enemy, cooldown: 4, range: 8, effects: [Dash(speed: 16), Slow(speed: 0.5, seconds: 1)],
                     when: All([Sees(within: 5), Not(At(around: (1, 2), radius: 3)), Above("night", 0)])),
        },
        on_death: (area: 2, effects: [Damage(9)]),
    )},
    behaviours: {"nap": (params: {"long": Number}, defaults: {"long": 2}, steps: [Wait("$long")])},
)"#;

/// Serializes a value in each of the `ron` crate's configurations, and lets `wrap` put each text into a file. Any
/// `#![enable]` header stays at the top of the file.
fn written(value: &impl Serialize, wrap: impl Fn(&str) -> String) -> Vec<String> {
    let mut texts = vec![ron::to_string(value).unwrap()];
    for bits in 0..=Extensions::all().bits() {
        let config = PrettyConfig::new().extensions(Extensions::from_bits_truncate(bits));
        texts.push(ron::ser::to_string_pretty(value, config).unwrap());
    }
    let odd = PrettyConfig::new().struct_names(true).number_suffixes(true).enumerate_arrays(true).escape_strings(false);
    texts.push(ron::ser::to_string_pretty(value, odd).unwrap());
    let whole = |text: &String| {
        let header: usize = text.split_inclusive('\n').take_while(|line| line.starts_with("#!")).map(str::len).sum();
        text[..header].to_owned() + &wrap(&text[header..])
    };
    texts.iter().map(whole).collect()
}

/// Loads a bestiary, and asserts that it has no warnings.
fn bestiary(text: &str) -> Bestiary {
    let mut files = loader(&[("b.ron", text)]);
    let bestiary = files.bestiary("b.ron").unwrap();
    assert!(files.warnings().is_empty(), "{}", files.warnings());
    bestiary
}

fn species(fields: &str) -> (Species, Diagnostics) {
    let base = r#""base": (speed: 7, look: "fur", tags: ["a"], give_up: 30)"#;
    let mut files = loader(&[("b.ron", &format!(r#"(species: {{{base}, "it": {fields}}})"#))]);
    (files.bestiary("b.ron").unwrap().species("it").unwrap().clone(), files.warnings().clone())
}

fn text(value: &impl Serialize) -> String {
    ron::to_string(value).unwrap()
}

/// A hash of everything in a scenario that can change a match.
fn state(scenario: &Scenario) -> u64 {
    Arena::new(scenario, 1).unwrap().hash()
}

#[test]
fn a_serialized_species_loads_back() {
    let (beasts, shipped) = (bestiary(BEASTS), Loader::embedded().bestiary("bestiary.ron").unwrap());
    for species in [beasts.species("all").unwrap(), shipped.species("wolf").unwrap(), &Species::default()] {
        let wrap = |it: &str| format!(r#"(facts: {{"night": 0}}, species: {{"bat": (), "it": {it}}})"#);
        for file in written(species, wrap) {
            assert_eq!(bestiary(&file).species("it"), Some(species), "{file}");
        }
    }
}

#[test]
fn a_serialized_bestiary_loads_back() {
    let beasts = bestiary(BEASTS);
    for file in written(&beasts, str::to_owned) {
        assert_eq!(text(&bestiary(&file)), text(&beasts));
        assert_eq!(bestiary(&file).species("all"), beasts.species("all"));
    }
}

#[test]
fn serialized_orders_and_conditions_load_back() {
    let order: Order =
        r#"[Move(to: (1, 2, 3)), Until(Calm(2), [Attack(tag: "a"), Run("guard", {"post": Here})])]"#.parse().unwrap();
    for order in [order, Order::move_to([1.0, 2.0])] {
        for file in written(&order, str::to_owned) {
            assert_eq!(text(&file.parse::<Order>().unwrap()), text(&order), "{file}");
        }
    }
    for condition in ["Hit", "Any([Sees, EnemyWithin(2)])"].map(|it| it.parse::<Condition>().unwrap()) {
        for file in written(&condition, str::to_owned) {
            assert_eq!(text(&file.parse::<Condition>().unwrap()), text(&condition), "{file}");
        }
    }
}

#[test]
fn serialized_parts_of_a_scenario_load_back() {
    /// Asserts that a scenario is the same whether the `@` in `fields` is replaced by `value` or by `by_hand`.
    fn check(value: &impl Serialize, by_hand: &str, fields: &str) {
        let wrap = |it: &str| format!(r#"(map: Open(9, 9), species: {{"a": ()}}, {})"#, fields.replace('@', it));
        let plan = |file: &str| state(&file.parse().unwrap());
        for file in written(value, wrap) {
            assert_eq!(plan(&file), plan(&wrap(by_hand)), "{file}");
        }
    }
    check(&Location::from([1.5, 2.5]), "(1.5, 2.5)", r#"places: {"den": @}"#);
    check(
        &Link::new([1.5, 1.5], [4.5, 4.5], "hop"),
        r#"(from: (1.5, 1.5), to: (4.5, 4.5), kind: "hop")"#,
        "links: [@]",
    );
    check(&Effect::Heal(3.0), "Heal(3)", "items: [(at: (1, 1), effect: @)]");
    check(&Stance::HoldFire, "HoldFire", r#"squads: [(name: "s", team: "t", species: "a", at: (1, 1), stance: @)]"#);
    let high = |place: &str| format!("Move(to: {place})");
    for file in written(&Location::new([1.0, 2.0], 3.0), high) {
        let steps = format!("{:?}", file.parse::<Order>().unwrap());
        let point = format!("Point({:?})", Location::new([1.0, 2.0], 3.0));
        assert!(steps.contains(&point), "{file}");
    }
}

#[test]
fn what_was_serialized_is_checked_like_the_rest() {
    let scenario: Scenario = "(map: Open(2, 2))".parse().unwrap();
    assert_one(&text(&scenario).parse::<Scenario>().unwrap_err(), "1:1", "as serde writes it");
    let order = text(&r#"Run("gone")"#.parse::<Order>().unwrap());
    let file = format!(r#"(map: Open(2, 2), director: {order})"#);
    assert_one(&file.parse::<Scenario>().unwrap_err(), "", "`gone`");
}

#[test]
fn a_serialized_bestiary_can_be_included_extended_and_overridden() {
    let packed = text(&bestiary(r#"(facts: {"night": 1}, species: {"a": (speed: 2), "b": (speed: 3), "c": ()})"#));
    let first = r#"(species: {"a": (speed: 9), "early": (extends: "a")})"#;
    let main = r#"(include: ["first.ron", "packed.ron"], species: {"b": (speed: 5), "late": (extends: "b")},
                   behaviours: {"dusk": (steps: [Set("night", 2)])})"#;
    let all = loader(&[("first.ron", first), ("packed.ron", &packed), ("b.ron", main)]).bestiary("b.ron").unwrap();
    assert_eq!(["a", "early", "b", "late"].map(|name| all.species(name).unwrap().speed), [2.0, 2.0, 5.0, 5.0]);
    assert!(all.species("c").is_some());
}

#[test]
fn a_serialized_bestiary_with_an_unknown_tag_is_refused() {
    let mut species = Species::default();
    species.prefers.insert("ghost".to_owned(), 2.0);
    let mut beasts = Bestiary::standard();
    beasts.add_species("a", species).unwrap();
    assert_one(&text(&beasts).parse::<Bestiary>().unwrap_err(), "1:1", "there is no tag `ghost`");
}

#[test]
fn a_damaged_serialized_value_is_reported_at_its_place() {
    let whole = text(&Order::move_to([1.0, 2.0]));
    for damaged in [&whole[..30], &whole[..31], "\"critters:Order:", "\"critters:Order:\u{e9}z"] {
        let file = format!("(map: Open(2, 2),\ndirector: {damaged}\")");
        assert_one(&file.parse::<Scenario>().unwrap_err(), "2:11", "serialized value cannot be read");
    }
    assert_one(&r#""critters:Bestiary:00""#.parse::<Bestiary>().unwrap_err(), "1:1", "cannot be read");
    assert!(ron::from_str::<Condition>(&whole).unwrap_err().to_string().contains("critters:Condition:"));
}

/// A value after a trip through each of a text format, a positional binary one and a self-describing binary one.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 3] {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_extend(value, Vec::new()).unwrap()).unwrap(),
        ciborium::from_reader(&cbor[..]).unwrap(),
    ]
}

#[test]
fn scenarios_and_commands_that_went_through_serde_play_the_same() {
    let file = r#"(map: Open(9, 9), species: {"a": ()}, squads: [(name: "s", team: "t", species: "a", at: (1, 1))],
                   expect: [Wins(team: "t", by: 5)])"#;
    let scenario: Scenario = file.parse().unwrap();
    for copy in copies(&scenario) {
        assert_eq!(state(&copy), state(&scenario));
    }
    for copy in copies(&scenario.expectations()[0]) {
        assert_eq!(copy.to_string(), scenario.expectations()[0].to_string());
    }
    let start = Arena::new(&scenario, 1).unwrap();
    let after = |command: Command| {
        let mut arena = start.clone();
        arena.apply(command).unwrap();
        arena.tick();
        arena.hash()
    };
    let order = Command::order(start.ai().squad("s"), Order::move_to([7.0, 7.0]));
    for command in [order, Command::reload(file.replace("()", "(speed: 1)").parse().unwrap())] {
        for copy in copies(&command) {
            assert_eq!(after(copy), after(command.clone()));
        }
    }
}

#[test]
fn a_serialized_value_names_no_folder() {
    let beasts = loader(&[("home/secret/b.ron", BEASTS)]).bestiary("home/secret/b.ron").unwrap();
    let when = beasts.species("all").unwrap().abilities["leap"].when.clone().unwrap();
    for bytes in [postcard::to_extend(&beasts, Vec::new()), postcard::to_extend(&when, Vec::new())] {
        let bytes = bytes.unwrap();
        let mut content = Vec::new();
        let deflated: &[u8] = postcard::from_bytes(&bytes).unwrap();
        flate2::read::DeflateDecoder::new(deflated).read_to_end(&mut content).unwrap();
        let content = String::from_utf8_lossy(&content);
        assert!(content.contains("b.ron") && !content.contains("secret"));
    }
}

#[test]
fn every_spelling_in_the_grammar_means_the_same() {
    let (plain, _) = species(r#"(speed: 3, give_up: 20, look: "a")"#);
    for fields in [
        r##"r#Species(r#speed: 0x3, give_up: Some(2_0.0f32), look: r#"a"#)"##,
        "Species (speed: Some(3u8),\u{200e} give_up: Some /* far */ (2e1,), look: \"\\x61\", extends: None)",
    ] {
        assert_eq!(species(fields), (plain.clone(), Diagnostics::default()), "{fields}");
    }
    assert_one(&"// a\n#![enable(nothing)]\n()".parse::<Bestiary>().unwrap_err(), "2:", "nothing");
}

#[test]
fn none_clears_what_can_be_absent_and_leaves_the_rest() {
    let (cleared, warnings) = species(r#"(extends: "base", look: None, tags: None, give_up: None, tactics: None)"#);
    assert!(cleared.look.is_empty() && cleared.tags.is_empty() && cleared.tactics.is_empty() && warnings.is_empty());
    assert_eq!(cleared.give_up, None);
    let (kept, warnings) = species(r#"(extends: "base", speed: None)"#);
    assert_eq!(kept.speed, 7.0);
    assert_one(&warnings, "1:", "`None` leaves it as it is");
    let squad = r#"(name: "s", team: "t", species: "a", at: (1, 1), count: None, facing: None, script: None)"#;
    let file = format!(r#"(map: Open(3, 3), title: None, include: None, species: {{"a": ()}}, squads: [{squad}])"#);
    assert_eq!(file.parse::<Scenario>().unwrap().title(), "");
}

#[test]
fn a_wrong_struct_name_and_a_needless_field_are_warned_of() {
    assert_one(&species("Weapon(speed: 3)").1, "1:", "read as a species, and not as `Weapon`; write `Species(...)`");
    assert_one(&species("(on_death: (effects: [Damage(1)], windup: 2, cooldown: 3))").1, "1:", "mean nothing on death");
}

#[test]
fn a_chain_of_extends_is_read_in_any_order_of_names() {
    for name in [|nth: u32| nth, |nth| 9999 - nth] {
        let heirs = (1..500).map(|nth| format!(r#""{:04}": (extends: "{:04}"),"#, name(nth), name(nth - 1)));
        let file = format!(r#"(species: {{{} "{:04}": (speed: 9)}})"#, String::from_iter(heirs), name(0));
        assert_eq!(bestiary(&file).species(&format!("{:04}", name(499))).unwrap().speed, 9.0);
    }
}

fn linked_grid() -> Grid {
    let mut grid = Grid::from_rows([".~.", ".~."]).unwrap();
    grid.set_links([Link::new([0.5, 0.5], [2.5, 0.5], "jump+")]).unwrap();
    grid
}

fn assert_same_grid(loaded: &Grid, grid: &Grid) {
    assert_eq!(loaded.to_string(), grid.to_string());
    assert_eq!(loaded.links(), grid.links());
    assert_eq!(loaded.revision(), grid.revision());
}

/// The number after the grid shows that reading the grid takes neither too many bytes nor too few.
#[test]
fn a_grid_comes_back_through_serde_by_field_name_and_by_position() {
    for grid in [linked_grid(), Grid::from_rows([".#"]).unwrap()] {
        let bytes = postcard::to_extend(&(&grid, 77_u8), Vec::new()).unwrap();
        let (loaded, after): (Grid, u8) = postcard::from_bytes(&bytes).unwrap();
        assert_same_grid(&loaded, &grid);
        assert_eq!(after, 77);
        assert_same_grid(&serde_json::from_str(&serde_json::to_string(&grid).unwrap()).unwrap(), &grid);
        for file in written(&grid, str::to_owned) {
            assert_same_grid(&ron::from_str(&file).unwrap(), &grid);
        }
    }
    assert_eq!(serde_json::to_value(linked_grid()).unwrap()["links"][0]["kind"], "jump+");
}

#[test]
fn a_grid_that_was_stored_with_its_links_after_its_letters_loads() {
    let letters = r#".~..~.[(from:((0.5,0.5),None),to:((2.5,0.5),None),kind:"jump+",both_ways:false)]"#;
    let json = serde_json::json!({"cells": {"width": 3, "height": 2, "letters": letters}, "revision": 1});
    assert_same_grid(&serde_json::from_value(json).unwrap(), &linked_grid());
    let bytes = postcard::to_extend(&(3_u32, 2_u32, letters, 1_u64), Vec::new()).unwrap();
    assert_same_grid(&postcard::from_bytes(&bytes).unwrap(), &linked_grid());
}
