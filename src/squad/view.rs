//! What a group of creatures knows, for the conditions of its script.

use super::names::{ScriptNames, Squad};
use crate::base::{Id, Location, TickClock};
use crate::bestiary::{Ability, BestiaryData};
use crate::creature::assignment::Assignment;
use crate::creature::combat::Aiming;
use crate::creature::decision::{Decision, GoalKinds};
use crate::creature::perception::Perception;
use crate::creature::world::{AbilityKey, BodyState, Role, Timer, WorldState};
use crate::creature::{Minds, Relation, TickContext};
use crate::script::{
    ConditionEvaluator, ConditionExpr, Enemy, GroupKnowledge, GroupMember, MAX_NUMBER, MemberNumber, ParamBindings,
    RunningScript, ScriptValueKind, SquadMemo, StatusChange,
};
use crate::terrain::Terrain;
use glam::Vec2;
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

/// Answers a script's questions about one group, from its members' minds and the state of the world.
#[derive(Clone, Copy)]
pub(crate) struct SquadView<'a> {
    /// The group's members, who must all be alive.
    pub members: &'a [Id],
    pub world: &'a WorldState,
    pub minds: &'a Minds,
    pub names: &'a ScriptNames,
    pub definitions: &'a BestiaryData,
    pub kinds: &'a GoalKinds,
    /// The terrain, for the members to look beyond the enemies that they have in mind. Without one, they do not.
    pub terrain: Option<&'a dyn Terrain>,
    /// What scripts have worked out about named squads on this tick. `None` between ticks.
    pub memo: Option<&'a SquadMemo>,
    /// The group's number, if it is a whole named squad.
    pub squad: Option<u32>,
}

/// The items that a value names.
pub(super) fn items<'a>(world: &'a WorldState, named: Option<&ScriptValueKind>) -> impl Iterator<Item = &'a BodyState> {
    let matching = world.items.iter().filter(move |(id, item)| match named {
        Some(ScriptValueKind::Name(name)) => item.name == *name,
        Some(ScriptValueKind::Id(wanted)) => *id == wanted,
        _ => false,
    });
    matching.map(|(id, _)| &world.rows[id.row()])
}

impl SquadView<'_> {
    fn rows(&self) -> impl Iterator<Item = &BodyState> {
        self.members.iter().map(|id| &self.world.rows[id.row()])
    }

    fn row(&self, id: Id) -> Option<&BodyState> {
        self.world.get(id).filter(|row| row.is_body())
    }

    fn named_squad(&self, name: &str) -> Option<&Squad> {
        self.names.squad(name).map(|(number, _)| &self.names.squads[number as usize - 1])
    }

    /// Whether a condition holds, as if the group had had one order since the game began. `initial_count` is the group's size
    /// with its dead.
    pub fn holds(self, test: &ConditionExpr, initial_count: usize, seed: u64) -> bool {
        let TickClock { now, rate } = self.world.clock;
        let first = self.members.first().map_or(0, |id| id.to_bits());
        let execution = &RunningScript::new(
            initial_count as u32,
            self.middle().unwrap_or_default(),
            now,
            0,
            Pcg32::new(seed, first),
        );
        ConditionEvaluator::new(self, execution, ParamBindings::None)
            .with_chance_key([now / rate as u32, 0, 0])
            .holds(test, now)
    }

    /// The mean position of the members. There must be at least one.
    pub(super) fn centre(&self) -> Location {
        Location::centre(self.rows().map(|body| body.at))
    }
}

