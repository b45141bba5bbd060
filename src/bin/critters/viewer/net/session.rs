//! A two-player match in progress, with rollback by ggrs.

use super::channel::{TcpChannel, TcpMessage};
use super::handshake::MatchSockets;
use super::tick::{GunnerControls, RollbackOrderQueue, TickInput, TickRunner};
use super::udp::PeerSocket;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::PlayerSide;
use crate::viewer::input::player_order::IssuedOrder;
use crate::viewer::playback::timeline::{MatchSnapshot, RewindableMatch};
use critters::{Arena, OrderId};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The number of ticks between two comparisons of the players' hashes.
const HASH_INTERVAL: u32 = 30;
const HASHES_KEPT: usize = 16;
/// A player's input takes effect this many ticks late, which spares a nearby peer most rollbacks.
const INPUT_DELAY: usize = 1;
/// How long the other player may be silent during the match.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the other player may take to send a first packet, which includes opening the window.
const START_TIMEOUT: Duration = Duration::from_secs(120);
/// The most orders that may wait for their tick. The limit bounds the memory that the other player can fill.
const MAX_BACKLOG: usize = 1024;

/// One player's end of a two-player match.
pub struct NetworkSession {
    ggrs: P2PSession<Self>,
    channel: TcpChannel,
    side: PlayerSide,
    runner: TickRunner,
    orders: RollbackOrderQueue,
    /// A copy of [`RollbackOrderQueue::total`] for the socket, which ggrs owns.
    orders_known: Rc<Cell<u32>>,
    /// The latest local input, and its frame. ggrs takes only the first input for a frame, so that one is kept.
    input: Option<(i32, TickInput)>,
    /// The number of ticks to skip, so that the other player catches up.
    ticks_to_skip: u32,
    began: Instant,
    /// While the other player is silent, the time at which the match will be given up.
    give_up_at: Option<Instant>,
    /// The latest hashes by tick. Those after `confirmed_tick` may still be rolled back.
    hashes: BTreeMap<u32, u64>,
    /// The last tick for which both players' real inputs are known.
    confirmed_tick: u32,
    /// The orders that have been carried out since the game last took them. A rollback may repeat an order.
    pub given: Vec<(OrderId, IssuedOrder)>,
}

impl ggrs::Config for NetworkSession {
    type Input = TickInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = (MatchSnapshot, TickRunner);
    /// There is only one peer, so it needs no address.
    type Address = ();
}

impl NetworkSession {
    pub fn start(MatchSockets { stream, socket, peer, token }: MatchSockets, side: PlayerSide) -> ViewerResult<Self> {
        socket.set_nonblocking(true)?;
        let orders_known: Rc<Cell<u32>> = Rc::default();
        let ggrs: P2PSession<Self> = SessionBuilder::new()
            .with_fps(Arena::TICK_RATE as usize)?
            .with_input_delay(INPUT_DELAY)
            .with_desync_detection_mode(DesyncDetection::On { interval: HASH_INTERVAL })
            .with_disconnect_timeout(SILENCE_TIMEOUT)
            .add_player(PlayerType::Local, side as usize)?
            .add_player(PlayerType::Remote(()), 1 - side as usize)?
            .start_p2p_session(PeerSocket { socket, peer, token, orders_known: orders_known.clone() })?;
        Ok(Self {
            ggrs,
            channel: TcpChannel::new(stream)?,
            side,
            runner: TickRunner::default(),
            orders: RollbackOrderQueue::default(),
            orders_known,
            input: None,
            ticks_to_skip: 0,
            began: Instant::now(),
            give_up_at: None,
            hashes: BTreeMap::new(),
            confirmed_tick: 0,
            given: Vec::new(),
        })
    }

    /// Whether the two players have found each other over UDP, so that ticks can run.
    pub fn is_running(&self) -> bool {
        self.ggrs.current_state() == SessionState::Running
    }

    /// While the other player has been silent for over half a second, the time left until the match is given up.
    pub fn interruption(&self) -> Option<Duration> {
        self.give_up_at.map(|time| time.saturating_duration_since(Instant::now()))
    }

    /// The latest hashes that no rollback can change, each with its tick.
    pub fn settled_hashes(&self) -> impl Iterator<Item = (&u32, &u64)> {
        self.hashes.range(..=self.confirmed_tick)
    }

    /// Sends one of the commander's orders, which both machines carry out on the tick of the next input.
    pub fn send(&mut self, order: IssuedOrder) -> ViewerResult {
        if self.side != PlayerSide::Commander {
            return Err("Only the commander gives orders".into());
        }
        self.channel.send(&TcpMessage::Order(order.clone()))?;
        self.queue_order(order);
        Ok(())
    }

