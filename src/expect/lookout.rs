//! Notices creatures that dither or are stuck, by watching a match from outside.

use crate::ai::Event;
use crate::arena::{Arena, Fighter};
use crate::base::{Id, Location, Name};
use crate::creature::Reason;
use crate::creature::world::{BodyState, Timer};
use std::fmt;

/// A creature dithers if it goes back to the goal that it just left this many times within [`DITHER_TICKS`].
const RETURNS: usize = 4;
/// A return to an earlier goal counts toward dithering for this many ticks.
const DITHER_TICKS: u32 = 3 * Arena::TICK_RATE;
/// A creature is stuck if it has somewhere to go for this many ticks, and does not get [`HEADWAY`] cells away.
const STUCK_TICKS: u32 = 5 * Arena::TICK_RATE;
/// A creature that is on its way has made progress once it has moved this many cells.
const HEADWAY: f32 = 1.0;
/// A creature is stuck if it attacks for this many ticks with a ready weapon, fires no shot, and does not get
/// [`ATTACK_HEADWAY`] cells away.
const NO_SHOT_TICKS: u32 = 15 * Arena::TICK_RATE;
/// An attacker that does not fire has made progress once it has moved this many cells.
const ATTACK_HEADWAY: f32 = 3.0;
/// Positions are looked at this often, in ticks.
const LOOK_EVERY: u32 = Arena::TICK_RATE / 2;

/// Watches a match for creatures that dither or are stuck.
#[derive(Clone, Debug, Default)]
pub struct Lookout {
    /// The history of each creature, indexed by the row of its id.
    histories: Vec<Option<ProgressHistory>>,
}

/// A creature that dithers or is stuck. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trouble {
    /// The creature.
    pub id: Id,
    /// The name of the creature's squad.
    pub squad: String,
    /// Where the creature is.
    pub location: Location,
    /// The kinds of the two goals that the creature dithers between. Without them, it is stuck.
    pub dithering: Option<[String; 2]>,
    /// The creature is stuck in its `attack` goal without firing, and not on its way somewhere.
    pub has_no_shot: bool,
}

/// The sort of trouble that a creature is in.
enum TroubleKind {
    Dithers([String; 2]),
    Blocked,
    NoShot,
}

/// What the lookout remembers of one creature.
#[derive(Clone, Debug)]
struct ProgressHistory {
    id: Id,
    /// The creature's top goal, and the one before.
    goals: [Option<(Name, Option<Id>)>; 2],
    /// The ticks on which the creature went back to the goal before.
    returns: Vec<u32>,
    /// Where the creature has lingered on its way, and since which tick.
    lingering: Option<(Location, u32)>,
    /// Where the creature has stood in `attack` without a shot, and since which tick.
    not_firing: Option<(Location, u32)>,
}

impl Lookout {
    /// Returns the creatures that have just been found to dither or be stuck. Call it after every tick.
    pub fn observe(&mut self, arena: &Arena) -> Vec<Trouble> {
        let mut found: Vec<(Id, TroubleKind)> = Vec::new();
        for event in arena.ai().events() {
            if let Event::GoalChanged { id, from, to, target, reason } = event
                && self.history(*id).dithers((to.clone(), *target), *reason, arena.ticks())
            {
                found.push((*id, TroubleKind::Dithers([from.to_string(), to.to_string()])));
            } else if let Event::Stuck { id } = event {
                found.push((*id, TroubleKind::Blocked));
            }
        }
        if arena.ticks().is_multiple_of(LOOK_EVERY) {
            for fighter in arena.fighters() {
                let history: &mut ProgressHistory = self.history(fighter.id);
                if history.is_blocked(fighter, arena) {
                    found.push((fighter.id, TroubleKind::Blocked));
                }
                if history.has_no_shot(fighter, arena) {
                    found.push((fighter.id, TroubleKind::NoShot));
                }
            }
        }
        found.into_iter().filter_map(|(id, kind)| Some(Trouble::new(arena.fighter(id)?, kind, arena))).collect()
    }

    /// The history of a creature. It starts afresh if the row was last used by another.
    fn history(&mut self, id: Id) -> &mut ProgressHistory {
        self.histories.resize(self.histories.len().max(id.row() + 1), None);
        let row: &mut Option<ProgressHistory> = &mut self.histories[id.row()];
        row.take_if(|history| history.id != id);
        row.get_or_insert(ProgressHistory {
            id,
            goals: [None, None],
            returns: Vec::new(),
            lingering: None,
            not_firing: None,
        })
    }
}

