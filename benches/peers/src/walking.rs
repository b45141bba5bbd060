//! The libraries that move agents. Each tick includes writing positions in and adding the velocities that come out.

use crate::Result;
use crate::crowd::{Crowd, RADIUS, SIDE, SPEED, STEP, Trip, prove_walk};
use critters::{Ai, Bestiary, Body, Cell, Grid, Order, Species, Team, Weapon};
use dodgy_2d::{AvoidanceOptions, Vec2};
use landmass::{AgentId, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, XY};
use std::borrow::Cow;
use std::sync::Arc;

type Proof = std::result::Result<String, String>;

pub struct Critters {
    ai: Ai,
    ground: Grid,
    ids: Vec<critters::Id>,
    positions: Vec<Vec2>,
    trips: Vec<Trip>,
    has_enemies: bool,
}

impl Critters {
    /// An armed species that has the defaults otherwise.
    pub fn new(trips: &[Trip], teams: u8) -> Result<Self> {
        let mut species = Species::default();
        (species.radius, species.speed, species.weapon) = (RADIUS, SPEED, Some(Weapon::new(5.0, 1.0, 6.0)));
        let mut bestiary = Bestiary::standard();
        bestiary.add_species("walker", species)?;
        let (mut ai, mut ids) = (Ai::new(bestiary, 1), Vec::new());
        for (trip, team) in trips.iter().zip((0..teams).cycle()) {
            let id = ai.add_creature("walker", Team::new(team), trip.from)?;
            ai.order(&[id], Order::move_to(trip.to))?;
            ids.push(id);
        }
        let ground = Grid::new(SIDE as u32, SIDE as u32, |_, _| Cell::Ground)?;
        let positions = trips.iter().map(|trip| trip.from).collect();
        Ok(Self { ai, ground, ids, positions, trips: trips.to_vec(), has_enemies: teams > 1 })
    }
}

impl Crowd for Critters {
    fn tick(&mut self) {
        for (id, at) in self.ids.iter().zip(&self.positions) {
            self.ai.set_body(*id, Body::at(*at)).expect("it lives, and is on the map");
        }
        self.ai.tick(&self.ground);
        // With none removed, they come in the order in which they were added.
        for ((_, intent), at) in self.ai.intents().zip(&mut self.positions) {
            *at += Vec2::from(intent.velocity()) * STEP;
        }
    }

    fn prove(&mut self) -> Proof {
        let goals = |id| self.ai.explain(id, &self.ground).map_or(0, |explanation| explanation.goals.len());
        let goals = self.ids.iter().copied().map(goals).sum::<usize>() as f32 / self.ids.len() as f32;
        let proof = format!("{}; goals each: {goals:.1}", prove_walk(&self.trips, &self.positions, self.ai.ticks())?);
        if goals >= if self.has_enemies { 2.0 } else { 1.0 } { Ok(proof) } else { Err(proof) }
    }
}

pub struct Dodgy {
    agents: Vec<dodgy_2d::Agent>,
    trips: Vec<Trip>,
    /// Linked lists: the first agent of each bucket, and the one after each agent.
    first: Vec<Option<u32>>,
    next: Vec<Option<u32>>,
    velocities: Vec<Vec2>,
    ticks: u32,
}

impl Dodgy {
    /// The reach and horizons that landmass gives it by default.
    const NEIGHBOURHOOD: f32 = 10.0 * RADIUS;
    const OPTIONS: AvoidanceOptions =
        AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 0.5, obstacle_time_horizon: 0.25 };
    /// With an empty bucket at each end.
    const BUCKETS: usize = (SIDE / Self::NEIGHBOURHOOD) as usize + 3;

    pub fn new(trips: &[Trip]) -> Self {
        let agent = |trip: &Trip| dodgy_2d::Agent {
            position: trip.from,
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        Self {
            agents: trips.iter().map(agent).collect(),
            trips: trips.to_vec(),
            first: vec![None; Self::BUCKETS * Self::BUCKETS],
            next: vec![None; trips.len()],
            velocities: vec![Vec2::ZERO; trips.len()],
            ticks: 0,
        }
    }

    fn bucket(at: Vec2) -> usize {
        let [x, y] = at.to_array().map(|along| (along.min(SIDE) / Self::NEIGHBOURHOOD) as usize + 1);
        y * Self::BUCKETS + x
    }
}

