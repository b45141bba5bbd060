//! Hosting, joining and ending a two-player match.

use super::{Dialog, Game};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::input::keys::{KeyBindings, PlayerSide};
use crate::viewer::net::lobby::Lobby;
use crate::viewer::net::session::NetworkSession;
use crate::viewer::net::{PeerStatus, handshake};
use crate::viewer::playback::loading::LoadedMatch;
use crate::viewer::playback::timeline::RewindableMatch;
use critters::{Arena, Command, Id};
use std::net::{IpAddr, SocketAddr};

impl Game {
    /// Starts listening for a guest, and returns the address. The match stands still until a guest has joined.
    /// `stand_in` is as for [`Lobby::open`].
    pub fn host(&mut self, address: &str, side: PlayerSide, stand_in: Option<IpAddr>) -> ViewerResult<SocketAddr> {
        let lobby: Lobby = Lobby::open(address, self.arena(), side, stand_in)?;
        let address: SocketAddr = lobby.address;
        *self = Self::for_two(self.arena(), side, PeerStatus::Waiting(lobby), self.keys.clone())?;
        Ok(address)
    }

    /// Joins a host's match, and blocks until the host has accepted and sent it.
    pub fn join(address: &str, keys: KeyBindings) -> ViewerResult<Self> {
        let (connection, start, side) = handshake::join(address)?;
        Self::for_two(&start, side, PeerStatus::Playing(Box::new(NetworkSession::start(connection, side)?)), keys)
    }

    /// Makes one player's game for a two-player match that begins at `start`.
    pub fn for_two(start: &Arena, side: PlayerSide, peer: PeerStatus, keys: KeyBindings) -> ViewerResult<Self> {
        let gunner: GunnerInput = GunnerInput::take_over(start).ok_or("a match for two needs a living gunner")?;
        let game: Self = Self::new(LoadedMatch { timeline: RewindableMatch::live(start), watched: None }, keys);
        Ok(Self { peer: Some(peer), gunner: (side == PlayerSide::Gunner).then_some(gunner), ..game })
    }

    /// The latest hashes that both players must agree on, each with its tick.
    pub fn settled_hashes(&self) -> Vec<(u32, u64)> {
        let Some(PeerStatus::Playing(session)) = &self.peer else { return Vec::new() };
        session.settled_hashes().map(|(tick, hash)| (*tick, *hash)).collect()
    }

    /// Says why a two-player match is standing still, if it is.
    pub fn connection_notice(&self) -> Option<String> {
        match self.peer.as_ref()? {
            PeerStatus::Waiting(lobby) => Some(format!("Waiting for the other player on {}", lobby.address)),
            PeerStatus::Playing(session) if !session.is_running() => {
                Some("Waiting for the other player's window".to_owned())
            }
            PeerStatus::Playing(session) => {
                let seconds: f32 = session.interruption()?.as_secs_f32().ceil();
                Some(format!("The connection is interrupted. The scripts take the other side over in {seconds} s"))
            }
        }
    }

    /// Accepts or refuses the guest that the open dialog names.
    pub fn answer_join_request(&mut self, accept: bool) {
        let Some(Dialog::JoinRequest { from, .. }) = self.dialog else { return };
        let Some(PeerStatus::Waiting(lobby)) = &mut self.peer else { return };
        if accept {
            lobby.accept(from);
        } else {
            lobby.refuse(from);
        }
        self.dialog = None;
    }

    /// Handles whatever the other player has sent. An error is the reason why the two-player match is over.
    pub(super) fn poll_peer(&mut self) -> ViewerResult {
        let side: PlayerSide = self.side();
        match &mut self.peer {
            Some(PeerStatus::Waiting(lobby)) => {
                match lobby.poll() {
                    Some(Ok(connection)) => {
                        self.peer = Some(PeerStatus::Playing(Box::new(NetworkSession::start(connection, side)?)));
                    }
                    Some(Err(why)) => self.notify(why),
                    None => {}
                }
                self.update_join_dialog();
                Ok(())
            }
            Some(PeerStatus::Playing(session)) => {
                let outcome: ViewerResult = session.poll();
                for (id, issued) in std::mem::take(&mut session.given) {
                    self.note_order(id, issued);
                }
                outcome
            }
            None => Ok(()),
        }
    }

    /// Keeps a dialog open for as long as a guest waits for an answer.
    fn update_join_dialog(&mut self) {
        let asking: Option<SocketAddr> = match &self.peer {
            Some(PeerStatus::Waiting(lobby)) => lobby.request(),
            _ => None,
        };
        let shown: Option<SocketAddr> = match self.dialog {
            Some(Dialog::JoinRequest { from, .. }) => Some(from),
            _ => None,
        };
        if asking != shown {
            self.dialog = asking.map(|from| Dialog::JoinRequest { from, since: self.time });
        }
    }

    /// Ends a two-player match and plays on alone, with the scripts controlling the other side.
    pub(super) fn continue_alone(&mut self, why: String) -> ViewerResult {
        self.peer = None;
        self.dialog = Some(Dialog::PeerLost(why));
        if self.gunner.is_some() {
            return self.resume_scripts(Command::order);
        }
        let arena: &Arena = self.arena();
        let steered: Vec<Id> = arena.fighters().map(|body| body.id()).filter(|id| arena.is_controlled(*id)).collect();
        for id in steered {
            self.command(Command::release(id))?;
        }
        Ok(())
    }
}
