//! Plays, pauses and rewinds a match in real time. This module knows nothing of keys or windows.

pub mod cutaway;
pub mod fog;
pub mod loading;
mod stats;
pub mod timeline;
pub mod visuals;

use super::error::ViewerResult;
use super::space::is_within;
use critters::{Arena, BreakpointHit, Breakpoints, Error, Relation, Team};
use fog::FogOfWar;
use glam::Vec2;
use std::time::{Duration, Instant};
use timeline::RewindableMatch;
use visuals::AnimationState;

/// The speeds of play that the player can choose, as factors on real time.
pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// How far the rewind key goes back.
pub const REWIND_SECONDS: u32 = 5;
/// The most seconds that one frame advances play by, however long the frame really took.
pub const MAX_FRAME_TIME: f32 = 0.25;
/// The most time that one frame spends on ticks. A match that needs more runs slowly, and the window stays responsive.
const TICK_BUDGET: Duration = Duration::from_millis(30);
/// A seek simulates this many ticks before its target, so that there are footprints on arrival.
const RUN_UP: u32 = 3 * Arena::TICK_RATE;

/// The next of [`SPEEDS`] below `speed`, or `speed` itself if there is none.
pub fn slower(speed: f32) -> f32 {
    SPEEDS.into_iter().rfind(|other| *other < speed).unwrap_or(speed)
}

/// The next of [`SPEEDS`] above `speed`, or `speed` itself if there is none.
pub fn faster(speed: f32) -> f32 {
    SPEEDS.into_iter().find(|other| *other > speed).unwrap_or(speed)
}

/// Runs a match in real time, and keeps the visuals and the fog that go with it.
pub struct Playback {
    pub timeline: RewindableMatch,
    pub visuals: AnimationState,
    pub fog: FogOfWar,
    pub speed: f32,
    /// The breakpoint that paused play, until the player has been told of it.
    pub stopped_by: Option<BreakpointHit>,
    /// The tick on which the commander won or lost.
    pub ended_at: Option<u32>,
    /// The corners of the area in which footprints are worth keeping.
    pub in_view: [Vec2; 2],
    paused: bool,
    /// The share of a tick that has passed since the latest one.
    clock: f32,
    /// The tick that a seek is heading for, while one is under way.
    seeking: Option<u32>,
}

impl Playback {
    pub fn new(timeline: RewindableMatch) -> Self {
        let mut playback = Self {
            timeline,
            visuals: AnimationState::default(),
            fog: FogOfWar::default(),
            speed: 1.0,
            stopped_by: None,
            ended_at: None,
            in_view: [Vec2::MIN, Vec2::MAX],
            paused: false,
            clock: 1.0,
            seeking: None,
        };
        playback.observe();
        playback
    }

    pub fn arena(&self) -> &Arena {
        self.timeline.arena()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.clock = 1.0;
    }

    /// The interpolation factor for drawing bodies: 0 at the previous tick and 1 at the latest.
    pub fn blend(&self) -> f32 {
        self.clock.min(1.0)
    }

    /// The moment that is drawn, in ticks.
    pub fn time(&self) -> f32 {
        self.timeline.now() as f32 + self.blend() - 1.0
    }

    /// The current tick, or the target tick while a seek is under way.
    pub fn playhead(&self) -> u32 {
        self.seeking.unwrap_or(self.timeline.now())
    }

