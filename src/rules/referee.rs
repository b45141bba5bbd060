//! `Referee`: the pieces of the rules that a game can take over.

use super::{BoltPath, Shove, Strike};
use crate::base::Id;
use crate::creature::Region;

/// Decides pieces of a fight in place of the [`Rules`](crate::Rules), for [`tick_with`](crate::Rules::tick_with). Every
/// method has a default, so implement only those that your game does in its own way.
///
/// Answers must depend only on the question and on your game's state, or the simulation is not deterministic.
pub trait Referee: Sync {
    /// Whether the rules carry out a use that a creature asks for. `ability` is [`Ability::WEAPON`](crate::Ability::WEAPON)
    /// for a shot. If not, the creature goes on asking until the game [reports](crate::Ai::report_use) the use.
    fn performs(&self, _by: Id, _ability: &str) -> bool {
        true
    }

    /// What a projectile strikes first along its way on this tick, if anything. A shot that arrives at once but is aimed by
    /// hand is asked about too. With the `threads` feature, several threads may ask at once.
    fn hit_test(&self, path: &BoltPath) -> Option<Strike> {
        path.usual_strike()
    }

    /// Changes the list of the bodies that a weapon or an ability affects. For one with a single target, the region is a point.
    fn reach(&self, _by: Id, _ability: &str, _region: &Region, _reached: &mut Vec<Id>) {}

    /// The damage of a blow, before barriers take their share. This is the place for head shots and the game's own armour.
    fn damage(&self, blow: &Blow) -> f32 {
        blow.damage
    }

    /// Whether a body with no health left dies. If not, it is asked about again on the next tick.
    fn dies(&self, _id: Id) -> bool {
        true
    }

    /// The part of a dash's or a knock-back's velocity that walls leave.
    fn slide(&self, shove: &Shove) -> [f32; 2] {
        shove.usual_slide()
    }
}

/// Damage that is about to be done to a body.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Blow<'a> {
    /// The attacker, who may be dead by now.
    pub by: Id,
    /// The body that is hit.
    pub target: Id,
    /// The name of the weapon, the ability or the status that does the damage. It is empty for the game's own effects.
    pub cause: &'a str,
    /// The damage, with all factors from tags and statuses.
    pub damage: f32,
    /// The direction from the body toward where the blow comes from. A status's damage has none.
    pub from: Option<[f32; 2]>,
}
