//! Hot reload: every way of saving a file is noticed, and none loses the running match.

use critters::{Arena, Command, Scenario, Settings, Watched};
use std::fs;

const BESTIARY: &str = r#"Bestiary(species: {"ant": (speed: 4, wander: 0)})"#;
const MAP: &str = "type octile\nheight 1\nwidth 1\nmap\n.\n";
const FIVE: &str = "[(2, 2), (12, 2), (22, 2), (22, 12), (2, 12)]";

fn scenario(route: &str) -> String {
    format!(
        r#"Scenario(include: ["bestiary.ron"], map: Open(30, 20), squads: [
            (name: "ants", team: "a", species: "ant", at: (2, 2), script: [Run("patrol", {{"route": {route}}})]),
        ])"#
    )
}

/// A match that follows its files, as the viewer's does.
struct Game {
    folder: tempfile::TempDir,
    watched: Watched<Scenario>,
    arena: Arena,
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bestiary.ron"), BESTIARY).unwrap();
        fs::write(folder.path().join("scenario.ron"), scenario(FIVE)).unwrap();
        let mut watched = Watched::scenario(folder.path().join("scenario.ron"));
        let arena = Arena::new(&watched.load().unwrap(), 1).unwrap();
        Self { folder, watched, arena }
    }

    /// Polls a few times, and returns the one thing that happened, if anything did.
    fn follow(&mut self) -> Option<Result<(), String>> {
        let mut news: Vec<_> = (0..5).filter_map(|_| self.watched.poll()).collect();
        assert!(news.len() <= 1, "a change is told once");
        let applied = news.pop()?.map(|scenario| self.arena.apply(Command::reload(scenario)).unwrap());
        Some(applied.map_err(|diagnostics| diagnostics.to_string()))
    }

    fn save(&mut self, name: &str, text: &str) -> Result<(), String> {
        fs::write(self.folder.path().join(name), text).unwrap();
        self.follow().expect("the change is noticed")
    }

    fn position(&self) -> [f32; 2] {
        self.arena.fighters().next().unwrap().location().position()
    }

    fn speed(&self) -> f32 {
        self.arena.scenario().bestiary().species("ant").unwrap().speed
    }

    /// Plays until the ant is near one of these places, and says which.
    fn next_of(&mut self, places: &[[f32; 2]]) -> [f32; 2] {
        for _ in 0..20 * Arena::TICK_RATE {
            self.arena.tick();
            let [x, y] = self.position();
            if let Some(place) = places.iter().find(|place| (place[0] - x).abs() + (place[1] - y).abs() < 1.0) {
                return *place;
            }
        }
        panic!("it came to none of {places:?}, and stands at {:?}", self.position());
    }
}

#[test]
fn an_empty_half_written_or_deleted_file_leaves_the_last_good_version() {
    let mut game = Game::new();
    game.next_of(&[[12.0, 2.0]]);
    let before = game.arena.hash();
    assert_eq!(game.follow(), None);
    assert!(game.save("bestiary.ron", "").unwrap_err().contains("bestiary.ron:1:1"));
    assert!(game.save("bestiary.ron", &BESTIARY[..30]).unwrap_err().contains("bestiary.ron:1:"));
    fs::remove_file(game.folder.path().join("bestiary.ron")).unwrap();
    assert!(game.follow().unwrap().unwrap_err().contains("cannot read"));
    assert_eq!(game.arena.hash(), before);

    game.save("bestiary.ron", &BESTIARY.replace('4', "6")).unwrap();
    assert_eq!(game.speed(), 6.0);
}

#[test]
fn a_file_that_is_renamed_over_is_noticed() {
    let mut game = Game::new();
    let [draft, file] = ["draft", "bestiary.ron"].map(|name| game.folder.path().join(name));
    fs::write(&draft, BESTIARY.replace('4', "7")).unwrap();
    // The same length, and a time that has gone back, as when an older copy is restored.
    fs::File::options().write(true).open(&draft).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::rename(draft, file).unwrap();
    assert_eq!((game.follow(), game.speed()), (Some(Ok(())), 7.0));
}

#[test]
fn a_file_that_an_edit_brings_in_is_watched_even_before_it_exists() {
    let mut game = Game::new();
    let with_map = scenario(FIVE).replace("Open(30, 20)", r#"File("new.map")"#);
    assert!(game.save("scenario.ron", &with_map).unwrap_err().contains("new.map"));
    assert!(game.save("new.map", MAP).unwrap_err().contains("outside the map"));
    let wide = format!("type octile\nheight 15\nwidth 25\nmap\n{}", format!("{}\n", ".".repeat(25)).repeat(15));
    game.save("new.map", &wide).unwrap();
    assert_eq!(game.arena.grid().unwrap().width(), 25);
}

#[test]
fn an_unchanged_script_keeps_its_place() {
    let mut game = Game::new();
    game.next_of(&[[22.0, 7.0]]);
    let before = game.position();
    game.save("scenario.ron", &format!("// Every step is on another line now.\n{}", scenario(FIVE))).unwrap();
    game.save("bestiary.ron", &BESTIARY.replace('4', "5.5")).unwrap();
    assert_eq!(game.position(), before);
    assert_eq!(game.next_of(&[[2.0, 2.0], [12.0, 2.0], [22.0, 2.0], [22.0, 12.0]]), [22.0, 12.0]);
    assert_eq!(game.next_of(&[[2.0, 2.0], [2.0, 12.0]]), [2.0, 12.0]);
}

#[test]
fn a_patrol_cut_to_two_points_on_the_way_to_its_fifth_walks_those_two() {
    let mut game = Game::new();
    game.next_of(&[[15.0, 12.0]]);
    game.save("scenario.ron", &scenario("[(2, 2), (12, 2)]")).unwrap();
    let first = game.next_of(&[[2.0, 2.0], [12.0, 2.0], [2.0, 12.0]]);
    assert_ne!(first, [2.0, 12.0]);
    for _ in 0..2 {
        game.next_of(&[[14.0 - first[0], 2.0]]);
        game.next_of(&[first]);
    }
}

#[test]
fn a_route_budget_that_is_taken_out_gives_way_to_that_of_the_settings() {
    let scenario = |more: &str| format!("Scenario(map: Open(9, 9), {more})").parse::<Scenario>().unwrap();
    let reloaded = |more: &str, budget: u32| {
        let mut arena = Arena::with_settings(&scenario(more), 1, &Settings::default().route_budget(budget)).unwrap();
        arena.tick();
        let mut arena = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        arena.apply(Command::reload(scenario(""))).unwrap();
        arena.hash()
    };
    assert_eq!(reloaded("route_budget: 1", 700), reloaded("", 700));
    assert_ne!(reloaded("", 700), reloaded("", 1), "the hash covers the budget");
}
