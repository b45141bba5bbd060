//! Two games in one process, over loopback.

use super::PeerStatus;
use super::channel::{TcpChannel, TcpMessage};
use super::handshake::{self, MatchSockets};
use super::lobby::Lobby;
use super::session::NetworkSession;
use super::tick::{RollbackOrderQueue, TickRunner};
use super::udp::PeerSocket;
use crate::viewer::game::{Dialog, Game};
use crate::viewer::input::keys::{InputAction, KeyBindings, PlayerSide};
use crate::viewer::input::player_order::{IssuedOrder, PlayerOrder};
use crate::viewer::playback::loading::LoadedMatch;
use crate::viewer::playback::testing::{FIELD, scenario};
use crate::viewer::playback::timeline::RewindableMatch;
use critters::{Arena, Command, Controls, Id};
use ggrs::NonBlockingSocket;
use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpStream, UdpSocket};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// An address reserved for documentation. It is only ever a label: nothing is sent to it.
const STAND_IN: &str = "203.0.113.7";

type Joining = JoinHandle<Result<(MatchSockets, Arena, PlayerSide), String>>;

/// Calls `attempt` until it gives a value. Only a failing test reaches the time limit.
fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn start_hosting(text: &str, stand_in: Option<IpAddr>) -> (Game, SocketAddr) {
    let mut host = Game::new(LoadedMatch::scenario(&scenario(text), 1).unwrap(), KeyBindings::standard());
    let address = host.host("127.0.0.1:0", PlayerSide::Commander, stand_in).unwrap();
    (host, address)
}

fn start_joining(address: SocketAddr) -> Joining {
    std::thread::spawn(move || handshake::join(&address.to_string()).map_err(|why| why.to_string()))
}

/// Runs the host until the guest has its answer.
fn finish_joining(host: &mut Game, joining: Joining) -> Result<Game, String> {
    play_until(std::slice::from_mut(host), |_| joining.is_finished());
    let (connection, start, side) = joining.join().unwrap()?;
    let peer = PeerStatus::Playing(Box::new(NetworkSession::start(connection, side).unwrap()));
    Ok(Game::for_two(&start, side, peer, KeyBindings::standard()).unwrap())
}

fn pair() -> [Game; 2] {
    let text = FIELD.replace("at: (6, 10),", "at: (6, 10), script: [Loop([Move(to: (6, 13)), Wait(1)])],");
    let (mut host, address) = start_hosting(&text, None);
    let guest = finish_joining(&mut host, start_joining(address)).unwrap();
    [host, guest]
}

/// The host gets more frames than the guest, so that it has to predict and roll back.
fn play_until(games: &mut [Game], holds: impl Fn(&[Game]) -> bool) {
    wait_for(|| {
        if holds(games) {
            return Some(());
        }
        for (game, frames) in games.iter_mut().zip([3, 2]) {
            for _ in 0..frames {
                game.update(1.0 / 30.0);
            }
        }
        None
    });
}

/// Connects as a guest would, and sends a greeting.
fn greet(address: SocketAddr, greeting: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(format!("{greeting:48}").as_bytes()).unwrap();
    stream
}

fn squad(game: &Game, name: &str) -> Vec<Id> {
    game.arena().ai().squad(name).to_vec()
}

fn place(game: &Game, name: &str) -> [f32; 2] {
    game.arena().fighter(squad(game, name)[0]).unwrap().location().position()
}

#[test]
fn both_reach_the_same_state_and_the_replay_does_too() {
    let mut games = pair();
    play_until(&mut games, |games| games[0].arena().ticks() > 10);
    let pack = squad(&games[0], "pack");
    let ranger = squad(&games[0], "ranger")[0];
    games[0].commander.select(pack);
    games[0].give(PlayerOrder::Attack(ranger), false).unwrap();
    for _ in 0..20 {
        games[1].gunner.as_mut().unwrap().turn(0.3);
        let tick = games[1].arena().ticks();
        play_until(&mut games, |games| games[1].arena().ticks() > tick + 10);
    }
    let [ours, theirs] = games.each_ref().map(|game| game.settled_hashes());
    let (tick, hash) = *ours.iter().rfind(|entry| theirs.iter().any(|other| other.0 == entry.0)).unwrap();
    assert!(tick >= 150 && theirs.contains(&(tick, hash)));
    assert!(games.iter().all(|game| game.arena().fighter(ranger).unwrap().health() < 9000.0));
    for game in &games {
        let replay = game.playback.timeline.replay();
        let mut again = replay.start().clone();
        while again.ticks() < tick && replay.advance(&mut again).unwrap() {}
        assert_eq!(again.hash(), hash);
    }
}

