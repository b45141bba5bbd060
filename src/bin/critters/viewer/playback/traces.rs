//! What ticks leave behind for the eye: strides, footprints, barks, shots, effects, hits and deaths.

use crate::viewer::art::icons::Icon;
use critters::{Arena, ArenaEvent, Event, Footprints, Id, Location, Team};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::Arc;

const MAX_MARKS: usize = 4_000;
/// Ticks for which a bark shows.
const BARK: u32 = 5 * Arena::TICK_RATE / 2;
/// The height at which a shot is drawn that has none.
pub const SHOT_HEIGHT: f32 = 0.6;

/// What one body has lately been doing.
#[derive(Clone, Copy)]
pub struct RecentMotion {
    /// Its position and facing one tick ago, and now.
    pub at: [Vec2; 2],
    pub facing: [Vec2; 2],
    pub feet: [f32; 2],
    /// Cells, up to one tick ago.
    pub walked: f32,
    /// Ticks.
    pub stirred: u32,
    pub hit: Option<u32>,
    pub fired: Option<u32>,
    pub struck: Option<u32>,
    /// Where the latest hit came from.
    pub hit_from: Option<Vec2>,
    team: Team,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkKind {
    /// An instant shot or a bite.
    Tracer,
    Hit,
    Death,
    Pickup,
    /// From the user of an ability to a target that it reaches at once.
    Beam(Icon),
    /// An area, from its middle to its edge, and whether it is harmful.
    Burst(bool),
    /// What has been done to a body.
    Effect(Icon),
}

/// Something that shows for a while, from `at` to `to`.
#[derive(Clone, Copy)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: Vec2,
    pub to: Vec2,
    /// Of the floor at both, which on a grid is 0, or else of the shot itself.
    pub heights: [f32; 2],
    pub team: Team,
    pub tick: u32,
}

impl Mark {
    pub fn ends(&self) -> [Location; 2] {
        [Location::new(self.at, self.heights[0]), Location::new(self.to, self.heights[1])]
    }

    /// From 0 when it is new to 1 when it is gone, at a time in ticks.
    pub fn age(&self, now: f32) -> f32 {
        let seconds = match self.kind {
            MarkKind::Tracer => 0.2,
            MarkKind::Hit => 0.3,
            MarkKind::Death => 12.0,
            MarkKind::Beam(_) => 0.35,
            MarkKind::Burst(_) => 0.5,
            MarkKind::Pickup | MarkKind::Effect(_) => 0.6,
        };
        ((now - self.tick as f32) / (seconds * Arena::TICK_RATE as f32)).max(0.0)
    }
}

#[derive(Default)]
pub struct Traces {
    motions: FxHashMap<Id, RecentMotion>,
    /// The latest of each speaker, and its tick. A director is nobody.
    barks: FxHashMap<Option<Id>, (Arc<str>, u32)>,
    pub footprints: Footprints,
    pub marks: VecDeque<Mark>,
}

impl Traces {
    pub fn motion(&self, id: Id) -> Option<&RecentMotion> {
        self.motions.get(&id)
    }

