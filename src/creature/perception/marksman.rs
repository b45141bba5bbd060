//! Marksmen: shooters who aim by hand, as a player does, and so can be made to miss.

use super::contact::Contact;
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::creature::world::Role;
use glam::Vec2;

/// A creature reckons with a marksman from this many cells outside the weapon's reach.
const EARLY: f32 = 0.5;
/// A crosshair is elsewhere once it is this many cells off, and further off than the angle of this sine.
const ASIDE: f32 = 2.5;
const ASIDE_SINE: f32 = 0.25;

impl Situation<'_> {
    /// The position among the creature's enemies of the marksman to mind: the nearest of those who aim at it, or else
    /// the nearest of all.
    pub(super) fn find_marksman(&self) -> Option<u8> {
        let marksmen = (0..).zip(&self.contacts).filter(|(_, enemy)| is_marksman_in_reach(enemy));
        // The bits of a positive float sort as the float does.
        marksmen.min_by_key(|(_, enemy)| (!self.is_under_aim_of(enemy), enemy.distance.to_bits())).map(|(nth, _)| nth)
    }

    /// Whether a marksman may be aiming at the creature. A marksman can follow only one body, so the others are free
    /// to hurry.
    pub(crate) fn is_under_aim_of(&self, marksman: &Contact) -> bool {
        let aims_elsewhere: bool = match self.world.aims.get(&marksman.id()) {
            Some(aim) => {
                let toward_me: Vec2 = self.at.xy - marksman.memory.at.xy;
                let aside: f32 = at_least(ASIDE_SINE * marksman.distance, ASIDE);
                aim.dot(toward_me) < 0.0 || aim.perp_dot(toward_me).abs() > aside
            }
            None => marksman.body.public.target.is_some_and(|id| id != self.id() && self.world.get(id).is_some()),
        };
        marksman.memory.visible && !aims_elsewhere
    }
}

/// Whether an enemy aims by hand and has the creature within its range, even if cover lies between them just now.
fn is_marksman_in_reach(enemy: &Contact) -> bool {
    let Some(species) = enemy.species else { return false };
    let aims_by_hand: bool = enemy.body.role == Role::Actor || species.aims_by_hand;
    aims_by_hand && species.shoots() && !enemy.memory.missing && enemy.distance <= enemy.reach + EARLY
}
