//! Chooses the direction in which the player first looks after taking over a gunner.

use crate::viewer::space::{can_see, is_within, map_corners, to_vec2, to_vec3};
use critters::{Agent, Arena, Fighter, Relation};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// The gunner faces an enemy in plain sight if one is within this many cells.
const ENEMY_RANGE: f32 = 30.0;
/// The number of directions that are compared.
const DIRECTIONS: u8 = 72;
/// The angles of the rays that measure a view, in radians from its middle.
const RAY_ANGLES: [f32; 5] = [-0.4, -0.2, 0.0, 0.2, 0.4];
/// A ray advances by this many cells at a time.
const RAY_STEP: f32 = 0.5;
/// The most steps that a ray takes. A view that is open so far is as good as any deeper one.
const RAY_STEPS: u8 = 40;
/// The share of a view's depth that is discounted if it needs a half turn. Smaller turns are discounted in proportion.
const TURN_PENALTY: f32 = 0.5;

/// Returns the yaw toward the nearest enemy in plain sight. With none in sight, returns an open view, favouring the
/// direction of the nearest enemy, or the body's own facing if it has no enemy.
pub fn yaw(arena: &Arena, gunner: &Fighter) -> f32 {
    let from: Vec3 = eyes(arena, gunner);
    let toward = |other: &Fighter| to_vec2(other.location()) - from.truncate();
    let is_enemy = |other: &&Fighter| arena.ai().relation(gunner.team(), other.team()) == Relation::Enemy;
    let mut enemies: Vec<&Fighter> = arena.fighters().filter(is_enemy).collect();
    enemies.sort_by(|a, b| toward(a).length().total_cmp(&toward(b).length()));

    for enemy in enemies.iter().take_while(|enemy| toward(enemy).length() <= ENEMY_RANGE) {
        // The view starts level, so an enemy on top of a wall would leave the crosshair on that wall.
        let level_with_eyes: Vec3 = from + toward(enemy).extend(0.0);
        if can_see(arena, from, eyes(arena, enemy)) && can_see(arena, from, level_with_eyes) {
            return toward(enemy).to_angle();
        }
    }
    let preferred: Vec2 = enemies.first().map_or(gunner.facing().into(), |enemy| toward(enemy));
    most_open_view(arena, from, preferred.to_angle())
}

fn eyes(arena: &Arena, body: &Fighter) -> Vec3 {
    to_vec3(body.location()) + Vec3::Z * arena.agent_of(body).map_or(0.0, Agent::eye_height)
}

/// Returns the yaw with the deepest view, after a discount for turning away from `preferred`.
fn most_open_view(arena: &Arena, from: Vec3, preferred: f32) -> f32 {
    let turns = (0..DIRECTIONS).map(|nth| TAU * (f32::from(nth) / f32::from(DIRECTIONS) - 0.5));
    let score = |turn: f32| view_depth(arena, from, preferred + turn) * (1.0 - TURN_PENALTY * turn.abs() / PI);
    let best: Option<(f32, f32)> = turns.map(|turn| (turn, score(turn))).max_by(|a, b| a.1.total_cmp(&b.1));
    preferred + best.map_or(0.0, |(turn, _)| turn)
}

/// The mean length of a view's rays, in cells. No ray counts as longer than the one under the crosshair.
fn view_depth(arena: &Arena, from: Vec3, yaw: f32) -> f32 {
    let ahead: f32 = ray_length(arena, from, yaw);
    let total: f32 = RAY_ANGLES.iter().map(|angle| ray_length(arena, from, yaw + angle).min(ahead)).sum();
    total / RAY_ANGLES.len() as f32
}

/// The distance that a level ray travels before it meets a wall or leaves the map, in cells.
fn ray_length(arena: &Arena, from: Vec3, yaw: f32) -> f32 {
    let map: [Vec2; 2] = map_corners(arena);
    let step: Vec3 = Vec2::from_angle(yaw).extend(0.0) * RAY_STEP;
    let points = (1..=RAY_STEPS).map(|steps| from + step * f32::from(steps));
    points.take_while(|to| is_within(to.truncate(), map) && can_see(arena, from, *to)).count() as f32 * RAY_STEP
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::playback::testing::scenario;
    use critters::{Loader, Scenario};

    /// The gunner's first direction, and whether nothing blocks it for `cells`.
    fn first_view(scenario: &Scenario, seed: u64, cells: f32) -> (Vec2, bool) {
        let arena = Arena::new(scenario, seed).unwrap();
        let gunner = arena.fighter(arena.ai().squad(scenario.gunner().unwrap())[0]).unwrap();
        let facing = Vec2::from_angle(yaw(&arena, gunner));
        let from = eyes(&arena, gunner);
        (facing, can_see(&arena, from, from + facing.extend(0.0) * cells))
    }

    /// Two rooms with no way between them.
    fn rooms(gunner: (f32, f32), enemy: (f32, f32)) -> Scenario {
        let rows = vec!["..........#....."; 9];
        scenario(&format!(
            r#"Scenario(map: Rows({rows:?}), gunner: "me", species: {{"man": ()}}, squads: [
                (name: "me", team: "a", species: "man", at: {gunner:?}),
                (name: "foe", team: "b", species: "man", at: {enemy:?}),
            ])"#
        ))
    }

    #[test]
    fn no_built_in_gunner_starts_facing_a_wall() {
        let all = Loader::embedded_scenarios().map(|path| Loader::embedded().scenario(path).unwrap());
        let with_gunner: Vec<_> = all.filter(|scenario| scenario.gunner().is_some()).collect();
        assert!(with_gunner.iter().any(|scenario| Arena::new(scenario, 1).unwrap().navmesh().is_some()));
        for scenario in with_gunner {
            for seed in 1..=3 {
                assert!(first_view(&scenario, seed, 8.0).1, "{} with seed {seed}", scenario.title());
            }
        }
    }

    #[test]
    fn an_enemy_behind_a_wall_does_not_turn_the_gunner_to_that_wall() {
        for x in [0.5, 4.5, 8.0, 9.5] {
            for y in [0.5, 4.5, 8.5] {
                assert!(first_view(&rooms((x, y), (12.5, y)), 1, 4.5).1, "at {x}, {y}");
            }
        }
    }

    #[test]
    fn an_enemy_in_sight_is_faced_even_against_a_wall() {
        let (facing, _) = first_view(&rooms((7.5, 4.5), (9.5, 4.5)), 1, 0.0);
        assert!(facing.distance(Vec2::X) < 0.01, "{facing}");
    }
}
