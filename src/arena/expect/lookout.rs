//! Notices creatures that dither or are stuck, by watching a match from outside.

use crate::ai::Event;
use crate::arena::{Arena, Fighter};
use crate::base::{Id, Location, Name};
use crate::creature::Reason;
use std::fmt;

/// Going back to the goal that it just left this often, within this many ticks, is dithering.
const RETURNS: usize = 4;
const DITHER_TICKS: u32 = 3 * Arena::TICK_RATE;
/// Having somewhere to go for this many ticks, and not getting this many cells away, is being stuck.
const STUCK_TICKS: u32 = 5 * Arena::TICK_RATE;
const HEADWAY: f32 = 1.0;
/// Positions are looked at this often, in ticks.
const LOOK_EVERY: u32 = Arena::TICK_RATE / 2;

/// Watches a match for creatures that dither or are stuck.
#[derive(Clone, Debug, Default)]
pub struct Lookout {
    /// In the rows of their ids.
    habits: Vec<Option<Habits>>,
}

/// A creature that dithers or is stuck. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trouble {
    /// The creature.
    pub id: Id,
    /// Its squad.
    pub squad: String,
    /// Where it is.
    pub position: [f32; 2],
    /// The kinds of the two goals that it dithers between. Without them, it is stuck.
    pub dithering: Option<[String; 2]>,
}

#[derive(Clone, Debug)]
struct Habits {
    id: Id,
    /// Its top goal, and the one before.
    goals: [Option<(Name, Option<Id>)>; 2],
    /// When it went back to the goal before.
    returns: Vec<u32>,
    /// Where it has lingered on its way, and since when.
    lingering: Option<(Location, u32)>,
}

impl Lookout {
    /// Call it after every tick. It returns the troubles that have just become plain.
    pub fn observe(&mut self, arena: &Arena) -> Vec<Trouble> {
        let mut found: Vec<(Id, Option<[String; 2]>)> = Vec::new();
        for event in arena.ai().events() {
            match event {
                Event::GoalChanged { id, from, to, target, reason } => {
                    let dithers = self.of(*id).dithers((to.clone(), *target), *reason, arena.ticks());
                    found.extend(dithers.then(|| (*id, Some([from.to_string(), to.to_string()]))));
                }
                Event::Stuck { id } => found.push((*id, None)),
                _ => {}
            }
        }
        if arena.ticks().is_multiple_of(LOOK_EVERY) {
            let stuck = arena.fighters().filter(|fighter| self.of(fighter.id).is_stuck(fighter, arena));
            found.extend(stuck.map(|fighter| (fighter.id, None)));
        }
        let trouble = |(id, dithering)| {
            let fighter = arena.fighter(id)?;
            Some(Trouble { id, squad: arena.squad_of(fighter).to_owned(), position: fighter.position(), dithering })
        };
        found.into_iter().filter_map(trouble).collect()
    }

    fn of(&mut self, id: Id) -> &mut Habits {
        self.habits.resize(self.habits.len().max(id.slot() + 1), None);
        let row = &mut self.habits[id.slot()];
        row.take_if(|habits| habits.id != id);
        row.get_or_insert_with(|| Habits { id, goals: [None, None], returns: Vec::new(), lingering: None })
    }
}

impl Habits {
    fn dithers(&mut self, goal: (Name, Option<Id>), reason: Reason, now: u32) -> bool {
        let went_back = self.goals[1].as_ref() == Some(&goal) && reason != Reason::Ordered;
        self.goals = [Some(goal), self.goals[0].take()];
        self.returns.retain(|then| now.saturating_sub(*then) <= DITHER_TICKS);
        self.returns.extend(went_back.then_some(now));
        let dithers = self.returns.len() >= RETURNS;
        if dithers {
            self.returns.clear();
        }
        dithers
    }

    fn is_stuck(&mut self, fighter: &Fighter, arena: &Arena) -> bool {
        let is_going = arena.ai().conduct(fighter.id).is_some_and(|conduct| conduct.travels || conduct.collects);
        let Some(body) = arena.ai().body(fighter.id).ok().filter(|_| is_going) else {
            self.lingering = None;
            return false;
        };
        // A slow walker is asked only for what it can walk in a second, and a queue that moves is progress.
        let (speed, is_queueing) = arena.ai().pace(body);
        self.lingering.take_if(|(at, _)| at.distance(fighter.at) >= speed.min(HEADWAY) || is_queueing);
        let turning = arena.clock().ticks(arena.ai().snapshot.species(body).about_turn);
        let (_, since) = *self.lingering.get_or_insert((fighter.at, arena.ticks()));
        if arena.ticks().saturating_sub(since) < STUCK_TICKS + turning {
            return false;
        }
        self.lingering = None;
        // A follower that is near enough keeps its goal, but has nowhere to go.
        let is_far = |end: &Location| fighter.at.distance(*end) > HEADWAY;
        arena.ai().explain(fighter.id, arena.terrain()).is_ok_and(|why| why.way.last().is_some_and(is_far))
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, squad, position: [x, y], dithering } = self;
        write!(out, "creature {id:#} of `{squad}` ")?;
        match dithering {
            Some([a, b]) if a == b => write!(out, "dithers between two targets of `{a}`")?,
            Some([a, b]) => write!(out, "dithers between `{a}` and `{b}`")?,
            None => out.write_str("is stuck")?,
        }
        write!(out, " at ({x:.1}, {y:.1})")
    }
}
