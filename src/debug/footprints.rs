//! The tracks that bodies leave.

use super::palette::faded;
use super::shapes::{Form, Shape};
use crate::ai::Ai;
use crate::base::{Id, Location, Team};
use std::collections::VecDeque;

/// Cells from one footprint to the next, and from the middle of the track to each.
const PACE: f32 = 0.36;
const STRADDLE: f32 = 0.06;
const MAX_FOOTPRINTS: usize = 30_000;
/// Seconds.
const LIFE: f32 = 9.0;

/// The latest 30,000 footprints, which fade in 9 seconds. They show the zig-zag of each walk.
#[derive(Clone, Debug, Default)]
pub struct Footprints {
    /// By slot: who last put a foot down, where, and to which side.
    feet: Vec<Option<(Id, Location, f32)>>,
    prints: VecDeque<Footprint>,
}

#[derive(Clone, Copy, Debug)]
struct Footprint {
    heel: Location,
    toe: Location,
    team: Team,
    tick: u32,
}

impl Footprints {
    /// Takes in where the bodies are, after a tick. Footprints are kept only where `is_wanted` says, so that an army far
    /// away cannot crowd out those in view.
    pub fn observe(&mut self, ai: &Ai, is_wanted: impl Fn(Location) -> bool) {
        let clock = ai.snapshot.clock;
        self.feet.resize(ai.snapshot.rows.len(), None);
        for (body, foot) in ai.snapshot.rows.iter().zip(&mut self.feet).filter(|(row, _)| row.is_body()) {
            foot.take_if(|(id, ..)| *id != body.id);
            let (_, last, side) = foot.get_or_insert((body.id, body.at, STRADDLE));
            let (ahead, walked) = (body.at.xy - last.xy).normalize_and_length();
            if walked >= PACE {
                (*last, *side) = (body.at, -*side);
                let toe = body.at.with_xy(body.at.xy + ahead.perp() * *side);
                let heel = toe.with_xy(toe.xy - ahead * PACE / 3.0);
                self.prints.extend(is_wanted(toe).then_some(Footprint { heel, toe, team: body.team, tick: clock.now }));
            }
        }
        self.prints.truncate(self.prints.partition_point(|print| print.tick <= clock.now));
        let gone = self.prints.partition_point(|print| clock.since(print.tick) >= LIFE);
        self.prints.drain(..gone.max(self.prints.len().saturating_sub(MAX_FOOTPRINTS)));
    }

    /// A short line for each, with the team that left it.
    pub fn shapes<'a>(&'a self, ai: &'a Ai) -> impl Iterator<Item = (Team, Shape)> {
        self.prints.iter().map(|&Footprint { heel, toe, team, tick }| {
            let left = 1.0 - ai.snapshot.clock.since(tick) / LIFE;
            (team, Shape { form: Form::Line(toe), at: heel, colour: faded(team.colour(), 0.6 * left * left) })
        })
    }
}
