//! Cooldowns and charges.

use super::ability::CompiledAbility;
use super::species::CompiledSpecies;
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
    /// Indexed by the ability's number: the named abilities, then the weapon, the sidearm and `on_death`.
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

    #[inline]
    pub fn timer(&self, id: Id, ability: &CompiledAbility) -> Timer {
        self.get(id).map(|timers| timers.each[usize::from(ability.number)]).unwrap_or_default()
    }

    pub fn remove(&mut self, id: Id) -> Option<Timers> {
        self.0.get_mut(id.row())?.take()
    }

    /// Gives a body the entry that its species needs. `timer` gives the state of each ability.
    pub fn insert(&mut self, id: Id, species: &CompiledSpecies, timer: impl Fn(&CompiledAbility) -> Timer) {
        if species.needs_timers {
            let mut timers = Timers::default();
            for (each, ability) in timers.each.iter_mut().zip(&species.all_abilities) {
                *each = timer(ability);
            }
            self.0.resize(self.0.len().max(id.row() + 1), None);
            self.0[id.row()] = Some(timers);
        }
    }
}
