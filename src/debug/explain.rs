//! Builds the explanation of why a creature does what it does. This is done on request, so it costs nothing until then.

use super::explanation::{Explanation, KnownEnemy, ScoredAbility, ScoredGoal, Switch};
use crate::ai::Ai;
use crate::base::plane::{self, FARTHEST};
use crate::base::{Error, Id, Location, sort_by_number};
use crate::creature::combat::best_use;
use crate::creature::decision::scoring::{self, AssignedGoal};
use crate::creature::decision::{Band, GoalKinds};
use crate::creature::locomotion::{STAND, rate};
use crate::creature::perception::{Neighbours, unless};
use crate::creature::world::{CompiledAbility, Timer};
use crate::creature::{Contact, Goal, MindView, Ratings, Situation, Source, leash};
use crate::script::GroupKnowledge;
use crate::terrain::Terrain;
use glam::Vec2;

impl Ai {
    /// Explains why a creature does what it does: its goals with their scores, its script, the enemies that it knows
    /// and its route.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn explain(&self, id: Id, terrain: &dyn Terrain) -> Result<Explanation, Error> {
        self.body(id)?;
        Ok(self.inspect_situation(id, terrain, |mind, me| self.explain_mind(mind, me)))
    }

    /// Rates points on a creature's floor as its top goal would, compared with where the creature stands. Ratings are
    /// in cells, and above 0 is better. The list is empty if the creature has no goal.
    ///
    /// # Errors
    /// If the id is stale or a point is not finite.
    pub fn rate_ground(&self, id: Id, terrain: &dyn Terrain, points: &[[f32; 2]]) -> Result<Vec<f32>, Error> {
        self.body(id)?;
        for point in points {
            plane::checked("points", *point)?;
        }
        Ok(self.inspect_situation(id, terrain, |mind, me| rate_ground(me, mind, &self.kinds, points)))
    }

    /// The goals of a living body, each with its score, in no particular order.
    #[cfg(feature = "recording")]
    pub(crate) fn scored_goals(&self, id: Id, terrain: &dyn Terrain) -> Vec<ScoredGoal> {
        self.inspect_situation(id, terrain, |mind, me| self.score_goals(me, mind.decision.since))
    }

    fn score_goals(&self, me: &Situation, since: u32) -> Vec<ScoredGoal> {
        all_goals(me, since, &self.kinds).into_iter().map(|(_, scored)| scored).collect()
    }

    fn explain_mind(&self, MindView { assignment, decision, walk, .. }: MindView, me: &Situation) -> Explanation {
        let mut goals: Vec<ScoredGoal> = self.score_goals(me, decision.since);
        sort_by_number(&mut goals, |goal| -goal.score);
        let corners = walk.path.route.corridor().into_iter().flat_map(|corridor| corridor.ahead());
        let route: Vec<Location> = walk.destination.into_iter().flat_map(|end| corners.clone().chain([end])).collect();
        let samples = walk.ring.points().map(|(point, kept)| (me.at.with_xy(point), kept));
        let known = |enemy: &Contact| KnownEnemy {
            id: enemy.id(),
            location: enemy.location(),
            visible: enemy.is_visible(),
            age: self.world.clock.since(enemy.record.memory.seen + 1),
        };
        Explanation {
            goals,
            abilities: me.species.abilities().iter().map(|ability| scored_ability(me, ability)).collect(),
            last_switch: decision.last_switch.map(|switch| Switch {
                tick: decision.since,
                from: self.kinds.name(switch.from).to_string(),
                reason: switch.reason,
            }),
            enemies: me.enemies().iter().map(known).collect(),
            script: self.running_steps(self.orders.party(me.id()), Some(me.id()), Some(me.terrain())),
            signals: self.pending_signals(me.id()),
            suspicion: self.view(&[me.id()], None).suspicion().0,
            stance: me.stance,
            post: assignment.post,
            leash: me
                .leash()
                .map(|(_, radius)| (leash::anchor_for(assignment, me.at).or_height_of(assignment.post), radius)),
            give_up: me.species.give_up,
            best_range: me.species.main_weapon().map(|weapon| weapon.best_range),
            route,
            samples: samples.filter(|_| walk.destination.is_some()).collect(),
            leg: walk.leg_end().map(|end| me.at.with_xy(end)),
        }
    }
}

