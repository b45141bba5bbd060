//! Whether a condition holds, by what a party senses.

use super::party::Turn;
use super::values::{Bindings, Outlook};
use crate::base::Id;
use crate::bestiary::script::{Datum, Test, Value};
use crate::creature::scene::{Presence, Scene};
use glam::Vec2;

/// A hit or a noise counts for this many seconds, so that an `If` need not catch the very tick.
const LATELY: f32 = 0.5;

/// The items that a value names.
pub(super) fn items<'a>(scene: &'a Scene, named: Option<&'a Datum>) -> impl Iterator<Item = &'a Presence> {
    let matching = scene.items.iter().filter(move |(id, item)| match named {
        Some(Datum::Name(name)) => item.name == *name,
        Some(Datum::Id(wanted)) => *id == wanted,
        _ => false,
    });
    matching.map(|(id, _)| &scene.rows[id.slot()])
}

impl Outlook<'_> {
    /// `elapsed` is the ticks that `After` and `Calm` count.
    pub fn holds(&self, test: &Test, bindings: Bindings, elapsed: u32) -> bool {
        let (clock, members) = (self.scene.clock, &self.party.members);
        let number = |value: &Value| bindings.number(value);
        let bodies = || members.iter().map(|id| &self.scene.rows[id.slot()]);
        let any_enemy = |is_there: &dyn Fn(Id, Vec2) -> bool| {
            members.iter().any(|id| self.minds.get(*id).senses.enemies.iter().any(|enemy| is_there(*id, enemy.at)))
        };
        match test {
            Test::All(tests) => tests.iter().all(|test| self.holds(test, bindings, elapsed)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test, bindings, elapsed)),
            Test::Not(test) => !self.holds(test, bindings, elapsed),
            Test::Is(flag) => bindings.flag(flag),
            Test::HealthBelow(share) => {
                let shares = bodies().map(|body| body.health / self.scene.breed(body).species.health);
                shares.sum::<f32>() < number(share) * members.len() as f32
            }
            Test::AtMost(count) => members.len() as f32 <= number(count),
            Test::Lost(share) => {
                (self.party.muster - members.len() as u32) as f32 / self.party.muster as f32 >= number(share)
            }
            Test::EnemyWithin(distance) => {
                let distance = number(distance);
                any_enemy(&|id, at| self.scene.rows[id.slot()].at.distance(at) <= distance)
            }
            Test::EnemyIn { around, radius } => {
                let radius = number(radius);
                self.place(around, bindings).is_some_and(|centre| any_enemy(&|_, at| at.distance(centre) <= radius))
            }
            Test::ItemWithin { item, radius } => {
                let (centre, radius) = (self.centre(), number(radius));
                items(self.scene, bindings.datum(item)).any(|item| item.at.distance(centre) <= radius)
            }
            Test::At { around, radius } => {
                self.place(around, bindings).is_some_and(|place| self.centre().distance(place) <= number(radius))
            }
            Test::Hit => bodies().any(|body| body.hurt_until > 0 && clock.since(body.hurt_until) < LATELY),
            Test::Heard => self.noise().is_some_and(|(_, tick)| clock.since(tick) < LATELY),
            Test::Carrying => bodies().any(|body| body.carrying && !self.minds.get(body.id).brief.drop),
            Test::Failed => self.party.failed,
            Test::After(seconds) => elapsed >= clock.ticks(number(seconds)),
            Test::Clock(seconds) => clock.now >= clock.ticks(number(seconds)),
            Test::Calm(seconds) => {
                let ticks = clock.ticks(number(seconds));
                elapsed >= ticks && members.iter().all(|id| clock.now - self.minds.get(*id).disturbed >= ticks)
            }
            Test::Signalled(name) => bindings.name(name).is_some_and(|name| {
                let taken = self.party.signals_taken.iter().find(|(each, _)| each == name).map(|(_, count)| *count);
                self.names.last_raised(name) > taken.unwrap_or(self.party.signals_before)
            }),
        }
    }
}

impl Turn<'_, '_> {
    pub fn outlook(&self) -> Outlook<'_> {
        Outlook { party: self.party, scene: self.stage.scene, minds: self.stage.minds, names: self.names }
    }

    /// Whether a condition holds. If it does, the signals in it are used up.
    pub fn passes(&mut self, test: &Test, bindings: Bindings, elapsed: u32) -> bool {
        let holds = self.outlook().holds(test, bindings, elapsed);
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    pub fn take_signals(&mut self, test: &Test, bindings: Bindings) {
        match test {
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.take_signals(test, bindings)),
            Test::Signalled(name) => {
                if let Some(name) = bindings.name(name) {
                    self.party.signals_taken.retain(|(each, _)| each != name);
                    self.party.signals_taken.push((name.clone(), self.names.raised));
                }
            }
            _ => {}
        }
    }
}
