//! The leash: how far from its post or its route a creature may go of its own accord.
//!
//! A leash is a circle around an anchor. The anchor is the creature's post, or the nearest point of the loop that a
//! script has tied the leash to. Reactions are not taken up beyond the leash, and the walk keeps within it.

use super::assignment::Assignment;
use super::decision::{Goal, Ratings};
use super::goal_key::Source;
use super::hysteresis;
use super::perception::{ContactRecord, Situation};
use super::world::BodyState;
use crate::base::plane::at_least;
use crate::base::{Id, Location, parameters};
use crate::script::{Leash, Stance};

parameters! {
    /// How strictly a leash holds. Distances are in cells.
    const LEASH: LeashParameters {
        /// What a cell beyond the leash costs in the rating of a point, against a cell of distance to the goal.
        cost_beyond: f32 = 4.0,
        /// A route may bend this far beyond the leash, since its corners are only a rough guide to the walk.
        route_leeway: f32 = 1.0,
        /// An enemy counts as attacking a ward from this far outside its reach.
        ward_margin: f32 = 1.0,
    }
}

/// A creature's leash, as of its last appraisal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeashState {
    /// The point of the leash's loop that is nearest to the creature. `None` stands for the creature's post.
    pub anchor: Option<Location>,
    /// The leash's length, or `None` if the creature has no leash.
    pub radius: Option<f32>,
}

impl LeashState {
    pub const NONE: Self = Self { anchor: None, radius: None };

    /// Works out the anchor and the length. The leash stretches to every enemy that the creature has to answer.
    pub(super) fn update(&mut self, me: &Situation, enemies: &[ContactRecord], has_other_contacts: bool) {
        let assignment: &Assignment = me.assignment;
        let is_on_a_loop: bool = assignment.overrides.leash.as_ref().is_some_and(|leash| leash.around.is_some());
        if !is_on_a_loop || (enemies.is_empty() && !has_other_contacts) {
            self.anchor = None;
        } else if me.is_looking || self.anchor.is_none() || assignment.has_changed {
            self.anchor = Some(anchor_for(assignment, me.at));
        }
        self.radius = plain_radius(me);
        if let Some((anchor, radius)) = self.circle(assignment)
            && let Some(protected) = protected_body(me)
        {
            let answered = enemies.iter().filter(|enemy| is_attacking(me, enemy, protected));
            self.radius = Some(answered.map(|enemy| enemy.memory.at.distance(anchor)).fold(radius, f32::max));
        }
    }

    /// The leash's anchor and its length.
    #[inline]
    fn circle(&self, assignment: &Assignment) -> Option<(Location, f32)> {
        Some((self.anchor.unwrap_or(assignment.post), self.radius?))
    }

    /// Notes for each enemy whether the creature's stance, its leash and its past attempts let it get within range.
    #[inline]
    pub(super) fn judge_chases(&self, me: &Situation, enemies: &mut [ContactRecord]) {
        let circle: Option<(Location, f32)> = self.circle(me.assignment);
        let quarry: Option<Id> = me.top.target.filter(|_| me.top_conduct().fights);
        let may_roam: bool = me.may_roam();
        for ContactRecord { memory, appraisal, measurement, .. } in enemies {
            let is_at_hand: bool =
                if appraisal.is_out_of_reach { measurement.within_a_step } else { measurement.in_range };
            let reach: f32 = appraisal.range - hysteresis::inset(quarry == Some(memory.id));
            appraisal.can_be_chased = may_roam
                && (is_at_hand || !(appraisal.is_out_of_reach || memory.is_shunned(me.now())))
                && allows(circle, me.assignment, memory.at, reach);
        }
    }
}

/// Whether a leash with this anchor and length lets a creature get within `reach` of a point.
#[inline]
fn allows(circle: Option<(Location, f32)>, assignment: &Assignment, point: Location, reach: f32) -> bool {
    let Some((nearest, radius)) = circle else { return true };
    let limit: f32 = at_least(radius + reach, 0.0);
    let is_near = |anchor: Location| anchor.distance_squared(point) <= limit * limit;
    is_near(nearest) || is_near(anchor_for(assignment, point))
}

impl Situation<'_> {
    /// The nearest point that the creature's leash is tied to, and the leash's length. A leash limits how far it may
    /// chase.
    #[inline]
    pub fn leash(&self) -> Option<(Location, f32)> {
        self.known.leash.circle(self.assignment)
    }

    /// Whether the creature's leash lets it get within `reach` cells of a location.
    pub fn leash_allows(&self, location: Location, reach: f32) -> bool {
        allows(self.leash(), self.assignment, location, reach)
    }
}

/// Whether the leash holds a creature while it pursues a goal. Orders and flight are free of it.
#[inline]
fn binds(goal: &Goal) -> bool {
    goal.source == Source::Reaction && goal.target.is_some() && !goal.conduct().flees
}