#[test]
fn nobody_pauses_rewinds_reveals_or_changes_sides() {
    let mut games = pair();
    play_until(&mut games, |games| games.iter().all(|game| game.arena().ticks() > 10));
    for game in &mut games {
        let tick = game.arena().ticks();
        let side = game.side();
        for action in InputAction::ALL.iter().filter(|action| action.is_for_one_player()) {
            game.act(*action);
        }
        assert!(!game.playback.is_paused() && !game.debugger.reveal && game.playback.speed == 1.0);
        assert_eq!((game.playback.playhead(), game.side()), (tick, side));
        assert!(game.bodies.iter().all(|body| body.goal.is_none() || body.team == game.team()));
    }
}

#[test]
fn the_scripts_take_over_from_whoever_leaves() {
    for leaver in [0, 1] {
        let mut games = Vec::from(pair());
        let pack = squad(&games[0], "pack");
        play_until(&mut games, |games| games[0].arena().ticks() > 0);
        games[0].commander.select(pack);
        games[0].give(PlayerOrder::Guard([30.0, 4.0].into()), false).unwrap();
        play_until(&mut games, |games| games.iter().all(|game| place(game, "pack")[0] > 20.0));
        games.remove(leaver);
        play_until(&mut games, |games| games[0].dialog.is_some());
        assert!(matches!(&games[0].dialog, Some(Dialog::PeerLost(why)) if why.contains("has left")));
        games[0].act(InputAction::Menu);
        play_until(&mut games, |games| {
            if leaver == 0 { place(&games[0], "pack")[0] < 8.0 } else { place(&games[0], "ranger")[1] > 13.5 }
        });
    }
}

#[test]
fn both_players_are_told_of_a_desync() {
    for cheater in [0, 1] {
        let mut games = pair();
        play_until(&mut games, |games| games[0].arena().ticks() > 10);
        // A rollback may undo any one of these commands.
        wait_for(|| {
            games[cheater].playback.timeline.command(Command::signal("only here")).unwrap();
            for game in &mut games {
                game.update(1.0 / 30.0);
            }
            games.iter().all(|game| game.dialog.is_some()).then_some(())
        });
        for game in &games {
            assert!(matches!(&game.dialog, Some(Dialog::PeerLost(why)) if why.contains("different states")));
        }
    }
}

#[test]
fn a_desync_that_only_the_other_machine_has_seen_is_told() {
    let (mut host, address) = start_hosting(FIELD, None);
    let joining = start_joining(address);
    play_until(std::slice::from_mut(&mut host), |_| joining.is_finished());
    let (connection, ..) = joining.join().unwrap().unwrap();
    TcpChannel::new(connection.stream).unwrap().send(&TcpMessage::Desync { frame: 210 }).unwrap();
    play_until(std::slice::from_mut(&mut host), |games| games[0].dialog.is_some());
    assert!(matches!(&host.dialog, Some(Dialog::PeerLost(why)) if why.contains("different states, 7 s")));
}

#[test]
fn an_interruption_is_shown_until_the_other_player_is_back() {
    let mut games = pair();
    play_until(&mut games, |games| games.iter().all(|game| game.arena().ticks() > 10));
    play_until(&mut games[..1], |games| games[0].connection_notice().is_some());
    assert!(games[0].connection_notice().unwrap().contains("interrupted"));
    let tick = games[0].arena().ticks();
    play_until(&mut games, |games| games[0].connection_notice().is_none() && games[0].arena().ticks() > tick + 20);
    assert!(games.iter().all(|game| game.peer.is_some()));
}

