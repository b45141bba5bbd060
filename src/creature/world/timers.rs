//! Cooldowns and charges, of weapons and abilities alike. Only [`WorldState::timer`] knows where each is kept.

use super::ability::CompiledAbility;
use super::body::BodyState;
use super::species::CompiledSpecies;
use super::state::WorldState;
use crate::base::{Id, TickClock};
use crate::bestiary::Species;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timer {
    /// The tick from which the ability can be used again.
    pub ready_at: u32,
    /// The charges used since the last reload.
    pub spent: u32,
}

impl Timer {
    /// The `ready_at` of an ability that has run out for good.
    pub const NEVER: u32 = u32::MAX;

    /// The timer after a use that begins now.
    pub fn used(self, ability: &CompiledAbility, clock: TickClock) -> Self {
        let def = &ability.def;
        let after = |seconds: f32| clock.now.saturating_add(clock.ticks(seconds.max(def.cooldown).max(def.windup)));
        match (def.charges, def.reload) {
            (None, _) => Self { ready_at: after(0.0), spent: 0 },
            (Some(charges), _) if self.spent < charges - 1 => Self { ready_at: after(0.0), spent: self.spent + 1 },
            (Some(_), Some(reload)) => Self { ready_at: after(reload), spent: 0 },
            (Some(charges), None) => Self { ready_at: Self::NEVER, spent: charges },
        }
    }
}

/// The timers of one body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timers {
    /// Indexed by the ability's number: the named abilities, then the weapon, the sidearm and `on_death`. The main
    /// weapon's `ready_at` is not here but in the body, because every tick reads it.
    pub each: [Timer; Species::MAX_ABILITIES + 3],
    /// A bit for each named ability whose `when` does not hold. It is worked out before every tick.
    pub unmet: u8,
    /// A bit for each named ability that has no room to spawn. It is worked out before every tick.
    pub crowded: u8,
}

/// The timers of all bodies, indexed by row. A body with nothing but a weapon that never runs out has no entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct TimerTable(pub Vec<Option<Timers>>);

impl TimerTable {
    #[inline]
    pub fn get(&self, id: Id) -> Option<&Timers> {
        self.0.get(id.row())?.as_ref()
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Timers> {
        self.0.get_mut(id.row())?.as_mut()
    }

    /// The entry of an ability, which lacks the `ready_at` of a main weapon.
    #[inline]
    pub fn entry(&self, id: Id, ability: &CompiledAbility) -> Timer {
        self.get(id).map(|timers| timers.each[usize::from(ability.number)]).unwrap_or_default()
    }

    pub fn remove(&mut self, id: Id) -> Option<Timers> {
        self.0.get_mut(id.row())?.take()
    }

    /// Gives a body the entry that its species needs. `entry` gives the state of each ability.
    pub fn insert(&mut self, id: Id, species: &CompiledSpecies, entry: impl Fn(&CompiledAbility) -> Timer) {
        if species.needs_timers {
            let mut timers = Timers::default();
            for (each, ability) in timers.each.iter_mut().zip(&species.all_abilities) {
                *each = entry(ability);
            }
            self.0.resize(self.0.len().max(id.row() + 1), None);
            self.0[id.row()] = Some(timers);
        }
    }
}

impl WorldState {
    /// The cooldown and charges of one of a body's abilities, or of its weapon.
    #[inline]
    pub fn timer(&self, body: &BodyState, ability: &CompiledAbility) -> Timer {
        let entry: Timer = self.timers.entry(body.id, ability);
        if ability.is_main { Timer { ready_at: body.ready_at, ..entry } } else { entry }
    }

    /// Sets the timer of the ability with this number.
    pub fn set_timer(&mut self, id: Id, number: u8, mut timer: Timer) {
        let body: &mut BodyState = &mut self.rows[id.row()];
        if self.species[usize::from(body.species)].main == Some(number) {
            body.ready_at = std::mem::take(&mut timer.ready_at);
        }
        if let Some(timers) = self.timers.get_mut(id) {
            timers.each[usize::from(number)] = timer;
        }
    }

    /// Starts the cooldown of the ability with this number, and spends a charge. The weapon and the sidearm wait for each
    /// other, so that nothing is gained by firing them in turn.
    pub(super) fn start_cooldown(&mut self, id: Id, number: u8, began: TickClock) {
        let species: &CompiledSpecies = self.species(&self.rows[id.row()]);
        let ability: &CompiledAbility = &species.all_abilities[usize::from(number)];
        let guns: Option<(u8, u8)> = species.weapon.zip(species.sidearm).filter(|_| !ability.is_named());
        let ready_at: u32 = began.now.saturating_add(began.ticks(ability.def.cooldown));
        self.set_timer(id, number, self.timer(&self.rows[id.row()], ability).used(ability, began));
        if let Some((weapon, sidearm)) = guns {
            self.delay_until(id, if number == weapon { sidearm } else { weapon }, ready_at);
        }
    }

    /// Keeps the ability with this number from being ready before a tick.
    pub fn delay_until(&mut self, id: Id, number: u8, tick: u32) {
        let body: &BodyState = &self.rows[id.row()];
        let timer: Timer = self.timer(body, &self.species(body).all_abilities[usize::from(number)]);
        self.set_timer(id, number, Timer { ready_at: timer.ready_at.max(tick), ..timer });
    }
}
