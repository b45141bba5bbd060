//! A pack on a level with two floors. Rapier's character controller moves the bodies, and Critters only says where to.
//!
//! The pack walks into a room, then onto the gallery straight above it, and then jumps down to the yard.

use critters::{Agent, Ai, Bestiary, Body, Event, Id, Level, Link, Location, NavMesh, Order, Species, Team};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape, Vector};
use std::collections::BTreeSet;
use std::error::Error;

const STEP: f32 = 1.0 / 30.0;
const GRAVITY: f32 = 9.8;
const RADIUS: f32 = 0.35;
const HEIGHT: f32 = 1.2;
const SPEED: f32 = 4.0;
/// The seconds that the pack is given to carry out each order.
const PATIENCE: f32 = 40.0;

/// Converts a location, which is a point on the plane and a height, to Rapier's space, where y is up.
fn point(at: Location) -> Vector {
    let [x, z] = at.position();
    Vector::new(x, at.height().unwrap_or_default(), z)
}

fn location(at: Vector) -> Location {
    Location::new([at.x, at.z], at.y)
}

/// One hound's body, and the id by which the `Ai` knows it.
struct Hound {
    mind: Id,
    feet: Vector,
    /// How fast the hound is falling.
    fall: f32,
}

/// The Rapier world, and the character controller that moves the hounds in it.
struct Physics {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    capsule: SharedShape,
}

impl Physics {
    /// Builds the physics world from the same triangles that the navmesh is baked from.
    fn new(level: &Level, agent: &Agent) -> Result<Self, Box<dyn Error>> {
        let corners = level.triangles().flatten().map(Vector::from).collect();
        let triangles = (0..level.triangles().len() as u32).map(|nth| [3 * nth, 3 * nth + 1, 3 * nth + 2]).collect();
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::trimesh(corners, triangles)?, None);
        world.step();
        let climb = CharacterLength::Absolute(agent.climb());
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep { max_height: climb, ..Default::default() }),
            snap_to_ground: Some(climb),
            max_slope_climb_angle: agent.slope().to_radians(),
            ..Default::default()
        };
        Ok(Self { world, controller, capsule: SharedShape::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS) })
    }

    /// Moves a hound as far as the level lets it, and says whether it then stands on something.
    fn push(&self, hound: &mut Hound, velocity: Vector) -> bool {
        hound.fall += GRAVITY * STEP;
        let scene = self.world.query_pipeline();
        let pose = Pose::from_translation(hound.feet + Vector::Y * HEIGHT / 2.0);
        let wanted = (velocity - Vector::Y * hound.fall) * STEP;
        let moved = self.controller.move_shape(STEP, &scene, &*self.capsule, &pose, wanted, |_| {});
        hound.feet += moved.translation;
        if moved.grounded {
            hound.fall = 0.0;
        }
        moved.grounded
    }
}

/// Does what a hound's mind wants, and tells the mind what came of it.
fn obey(hound: &mut Hound, ai: &mut Ai, physics: &Physics) -> Result<(), critters::Error> {
    let before = hound.feet;
    let intent = ai.intent(hound.mind)?;
    if let Some(landing) = intent.link().map(|link| point(link.to())) {
        // The only link is a drop: run off the edge, and leave the rest to gravity.
        let ahead = (landing - hound.feet).with_y(0.0);
        let is_standing = physics.push(hound, (ahead / STEP).clamp_length_max(SPEED));
        if is_standing && hound.feet.distance(landing) < RADIUS {
            ai.end_link(hound.mind)?;
        }
    } else {
        let [x, z] = intent.velocity();
        physics.push(hound, Vector::new(x, 0.0, z));
    }
    let velocity = (hound.feet - before) / STEP;
    ai.set_body(hound.mind, Body::at(location(hound.feet)).moving([velocity.x, velocity.z]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let level = critters::load_level(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/maps/depot.gltf"))?;
    let place = |name: &str| level.places().find(|place| place.0 == name).map(|place| place.1).ok_or("no such place");

    let mut species = Species::default();
    species.radius = RADIUS;
    species.height = Some(HEIGHT);
    species.speed = SPEED;
    species.links = vec!["drop".into()];
    let agent = Agent::new("hound", &species);
    let mut mesh = NavMesh::bake(&level, [agent])?;
    mesh.set_links([Link::new(Location::new([28.0, 9.2], 3.0), Location::new([28.0, 11.5], 0.0), "drop")])?;
    let physics = Physics::new(&level, &agent)?;

    let mut bestiary = Bestiary::standard();
    bestiary.add_species("hound", species)?;
    let mut ai = Ai::new(bestiary, 7);
    let mut pack = Vec::new();
    for n in 0..8_u8 {
        let feet = point(place("gate")?) + Vector::new(f32::from(n % 4), 0.1, f32::from(n / 4));
        pack.push(Hound { mind: ai.add_creature("hound", Team::new(0), location(feet))?, feet, fall: 0.0 });
    }
    let minds: Vec<Id> = pack.iter().map(|hound| hound.mind).collect();

    let store = place("store")?;
    let gallery = Location::new(store.position(), 3.0);
    for (name, goal, drops) in [("store", store, 0), ("gallery", gallery, 0), ("yard", place("yard")?, pack.len())] {
        ai.order(&minds, Order::move_to(goal))?;
        let mut seconds = 0.0;
        let mut dropped = BTreeSet::<Id>::new();
        loop {
            ai.tick(&mesh);
            dropped.extend(minds.iter().filter(|mind| ai.link(**mind).is_some()));
            pack.iter_mut().try_for_each(|hound| obey(hound, &mut ai, &physics))?;
            seconds += STEP;
            if ai.events().iter().any(|event| matches!(event, Event::OrderDone { .. })) {
                break;
            }
            assert!(seconds < PATIENCE, "the pack has not reached the {name}");
        }
        for Hound { feet, .. } in &pack {
            let off = *feet - point(goal);
            assert!(off.length() < 3.0 && off.y.abs() < 0.3, "a hound at {feet} is not at the {name}");
        }
        assert_eq!(dropped.len(), drops, "so many took the drop: {dropped:?}");
        println!("{} hounds reached the {name} in {seconds:.1} s", pack.len());
    }
    Ok(())
}
