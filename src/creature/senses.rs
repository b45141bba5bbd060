//! What a creature knows: what it sees, hears, feels, is told and remembers.

use super::brief::Subject;
use super::facts::Relation;
use super::intent::Alarm;
use super::lanes::GROUP;
use super::scene::{LOOK_EVERY, Presence};
use super::situation::Situation;
use crate::base::Id;
use crate::base::plane::at_least;
use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// The most enemies, and the most friends and items, that a creature keeps in mind. They bound its set of goals.
pub(super) const MOST_ENEMIES: usize = GROUP;
pub(super) const MOST_OTHERS: usize = 2;
/// One search considers this many of the nearest, out of at most this many, so a dense crowd costs no more.
const CANDIDATES: usize = 20;
pub(super) const MOST_VISITS: u32 = 400;
/// A hit reveals its source for this many seconds.
const REVEALED_FOR: f32 = 3.0;
/// It has reached the last seen place within this distance.
const AT_LAST_SEEN: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sort {
    Enemy,
    Friend,
    Item,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub id: Id,
    /// Where it was last known to be, and on which tick.
    pub at: Vec2,
    pub seen: u32,
    /// It hit this creature, and so is known wherever it goes, until this tick.
    pub revealed_until: u32,
    pub sort: Sort,
    pub visible: bool,
    /// The creature has been to `at` and found nothing.
    pub missing: bool,
    /// The creature tried to get at it and could not.
    pub shunned: bool,
}

impl Memory {
    /// Keeps up with an enemy. Returns false if it is dead, has got away or is forgotten.
    #[inline(always)]
    fn follow(&mut self, me: &Situation) -> bool {
        let Some(body) = me.scene.get(self.id) else { return false };
        let (clock, squared) = (me.scene.clock, body.at.distance_squared(me.at));
        let revealed = clock.now < self.revealed_until;
        let in_range = squared <= me.breed.give_up * me.breed.give_up || revealed;
        let was_visible = self.visible;
        self.visible = in_range && (squared < me.open * me.open || me.can_see(body.at));
        if self.visible || revealed {
            (self.at, self.seen, self.missing) = (body.at, clock.now, false);
            return true;
        }
        self.missing |= self.at.distance(me.at) < AT_LAST_SEEN + me.radius();
        (in_range || !was_visible) && clock.since(self.seen) <= me.breed.species.memory
    }

    pub fn of(body: &Presence, sort: Sort, now: u32) -> Self {
        Self {
            id: body.id,
            at: body.at,
            seen: now,
            revealed_until: 0,
            sort,
            visible: true,
            missing: false,
            shunned: false,
        }
    }
}

/// The friends who fight beside a creature.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pack {
    /// A share of full health, midway between their mean and their best.
    pub health: f32,
    /// The middle of those of its own species, itself included if there are none.
    pub centre: Vec2,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Senses {
    pub enemies: ArrayVec<Memory, MOST_ENEMIES>,
    pub others: ArrayVec<Memory, MOST_OTHERS>,
    /// The latest noise, and the tick on which it was heard.
    pub heard: Option<(Vec2, u32)>,
    pub pack: Option<Pack>,
    /// The nearest point of the route that its leash runs along, as of its last look.
    pub anchor: Option<Vec2>,
    /// The distance to the farthest enemy, on the last tick.
    pub farthest: f32,
    pub next_look: u32,
    /// The last tick on which it knew of no enemy.
    pub unaware: u32,
}

impl Senses {
    /// Feels a hit, and on some ticks searches for new contacts. Known ones are followed on every tick.
    #[inline(always)]
    pub fn gather(&mut self, me: &Situation) {
        let clock = me.scene.clock;
        if self.enemies.is_empty() {
            self.unaware = clock.now;
        }
        if clock.now < me.body.hurt_until
            && let Some(source) = me.body.hurt_by.and_then(|id| me.scene.get(id)).filter(|body| me.is_enemy(body))
        {
            let revealed =
                Memory { revealed_until: clock.after(REVEALED_FOR), ..Memory::of(source, Sort::Enemy, clock.now) };
            self.learn(me, revealed);
            self.tie_leash(me);
        }
        if me.looking {
            self.look(me);
        }
    }

    /// Keeps up with the enemies. If it loses one, it looks for another on the next tick.
    #[inline(always)]
    pub fn follow(&mut self, me: &Situation) {
        let known = self.enemies.len();
        self.enemies.retain(|enemy| enemy.follow(me));
        if self.enemies.len() < known {
            self.next_look = 0;
        }
    }

