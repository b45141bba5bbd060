//! A short body among low decks, ramps and blocks, where floors lie less than a metre above each other.

use crate::building::{Building, at};
use critters::{Agent, Bestiary, Location, NavMesh, Passage, Terrain, Zone};
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn rat() -> Agent {
    let text = r#"Bestiary(species: {"rat": (radius: 0.25, height: 0.75, speed_on: {"mud": 0.1})})"#;
    Agent::new("rat", text.parse::<Bestiary>().unwrap().species("rat").unwrap())
}

fn passage(agent: Agent, from: Location, to: impl Into<Location>) -> Passage {
    Passage::new(from, to.into(), agent.radius()).by(agent)
}

/// Clutter and mud round the point where four tiles meet.
fn yard(agent: Agent, rng: &mut Pcg32) -> NavMesh {
    let corner = |rng: &mut Pcg32| [rng.random_range(14.0..27.0_f32), rng.random_range(14.0..30.0)];
    let building = (0..14).fold(Building::default().floor(0.0..32.0, 12.0..36.0, 0.0), |building, _| {
        let [x, y] = corner(rng).map(|start| start..start + rng.random_range(0.5..5.0));
        let height = rng.random_range(0.2..2.5);
        match rng.random_range(0..3) {
            0 => building.floor(x, y, height),
            1 => building.ramp(x, y, [0.0, height]),
            _ => building.block(x, y, 0.0..height),
        }
    });
    let mut mesh = NavMesh::bake(&building.level(), [agent]).unwrap();
    for name in ["a", "b", "c", "d"] {
        let [x, y] = corner(rng);
        mesh.edit(|fixtures| fixtures.set_zone(name, Zone::new("mud", [x, y], [x + 4.0, y + 4.0]))).unwrap();
    }
    mesh
}

#[test]
fn a_body_that_brushes_a_post_under_a_low_deck_stays_below() {
    let deck = Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).floor(5.0..15.0, 5.0..15.0, 0.9);
    let agent = rat();
    let mesh = NavMesh::bake(&deck.block(9.0..11.0, 9.0..11.0, 0.0..0.9).level(), [agent]).unwrap();
    for x in [8.6, 8.7, 8.8, 8.9] {
        let end = mesh.walk(passage(agent, at(x, 10.0, 0.0), [7.0, 10.0]));
        assert_eq!(end.and_then(|end| end.height()), Some(0.0), "from {x}");
    }
}

#[test]
fn every_stretch_of_a_route_can_be_walked() {
    let agent = rat();
    // In the last two yards, a route runs along the border between two tiles.
    for seed in (0..20).chain([202, 281]) {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mesh = yard(agent, &mut rng);
        for _ in 0..200 {
            let ends = [(); 2].map(|()| at(rng.random_range(13.0..31.0), rng.random_range(13.0..35.0), 0.0));
            let [from, to] = ends.map(|end| mesh.snap(passage(agent, end, end)).unwrap());
            let way = Vec::from_iter(mesh.route(passage(agent, from, to)).locations());
            assert!(way.windows(2).all(|pair| mesh.can_move(passage(agent, pair[0], pair[1]))), "{seed}: {way:?}");
        }
    }
}

#[test]
fn a_step_out_of_a_polygon_never_drops_to_the_floor_below() {
    let agent = rat();
    // In the last yard, a deck's rim lies on the border between two tiles.
    for seed in (0..20).chain([286]) {
        let mesh = yard(agent, &mut Pcg32::seed_from_u64(seed));
        for corners in mesh.polygons(&agent) {
            let points = Vec::from_iter(corners.iter().map(|corner| Vec2::from(corner.position())));
            let centre = points.iter().sum::<Vec2>() / points.len() as f32;
            for (corner, next) in corners.iter().zip(points.iter().cycle().skip(1)) {
                let near_the_corner = Vec2::from(corner.position()).move_towards(*next, 0.02);
                let inside = Location::new(near_the_corner.move_towards(centre, 0.01), corner.height().unwrap());
                let outside = near_the_corner.move_towards(centre, -0.01).to_array();
                let end = mesh.walk(passage(agent, inside, outside));
                let rise = end.map_or(0.0, |end| end.height().unwrap() - inside.height().unwrap());
                assert!(rise.abs() < 0.75, "{seed}: from {inside:?} to {end:?}");
            }
        }
    }
}
