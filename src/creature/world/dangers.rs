//! What each team knows of dangerous ground: the fires and the standing guns that its members have seen, and where its own
//! have lately been killed. A team knows nothing that none of its members has sensed, and what it knows fades.

use super::body::BodyState;
use super::hazard::Hazard;
use super::parameters::DANGERS;
use super::reports::Relation;
use super::species::CompiledSpecies;
use super::state::WorldState;
use crate::base::plane::{cell_of, floor};
use crate::base::{AreaIndex, Id, Location, Name, Rect, Team, TickClock};
use crate::terrain::{Danger, Line, Muzzle, Terrain};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// What a danger comes from. A team knows at most one danger of each source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum DangerSource {
    /// The game, which has set the danger under this name.
    Game(Name),
    /// A lasting hazard, in this cell and at this height.
    Fire([i32; 3]),
    /// An armed enemy that stands.
    Gun(Id),
    /// The deaths of members in this block of ground.
    Deaths([i32; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct KnownDanger {
    /// The danger to a body of no width. A gun's cost is its harm a second, and that of deaths is what it is when fresh.
    pub danger: Danger,
    /// The tick on which the danger is forgotten.
    pub until: u32,
}

/// The dangers that one team knows of.
#[derive(Clone, Debug, Default)]
pub(crate) struct TeamDangers {
    pub all: BTreeMap<DangerSource, KnownDanger>,
    /// An index of `all` by place, which is built when first needed.
    index: OnceLock<Arc<AreaIndex<(DangerSource, KnownDanger)>>>,
}

/// The lasting hazards that lie nearly still on this tick.
type Fires = FxHashMap<DangerSource, Hazard>;

impl DangerSource {
    /// Whether only a creature that is not out for a fight minds such a danger.
    pub fn is_for_the_wary(&self) -> bool {
        matches!(self, Self::Gun(_) | Self::Deaths(_))
    }
}

impl TeamDangers {
    pub fn insert(&mut self, source: DangerSource, known: KnownDanger) {
        self.index.take();
        self.all.insert(source, known);
    }

    /// Forgets a danger. Returns whether the team knew of it.
    pub fn remove(&mut self, source: &DangerSource) -> bool {
        let was_known: bool = self.all.remove(source).is_some();
        if was_known {
            self.index.take();
        }
        was_known
    }

    /// The dangers that may reach into an area.
    pub fn over(&self, area: Rect) -> impl Iterator<Item = &(DangerSource, KnownDanger)> {
        let entries = self.all.iter().map(|(source, known)| (known.danger.bounds(), (source.clone(), *known)));
        self.index.get_or_init(|| Arc::new(AreaIndex::new(entries))).over(area)
    }
}

impl KnownDanger {
    /// What the danger is just now, to a body of this radius and health.
    pub fn to(&self, source: &DangerSource, radius: f32, health: f32, clock: TickClock) -> Danger {
        let Danger { radius: reach, cost, .. } = self.danger;
        let (reach, cost) = match source {
            DangerSource::Game(_) => (reach, cost),
            DangerSource::Fire(_) => (reach + radius + DANGERS.berth, cost),
            DangerSource::Gun(_) => {
                (reach + radius + DANGERS.berth, (cost / health * DANGERS.life).min(DANGERS.max_cost))
            }
            DangerSource::Deaths(_) => (reach, cost * clock.until(self.until) / DANGERS.death_memory),
        };
        Danger { radius: reach, cost, ..self.danger }
    }
}

/// The block of space, `width` cells across, that a location lies in.
fn block_of(at: Location, width: f32) -> [i32; 3] {
    cell_of(at.xy / width).extend(floor(at.to_3d().z / (2.0 * Location::SAME_FLOOR))).to_array()
}

impl WorldState {
    /// The dangers that a team knows of, or `None` if it knows of none.
    #[inline]
    pub fn dangers_to(&self, team: Team) -> Option<&TeamDangers> {
        self.dangers.get(team.row()).filter(|known| !known.all.is_empty())
    }

    pub fn dangers_mut(&mut self, team: Team) -> &mut TeamDangers {
        self.dangers.resize_with(self.dangers.len().max(team.row() + 1), TeamDangers::default);
        &mut self.dangers[team.row()]
    }

    /// Whether a team would learn anything from seeing an enemy that `stands`, or that moves.
    pub fn is_news_of_a_gun(&self, team: Team, enemy: Id, stands: bool) -> bool {
        let known: Option<&KnownDanger> = self.dangers_to(team).and_then(|it| it.all.get(&DangerSource::Gun(enemy)));
        known.map_or(stands, |known| !stands || self.clock.until(known.until) < DANGERS.gun_memory / 2.0)
    }

    /// Notes that a member of a team has seen an enemy stand. `harm` is that enemy's harm a second, or 0 if it has moved on.
    pub fn note_gun(&mut self, team: Team, enemy: Id, harm: f32) {
        let Some(body) = self.get(enemy).filter(|_| harm > 0.0) else {
            self.dangers_mut(team).remove(&DangerSource::Gun(enemy));
            return;
        };
        let CompiledSpecies { def, agent, range, .. } = self.species(body);
        let gun = Some(Muzzle { height: agent.eye_height(), building: def.solid.then_some(def.radius) });
        let danger = Danger { at: body.at, radius: def.radius + range, cost: harm, gun };
        // A gun that cannot move is there until it is destroyed.
        let until: u32 = if def.speed == 0.0 { u32::MAX } else { self.clock.after(DANGERS.gun_memory) };
        self.dangers_mut(team).insert(DangerSource::Gun(enemy), KnownDanger { danger, until });
    }

    /// Notes that a body has been removed. It is no danger any more, and if an enemy has killed it, its place is one.
    pub(super) fn note_removal(&mut self, gone: &BodyState) {
        for known in &mut self.dangers {
            known.remove(&DangerSource::Gun(gone.id));
        }
        if gone.hurt_by.is_none() || self.clock.since(gone.hurt_until) > DANGERS.dying_time {
            return;
        }
        let source = DangerSource::Deaths(block_of(gone.at, DANGERS.death_radius));
        let clock: TickClock = self.clock;
        let known: &mut TeamDangers = self.dangers_mut(gone.team);
        let before: f32 = known.all.get(&source).map_or(0.0, |old| old.to(&source, 0.0, 1.0, clock).cost);
        let danger = Danger::new(gone.at, DANGERS.death_radius, (before + DANGERS.death_cost).min(DANGERS.max_cost));
        known.insert(source, KnownDanger { danger, until: clock.after(DANGERS.death_memory) });
    }

    /// Lets each team take in the fires that it sees and those that it sees have gone out, and forget what is old. This is
    /// done as often as a creature looks around.
    pub fn review_dangers(&mut self, terrain: &dyn Terrain) {
        if !self.clock.now.is_multiple_of(self.look_period()) {
            return;
        }
        let fires = self.hazards.iter().filter(|hazard| hazard.lasting && hazard.path().length() < hazard.radius);
        let fires: Fires = fires.map(|it| (DangerSource::Fire(block_of(it.position, 1.0)), *it)).collect();
        for team in (0..=u8::MAX).take(self.head_counts.len().max(self.dangers.len())).map(Team::new) {
            let mut known: TeamDangers = std::mem::take(self.dangers_mut(team));
            self.take_in_fires(team, &mut known, &fires, terrain);
            self.forget_past_dangers(team, &mut known, &fires, terrain);
            *self.dangers_mut(team) = known;
        }
    }

    /// Adds the harmful fires that a team sees to what it knows, and renews those that it knows of already.
    fn take_in_fires(&self, team: Team, known: &mut TeamDangers, fires: &Fires, terrain: &dyn Terrain) {
        let harms = |fire: &Hazard| fire.team.is_none_or(|owner| self.relation(owner, team) == Relation::Enemy);
        #[expect(clippy::disallowed_methods, reason = "the order in which fires are taken in changes nothing")]
        let harmful = fires.iter().filter(|(_, fire)| harms(fire));
        for (source, fire) in harmful {
            let danger = Danger::new(fire.position, fire.radius, DANGERS.fire_cost);
            let is_news: bool = match known.all.get(source) {
                Some(old) => old.danger != danger || old.until <= self.clock.now,
                None => self.is_seen_by(team, &danger, terrain),
            };
            if is_news {
                let until: u32 = self.clock.after(fire.left.min(DANGERS.longest_fire));
                known.insert(source.clone(), KnownDanger { danger, until });
            }
        }
    }

    /// Drops the dangers whose time is up from what a team knows, and the fires that it sees have gone out.
    fn forget_past_dangers(&self, team: Team, known: &mut TeamDangers, fires: &Fires, terrain: &dyn Terrain) {
        let is_over = |(source, it): &(&DangerSource, &KnownDanger)| match source {
            DangerSource::Fire(_) if fires.contains_key(source) => false,
            DangerSource::Fire(_) => it.until <= self.clock.now || self.is_seen_by(team, &it.danger, terrain),
            _ => it.until <= self.clock.now,
        };
        for source in Vec::from_iter(known.all.iter().filter(is_over).map(|(source, _)| source.clone())) {
            known.remove(&source);
        }
    }

    /// Whether any member of a team can see the near edge of some ground.
    fn is_seen_by(&self, team: Team, ground: &Danger, terrain: &dyn Terrain) -> bool {
        /// A fire is seen at this height above its floor.
        const FLAMES: f32 = 0.3;
        let farthest: f32 = self.species.iter().map(|species| species.def.sight).fold(0.0, f32::max);
        let sees = |body: &BodyState| {
            let CompiledSpecies { def, agent, .. } = self.species(body);
            let edge: Location = ground.at.with_xy(ground.at.xy.move_towards(body.at.xy, ground.radius));
            let line = || Line::new(body.at.raised(agent.eye_height()), edge.raised(FLAMES)).by(*agent);
            edge.distance(body.at) <= def.sight
                && terrain.can_see(line().between_buildings([def.solid.then_some(def.radius), None]))
        };
        let members = self.indexes.teams.get(team.row()).map(|index| &index.members);
        members.is_some_and(|all| {
            all.any_near(ground.at.xy, ground.radius + farthest, |_, row| sees(&self.rows[*row as usize]))
        })
    }
}
