//! How a creature comes to know things: by sight, by ear, by being hit and by word from friends.

use super::memory::{ContactKind, MAX_ENEMIES, Memory, Perception};
use super::pack::{flank, pack};
use super::situation::Situation;
use super::threat::{HARMLESS, remoteness};
use crate::base::Id;
use crate::base::plane::{at_least, at_most};
use crate::creature::world::{Alarm, BodyState, Noise, Relation};
use arrayvec::ArrayVec;

/// A hit reveals its source for this many seconds.
const REVEALED_FOR: f32 = 3.0;
/// It has reached the last seen place within this distance.
const AT_LAST_SEEN: f32 = 1.0;

/// Searches for new contacts on some ticks, and follows the known ones on all.
#[inline(always)]
pub(crate) fn perceive(me: &mut Situation, known: &mut Perception) {
    me.is_looking = known.is_time_to_look(me);
    if known.enemies.is_empty() {
        known.unaware = me.world.clock.now;
    }
    known.feel_hit(me);
    if me.is_looking {
        known.look(me);
    }
    recall(me, known);
}

/// Brings what it already knows up to date.
#[inline(always)]
pub(crate) fn recall(me: &Situation, known: &mut Perception) {
    for nth in (0..known.enemies.len()).rev() {
        if !follow(me, &mut known.enemies[nth]) {
            known.enemies.remove(nth);
            known.next_look = 0;
        }
    }
    if !known.others.is_empty() {
        known.others.retain(|memory| me.world.get(memory.id).inspect(|thing| memory.at = thing.at).is_some());
    }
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
    let Some(body) = me.world.get(enemy.id) else { return false };
    let (clock, squared) = (me.world.clock, body.at.distance_squared(me.at));
    let revealed = clock.now < enemy.revealed_until;
    let is_near = squared <= me.species.give_up * me.species.give_up || revealed;
    let was_visible = enemy.visible;
    let shows = is_near && shows_within(me, body, me.species.give_up);
    enemy.visible = shows && (squared < me.open * me.open || me.can_see_body(body));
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
        let (now, due) = (me.world.clock.now, me.world.clock.now >= self.next_look);
        if due {
            let period = me.world.look_period();
            self.next_look = now + period - now.wrapping_add(self.phase.into()) % period;
        }
        due
    }

    /// A hit reveals its source. An escort takes one on its ward as its own.
    #[inline(always)]
    fn feel_hit(&mut self, me: &Situation) {
        let clock = me.world.clock;
        let mut feel = |victim: &BodyState| {
            if clock.now < victim.hurt_until
                && let Some(source) = victim.hurt_by.and_then(|id| me.world.get(id)).filter(|body| me.is_enemy(body))
            {
                let revealed_until = clock.after(REVEALED_FOR);
                self.learn(me, Memory { revealed_until, ..Memory::of(source, ContactKind::Enemy, clock.now) });
                tie_leash(me, self);
            }
        };
        feel(me.body);
        me.ward().into_iter().for_each(feel);
    }

    /// Searches for new enemies, by sight first, then by ear and by word from friends.
    fn look(&mut self, me: &Situation) {
        self.enemies.retain(|memory| me.world.get(memory.id).is_some_and(|body| me.is_enemy(body)));
        for memory in &mut self.enemies {
            if memory.shunned_until == Memory::OUT_OF_REACH && me.can_walk(me.at, memory.at) {
                memory.shunned_until = 0;
            }
        }
        let mut found = self.search(me);
        if me.species.def.suspicion_rise > 0.0 {
            let in_view = found.iter().map(|(_, news)| news).chain(&self.enemies).filter(|enemy| enemy.visible);
            let glimpse = in_view.map(|enemy| enemy.at).min_by(|a, b| a.distance(me.at).total_cmp(&b.distance(me.at)));
            let suspicion = self.suspicion.get_or_insert_default();
            suspicion.update(&me.species.def, me.at, glimpse, !self.enemies.is_empty());
            let is_loud = |news: &Memory| me.world.clock.now < me.world.rows[news.id.row()].loud_until;
            found.retain(|(_, news)| suspicion.is_sure() || is_loud(news));
        }
        for (_, news) in found {
            if !news.visible {
                self.heard = Some((news.at, news.seen));
            }
            self.learn(me, news);
        }
        self.listen(me);
        let is_teamed = !self.enemies.is_empty() && me.species.minds_its_pack;
        (self.pack, self.flank) = if is_teamed { (pack(me), flank(me, &self.enemies)) } else { (None, 0.0) };
        if !self.enemies.iter().any(|enemy| enemy.visible) {
            self.take_word(me);
        }
        tie_leash(me, self);
    }

    /// The enemies that it sees or hears and does not yet watch, if they deserve a place in its mind. The best are first.
    fn search(&self, me: &Situation) -> ArrayVec<(f32, Memory), MAX_ENEMIES> {
        let (world, now) = (me.world, me.world.clock.now);
        let has_subject = me.assignment.task.is_some_and(|task| !task.is_about_a_place());
        let watched =
            |nth: usize| self.enemies.get(nth).filter(|known| known.visible).map(|known| known.id.row() as u32);
        let watched: [u32; MAX_ENEMIES] = std::array::from_fn(|nth| watched(nth).unwrap_or(u32::MAX));
        let liking = me.species.prefers.most();
        let mut bar = self.least_deserving(me).map_or(f32::MAX, |(remoteness, _)| remoteness);
        let mut best = ArrayVec::<(f32, Memory), MAX_ENEMIES>::new();
        for team in world.teams(me.body.team, Relation::Enemy) {
            // Beyond this squared distance, even the team's strongest would not pass the bar.
            let limit = |bar: f32| {
                if has_subject { f32::MAX } else { bar * liking * liking * at_least(team.strongest, HARMLESS) }
            };
            let radius = at_most(limit(bar).sqrt(), me.species.def.sight.max(me.species.hearing));
            me.look_over(&team.members, radius, |at, slot| {
                if !watched.contains(slot) && at.distance_squared(me.at.xy) <= limit(bar) {
                    let body = &world.rows[*slot as usize];
                    let seen = Memory::of(body, ContactKind::Enemy, now);
                    if remoteness(me, &seen, body) < bar {
                        // Those whom it neither sees nor hears use up none of its attention.
                        let Some(news) = sense(me, body, seen) else { return false };
                        shortlist(&mut best, &mut bar, remoteness(me, &news, body), news);
                    }
                }
                true
            });
        }
        best
    }

    /// The remoteness and position of the enemy that would have to go, if its mind is full. The present target stays.
    fn least_deserving(&self, me: &Situation) -> Option<(f32, usize)> {
        let weigh = |known: &Memory| me.world.get(known.id).map_or(f32::MAX, |body| remoteness(me, known, body));
        let others = self.enemies.iter().zip(0..).filter(|(known, _)| Some(known.id) != me.top.target);
        self.enemies
            .is_full()
            .then(|| others.map(|(known, nth)| (weigh(known), nth)).max_by(|a, b| a.0.total_cmp(&b.0)))?
    }

    fn listen(&mut self, me: &Situation) {
        let mut best = 0.0;
        me.world.proximity.things.noises.all_near(
            me.at.xy,
            me.species.hearing * me.world.proximity.things.loudest,
            |_, &Noise { at, loudness, .. }| {
                let volume = me.species.hearing * loudness - at.distance(me.at);
                if volume >= best {
                    (best, self.heard) = (volume, Some((at, me.world.clock.now)));
                }
            },
        );
    }

    fn take_word(&mut self, me: &Situation) {
        // Well inside the range at which it gives up, or a pack would talk each other into a chase that all had dropped.
        let worth_going = me.species.def.sight.midpoint(me.species.give_up);
        let mut latest: Option<Alarm> = None;
        for team in me.world.teams(me.body.team, Relation::Allied).filter(|team| team.alarmed) {
            me.look_over(&team.members, me.species.def.alert_range, |_, slot| {
                let alarm = me.world.rows[*slot as usize].public.alarm;
                let near =
                    alarm.filter(|alarm| *slot as usize != me.id().row() && alarm.at.distance(me.at) < worth_going);
                latest = [latest, near].into_iter().flatten().max_by_key(|alarm| alarm.seen);
                true
            });
        }
        if let Some(Alarm { enemy, at, seen }) = latest
            && me.world.clock.since(seen) < me.species.def.memory
            && let Some(body) = me.world.get(enemy).filter(|body| me.is_enemy(body))
        {
            self.learn(me, Memory { at, visible: false, ..Memory::of(body, ContactKind::Enemy, seen) });
        }
    }

    /// Takes news of an enemy in, unless the creature's mind is full of ones that matter more.
    fn learn(&mut self, me: &Situation, news: Memory) {
        if let Some(known) = self.enemies.iter_mut().find(|known| known.id == news.id) {
            if news.seen > known.seen || news.revealed_until > 0 {
                *known = Memory { shunned_until: known.shunned_until, ..news };
            }
        } else if self.enemies.try_push(news).is_err()
            && let Some((worst, nth)) = self.least_deserving(me)
            && worst > remoteness(me, &news, &me.world.rows[news.id.row()])
        {
            self.enemies[nth] = news;
        }
    }

    /// The enemy that it has spotted, when it saw none before, or the last one that it has lost sight of.
    #[inline]
    pub(in crate::creature) fn sighting(&mut self, me: &Situation) -> Option<Id> {
        let in_sight = self.enemies.iter().find(|enemy| enemy.visible).map(|enemy| enemy.id);
        match (std::mem::replace(&mut self.watched, in_sight), in_sight) {
            (None, spotted) => spotted,
            (Some(lost), None) => me.world.get(lost).filter(|body| me.is_enemy(body)).map(|_| lost),
            (Some(_), Some(_)) => None,
        }
    }

    /// What to tell friends, once it has known of an enemy for long enough.
    #[inline]
    pub(in crate::creature) fn alarm(&self, me: &Situation) -> Option<Alarm> {
        let in_sight = self.enemies.iter().find(|enemy| enemy.visible);
        let enemy = in_sight.or_else(|| self.enemies.iter().max_by_key(|enemy| enemy.seen))?;
        let ripe = me.world.clock.since(self.unaware) >= me.species.def.alert_delay;
        ripe.then_some(Alarm { enemy: enemy.id, at: enemy.at, seen: enemy.seen })
    }
}

