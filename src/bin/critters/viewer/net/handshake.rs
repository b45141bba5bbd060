//! What host and guest say over TCP before a match, in this order:
//!
//! 1. The guest sends its greeting, which names its version.
//! 2. Once the host has accepted the guest, it sends its own greeting, its side and the whole match.
//! 3. The guest loads the match and says that it is ready.
//! 4. The host sends the token that marks the match's UDP packets.

use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::PlayerSide;
use critters::{Arena, Replay, Settings};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs, UdpSocket};
use std::time::Duration;

/// A greeting is this prefix and a version, padded with spaces. That form must never change, so that any two releases
/// can tell each other their versions.
const GREETING_PREFIX: &str = "critters ";
pub const GREETING_BYTES: usize = 48;
const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_MATCH_BYTES: u64 = 256 << 20;
/// The longest wait for a connection, or for one read or write.
const IO_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a guest waits for the host to accept it.
const ACCEPT_TIMEOUT: Duration = Duration::from_secs(120);
/// How long the host waits for a guest to load the match, which may include baking a level.
const LOAD_TIMEOUT: Duration = Duration::from_secs(300);
/// The guest's answer when it has loaded the match.
const READY: [u8; 1] = *b"y";

/// A random number that only the two players know. Every UDP packet of their match starts with it.
pub type MatchToken = [u8; 8];

/// The sockets of two players who have agreed on a match.
pub struct MatchSockets {
    pub stream: TcpStream,
    pub socket: UdpSocket,
    /// The other player's UDP address. The host has `None`, and learns the address from the first packet with the
    /// token, since a router on the way may change the guest's port.
    pub peer: Option<SocketAddr>,
    pub token: MatchToken,
}

/// The version that a greeting names. The error says that it is no greeting.
pub fn version_in(greeting: &[u8]) -> ViewerResult<&[u8]> {
    Ok(greeting.trim_ascii_end().strip_prefix(GREETING_PREFIX.as_bytes()).ok_or("it is not Critters")?)
}

fn check_version(greeting: &[u8]) -> ViewerResult {
    let version: &[u8] = version_in(greeting)?;
    if version != VERSION.as_bytes() {
        return Err(format!("it runs Critters {}, and this is {VERSION}", version.escape_ascii()).into());
    }
    Ok(())
}

fn send_greeting(mut stream: &TcpStream) -> io::Result<()> {
    stream.set_write_timeout(Some(IO_TIMEOUT))?;
    stream.write_all(format!("{:GREETING_BYTES$}", GREETING_PREFIX.to_owned() + VERSION).as_bytes())
}

/// Sends the match to an accepted guest, and blocks until the guest has loaded it.
pub fn send_match(mut stream: &TcpStream, greeting: &[u8], start: &[u8], host_side: PlayerSide) -> ViewerResult {
    stream.set_nonblocking(false)?;
    send_greeting(stream)?;
    check_version(greeting)?;
    stream.write_all(&[u8::from(host_side == PlayerSide::Gunner)])?;
    stream.write_all(&(start.len() as u64).to_le_bytes())?;
    stream.write_all(start)?;
    stream.set_read_timeout(Some(LOAD_TIMEOUT))?;
    if receive(stream)? == READY { Ok(()) } else { Err("it did not take the match".into()) }
}

/// Completes the host's handshake with a guest that has loaded the match.
pub fn start_as_host(mut stream: TcpStream) -> ViewerResult<MatchSockets> {
    // A socket on 0.0.0.0 would answer from whichever address the system picks, and the guest listens only to the
    // address that it dialled. That address is the local one of this stream.
    let socket: UdpSocket = UdpSocket::bind(stream.local_addr()?)?;
    // The standard library seeds each `RandomState` from the system's source of randomness.
    let token: MatchToken = RandomState::new().hash_one(()).to_le_bytes();
    stream.write_all(&token)?;
    Ok(MatchSockets { stream, socket, peer: None, token })
}

/// Joins the host at `address`, and blocks until it answers. Returns the match, and the side that the guest plays.
pub fn join(address: &str) -> ViewerResult<(MatchSockets, Arena, PlayerSide)> {
    connect(address).and_then(receive_match).map_err(|why| format!("cannot join {address}: {why}").into())
}

/// Connects to the first of a name's addresses that answers.
fn connect(address: &str) -> ViewerResult<TcpStream> {
    let mut first_error: Option<io::Error> = None;
    for host in address.to_socket_addrs()? {
        match TcpStream::connect_timeout(&host, IO_TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.map_or("there is no such host".into(), Into::into))
}

fn receive_match(mut stream: TcpStream) -> ViewerResult<(MatchSockets, Arena, PlayerSide)> {
    send_greeting(&stream)?;
    stream.set_read_timeout(Some(ACCEPT_TIMEOUT))?;
    let greeting: [u8; GREETING_BYTES] = receive(&stream).map_err(|why| format!("the host has not accepted: {why}"))?;
    check_version(&greeting)?;

    stream.set_read_timeout(Some(IO_TIMEOUT))?;
    let side: PlayerSide = if receive(&stream)? == [0] { PlayerSide::Gunner } else { PlayerSide::Commander };
    let length: u64 = u64::from_le_bytes(receive(&stream)?);
    if length > MAX_MATCH_BYTES {
        return Err(format!("the match is larger than {} MiB", MAX_MATCH_BYTES >> 20).into());
    }
    let mut bytes: Vec<u8> = Vec::new();
    (&stream).take(length).read_to_end(&mut bytes)?;
    let replay: Replay = Replay::from_bytes(&bytes, &Settings::default())?;
    if !replay.is_exact() {
        return Err("creatures behave otherwise in the host's build. Both need the same version of Critters".into());
    }

    let mut local: SocketAddr = stream.local_addr()?;
    local.set_port(0);
    let socket: UdpSocket = UdpSocket::bind(local)?;
    stream.write_all(&READY)?;
    let token: MatchToken = receive(&stream)?;
    let peer: Option<SocketAddr> = Some(stream.peer_addr()?);
    Ok((MatchSockets { stream, socket, peer, token }, replay.start().clone(), side))
}

fn receive<const COUNT: usize>(mut stream: &TcpStream) -> ViewerResult<[u8; COUNT]> {
    let mut bytes: [u8; COUNT] = [0; COUNT];
    let Err(error) = stream.read_exact(&mut bytes) else { return Ok(bytes) };
    Err(match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => "it hung up".into(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut => "it does not answer".into(),
        _ => error.into(),
    })
}
