//! A match with its past: a replay, and snapshots to play it from.

use super::stats::MatchStats;
use critters::{Arena, Command, Error, Replay, Scenario, SwitchLog};
use std::collections::BTreeMap;

/// Snapshots cover this many ticks around the present. Any other moment is reached by playing from the start.
const SNAPSHOT_SPAN: u32 = 180 * Arena::TICK_RATE;
/// All snapshots together hold about this many creatures, so a large match has fewer of them.
const CREATURES_KEPT: usize = 100_000;
const MIN_SNAPSHOTS: usize = 2;
const MAX_SNAPSHOTS: usize = 90;

/// The state of a match on one tick.
#[derive(Clone)]
pub struct MatchSnapshot {
    arena: Arena,
    pub stats: MatchStats,
}

impl MatchSnapshot {
    fn first(replay: &Replay) -> Self {
        Self { arena: replay.start().clone(), stats: MatchStats::default() }
    }
}

/// A match that can be rewound: its current state, its replay and snapshots of its past.
pub struct RewindableMatch {
    present: MatchSnapshot,
    replay: Replay,
    /// The snapshots by tick. Each was taken before that tick's commands.
    snapshots: BTreeMap<u32, MatchSnapshot>,
    /// Whether the match is being recorded, and not played back.
    live: bool,
    /// The latest edit of the scenario, and the tick on which it was applied.
    edit: Option<(u32, Scenario)>,
    pub switches: SwitchLog,
    /// The last tick whose goal switches are already in `switches`.
    switches_logged_until: u32,
}

impl RewindableMatch {
    pub fn new(start: &Arena) -> Self {
        Self::from_replay(Replay::new(start))
    }

    /// Makes a match that is recorded from the start, without releasing a gunner that a player is steering.
    pub fn live(start: &Arena) -> Self {
        Self { live: true, ..Self::new(start) }
    }

    pub fn from_replay(replay: Replay) -> Self {
        Self {
            present: MatchSnapshot::first(&replay),
            replay,
            snapshots: BTreeMap::new(),
            live: false,
            edit: None,
            switches: SwitchLog::default(),
            switches_logged_until: 0,
        }
    }

    pub fn arena(&self) -> &Arena {
        &self.present.arena
    }

