//! Orders in the form in which the player gives them. Previews and order lines are drawn from this form.

use super::building::BuildingSite;
use crate::viewer::art::icons::Icon;
use crate::viewer::playback::timeline::RewindableMatch;
use critters::{Command, Error, Formation, Id, Location, Order, OrderId, Stance};
use serde::{Deserialize, Serialize};

/// The radius of the zone that springs an ambush, in cells.
pub const AMBUSH_RADIUS: f32 = 3.5;

/// An order with its recipients and options. In a two-player match, this is all that the commander can send.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IssuedOrder {
    pub troops: Vec<Id>,
    pub order: PlayerOrder,
    /// Whether the order waits for the creatures' earlier orders, and does not replace them.
    pub queue: bool,
    /// Whether the creatures march as a block, at the pace of the slowest.
    pub together: bool,
}

impl IssuedOrder {
    /// Gives the order to the recipients that are on the commander's team. Returns the order's id, unless it ended at
    /// once.
    pub fn carry_out(&self, timeline: &mut RewindableMatch) -> Result<Option<OrderId>, Error> {
        let arena = timeline.arena();
        if let PlayerOrder::Build(nth, place) = self.order {
            let site = BuildingSite::near(arena, nth, place).filter(|site| site.objection.is_none());
            if let Some(command) = site.map(|site| Command::spawn(site.squad, 1, site.at)) {
                timeline.command(command)?;
            }
            return Ok(None);
        }
        let is_own = |id: &Id| arena.fighter(*id).is_some_and(|fighter| fighter.team() == arena.scenario().commander());
        let troops = Vec::from_iter(self.troops.iter().copied().filter(is_own));
        let Some(&first) = troops.first() else { return Ok(None) };
        let order = match (self.order.to_order(), &self.order) {
            (order, PlayerOrder::Move(_) | PlayerOrder::AttackMove(_)) if self.together => {
                order.in_formation(Formation::Block).together()
            }
            (order, PlayerOrder::Line(..)) if self.together => order.together(),
            (order, _) => order,
        };
        timeline.command(if self.queue { Command::queue(&troops, order) } else { Command::order(&troops, order) })?;
        if matches!(self.order, PlayerOrder::Stance(_)) {
            return Ok(None);
        }
        Ok(timeline.arena().ai().orders(first).last())
    }
}

/// What the player has told the selected creatures to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlayerOrder {
    Move(Location),
    /// Move, and spread out between two points.
    Line(Location, Location),
    AttackMove(Location),
    Attack(Id),
    Escort(Id),
    Fetch(Id, Location),
    Patrol(Vec<Location>),
    Guard(Location),
    Ambush {
        hide: Location,
        zone: Location,
    },
    /// Uses the named ability on a body.
    UseOn(String, Id),
    /// Uses the named ability at a place.
    UseAt(String, Location),
    /// Uses the named ability on the user itself.
    Use(String),
    Hold,
    Stop,
    Stance(Stance),
    /// Puts up one of the scenario's `builds`, by its number. This needs no recipients.
    Build(usize, Location),
}

impl PlayerOrder {
    pub fn icon(&self) -> Icon {
        match self {
            Self::Move(_) | Self::Line(..) => Icon::Move,
            Self::AttackMove(_) => Icon::AttackMove,
            Self::Attack(_) => Icon::Attack,
            Self::Fetch(..) => Icon::GetItem,
            Self::Patrol(_) => Icon::Patrol,
            Self::Guard(_) | Self::Escort(_) => Icon::Guard,
            Self::Ambush { .. } => Icon::Ambush,
            Self::UseOn(..) | Self::UseAt(..) | Self::Use(_) => Icon::Ability,
            Self::Hold | Self::Stance(_) => Icon::Hold,
            Self::Stop => Icon::Stop,
            Self::Build(..) => Icon::Build,
        }
    }

    fn to_order(&self) -> Order {
        match *self {
            Self::Move(to) => Order::move_to(to),
            Self::Line(from, to) => Order::move_to(from).lined_up_to(to),
            Self::AttackMove(to) => Order::attack_move(to),
            Self::Attack(enemy) => Order::attack(enemy),
            Self::Escort(ward) => Order::escort(ward),
            Self::Fetch(item, _) => Order::get_item(item),
            Self::Patrol(ref route) => Order::patrol(route.iter().copied()),
            Self::Guard(post) => Order::guard(post),
            Self::Ambush { hide, zone } => Order::ambush(hide, zone, AMBUSH_RADIUS),
            Self::UseOn(ref ability, target) => Order::use_on(ability, target),
            Self::UseAt(ref ability, place) => Order::use_at(ability, place),
            Self::Use(ref ability) => Order::use_ability(ability),
            Self::Hold => Order::hold(),
            Self::Stop | Self::Build(..) => Order::stop(),
            Self::Stance(stance) => Order::stance(stance),
        }
    }
}
