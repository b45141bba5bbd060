//! How a creature comes to know things: by sight, by ear, by being hit and by word from friends.

use super::appraisal::appraise;
use super::memory::{MAX_ENEMIES, MAX_VISITS, Memory, Pack, Perception, Sort};
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::creature::assignment::Subject;
use crate::creature::snapshot::{Alarm, LOOK_EVERY, Relation};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

/// One search considers this many of the nearest.
const CANDIDATES: usize = 20;
/// A hit reveals its source for this many seconds.
const REVEALED_FOR: f32 = 3.0;
/// It has reached the last seen place within this distance.
const AT_LAST_SEEN: f32 = 1.0;

/// The first phase of a tick. It searches for new contacts on some ticks, and follows the known ones on all.
#[inline(always)]
pub(crate) fn perceive(me: &mut Situation, known: &mut Perception) {
    me.is_looking = known.is_time_to_look(me);
    if known.enemies.is_empty() {
        known.unaware = me.snapshot.clock.now;
    }
    known.feel_hit(me);
    if me.is_looking {
        known.look(me);
    }
    recall(me, known);
}

/// Brings what it already knows up to date, and makes contacts of it.
#[inline(always)]
pub(crate) fn recall(me: &mut Situation, known: &mut Perception) {
    let count = known.enemies.len();
    known.enemies.retain(|enemy| follow(me, enemy));
    if known.enemies.len() < count {
        known.next_look = 0;
    }
    if !known.others.is_empty() {
        known.others.retain(|memory| me.snapshot.get(memory.id).inspect(|thing| memory.at = thing.at).is_some());
    }
    appraise(me, known);
}

/// Notes where its leash is tied, if that is along a route.
pub(crate) fn tie_leash(me: &Situation, known: &mut Perception) {
    let along_a_route = me.assignment.overrides.leash.as_ref().is_some_and(|leash| leash.around.is_some());
    let needed = !known.enemies.is_empty() || !known.others.is_empty();
    known.anchor = (along_a_route && needed).then(|| me.assignment.anchor(me.at));
}

/// Keeps up with an enemy. Returns false if it is dead, has got away or is forgotten.
#[inline(always)]
fn follow(me: &Situation, enemy: &mut Memory) -> bool {
    let Some(body) = me.snapshot.get(enemy.id) else { return false };
    let (clock, squared) = (me.snapshot.clock, body.at.distance_squared(me.at));
    let revealed = clock.now < enemy.revealed_until;
    let is_near = squared <= me.species.give_up * me.species.give_up || revealed;
    let was_visible = enemy.visible;
    enemy.visible = is_near && (squared < me.open * me.open || me.can_see(body.at));
    if enemy.visible || revealed {
        (enemy.at, enemy.seen, enemy.missing) = (body.at, clock.now, false);
        return true;
    }
    enemy.missing |= enemy.at.distance(me.at) < AT_LAST_SEEN + me.radius();
    (is_near || !was_visible) && clock.since(enemy.seen) <= me.species.def.memory
}

impl Perception {
    #[inline(always)]
    fn is_time_to_look(&mut self, me: &Situation) -> bool {
        let (now, due) = (me.snapshot.clock.now, me.snapshot.clock.now >= self.next_look);
        if due {
            let period = me.snapshot.clock.ticks(LOOK_EVERY).max(1);
            self.next_look = now + period - now.wrapping_add(self.phase.into()) % period;
        }
        due
    }

    #[inline(always)]
    fn feel_hit(&mut self, me: &Situation) {
        let clock = me.snapshot.clock;
        if clock.now < me.body.hurt_until
            && let Some(source) = me.body.hurt_by.and_then(|id| me.snapshot.get(id)).filter(|body| me.is_enemy(body))
        {
            let revealed_until = clock.after(REVEALED_FOR);
            self.learn(me, Memory { revealed_until, ..Memory::of(source, Sort::Enemy, clock.now) });
            tie_leash(me, self);
        }
    }

    /// Searches for new enemies, by sight first, then by ear and by word from friends.
    fn look(&mut self, me: &Situation) {
        let now = me.snapshot.clock.now;
        self.enemies.retain(|memory| me.snapshot.get(memory.id).is_some_and(|body| me.is_enemy(body)));
        for memory in &mut self.enemies {
            memory.shunned = memory.shunned && !me.can_walk(me.at, memory.at);
        }
        for (_, slot) in self.nearest_enemies(me) {
            let body = &me.snapshot.rows[slot as usize];
            let visible = me.notices(body.at);
            let loud = now < body.loud_until && body.at.distance(me.at) <= me.species.hearing;
            if loud && !visible {
                self.heard = Some((body.at, now));
            }
            if (visible || loud) && !self.learn(me, Memory { visible, ..Memory::of(body, Sort::Enemy, now) }) {
                break;
            }
        }
        self.listen(me);
        self.pack = if self.enemies.is_empty() || me.species.plain { None } else { pack(me) };
        if !self.enemies.iter().any(|enemy| enemy.visible) {
            self.take_word(me);
        }
        tie_leash(me, self);
    }