/// Scores an ability's best use from where the creature stands, or says why it cannot be used.
fn scored_ability(me: &Situation, ability: &CompiledAbility) -> ScoredAbility {
    let clock = me.world.clock;
    let ready_at = me.timer(ability).ready_at;
    let is_ready = || unless(clock.now < ready_at, "cooling down");
    let best = me.is_willing(ability).and_then(|()| is_ready()).and_then(|()| best_use(me, ability, me.top));
    let target = best.ok().map(|best| best.target.map_or(me.id(), Contact::id));
    let ready_in = (ready_at != Timer::NEVER).then(|| clock.until(ready_at));
    let name = ability.name.to_string();
    let score = best.map(|best| best.score);
    ScoredAbility { name, score, target, ready_in }
}

/// Scores all of a creature's goals again, and records the terms of each score. `since` is the tick on which the top
/// goal was taken up.
fn all_goals<'a>(me: &'a Situation<'a>, since: u32, kinds: &GoalKinds) -> Vec<(Goal<'a>, ScoredGoal)> {
    let scored = |goal: Goal<'a>, score: f32, terms: Vec<(&'static str, f32)>| {
        let kind = kinds.name(Some(goal.kind)).to_string();
        let target = goal.key().target;
        let location: Location = goal.location();
        (goal, ScoredGoal { kind, target, location, source: goal.source, score, terms, is_top: goal.current })
    };
    let mut goals: Vec<(Goal, ScoredGoal)> = Vec::new();
    let assigned: Option<AssignedGoal> = AssignedGoal::of(me, &scoring::appraise_task(me), since);
    if let Some(assigned) = assigned {
        let term: &str = if assigned.task.is_some() { "priority" } else { "away from its post" };
        goals.push(scored(assigned.goal(me), assigned.score(), vec![(term, assigned.score())]));
    }
    for &number in &me.species.reactions {
        let kind = kinds.get(number);
        let Some(wanted) = scoring::contact_kind(kind.reacts_to(me)) else { continue };
        let is_assigned = |contact: &Contact| {
            assigned.is_some_and(|it| it.key().kind == Some(number) && it.key().target == Some(contact.id()))
        };
        for contact in me.contacts.iter().filter(|it| scoring::is_open_to_reactions(me, it, wanted) && !is_assigned(it))
        {
            let goal = Goal::new(me, number, Source::Reaction, Some(contact));
            let mut terms: Vec<(&str, f32)> = Vec::new();
            let appeal: f32 = scoring::appeal(me, kind, &goal, Some(&mut terms));
            let score: f32 = scoring::utility(me, kind, &goal, appeal, Some(&mut terms));
            goals.push(scored(goal, score, terms));
        }
    }
    goals
}

/// Rates points as the walk would for the creature's top goal, relative to the point where the creature stands.
fn rate_ground(
    me: &Situation,
    MindView { decision, walk, .. }: MindView,
    kinds: &GoalKinds,
    points: &[[f32; 2]],
) -> Vec<f32> {
    let Some((goal, _)) = all_goals(me, decision.since, kinds).into_iter().find(|(goal, _)| goal.current) else {
        return Vec::new();
    };
    let corner = walk.path.route.corridor().and_then(|corridor| corridor.ahead().next()).map(Band::at);
    let band = corner.or(kinds.act(me, &goal).band).unwrap_or(Band::at(me.at));
    let mut neighbours = Neighbours::<16>::new();
    me.find_neighbours(me.species.def.sight, &mut neighbours);
    let rate_batch = |batch: &[[f32; 2]]| {
        let offset = |lane: usize| batch.get(lane).map_or(Vec2::ZERO, |point| Vec2::from(*point) - me.at.xy);
        let mut ratings = Ratings::new(me.at.xy, FARTHEST, offset);
        rate(me, &goal, &band, &neighbours, &mut ratings);
        if let Some((target, cost)) = ratings.line_of_fire {
            let has_a_shot = |at: Location| me.can_shoot_body(at, &me.world.rows[target.row()]);
            ratings.add(|point| if has_a_shot(me.at.with_xy(point.into())) { 0.0 } else { -cost });
        }
        ratings.values.into_iter().take(batch.len()).map(move |value| value - ratings.values[STAND])
    };
    points.chunks(STAND).flat_map(rate_batch).collect()
}
