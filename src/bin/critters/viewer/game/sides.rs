//! Which side the player is on: changing over, falling as the gunner, and sharing the match with another player.

use super::{Dialog, Game};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::gunner::Gunner;
use crate::viewer::input::keys::{InputAction, Keys, Side};
use crate::viewer::net::Peer;
use crate::viewer::net::lobby::{self, Lobby};
use crate::viewer::net::session::Session;
use crate::viewer::playback::opening::Opened;
use crate::viewer::playback::timeline::Timeline;
use critters::{Arena, Command, Id, Order};
use std::collections::BTreeMap;
use std::net::SocketAddr;

impl Game {
    /// Waits for another player, and returns where. The match stands still until one has joined.
    pub fn host(&mut self, address: &str, side: Side) -> ViewerResult<SocketAddr> {
        let lobby = Lobby::open(address, self.arena(), side)?;
        let (address, start) = (lobby.address, self.arena().clone());
        *self = Self::for_two(&start, side, Peer::Awaited(lobby), self.keys.clone())?;
        Ok(address)
    }

    pub fn join(address: &str, keys: Keys) -> ViewerResult<Self> {
        let (connection, start, side) = lobby::join(address)?;
        Self::for_two(&start, side, Peer::Playing(Box::new(Session::start(connection, side)?)), keys)
    }

    fn for_two(start: &Arena, side: Side, peer: Peer, keys: Keys) -> ViewerResult<Self> {
        let gunner = Gunner::of(start).ok_or("a match for two needs a living gunner")?;
        let game = Self::new(Opened { timeline: Timeline::live(start), watched: None }, keys);
        Ok(Self { peer: Some(peer), gunner: (side == Side::Gunner).then_some(gunner), ..game })
    }

    /// The latest hashes that both players must agree on, each with its tick.
    pub fn settled_hashes(&self) -> Vec<(u32, u64)> {
        let Some(Peer::Playing(session)) = &self.peer else { return Vec::new() };
        session.settled_hashes().map(|(tick, hash)| (*tick, *hash)).collect()
    }

    /// Takes in what the other player has sent. The error says why the match for two is over.
    pub(super) fn hear_peer(&mut self) -> ViewerResult {
        let side = self.side();
        match &mut self.peer {
            Some(Peer::Awaited(lobby)) => match lobby.poll() {
                Some(Ok(connection)) => self.peer = Some(Peer::Playing(Box::new(Session::start(connection, side)?))),
                Some(Err(why)) => self.say(why),
                None => {}
            },
            Some(Peer::Playing(session)) => {
                let (given, heard) = (std::mem::take(&mut session.given), session.poll());
                given.into_iter().for_each(|(id, instruction)| self.note_order(id, instruction));
                return heard;
            }
            None => {}
        }
        Ok(())
    }

    /// Goes on alone, while the scripts play the other side.
    pub(super) fn part(&mut self, why: String) -> ViewerResult {
        (self.peer, self.dialog) = (None, Some(Dialog::Parted(why)));
        if self.gunner.is_some() {
            return self.resume_scripts(Command::order);
        }
        let steered =
            Vec::from_iter(self.arena().fighters().map(|it| it.id()).filter(|id| self.arena().is_controlled(*id)));
        steered.into_iter().try_for_each(|id| self.command(Command::release(id)))
    }

    /// The side that the player leaves goes back to its scripts, once it has finished its orders.
    pub(super) fn switch_side(&mut self) -> ViewerResult {
        self.commander.cancel();
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Fallen(_)));
        if let Some(gunner) = self.gunner.take() {
            // In the past, the recording says who steers.
            let is_present = self.playback.timeline.now() == self.playback.timeline.end();
            let is_steered = is_present && self.arena().fighter(gunner.id).is_some();
            return if is_steered { self.command(Command::release(gunner.id)) } else { Ok(()) };
        }
        let why_not = match self.arena().scenario().gunner() {
            Some(_) => "No gunner is left",
            None => "This scenario names no `gunner` squad",
        };
        self.gunner = Some(Gunner::of(self.arena()).ok_or(why_not)?);
        let walk = [InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right];
        self.say(format!("Walk with {}, and look with the mouse", walk.map(|it| self.keys.name(it)).join(" ")));
        self.resume_scripts(Command::queue)
    }

    fn resume_scripts(&mut self, give: fn(&[Id], Order) -> Command) -> ViewerResult {
        let (arena, mut squads) = (self.playback.arena(), BTreeMap::<&str, Vec<Id>>::new());
        for fighter in std::mem::take(&mut self.commandeered).into_iter().filter_map(|id| arena.fighter(id)) {
            squads.entry(arena.squad_of(fighter)).or_default().push(fighter.id());
        }
        let resume = |(squad, members): (&str, Vec<Id>)| Some(give(&members, arena.scenario().script(squad)?.clone()));
        let commands: Vec<Command> = squads.into_iter().filter_map(resume).collect();
        commands.into_iter().try_for_each(|command| self.command(command))
    }

    /// Puts a screen up when the gunner has died, and takes it down if a rewind or a rollback undoes that.
    pub(super) fn mind_the_gunner(&mut self) {
        let Some(gunner) = &mut self.gunner else { return };
        let lives = self.playback.timeline.arena().fighter(gunner.id).is_some();
        let lived = std::mem::replace(&mut gunner.lives, lives);
        if lived && !lives {
            self.dialog = Some(Dialog::Fallen(self.time));
        } else if lives {
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Fallen(_)));
        }
    }

    /// From that screen: takes the next gunner over. With none, the player looks on from where it fell.
    pub fn fight_on(&mut self) {
        self.dialog = None;
        self.gunner = Gunner::of(self.arena()).or(self.gunner.take());
    }
}