    fn queue_order(&mut self, order: IssuedOrder) {
        self.orders.push(order);
        self.orders_known.set(self.orders.total());
    }

    /// Handles whatever the other player has sent. An error is the reason why the two-player match is over.
    pub fn poll(&mut self) -> ViewerResult {
        for message in self.channel.exchange()? {
            match message {
                TcpMessage::Desync { frame } => return Err(desync_text(frame).into()),
                TcpMessage::Order(_) if self.side == PlayerSide::Commander => {}
                TcpMessage::Order(_) if self.orders.backlog() >= MAX_BACKLOG => {
                    return Err("The other player has sent too many orders at once".into());
                }
                TcpMessage::Order(order) => self.queue_order(order),
            }
        }
        self.ggrs.poll_remote_clients();
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::NetworkInterrupted { disconnect_timeout, .. } => {
                    self.give_up_at = Some(Instant::now() + Duration::from_millis(disconnect_timeout as u64));
                }
                GgrsEvent::NetworkResumed { .. } => self.give_up_at = None,
                GgrsEvent::Disconnected { .. } => return Err("The connection to the other player is lost".into()),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    // The other machine may not have noticed yet, and would see only that this one has left.
                    self.channel.send(&TcpMessage::Desync { frame })?;
                    return Err(desync_text(frame).into());
                }
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_skip = skip_frames,
                GgrsEvent::Synchronizing { .. } | GgrsEvent::Synchronized { .. } => {}
            }
        }
        if self.channel.is_closed() {
            return Err("The other player has left".into());
        }
        if !self.is_running() && self.began.elapsed() > START_TIMEOUT {
            return Err("No packet of the other player's has come. A firewall may be stopping UDP".into());
        }
        Ok(())
    }

    /// Runs a tick, after a rollback if one is needed. Returns false if it has to wait for the other player instead.
    /// `steering` is called for the gunner's controls, at most once for each tick.
    pub fn advance(
        &mut self,
        timeline: &mut RewindableMatch,
        steering: impl FnOnce() -> GunnerControls,
    ) -> ViewerResult<bool> {
        if !self.is_running() || self.ticks_to_skip > 0 {
            self.ticks_to_skip = self.ticks_to_skip.saturating_sub(1);
            return Ok(false);
        }
        let frame: i32 = self.ggrs.current_frame();
        let input: TickInput = match (self.input, self.side) {
            (Some((input_frame, input)), _) if input_frame == frame => input,
            (_, PlayerSide::Commander) => TickInput { steering: None, orders: self.orders.total() },
            (_, PlayerSide::Gunner) => TickInput { steering: steering(), orders: 0 },
        };
        self.input = Some((frame, input));
        self.ggrs.add_local_input(self.side as usize, input)?;

        let tick_before: u32 = timeline.now();
        for request in self.ggrs.advance_frame()? {
            self.handle(request, timeline)?;
        }
        self.confirmed_tick = timeline.start() + self.ggrs.confirmed_frame().max(0) as u32;
        self.orders.forget_before(self.confirmed_tick.min(timeline.now()));
        if self.hashes.len() > HASHES_KEPT {
            self.hashes.pop_first();
        }
        Ok(timeline.now() > tick_before)
    }

    /// Carries out one request of ggrs: to save the state, to restore it, or to run a tick.
    fn handle(&mut self, request: GgrsRequest<Self>, timeline: &mut RewindableMatch) -> ViewerResult {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let hash: Option<u64> = (frame as u32).is_multiple_of(HASH_INTERVAL).then(|| timeline.arena().hash());
                if let Some(hash) = hash {
                    self.hashes.insert(timeline.now(), hash);
                }
                cell.save(frame, Some((timeline.snapshot().clone(), self.runner.clone())), hash.map(Into::into));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                let (snapshot, runner) = cell.load().ok_or("A rollback has lost its snapshot")?;
                timeline.roll_back(snapshot);
                self.runner = runner;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let (commander, _) = inputs[PlayerSide::Commander as usize];
                let (gunner, _) = inputs[PlayerSide::Gunner as usize];
                let orders: &[IssuedOrder] = self.orders.due(timeline.now(), commander.orders);
                self.given.extend(self.runner.play(timeline, orders, gunner.steering)?);
            }
        }
        Ok(())
    }
}

fn desync_text(frame: i32) -> String {
    let seconds: u32 = frame.unsigned_abs() / Arena::TICK_RATE;
    format!("The two machines have come to different states, {seconds} s into the match")
}
