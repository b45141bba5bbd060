//! An order as the player gave it, which is what its preview and its lines are drawn from.

use crate::viewer::art::icons::Icon;
use critters::{Id, Location, Order};

/// Cells.
pub const AMBUSH_RADIUS: f32 = 3.5;

#[derive(Clone, Debug, PartialEq)]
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
    /// An ability: on a body, at a place, or on the user.
    UseOn(String, Id),
    UseAt(String, Location),
    Use(String),
    Hold,
    Stop,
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
            Self::Hold => Icon::Hold,
            Self::Stop => Icon::Stop,
        }
    }

    pub fn to_order(&self) -> Order {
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
            Self::Stop => Order::stop(),
        }
    }
}
