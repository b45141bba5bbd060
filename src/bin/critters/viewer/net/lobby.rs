//! Before a match: over TCP, the two check each other's versions, and the host sends the whole match.

use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::PlayerSide;
use critters::{Arena, Replay, Settings};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Each side sends this first, padded with spaces. Its form must never change.
const PROGRAM: &str = "critters ";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const GREETING: usize = 48;
const MAX_MATCH_BYTES: u64 = 256 << 20;
/// For each read and write, and for the joiner to bake a level.
const PATIENCE: Duration = Duration::from_secs(10);
const LOADING: Duration = Duration::from_secs(300);
/// What the joiner answers when it has loaded the match.
const READY: [u8; 1] = *b"y";

/// Two players who have agreed on a match.
pub struct Connection {
    /// Nothing more is sent on it. Its end tells that the other has left.
    pub stream: TcpStream,
    pub socket: UdpSocket,
    /// Where the other's packets come from. The host learns the port from the first.
    pub peer: SocketAddr,
    pub is_host: bool,
}

/// A host that waits. It stops listening once somebody has joined.
pub struct Lobby {
    pub address: SocketAddr,
    arrivals: Receiver<Result<Connection, String>>,
}

impl Lobby {
    pub fn open(address: &str, start: &Arena, side: PlayerSide) -> ViewerResult<Self> {
        if start.scenario().gunner().is_none() {
            return Err("a match for two needs a `gunner` squad, and this scenario names none".into());
        }
        let listen = || {
            let listener = TcpListener::bind(address)?;
            Ok((UdpSocket::bind(listener.local_addr()?)?, listener))
        };
        let (socket, listener) = listen().map_err(|error: io::Error| format!("cannot listen on {address}: {error}"))?;
        let (address, (tell, arrivals)) = (listener.local_addr()?, channel());
        let offer = Replay::new(start).to_bytes();
        std::thread::spawn(move || {
            while let Ok((mut stream, peer)) = listener.accept() {
                match welcome(&mut stream, &offer, side) {
                    Ok(()) => return drop(tell.send(Ok(Connection { stream, socket, peer, is_host: true }))),
                    Err(why) if tell.send(Err(format!("{peer} could not join: {why}"))).is_err() => return,
                    Err(_) => {}
                }
            }
        });
        Ok(Self { address, arrivals })
    }

    /// Whoever has joined, or why one could not.
    pub fn poll(&self) -> Option<Result<Connection, String>> {
        self.arrivals.try_recv().ok()
    }
}

fn welcome(stream: &mut TcpStream, offer: &[u8], own: PlayerSide) -> ViewerResult {
    greet(stream)?;
    stream.write_all(&[u8::from(own == PlayerSide::Gunner)])?;
    stream.write_all(&(offer.len() as u64).to_le_bytes())?;
    stream.write_all(offer)?;
    stream.set_read_timeout(Some(LOADING))?;
    if receive(stream)? == READY { Ok(()) } else { Err("it did not take the match".into()) }
}

/// Gives the match, and the side that is left for this player.
pub fn join(address: &str) -> ViewerResult<(Connection, Arena, PlayerSide)> {
    let attempt = || -> ViewerResult<_> {
        let mut attempts = address.to_socket_addrs()?.map(|host| TcpStream::connect_timeout(&host, PATIENCE));
        let first = attempts.next().ok_or("there is no such host")?;
        let mut stream = first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))?;
        greet(&mut stream)?;
        let side = if receive(&mut stream)? == [0] { PlayerSide::Gunner } else { PlayerSide::Commander };
        let (length, mut bytes) = (u64::from_le_bytes(receive(&mut stream)?), Vec::new());
        if length > MAX_MATCH_BYTES {
            return Err(format!("the match is larger than {} MiB", MAX_MATCH_BYTES >> 20).into());
        }
        (&stream).take(length).read_to_end(&mut bytes)?;
        let offer = Replay::from_bytes(&bytes, &Settings::default())?;
        if !offer.is_exact() {
            return Err("creatures behave otherwise in the host's build. Both need the same version of Critters".into());
        }
        let socket = UdpSocket::bind((stream.local_addr()?.ip(), 0))?;
        stream.write_all(&READY)?;
        Ok((Connection { peer: stream.peer_addr()?, stream, socket, is_host: false }, offer.start().clone(), side))
    };
    attempt().map_err(|why| format!("cannot join {address}: {why}").into())
}

fn greet(stream: &mut TcpStream) -> ViewerResult {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    write!(stream, "{:GREETING$}", PROGRAM.to_owned() + VERSION)?;
    let greeting = receive::<GREETING>(stream)?;
    match greeting.trim_ascii_end().strip_prefix(PROGRAM.as_bytes()) {
        Some(version) if version == VERSION.as_bytes() => Ok(()),
        Some(version) => Err(format!("it runs Critters {}, and this is {VERSION}", version.escape_ascii()).into()),
        None => Err("it is not Critters".into()),
    }
}

fn receive<const COUNT: usize>(stream: &mut TcpStream) -> ViewerResult<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    match stream.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err("it hung up".into()),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            Err("it does not answer".into())
        }
        Err(error) => Err(error.into()),
    }
}
