//! Purely visual state, collected from each tick: recent movement, footprints, barks, shots, effects, hits and deaths.

use crate::viewer::art::icons::Icon;
use critters::{AbilityEffect, AreaShape, Arena, ArenaEvent, Event, Footprints, Id, Location, Outcome, Region, Team};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::Arc;

const MAX_EFFECTS: usize = 4_000;
/// Ticks for which a bark shows.
const BARK_TICKS: u32 = 5 * Arena::TICK_RATE / 2;
/// The height at which a shot is drawn on a grid, where shots have no height.
pub const SHOT_HEIGHT: f32 = 0.6;

/// One body's recent movement and fighting, for interpolation and animation.
#[derive(Clone, Copy)]
pub struct RecentMotion {
    /// The body's position on the previous tick and on the latest. `facing` and `feet` are paired likewise.
    pub at: [Vec2; 2],
    pub facing: [Vec2; 2],
    pub feet: [f32; 2],
    /// The distance walked up to the previous tick, in cells.
    pub walked: f32,
    /// The last tick on which the body moved or turned.
    pub last_moved: u32,
    /// The last tick on which the body was hit.
    pub hit: Option<u32>,
    /// The last tick on which the body fired or used an ability.
    pub fired: Option<u32>,
    /// The last tick on which the body hit another.
    pub landed_hit: Option<u32>,
    /// Where the latest hit came from.
    pub hit_from: Option<Vec2>,
    team: Team,
}

/// The kinds of short-lived visual effect.
#[derive(Clone, Copy, PartialEq)]
pub enum VisualEffectKind {
    /// An instant shot or a bite.
    Tracer,
    Hit,
    Death,
    Pickup,
    /// A line from the user of an instant ability to its target.
    Beam(Icon),
    /// An area effect, centred on `at` and reaching to `to`. The value is whether it is harmful.
    Burst(bool),
    /// A cone or a line that has gone off, and whether it is harmful.
    Sweep(Region, bool),
    /// An icon for the effect that an ability had on a body.
    Effect(Icon),
}

/// A short-lived visual effect, such as a tracer or a death stain, that reaches from `at` to `to`.
#[derive(Clone, Copy)]
pub struct VisualEffect {
    pub kind: VisualEffectKind,
    pub at: Vec2,
    pub to: Vec2,
    /// The heights at `at` and `to`: the shot's own for a tracer, and otherwise the floor's, which is 0 on a grid.
    pub heights: [f32; 2],
    pub team: Team,
    pub tick: u32,
}

impl VisualEffect {
    pub fn ends(&self) -> [Location; 2] {
        [Location::new(self.at, self.heights[0]), Location::new(self.to, self.heights[1])]
    }

    /// The share of the effect's lifetime that has passed at the time `now`, in ticks.
    pub fn age(&self, now: f32) -> f32 {
        let seconds = match self.kind {
            VisualEffectKind::Tracer => 0.2,
            VisualEffectKind::Hit => 0.3,
            VisualEffectKind::Death => 12.0,
            VisualEffectKind::Beam(_) => 0.35,
            VisualEffectKind::Burst(_) | VisualEffectKind::Sweep(..) => 0.5,
            VisualEffectKind::Pickup | VisualEffectKind::Effect(_) => 0.6,
        };
        ((now - self.tick as f32) / (seconds * Arena::TICK_RATE as f32)).max(0.0)
    }
}

/// The animation state and visual effects that recent ticks have produced.
#[derive(Default)]
pub struct AnimationState {
    motions: FxHashMap<Id, RecentMotion>,
    /// Each speaker's latest bark and its tick. The key `None` stands for the directors.
    barks: FxHashMap<Option<Id>, (Arc<str>, u32)>,
    pub footprints: Footprints,
    /// The effects of recent ticks, oldest first.
    pub effects: VecDeque<VisualEffect>,
}

impl AnimationState {
    pub fn motion(&self, id: Id) -> Option<&RecentMotion> {
        self.motions.get(&id)
    }

    /// Records the tick that has just run. Footprints are kept only where `near` is true, so that a distant army
    /// cannot crowd out the footprints in view.
    pub fn observe(&mut self, arena: &Arena, near: impl Fn(Vec2) -> bool) {
        let tick = arena.ticks();
        for fighter in arena.fighters() {
            let at = Vec2::from(fighter.location().position());
            let facing = Vec2::from(fighter.facing());
            let team = fighter.team();
            let feet = fighter.location().height().unwrap_or(0.0);
            let motion = self.motions.entry(fighter.id()).or_insert_with(|| RecentMotion {
                at: [at; 2],
                facing: [facing; 2],
                feet: [feet; 2],
                walked: 0.0,
                last_moved: tick,
                hit: None,
                fired: None,
                landed_hit: None,
                hit_from: None,
                team,
            });
            motion.walked += motion.at[0].distance(motion.at[1]);
            motion.at = [motion.at[1], at];
            motion.facing = [motion.facing[1], facing];
            motion.feet = [motion.feet[1], feet];
            if motion.at[0] != at || motion.facing[0] != facing {
                motion.last_moved = tick;
            }
        }
        self.footprints.observe(arena.ai(), |at| near(at.position().into()));
        for event in arena.ai().events() {
            if let Event::Said { id, text, .. } = event {
                self.barks.insert(*id, (text.clone(), tick));
            }
        }
        self.barks.retain(|_, (_, said)| (*said..*said + BARK_TICKS).contains(&tick));
        for event in arena.events().iter() {
            _ = self.record_event(event, arena);
        }
        self.motions.retain(|id, _| arena.fighter(*id).is_some());
        while self.effects.len() > MAX_EFFECTS
            || self.effects.front().is_some_and(|effect| effect.age(tick as f32) >= 1.0)
        {
            self.effects.pop_front();
        }
    }