impl Crowd for Dodgy {
    /// Its own `Simulator` compares all pairs, and its manual advises a search such as this instead.
    fn tick(&mut self) {
        self.first.fill(None);
        for (nth, agent) in self.agents.iter().enumerate() {
            self.next[nth] = self.first[Self::bucket(agent.position)].replace(nth as u32);
        }
        let mut neighbours = Vec::new();
        for (nth, agent) in self.agents.iter().enumerate() {
            neighbours.clear();
            let own = Self::bucket(agent.position);
            for row in [own - Self::BUCKETS, own, own + Self::BUCKETS] {
                for mut link in self.first[row - 1..=row + 1].iter().copied() {
                    while let Some(other) = link.map(|other| other as usize) {
                        let distance_squared = self.agents[other].position.distance_squared(agent.position);
                        if other != nth && distance_squared < Self::NEIGHBOURHOOD * Self::NEIGHBOURHOOD {
                            neighbours.push(Cow::Borrowed(&self.agents[other]));
                        }
                        link = self.next[other];
                    }
                }
            }
            let wanted = (self.trips[nth].to - agent.position).normalize_or_zero() * SPEED;
            self.velocities[nth] =
                agent.compute_avoiding_velocity(&neighbours, &[], wanted, SPEED, STEP, &Self::OPTIONS);
        }
        for (agent, velocity) in self.agents.iter_mut().zip(&self.velocities) {
            (agent.position, agent.velocity) = (agent.position + *velocity * STEP, *velocity);
        }
        self.ticks += 1;
    }

    fn prove(&mut self) -> Proof {
        prove_walk(&self.trips, &self.agents.iter().map(|agent| agent.position).collect::<Vec<_>>(), self.ticks)
    }
}

pub struct Landmass {
    archipelago: Archipelago<XY>,
    ids: Vec<AgentId>,
    trips: Vec<Trip>,
    ticks: u32,
}

impl Landmass {
    pub fn new(trips: &[Trip]) -> Result<Self> {
        let mut archipelago = Archipelago::<XY>::new(ArchipelagoOptions::from_agent_radius(RADIUS));
        let mesh = NavigationMesh::<XY> {
            vertices: [[0.0, 0.0], [SIDE, 0.0], [SIDE, SIDE], [0.0, SIDE]].map(Into::into).to_vec(),
            polygons: vec![vec![0, 1, 2, 3]],
            polygon_type_indices: vec![0],
            height_mesh: None,
        };
        archipelago.add_island(Island::new(Default::default(), Arc::new(mesh.validate()?)));
        let add = |trip: &Trip| {
            let mut agent =
                landmass::Agent::<XY>::create(trip.from.to_array().into(), Default::default(), RADIUS, SPEED, SPEED);
            agent.current_target = Some(trip.to.to_array().into());
            archipelago.add_agent(agent)
        };
        let ids = trips.iter().map(add).collect();
        Ok(Self { archipelago, ids, trips: trips.to_vec(), ticks: 0 })
    }
}

impl Crowd for Landmass {
    fn tick(&mut self) {
        self.archipelago.update(STEP);
        for id in &self.ids {
            let agent = self.archipelago.get_agent_mut(*id).expect("agents stay");
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * STEP;
        }
        self.ticks += 1;
    }

    fn prove(&mut self) -> Proof {
        let agents = self.ids.iter().filter_map(|id| self.archipelago.get_agent(*id));
        prove_walk(&self.trips, &agents.map(|agent| agent.position.to_array().into()).collect::<Vec<_>>(), self.ticks)
    }
}
