//! A match between two windows.
//!
//! `lobby` accepts a guest and `handshake` hands the match over. `session` then runs the match with rollback by ggrs:
//! orders travel on the TCP `channel`, each tick's inputs on the `udp` socket, and `tick` applies them alike on both
//! machines.

mod channel;
pub mod handshake;
pub mod lobby;
pub mod session;
#[cfg(test)]
mod tests;
mod tick;
mod udp;

use lobby::Lobby;
use session::NetworkSession;

/// The state of the connection to the other player.
pub enum PeerStatus {
    Waiting(Lobby),
    Playing(Box<NetworkSession>),
}