/// Lowers the ratings of the points that lie beyond the leash.
#[inline]
pub(super) fn rate(me: &Situation, goal: &Goal, ratings: &mut Ratings) {
    if let Some((anchor, radius)) = me.leash().filter(|_| binds(goal)) {
        ratings.attract(anchor.xy, radius, LEASH.cost_beyond);
    }
}

/// Whether a route through these corners would take the creature beyond its leash.
pub(super) fn forbids_route(me: &Situation, goal: &Goal, mut corners: impl Iterator<Item = Location>) -> bool {
    binds(goal) && corners.any(|corner| !me.leash_allows(corner, LEASH.route_leeway))
}

/// The length of the leash that a script has set, or else the one that comes with the stance.
fn plain_radius(me: &Situation) -> Option<f32> {
    let by_stance = || (me.stance != Stance::Aggressive).then_some(me.species.def.sight);
    me.assignment.overrides.leash.as_ref().map(|leash| leash.radius).or_else(by_stance)
}

/// The body whose attackers the creature answers even beyond its leash. That is the ward of an escort, or a marcher
/// itself once it has stopped to fight. A leash that a script has set holds a marcher all the same.
fn protected_body<'a>(me: &Situation<'a>) -> Option<&'a BodyState> {
    let has_stopped_to_fight =
        || me.assignment.overrides.leash.is_none() && me.is_marching() && me.top_conduct().fights;
    me.ward().or_else(|| has_stopped_to_fight().then_some(me.body))
}

/// Whether an enemy is attacking the body that the creature protects.
fn is_attacking(me: &Situation, enemy: &ContactRecord, protected: &BodyState) -> bool {
    let has_hit: bool = enemy.memory.is_revealed(me.now());
    if protected.id == me.id() {
        return has_hit && enemy.measurement.distance <= me.species.def.sight;
    }
    let is_protected = |body: &BodyState| body.id == protected.id || (body.squad != 0 && body.squad == protected.squad);
    let target: Option<&BodyState> = me.world.rows[enemy.memory.id.row()].public.target.and_then(|id| me.world.get(id));
    let is_in_reach: bool = enemy.memory.at.distance(protected.at) < enemy.appraisal.reach + LEASH.ward_margin;
    (has_hit && protected.hurt_by == Some(enemy.memory.id)) || (target.is_some_and(is_protected) && is_in_reach)
}

/// The point nearest to `point` that a creature's leash is tied to.
pub(crate) fn anchor_for(assignment: &Assignment, point: Location) -> Location {
    let post: Location = assignment.post;
    let Some(Leash { around: Some(corners), radius }) = &assignment.overrides.leash else { return post };
    let Some(on_loop) = nearest_on_loop(corners, point) else { return post };
    // Walls can take a march far from the straight lines between its stops, and the leash has to go with it.
    let has_strayed = || nearest_on_loop(corners, post).is_some_and(|nearest| nearest.distance(post) > radius / 2.0);
    let is_marching: bool = assignment.task.as_ref().is_some_and(|task| task.is_march);
    let is_post_nearer: bool = post.distance_squared(point) < on_loop.distance_squared(point);
    if is_marching && is_post_nearer && has_strayed() { post } else { on_loop }
}

/// The point nearest to `point` on the closed loop through some corners.
fn nearest_on_loop(corners: &[Location], point: Location) -> Option<Location> {
    let mut best: Location = point.nearest_on(*corners.last()?, *corners.first()?);
    // A loop of two corners runs there and back along one line.
    if corners.len() > 2 {
        for edge in corners.windows(2) {
            let nearest: Location = point.nearest_on(edge[0], edge[1]);
            if nearest.distance_squared(point) < best.distance_squared(point) {
                best = nearest;
            }
        }
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::creature::testing::Scene;

    #[test]
    fn a_loop_is_closed_and_may_be_a_line_or_a_point() {
        let corners = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]].map(Location::from);
        let nearest = |count: usize| nearest_on_loop(&corners[..count], [-2.0, 6.0].into()).map(|it| it.position());
        assert_eq!([0, 1, 2, 4].map(nearest), [None, Some([0.0, 0.0]), Some([0.0, 0.0]), Some([0.0, 6.0])]);
    }

    #[test]
    fn a_guard_chases_only_as_far_as_it_can_bite_from_within_its_leash() {
        let mut scene = Scene::new(r#""dog": (sight: 20, weapon: (damage: 1, cooldown: 1, range: 1)), "hare": ()"#);
        let dog = scene.add("dog", 0, [10.0, 20.0]);
        scene.ai.order(&[dog], "[Leash(radius: 5), Wait(60)]".parse().unwrap()).unwrap();
        let hares = [16.0, 16.5].map(|x| scene.add_actor("hare", 1, [x, 20.0]));
        scene.tick();
        assert_eq!(hares.map(|id| scene.contact(dog, id, |_, hare| hare.can_be_chased())), [true, false]);
    }
}
