//! A commander and a gunner play one match from two processes, with `ggrs` for rollback over loopback UDP.
//!
//! An `Arena` is all that rollback needs: a clone is a snapshot, `hash` is the checksum, and inputs become commands.
//! This runs ggrs's sync test, then plays the commander and starts a second process for the gunner.

use critters::{Arena, Command, Controls, Gun, Order};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, Message, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::process::Stdio;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SCENARIO: &str = r#"Scenario(
    map: Open(40, 20),
    species: {
        "wolf": (health: 30, speed: 5, weapon: (damage: 2, cooldown: 0.6, range: 0.3)),
        "hunter": (health: 1000, weapon: (damage: 10, cooldown: 0.3, range: 15, projectile_speed: 30)),
    },
    squads: [
        (name: "pack", team: "wild", species: "wolf", count: 12, at: (5, 10)),
        (name: "gunner", team: "humans", species: "hunter", at: (32, 10)),
    ],
)"#;
const COMMANDER: usize = 0;
const GUNNER: usize = 1;
const TICKS: i32 = 450;
/// How long to wait for the match to end, which is enough for a very busy machine. An idle one needs about a second.
const PATIENCE: Duration = Duration::from_secs(120);

/// What one player does on one tick.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Input {
    click: Option<[i8; 2]>,
    walk: [i8; 2],
    firing: bool,
}

/// Makes up a player's input for a tick, in place of a mouse and a keyboard.
fn input(player: usize, tick: i32) -> Input {
    let side = if tick / 30 % 2 == 0 { 1 } else { -1 };
    match player {
        COMMANDER => Input { click: (tick % 90 == 0).then_some([32, 10 + 3 * side]), ..Input::default() },
        _ => Input { click: None, walk: [0, side], firing: tick % 60 < 45 },
    }
}

/// One player's copy of the match.
struct Game {
    arena: Arena,
    rollbacks: u32,
    /// The match's hash after [`TICKS`] ticks. A rollback may change it, until the inputs up to there are confirmed.
    last_hash: u64,
}

impl ggrs::Config for Game {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Arena;
    type Address = SocketAddr;
}

impl Game {
    fn new() -> Result<Self> {
        let scenario = SCENARIO.parse()?;
        Ok(Self { arena: Arena::new(&scenario, 7)?, rollbacks: 0, last_hash: 0 })
    }

    fn handle(&mut self, request: GgrsRequest<Self>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.arena.clone()), Some(self.arena.hash().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.arena = cell.load().ok_or("no snapshot")?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.advance(inputs[COMMANDER].0, inputs[GUNNER].0)?,
        }
        Ok(())
    }

    fn advance(&mut self, commander: Input, gunner: Input) -> Result<()> {
        let arena = &mut self.arena;
        if let (Some(click), pack @ [_, ..]) = (commander.click, arena.ai().squad("pack")) {
            arena.apply(Command::order(pack, Order::attack_move(click.map(f32::from))))?;
        }
        if let [hunter] = *arena.ai().squad("gunner") {
            let controls = Controls::new(gunner.walk.map(f32::from), [-1.0, 0.0]);
            arena.apply(Command::control(hunter, controls.firing(gunner.firing.then_some(Gun::Weapon))))?;
        }
        arena.tick();
        if arena.ticks() as i32 == TICKS {
            self.last_hash = arena.hash();
        }
        Ok(())
    }
}

/// Rolls back on every tick, and fails if playing a tick again ever gives another hash.
fn sync_test() -> Result<Game> {
    let mut session = SessionBuilder::<Game>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Game::new()?;
    for tick in 0..TICKS {
        session.add_local_input(COMMANDER, input(COMMANDER, tick))?;
        session.add_local_input(GUNNER, input(GUNNER, tick))?;
        session.advance_frame()?.into_iter().try_for_each(|request| game.handle(request))?;
    }
    Ok(game)
}

/// A UDP socket for ggrs that stays on loopback. ggrs's own socket listens on every interface.
struct Loopback(UdpSocket);

impl ggrs::NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        // ggrs sends again whatever is lost.
        _ = self.0.send_to(&serde_json::to_vec(message).expect("a message is plain data"), to);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut packet, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut packet) {
            messages.extend(serde_json::from_slice(&packet[..length]).map(|message| (from, message)));
        }
        messages
    }
}

/// Plays one side, and gives the last hash and the rollbacks of both. The pipes stand in for a lobby: they carry the
/// addresses before the match, and the results after it.
fn play(me: usize, from_peer: impl Read + Send + 'static, mut to_peer: impl Write) -> Result<(u64, u32)> {
    let (tell, heard) = std::sync::mpsc::channel();
    std::thread::spawn(move || BufReader::new(from_peer).lines().try_for_each(|line| tell.send(line)));
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_nonblocking(true)?;
    writeln!(to_peer, "{}", socket.local_addr()?.port())?;
    let peer = SocketAddr::from((Ipv4Addr::LOCALHOST, heard.recv_timeout(PATIENCE)??.parse()?));

    let mut session = SessionBuilder::<Game>::new()
        .with_fps(Arena::TICK_RATE as usize)?
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, me)?
        .add_player(PlayerType::Remote(peer), 1 - me)?
        .start_p2p_session(Loopback(socket))?;
    let mut game = Game::new()?;
    let mut finished = false;
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        // A real game would wait for its next frame.
        std::thread::sleep(Duration::from_millis(2));
        session.poll_remote_clients();
        for event in session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                return Err(format!("the two sides differ at tick {frame}").into());
            }
        }
        if !finished && session.current_state() == SessionState::Running {
            finished = session.confirmed_frame() >= TICKS;
            session.add_local_input(me, input(me, session.current_frame()))?;
            session.advance_frame()?.into_iter().try_for_each(|request| game.handle(request))?;
            if finished {
                writeln!(to_peer, "{} {}", game.last_hash, game.rollbacks)?;
            }
        } else if finished && let Ok(result) = heard.try_recv() {
            let result = result?;
            let (hash, rollbacks) = result.split_once(' ').ok_or("the peer gave no result")?;
            assert_eq!(hash.parse::<u64>()?, game.last_hash, "the two sides end differently");
            return Ok((game.last_hash, game.rollbacks + rollbacks.parse::<u32>()?));
        }
    }
    Err("the match did not finish in time".into())
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--gunner") {
        return play(GUNNER, std::io::stdin(), std::io::stdout()).map(drop);
    }
    let alone = sync_test()?;
    let is_hurt = |id| alone.arena.fighter(id).is_some_and(|hunter| hunter.health() < 1000.0);
    let pack = alone.arena.ai().squad("pack");
    let gunner = alone.arena.ai().squad("gunner");
    assert!(pack.len() < 12 && gunner.iter().copied().any(is_hurt), "both sides draw blood");
    println!("Sync test: {} rollbacks, last hash {:016x}", alone.rollbacks, alone.last_hash);

    let mut gunner = std::process::Command::new(std::env::current_exe()?);
    let mut gunner = gunner.arg("--gunner").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (from_gunner, to_gunner) = gunner.stdout.take().zip(gunner.stdin.take()).ok_or("no pipes")?;
    let (hash, rollbacks) = play(COMMANDER, from_gunner, to_gunner).inspect_err(|_| _ = gunner.kill())?;
    assert!(gunner.wait()?.success());
    println!("Two processes: {rollbacks} rollbacks, last hash {hash:016x}");
    assert!(hash == alone.last_hash && rollbacks > 0);
    Ok(())
}
