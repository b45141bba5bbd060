//! How a creature comes to know of enemies: by sight, by ear and by being hit.

use super::memory::{ContactKind, ContactRecord, MAX_ENEMIES, Memory, Perception};
use super::situation::Situation;
use super::threat::{HARMLESS, remoteness};
use crate::base::Location;
use crate::base::plane::{at_least, at_most};
use crate::creature::world::{BodyState, Noise, Relation};
use arrayvec::ArrayVec;

/// The enemies that a search has found, each with its remoteness. The least remote comes first.
struct Shortlist {
    found: ArrayVec<(f32, Memory), MAX_ENEMIES>,
    /// An enemy has to be less remote than this to be of interest.
    bar: f32,
}

impl Perception {
    /// A hit reveals its source. An escort takes a hit on its ward as a hit on itself.
    pub(super) fn feel_hits(&mut self, me: &Situation) {
        self.feel_hit_on(me, me.body);
        if let Some(ward) = me.ward() {
            self.feel_hit_on(me, ward);
        }
    }

    #[inline]
    fn feel_hit_on(&mut self, me: &Situation, victim: &BodyState) {
        if victim.was_just_hit(me.now())
            && let Some(source) = victim.hurt_by.and_then(|id| me.world.get(id)).filter(|body| me.is_enemy(body))
        {
            let revealed_until: u32 = me.world.clock.after(me.species.def.character.grudge_time);
            self.learn(me, Memory { revealed_until, ..Memory::of(source, ContactKind::Enemy, me.now()) });
        }
    }

    /// Checks which of the known enemies are in sight, and searches for new ones unless the creature is engrossed.
    pub(super) fn look(&mut self, me: &mut Situation) {
        for nth in (0..self.enemies.len()).rev() {
            if !self.enemies[nth].look_for(me) {
                self.enemies.remove(nth);
            }
        }
        me.is_searching = !self.is_engrossed(me);
        if me.is_searching {
            self.find_new_enemies(me);
        }
        self.listen(me);
        self.watch_for_hops(me);
        if !self.enemies.iter().any(|enemy| enemy.memory.visible) {
            self.take_alerts(me);
        }
    }

    /// Whether the creature only keeps its eye on what it knows. It does so on every other look, while it fights and its
    /// mind is full of enemies in sight.
    fn is_engrossed(&self, me: &Situation) -> bool {
        let number_of_the_look: u32 = me.now().wrapping_add(self.phase.into()) / me.world.look_period();
        number_of_the_look % 2 == 1
            && me.top_conduct().fights
            && !me.assignment.fresh
            && self.suspicion.is_none()
            && self.enemies.is_full()
            && self.enemies.iter().all(|enemy| enemy.memory.visible)
    }

    fn find_new_enemies(&mut self, me: &Situation) {
        let mut shortlist = Shortlist { found: ArrayVec::new(), bar: self.bar(me) };
        self.search(me, &mut shortlist);
        if me.species.def.suspicion_rise > 0.0 {
            self.grow_suspicious(me, &mut shortlist);
        }
        for (_, news) in &shortlist.found {
            if !news.visible {
                self.heard = Some((news.at, news.seen));
            }
            self.learn(me, *news);
        }
    }

    /// Lists the enemies that the creature newly sees or hears, if they deserve a place in its mind.
    fn search(&self, me: &Situation, shortlist: &mut Shortlist) {
        let is_sent_after_one: bool = me.assignment.task.as_ref().is_some_and(|task| !task.is_about_a_place());
        let liking: f32 = me.species.prefers.most();
        let senses: f32 = at_least(me.species.def.sight, me.species.hearing);
        for team in me.world.teams(me.body.team, Relation::Enemy) {
            // Beyond the squared distance `bar * weight`, even the team's strongest would not pass the bar.
            let weight: f32 = liking * liking * at_least(team.strongest, HARMLESS);
            let limit = |bar: f32| if is_sent_after_one { f32::MAX } else { bar * weight };
            me.look_over(&team.members, at_most(limit(shortlist.bar).sqrt(), senses), |at, row| {
                if at.distance_squared(me.at.xy) > limit(shortlist.bar) {
                    return true;
                }
                match self.enemies.iter().find(|known| known.memory.id.row() == *row as usize) {
                    Some(known) if known.memory.visible => true,
                    known => shortlist.consider(me, &me.world.rows[*row as usize], known.is_some()),
                }
            });
        }
    }

