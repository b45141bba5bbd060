//! Shots and abilities that a player starts.

use super::flight::impact;
use super::round::Round;
use super::shots::launch;
use super::windups::Windup;
use super::{Bolt, Outcome, Rules};
use crate::ai::Ai;
use crate::base::plane::{self, direction};
use crate::base::{Error, Id, Location, require};
use crate::bestiary::{AreaShape, Side};
use crate::creature::Region;
use crate::creature::world::{BodyState, CompiledAbility, WorldState};
use crate::terrain::BodySize;
use glam::Vec2;
use std::f32::consts::FRAC_PI_2;

/// What a weapon or an ability is used on, for [`Rules::start`]. One for the user itself ignores this.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Toward {
    /// A body that was clicked on or locked on to. The shot is aimed as a creature's is.
    Body(Id),
    /// A place on the ground.
    Place(Location),
    /// Along a crosshair: a direction on the ground plane, and the radians by which it points up, from -π/2 to π/2. With
    /// a pitch, a shot leaves at the height of the eyes, and can pass over a body or strike the ground.
    ///
    /// Shots go exactly there, and a weapon has no windup. A dash, a lob and an ability for a friend go to the body near the
    /// crosshair, or else to the ground that it points at.
    Crosshair([f32; 2], Option<f32>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crosshair {
    pub heading: Vec2,
    pub pitch: Option<f32>,
}

impl Rules {
    /// Starts a body's use of an ability, or of its [weapon](crate::Ability::WEAPON) or [sidearm](crate::Ability::SIDEARM),
    /// as when a player pulls a trigger. Call it between [`Ai::tick`] and [`tick`](Self::tick).
    ///
    /// Returns false, and does nothing, if the ability is not ready, the body is stunned, disarmed or in a windup, or the
    /// target is out of range.
    ///
    /// # Errors
    /// If an id is stale, a number is not finite or is out of range, or the user's species has no such ability.
    pub fn start(&mut self, ai: &mut Ai, by: Id, ability: &str, toward: Toward) -> Result<bool, Error> {
        let world: &WorldState = &ai.world;
        let user: &BodyState = ai.body(by)?;
        let ability: &CompiledAbility = ai.find_ability(by, ability)?;
        let toward: Toward = if ability.def.target == Side::Own { Toward::Body(by) } else { toward };
        let mut crosshair: Option<Crosshair> = None;
        let (target, at): (Option<&BodyState>, Location) = match toward {
            Toward::Body(id) => ai.body(id).map(|body| (Some(body), body.at))?,
            Toward::Place(place) => (None, Location::checked("place", place)?),
            Toward::Crosshair(heading, pitch) => {
                require("pitch", pitch.unwrap_or(0.0), -FRAC_PI_2..=FRAC_PI_2)?;
                let heading: Vec2 = plane::checked("direction", heading)?.normalize_or(ai.facing(by));
                crosshair = Some(Crosshair { heading, pitch });
                (None, user.at.offset(heading * ability.def.range))
            }
        };
        let touch: f32 = [Some(user), target].into_iter().flatten().map(|body| world.radius_of(body)).sum();
        let gap: f32 = (user.at.distance(at) - touch).max(0.0);
        let is_in_range: bool = ability.def.target == Side::Own
            || crosshair.is_some()
            || (ability.def.min_range..=ability.def.range).contains(&gap);
        let now: u32 = ai.world.clock_of_last_tick().now;
        let is_barred: bool = user.is_helpless() || (user.is_disarmed() && ability.def.target == Side::Enemy);
        if !is_in_range || is_barred || now < world.timer(user, ability).ready_at.max(user.still_until) {
            return Ok(false);
        }
        let number: u8 = ability.number;
        let is_a_gun: bool = !ability.is_named();
        let target: Option<Id> = target.map(|body| body.id);
        let mut windup: Windup = Windup::begin(ai, by, number, target, at);
        windup.crosshair = crosshair.filter(|_| windup.region.is_none());
        if is_a_gun && crosshair.is_some() {
            windup.due = now;
            ai.world.rows[by.row()].still_until = now;
        }
        self.windups.push(windup);
        Ok(true)
    }
}

impl Round<'_> {
    pub(super) fn release_by_hand(&mut self, windup: &Windup, ability: &CompiledAbility, crosshair: Crosshair) {
        let world: &WorldState = &self.ai.world;
        let user: &BodyState = &world.rows[windup.by.row()];
        // A player may have turned during the windup.
        let turned: Option<Vec2> =
            world.aims.get(&user.id).copied().filter(|_| ability.is_named() && ability.def.windup > 0.0);
        let heading: Vec2 = turned.unwrap_or(crosshair.heading);
        let feet: Location = if crosshair.pitch.is_some() { user.feet() } else { user.location() };
        let muzzle: Location = feet.raised(BodySize::EYES * user.height);
        let mut bolt: Bolt = launch(world, user, ability, muzzle, heading, crosshair.pitch.map(direction));
        if ability.def.target == Side::Enemy && !ability.def.lobbed && ability.dash.is_none() {
            if ability.is_named() {
                self.rules.outcomes.push(Outcome::Used {
                    by: user.id,
                    ability: ability.name.clone(),
                    target: None,
                    from: user.location(),
                    to: bolt.location_in(bolt.left),
                });
            }
            return self.fire(bolt, ability);
        }
        let target: Option<&BodyState> = self.body_near_the_crosshair(user, ability, heading);
        self.sky().fly(&mut bolt, f32::MAX);
        let at: Location =
            target.map_or_else(|| world.navigator(user, self.terrain).ground_under(impact(&bolt).at), |it| it.at);
        self.release_on_target(&Windup { target: target.map(|body| body.id), at, ..*windup }, ability);
    }

    /// The body in sight and in range that an ability is for, and that lies most nearly along a heading.
    fn body_near_the_crosshair(
        &self,
        user: &BodyState,
        ability: &CompiledAbility,
        heading: Vec2,
    ) -> Option<&BodyState> {
        /// A body is near the crosshair within a cone of this many degrees.
        const NEAR: f32 = 12.0;
        let world: &WorldState = &self.ai.world;
        let region = Region::new(AreaShape::Cone(NEAR), user.at, heading, world.radius_of(user) + ability.def.range);
        let alignment = |body: &BodyState| (body.at.xy - user.at.xy).normalize_or_zero().dot(heading);
        let mut best: Option<&BodyState> = None;
        world.for_each_near(user.at.xy, region.reach, |body| {
            if body.id != user.id
                && world.relation(user.team, body.team) == ability.relation()
                && region.touches(body.at.xy, world.radius_of(body))
                && best.is_none_or(|best| alignment(body) > alignment(best))
                && (ability.def.target != Side::Enemy || world.visibility(body, user) != Some(0.0))
                && self.lines().can_hit(user, body)
            {
                best = Some(body);
            }
        });
        best
    }
}