/// What it learns of an enemy just now, by sight or from the sound of a shot.
#[inline(always)]
fn sense(me: &Situation, body: &BodyState, seen: Memory) -> Option<Memory> {
    let visible = me.is_in_view(body.at) && shows_within(me, body, me.species.def.sight) && me.can_see_body(body);
    let is_loud = me.world.clock.now < body.loud_until && body.at.distance(me.at) <= me.species.hearing;
    (visible || is_loud).then_some(Memory { visible, ..seen })
}

/// Whether a body that is cloaked or in the dark is near enough to be seen, if one in plain view is seen this far off.
#[inline(always)]
fn shows_within(me: &Situation, body: &BodyState, range: f32) -> bool {
    let is_near = |visibility: &f32| body.at.distance(me.at) < visibility * range;
    me.world.visibilities.is_empty() || me.world.visibilities.get(&body.id).is_none_or(is_near)
}

/// Keeps the least remote few in order. Once they fill the list, the last of them is the bar for others.
#[inline(always)]
fn shortlist(best: &mut ArrayVec<(f32, Memory), MAX_ENEMIES>, bar: &mut f32, remoteness: f32, news: Memory) {
    let place = best.partition_point(|(other, _)| *other <= remoteness);
    if place < MAX_ENEMIES && best.iter().all(|(_, other)| other.id != news.id) {
        best.truncate(MAX_ENEMIES - 1);
        best.insert(place, (remoteness, news));
    }
    if let Some((last, _)) = best.get(MAX_ENEMIES - 1) {
        *bar = at_most(*last, *bar);
    }
}