    /// Notes where its leash is tied, if that is along a route.
    pub fn tie_leash(&mut self, me: &Situation) {
        let along_a_route = me.brief.manner.leash.as_ref().is_some_and(|leash| leash.around.is_some());
        let needed = !self.enemies.is_empty() || !self.others.is_empty();
        self.anchor = (along_a_route && needed).then(|| me.brief.anchor(me.at));
    }

    /// Whether this is a tick on which to search for new contacts. The phase differs between creatures.
    pub fn is_time_to_look(&mut self, me: &Situation, phase: u32) -> bool {
        let (now, due) = (me.scene.clock.now, me.scene.clock.now >= self.next_look);
        if due {
            let period = me.scene.clock.ticks(LOOK_EVERY).max(1);
            self.next_look = now + period - now.wrapping_add(phase) % period;
        }
        due
    }

    /// Searches for new enemies, by sight first, then by ear and by word from friends.
    fn look(&mut self, me: &Situation) {
        let now = me.scene.clock.now;
        self.enemies.retain(|memory| me.scene.get(memory.id).is_some_and(|body| me.is_enemy(body)));
        for memory in &mut self.enemies {
            memory.shunned = memory.shunned && !me.can_walk(me.at, memory.at);
        }
        for (_, slot) in self.nearest_enemies(me) {
            let body = &me.scene.rows[slot as usize];
            let visible = me.notices(body.at);
            let loud = now < body.loud_until && body.at.distance(me.at) <= me.breed.hearing;
            if loud && !visible {
                self.heard = Some((body.at, now));
            }
            if (visible || loud) && !self.learn(me, Memory { visible, ..Memory::of(body, Sort::Enemy, now) }) {
                break;
            }
        }
        self.listen(me);
        self.pack = if self.enemies.is_empty() || me.breed.plain { None } else { pack(me) };
        if !self.enemies.iter().any(|enemy| enemy.visible) {
            self.take_word(me);
        }
        self.tie_leash(me);
    }

