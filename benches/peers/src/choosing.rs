//! big-brain, choosing among scores that it is given.

use crate::crowd::{AGENTS, Crowd, TICK_RATE};
use bevy::prelude::*;
use big_brain::choices::Choice;
use big_brain::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const CHOICES: usize = 4;
/// It takes a few ticks to cancel one action and start the next.
const SWITCHING: usize = 6;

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

#[derive(Component)]
struct Agent {
    scores: [f32; CHOICES],
    /// The ticks since the scores changed.
    age: usize,
    doing: Option<usize>,
}

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Wish(usize);

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Deed(usize);

fn change_scores(mut agents: Query<&mut Agent>) {
    for mut agent in &mut agents {
        agent.age = (agent.age + 1) % TICK_RATE as usize;
        if agent.age == 0 {
            agent.scores.rotate_right(1);
        }
    }
}

fn score(agents: Query<&Agent>, mut wishes: Query<(&Actor, &mut Score, &Wish)>) {
    for (Actor(actor), mut score, Wish(nth)) in &mut wishes {
        score.set(agents.get(*actor).map_or(0.0, |agent| agent.scores[*nth]));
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
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate)).add_systems(
            PreUpdate,
            ((change_scores, score).chain().in_set(BigBrainSet::Scorers), act.in_set(BigBrainSet::Actions)),
        );
        for agent in 0..AGENTS {
            let thinker = Thinker::build().picker(CountedHighest);
            let thinker = (0..CHOICES).fold(thinker, |thinker, nth| thinker.when(Wish(nth), Deed(nth)));
            app.world_mut().spawn((Agent { scores: [0.9, 0.2, 0.4, 0.6], age: agent, doing: None }, thinker));
        }
        Self { app, ticks: 0, full_ticks: 0 }
    }
}

impl Crowd for BigBrain {
    fn tick(&mut self) {
        self.app.update();
    }

    fn served_all(&mut self) -> bool {
        let all = PICKS.swap(0, Relaxed) == AGENTS;
        (self.ticks, self.full_ticks) = (self.ticks + 1, self.full_ticks + u32::from(all));
        all
    }

    fn prove(&mut self) -> Result<String, String> {
        // On a busy machine, it may have passed some over just now.
        let is_right = |agent: &Agent| {
            agent.age < SWITCHING || agent.doing.is_some_and(|it| agent.scores.iter().all(|s| *s <= agent.scores[it]))
        };
        let world = self.app.world_mut();
        let right = world.query::<&Agent>().iter(world).filter(|agent| is_right(agent)).count();
        let (full, ticks) = (self.full_ticks, self.ticks);
        let proof = format!(
            "it served all on {full} of {ticks} ticks, and only those count; {right} are at, or switching to, their best action"
        );
        if right * 10 >= AGENTS * 9 { Ok(proof) } else { Err(proof) }
    }
}
