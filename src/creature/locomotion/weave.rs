//! Weaving before a marksman: a shooter who aims where the target was a moment ago, plus a guess.
//!
//! Such aim lands on a body that keeps its course, and on one that merely shakes. So the creature crosses the line of
//! fire at nearly full tilt, and turns back a little after the aim has caught up.

use super::request::WalkRequest;
use crate::base::plane::{at_least, at_most, between};
use crate::bestiary::Tactic;
use crate::creature::decision::{Band, Ratings};
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// In seconds: the lag of a person, which is assumed of an actor.
const USUAL_LAG: f32 = 0.2;
/// A swing lasts this many times the lag, give or take a share, so that no two creatures keep time.
const SWING: f32 = 1.4;
const SWING_JITTER: f32 = 0.1;
/// The aim has caught up after this many times the lag.
const CAUGHT_UP: f32 = 1.2;
/// Each hit changes the length of swings by this share, up to these limits.
const LEARNING: f32 = 0.1;
const MIN_TEMPO: f32 = -0.3;
const MAX_TEMPO: f32 = 0.8;
/// The share of its speed that goes across the line of fire, on its way somewhere. More costs more time than it saves.
const TILT: f32 = 0.54;
/// In legs of progress: what a whole leg across the line of fire is worth.
const WORTH: f32 = 3.0;
/// Swings toward its own side of the target are longer by this share, and the others shorter.
const FLANKING: f32 = 0.35;
/// So are swings that go its way, when it passes by.
const HEADWAY: f32 = 0.65;
/// With the crosshair this many radii behind, it keeps going, for up to this many swings.
const TRAILING: f32 = 1.3;
const MAX_SWINGS: f32 = 4.0;
/// A body that moves less than this many radii within the lag gains nothing by weaving, and makes haste instead.
const NIMBLE: f32 = 1.5;

/// The beat of a creature's weave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rhythm {
    /// Seen along the line to the marksman.
    pub goes_left: bool,
    pub turned: u32,
    pub turns_at: u32,
    /// The share by which hits have taught it to lengthen its swings.
    pub tempo: f32,
}

/// The swing that a creature is on.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    /// A unit vector, across the line of fire.
    across: Vec2,
    tilt: f32,
    /// Until it turns back.
    pub seconds: f32,
    /// It has begun on this tick.
    pub is_new: bool,
}

impl Rhythm {
    /// Keeps the beat for one tick. Returns nothing unless there is cause to weave.
    #[inline(always)]
    pub(super) fn swing(&mut self, request: &WalkRequest, band: &Band, rng: &mut Pcg32) -> Option<Swing> {
        let marksman = request.me.marksman()?;
        self.swing_before(marksman, request, band, rng)
    }

    #[inline(never)]
    fn swing_before(
        &mut self,
        marksman: &Contact,
        request: &WalkRequest,
        band: &Band,
        rng: &mut Pcg32,
    ) -> Option<Swing> {
        let (me, clock) = (request.me, request.me.snapshot.clock);
        let known_lag = marksman.species.and_then(|species| species.arms()).map(|arms| arms.def.lag);
        let lag = known_lag.filter(|lag| *lag > 0.0).unwrap_or(USUAL_LAG);
        let tilt = tilt(request, band, lag)?;
        let left = (marksman.memory.at.xy - me.at.xy).normalize_or(Vec2::X).perp();
        let length = SWING * lag * (1.0 + self.tempo);

        let has_caught_up = clock.since(self.turned) >= CAUGHT_UP * lag;
        let was_hit = clock.now < me.body.hurt_until && me.body.hurt_by == Some(marksman.id());
        if was_hit {
            // Hit late in a swing, it was being led. Hit early, it had turned back into the shot.
            let change = if has_caught_up { -LEARNING } else { LEARNING };
            self.tempo = between(self.tempo + change, MIN_TEMPO, MAX_TEMPO);
        }
        let is_due = clock.now >= self.turns_at || (was_hit && has_caught_up);
        let is_new = match lead_on_crosshair(me, marksman, self.across(left)) {
            Some(lead) if lead < TRAILING * me.radius() => has_caught_up,
            Some(_) if is_getting_on(request, band) => clock.since(self.turned) >= MAX_SWINGS * length,
            _ => is_due,
        };
        if is_new {
            let is_fresh_start = clock.since(self.turned) > MAX_SWINGS * length + lag || self.turns_at == 0;
            self.goes_left = if is_fresh_start { rng.random() } else { !self.goes_left };
            let bias = FLANKING * me.flank * left + HEADWAY * (band.entry(me.at.xy) - me.at.xy).normalize_or_zero();
            let jitter = 1.0 + SWING_JITTER * (2.0 * rng.random::<f32>() - 1.0);
            (self.turned, self.turns_at) =
                (clock.now, clock.after(length * (1.0 + bias.dot(self.across(left))) * jitter));
        }
        Some(Swing { across: self.across(left), tilt, seconds: at_least(clock.until(self.turns_at), lag), is_new })
    }

    fn across(self, left: Vec2) -> Vec2 {
        if self.goes_left { left } else { -left }
    }
}

/// The share of its speed that it can spare for weaving.
fn tilt(&WalkRequest { me, goal, speed, act, .. }: &WalkRequest, band: &Band, lag: f32) -> Option<f32> {
    /// In a chase it keeps this share of its speed for gaining ground.
    const GAINING: f32 = 0.25;
    /// It straightens up this many seconds before it arrives.
    const ARRIVING: f32 = 0.2;
    let miss = band.miss(me.at.xy);
    let has_room = act.band.is_some() && band.far - band.near > speed * ARRIVING && band.far > 2.0 * speed * ARRIVING;
    if me.wander == 0.0 || (miss < speed * ARRIVING && !has_room) {
        return None;
    }
    if miss < speed * ARRIVING {
        return me.species.uses(Tactic::Dodge).then_some(if miss == 0.0 { 1.0 } else { TILT });
    }
    let receding = goal.target.filter(|_| !goal.conduct().flees).map_or(0.0, |target| target.receding_from(me.at.xy));
    let needed = at_least(receding / speed, 0.0) + GAINING;
    let tilt = at_most(at_least(1.0 - needed * needed, 0.0).sqrt(), TILT);
    (tilt * speed * lag >= TILT * NIMBLE * me.radius()).then_some(tilt)
}

/// How far it is ahead of the marksman's crosshair, going this way, if the game says where that points.
fn lead_on_crosshair(me: &Situation, marksman: &Contact, across: Vec2) -> Option<f32> {
    let aim = me.snapshot.aims.get(&marksman.id())?;
    Some((me.at.xy - marksman.memory.at.xy - *aim * marksman.distance).dot(across))
}

/// Whether its present course keeps it where it wants to be, or takes it there.
fn is_getting_on(&WalkRequest { me, present, speed, .. }: &WalkRequest, band: &Band) -> bool {
    const SOME_WAY: f32 = 0.4;
    band.miss(me.at.xy) == 0.0 || present.dot((band.entry(me.at.xy) - me.at.xy).normalize_or_zero()) > SOME_WAY * speed
}

impl Swing {
    /// The heading that swings fully, and spends the rest on going `forward`.
    pub fn heading(&self, forward: Vec2) -> Vec2 {
        let along = self.across.perp();
        self.across * self.tilt + along * (1.0 - self.tilt * self.tilt).sqrt().copysign(along.dot(forward))
    }

    /// Adds what crossing the line of fire is worth to each heading.
    pub fn reward(&self, headings: &mut Ratings) {
        headings.charge(|heading| -WORTH * between(heading.dot(self.across), 0.0, self.tilt));
    }
}