    /// Pauses, and starts seeking to a recorded tick. Later calls of `update` complete the seek.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.clamp(self.timeline.start(), self.timeline.end());
        let now = self.timeline.now();
        self.set_paused(true);
        if tick != self.playhead() && !(now..=now + RUN_UP).contains(&tick) {
            self.timeline.restore(tick.saturating_sub(RUN_UP));
            self.visuals = AnimationState::default();
            self.observe();
        }
        self.seeking = Some(tick);
    }

    /// Advances by `seconds` of real time. `play` is called to run each tick, and returns false if it has to wait.
    pub fn update(
        &mut self,
        seconds: f32,
        breakpoints: &Breakpoints,
        mut play: impl FnMut(&mut RewindableMatch) -> ViewerResult<bool>,
    ) -> ViewerResult {
        let began = Instant::now();
        if let Some(tick) = self.seeking.take() {
            let tick = tick.min(self.timeline.end());
            while self.timeline.now() < tick && began.elapsed() < TICK_BUDGET {
                self.timeline.play_back()?;
                self.observe();
            }
            self.seeking = Some(tick).filter(|tick| self.timeline.now() < *tick);
            self.fog.invalidate();
        } else if !self.paused {
            self.clock += seconds * self.speed * Arena::TICK_RATE as f32;
            while self.clock >= 1.0 && !self.paused && began.elapsed() < TICK_BUDGET {
                if !play(&mut self.timeline)? {
                    break;
                }
                self.clock -= 1.0;
                self.observe();
                self.stopped_by = breakpoints.hit(self.arena().ai());
                if self.stopped_by.is_some() {
                    self.set_paused(true);
                }
            }
            self.clock = self.clock.min(1.0);
        }
        Ok(())
    }

    /// Runs one tick at once, even while play is paused.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.timeline.play()?;
        self.observe();
        Ok(())
    }

    /// Draws bodies at their true positions. Needed after a command moves a body, since play may be paused.
    pub fn snap_to_positions(&mut self) {
        self.visuals.snap_to_positions(self.timeline.arena());
        self.fog.invalidate();
    }

    /// Updates the visuals and `ended_at` after a tick.
    fn observe(&mut self) {
        self.visuals.observe(self.timeline.arena(), |at| is_within(at, self.in_view));
        let now = self.timeline.now();
        self.ended_at =
            self.has_won(self.arena().scenario().commander()).map(|_| self.ended_at.unwrap_or(now).min(now));
    }

    /// `Some(true)` once a team has won, and `Some(false)` once it has lost. A team that began with no enemy does
    /// neither.
    pub fn has_won(&self, team: Team) -> Option<bool> {
        let has_enemy =
            |arena: &Arena| arena.fighters().any(|other| arena.ai().relation(team, other.team()) == Relation::Enemy);
        let is_alive = self.arena().fighters().any(|fighter| fog::is_friend(self.arena(), team, fighter.team()));
        (has_enemy(self.timeline.replay().start()) && !(is_alive && has_enemy(self.arena()))).then_some(is_alive)
    }
}

#[cfg(test)]
pub mod testing {
    use critters::{Loader, Scenario};

    /// A scenario with two squads to command, a gunner whom they see but ignore, and another enemy behind a wall.
    pub const FIELD: &str = r#"Scenario(
        map: Open(40, 20),
        doors: {"screen": (from: (3, 17), to: (9, 17))},
        gunner: "ranger",
        species: {
            "biter": (speed: 5, weapon: (damage: 1, cooldown: 1, range: 0.3)),
            "grazer": (speed: 3),
            "ranger": (health: 9000, weapon: (damage: 1, cooldown: 0.2, range: 20), sidearm: (damage: 2, cooldown: 1, range: 20, projectile_speed: 15)),
        },
        squads: [
            (name: "pack", team: "wild", species: "biter", count: 3, at: (6, 10), stance: Passive),
            (name: "herd", team: "wild", species: "grazer", count: 2, at: (6, 5), stance: Passive),
            (name: "ranger", team: "town", species: "ranger", at: (14, 10), stance: Passive, script: [Move(to: (14, 14))]),
            (name: "lurker", team: "town", species: "ranger", at: (6, 19), stance: Passive),
        ],
        items: [(at: (10.5, 2.5), effect: Carry)],
    )"#;

    pub fn scenario(text: &str) -> Scenario {
        Loader::in_memory().add("field.ron", text).scenario("field.ron").unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use critters::{Command, Order};

    fn field() -> Playback {
        Playback::new(RewindableMatch::new(&Arena::new(&testing::scenario(testing::FIELD), 1).unwrap()))
    }

    #[test]
    fn play_pauses_on_the_tick_that_changes_a_watched_goal() {
        let mut playback = field();
        let id = playback.arena().ai().squad("pack")[0];
        playback.timeline.command(Command::order(&[id], Order::wait(1.0).then(Order::move_to([20.0, 4.0])))).unwrap();
        let mut breakpoints = Breakpoints::default();
        breakpoints.goal_of = Some(id);
        for _ in 0..100 {
            playback.update(0.2, &breakpoints, |timeline| Ok(timeline.play().is_ok())).unwrap();
        }
        assert!(playback.is_paused());
        assert_eq!(playback.arena().ai().goal(id).unwrap(), "move");
        assert_eq!(
            playback.timeline.switches.of(playback.arena().ai(), id).next().unwrap().tick,
            playback.timeline.now()
        );
    }

    #[test]
    fn seeking_arrives_at_the_very_tick_either_way() {
        let mut playback = field();
        let hashes: Vec<_> = (0..400).map(|_| playback.tick().map(|()| playback.arena().hash()).unwrap()).collect();
        for tick in [133, 132, 140, 400, 1] {
            playback.seek(tick);
            while playback.timeline.now() != playback.playhead() {
                playback.update(0.0, &Breakpoints::default(), |_| Ok(false)).unwrap();
            }
            assert_eq!(playback.arena().hash(), hashes[tick as usize - 1]);
        }
    }
}
