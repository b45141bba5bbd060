//! Switching between commander and gunner, the gunner's death, and sharing the match with another player.

use super::{Dialog, Game};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::gunner::Gunner;
use crate::viewer::input::keys::{InputAction, Keys, PlayerSide};
use crate::viewer::net::Peer;
use crate::viewer::net::lobby::{self, Lobby};
use crate::viewer::net::session::Session;
use crate::viewer::playback::loading::LoadedMatch;
use crate::viewer::playback::timeline::Timeline;
use critters::{Arena, Command, Id, Order};
use std::collections::BTreeMap;
use std::net::SocketAddr;

impl Game {
    /// Waits for another player, and returns where. The match stands still until one has joined.
    pub fn host(&mut self, address: &str, side: PlayerSide) -> ViewerResult<SocketAddr> {
        let lobby = Lobby::open(address, self.arena(), side)?;
        let address = lobby.address;
        let start = self.arena().clone();
        *self = Self::for_two(&start, side, Peer::Waiting(lobby), self.keys.clone())?;
        Ok(address)
    }

    pub fn join(address: &str, keys: Keys) -> ViewerResult<Self> {
        let (connection, start, side) = lobby::join(address)?;
        Self::for_two(&start, side, Peer::Playing(Box::new(Session::start(connection, side)?)), keys)
    }

    fn for_two(start: &Arena, side: PlayerSide, peer: Peer, keys: Keys) -> ViewerResult<Self> {
        let gunner = Gunner::take_over(start).ok_or("a match for two needs a living gunner")?;
        let game = Self::new(LoadedMatch { timeline: Timeline::live(start), watched: None }, keys);
        Ok(Self { peer: Some(peer), gunner: (side == PlayerSide::Gunner).then_some(gunner), ..game })
    }

    /// The latest hashes that both players must agree on, each with its tick.
    pub fn settled_hashes(&self) -> Vec<(u32, u64)> {
        let Some(Peer::Playing(session)) = &self.peer else { return Vec::new() };
        session.settled_hashes().map(|(tick, hash)| (*tick, *hash)).collect()
    }

    /// Handles whatever the other player has sent. An error is the reason why the two-player match is over.
    pub(super) fn poll_peer(&mut self) -> ViewerResult {
        let side = self.side();
        match &mut self.peer {
            Some(Peer::Waiting(lobby)) => match lobby.poll() {
                Some(Ok(connection)) => self.peer = Some(Peer::Playing(Box::new(Session::start(connection, side)?))),
                Some(Err(why)) => self.notify(why),
                None => {}
            },
            Some(Peer::Playing(session)) => {
                let given = std::mem::take(&mut session.given);
                let heard = session.poll();
                for (id, issued) in given {
                    self.note_order(id, issued);
                }
                return heard;
            }
            None => {}
        }
        Ok(())
    }

    /// Ends a two-player match and plays on alone, with the scripts controlling the other side.
    pub(super) fn continue_alone(&mut self, why: String) -> ViewerResult {
        self.peer = None;
        self.dialog = Some(Dialog::PeerLost(why));
        if self.gunner.is_some() {
            return self.resume_scripts(Command::order);
        }
        let steered =
            Vec::from_iter(self.arena().fighters().map(|it| it.id()).filter(|id| self.arena().is_controlled(*id)));
        for id in steered {
            self.command(Command::release(id))?;
        }
        Ok(())
    }

    /// Switches between commander and gunner. The side that is left returns to its scripts after finishing its orders.
    pub(super) fn switch_side(&mut self) -> ViewerResult {
        self.commander.cancel();
        self.close_death_dialog();
        if let Some(gunner) = self.gunner.take() {
            // After a rewind the recording controls the gunner, so there is nothing to release.
            let is_present = self.playback.timeline.now() == self.playback.timeline.end();
            let is_steered = is_present && self.arena().fighter(gunner.id).is_some();
            return if is_steered { self.command(Command::release(gunner.id)) } else { Ok(()) };
        }
        let why_not = match self.arena().scenario().gunner() {
            Some(_) => "No gunner is left",
            None => "This scenario names no `gunner` squad",
        };
        self.gunner = Some(Gunner::take_over(self.arena()).ok_or(why_not)?);
        let walk = [InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right];
        self.notify(format!("Walk with {}, and look with the mouse", walk.map(|it| self.keys.name(it)).join(" ")));
        self.resume_scripts(Command::queue)
    }

    fn resume_scripts(&mut self, give: fn(&[Id], Order) -> Command) -> ViewerResult {
        let arena = self.playback.arena();
        let mut squads = BTreeMap::<&str, Vec<Id>>::new();
        for fighter in std::mem::take(&mut self.script_overridden).into_iter().filter_map(|id| arena.fighter(id)) {
            squads.entry(arena.squad_of(fighter)).or_default().push(fighter.id());
        }
        let resume = |(squad, members): (&str, Vec<Id>)| Some(give(&members, arena.scenario().script(squad)?.clone()));
        let commands: Vec<Command> = squads.into_iter().filter_map(resume).collect();
        for command in commands {
            self.command(command)?;
        }
        Ok(())
    }

    /// Opens a dialog when the gunner dies, and closes it if a rewind or a rollback undoes the death.
    pub(super) fn update_death_dialog(&mut self) {
        let Some(gunner) = &mut self.gunner else { return };
        let is_alive = self.playback.timeline.arena().fighter(gunner.id).is_some();
        let was_alive = std::mem::replace(&mut gunner.is_alive, is_alive);
        if was_alive && !is_alive {
            self.dialog = Some(Dialog::GunnerDied(self.time));
        } else if is_alive {
            self.close_death_dialog();
        }
    }

    fn close_death_dialog(&mut self) {
        if matches!(self.dialog, Some(Dialog::GunnerDied(_))) {
            self.dialog = None;
        }
    }

    /// Closes the death dialog and takes over the next gunner. If none is left, the player watches from where the last
    /// one died.
    pub fn take_next_gunner(&mut self) {
        self.dialog = None;
        self.gunner = Gunner::take_over(self.arena()).or(self.gunner.take());
    }
}