impl GroupKnowledge for SquadView<'_> {
    fn clock(&self) -> TickClock {
        self.world.clock
    }

    fn members(&self) -> &[Id] {
        self.members
    }

    fn body(&self, id: Id) -> Option<GroupMember> {
        self.row(id).map(|body| {
            let health_share = body.health / self.world.species(body).def.health;
            GroupMember { at: body.at, health_share, is_steered: body.role == Role::Creature }
        })
    }

    fn has_tag(&self, id: Id, tag: &str) -> bool {
        let species = self.row(id).map(|body| self.world.species(body));
        species.is_some_and(|species| &*species.name == tag || species.def.tags.iter().any(|each| each == tag))
            || self.has_status(id, tag)
    }

    fn has_status(&self, id: Id, status: &str) -> bool {
        let changes = &self.names.status_changes;
        // Making the key allocates, and on most ticks there is nothing to look up.
        let change: Option<&StatusChange> = if changes.is_empty() { None } else { changes.get(&(id, status.into())) };
        match change {
            Some(change) => *change != StatusChange::Remove,
            None => self.row(id).is_some_and(|body| self.world.status_of(body, status).is_some()),
        }
    }

    fn is_alone(&self, id: Id, distance: f32) -> bool {
        let Some(body) = self.row(id) else { return false };
        let is_company =
            |other: &BodyState| other.is_body() && other.id != id && other.at.distance(body.at) <= distance;
        !self.world.teams(body.team, Relation::Allied).any(|team| {
            team.members.any_near(body.at.xy, distance, |_, row| is_company(&self.world.rows[*row as usize]))
        })
    }

    fn facing(&self, id: Id) -> Option<Vec2> {
        self.row(id).map(|_| self.world.aims.get(&id).copied().unwrap_or_else(|| self.minds.get::<Aiming>(id).facing))
    }

    fn squad<'s>(&'s self, named: &'s ScriptValueKind) -> Option<(impl GroupKnowledge, u32)> {
        let (squad, members, dead) = match named {
            ScriptValueKind::Name(name) => {
                let (number, members) = self.names.squad(name)?;
                (Some(number), members, self.named_squad(name)?.dead)
            }
            ScriptValueKind::Id(id) if self.row(*id).is_some() => (None, std::slice::from_ref(id), 0),
            ScriptValueKind::Id(_) => (None, &[][..], 1),
            _ => return None,
        };
        Some((SquadView { members, squad, ..*self }, dead))
    }

    fn memo(&self) -> Option<(&SquadMemo, u32)> {
        self.memo.zip(self.squad)
    }

    fn enemies(&self) -> impl Iterator<Item = Enemy> {
        self.rows().flat_map(|body| {
            let known = self.minds.get::<Perception>(body.id);
            (0..).map_while(move |nth: usize| known.enemies.get(nth).map(|it| it.memory)).map(|it| Enemy {
                id: it.id,
                at: it.at,
                seen_from: body.at,
                in_sight: it.visible,
                still_since: it.still_since,
            })
        })
    }

    fn enemies_overlooked(&self, passes: &dyn Fn(&Enemy) -> bool) -> Vec<Enemy> {
        let has_full_memory = |body: &&BodyState| self.minds.get::<Perception>(body.id).enemies.is_full();
        let Some(terrain) = self.terrain.filter(|_| self.rows().any(|body| has_full_memory(&body))) else {
            return Vec::new();
        };
        let context = TickContext::new(self.world, terrain, self.kinds, &|_, _| None);
        let in_mind = self.enemies().filter(|enemy| enemy.in_sight && passes(enemy));
        let mut known: FxHashSet<Id> = in_mind.map(|enemy| enemy.id).collect();
        let mut overlooked: Vec<Enemy> = Vec::new();
        for member in self.rows().filter(has_full_memory) {
            self.minds.sense(&context, member.id, self.facing(member.id).unwrap_or(Vec2::X), |me| {
                for team in self.world.teams(member.team, Relation::Enemy) {
                    team.members.all_near(member.at.xy, self.world.species(member).def.sight, |_, row| {
                        let body: &BodyState = &self.world.rows[*row as usize];
                        let still_since: u32 = self.world.clock.now;
                        let enemy =
                            Enemy { id: body.id, at: body.at, seen_from: member.at, in_sight: true, still_since };
                        if body.is_body() && passes(&enemy) && !known.contains(&body.id) && me.notices_body(body) {
                            known.insert(body.id);
                            overlooked.push(enemy);
                        }
                    });
                }
            });
        }
        overlooked
    }

    fn friends_near(&self, centre: Location, radius: f32) -> Vec<Id> {
        let mut friends: Vec<Id> = Vec::new();
        for team in self.rows().take(1).flat_map(|member| self.world.teams(member.team, Relation::Allied)) {
            team.members.all_near(centre.xy, radius, |_, row| friends.push(self.world.rows[*row as usize].id));
        }
        friends
    }

    /// A member that knows of an enemy has a suspicion of 1, whatever its species.
    fn suspicion(&self) -> (f32, Option<Location>) {
        let each = self.members.iter().map(|id| {
            let known = self.minds.get::<Perception>(*id);
            let own = known.suspicion.as_deref().copied().unwrap_or_default();
            known.enemies.first().map_or((own.level, own.glimpse), |enemy| (1.0, Some(enemy.memory.at)))
        });
        each.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.is_some().cmp(&b.1.is_some()))).unwrap_or_default()
    }

    fn shared_fact(&self, name: &str) -> Option<f32> {
        let fact = self.definitions.facts.get(name).filter(|fact| !fact.is_own)?;
        Some(self.names.facts.read(name, *fact, None))
    }

    fn number_of(&self, member: Id, number: &MemberNumber) -> f32 {
        let body: &BodyState = &self.world.rows[member.row()];
        match number {
            MemberNumber::Fact(name) => self.names.facts.read_for(self.definitions, name, member).unwrap_or(0.0),
            MemberNumber::Health => body.health / self.world.species(body).def.health,
            MemberNumber::Ammo(name) => {
                let key = AbilityKey::of(name.as_deref().unwrap_or(Ability::WEAPON));
                let Some(ability) = self.world.species(body).find(key) else { return 0.0 };
                let Timer { ready_at, spent } = self.world.timer(body, ability);
                let is_reloading: bool = spent == 0 && ready_at > self.world.clock.now;
                let left = |charges: u32| if is_reloading { 0.0 } else { charges.saturating_sub(spent) as f32 };
                ability.def.charges.map_or(MAX_NUMBER, left)
            }
        }
    }

    fn killer(&self, squad: &str) -> Option<Location> {
        self.named_squad(squad)?.killer
    }

    fn sender(&self, signal: &str) -> Option<Location> {
        self.names.senders.get(signal).copied()
    }

    fn noise(&self) -> Option<(Location, u32)> {
        self.members.iter().filter_map(|id| self.minds.get::<Perception>(*id).heard).max_by_key(|(_, tick)| *tick)
    }

    fn last_hit(&self) -> Option<u32> {
        self.rows().map(|body| body.hurt_until).filter(|tick| *tick > 0).max()
    }

    fn last_disturbed(&self) -> Option<u32> {
        let own = |body: &BodyState| self.minds.get::<Decision>(body.id).disturbed;
        // An actor decides nothing, so only its shots and wounds tell.
        self.rows().map(|it| if it.role == Role::Actor { it.hurt_until.max(it.loud_until) } else { own(it) }).max()
    }

    fn cannot_answer(&self) -> bool {
        let now: u32 = self.world.clock.now;
        self.members
            .iter()
            .any(|id| self.minds.get::<Perception>(*id).enemies.iter().any(|it| it.cannot_be_answered(now)))
    }

    fn is_carrying(&self) -> bool {
        self.rows().any(|body| body.carrying && !self.minds.get::<Assignment>(body.id).drop)
    }

    fn items(&self, named: Option<&ScriptValueKind>) -> impl Iterator<Item = Location> {
        items(self.world, named).map(|item| item.at)
    }

    fn route(&self, name: &str) -> Option<&[Location]> {
        self.names.places.get(name).map(Vec::as_slice)
    }

    fn last_raised(&self, signal: &str) -> u64 {
        self.names.signals.get(signal).copied().unwrap_or(0)
    }
}
