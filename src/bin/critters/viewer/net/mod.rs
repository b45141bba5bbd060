//! One match from two windows. `lobby` hands the match over, `session` has ggrs exchange each tick's `turn`s and roll
//! back, and `referee` carries those out alike on both machines.

pub mod lobby;
mod referee;
pub mod session;
#[cfg(test)]
mod tests;
mod turn;

use lobby::Lobby;
use session::Session;

/// The other player.
pub enum Peer {
    Waiting(Lobby),
    Playing(Box<Session>),
}
