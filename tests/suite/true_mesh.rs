//! A navmesh is true to its level and to the body that it is baked for.

use crate::building::{Building, agent, at};
use crate::tape::distance;
use critters::{Agent, Level, Location, NavMesh, Passage, Species, Terrain};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn body(radius: f32, height: f32) -> Agent {
    let mut species = Species::default();
    (species.radius, species.height) = (radius, Some(height));
    Agent::new("it", &species)
}

fn has_a_route(mesh: &NavMesh, agent: Agent, from: Location, to: Location) -> bool {
    let way = Vec::from_iter(mesh.route(Passage::new(from, to, agent.radius()).by(agent)).locations());
    let can_walk = |pair: &[Location]| mesh.can_move(Passage::new(pair[0], pair[1], agent.radius()).by(agent));
    assert!(way.windows(2).all(can_walk), "{way:?}");
    !way.is_empty()
}

fn plain(side: f32) -> Building {
    Building::default().floor(0.0..side, 0.0..side, 0.0)
}

/// Four walls of this thickness round the origin, with a gap in one.
fn hut(gap: f32, wall: f32) -> Building {
    let [inner, outer] = [4.0, 4.0 + wall];
    let parts = [
        (-outer..-inner, -outer..outer),
        (-outer..outer, -outer..-inner),
        (-outer..outer, inner..outer),
        (inner..outer, -outer..-gap / 2.0),
        (inner..outer, gap / 2.0..outer),
    ];
    parts.into_iter().fold(Building::default(), |hut, (x, y)| hut.block(x, y, 0.0..5.0))
}

#[test]
fn a_gap_is_open_if_it_is_30_cm_wider_than_a_body_and_shut_if_it_is_narrower() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..150 {
        let radius = [0.05, 0.1, 0.14, 0.25, 0.35, 0.4, 0.7, 1.3][rng.random_range(0..8)];
        let (angle, wall) = (rng.random_range(0.0..360.0), [0.02, 0.2, 3.0][rng.random_range(0..3)]);
        // The door often lies on the border between two tiles, which are 24 m wide.
        let [x, y] = [(); 2].map(|()| rng.random_range(19.0..29.0));
        for (extra, is_open) in [(0.3, true), (-0.05, false)] {
            let level = plain(48.0).and(hut(2.0 * radius + extra, wall).turned_and_moved(angle, [x, y])).level();
            let agent = body(radius, 1.8);
            let gets_out =
                has_a_route(&NavMesh::bake(&level, [agent]).unwrap(), agent, at(x, y, 0.0), at(3.0, 3.0, 0.0));
            assert_eq!(gets_out, is_open, "radius {radius}, {extra} extra, wall {wall} at {angle} degrees, ({x}, {y})");
        }
    }
}

#[test]
fn a_plank_can_be_crossed_if_it_is_30_cm_wider_than_a_body() {
    let mut rng = Pcg32::seed_from_u64(2);
    for _ in 0..40 {
        let (angle, middle) = (rng.random_range(0.0..360.0_f32), [(); 2].map(|()| rng.random_range(20.0..28.0)));
        let end = |side: f32| {
            Location::new(glam::Vec2::from(middle) + glam::Vec2::from_angle(angle.to_radians()) * side, 0.0)
        };
        for (half, is_open) in [(0.5, true), (0.3, false)] {
            let banks = Building::default().floor(-9.0..-4.0, -3.0..3.0, 0.0).floor(4.0..9.0, -3.0..3.0, 0.0);
            let mesh = banks.floor(-4.0..4.0, -half..half, 0.0).turned_and_moved(angle, middle).mesh();
            assert_eq!(has_a_route(&mesh, agent(&[]), end(-7.0), end(7.0)), is_open, "{half} at {angle}, {middle:?}");
        }
    }
}

