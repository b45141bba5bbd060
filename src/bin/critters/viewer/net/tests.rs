//! Two games in one process, over loopback.

use super::Peer;
use super::lobby::{self, Lobby};
use super::referee::Referee;
use super::turn::{Outbox, Turn};
use crate::viewer::game::{Dialog, Game};
use crate::viewer::input::keys::{InputAction, Keys, PlayerSide};
use crate::viewer::input::player_order::{IssuedOrder, PlayerOrder};
use crate::viewer::playback::loading::LoadedMatch;
use crate::viewer::playback::testing::{FIELD, scenario};
use crate::viewer::playback::timeline::Timeline;
use critters::{Arena, Command, Controls, Id};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

fn pair() -> [Game; 2] {
    let text = FIELD.replace("at: (6, 10),", "at: (6, 10), script: [Loop([Move(to: (6, 13)), Wait(1)])],");
    let mut host = Game::new(LoadedMatch::scenario(&scenario(&text), 1).unwrap(), Keys::standard());
    let address = host.host("127.0.0.1:0", PlayerSide::Commander).unwrap();
    [host, Game::join(&address.to_string(), Keys::standard()).unwrap()]
}

/// The host has more frames than the joiner, so that it has to guess and roll back.
fn play_until(games: &mut [Game], holds: impl Fn(&[Game]) -> bool) {
    let began = Instant::now();
    while !holds(games) {
        assert!(began.elapsed() < Duration::from_secs(120));
        for (game, frames) in games.iter_mut().zip([3, 2]) {
            (0..frames).for_each(|_| game.update(1.0 / 30.0));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn squad(game: &Game, name: &str) -> Vec<Id> {
    game.arena().ai().squad(name).to_vec()
}

fn place(game: &Game, name: &str) -> [f32; 2] {
    game.arena().fighter(squad(game, name)[0]).unwrap().position()
}

#[test]
fn both_reach_the_same_state_and_the_replay_does_too() {
    let mut games = pair();
    play_until(&mut games, |games| games[0].arena().ticks() > 10);
    let (pack, ranger) = (squad(&games[0], "pack"), squad(&games[0], "ranger")[0]);
    games[0].commander.select(pack);
    games[0].give(PlayerOrder::Attack(ranger), false).unwrap();
    for _ in 0..20 {
        games[1].gunner.as_mut().unwrap().turn(0.3);
        let tick = games[1].arena().ticks();
        play_until(&mut games, |games| games[1].arena().ticks() > tick + 10);
    }
    let [ours, theirs] = games.each_ref().map(|game| game.settled_hashes());
    let (tick, hash) = *ours.iter().rfind(|it| theirs.iter().any(|other| other.0 == it.0)).unwrap();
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
        let (tick, side) = (game.arena().ticks(), game.side());
        for action in InputAction::ALL.iter().filter(|action| action.is_for_one_player()) {
            game.act(*action);
        }
        assert!(!game.playback.is_paused() && !game.debugger.reveal && game.playback.speed == 1.0);
        assert_eq!((game.playback.playhead(), game.side()), (tick, side));
        assert!(game.figures.iter().all(|it| it.goal.is_none() || it.team == game.team()));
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
fn a_desync_is_told() {
    let mut games = pair();
    play_until(&mut games, |games| games[0].arena().ticks() > 10);
    let began = Instant::now();
    // A rollback may undo any one of these.
    while games[1].dialog.is_none() && began.elapsed() < Duration::from_secs(120) {
        games[1].playback.timeline.command(Command::signal("only here")).unwrap();
        games.iter_mut().for_each(|game| game.update(1.0 / 30.0));
        std::thread::sleep(Duration::from_millis(1));
    }
    play_until(&mut games, |games| games[0].dialog.is_some());
    assert!(
        games
            .iter()
            .any(|game| matches!(&game.dialog, Some(Dialog::PeerLost(why)) if why.contains("different states")))
    );
}

#[test]
fn a_player_commands_only_its_own_side_and_rubbish_does_nothing() {
    let arena = Arena::new(&scenario(FIELD), 1).unwrap();
    let [pack, ranger] = ["pack", "ranger"].map(|name| arena.ai().squad(name)[0]);
    let order = |troops, to: [f32; 2]| IssuedOrder {
        troops,
        order: PlayerOrder::Move(to.into()),
        queue: false,
        together: false,
    };
    let (mut outbox, run) = (Outbox::default(), Controls::new([1.0, 0.0], [1.0, 0.0]));
    outbox.push(&order(vec![ranger; 300], [30.0, 3.0]));
    outbox.push(&order(vec![pack], [f32::NAN, 3.0]));
    let [mut fair, mut cheated] = [(); 2].map(|()| (Referee::default(), Timeline::live(&arena)));
    for tick in 0..60_u8 {
        let rubbish = Turn { post: [[tick.wrapping_mul(37); 32], [0; 32], [255; 32], [0; 32]], steering: None };
        let commander = if tick < 30 { outbox.next_turn(Some((ranger, run))) } else { rubbish };
        let steering = if tick < 30 { (pack, run) } else { (ranger, Controls::new([f32::NAN; 2], [1.0, 0.0])) };
        let gunner = Turn { steering: Some(steering), ..commander };
        assert!(cheated.0.play(&mut cheated.1, &commander, &gunner).unwrap().is_empty());
        fair.0.play(&mut fair.1, &Turn::default(), &Turn::default()).unwrap();
    }
    assert_eq!(cheated.1.arena().hash(), fair.1.arena().hash());
}

#[test]
fn a_stranger_or_another_version_is_turned_away_and_the_host_waits_on() {
    let lobby = Lobby::open("127.0.0.1:0", &Arena::new(&scenario(FIELD), 1).unwrap(), PlayerSide::Gunner).unwrap();
    let next = || std::iter::repeat_with(|| lobby.poll()).flatten().next().unwrap();
    for (greeting, why) in
        [("GET / HTTP/1.1", "it is not Critters"), ("critters 9.\x1b.0", "it runs Critters 9.\\x1b.0")]
    {
        let mut stream = TcpStream::connect(lobby.address).unwrap();
        write!(stream, "{greeting:48}").unwrap();
        assert!(next().err().unwrap().contains(why));
        assert_eq!(stream.read_to_end(&mut Vec::new()).unwrap(), 48, "it is sent nothing of the match");
    }
    let (_connection, _, side) = lobby::join(&lobby.address.to_string()).unwrap();
    assert!(side == PlayerSide::Commander && next().is_ok());
}

#[test]
fn a_game_for_one_has_no_peer() {
    let game = Game::new(LoadedMatch::scenario(&scenario(FIELD), 1).unwrap(), Keys::standard());
    assert!(game.peer.is_none());
    assert!(matches!(pair()[1].peer, Some(Peer::Playing(_))));
}
