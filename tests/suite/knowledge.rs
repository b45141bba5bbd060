//! What a team knows of its enemies.

use crate::host::ground;
use critters::{Ai, Body, Grid, Id, Relation, Team, TeamKnowledge};

const US: Team = Team::new(0);

/// A field with a wall down its middle, at x = 20.
fn field() -> (Ai, Grid) {
    let text = r#"Bestiary(statuses: {"cloaked": (hidden: true)},
        species: {"post": (speed: 0), "radar": (speed: 0, sight: 1, detects: 3), "hare": ()})"#;
    (Ai::new(text.parse().unwrap(), 1), ground(40, 30, |x, _| x == 20))
}

fn look(knowledge: &mut TeamKnowledge, ai: &mut Ai, grid: &Grid, ticks: u32) -> Vec<(Id, [f32; 2], bool)> {
    for _ in 0..ticks {
        ai.tick(grid);
        knowledge.update(ai, grid);
    }
    knowledge.sightings().map(|it| (it.id, it.location.position(), it.is_in_view)).collect()
}

#[test]
fn one_watcher_shows_all_in_view_and_each_is_remembered_where_it_was() {
    let (mut ai, grid) = field();
    let post = ai.add_creature("post", US, [10.0, 15.0]).unwrap();
    let places = Vec::from_iter((0..30).map(|nth| [14.0 + (nth % 5) as f32, 12.0 + (nth / 5) as f32]));
    let hares = Vec::from_iter(places.iter().map(|at| ai.add_actor("hare", Team::new(1), *at).unwrap()));
    ai.add_actor("hare", Team::new(1), [21.5, 15.0]).unwrap();
    let all = |is_in_view| Vec::from_iter(hares.iter().zip(&places).map(|(id, at)| (*id, *at, is_in_view)));
    let mut knowledge = TeamKnowledge::new(US);
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), all(true));

    ai.remove(post).unwrap();
    ai.set_body(hares[0], Body::at([30.0, 3.0])).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), all(false));
    ai.remove(hares[1]).unwrap();
    knowledge = TeamKnowledge::from_bytes(&knowledge.to_bytes()).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 300), all(false), "a move or a death in the fog does not show");

    ai.set_relation(US, Team::new(2), Relation::Allied);
    ai.add_actor("post", Team::new(2), [10.0, 15.0]).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), all(true)[2..], "an ally finds two places empty");
    ai.remove(hares[2]).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), all(true)[3..], "a death in view shows at once");
}

#[test]
fn the_hidden_show_only_near_a_detector_and_a_hit_gives_a_place_away() {
    let (mut ai, grid) = field();
    let post = ai.add_creature("post", US, [10.0, 15.0]).unwrap();
    let sneak = ai.add_actor("hare", Team::new(1), [15.0, 15.0]).unwrap();
    ai.apply_status(sneak, "cloaked", None, None).unwrap();
    let mut knowledge = TeamKnowledge::new(US);
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 10), []);
    ai.report_damage(post, 1.0, Some(sneak)).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), [(sneak, [15.0, 15.0], false)]);
    ai.add_creature("radar", US, [15.0, 17.5]).unwrap();
    assert_eq!(look(&mut knowledge, &mut ai, &grid, 1), [(sneak, [15.0, 15.0], true)]);
}