    /// Sorted by how much they matter, which is by distance except for those that it was ordered to attack.
    fn nearest_enemies(&self, me: &Situation) -> ArrayVec<(f32, u32), CANDIDATES> {
        let mut radius = me.breed.species.sight.max(me.breed.hearing);
        let subject = me.brief.task.map_or(Subject::Place, |task| task.subject);
        if self.enemies.is_full() && subject == Subject::Place && self.enemies.iter().all(|enemy| enemy.visible) {
            // Only someone nearer than the farthest can take a place.
            let farthest =
                self.enemies.iter().fold(0.0, |most, enemy| at_least(enemy.at.distance_squared(me.at), most));
            radius = radius.min(farthest.sqrt());
        }
        let seen = |nth: usize| self.enemies.get(nth).filter(|known| known.visible).map(|known| known.id.slot() as u32);
        let seen: [u32; MOST_ENEMIES] = std::array::from_fn(|nth| seen(nth).unwrap_or(u32::MAX));
        let mut nearest = ArrayVec::<(f32, u32), CANDIDATES>::new();
        for team in me.scene.teams(me.body.team, Relation::Enemy) {
            let mut visits = 0;
            team.members.near(me.at, radius, |at, slot| {
                if seen.iter().fold(false, |any, each| any | (each == slot)) {
                    return ControlFlow::Continue(());
                }
                let ordered = subject != Subject::Place && me.is_subject(&me.scene.rows[*slot as usize]);
                let remoteness = remoteness(me, at, ordered);
                let place = nearest.partition_point(|(other, _)| *other <= remoteness);
                if place < CANDIDATES {
                    nearest.truncate(CANDIDATES - 1);
                    nearest.insert(place, (remoteness, *slot));
                }
                visits += 1;
                if visits < MOST_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        nearest
    }

    fn listen(&mut self, me: &Situation) {
        let mut best = 0.0;
        me.scene.around.noises.near(me.at, me.breed.hearing * me.scene.around.loudest, |at, loudness| {
            let volume = me.breed.hearing * loudness - at.distance(me.at);
            if volume >= best {
                (best, self.heard) = (volume, Some((at, me.scene.clock.now)));
            }
            ControlFlow::Continue(())
        });
    }

    fn take_word(&mut self, me: &Situation) {
        // Well inside the range at which it gives up, or a pack would talk each other into a chase that all had dropped.
        let worth_going = me.breed.species.sight.midpoint(me.breed.give_up);
        let mut latest: Option<Alarm> = None;
        for team in me.scene.teams(me.body.team, Relation::Allied).filter(|team| team.alarmed) {
            let mut visits = 0;
            team.members.near(me.at, me.breed.species.alert_range, |_, slot| {
                let alarm = me.scene.rows[*slot as usize].bearing.alarm;
                let near =
                    alarm.filter(|alarm| *slot as usize != me.id().slot() && alarm.at.distance(me.at) < worth_going);
                latest = [latest, near].into_iter().flatten().max_by_key(|alarm| alarm.seen);
                visits += 1;
                if visits < MOST_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        if let Some(Alarm { enemy, at, seen }) = latest
            && me.scene.clock.since(seen) < me.breed.species.memory
            && let Some(body) = me.scene.get(enemy).filter(|body| me.is_enemy(body))
        {
            self.learn(me, Memory { at, visible: false, ..Memory::of(body, Sort::Enemy, seen) });
        }
    }

    /// Takes news of an enemy in, unless the creature's mind is full of ones that matter more. The present target stays.
    fn learn(&mut self, me: &Situation, news: Memory) -> bool {
        if let Some(known) = self.enemies.iter_mut().find(|known| known.id == news.id) {
            if news.seen > known.seen || news.revealed_until > 0 {
                *known = Memory { shunned: known.shunned, revealed_until: news.revealed_until, ..news };
            }
            return true;
        }
        if self.enemies.try_push(news).is_ok() {
            return true;
        }
        let weigh = |memory: &Memory| {
            const UNSEEN: f32 = 4.0;
            let ordered = me.scene.get(memory.id).is_some_and(|body| me.is_subject(body));
            let pressing = ordered || me.scene.clock.now < memory.revealed_until;
            remoteness(me, memory.at, pressing) * if memory.visible && !memory.shunned { 1.0 } else { UNSEEN }
        };
        let others = self.enemies.iter_mut().filter(|known| Some(known.id) != me.top.target);
        match others.map(|known| (weigh(known), known)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((worst, known)) if worst > weigh(&news) => {
                *known = news;
                true
            }
            _ => false,
        }
    }

    /// What to tell friends, once it has known of an enemy for long enough.
    pub fn alarm(&self, me: &Situation) -> Option<Alarm> {
        let in_sight = self.enemies.iter().find(|enemy| enemy.visible);
        let enemy = in_sight.or_else(|| self.enemies.iter().max_by_key(|enemy| enemy.seen))?;
        let ripe = me.scene.clock.since(self.unaware) >= me.breed.species.alert_delay;
        ripe.then_some(Alarm { enemy: enemy.id, at: enemy.at, seen: enemy.seen })
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut Memory> {
        self.enemies.iter_mut().chain(&mut self.others)
    }
}

fn pack(me: &Situation) -> Option<Pack> {
    const BESIDE: f32 = 4.5;
    const MOST_FRIENDS: f32 = 16.0;
    let (mut count, mut health, mut best, mut kin, mut centre) = (0.0, 0.0, 0.0_f32, 0.0, Vec2::ZERO);
    me.scene.around.teams[me.body.team.row()].members.near(me.at, BESIDE, |_, slot| {
        let friend = &me.scene.rows[*slot as usize];
        if friend.id != me.id() && friend.bearing.aim.is_some() {
            let share = friend.health / me.scene.breed(friend).species.health;
            (count, health, best) = (count + 1.0, health + share, at_least(share, best));
            if friend.breed == me.body.breed {
                // Where it will be halfway to the next look.
                (kin, centre) = (kin + 1.0, centre + friend.at + friend.velocity * LOOK_EVERY / 2.0);
            }
        }
        if count < MOST_FRIENDS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (count > 0.0)
        .then(|| Pack { health: (health / count + best) / 2.0, centre: if kin > 0.0 { centre / kin } else { me.at } })
}

/// A squared distance, shrunk for an enemy that must be kept in mind.
fn remoteness(me: &Situation, at: Vec2, pressing: bool) -> f32 {
    const PRESSING: f32 = 1e-3;
    at.distance_squared(me.at) * if pressing { PRESSING } else { 1.0 }
}