    /// Lets only those enemies onto the shortlist that the creature is sure of, or has heard shoot.
    fn grow_suspicious(&mut self, me: &Situation, shortlist: &mut Shortlist) {
        let all = shortlist.found.iter().map(|(_, news)| news).chain(self.enemies.iter().map(|known| &known.memory));
        let in_view = all.filter(|enemy| enemy.visible).map(|enemy| enemy.at);
        let glimpse: Option<Location> = in_view.min_by(|a, b| a.distance(me.at).total_cmp(&b.distance(me.at)));
        let suspicion = self.suspicion.get_or_insert_default();
        suspicion.update(&me.species.def, me.at, glimpse, !self.enemies.is_empty());
        let is_loud = |news: &Memory| me.now() < me.world.rows[news.id.row()].loud_until;
        shortlist.found.retain(|(_, news)| suspicion.is_sure() || is_loud(news));
    }

    /// Notes the loudest noise that the creature can hear.
    fn listen(&mut self, me: &Situation) {
        let noises = &me.world.indexes.noises;
        let mut loudest: f32 = 0.0;
        noises.all.all_near(me.at.xy, me.species.hearing * noises.loudest, |_, &Noise { at, loudness, .. }| {
            let volume: f32 = me.species.hearing * loudness - at.distance(me.at);
            if volume >= loudest {
                loudest = volume;
                self.heard = Some((at, me.now()));
            }
        });
    }

    /// Takes in news of an enemy, unless the creature's mind is full of ones that matter more.
    pub(super) fn learn(&mut self, me: &Situation, news: Memory) {
        let body: &BodyState = &me.world.rows[news.id.row()];
        let mut record = ContactRecord::new(news);
        if news.at == body.at {
            record.confirmed_at = me.world.bound_for(body);
        }
        // An enemy that has given itself away is tracked all round, and beyond the range at which it is noticed.
        if !news.visible || news.revealed_until > 0 {
            record.memory.visible = me.can_track(body);
        }
        if let Some(known) = self.enemies.iter_mut().find(|known| known.memory.id == news.id) {
            if news.seen > known.memory.seen || news.revealed_until > 0 {
                record.memory.shunned_until = known.memory.shunned_until;
                if known.memory.has_stayed(body) {
                    record.memory.still_since = known.memory.still_since;
                }
                record.is_line_blocked = known.is_line_blocked;
                *known = record;
            }
        } else if !self.enemies.is_full() {
            self.enemies.push(record);
        } else if let Some((worst, nth)) = self.least_deserving(me)
            && worst > remoteness(me, &news, body)
        {
            self.enemies[nth] = record;
        }
    }

    /// The remoteness that a new enemy has to be below, to get a place in the creature's mind.
    fn bar(&self, me: &Situation) -> f32 {
        let worst: Option<(f32, usize)> = if self.enemies.is_full() { self.least_deserving(me) } else { None };
        worst.map_or(f32::MAX, |(remoteness, _)| remoteness)
    }

    /// The remoteness and the index of the enemy that would have to make room. The present target never does.
    fn least_deserving(&self, me: &Situation) -> Option<(f32, usize)> {
        let mut worst: Option<(f32, usize)> = None;
        for (nth, ContactRecord { memory, .. }) in self.enemies.iter().enumerate() {
            if Some(memory.id) != me.top.target {
                let remoteness: f32 = remoteness(me, memory, &me.world.rows[memory.id.row()]);
                if worst.is_none_or(|(most, _)| remoteness >= most) {
                    worst = Some((remoteness, nth));
                }
            }
        }
        worst
    }
}

impl ContactRecord {
    /// Checks whether a known enemy is in sight. Returns false if it has got away or is forgotten.
    fn look_for(&mut self, me: &Situation) -> bool {
        let body: &BodyState = &me.world.rows[self.memory.id.row()];
        let memory: &mut Memory = &mut self.memory;
        if memory.shunned_until == Memory::OUT_OF_REACH && me.can_walk_between(me.at, memory.at) {
            memory.shunned_until = 0;
        }
        let was_visible: bool = memory.visible;
        memory.visible = me.can_track(body);
        // A line of fire is nearly always a line of sight too, so it is tested only where it is about to matter.
        let is_in_doubt: bool =
            self.is_line_blocked || (me.top.target == Some(body.id) && me.now() >= me.body.ready_at);
        self.is_line_blocked = memory.visible && is_in_doubt && !me.can_shoot_body(me.at, body);
        if memory.visible || memory.is_revealed(me.now()) {
            if !memory.has_stayed(body) {
                memory.still_since = me.now();
            }
            memory.at = body.at;
            memory.missing = false;
            self.confirmed_at = me.world.bound_for(body);
            return true;
        }
        if memory.missing {
            memory.still_since = me.now();
        }
        if was_visible {
            memory.at = self.confirmed_at;
        }
        let has_got_away: bool = was_visible && body.at.distance(me.at) > me.species.give_up;
        // A creature that hides from an enemy does not come out as soon as it would give up a search.
        let is_hidden_from: bool = memory.shunned_until == Memory::OUT_OF_REACH && me.is_fleeing();
        let def = &me.species.def;
        let span: f32 = if is_hidden_from { def.memory.max(def.character.shun_time) } else { def.memory };
        !has_got_away && me.world.clock.since(memory.seen) <= span
    }
}

