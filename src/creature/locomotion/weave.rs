//! Weaving before a marksman: a shooter who aims where the target was a moment ago, plus a guess.
//!
//! The legs of the walk lean to alternate sides, and each swing lasts a random time. What the marksman has seen then
//! does not tell where the body is now. A weave also lengthens the time under fire, so a creature runs straight
//! whenever the weave would not pay for that.

use super::parameters::WEAVE;
use super::request::WalkRequest;
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::decision::Band;
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// The state of a creature's weave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weave {
    /// The side of the present swing, as the creature faces the marksman.
    pub goes_left: bool,
    /// The tick on which the present swing began.
    pub turned: u32,
    /// The seconds that are left of the present swing.
    pub seconds_left: f32,
    /// A running average of the share of the marksman's shots that hit the creature.
    pub hit_share: f32,
}

impl Default for Weave {
    fn default() -> Self {
        Self { goes_left: false, turned: 0, seconds_left: 0.0, hit_share: WEAVE.usual_hit_share }
    }
}

/// One tick of a weave.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    /// The unit vector across the line of fire that the creature leans along.
    across: Vec2,
    /// The marksman's lag in seconds.
    lag: f32,
    purpose: Purpose,
    /// Whether the swing has begun on this tick.
    pub is_new: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The creature is where it wants to be, so weaving costs it no time.
    Strafe,
    /// The creature is on its way, and weaves if its body is nimble enough.
    Advance,
    /// The creature is on its way, and the marksman aims at someone else or cannot be fooled.
    Hurry,
}

impl Weave {
    /// Advances the weave by one tick. Returns nothing if no marksman has a bearing on how the creature walks.
    #[inline]
    pub(super) fn advance(&mut self, request: &WalkRequest, band: &Band, rng: &mut Pcg32) -> Option<Swing> {
        let marksman: &Contact = request.me.marksman().filter(|_| request.me.wander > 0.0)?;
        self.advance_before(marksman, request, band, rng)
    }

    #[inline(never)]
    fn advance_before(
        &mut self,
        marksman: &Contact,
        request: &WalkRequest,
        band: &Band,
        rng: &mut Pcg32,
    ) -> Option<Swing> {
        let me: &Situation = request.me;
        self.count_shot(me, marksman);
        let purpose: Purpose = self.purpose(marksman, request, band)?;
        let stated_lag: Option<f32> =
            marksman.compiled_species().and_then(|species| species.main_weapon()).map(|weapon| weapon.def.lag);
        let lag: f32 = stated_lag.filter(|lag| *lag > 0.0).unwrap_or(WEAVE.usual_lag);
        let left: Vec2 = (marksman.location().xy - me.at.xy).normalize_or(Vec2::X).perp();

        self.seconds_left -= self.pace(me, marksman, self.across(left), lag) / me.world.clock.rate;
        let is_new: bool = self.seconds_left <= 0.0;
        if is_new {
            let is_first: bool = self.turned == 0;
            self.goes_left = if is_first { rng.random() } else { !self.goes_left };
            self.turned = me.now();
            self.seconds_left = lag * random_swing(rng);
        }
        Some(Swing { across: self.across(left), lag, purpose, is_new })
    }

    fn across(self, left: Vec2) -> Vec2 {
        if self.goes_left { left } else { -left }
    }

    /// Updates the share of hits, if the marksman has just fired.
    fn count_shot(&mut self, me: &Situation, marksman: &Contact) {
        if marksman.body().has_just_fired(me.world.clock) {
            let was_hit: bool = me.body.was_just_hit(me.now()) && me.body.hurt_by == Some(marksman.id());
            self.hit_share += WEAVE.weight_of_a_shot * (f32::from(was_hit) - self.hit_share);
        }
    }

    fn purpose(&self, marksman: &Contact, request: &WalkRequest, band: &Band) -> Option<Purpose> {
        let me: &Situation = request.me;
        let last_stretch: f32 = request.speed * WEAVE.arriving;
        let is_under_aim: bool = me.is_under_aim_of(marksman);
        if band.miss(me.at.xy) >= last_stretch {
            return Some(if is_under_aim && self.hit_share < WEAVE.too_quick {
                Purpose::Advance
            } else {
                Purpose::Hurry
            });
        }
        let has_room: bool = band.far - band.near > last_stretch && band.far > 2.0 * last_stretch;
        let may_strafe: bool = request.act.band.is_some() && has_room && me.species.uses(Tactic::Dodge);
        (may_strafe && is_under_aim).then_some(Purpose::Strafe)
    }

    /// How fast the swing runs out. If the game reports the crosshair, the creature keeps ahead of it, and turns back
    /// soon after it has caught up. The turn still comes at random, or it could be learnt.
    fn pace(&self, me: &Situation, marksman: &Contact, across: Vec2, lag: f32) -> f32 {
        let Some(aim) = me.world.aims.get(&marksman.id()) else { return 1.0 };
        let crosshair: Vec2 = marksman.location().xy + *aim * marksman.distance();
        let is_ahead: bool = (me.at.xy - crosshair).dot(across) >= me.radius();
        let has_settled: bool = me.world.clock.since(self.turned) > WEAVE.settling * lag;
        if has_settled && !is_ahead { WEAVE.pace_while_covered } else { WEAVE.pace_while_ahead }
    }
}

/// Draws the length of a swing, in lags.
fn random_swing(rng: &mut Pcg32) -> f32 {
    let exponential: f32 = -libm::logf(1.0 - rng.random::<f32>());
    WEAVE.shortest_swing + exponential
}

impl Swing {
    /// The sideways part of the best heading, for each unit that goes `forward`. It is zero if the creature should run
    /// straight.
    pub fn sway(&self, request: &WalkRequest, forward: Vec2) -> Vec2 {
        match self.purpose {
            Purpose::Strafe => self.across * WEAVE.lean,
            Purpose::Hurry => Vec2::ZERO,
            Purpose::Advance => {
                let lean: f32 = WEAVE.lean * request.room_to_lean();
                // A swing that runs along the line of fire does not show to the marksman.
                let shown: f32 = forward.perp().dot(self.across);
                let pays: bool =
                    self.surprise(request, lean) * shown.abs() >= WEAVE.break_even * 2.0 * request.me.radius();
                if pays { forward.perp() * lean.copysign(shown) } else { Vec2::ZERO }
            }
        }
    }

    /// How far apart a body that turns back and one that keeps going are after the lag, in cells.
    fn surprise(&self, request: &WalkRequest, lean: f32) -> f32 {
        let species = request.me.species;
        let change: f32 = 2.0 * request.speed * lean / (1.0 + lean * lean).sqrt();
        // The lean is near enough to its angle in radians.
        let turning: f32 = species.about_turn * lean / std::f32::consts::FRAC_PI_2;
        let seconds_to_change: f32 = at_least(change / species.acceleration, turning);
        change * (self.lag - seconds_to_change / 2.0)
    }
}