#[test]
fn the_mesh_keeps_two_thirds_of_a_radius_from_every_wall() {
    let mut rng = Pcg32::seed_from_u64(3);
    for radius in [0.1, 0.35, 1.0] {
        let poles = Vec::from_iter((0..60).map(|_| [(); 2].map(|()| rng.random_range(1.0..39.0_f32))));
        let level = poles.iter().fold(plain(40.0), |it, &[x, y]| it.block(x..x + 0.02, y..y + 0.02, 0.0..3.0)).level();
        let agent = body(radius, 1.0);
        let mesh = NavMesh::bake(&level, [agent]).unwrap();
        for corners in mesh.polygons(&agent) {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                for share in 0..=50 {
                    let point = glam::Vec2::from(from.position()).lerp(to.position().into(), share as f32 / 50.0);
                    assert!(
                        poles.iter().all(|pole| point.distance((*pole).into()) > 0.6 * radius),
                        "{point} for {radius}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_grating_is_a_floor_at_the_height_of_its_bars() {
    let banks = plain(30.0).block(0.0..10.0, 0.0..10.0, 0.0..3.0).block(20.0..30.0, 0.0..10.0, 0.0..3.0);
    let bars = (0..67).map(|nth| 10.0 + 0.15 * nth as f32).fold(banks, |it, x| it.floor(x..x + 0.03, 3.0..6.0, 3.0));
    let mesh = bars.mesh();
    for x in 0..200 {
        let end = mesh.walk(Passage::new(at(5.0, 4.5, 3.0), [5.0 + x as f32 / 10.0, 4.5], 0.35));
        assert_eq!(end.and_then(|end| end.height()), Some(3.0));
    }
}

#[test]
fn the_top_of_a_small_crate_is_a_floor_and_the_inside_of_a_box_is_none() {
    let mesh = plain(90.0).block(5.0..6.0, 5.0..6.0, 0.0..1.0).block(10.0..80.0, 10.0..80.0, 0.0..4.0).mesh();
    assert_eq!([[5.5, 5.5], [12.0, 12.0], [36.0, 36.0]].map(|point| mesh.floors(point)), [[1.0], [4.0], [4.0]]);
    let sky = Building::default().block(-50.0..150.0, -50.0..150.0, -9.0..60.0);
    assert_eq!(plain(90.0).and(sky).mesh().floors([9.0, 9.0]), [0.0, 60.0], "a box round the level is no solid");
}

#[test]
fn heights_are_those_of_the_triangles() {
    let height = |x: f32, y: f32| 2.0 * (x / 9.0).sin() + (y / 5.0).cos();
    let corner = |x: i32, y: i32| [3.0 * x as f32, height(3.0 * x as f32, 3.0 * y as f32), 3.0 * y as f32];
    let quads = (0..30).flat_map(|x| (0..30).map(move |y| [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]));
    let hills = quads.map(|quad| quad.map(|(x, y)| corner(x, y))).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let mesh = NavMesh::bake(&Level::new(hills).unwrap(), [agent(&[])]).unwrap();
    let mut rng = Pcg32::seed_from_u64(4);
    for _ in 0..2000 {
        let [x, y] = [(); 2].map(|()| rng.random_range(1.0..89.0));
        let walked = mesh.walk(Passage::new([45.0, 45.0], [x, y], 0.35)).unwrap().height().unwrap();
        let cast = mesh.cast(at(x, y, 9.0), at(x, y, -9.0)).unwrap().height().unwrap();
        assert!((walked - cast).abs() < 0.02, "{walked} and {cast} at ({x}, {y})");
    }
}

#[test]
fn a_spiral_ramp_leads_up_through_its_own_turns() {
    let point = |step: i32, radius: f32| {
        let angle = step as f32 * std::f32::consts::TAU / 24.0;
        [24.0 + radius * angle.cos(), step as f32 * 2.5 / 24.0, 20.0 + radius * angle.sin()]
    };
    let turns = (0..96).map(|step| [point(step, 2.0), point(step + 1, 2.0), point(step + 1, 5.0), point(step, 5.0)]);
    let mesh = NavMesh::bake(&Level::new(turns.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])).unwrap(), [agent(&[])])
        .unwrap();
    let place = |step: i32| Location::new([point(step, 3.5)[0], point(step, 3.5)[2]], point(step, 3.5)[1]);
    assert!((2..95).all(|step| has_a_route(&mesh, agent(&[]), place(1), place(step))));
}

#[test]
fn open_ground_and_a_backdrop_cost_no_polygons_by_their_area() {
    let level = plain(2000.0)
        .floor(-1000.0..3000.0, -1000.0..3000.0, 200.0)
        .and(hut(1.0, 0.2).turned_and_moved(34.0, [1900.0; 2]));
    let mesh = level.mesh();
    assert!(mesh.polygons(&agent(&[])).count() < 5000, "there would be 35,000 in tiles of one size");
    assert!(has_a_route(&mesh, agent(&[]), at(2.0, 2.0, 0.0), at(1900.0, 1900.0, 0.0)));
}

#[test]
fn a_size_that_was_not_baked_gets_its_own_mesh_and_a_turret_needs_none() {
    let level = plain(48.0).and(hut(1.0, 0.2).turned_and_moved(0.0, [20.0, 20.0])).level();
    let mesh = NavMesh::bake(&level, [body(1.0, 2.0)]).unwrap();
    let gets_out = |radius| has_a_route(&mesh, body(radius, 2.0), at(20.0, 20.0, 0.0), at(3.0, 3.0, 0.0));
    assert_eq!([0.3, 1.0, 2.0].map(gets_out), [true, false, false]);
    let turrets = (1..40).map(|nth| {
        let mut species = Species::default();
        (species.speed, species.radius) = (0.0, nth as f32 / 10.0);
        Agent::new("turret", &species)
    });
    assert!(NavMesh::bake(&level, turrets).is_ok(), "they count toward no limit on sizes");
}

#[test]
fn ramps_that_cross_cost_the_floor_around_them_nothing() {
    let mut rng = Pcg32::seed_from_u64(1);
    let crossed = |shift: f32| {
        let ground = Building::default().floor(0.0..32.0, 0.0..24.0, 0.0);
        let one = ground.ramp(20.776094 + shift..24.990711, 14.688984..16.585064, [0.0, 1.132221]);
        one.ramp(20.272648..22.26274 + shift, 13.747999..17.453579, [0.0, 2.4672906])
    };
    for shift in [0.0].into_iter().chain((0..8).map(|_| rng.random_range(-0.3..0.3))) {
        let agent = body(0.25, 0.75);
        let mesh = NavMesh::bake(&crossed(shift).level(), [agent]).unwrap();
        assert!(has_a_route(&mesh, agent, at(4.5, 4.5, 0.0), at(29.0, 21.0, 0.0)), "shifted by {shift}");
    }
}

#[test]
fn a_ramp_that_winds_over_itself_has_the_right_height_all_the_way_up() {
    let mut rng = Pcg32::seed_from_u64(7);
    for _ in 0..40 {
        let (inner, width, rise) = (rng.random_range(1.5..4.0), rng.random_range(1.5..4.0), rng.random_range(2.5..4.0));
        let (angle, middle) = (rng.random_range(0.0..360.0_f32), [(); 2].map(|()| rng.random_range(10.0..30.0)));
        let spiral = Building::default().spiral(inner..inner + width, rise).turned_and_moved(angle, middle);
        let mesh = plain(40.0).and(spiral).mesh();
        let on_the_ramp = |turns: f32| {
            let outward = glam::Vec2::from_angle((angle + 360.0 * turns).to_radians());
            Location::new(glam::Vec2::from(middle) + outward * (inner + width / 2.0), rise * turns)
        };
        assert!(has_a_route(&mesh, agent(&[]), at(1.0, 1.0, 0.0), on_the_ramp(1.9)));
        for corners in mesh.polygons(&agent(&[])) {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let rise = (from.height().unwrap() - to.height().unwrap()).abs();
                assert!(rise < distance(from.position(), to.position()) + 0.5, "an edge joins {from:?} to {to:?}");
            }
        }
        for step in 2..76 {
            let [from, to] = [step, step + 1].map(|step| on_the_ramp(step as f32 / 40.0));
            let end = mesh.walk(Passage::new(from, to, 0.35)).and_then(|end| end.height());
            assert!(end.is_some_and(|end| (end - to.height().unwrap()).abs() < 0.3), "{end:?} for {to:?}");
        }
    }
}
