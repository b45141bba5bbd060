//! Legs, paths and timers. Only the revision of the engine that wrote them reads them, so they may change with it.

use super::script::{Id, MAX_TICKS, Name, Place, Point};
use crate::ai::Ai;
use crate::creature::perception::{self, Precedence};
use crate::creature::snapshot::{self, Presence};
use crate::creature::{Mind, MindView, assignment, locomotion};
use crate::save::convert::{Flaw, Store, field, records};
use crate::terrain;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Resume {
    pub timers: Timers,
    /// In step with the bodies.
    pub minds: Vec<MindResume>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Timers {
    /// The row that the path queue serves first.
    pub next_route: u32,
    /// In step with the parties.
    pub asleep: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct MindResume {
    public: PublicState,
    rest: Place,
    homing: bool,
    rests_until: u32,
    shut_out: Option<ShutOut>,
    pack: Option<Pack>,
    anchor: Option<Place>,
    flank: f32,
    farthest: f32,
    next_look: u32,
    unaware: u32,
    sleeps_until: u32,
    sleep: (u32, Point),
    walk: Walk,
    motion: Motion,
}

records! {
    struct PublicState for snapshot::PublicState {
        target: Option<Id>,
        heading: Point,
        rank: u32 => 0..=Precedence::RANKS,
        advanced: u32,
        alarm: Option<Alarm>,
    }

    struct Alarm for snapshot::Alarm { enemy: Id, at: Place, seen: u32 => 0..=MAX_TICKS }

    struct ShutOut for assignment::ShutOut { revision: u64, until: u32 }

    struct Pack for perception::Pack { health: f32, centre: Point }

    struct Walk for locomotion::Walk {
        leg: Leg,
        until: u32,
        leans_left: bool,
        circumstances: Circumstances,
        cannot_dodge: bool,
        ring: Ring,
        path: Path,
        destination: Option<Place>,
        stalled: u16,
        rhythm: Rhythm,
        chase: Chase,
    }

    enum Leg for locomotion::Leg { Stand, Direct, To(end: Point), Back(end: Point) }

    struct Circumstances for locomotion::Circumstances { outside_band: bool, hunted: bool, winding_up: bool, weaving: bool }

    struct Rhythm for locomotion::Rhythm { goes_left: bool, turned: u32, turns_at: u32, tempo: f32 => -1.0..=1.0 }

    struct Chase for locomotion::Chase { ticks: u32 => 0..=MAX_TICKS, nearest: f32, farthest: f32 }

    struct Ring for locomotion::Ring { centre: Point, first: Point, kept: u16 }

    struct Path for locomotion::Path {
        route: RouteState,
        to: Place,
        revision: u64,
        put_off: u16,
        jam: Option<Place>,
        headway: Headway,
    }

    enum RouteState for locomotion::RouteState {
        Straight,
        Requested(old: Option<Corridor>),
        Following(corridor: Corridor),
    }

    struct Corridor for locomotion::PathCorridor {
        corners: Vec<Corner>,
        end: Place,
        is_stage: bool,
        next: u32 => 0..=u32::MAX / 2,
        slid: Option<Place>,
    }

    struct Corner for terrain::Corner { at: Place, link: Option<Name> }

    struct Headway for locomotion::Headway {
        gained: f32,
        advanced: u32,
        waited: f32 => 0.0..=1.0,
        attempts: u8,
        wrong_routes: u8,
        stuck_at: f32,
    }

    struct Motion for locomotion::Motion { velocity: Point, course: Point, queue: Queue, lag: Lag }

    struct Queue for locomotion::Queue { is_pressed: bool, advanced: u32 }

    struct Lag for locomotion::Lag { seconds: f32 => 0.0..=1.0, velocity: Point, gained: Point, owed: Point }
}

impl Resume {
    pub fn of(ai: &Ai) -> Self {
        let mut minds = Vec::new();
        ai.minds.for_each(|mind| minds.push(MindResume::of(ai, mind)));
        Self { timers: Timers::of(ai), minds }
    }
}

impl Timers {
    pub fn of(ai: &Ai) -> Self {
        let asleep = ai.orders.parties(&ai.snapshot).map(|(party, _)| party.asleep).collect();
        Self { next_route: ai.path_queue.next, asleep }
    }
}

impl MindResume {
    pub fn of(ai: &Ai, MindView { assignment, perception, walk, motion, intent, sleep, .. }: MindView) -> Self {
        Self {
            public: ai.snapshot.rows[intent.id.slot()].public.store(),
            rest: assignment.rest.store(),
            homing: assignment.homing,
            rests_until: assignment.rests_until,
            shut_out: assignment.shut_out.store(),
            pack: perception.pack.store(),
            anchor: perception.anchor.store(),
            flank: perception.flank,
            farthest: perception.farthest,
            next_look: perception.next_look,
            unaware: perception.unaware,
            sleeps_until: sleep.until,
            sleep: (sleep.next_look, sleep.at.store()),
            walk: walk.store(),
            motion: motion.store(),
        }
    }

    pub fn restore_into(&self, body: &mut Presence, mind: &mut Mind) -> Result<(), Flaw> {
        let Mind { assignment, perception, walk, motion, sleep, .. } = mind;
        (sleep.until, sleep.slot) = (self.sleeps_until, body.id.slot() as u32);
        (sleep.next_look, sleep.at) = field!(self.sleep);
        body.public = field!(self.public);
        (assignment.rest, assignment.shut_out) = (field!(self.rest), field!(self.shut_out));
        (assignment.homing, assignment.rests_until) = (self.homing, self.rests_until);
        (perception.pack, perception.anchor) = (field!(self.pack), field!(self.anchor));
        (perception.farthest, perception.next_look, perception.unaware) = (self.farthest, self.next_look, self.unaware);
        perception.flank = self.flank.clamp(-1.0, 1.0);
        (*walk, *motion) = (field!(self.walk), field!(self.motion));
        Ok(())
    }
}