#[test]
fn a_large_order_takes_effect_as_soon_as_a_small_one() {
    let mut games = pair();
    play_until(&mut games, |games| games.iter().all(|game| game.arena().ticks() > 10));
    let given_on = games[0].arena().ticks();
    let [biter, grazer] = ["pack", "herd"].map(|name| squad(&games[0], name)[0]);
    let Some(PeerStatus::Playing(session)) = &mut games[0].peer else { panic!("the match is over") };
    session.send(move_order(vec![biter; 20_000], [30.0, 3.0])).unwrap();
    session.send(move_order(vec![grazer], [30.0, 6.0])).unwrap();
    assert!(session.send(move_order(vec![biter; 70_000], [30.0, 3.0])).is_err());
    play_until(&mut games, |games| games.iter().all(|game| game.arena().ticks() > given_on + 70));
    assert_eq!(games[0].orders.len(), 2);
    assert!(games[0].orders.values().all(|(tick, _)| *tick <= given_on + 5), "given on {given_on}");
    assert!(games.iter().all(|game| game.peer.is_some() && place(game, "herd")[0] > 9.0));
}

fn move_order(troops: Vec<Id>, to: [f32; 2]) -> IssuedOrder {
    IssuedOrder { troops, order: PlayerOrder::Move(to.into()), queue: false, together: false }
}

#[test]
fn an_order_keeps_its_tick_through_a_rollback() {
    let mut queue = RollbackOrderQueue::default();
    queue.push(move_order(Vec::new(), [1.0, 1.0]));
    queue.push(move_order(Vec::new(), [2.0, 2.0]));
    let inputs = [(7, 0), (8, 1), (9, 1), (8, 1), (9, 2), (10, 99)];
    assert_eq!(inputs.map(|(tick, total)| queue.due(tick, total).len()), [0, 1, 0, 1, 1, 0]);
}

#[test]
fn only_the_peers_packets_reach_ggrs_and_none_ahead_of_its_orders() {
    // A ggrs keep-alive message, after the token and a count of orders.
    let packet = |token: u8, orders: u8| [&[token; 8][..], &[orders, 1, 7]].concat();
    let [socket, stranger, peer] = [(); 3].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = socket.local_addr().unwrap();
    let mut socket = PeerSocket { socket, peer: None, token: [5; 8], orders_known: Default::default() };
    socket.orders_known.set(2);
    stranger.send_to(&[1, 7], address).unwrap();
    stranger.send_to(&packet(6, 0), address).unwrap();
    peer.send_to(&packet(5, 3), address).unwrap();
    stranger.send_to(&packet(5, 0), address).unwrap();
    peer.send_to(&packet(5, 2), address).unwrap();
    socket.socket.set_nonblocking(true).unwrap();
    let messages = wait_for(|| Some(socket.receive_all_messages()).filter(|messages| !messages.is_empty()));
    assert_eq!((messages.len(), socket.peer), (1, peer.local_addr().ok()));
}

#[test]
fn a_stray_datagram_and_silent_connections_do_not_keep_a_guest_out() {
    let (mut host, address) = start_hosting(FIELD, None);
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[1, 7], address).unwrap();
    let _silent: Vec<_> = (0..50).map(|_| TcpStream::connect(address).unwrap()).collect();
    let guest = finish_joining(&mut host, start_joining(address)).unwrap();
    play_until(&mut [host, guest], |games| games.iter().all(|game| game.arena().ticks() > 30));
}

#[test]
#[cfg(target_os = "linux")]
fn the_host_answers_from_the_address_that_was_dialled() {
    // The system would answer 127.0.0.1 from 127.0.0.1 if the socket were not bound to one address.
    let listener = std::net::TcpListener::bind("127.0.0.2:0").unwrap();
    let dialled = listener.local_addr().unwrap();
    let _guest = TcpStream::connect(dialled).unwrap();
    let host = handshake::start_as_host(listener.accept().unwrap().0).unwrap();
    let guest = UdpSocket::bind("127.0.0.1:0").unwrap();
    host.socket.send_to(&[0], guest.local_addr().unwrap()).unwrap();
    assert_eq!(guest.recv_from(&mut [0]).unwrap().1, dialled);
}

#[test]
fn a_player_commands_only_their_own_side_and_bad_numbers_do_nothing() {
    let arena = Arena::new(&scenario(FIELD), 1).unwrap();
    let [pack, ranger] = ["pack", "ranger"].map(|name| arena.ai().squad(name)[0]);
    let orders = [move_order(vec![ranger; 300], [30.0, 3.0]), move_order(vec![pack], [f32::NAN, 3.0])];
    let [mut fair, mut cheated] = [(); 2].map(|()| (TickRunner::default(), RewindableMatch::live(&arena)));
    for tick in 0..60 {
        let (id, walk) = if tick < 30 { (pack, [1.0, 0.0]) } else { (ranger, [f32::NAN; 2]) };
        let steering = Some((id, Controls::new(walk, [1.0, 0.0])));
        assert!(cheated.0.play(&mut cheated.1, &orders, steering).unwrap().is_empty());
        fair.0.play(&mut fair.1, &[], None).unwrap();
    }
    assert_eq!(cheated.1.arena().hash(), fair.1.arena().hash());
}

