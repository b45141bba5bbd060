//! big-brain, choosing between walking on and each of four real enemies.
//!
//! big-brain has no senses, so this benchmark supplies and times them. They work as those of Critters do: an agent looks
//! for its nearest enemies five times a second, and measures its distance to them on every tick.

use crate::crowd::{AGENTS, Crowd, SIDE, SPEED, STEP, TICK_RATE, Trip};
use bevy::prelude::{App, Component, IntoSystemConfigs, PreUpdate, Query, Res, ResMut, Resource};
use big_brain::choices::Choice;
use big_brain::prelude::*;
use dodgy_2d::Vec2;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ENEMIES: usize = 4;
const SIGHT: f32 = 12.0;
const LOOK_PERIOD: usize = TICK_RATE as usize / 5;
/// The score of walking on, which is the choice after those about enemies.
const WALKING_ON: f32 = 0.25;
/// The number of buckets on a side, with an empty one at each end. A bucket is as wide as an agent can see.
const BUCKETS: usize = (SIDE / SIGHT) as usize + 3;

/// big-brain stops serving agents after 10 ms, so its picks are counted.
static PICKS: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug)]
struct CountedHighest;

impl Picker for CountedHighest {
    fn pick<'a>(&self, choices: &'a [Choice], scores: &Query<&Score>) -> Option<&'a Choice> {
        // There is one thread, so it need not pay for a locked addition.
        PICKS.store(PICKS.load(Relaxed) + 1, Relaxed);
        Highest.pick(choices, scores)
    }
}

/// Where everyone is. Agents with even numbers are one team, and the others their enemies.
#[derive(Resource)]
struct Field {
    /// Each agent is at the start of what is left of its trip.
    trips: Vec<Trip>,
    /// The members of each team, by bucket.
    buckets: [Vec<Vec<usize>>; 2],
    ticks: usize,
}

#[derive(Component)]
struct Agent {
    number: usize,
    enemies: [Option<usize>; ENEMIES],
    doing: Option<usize>,
}

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Wish(usize);

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Deed(usize);

impl Field {
    fn bucket(at: Vec2) -> usize {
        let [x, y] = at.to_array().map(|along| (along / SIGHT) as usize + 1);
        y * BUCKETS + x
    }

    fn nearest_enemies(&self, agent: usize) -> [Option<usize>; ENEMIES] {
        let at: Vec2 = self.trips[agent].from;
        let own: usize = Self::bucket(at);
        let mut nearest: [(f32, Option<usize>); ENEMIES] = [(SIGHT * SIGHT, None); ENEMIES];
        for row in [own - BUCKETS, own, own + BUCKETS] {
            for &enemy in self.buckets[1 - agent % 2][row - 1..=row + 1].iter().flatten() {
                let distance_squared: f32 = self.trips[enemy].from.distance_squared(at);
                if distance_squared < nearest[ENEMIES - 1].0 {
                    let place: usize = nearest.partition_point(|(other, _)| *other <= distance_squared);
                    nearest[place..].rotate_right(1);
                    nearest[place] = (distance_squared, Some(enemy));
                }
            }
        }
        nearest.map(|(_, enemy)| enemy)
    }

    /// The score of an agent's choice, by the default response curve of Critters.
    fn score(&self, agent: &Agent, choice: usize) -> f32 {
        let Some(enemy) = agent.enemies.get(choice) else { return WALKING_ON };
        let distance = |enemy: usize| self.trips[enemy].from.distance(self.trips[agent.number].from);
        enemy.map_or(0.0, |enemy| (1.0 - 0.4 * distance(enemy) / SIGHT).max(0.2))
    }
}

/// Moves everyone straight on, and sorts them by place.
fn walk(field: ResMut<Field>) {
    let Field { trips, buckets, ticks } = field.into_inner();
    *ticks += 1;
    buckets.iter_mut().flatten().for_each(Vec::clear);
    for (number, trip) in trips.iter_mut().enumerate() {
        trip.from = trip.from.move_towards(trip.to, SPEED * STEP);
        buckets[number % 2][Field::bucket(trip.from)].push(number);
    }
}

fn look(field: Res<Field>, mut agents: Query<&mut Agent>) {
    for mut agent in &mut agents {
        if (agent.number + field.ticks).is_multiple_of(LOOK_PERIOD) {
            agent.enemies = field.nearest_enemies(agent.number);
        }
    }
}

fn score(field: Res<Field>, agents: Query<&Agent>, mut wishes: Query<(&Actor, &mut Score, &Wish)>) {
    for (Actor(actor), mut score, Wish(nth)) in &mut wishes {
        score.set(agents.get(*actor).map_or(0.0, |agent| field.score(agent, *nth)));
    }
}

fn act(mut agents: Query<&mut Agent>, mut deeds: Query<(&Actor, &mut ActionState, &Deed)>) {
    for (Actor(actor), mut state, Deed(nth)) in &mut deeds {
        match *state {
            ActionState::Requested => {
                agents.get_mut(*actor).expect("agents stay").doing = Some(*nth);
                *state = ActionState::Executing;
            }
            ActionState::Cancelled => *state = ActionState::Failure,
            _ => {}
        }
    }
}

pub struct BigBrain {
    app: App,
    ticks: u32,
    full_ticks: u32,
}

impl BigBrain {
    pub fn new(trips: &[Trip]) -> Self {
        let mut app = App::new();
        let buckets = [(); 2].map(|()| vec![Vec::new(); BUCKETS * BUCKETS]);
        app.insert_resource(Field { trips: trips.to_vec(), buckets, ticks: 0 });
        app.add_plugins(BigBrainPlugin::new(PreUpdate)).add_systems(
            PreUpdate,
            ((walk, look, score).chain().in_set(BigBrainSet::Scorers), act.in_set(BigBrainSet::Actions)),
        );
        for number in 0..AGENTS {
            let thinker = Thinker::build().picker(CountedHighest);
            let thinker = (0..=ENEMIES).fold(thinker, |thinker, nth| thinker.when(Wish(nth), Deed(nth)));
            app.world_mut().spawn((Agent { number, enemies: [None; ENEMIES], doing: None }, thinker));
        }
        Self { app, ticks: 0, full_ticks: 0 }
    }
}

impl Crowd for BigBrain {
    fn tick(&mut self) {
        self.app.update();
    }

    fn served_all(&mut self) -> bool {
        let all: bool = PICKS.swap(0, Relaxed) == AGENTS;
        self.ticks += 1;
        self.full_ticks += u32::from(all);
        all
    }

    fn prove(&mut self) -> Result<String, String> {
        /// A switch of actions takes a few ticks, in which scores move by about this much.
        const DRIFT: f32 = 0.05;
        let world = self.app.world_mut();
        let mut agents = world.query::<&Agent>();
        let field: &Field = world.resource();
        let is_right = |agent: &&Agent| {
            let best: f32 = (0..=ENEMIES).map(|choice| field.score(agent, choice)).fold(0.0, f32::max);
            agent.doing.is_some_and(|choice| field.score(agent, choice) >= best - DRIFT)
        };
        let right: usize = agents.iter(world).filter(is_right).count();
        let known: usize = agents.iter(world).map(|agent| agent.enemies.iter().flatten().count()).sum();
        let Self { full_ticks, ticks, .. } = *self;
        let proof = format!(
            "it served all on {full_ticks} of {ticks} ticks, and only those count; {right} are at their best action; enemies each: {:.1}",
            known as f32 / AGENTS as f32
        );
        if right * 10 >= AGENTS * 9 && known >= 3 * AGENTS { Ok(proof) } else { Err(proof) }
    }
}