impl ProgressHistory {
    /// Records a change of goal, and returns whether the creature has now gone back and forth too often.
    fn dithers(&mut self, goal: (Name, Option<Id>), reason: Reason, now: u32) -> bool {
        let went_back: bool = self.goals[1].as_ref() == Some(&goal) && reason != Reason::Ordered;
        self.goals = [Some(goal), self.goals[0].take()];
        self.returns.retain(|then| now.saturating_sub(*then) <= DITHER_TICKS);
        if went_back {
            self.returns.push(now);
        }
        let dithers: bool = self.returns.len() >= RETURNS;
        if dithers {
            self.returns.clear();
        }
        dithers
    }

    /// Whether a creature has now lingered too long on its way somewhere. If so, the count starts again.
    fn is_blocked(&mut self, fighter: &Fighter, arena: &Arena) -> bool {
        let is_going: bool = arena.ai().conduct(fighter.id).is_some_and(|conduct| conduct.travels || conduct.collects);
        let Some(body) = arena.ai().body(fighter.id).ok().filter(|_| is_going) else {
            self.lingering = None;
            return false;
        };
        // A slow walker is asked only for what it can walk in a second, and a queue that moves is progress.
        let (speed, is_queueing) = arena.ai().pace(body);
        self.lingering.take_if(|(at, _)| at.distance(fighter.at) >= speed.min(HEADWAY) || is_queueing);
        let turning: u32 = arena.clock().ticks(arena.ai().world.species(body).about_turn);
        let (_, since) = *self.lingering.get_or_insert((fighter.at, arena.ticks()));
        if arena.ticks().saturating_sub(since) < STUCK_TICKS + turning {
            return false;
        }
        self.lingering = None;
        // A follower that is near enough keeps its goal, but has nowhere to go.
        let is_far = |end: &Location| fighter.at.distance(*end) > HEADWAY;
        arena.ai().explain(fighter.id, arena.terrain()).is_ok_and(|why| why.route.last().is_some_and(is_far))
    }

    /// Whether a creature has now stood too long in `attack` without firing. If so, the count starts again.
    fn has_no_shot(&mut self, fighter: &Fighter, arena: &Arena) -> bool {
        let is_attacking = |body: &&BodyState| arena.ai().goal(body.id) == Ok("attack") && !body.is_helpless();
        let Some(body) = arena.ai().body(fighter.id).ok().filter(is_attacking) else {
            self.not_firing = None;
            return false;
        };
        let (speed, is_queueing) = arena.ai().pace(body);
        let has_moved_on = |at: Location| at.distance(fighter.at) > ATTACK_HEADWAY * speed.min(1.0);
        // Each shot and each use of an ability moves `still_until` up to the end of its windup.
        let busy_until: u32 = body.still_until.max(if body.ready_at == Timer::NEVER { 0 } else { body.ready_at });
        self.not_firing.take_if(|(at, since)| has_moved_on(*at) || is_queueing || busy_until > *since);
        let (_, since) = *self.not_firing.get_or_insert((fighter.at, arena.ticks()));
        self.not_firing.take_if(|_| arena.ticks().saturating_sub(since) >= NO_SHOT_TICKS).is_some()
    }
}

impl Trouble {
    fn new(fighter: &Fighter, kind: TroubleKind, arena: &Arena) -> Self {
        Self {
            id: fighter.id,
            squad: arena.squad_of(fighter).to_owned(),
            location: fighter.location(),
            has_no_shot: matches!(kind, TroubleKind::NoShot),
            dithering: if let TroubleKind::Dithers(goals) = kind { Some(goals) } else { None },
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, squad, location, dithering, has_no_shot } = self;
        let [x, y] = location.position();
        write!(out, "creature {id:#} of `{squad}` ")?;
        match dithering {
            Some([a, b]) if a == b => write!(out, "dithers between two targets of `{a}`")?,
            Some([a, b]) => write!(out, "dithers between `{a}` and `{b}`")?,
            None if *has_no_shot => out.write_str("is stuck in `attack` with no shot")?,
            None => out.write_str("is stuck")?,
        }
        write!(out, " at ({x:.1}, {y:.1})")
    }
}
