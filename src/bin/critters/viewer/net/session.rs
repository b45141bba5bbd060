//! A match under way, with rollback by ggrs over UDP.

use super::lobby::Connection;
use super::referee::Referee;
use super::turn::{Outbox, Turn};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::PlayerSide;
use crate::viewer::input::player_order::IssuedOrder;
use crate::viewer::playback::timeline::{MatchSnapshot, Timeline};
use critters::{Arena, Controls, Id, OrderId};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::time::{Duration, Instant};

/// The two compare hashes every so many ticks, and this many are kept.
const CHECK_EVERY: u32 = 30;
const CHECKS_KEPT: usize = 16;
/// A player's input takes effect this many ticks late, which spares a near peer most rollbacks.
const INPUT_DELAY: usize = 1;
/// How long the other may be silent: during the match, and while its window opens.
const TIMEOUT: Duration = Duration::from_secs(10);
const OPENING: Duration = Duration::from_secs(120);
const MAX_PACKET_BYTES: usize = 1 << 15;
/// A frame reads no more than this, so that a flood cannot hang the window.
const MAX_PACKETS: usize = 256;

pub struct Session {
    ggrs: P2PSession<Self>,
    stream: TcpStream,
    side: PlayerSide,
    referee: Referee,
    outbox: Outbox,
    /// The latest turn that ggrs was given, and for which frame. It takes only the first for each.
    turn: Option<(i32, Turn)>,
    /// Ticks to sit out, so that the other catches up.
    waits: u32,
    began: Instant,
    /// By tick. The later ones may yet be rolled back.
    hashes: BTreeMap<u32, u64>,
    confirmed: u32,
    /// The orders that have been carried out, until they are taken. A rollback may repeat one.
    pub given: Vec<(OrderId, IssuedOrder)>,
}

impl ggrs::Config for Session {
    type Input = Turn;
    type InputPredictor = Turn;
    type State = (MatchSnapshot, Referee);
    /// There is only the one peer.
    type Address = ();
}

impl Session {
    pub fn start(Connection { stream, socket, peer, is_host }: Connection, side: PlayerSide) -> ViewerResult<Self> {
        stream.set_nonblocking(true)?;
        socket.set_nonblocking(true)?;
        let ggrs = SessionBuilder::new()
            .with_fps(Arena::TICK_RATE as usize)?
            .with_input_delay(INPUT_DELAY)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_EVERY })
            .with_disconnect_timeout(TIMEOUT)
            .add_player(PlayerType::Local, side as usize)?
            .add_player(PlayerType::Remote(()), 1 - side as usize)?
            .start_p2p_session(Socket { socket, peer, knows_port: !is_host })?;
        let (referee, outbox, turn, waits, hashes, confirmed, given) = Default::default();
        Ok(Self { ggrs, stream, side, referee, outbox, turn, waits, began: Instant::now(), hashes, confirmed, given })
    }

    pub fn is_running(&self) -> bool {
        self.ggrs.current_state() == SessionState::Running
    }

    /// The latest hashes that no rollback can change, each with its tick.
    pub fn settled_hashes(&self) -> impl Iterator<Item = (&u32, &u64)> {
        self.hashes.range(..=self.confirmed)
    }

    pub fn send(&mut self, issued: &IssuedOrder) -> ViewerResult {
        if self.outbox.push(issued) { Ok(()) } else { Err("That order is too large to send".into()) }
    }

    /// Hears the other out. The error says why the match for two is over.
    pub fn poll(&mut self) -> ViewerResult {
        self.ggrs.poll_remote_clients();
        if !matches!(self.stream.peek(&mut [0]), Err(error) if error.kind() == ErrorKind::WouldBlock) {
            return Err("The other player has left".into());
        } else if !self.is_running() && self.began.elapsed() > OPENING {
            return Err("No packet of the other player's has come. A firewall may be stopping UDP".into());
        }
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err("The connection to the other player is lost".into()),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    let seconds = frame as u32 / Arena::TICK_RATE;
                    return Err(
                        format!("The two machines have come to different states, {seconds} s into the match").into()
                    );
                }
                GgrsEvent::WaitRecommendation { skip_frames } => self.waits = skip_frames,
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs a tick, after a rollback if need be, unless it has to wait for the other. Returns whether it did.
    pub fn advance(
        &mut self,
        timeline: &mut Timeline,
        steering: impl FnOnce() -> Option<(Id, Controls)>,
    ) -> ViewerResult<bool> {
        if !self.is_running() || self.waits > 0 {
            self.waits = self.waits.saturating_sub(1);
            return Ok(false);
        }
        let (frame, before) = (self.ggrs.current_frame(), timeline.now());
        self.turn.take_if(|(then, _)| *then != frame);
        let (_, turn) = self.turn.get_or_insert_with(|| (frame, self.outbox.next_turn(steering())));
        self.ggrs.add_local_input(self.side as usize, *turn)?;
        for request in self.ggrs.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let hash = (frame as u32).is_multiple_of(CHECK_EVERY).then(|| timeline.arena().hash());
                    self.hashes.extend(hash.map(|hash| (timeline.now(), hash)));
                    cell.save(frame, Some((timeline.moment().clone(), self.referee.clone())), hash.map(Into::into));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let (moment, referee) = cell.load().ok_or("A rollback has lost its snapshot")?;
                    timeline.roll_back(moment);
                    self.referee = referee;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let [commander, gunner] =
                        [PlayerSide::Commander, PlayerSide::Gunner].map(|side| &inputs[side as usize].0);
                    self.given.extend(self.referee.play(timeline, commander, gunner)?);
                }
            }
        }
        self.confirmed = timeline.start() + self.ggrs.confirmed_frame().max(0) as u32;
        if self.hashes.len() > CHECKS_KEPT {
            self.hashes.pop_first();
        }
        Ok(timeline.now() > before)
    }
}

/// ggrs's own socket listens on every interface and to anyone. This one stays where it was told, and hears one peer.
struct Socket {
    socket: UdpSocket,
    peer: SocketAddr,
    knows_port: bool,
}

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        if let Ok(packet) = postcard::to_extend(message, Vec::new())
            && self.knows_port
        {
            // ggrs sends again whatever is lost.
            _ = self.socket.send_to(&packet, self.peer);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let (mut packet, mut messages) = ([0; MAX_PACKET_BYTES], Vec::new());
        for _ in 0..MAX_PACKETS {
            let Ok((length, from)) = self.socket.recv_from(&mut packet) else { break };
            let is_peer = if self.knows_port { from == self.peer } else { from.ip() == self.peer.ip() };
            if is_peer && let Ok(message) = postcard::from_bytes(&packet[..length]) {
                (self.peer, self.knows_port) = (from, true);
                messages.push(((), message));
            }
        }
        messages
    }
}