    /// The current bark of a body, or of a director if `speaker` is `None`.
    pub fn bark(&self, speaker: impl Into<Option<Id>>) -> Option<&str> {
        self.barks.get(&speaker.into()).map(|(text, _)| &**text)
    }

    /// Stops interpolating the bodies that a command has moved, so that they are drawn where they are.
    pub fn snap_to_positions(&mut self, arena: &Arena) {
        self.motions.retain(|id, motion| {
            arena.fighter(*id).is_some_and(|fighter| motion.at[1] == Vec2::from(fighter.location().position()))
        });
    }

    /// Notes an event in the motions of the bodies involved, and adds its visual effect. Returns `None` if it has none.
    fn record_event(&mut self, event: &ArenaEvent, arena: &Arena) -> Option<()> {
        let tick = arena.ticks();
        let floor = |at: Location| at.height().unwrap_or(0.0);
        let (kind, at, to, heights, team) = match *event {
            ArenaEvent::Combat(Outcome::Shot { by, from, to, .. }) => {
                let shooter = self.motions.get_mut(&by)?;
                shooter.fired = Some(tick);
                let to: Location = to?;
                let heights: [f32; 2] = from.height().zip(to.height()).map_or([SHOT_HEIGHT; 2], Into::into);
                (VisualEffectKind::Tracer, from, to, heights, shooter.team)
            }
            ArenaEvent::Combat(Outcome::Hit { by, target, at, .. }) => {
                let mut from: Option<Vec2> = None;
                if let Some(shooter) = self.motions.get_mut(&by) {
                    shooter.landed_hit = Some(tick);
                    from = Some(shooter.at[1]);
                }
                let victim = self.motions.get_mut(&target)?;
                victim.hit = Some(tick);
                victim.hit_from = from;
                (VisualEffectKind::Hit, at, at, [floor(at); 2], victim.team)
            }
            ArenaEvent::Combat(Outcome::Died { team, at, .. }) => {
                (VisualEffectKind::Death, at, at, [floor(at); 2], team)
            }
            ArenaEvent::PickedUp { by, at, .. } => {
                (VisualEffectKind::Pickup, at, at, [floor(at); 2], self.motions.get(&by)?.team)
            }
            ArenaEvent::Combat(Outcome::Used { by, ref ability, from, to, .. }) => {
                let user = self.motions.get_mut(&by)?;
                user.fired = Some(tick);
                let ability = arena.ai().abilities(by).find(|state| state.name == &**ability)?.ability;
                let effect = ability
                    .effects
                    .first()
                    .filter(|_| ability.projectile_speed.is_none() && ability.shape.is_none())?;
                let icon = Icon::of_effect(effect, arena.ai().bestiary());
                (VisualEffectKind::Beam(icon), from, to, [from, to].map(floor), user.team)
            }
            ArenaEvent::Combat(Outcome::Burst { team, region, is_harmful, .. }) => {
                let is_round: bool = region.shape() == AreaShape::Circle;
                let kind = if is_round {
                    VisualEffectKind::Burst(is_harmful)
                } else {
                    VisualEffectKind::Sweep(region, is_harmful)
                };
                let at: Location = region.origin();
                (kind, at, at.offset(Vec2::from(region.direction()) * region.reach()), [floor(at); 2], team)
            }
            ArenaEvent::Combat(Outcome::Blocked { target, at, .. }) => {
                (VisualEffectKind::Effect(Icon::Guard), at, at, [floor(at); 2], self.motions.get(&target)?.team)
            }
            ArenaEvent::Combat(Outcome::Spawned { id, .. } | Outcome::Became { id, .. }) => {
                let (at, team) = arena.fighter(id).map(|body| (body.location(), body.team()))?;
                (VisualEffectKind::Effect(Icon::Spawn), at, at, [floor(at); 2], team)
            }
            // Applying a status shows no effect: the status has its own icon, and an aura applies one again and again.
            ArenaEvent::Combat(Outcome::Affected { effect: AbilityEffect::Apply { .. }, .. }) => return None,
            ArenaEvent::Combat(Outcome::Affected { target, ref effect, at, .. }) => {
                let kind = VisualEffectKind::Effect(Icon::of_effect(effect, arena.ai().bestiary()));
                (kind, at, at, [floor(at); 2], self.motions.get(&target)?.team)
            }
            _ => return None,
        };
        self.effects.push_back(VisualEffect {
            kind,
            at: at.position().into(),
            to: to.position().into(),
            heights,
            team,
            tick,
        });
        Some(())
    }
}
