//! Why a creature does what it does. It is worked out on request, from a copy, so it costs and changes nothing.

use super::choice::Key;
use super::goal::{Band, Goal, Source, Terms};
use super::goals::Kinds;
use super::intent::Reason;
use super::lanes::has;
use super::legs::{self, STAND};
use super::mind::Mind;
use super::ratings::Ratings;
use super::scene::Scene;
use super::scoring;
use super::situation::Situation;
use crate::base::Id;
use crate::base::plane::FARTHEST;
use crate::bestiary::{Origin, Stance};
use crate::terrain::Terrain;
use glam::Vec2;

/// Everything behind one creature's behaviour just now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Its goals, the best first.
    pub goals: Vec<ScoredGoal>,
    /// The last change of its top goal.
    pub last_switch: Option<Switch>,
    /// The enemies that it knows of.
    pub enemies: Vec<KnownEnemy>,
    /// Where its order stands, from the outermost step to the one that is running.
    pub script: Vec<RunningStep>,
    /// Its stance, whoever set it.
    pub stance: Stance,
    /// Where it belongs.
    pub post: [f32; 2],
    /// The nearest point that its leash is tied to, and the leash's length.
    pub leash: Option<([f32; 2], f32)>,
    /// It drops an enemy beyond this distance.
    pub give_up: f32,
    /// The nearest and farthest that it likes to fight at, from edge to edge.
    pub best_range: Option<(f32, f32)>,
    /// The points that it has yet to pass, ending where the top goal wants it.
    pub route: Vec<[f32; 2]>,
    /// The points sampled for the present leg, each with whether it was kept as better than standing still.
    pub samples: Vec<([f32; 2], bool)>,
    /// The sample that it is walking to, unless it stands or heads straight on.
    pub leg: Option<[f32; 2]>,
}

/// One of a creature's goals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredGoal {
    /// The name of its kind.
    pub kind: String,
    /// What it is about, unless that is a place.
    pub target: Option<Id>,
    /// Where that is.
    pub position: [f32; 2],
    /// Where it came from.
    pub source: Source,
    /// The product of the terms. An explicit order scores 100.
    pub score: f32,
    /// Named factors.
    pub terms: Vec<(&'static str, f32)>,
    /// Whether it is the one that acts. The margin and the hold can keep a goal on top that is not the best.
    pub is_top: bool,
}

/// A change of top goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// The tick on which it happened.
    pub tick: u32,
    /// The kind of the goal before.
    pub from: String,
    /// Why.
    pub reason: Reason,
}

/// An enemy that a creature sees, remembers or was told of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnownEnemy {
    /// Who it is.
    pub id: Id,
    /// Where it was last known to be.
    pub position: [f32; 2],
    /// Whether it is in sight.
    pub visible: bool,
    /// Seconds since it was known to be there.
    pub age: f32,
}

/// A step that is under way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunningStep {
    /// What it is, such as `AttackMove` or `Run("patrol")`.
    pub label: String,
    /// Where it was written, unless it was built in code.
    pub origin: Option<Origin>,
}

/// The whole set, each goal with its score and that score's terms.
fn all_goals<'a>(me: &'a Situation<'a>, kinds: &Kinds) -> Vec<(Goal<'a>, f32, Terms)> {
    let duty = scoring::duty(me, kinds);
    let mut goals: Vec<_> = duty.iter().map(|&(goal, term)| (goal, term.1, vec![term])).collect();
    for &number in &me.breed.reactions {
        let kind = kinds.get(number);
        let Some(sort) = scoring::sort_of(kind.reacts_to(me)) else { continue };
        let open = scoring::reactions(me, number, sort, duty.as_ref().map(|(goal, _)| goal));
        for contact in me.group_of(sort).contacts.iter().filter(|contact| has(open, contact.lane)) {
            let (goal, mut terms) = (scoring::goal(me, number, Source::Reaction, Some(contact)), Terms::new());
            goals.push((goal, scoring::appeal(me, kind, &goal, Some(&mut terms)), terms));
        }
    }
    goals
}

impl Mind {
    pub(crate) fn explain(&self, scene: &Scene, terrain: &dyn Terrain, kinds: &Kinds) -> Explanation {
        let mut me = Situation::new(self, &self.brief, scene, terrain);
        me.take_in(&mut self.senses.clone());
        let scored = all_goals(&me, kinds).into_iter().map(|(goal, score, terms)| ScoredGoal {
            kind: kinds.name(goal.kind).to_string(),
            target: Key::of(&goal).target,
            position: goal.position(),
            source: goal.source,
            score,
            terms,
            is_top: goal.current,
        });
        let mut goals: Vec<ScoredGoal> = scored.collect();
        goals.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (top, walk) = (self.top, &self.walk);
        let course = walk.path.course.iter().flat_map(|course| course.ahead());
        let route = walk.destination.into_iter().flat_map(|end| course.clone().chain([end]));
        let samples = walk.ring.points().map(|(point, kept)| (point.into(), kept));
        let enemies = me.enemies().iter().map(|contact| contact.memory);
        Explanation {
            goals,
            last_switch: top.reason.map(|reason| Switch {
                tick: top.since,
                from: kinds.name(top.before).to_string(),
                reason,
            }),
            enemies: enemies
                .map(|it| KnownEnemy {
                    id: it.id,
                    position: it.at.into(),
                    visible: it.visible,
                    age: scene.clock.since(it.seen + 1),
                })
                .collect(),
            script: Vec::new(),
            stance: me.stance,
            post: self.brief.post.into(),
            leash: self
                .brief
                .leash_radius(me.breed.species.sight)
                .map(|radius| (self.brief.anchor(me.at).into(), radius)),
            give_up: me.breed.give_up,
            best_range: me.breed.arms.map(|arms| arms.best),
            route: route.map(Into::into).collect(),
            samples: samples.filter(|_| walk.destination.is_some()).collect(),
            leg: walk.leg_end().map(Into::into),
        }
    }

    /// How the top goal rates each point against where the creature stands, in cells. Empty if it has no goal.
    pub(crate) fn rate_ground(
        &self,
        scene: &Scene,
        terrain: &dyn Terrain,
        kinds: &Kinds,
        points: &[[f32; 2]],
    ) -> Vec<f32> {
        let mut me = Situation::new(self, &self.brief, scene, terrain);
        me.take_in(&mut self.senses.clone());
        let Some((goal, ..)) = all_goals(&me, kinds).into_iter().find(|(goal, ..)| goal.current) else {
            return Vec::new();
        };
        let kind = kinds.get(goal.kind);
        let corner = self.walk.path.course.iter().flat_map(|course| course.ahead()).next().map(Band::at);
        let band = corner.or(kind.act(&me, &goal).band).unwrap_or(Band::at(me.at));
        let neighbours = me.bodies_near::<16>(me.at, me.breed.species.sight);
        let rate_batch = |batch: &[[f32; 2]]| {
            let offset = |lane: usize| batch.get(lane).map_or(Vec2::ZERO, |point| Vec2::from(*point) - me.at);
            let mut ratings = Ratings::new(me.at, FARTHEST, offset);
            legs::rate(&me, (kind, &goal), &band, &neighbours, &mut ratings);
            ratings.values.into_iter().take(batch.len()).map(move |value| value - ratings.values[STAND])
        };
        points.chunks(STAND).flat_map(rate_batch).collect()
    }
}
