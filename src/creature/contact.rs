//! Sizing up what a creature has in mind, once a tick, for all its goals to use.

use super::breed::Breed;
use super::brief::Subject;
use super::ratings::at_least;
use super::scene::{Presence, Role};
use super::senses::{Memory, Senses, Sort};
use super::situation::Situation;
use crate::base::Id;
use crate::bestiary::{Species, Tactic};
use std::hint::select_unpredictable;

/// For an easier target it walks this many seconds, plus this share of a reload.
const STEP: (f32, f32) = (0.22, 0.05);
/// Against flicker, it goes this many cells further for the target that it has, and rates its effort at this share.
const LOYALTY: f32 = 0.5;
const HABIT: f32 = 0.9;
/// Stands for the power of an unarmed enemy, so that it has an effort too.
const HARMLESS: f32 = 1e-3;
/// It reckons with this many seconds of the fire that is on it.
const VOLLEY: f32 = 0.6;
/// Frailty grows from 0 to 1 between these shares of full health below the pack's.
const FRAIL: (f32, f32) = (0.14, 0.6);

/// A creature, actor or item that a creature has in mind.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub(crate) memory: Memory,
    pub(crate) body: &'a Presence,
    /// An item has none.
    pub(crate) breed: Option<&'a Breed>,
    pub(crate) distance: f32,
    /// The distance at which the two bodies touch.
    pub(crate) touch: f32,
    /// The creature could shoot it from here.
    pub(crate) in_reach: bool,
    /// That, or it would be after a short step.
    pub(crate) within_a_step: bool,
    /// It is after the creature.
    pub(crate) hunting: bool,
    /// Its damage a second, and the distance between centres over which it can deal it.
    pub(crate) power: f32,
    pub(crate) reach: f32,
    pub(crate) shoots_bolts: bool,
    /// Its health, less the damage that is on its way.
    pub(crate) health_left: f32,
    /// What it costs to be rid of it, for each unit of harm that this saves.
    pub(crate) effort: f32,
}

impl Contact<'_> {
    /// Who or what it is.
    pub fn id(&self) -> Id {
        self.memory.id
    }

    /// Where it is, or was last known to be.
    pub fn position(&self) -> [f32; 2] {
        self.memory.at.into()
    }

    /// From the creature's centre to that position.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether it is in sight now.
    pub fn is_visible(&self) -> bool {
        self.memory.visible
    }

    /// Its share of full health. An item's is 1.
    pub fn health_share(&self) -> f32 {
        self.breed.map_or(1.0, |breed| self.body.health / breed.species.health)
    }

    /// Its species, unless it is an item.
    pub fn species(&self) -> Option<&Species> {
        self.breed.map(|breed| &breed.species)
    }

    pub(crate) fn speed(&self) -> f32 {
        self.breed.map_or(0.0, |breed| breed.species.speed)
    }
}

impl<'a> Situation<'a> {
    /// Brings what the senses hold up to date, and sizes it up.
    #[inline(always)]
    pub(crate) fn take_in(&mut self, senses: &mut Senses) {
        let anchor = senses.anchor.unwrap_or(self.brief.post);
        self.leash = self.brief.leash_radius(self.breed.species.sight).map(|radius| (anchor, radius));
        if senses.enemies.is_empty() {
            senses.farthest = 0.0;
        }
        if !senses.enemies.is_empty() || !senses.others.is_empty() {
            self.take_in_contacts(senses);
        }
        // A creature always knows where a friend or an item is that it was sent to.
        if let Some(Subject::Thing(id)) = self.brief.task.as_ref().map(|task| task.subject)
            && let Some(thing) = self.scene.get(id).filter(|thing| !self.is_enemy(thing))
            && self.contacts.iter().all(|contact| contact.id() != id)
        {
            let sort = if thing.role == Role::Item { Sort::Item } else { Sort::Friend };
            self.contacts.push(self.size_up(Memory::of(thing, sort, self.scene.clock.now), thing));
        }
    }

    fn take_in_contacts(&mut self, senses: &mut Senses) {
        if self.may_roam() && self.breed.uses(Tactic::FocusFire) {
            self.step = self.speed * (STEP.0 + STEP.1 * self.scene.clock.until(self.body.ready_at));
        }
        let (mut pressure, mut easiest, mut farthest) = (0.0, f32::MAX, 0.0);
        while let Some(memory) = senses.enemies.get_mut(self.contacts.len()) {
            let Some(body) = memory.follow(self) else {
                senses.forget(self.contacts.len());
                continue;
            };
            let enemy = self.size_up(*memory, body);
            pressure += enemy.power * f32::from(u8::from(enemy.hunting));
            let easier = enemy.within_a_step & (enemy.health_left > 0.0) & (enemy.effort < easiest);
            easiest = select_unpredictable(easier, enemy.effort, easiest);
            farthest = at_least(farthest, enemy.distance);
            self.outranged |= (self.scene.clock.now < memory.revealed_until) & !enemy.in_reach;
            self.contacts.push(enemy);
        }
        (self.enemies, self.pressure, self.easiest, senses.farthest) =
            (self.contacts.len(), pressure, easiest, farthest);
        senses.others.retain(|memory| {
            let thing = self.scene.get(memory.id).inspect(|thing| memory.at = thing.at);
            thing.map(|thing| self.contacts.push(self.size_up(*memory, thing))).is_some()
        });

        self.pack = senses.pack;
        if let Some(pack) = self.pack.filter(|_| self.breed.uses(Tactic::Retreat)) {
            let left = (self.body.health - pressure * VOLLEY) / self.breed.species.health;
            self.frailty = ((pack.health - left - FRAIL.0) / (FRAIL.1 - FRAIL.0)).clamp(0.0, 1.0);
        }
    }

    /// Which way its tests go cannot be foreseen, so they are joined without branches.
    #[inline(always)]
    pub(crate) fn size_up(&self, memory: Memory, body: &'a Presence) -> Contact<'a> {
        let now = self.scene.clock.now;
        let breed = body.is_body().then(|| self.scene.breed(body));
        let (radius, range, power, shoots_bolts) =
            breed.map_or((0.0, 0.0, 0.0, false), |it| (it.species.radius, it.range, it.power, it.shoots_bolts));
        let (distance, touch) = (memory.at.distance(self.at), self.radius() + radius);
        let gap = distance - touch - self.breed.range;
        let loyal = self.top.target == Some(memory.id);
        let near = gap <= self.step + LOYALTY * f32::from(u8::from(loyal & (self.step > 0.0)));
        let in_play = near & memory.visible & breed.is_some() & self.breed.arms.is_some();
        let within_a_step = in_play & (distance < self.open || (in_play && self.can_shoot(self.at, memory.at)));
        let health_left = body.health - body.incoming(now);
        Contact {
            memory,
            body,
            breed,
            distance,
            touch,
            in_reach: within_a_step & (gap <= 0.0),
            within_a_step,
            hunting: (body.bearing.aim == Some(self.body.id)) & (memory.seen + 1 >= now),
            power,
            reach: if power > 0.0 { range + touch } else { 0.0 },
            shoots_bolts,
            health_left,
            effort: body.health * [1.0, HABIT][usize::from(loyal)] / at_least(power, HARMLESS),
        }
    }
}
