//! Footprints, which a debugger draws to show where bodies have walked.

use super::palette::faded;
use super::shapes::{Form, Shape};
use crate::ai::Ai;
use crate::base::{Id, Location, Team};
use std::collections::VecDeque;

/// The distance from one footprint to the next, in cells.
const STRIDE: f32 = 0.36;
/// The distance from the middle of a track to each footprint, in cells.
const STRADDLE: f32 = 0.06;
const MAX_FOOTPRINTS: usize = 30_000;
/// Seconds that a footprint takes to fade.
const FADE_SECONDS: f32 = 9.0;

/// The latest 30,000 footprints, which fade in 9 seconds. They show the zig-zag of each walk.
#[derive(Clone, Debug, Default)]
pub struct Footprints {
    /// The latest step of each body, by its row in the table of bodies.
    last_steps: Vec<Option<LastStep>>,
    prints: VecDeque<Footprint>,
}

/// Where a body was when it left its latest footprint.
#[derive(Clone, Copy, Debug)]
struct LastStep {
    id: Id,
    at: Location,
    /// The footprint's sideways offset, in cells. Its sign alternates between the feet.
    side: f32,
}

/// One footprint, which is drawn as a line from its heel to its toe.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    heel: Location,
    toe: Location,
    team: Team,
    tick: u32,
}

impl Footprints {
    /// Records footprints for the bodies that have moved. Call it after each tick. Footprints are kept only where
    /// `is_wanted` returns true, so that an army far away cannot crowd out those in view.
    pub fn observe(&mut self, ai: &Ai, is_wanted: impl Fn(Location) -> bool) {
        let clock = ai.world.clock;
        self.last_steps.resize(ai.world.rows.len(), None);
        for (body, last_step) in ai.world.rows.iter().zip(&mut self.last_steps).filter(|(row, _)| row.is_body()) {
            last_step.take_if(|last| last.id != body.id);
            let last: &mut LastStep = last_step.get_or_insert(LastStep { id: body.id, at: body.at, side: STRADDLE });
            let (ahead, walked) = (body.at.xy - last.at.xy).normalize_and_length();
            if walked >= STRIDE {
                last.at = body.at;
                last.side = -last.side;
                let toe = body.at.with_xy(body.at.xy + ahead.perp() * last.side);
                let heel = toe.with_xy(toe.xy - ahead * STRIDE / 3.0);
                if is_wanted(toe) {
                    self.prints.push_back(Footprint { heel, toe, team: body.team, tick: clock.now });
                }
            }
        }
        self.prints.truncate(self.prints.partition_point(|print| print.tick <= clock.now));
        let gone = self.prints.partition_point(|print| clock.since(print.tick) >= FADE_SECONDS);
        self.prints.drain(..gone.max(self.prints.len().saturating_sub(MAX_FOOTPRINTS)));
    }

    /// A short line to draw for each footprint, with the team that left it.
    pub fn shapes<'a>(&'a self, ai: &'a Ai) -> impl Iterator<Item = (Team, Shape)> {
        self.prints.iter().map(|&Footprint { heel, toe, team, tick }| {
            let left = 1.0 - ai.world.clock.since(tick) / FADE_SECONDS;
            (team, Shape { form: Form::Line(toe), at: heel, colour: faded(team.colour(), 0.6 * left * left) })
        })
    }
}
