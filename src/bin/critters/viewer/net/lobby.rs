//! A host that waits for a guest. It sends nothing to another machine until the hosting player has accepted it.

use super::handshake::{self, GREETING_BYTES, MatchSockets};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::PlayerSide;
use critters::{Arena, Replay};
use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The most connections that the lobby holds at once.
const MAX_GUESTS: usize = 32;

/// Listens for guests without ever blocking. Dropping the lobby stops the listening.
pub struct Lobby {
    pub address: SocketAddr,
    listener: TcpListener,
    /// Keeps the UDP port free for the match. Nothing is read from this socket.
    udp_reservation: Option<UdpSocket>,
    /// The start of the match, as a guest is sent it.
    start: Arc<[u8]>,
    host_side: PlayerSide,
    /// For tests: the address that guests on loopback are treated as coming from.
    stand_in: Option<IpAddr>,
    /// The open connections, oldest first.
    guests: Vec<Guest>,
}

/// A connection to the lobby.
struct Guest {
    address: SocketAddr,
    stream: TcpStream,
    /// The part of the guest's greeting that has arrived.
    greeting: Vec<u8>,
    stage: JoinStage,
}

/// How far a guest has got with joining.
enum JoinStage {
    /// The guest's greeting is not complete yet.
    Greeting,
    /// The hosting player has yet to accept or refuse the guest.
    Asking,
    Accepted,
    /// A thread is sending the match and waiting for the guest to load it.
    Loading(JoinHandle<Result<(), String>>),
    Ready,
}

impl Lobby {
    /// Starts listening. With a `stand_in`, guests on loopback count as coming from that address.
    pub fn open(address: &str, start: &Arena, host_side: PlayerSide, stand_in: Option<IpAddr>) -> ViewerResult<Self> {
        if start.scenario().gunner().is_none() {
            return Err("a match for two needs a `gunner` squad, and this scenario names none".into());
        }
        let cannot_listen = |error: io::Error| format!("cannot listen on {address}: {error}");
        let listener: TcpListener = TcpListener::bind(address).map_err(cannot_listen)?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            address: listener.local_addr()?,
            udp_reservation: Some(UdpSocket::bind(listener.local_addr()?).map_err(cannot_listen)?),
            listener,
            start: Replay::new(start).to_bytes().into(),
            host_side,
            stand_in,
            guests: Vec::new(),
        })
    }

    /// The guest that has waited longest for the hosting player's answer.
    pub fn request(&self) -> Option<SocketAddr> {
        self.guests.iter().find(|guest| matches!(guest.stage, JoinStage::Asking)).map(|guest| guest.address)
    }

    /// Lets the guest at `address` have the match, if it is still asking.
    pub fn accept(&mut self, address: SocketAddr) {
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.is_asking_from(address)) {
            guest.stage = JoinStage::Accepted;
        }
    }

    /// Hangs up on the guest at `address`, if it is still asking.
    pub fn refuse(&mut self, address: SocketAddr) {
        self.guests.retain(|guest| !guest.is_asking_from(address));
    }

    /// Advances every guest. Returns the first one that is ready to play, or the reason why one could not join.
    pub fn poll(&mut self) -> Option<Result<MatchSockets, String>> {
        self.take_new_connections();
        for index in 0..self.guests.len() {
            let progress: ViewerResult = self.guests[index].advance(&self.start, self.host_side);
            if progress.is_ok() && !matches!(self.guests[index].stage, JoinStage::Ready) {
                continue;
            }
            let Guest { address, stream, .. } = self.guests.remove(index);
            let connection: ViewerResult<MatchSockets> = progress.and_then(|()| {
                self.udp_reservation = None;
                handshake::start_as_host(stream)
            });
            return Some(connection.map_err(|why| format!("{address} could not join: {why}")));
        }
        None
    }

    fn take_new_connections(&mut self) {
        for _ in 0..MAX_GUESTS {
            let Ok((stream, mut address)) = self.listener.accept() else { return };
            // A listener on `[::]` reports an IPv4 guest in IPv6 form.
            address.set_ip(address.ip().to_canonical());
            if let Some(stand_in) = self.stand_in
                && address.ip().is_loopback()
            {
                address.set_ip(stand_in);
            }
            // The oldest silent connection makes room, so that silent ones cannot keep a real guest out.
            if self.guests.len() == MAX_GUESTS
                && let Some(silent) = self.guests.iter().position(|guest| matches!(guest.stage, JoinStage::Greeting))
            {
                self.guests.remove(silent);
            }
            if self.guests.len() < MAX_GUESTS && stream.set_nonblocking(true).is_ok() {
                self.guests.push(Guest { address, stream, greeting: Vec::new(), stage: JoinStage::Greeting });
            }
        }
    }
}

impl Guest {
    fn is_asking_from(&self, address: SocketAddr) -> bool {
        self.address == address && matches!(self.stage, JoinStage::Asking)
    }

    /// Moves on to the next stage, if that needs no waiting. The error says why the guest cannot join.
    fn advance(&mut self, start: &Arc<[u8]>, host_side: PlayerSide) -> ViewerResult {
        match &self.stage {
            JoinStage::Greeting => {
                self.read_greeting()?;
                if self.greeting.len() == GREETING_BYTES {
                    handshake::version_in(&self.greeting)?;
                    self.stage = if self.address.ip().is_loopback() { JoinStage::Accepted } else { JoinStage::Asking };
                }
            }
            JoinStage::Asking => {
                // A guest sends nothing while it waits, so anything but silence means that it has gone.
                if !self.stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
                    return Err("it hung up".into());
                }
            }
            JoinStage::Accepted => {
                let stream: TcpStream = self.stream.try_clone()?;
                let greeting: Vec<u8> = self.greeting.clone();
                let start: Arc<[u8]> = start.clone();
                self.stage = JoinStage::Loading(thread::spawn(move || {
                    handshake::send_match(&stream, &greeting, &start, host_side).map_err(|why| why.to_string())
                }));
            }
            JoinStage::Loading(sender) if sender.is_finished() => {
                if let JoinStage::Loading(sender) = std::mem::replace(&mut self.stage, JoinStage::Ready) {
                    sender.join().map_err(|_| "sending the match failed")??;
                }
            }
            JoinStage::Loading(_) | JoinStage::Ready => {}
        }
        Ok(())
    }

    /// Reads as much of the greeting as has arrived.
    fn read_greeting(&mut self) -> ViewerResult {
        let missing: usize = GREETING_BYTES - self.greeting.len();
        match (&self.stream).take(missing as u64).read_to_end(&mut self.greeting) {
            Ok(count) if count < missing => Err("it hung up".into()),
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error.into()),
            _ => Ok(()),
        }
    }
}
