//! An order as the player gave it, which is what its preview and its lines are drawn from.

use crate::viewer::art::icons::Icon;
use critters::{Id, Order};
use glam::Vec2;

/// Cells.
pub const AMBUSH_RADIUS: f32 = 3.5;

#[derive(Clone, Debug, PartialEq)]
pub enum PlayerOrder {
    Move(Vec2),
    /// Move, and spread out between two points.
    Line(Vec2, Vec2),
    AttackMove(Vec2),
    Attack(Id),
    Escort(Id),
    Fetch(Id, Vec2),
    Patrol(Vec<Vec2>),
    Guard(Vec2),
    Ambush {
        hide: Vec2,
        zone: Vec2,
    },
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
            Self::Hold => Order::hold(),
            Self::Stop => Order::stop(),
        }
    }
}