    /// Takes in the tick that has just run. Footprints are kept only where `near` says, so an army far away cannot
    /// crowd out those in view.
    pub fn observe(&mut self, arena: &Arena, near: impl Fn(Vec2) -> bool) {
        let tick = arena.ticks();
        for fighter in arena.fighters() {
            let (at, facing, team) = (Vec2::from(fighter.position()), Vec2::from(fighter.facing()), fighter.team());
            let feet = fighter.location().height().unwrap_or(0.0);
            let motion = self.motions.entry(fighter.id()).or_insert_with(|| {
                let (walked, hit, fired, struck, hit_from) = Default::default();
                RecentMotion {
                    at: [at; 2],
                    facing: [facing; 2],
                    feet: [feet; 2],
                    walked,
                    stirred: tick,
                    hit,
                    fired,
                    struck,
                    hit_from,
                    team,
                }
            });
            motion.walked += motion.at[0].distance(motion.at[1]);
            (motion.at, motion.facing) = ([motion.at[1], at], [motion.facing[1], facing]);
            motion.feet = [motion.feet[1], feet];
            if motion.at[0] != at || motion.facing[0] != facing {
                motion.stirred = tick;
            }
        }
        self.footprints.observe(arena.ai(), |at| near(at.position().into()));
        for event in arena.ai().events() {
            if let Event::Said { id, text, .. } = event {
                self.barks.insert(*id, (text.clone(), tick));
            }
        }
        self.barks.retain(|_, (_, said)| (*said..*said + BARK).contains(&tick));
        arena.events().iter().for_each(|event| _ = self.take(event, arena));
        self.motions.retain(|id, _| arena.fighter(*id).is_some());
        while self.marks.len() > MAX_MARKS || self.marks.front().is_some_and(|mark| mark.age(tick as f32) >= 1.0) {
            self.marks.pop_front();
        }
    }

    /// What a body, or else a director, has just said.
    pub fn bark(&self, speaker: impl Into<Option<Id>>) -> Option<&str> {
        self.barks.get(&speaker.into()).map(|(text, _)| &**text)
    }

    /// Has bodies drawn where they are, after a command has moved one.
    pub fn settle(&mut self, arena: &Arena) {
        self.motions
            .retain(|id, motion| arena.fighter(*id).is_some_and(|it| motion.at[1] == Vec2::from(it.position())));
    }

    fn take(&mut self, event: &ArenaEvent, arena: &Arena) -> Option<()> {
        let (tick, floor) = (arena.ticks(), |at: Location| at.height().unwrap_or(0.0));
        let (kind, at, to, heights, team) = match *event {
            ArenaEvent::Shot { by, from, to, heights, .. } => {
                let shooter = self.motions.get_mut(&by)?;
                shooter.fired = Some(tick);
                (MarkKind::Tracer, from, to?, heights.unwrap_or([SHOT_HEIGHT; 2]), shooter.team)
            }
            ArenaEvent::Hit { by, target, at, height, .. } => {
                let from = self.motions.get_mut(&by).map(|shooter| {
                    shooter.struck = Some(tick);
                    shooter.at[1]
                });
                let victim = self.motions.get_mut(&target)?;
                (victim.hit, victim.hit_from) = (Some(tick), from);
                (MarkKind::Hit, at, at, [height.unwrap_or(0.0); 2], victim.team)
            }
            ArenaEvent::Died { team, at, height, .. } => (MarkKind::Death, at, at, [height.unwrap_or(0.0); 2], team),
            ArenaEvent::PickedUp { by, at, height, .. } => {
                (MarkKind::Pickup, at, at, [height.unwrap_or(0.0); 2], self.motions.get(&by)?.team)
            }
            ArenaEvent::Used { by, ref ability, from, to, .. } => {
                let user = self.motions.get_mut(&by)?;
                user.fired = Some(tick);
                let ability = arena.ai().abilities(by).find(|it| it.name == &**ability)?.ability;
                let icon =
                    ability.effects.first().filter(|_| ability.projectile_speed.is_none()).map(Icon::of_effect)?;
                (MarkKind::Beam(icon), from.position(), to.position(), [from, to].map(floor), user.team)
            }
            ArenaEvent::Burst { team, at, radius, is_harmful, .. } => {
                let [x, y] = at.position();
                (MarkKind::Burst(is_harmful), [x, y], [x + radius, y], [floor(at); 2], team)
            }
            ArenaEvent::Affected { target, ref effect, at, .. } => {
                let kind = MarkKind::Effect(Icon::of_effect(effect));
                (kind, at.position(), at.position(), [floor(at); 2], self.motions.get(&target)?.team)
            }
            _ => return None,
        };
        self.marks.push_back(Mark { kind, at: at.into(), to: to.into(), heights, team, tick });
        Some(())
    }
}
