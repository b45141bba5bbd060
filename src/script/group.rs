//! What a script can ask about the group that runs it.

use super::memo::SquadMemo;
use super::numbers::MemberNumber;
use super::values::ScriptValueKind;
use crate::base::{Id, Location, TickClock};
use glam::Vec2;

/// A living creature or actor.
#[derive(Clone, Copy)]
pub(crate) struct GroupMember {
    pub at: Location,
    pub health_share: f32,
    /// Whether the body is a creature, and not an actor that the game or a player controls.
    pub is_steered: bool,
}

/// An enemy, as one member knows it.
#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    pub id: Id,
    /// Where the enemy was last seen.
    pub at: Location,
    /// Where the member is.
    pub seen_from: Location,
    pub in_sight: bool,
    /// The tick since which the enemy has not been seen to move.
    pub still_since: u32,
}

/// What the members of a group know, and the names that their game has defined.
pub(crate) trait GroupKnowledge {
    fn clock(&self) -> TickClock;
    /// The group's living members.
    fn members(&self) -> &[Id];
    /// Looks up any living creature or actor, in the group or not.
    fn body(&self, id: Id) -> Option<GroupMember>;
    fn has_tag(&self, id: Id, tag: &str) -> bool;
    /// Whether a body has no friend this near.
    fn is_alone(&self, id: Id, distance: f32) -> bool;
    /// Where a body looks, as a unit vector.
    fn facing(&self, id: Id) -> Option<Vec2>;
    /// A view of another squad, and how many of its members have died.
    fn squad<'s>(&'s self, named: &'s ScriptValueKind) -> Option<(impl GroupKnowledge, u32)>;
    /// Each enemy that each member knows of, so an enemy may come several times. One that has just died may be
    /// included.
    fn enemies(&self) -> impl Iterator<Item = Enemy>;
    /// The highest suspicion among the members, and where that one last glimpsed an enemy.
    fn suspicion(&self) -> (f32, Option<Location>);
    /// The enemies that members see, but that do not fit in their tables of contacts. Each is listed once, and only
    /// if it passes a test.
    fn enemies_overlooked(&self, passes: &dyn Fn(&Enemy) -> bool) -> Vec<Enemy>;
    /// The bodies of the members' team and its allies that may be within a distance of a place.
    fn friends_near(&self, centre: Location, radius: f32) -> Vec<Id>;
    /// The value of a fact, unless each creature has its own.
    fn shared_fact(&self, fact: &str) -> Option<f32>;
    /// One member's own value of a number, such as its health.
    fn number_of(&self, member: Id, number: &MemberNumber) -> f32;
    /// Where the killer stood when a member of a squad was last killed.
    fn killer(&self, squad: &str) -> Option<Location>;
    /// Where the sender stood when a signal was last raised.
    fn sender(&self, signal: &str) -> Option<Location>;
    /// The latest noise that a member heard, and its tick.
    fn noise(&self) -> Option<(Location, u32)>;
    /// The last tick on which a member was hit.
    fn last_hit(&self) -> Option<u32>;
    /// The last tick on which a member fought, fled or was hit.
    fn last_disturbed(&self) -> Option<u32>;
    /// Whether a member is under a fire that it can neither return nor go and stop.
    fn cannot_answer(&self) -> bool;
    /// Whether any member carries an item.
    fn is_carrying(&self) -> bool;
    fn has_status(&self, id: Id, status: &str) -> bool;
    /// Where the items are that a value names.
    fn items(&self, named: Option<&ScriptValueKind>) -> impl Iterator<Item = Location>;
    /// The points of a named place or route.
    fn route(&self, name: &str) -> Option<&[Location]>;
    /// The serial number with which a signal was last raised, or 0 if it never was.
    fn last_raised(&self, signal: &str) -> u64;
    /// The cache of answers about squads and this group's key in it, or `None` if the group is not a named squad.
    fn memo(&self) -> Option<(&SquadMemo, u32)>;

    /// Whether the members know of or see an enemy that passes a test.
    fn has_enemy(&self, passes: &dyn Fn(&Enemy) -> bool) -> bool {
        self.enemies().any(|enemy| passes(&enemy)) || !self.enemies_overlooked(passes).is_empty()
    }

    /// The bodies of the living members.
    fn bodies(&self) -> impl Iterator<Item = GroupMember> {
        self.members().iter().filter_map(|id| self.body(*id))
    }

    /// The mean position of the members. `None` if there are none.
    fn middle(&self) -> Option<Location> {
        let work_out = || (!self.members().is_empty()).then(|| Location::centre(self.bodies().map(|body| body.at)));
        self.memo().map_or_else(work_out, |(memo, squad)| memo.middle(squad, work_out))
    }
}