#[test]
fn a_stranger_or_another_version_is_turned_away_and_the_host_waits_on() {
    let mut lobby =
        Lobby::open("127.0.0.1:0", &Arena::new(&scenario(FIELD), 1).unwrap(), PlayerSide::Gunner, None).unwrap();
    for (greeting, why, bytes_sent) in
        [("GET / HTTP/1.1", "it is not Critters", 0), ("critters 9.\x1b.0", "it runs Critters 9.\\x1b.0", 48)]
    {
        let mut stream = greet(lobby.address, greeting);
        assert!(wait_for(|| lobby.poll()).err().unwrap().contains(why));
        assert_eq!(stream.read_to_end(&mut Vec::new()).unwrap(), bytes_sent, "it is sent nothing of the match");
    }
    let joining = start_joining(lobby.address);
    let _connection = wait_for(|| lobby.poll()).unwrap();
    assert_eq!(joining.join().unwrap().unwrap().2, PlayerSide::Commander);
}

/// Runs the host until it shows a request to join, and returns who asks.
fn next_request(host: &mut Game) -> SocketAddr {
    play_until(std::slice::from_mut(host), |games| games[0].dialog.is_some());
    let Some(Dialog::JoinRequest { from, .. }) = host.dialog else { panic!("{:?}", host.dialog) };
    from
}

#[test]
fn another_machine_is_sent_nothing_before_an_answer_or_after_a_refusal() {
    for stand_in in [STAND_IN, "192.168.1.20", "2001:db8::7"] {
        let (mut host, address) = start_hosting(FIELD, stand_in.parse().ok());
        let mut stream = greet(address, concat!("critters ", env!("CARGO_PKG_VERSION")));
        assert_eq!(next_request(&mut host).ip().to_string(), stand_in);
        for _ in 0..100 {
            host.update(1.0);
        }
        stream.set_nonblocking(true).unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
        host.act(InputAction::Menu);
        stream.set_nonblocking(false).unwrap();
        assert_eq!(stream.read_to_end(&mut Vec::new()).unwrap(), 0);
        assert!(host.dialog.is_none() && matches!(host.peer, Some(PeerStatus::Waiting(_))));
    }
}

#[test]
fn a_refused_guest_is_told_and_an_accepted_one_plays() {
    let (mut host, address) = start_hosting(FIELD, STAND_IN.parse().ok());
    let joining = start_joining(address);
    next_request(&mut host);
    host.answer_join_request(false);
    assert!(finish_joining(&mut host, joining).err().unwrap().contains("the host has not accepted"));

    let joining = start_joining(address);
    next_request(&mut host);
    host.answer_join_request(true);
    let guest = finish_joining(&mut host, joining).unwrap();
    play_until(&mut [host, guest], |games| games.iter().all(|game| game.arena().ticks() > 30));
}

#[test]
fn each_guest_needs_an_answer_of_its_own() {
    let (mut host, address) = start_hosting(FIELD, STAND_IN.parse().ok());
    let greeting = concat!("critters ", env!("CARGO_PKG_VERSION"));
    let mut first = greet(address, greeting);
    assert_eq!(next_request(&mut host).port(), first.local_addr().unwrap().port());
    let second = greet(address, greeting);
    host.answer_join_request(true);
    assert_eq!(next_request(&mut host).port(), second.local_addr().unwrap().port());
    first.read_exact(&mut [0; 48]).unwrap();
    drop(second);
    play_until(std::slice::from_mut(&mut host), |games| games[0].dialog.is_none());
    assert!(host.notice().unwrap().contains("hung up"));
}

#[test]
fn a_game_for_one_has_no_peer() {
    let game = Game::new(LoadedMatch::scenario(&scenario(FIELD), 1).unwrap(), KeyBindings::standard());
    assert!(game.peer.is_none());
    assert!(matches!(pair()[1].peer, Some(PeerStatus::Playing(_))));
}
