//! The order in which a creature's knowledge is brought up to date on a tick.

use super::memory::{ContactKind, ContactRecord, MAX_OTHERS, Memory, Perception};
use super::situation::Situation;
use crate::creature::outbox::Outbox;
use crate::creature::world::{BodyState, Role, WorldState};
use crate::script::Stance;

impl Perception {
    /// Brings the creature's knowledge up to date, and tells `me` how much of it was renewed. A creature that
    /// `has_asked_to_shoot` on the last tick has made its choice, and only waits for the game.
    #[inline]
    pub(in crate::creature) fn update(&mut self, me: &mut Situation, has_asked_to_shoot: bool, outbox: &mut Outbox) {
        let now: u32 = me.now();
        let is_hit: bool = me.body.was_just_hit(now) || me.ward().is_some_and(|ward| ward.was_just_hit(now));
        let is_due: bool = now >= self.next_appraisal || is_hit || me.assignment.has_changed;
        if is_due || !self.track(me) || (self.is_about_to_shoot(me) && !has_asked_to_shoot) {
            self.renew(me, outbox);
        }
    }

    /// Whether the creature could shoot on this tick. Its choice of a target should then go by fresh appraisals.
    #[inline]
    fn is_about_to_shoot(&self, me: &Situation) -> bool {
        me.now() >= me.body.ready_at
            && !matches!(me.stance, Stance::HoldFire | Stance::Passive)
            && self.enemies.iter().any(|enemy| enemy.measurement.in_range)
    }

    /// Takes in hits, looks around if it is time to, and appraises every contact.
    #[inline(never)]
    fn renew(&mut self, me: &mut Situation, outbox: &mut Outbox) {
        if self.enemies.is_empty() {
            self.alerted = me.now();
        }
        self.drop_the_gone(me);
        me.is_appraising = true;
        me.is_looking = me.now() >= self.next_look || (me.assignment.fresh && self.may_overlook_subject(me));
        if me.is_looking {
            self.schedule_look(me.world);
            self.measure_clearance(me);
        }
        self.feel_hits(me);
        if me.is_looking {
            self.look(me);
        }
        self.appraise_all(me);
        if me.is_looking {
            self.report_guns(me, outbox);
        }
        self.announce_sighting(me, outbox);
        self.next_appraisal =
            self.alarm_tick(me).filter(|tick| *tick > me.now()).unwrap_or(u32::MAX).min(self.next_look);
    }

    /// Whether other enemies fill the creature's mind, and so may have kept out the one that its task is about.
    #[cold]
    fn may_overlook_subject(&self, me: &Situation) -> bool {
        let is_subject = |record: &ContactRecord| me.world.get(record.memory.id).is_some_and(|it| me.is_subject(it));
        self.enemies.is_full()
            && me.assignment.task.is_some_and(|task| !task.is_about_a_place())
            && !self.enemies.iter().any(is_subject)
    }

    /// Appraises every contact without looking around, as an explanation does.
    pub(in crate::creature) fn recall(&mut self, me: &Situation) {
        self.drop_the_gone(me);
        self.appraise_all(me);
    }

    fn appraise_all(&mut self, me: &Situation) {
        self.keep_subject_in_mind(me);
        self.appraise(me);
    }

    /// A new creature looks around at once. In a large world, where thousands may be new, it waits for its turn.
    pub fn stagger_first_look(&mut self, world: &WorldState) {
        const LARGE: usize = 2000;
        if world.rows.len() > LARGE {
            self.schedule_look(world);
        }
    }

    fn schedule_look(&mut self, world: &WorldState) {
        let period: u32 = world.look_period();
        self.next_look = world.clock.now + period - world.clock.now.wrapping_add(self.phase.into()) % period;
    }

    /// Forgets the dead and the taken, and those whose team is no longer what it was to the creature. A place that an
    /// enemy has left free is filled by a look at once.
    fn drop_the_gone(&mut self, me: &Situation) {
        let is_enemy = |record: &ContactRecord| me.world.get(record.memory.id).map(|body| me.is_enemy(body));
        while let Some(gone) = self.enemies.iter().position(|record| is_enemy(record) != Some(true)) {
            self.enemies.remove(gone);
            self.next_look = 0;
        }
        if !self.others.is_empty() {
            self.others.retain(|record| is_enemy(record) == Some(false));
        }
    }

    /// A creature always knows where a friend or an item is that it was sent to, and a building that it is to break.
    fn keep_subject_in_mind(&mut self, me: &Situation) {
        let building: Option<&BodyState> = me.assignment.breach.and_then(|breach| me.world.get(breach.building));
        if let Some(building) =
            building.filter(|it| me.is_enemy(it) && self.enemies.iter().all(|known| known.memory.id != it.id))
        {
            self.learn(me, Memory { visible: false, ..Memory::of(building, ContactKind::Enemy, me.now()) });
        }
        let subject: Option<&BodyState> = me.assignment.subject().and_then(|id| me.world.get(id));
        let Some(subject) = subject.filter(|subject| !me.is_enemy(subject)) else { return };
        if self.others.iter().all(|record| record.memory.id != subject.id) {
            let kind: ContactKind = if subject.role == Role::Item { ContactKind::Item } else { ContactKind::Friend };
            self.others.truncate(MAX_OTHERS);
            self.others.push(ContactRecord::new(Memory::of(subject, kind, me.now())));
        }
    }
}
