//! A match with its past: a recording, and snapshots to play it from.

use super::tally::Tally;
use critters::{Arena, Command, Error, Replay, Scenario, SwitchLog};
use std::collections::BTreeMap;

/// Snapshots cover this many ticks around the present. Any other moment is reached by playing from the start.
const COVERED: u32 = 180 * Arena::TICK_RATE;
/// All snapshots together hold about this many creatures, so a large match has fewer of them.
const CREATURES_KEPT: usize = 100_000;
const MIN_SNAPSHOTS: usize = 2;
const MAX_SNAPSHOTS: usize = 90;

/// A match on one tick.
#[derive(Clone)]
pub struct Moment {
    arena: Arena,
    pub tally: Tally,
}

impl Moment {
    fn first(replay: &Replay) -> Self {
        Self { arena: replay.start().clone(), tally: Tally::default() }
    }
}

pub struct Timeline {
    present: Moment,
    replay: Replay,
    /// By tick, each from before that tick's commands.
    snapshots: BTreeMap<u32, Moment>,
    /// Whether the match is being recorded, and not played back.
    live: bool,
    /// The latest edit of the scenario, and the tick on which it was applied.
    edit: Option<(u32, Scenario)>,
    pub switches: SwitchLog,
    /// `switches` is complete up to this tick.
    noted: u32,
}

impl Timeline {
    pub fn new(start: &Arena) -> Self {
        Self::of(Replay::new(start))
    }

    /// One that records from its start, with whoever steers a gunner still doing so.
    pub fn live(start: &Arena) -> Self {
        Self { live: true, ..Self::new(start) }
    }

    pub fn of(replay: Replay) -> Self {
        let (snapshots, switches, noted) = Default::default();
        Self { present: Moment::first(&replay), replay, snapshots, live: false, edit: None, switches, noted }
    }

    pub fn arena(&self) -> &Arena {
        &self.present.arena
    }

    pub fn moment(&self) -> &Moment {
        &self.present
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn now(&self) -> u32 {
        self.present.arena.ticks()
    }

    pub fn start(&self) -> u32 {
        self.replay.start().ticks()
    }

    pub fn end(&self) -> u32 {
        self.replay.end()
    }

    /// The scenario as it was last edited, even if the match has been rewound to before that.
    pub fn scenario(&self) -> &Scenario {
        self.edit.as_ref().map_or(self.present.arena.scenario(), |(_, scenario)| scenario)
    }

    /// Whether it has been rewound to before the latest edit.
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
        self.note();
        Ok(())
    }

    /// Runs a recorded tick. If it comes out differently, a new recording begins there.
    pub fn play_back(&mut self) -> Result<(), Error> {
        match self.replay.advance(&mut self.present.arena) {
            Ok(_) => self.note(),
            Err(error) => {
                *self = Self::new(&self.present.arena);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Goes to the latest known moment that is not after `tick`.
    pub fn restore(&mut self, tick: u32) {
        let snapshot = self.snapshots.range(..=tick).next_back().map(|(_, moment)| moment.clone());
        (self.present, self.live) = (snapshot.unwrap_or_else(|| Moment::first(&self.replay)), false);
    }

    /// Goes back to an earlier moment, and forgets what came after.
    pub fn roll_back(&mut self, moment: Moment) {
        self.present = moment;
        self.forget_the_future();
    }

    fn forget_the_future(&mut self) {
        let now = self.now();
        self.replay.truncate(now);
        self.snapshots.retain(|tick, _| *tick <= now);
        (self.live, self.noted) = (true, now);
    }

    /// Changes the match. In the past, that forgets what came after.
    pub fn command(&mut self, command: Command) -> Result<(), Error> {
        self.branch()?;
        self.replay.record_command(&mut self.present.arena, command)
    }

    pub fn reload(&mut self, scenario: Scenario) -> Result<(), Error> {
        self.command(Command::reload(scenario.clone()))?;
        self.edit = Some((self.now(), scenario));
        Ok(())
    }

    fn missed_edit(&self) -> Option<&Scenario> {
        self.edit.as_ref().filter(|(tick, _)| !self.live && *tick >= self.now()).map(|(_, scenario)| scenario)
    }

    /// Starts recording from the present.
    fn branch(&mut self) -> Result<(), Error> {
        if self.live {
            return Ok(());
        }
        let missed = self.missed_edit().cloned();
        self.forget_the_future();
        // Whoever steered a gunner at this moment has let go.
        let gunners = self
            .present
            .arena
            .scenario()
            .gunner()
            .map_or(Vec::new(), |squad| self.present.arena.ai().squad(squad).to_vec());
        gunners.into_iter().try_for_each(|id| self.command(Command::release(id)))?;
        missed.map_or(Ok(()), |scenario| self.reload(scenario))
    }

    /// Keeps what is worth keeping of the tick that has just run.
    fn note(&mut self) {
        let tick = self.now();
        self.present.tally.observe(&self.present.arena);
        if tick > self.noted {
            self.noted = tick;
            self.switches.observe(self.present.arena.ai());
        }
        let room = (CREATURES_KEPT / self.present.arena.fighters().count().max(1)).clamp(MIN_SNAPSHOTS, MAX_SNAPSHOTS);
        let before = self.snapshots.range(..=tick).next_back().map_or(self.start(), |(tick, _)| *tick);
        if tick - before >= COVERED / room as u32 {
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

    fn field() -> (Timeline, Vec<Id>) {
        let timeline = Timeline::new(&Arena::new(&scenario(FIELD), 1).unwrap());
        let pack = timeline.arena().ai().squad("pack").to_vec();
        (timeline, pack)
    }

    fn play_to(timeline: &mut Timeline, tick: u32) {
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
        let (hash, switches) = (timeline.arena().hash(), timeline.switches.of(timeline.arena().ai(), pack[0]).count());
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
        let mut again = Timeline::of(timeline.replay().clone());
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
        play_to(&mut timeline, 3 * COVERED);
        assert!(timeline.snapshots.len() <= MAX_SNAPSHOTS);
        let wanted = timeline.now() - 120 * Arena::TICK_RATE;
        timeline.restore(wanted);
        assert!(wanted - timeline.now() < 2 * Arena::TICK_RATE);
    }
}
