//! Marksmen: shooters who aim by hand, as a player does, and so can be made to miss.

use super::contact::Contact;
use super::memory::{ContactRecord, Perception};
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::creature::world::{BodyState, CompiledSpecies, Role};
use glam::Vec2;

#[inline]
pub(super) fn is_marksman(body: &BodyState, species: &CompiledSpecies) -> bool {
    (body.role == Role::Actor || species.aims_by_hand) && species.shoots()
}

impl Perception {
    /// The index among the enemies of the marksman to mind: the nearest of those who aim at the creature, or else the
    /// nearest of all. Only a marksman who has the creature within range counts, even if cover lies between them.
    pub(super) fn find_marksman(&self, me: &Situation) -> Option<u8> {
        let is_in_reach = |enemy: &ContactRecord| {
            !enemy.memory.missing && enemy.measurement.distance <= enemy.appraisal.reach + PERCEPTION.marksman_margin
        };
        let mut best: Option<((bool, f32), u8)> = None;
        for (nth, enemy) in (0..).zip(&self.enemies) {
            if enemy.appraisal.is_marksman && is_in_reach(enemy) {
                let rank = (!me.is_under_aim_of(&Contact::new(enemy, me.world)), enemy.measurement.distance);
                if best.is_none_or(|(least, _)| rank < least) {
                    best = Some((rank, nth));
                }
            }
        }
        best.map(|(_, nth)| nth)
    }
}

impl<'a> Situation<'a> {
    /// The marksman whom the creature minds most.
    #[inline]
    pub(crate) fn marksman(&self) -> Option<&Contact<'a>> {
        self.contacts.get(usize::from(self.known.marksman?))
    }

    /// Whether a marksman may be aiming at the creature. A marksman can follow only one body, so the others are free
    /// to hurry.
    pub(crate) fn is_under_aim_of(&self, marksman: &Contact) -> bool {
        let aims_elsewhere: bool = match self.world.aims.get(&marksman.id()) {
            Some(aim) => {
                let toward_me: Vec2 = self.at.xy - marksman.location().xy;
                let aside: f32 =
                    at_least(PERCEPTION.crosshair_aside_sine * marksman.distance(), PERCEPTION.crosshair_aside);
                aim.dot(toward_me) < 0.0 || aim.perp_dot(toward_me).abs() > aside
            }
            None => marksman.target().is_some_and(|id| id != self.id() && self.world.get(id).is_some()),
        };
        marksman.is_visible() && !aims_elsewhere
    }
}
