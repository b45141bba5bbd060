//! A game with its own hecs world and a terrain that is no grid. It has no physics: it only adds velocity to position.
//! Thirty sheep pass between two boulders and settle on the far side.

use critters::{Ai, Bestiary, Body, Event, Id, Order, Passage, Route, Species, Team, Terrain};
use glam::{Vec2, vec2};

const STEP: f32 = 1.0 / 30.0;
const RADIUS: f32 = 0.35;
/// The least distance between two sheep that does not count as an overlap. Bodies at rest may lean on each other a
/// little.
const TOUCHING: f32 = 2.0 * RADIUS * 0.95;
const MEADOW: Vec2 = vec2(16.0, 7.0);

/// A plain with round boulders, and a track that leads between them.
struct Pass {
    boulders: [(Vec2, f32); 2],
    track: [Vec2; 2],
}

impl Terrain for Pass {
    fn can_move(&self, passage: Passage) -> bool {
        let (from, to) = (Vec2::from(passage.from()), Vec2::from(passage.to()));
        self.boulders.iter().all(|&(centre, radius)| {
            let share = (centre - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(centre) >= radius + passage.radius()
        })
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        const MARGIN: f32 = 0.01;
        let out_of = |at: Vec2, &(centre, radius): &(Vec2, f32)| {
            let least = radius + passage.radius();
            if at.distance(centre) < least {
                centre + (at - centre).normalize_or(Vec2::X) * (least + MARGIN)
            } else {
                at
            }
        };
        Some(self.boulders.iter().fold(passage.to().into(), out_of).into())
    }

    /// A real game asks its navmesh here.
    fn route(&self, passage: Passage) -> Route {
        let ([west, east], to) = (self.track, Vec2::from(passage.to()));
        let is_clear = |corners: &&[Vec2]| {
            let starts = [passage.from().into()].into_iter().chain(corners.iter().copied());
            starts.zip(*corners).all(|(from, to): (Vec2, _)| self.can_move(Passage::new(from, *to, passage.radius())))
        };
        let ways: [&[Vec2]; 5] = [&[to], &[east, to], &[west, to], &[west, east, to], &[east, west, to]];
        ways.into_iter().find(is_clear).map_or(Route::none(), |corners| Route::found(corners.iter().copied()))
    }
}

/// A component: where a sheep is.
struct Position(Vec2);
/// A component: how a sheep moves, in cells a second.
struct Velocity(Vec2);
/// A component: the id by which the `Ai` knows a sheep.
struct Mind(Id);

fn main() -> Result<(), critters::Error> {
    let pass =
        Pass { boulders: [(vec2(0.0, -9.2), 8.0), (vec2(0.0, 9.2), 8.0)], track: [vec2(-9.0, 0.0), vec2(9.0, 0.0)] };
    let mut sheep = Species::default();
    sheep.radius = RADIUS;
    let mut bestiary = Bestiary::standard();
    bestiary.add_species("sheep", sheep)?;

    let mut world = hecs::World::new();
    let mut ai = Ai::new(bestiary, 7);
    let mut flock = Vec::new();
    for n in 0..30_u8 {
        let at = vec2(-20.0 + f32::from(n % 6), -9.0 + f32::from(n / 6));
        let id = ai.add_creature("sheep", Team::new(0), at)?;
        world.spawn((Position(at), Velocity(Vec2::ZERO), Mind(id)));
        flock.push(id);
    }
    ai.order(&flock, Order::move_to(MEADOW))?;

    let mut arrived = None;
    for _ in 0..30 * 30 {
        ai.tick(&pass);
        if ai.events().iter().any(|event| matches!(event, Event::OrderDone { .. })) {
            arrived = Some(ai.ticks() as f32 * STEP);
        }
        for (Position(at), Velocity(velocity), Mind(id)) in world.query_mut::<(&mut Position, &mut Velocity, &Mind)>() {
            *velocity = ai.intent(*id)?.velocity().into();
            *at += *velocity * STEP;
            ai.set_body(*id, Body::at(*at).moving(*velocity))?;
            assert!(pass.can_move(Passage::new(*at, *at, RADIUS - 1e-3)), "sheep {id} is in a boulder at {at}");
            assert!(at.x.abs() > 1.0 || at.y.abs() < 2.0, "sheep {id} went round the outside");
        }
    }

    let settled: Vec<_> = world.query_mut::<(&Position, &Velocity)>().into_iter().map(|(p, v)| (p.0, v.0)).collect();
    for (nth, (at, velocity)) in settled.iter().enumerate() {
        assert!(at.distance(MEADOW) < 5.0 && *velocity == Vec2::ZERO, "a sheep at {at} has not settled");
        let nearest = settled[..nth].iter().map(|(other, _)| other.distance(*at)).fold(f32::MAX, f32::min);
        assert!(nearest >= TOUCHING, "the sheep at {at} is only {nearest} from another");
    }
    println!("Thirty sheep passed the gap and settled in {:.1} s", arrived.expect("the order is done"));
    Ok(())
}
