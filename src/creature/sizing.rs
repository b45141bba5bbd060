//! Sizing up what a creature has in mind, once a tick, for all its goals to use.
//!
//! Which way a test on a contact goes cannot be foreseen, so a group is worked out side by side and without branches.

use super::breed::Breed;
use super::brief::Subject;
use super::contact::{Contact, Figures, Group};
use super::lanes::{GROUP, Lanes, Mask, all_if, distances, gather, has, those, when};
use super::scene::{Presence, Role};
use super::senses::{Memory, Senses, Sort};
use super::situation::Situation;
use crate::base::plane::between;
use crate::bestiary::Tactic;
use arrayvec::ArrayVec;
use std::array::from_fn;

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

impl<'a> Situation<'a> {
    /// Brings what the senses hold up to date, and sizes it up.
    #[inline(always)]
    pub(crate) fn take_in(&mut self, senses: &mut Senses) {
        let anchor = senses.anchor.unwrap_or(self.brief.post);
        self.leash = self.brief.leash_radius(self.breed.species.sight).map(|radius| (anchor, radius));
        senses.follow(self);
        senses.farthest = 0.0;
        if !senses.enemies.is_empty() {
            self.take_in_enemies(senses);
        }
        if !senses.others.is_empty() || self.brief.task.as_ref().is_some_and(|task| task.subject != Subject::Place) {
            self.take_in_others(senses);
        }
    }

    #[inline(never)]
    fn take_in_enemies(&mut self, senses: &mut Senses) {
        let scene = self.scene;
        let (figures, contacts) = self.size_up(&senses.enemies, |body| Some(scene.breed(body)));
        self.enemies.figures = figures;
        self.enemies.contacts = contacts.into();
        self.enemies.contacts.truncate(senses.enemies.len());
        let pressure = (figures.hunting & figures.power).to_array().into_iter().sum();
        (self.pressure, self.pack, senses.farthest) = (pressure, senses.pack, figures.distance.fast_reduce_max());
        if let Some(pack) = self.pack.filter(|_| self.breed.uses(Tactic::Retreat)) {
            let left = (self.body.health - pressure * VOLLEY) / self.breed.species.health;
            self.frailty = between((pack.health - left - FRAIL.0) / (FRAIL.1 - FRAIL.0), 0.0, 1.0);
        }
    }

    #[inline(never)]
    fn take_in_others(&mut self, senses: &mut Senses) {
        senses.others.retain(|memory| self.scene.get(memory.id).inspect(|thing| memory.at = thing.at).is_some());
        let mut others: ArrayVec<Memory, GROUP> = senses.others.iter().copied().collect();
        // A creature always knows where a friend or an item is that it was sent to.
        if let Some(Subject::Thing(id)) = self.brief.task.as_ref().map(|task| task.subject)
            && let Some(thing) = self.scene.get(id).filter(|thing| !self.is_enemy(thing))
            && senses.all().all(|memory| memory.id != id)
        {
            let sort = if thing.role == Role::Item { Sort::Item } else { Sort::Friend };
            others.push(Memory::of(thing, sort, self.scene.clock.now));
        }
        self.others = self.group(&others);
    }

    /// Up to [`GROUP`] things of any sort, which must all be in the scene.
    pub(super) fn group(&self, memories: &[Memory]) -> Group<'a> {
        if memories.is_empty() {
            return Group::default();
        }
        let scene = self.scene;
        let (figures, contacts) = self.size_up(memories, |thing| thing.is_body().then(|| scene.breed(thing)));
        Group { contacts: contacts.into_iter().take(memories.len()).collect(), figures }
    }

    /// Of at least one thing. The first fills the spare lanes.
    #[inline(always)]
    fn size_up(
        &self,
        memories: &[Memory],
        breed_of: impl Fn(&'a Presence) -> Option<&'a Breed>,
    ) -> (Figures, [Contact<'a>; GROUP]) {
        let (now, me) = (self.scene.clock.now, self.body.id);
        let filled = gather(|lane| lane as f32).simd_lt(f32::from(memories.len() as u8));
        let memory: [&Memory; GROUP] = from_fn(|lane| memories.get(lane).unwrap_or(&memories[0]));
        let body: [&Presence; GROUP] = from_fn(|lane| &self.scene.rows[memory[lane].id.slot()]);
        let breed: [Option<&Breed>; GROUP] = from_fn(|lane| breed_of(body[lane]));

        let at = [gather(|lane| memory[lane].at.x), gather(|lane| memory[lane].at.y)];
        let distance = distances(at, self.at);
        let touch = self.radius() + gather(|lane| breed[lane].map_or(0.0, |breed| breed.species.radius));
        let power = gather(|lane| breed[lane].map_or(0.0, |breed| breed.power));
        let health = gather(|lane| body[lane].health);
        let health_left = health - gather(|lane| body[lane].incoming(now));
        let visible = those(|lane| memory[lane].visible);
        let hunting = filled & those(|lane| (body[lane].bearing.aim == Some(me)) & (memory[lane].seen + 1 >= now));
        let targeted = those(|lane| self.top.target == Some(memory[lane].id));

        let (range, step) = (touch + self.breed.range, self.step());
        let loyalty = targeted & Lanes::splat(if step > 0.0 { LOYALTY } else { 0.0 });
        let mut within_a_step = distance.simd_le(range + step + loyalty)
            & filled
            & visible
            & those(|lane| breed[lane].is_some())
            & all_if(self.breed.arms.is_some());
        if (within_a_step & distance.simd_ge(self.open)).any() {
            within_a_step = self.in_the_clear(within_a_step, memories);
        }
        let in_reach = within_a_step & distance.simd_le(range);
        let figures = Figures {
            at,
            distance,
            range,
            effort: health * when(targeted, HABIT) / power.fast_max(Lanes::splat(HARMLESS)),
            filled,
            visible,
            shunned: those(|lane| memory[lane].shunned),
            power,
            hunting,
            doomed: health_left.simd_le(0.0),
            targeted,
            in_reach,
            within_a_step,
        };
        let contact = |lane: usize| Contact {
            memory: *memory[lane],
            body: body[lane],
            breed: breed[lane],
            distance: distance.as_array()[lane],
            touch: touch.as_array()[lane],
            in_reach: has(in_reach, lane),
            hunting: has(hunting, lane),
            lane: lane as u8,
        };
        (figures, from_fn(contact))
    }

    /// Those of some lanes to which it has a line of fire.
    #[cold]
    fn in_the_clear(&self, among: Mask, memories: &[Memory]) -> Mask {
        those(|lane| has(among, lane) && self.can_shoot(self.at, memories[lane].at))
    }

    /// How far it will go out of its way for an easier target.
    #[inline]
    fn step(&self) -> f32 {
        let seconds = STEP.0 + STEP.1 * self.scene.clock.until(self.body.ready_at);
        if self.may_roam() && self.breed.uses(Tactic::FocusFire) { self.speed * seconds } else { 0.0 }
    }
}