    /// Sorted by how much they matter, which is by distance except for those that it was ordered to attack.
    fn nearest_enemies(&self, me: &Situation) -> ArrayVec<(f32, u32), CANDIDATES> {
        let mut radius = me.species.def.sight.max(me.species.hearing);
        let subject = me.assignment.task.map_or(Subject::Place, |task| task.subject);
        if self.enemies.is_full() && subject == Subject::Place && self.enemies.iter().all(|enemy| enemy.visible) {
            // Only someone nearer than the farthest can take a place.
            let farthest =
                self.enemies.iter().fold(0.0, |most, enemy| at_least(enemy.at.distance_squared(me.at), most));
            radius = radius.min(farthest.sqrt());
        }
        let seen = |nth: usize| self.enemies.get(nth).filter(|known| known.visible).map(|known| known.id.slot() as u32);
        let seen: [u32; MAX_ENEMIES] = std::array::from_fn(|nth| seen(nth).unwrap_or(u32::MAX));
        let mut nearest = ArrayVec::<(f32, u32), CANDIDATES>::new();
        for team in me.snapshot.teams(me.body.team, Relation::Enemy) {
            let mut visits = 0;
            team.members.near(me.at, radius, |at, slot| {
                if seen.contains(slot) {
                    return ControlFlow::Continue(());
                }
                let ordered = subject != Subject::Place && me.is_subject(&me.snapshot.rows[*slot as usize]);
                let remoteness = remoteness(me, at, ordered);
                let place = nearest.partition_point(|(other, _)| *other <= remoteness);
                if place < CANDIDATES {
                    nearest.truncate(CANDIDATES - 1);
                    nearest.insert(place, (remoteness, *slot));
                }
                visits += 1;
                if visits < MAX_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        nearest
    }

    fn listen(&mut self, me: &Situation) {
        let mut best = 0.0;
        me.snapshot.proximity.things.noises.near(
            me.at,
            me.species.hearing * me.snapshot.proximity.things.loudest,
            |at, loudness| {
                let volume = me.species.hearing * loudness - at.distance(me.at);
                if volume >= best {
                    (best, self.heard) = (volume, Some((at, me.snapshot.clock.now)));
                }
                ControlFlow::Continue(())
            },
        );
    }

    fn take_word(&mut self, me: &Situation) {
        // Well inside the range at which it gives up, or a pack would talk each other into a chase that all had dropped.
        let worth_going = me.species.def.sight.midpoint(me.species.give_up);
        let mut latest: Option<Alarm> = None;
        for team in me.snapshot.teams(me.body.team, Relation::Allied).filter(|team| team.alarmed) {
            let mut visits = 0;
            team.members.near(me.at, me.species.def.alert_range, |_, slot| {
                let alarm = me.snapshot.rows[*slot as usize].public.alarm;
                let near =
                    alarm.filter(|alarm| *slot as usize != me.id().slot() && alarm.at.distance(me.at) < worth_going);
                latest = [latest, near].into_iter().flatten().max_by_key(|alarm| alarm.seen);
                visits += 1;
                if visits < MAX_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        if let Some(Alarm { enemy, at, seen }) = latest
            && me.snapshot.clock.since(seen) < me.species.def.memory
            && let Some(body) = me.snapshot.get(enemy).filter(|body| me.is_enemy(body))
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
            let ordered = me.snapshot.get(memory.id).is_some_and(|body| me.is_subject(body));
            let pressing = ordered || me.snapshot.clock.now < memory.revealed_until;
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
    pub(in crate::creature) fn alarm(&self, me: &Situation) -> Option<Alarm> {
        let in_sight = self.enemies.iter().find(|enemy| enemy.visible);
        let enemy = in_sight.or_else(|| self.enemies.iter().max_by_key(|enemy| enemy.seen))?;
        let ripe = me.snapshot.clock.since(self.unaware) >= me.species.def.alert_delay;
        ripe.then_some(Alarm { enemy: enemy.id, at: enemy.at, seen: enemy.seen })
    }
}

fn pack(me: &Situation) -> Option<Pack> {
    const BESIDE: f32 = 4.5;
    const MAX_FRIENDS: f32 = 16.0;
    let (mut count, mut health, mut best, mut kin, mut centre) = (0.0, 0.0, 0.0_f32, 0.0, Vec2::ZERO);
    me.snapshot.proximity.teams[me.body.team.row()].members.near(me.at, BESIDE, |_, slot| {
        let friend = &me.snapshot.rows[*slot as usize];
        if friend.id != me.id() && friend.public.target.is_some() {
            let share = friend.health / me.snapshot.species(friend).def.health;
            (count, health, best) = (count + 1.0, health + share, at_least(share, best));
            if friend.species == me.body.species {
                // Where it will be halfway to the next look.
                (kin, centre) = (kin + 1.0, centre + friend.at + friend.velocity * LOOK_EVERY / 2.0);
            }
        }
        if count < MAX_FRIENDS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (count > 0.0)
        .then(|| Pack { health: (health / count + best) / 2.0, centre: if kin > 0.0 { centre / kin } else { me.at } })
}

/// A squared distance, shrunk for an enemy that must be kept in mind.
fn remoteness(me: &Situation, at: Vec2, pressing: bool) -> f32 {
    const PRESSING: f32 = 1e-3;
    at.distance_squared(me.at) * if pressing { PRESSING } else { 1.0 }
}