    pub fn snapshot(&self) -> &MatchSnapshot {
        &self.present
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The current tick.
    pub fn now(&self) -> u32 {
        self.present.arena.ticks()
    }

    /// The first tick of the replay.
    pub fn start(&self) -> u32 {
        self.replay.start().ticks()
    }

    /// The last tick of the replay, which is after [`now`](Self::now) if the match has been rewound.
    pub fn end(&self) -> u32 {
        self.replay.end()
    }

    /// The scenario as it was last edited, even if the match has been rewound to before that.
    pub fn scenario(&self) -> &Scenario {
        self.edit.as_ref().map_or(self.present.arena.scenario(), |(_, scenario)| scenario)
    }

    /// Whether the match has been rewound to before the latest edit of the scenario.
    pub fn misses_an_edit(&self) -> bool {
        self.missed_edit().is_some()
    }

    /// Runs a tick: the recorded one, unless there is none or the scenario has been edited since.
    pub fn play(&mut self) -> Result<(), Error> {
        if self.now() < self.end() && self.missed_edit().is_none() {
            return self.play_back();
        }
        self.branch()?;
        self.replay.record_tick(&mut self.present.arena);
        self.record_history();
        Ok(())
    }

    /// Runs a recorded tick. If the result differs from the replay, returns an error and starts a new replay there.
    pub fn play_back(&mut self) -> Result<(), Error> {
        match self.replay.advance(&mut self.present.arena) {
            Ok(_) => self.record_history(),
            Err(error) => {
                *self = Self::new(&self.present.arena);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Restores the latest snapshot that is not after `tick`, or else the start of the match.
    pub fn restore(&mut self, tick: u32) {
        let snapshot = self.snapshots.range(..=tick).next_back().map(|(_, snapshot)| snapshot.clone());
        self.present = snapshot.unwrap_or_else(|| MatchSnapshot::first(&self.replay));
        self.live = false;
    }

    /// Restores an earlier snapshot, and discards the replay after it.
    pub fn roll_back(&mut self, snapshot: MatchSnapshot) {
        self.present = snapshot;
        self.forget_the_future();
    }

    /// Discards the replay and the snapshots after the current tick, and goes on recording from there.
    fn forget_the_future(&mut self) {
        let now = self.now();
        self.replay.truncate(now);
        self.snapshots.retain(|tick, _| *tick <= now);
        self.live = true;
        self.switches_logged_until = now;
    }

    /// Applies and records a command. After a rewind, the replay past the current tick is discarded.
    pub fn command(&mut self, command: Command) -> Result<(), Error> {
        self.branch()?;
        self.replay.record_command(&mut self.present.arena, command)
    }

    /// Applies an edited scenario. The edit is applied again if play goes on from a tick before it.
    pub fn reload(&mut self, scenario: Scenario) -> Result<(), Error> {
        self.command(Command::reload(scenario.clone()))?;
        self.edit = Some((self.now(), scenario));
        Ok(())
    }

    /// The latest edit of the scenario, if the match has been rewound to before it.
    fn missed_edit(&self) -> Option<&Scenario> {
        self.edit.as_ref().filter(|(tick, _)| !self.live && *tick >= self.now()).map(|(_, scenario)| scenario)
    }

    /// Switches from playing the replay back to recording it, from the current tick. Does nothing if it is being
    /// recorded.
    fn branch(&mut self) -> Result<(), Error> {
        if self.live {
            return Ok(());
        }
        let missed = self.missed_edit().cloned();
        self.forget_the_future();
        // The replay may have had a player steering a gunner at this tick. That player is no longer in control.
        let arena: &Arena = self.arena();
        let gunners = arena.scenario().gunner().map_or(Vec::new(), |squad| arena.ai().squad(squad).to_vec());
        for id in gunners {
            self.command(Command::release(id))?;
        }
        missed.map_or(Ok(()), |scenario| self.reload(scenario))
    }

    /// Updates the statistics, the log of goal switches and the snapshots after a tick.
    fn record_history(&mut self) {
        let tick = self.now();
        self.present.stats.observe(&self.present.arena);
        if tick > self.switches_logged_until {
            self.switches_logged_until = tick;
            self.switches.observe(self.present.arena.ai());
        }
        let room = (CREATURES_KEPT / self.present.arena.fighters().count().max(1)).clamp(MIN_SNAPSHOTS, MAX_SNAPSHOTS);
        let before = self.snapshots.range(..=tick).next_back().map_or(self.start(), |(tick, _)| *tick);
        if tick - before >= SNAPSHOT_SPAN / room as u32 {
            self.snapshots.insert(tick, self.present.clone());
        }
        while self.snapshots.len() > room
            && let Some(farthest) = self.snapshots.keys().copied().max_by_key(|other| other.abs_diff(tick))
        {
            self.snapshots.remove(&farthest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::playback::testing::{FIELD, scenario};
    use critters::{Id, Order};

    fn field() -> (RewindableMatch, Vec<Id>) {
        let timeline = RewindableMatch::new(&Arena::new(&scenario(FIELD), 1).unwrap());
        let pack = timeline.arena().ai().squad("pack").to_vec();
        (timeline, pack)
    }

    fn play_to(timeline: &mut RewindableMatch, tick: u32) {
        while timeline.now() < tick {
            timeline.play().unwrap();
        }
    }

    #[test]
    fn a_rewound_match_plays_the_same_again() {
        let (mut timeline, pack) = field();
        play_to(&mut timeline, 70);
        timeline.command(Command::order(&pack, Order::move_to([20.0, 4.0]))).unwrap();
        play_to(&mut timeline, 200);
        let hash = timeline.arena().hash();
        let switches = timeline.switches.of(timeline.arena().ai(), pack[0]).count();
        timeline.restore(65);
        assert!(timeline.now() <= 65 && timeline.switches.of(timeline.arena().ai(), pack[0]).count() < switches);
        play_to(&mut timeline, 200);
        assert_eq!(
            (timeline.arena().hash(), timeline.switches.of(timeline.arena().ai(), pack[0]).count()),
            (hash, switches)
        );
    }

    #[test]
    fn a_command_in_the_past_replaces_the_future() {
        let (mut timeline, pack) = field();
        play_to(&mut timeline, 200);
        timeline.command(Command::order(&pack, Order::move_to([20.0, 4.0]))).unwrap();
        timeline.restore(100);
        timeline.command(Command::order(&pack, Order::move_to([4.0, 14.0]))).unwrap();
        assert_eq!(timeline.end(), timeline.now());
        play_to(&mut timeline, 250);
        let mut again = RewindableMatch::from_replay(timeline.replay().clone());
        play_to(&mut again, 250);
        assert_eq!(again.arena().hash(), timeline.arena().hash());
    }

    #[test]
    fn an_edit_outlives_a_rewind() {
        let (mut timeline, _) = field();
        play_to(&mut timeline, 200);
        timeline.reload(scenario(&FIELD.replace("speed: 5", "speed: 9"))).unwrap();
        timeline.restore(100);
        timeline.play().unwrap();
        assert_eq!(timeline.arena().ai().bestiary().species("biter").unwrap().speed, 9.0);
    }

    #[test]
    fn snapshots_are_bounded_and_reach_back_two_minutes() {
        let (mut timeline, _) = field();
        play_to(&mut timeline, 3 * SNAPSHOT_SPAN);
        assert!(timeline.snapshots.len() <= MAX_SNAPSHOTS);
        let wanted = timeline.now() - 120 * Arena::TICK_RATE;
        timeline.restore(wanted);
        assert!(wanted - timeline.now() < 2 * Arena::TICK_RATE);
    }
}