impl Shortlist {
    /// Adds an enemy if it passes the bar, and the creature sees or hears it. One that `is_known` has just been found to
    /// be out of sight. Returns whether the enemy took up any of the creature's attention.
    fn consider(&mut self, me: &Situation, body: &BodyState, is_known: bool) -> bool {
        let mut news = Memory::of(body, ContactKind::Enemy, me.now());
        let mut rank: f32 = remoteness(me, &news, body);
        if rank >= self.bar {
            return true;
        }
        news.visible = !is_known && me.notices_body(body);
        if !news.visible {
            let is_heard: bool = me.now() < body.loud_until && body.at.distance(me.at) <= me.species.hearing;
            if !is_heard {
                return false;
            }
            rank = remoteness(me, &news, body);
        }
        self.insert(rank, news);
        true
    }

    fn insert(&mut self, remoteness: f32, news: Memory) {
        let place: usize = self.found.iter().take_while(|(other, _)| *other <= remoteness).count();
        if place < MAX_ENEMIES && self.found.iter().all(|(_, other)| other.id != news.id) {
            self.found.truncate(MAX_ENEMIES - 1);
            self.found.insert(place, (remoteness, news));
        }
        if let Some((last, _)) = self.found.get(MAX_ENEMIES - 1) {
            self.bar = at_most(*last, self.bar);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Body, Cell};

    #[test]
    fn an_enemy_that_slips_from_sight_is_remembered_where_it_was_seen_and_not_where_it_went() {
        for ticks_in_sight in 1..8 {
            let mut scene = Scene::new(r#""post": (speed: 0), "hare": ()"#);
            scene.grid.set_cell(15, 12, Cell::Wall).unwrap();
            let post = scene.add("post", 0, [10.5, 10.5]);
            let hare = scene.add_actor("hare", 1, [20.5, 10.5]);
            scene.run(ticks_in_sight);
            scene.ai.set_body(hare, Body::at([20.5, 14.5])).unwrap();
            scene.run(6);
            let memory = scene.perception(post).enemies[0].memory;
            assert_eq!((memory.visible, memory.at.position()), (false, [20.5, 10.5]));
        }
    }

    #[test]
    fn a_creature_in_the_thick_of_a_fight_notices_a_worse_threat_within_two_looks() {
        for ticks in 20..32 {
            let gun = r#""gun": (speed: 0, weapon: (damage: 0, cooldown: 1, range: 9))"#;
            let mut scene =
                Scene::new(&format!(r#"{gun}, "hare": (), "wolf": (weapon: (damage: 9, cooldown: 1, range: 1))"#));
            let gun = scene.add("gun", 0, [20.0, 20.0]);
            (2..6).for_each(|off| _ = scene.add_actor("hare", 1, [20.0 + off as f32, 20.0]));
            scene.run(ticks);
            let wolf = scene.add_actor("wolf", 1, [12.0, 20.0]);
            scene.run(12);
            assert_eq!(scene.ai.goal(gun), Ok("attack"));
            assert!(scene.perception(gun).enemies.iter().any(|enemy| enemy.memory.id == wolf));
        }
    }

    #[test]
    fn a_full_mind_keeps_the_nearest_of_equals_and_makes_room_for_a_worse_threat() {
        let mut scene =
            Scene::new(r#""post": (speed: 0), "hare": (), "wolf": (weapon: (damage: 9, cooldown: 1, range: 1))"#);
        let post = scene.add("post", 0, [20.0, 20.0]);
        let hares = [6.0, 2.0, 5.0, 3.0, 4.0].map(|off| scene.add_actor("hare", 1, [20.0 + off, 20.0]));
        scene.tick();
        let known = |scene: &Scene, id| scene.perception(post).enemies.iter().any(|enemy| enemy.memory.id == id);
        assert_eq!(hares.map(|id| known(&scene, id)), [false, true, true, true, true]);
        let wolf = scene.add_actor("wolf", 1, [10.0, 20.0]);
        scene.run(6);
        assert!(known(&scene, wolf) && !known(&scene, hares[2]));
    }
}
