//! Reads a scenario's `squads`, and checks that each has room where it starts.

use super::ScenarioReader;
use crate::arena::ground::ArenaTerrain;
use crate::arena::scenario::{MAX_BODIES, SquadSetup};
use crate::base::{Location, Name, Team, WithOrigin};
use crate::bestiary::{Bestiary, Species};
use crate::files::ron::node::RonNode;
use crate::files::ron::points::why_blocked;
use crate::files::ron::symbols::SymbolTable;
use crate::files::ron::syntax::TreeKind;
use crate::terrain::positions::SpotSearch;
use crate::terrain::{Agent, Grid, Navigator};

impl ScenarioReader<'_> {
    /// Reads the name of a team, and gives it the next number if it is new.
    fn team(&mut self, node: RonNode<'_>) -> Option<Team> {
        let name = node.name()?;
        let teams = &mut self.symbols.teams;
        if !teams.contains_key(&name) {
            let number =
                u8::try_from(teams.len()).ok().or_else(|| node.error("a scenario has at most 256 teams", None))?;
            teams.insert(name.clone(), Team::new(number));
        }
        teams.get(&name).copied()
    }

    pub(super) fn squad(&mut self, node: RonNode<'_>) -> Option<SquadSetup> {
        let mut fields = node.fields("a squad")?;
        let name = fields.need("name").and_then(|node| {
            let name = node.name()?;
            if let Some(first) = self.symbols.squads.get(&name) {
                return node.repeats(&name, first);
            }
            self.symbols.squads.insert(name.clone(), node.origin().clone());
            Some(name)
        });
        let team = fields.need("team").and_then(|team| self.team(team));
        let species = fields.need("species").and_then(|species| self.species(species));
        let at = fields.need("at").and_then(|at| self.start(at, name.as_deref().unwrap_or_default()));
        let in_mix = species.iter().flat_map(|(_, mix)| mix).map(|(_, count)| *count).reduce(u32::saturating_add);
        let count = fields.get("count").map_or(in_mix.or(Some(1)), |count| count.whole(0..=MAX_BODIES));
        let count = count.and_then(|count| self.count_creatures(count, node));
        let spread =
            fields.get("spread").and_then(|spread| spread.within(0.0..=Grid::LONGEST_SIDE as f32)).unwrap_or(0.0);
        let health_share = fields.get("health_share").and_then(|share| share.within(0.000_001..=1.0)).unwrap_or(1.0);
        let stance = fields.get("stance").and_then(|stance| stance.choice("stance")).unwrap_or_default();
        let facing = fields.get("facing").and_then(|toward| self.symbols.place(toward));
        let script = self.order(fields.get("script"));
        let name = name?;
        let team = team?;
        let (species, mix) = species?;
        let at = at?;
        let count = count?;
        Some(SquadSetup { name, team, species, at, count, spread, health_share, facing, stance, script, mix })
    }

    /// Reads a squad's `species`: one name, or a map from names to counts. Returns the widest species, and the counts
    /// if there are any.
    fn species(&self, node: RonNode<'_>) -> Option<(Name, Vec<(Name, u32)>)> {
        const MAX_MIX: usize = 64;
        let known = &self.bestiary.0.species;
        if !matches!(node.tree.kind, TreeKind::Map(_)) {
            return node.one_of("species", known.keys(), |name| known.get(name)).map(|(name, _)| (name, Vec::new()));
        }
        let entry = |(name, count): (WithOrigin<Name>, RonNode<'_>)| {
            if !known.contains_key(&name.it) {
                return node.report.unknown_name(
                    name.origin.as_ref()?,
                    "species",
                    &name.it,
                    known.keys().map(|each| &**each),
                );
            }
            Some((name.it, count.whole(1..=MAX_BODIES)?))
        };
        let mix: Vec<_> = node.few_entries(MAX_MIX).into_iter().map(entry).collect();
        let mix: Vec<(Name, u32)> = mix.into_iter().collect::<Option<_>>()?;
        let widest = mix.iter().map(|(name, _)| name).max_by(|a, b| known[*a].radius.total_cmp(&known[*b].radius));
        Some((widest.cloned().or_else(|| node.must_be("at least one species"))?, mix))
    }

    /// Reads the place where a squad starts, which must be open ground while the doors are as they start.
    fn start(&self, node: RonNode<'_>, squad: &str) -> Option<Location> {
        let at = self.symbols.place(node)?;
        let ground = self.symbols.starting_ground.as_ref()?;
        let Some(why) = why_blocked(ground, at) else { return Some(at) };
        let help = if ground.is_flat() {
            "cell (3, 4) has its centre at (3.5, 4.5)"
        } else {
            "a place is `(x, y, height)`, which are the level file's x, z and y"
        };
        node.error(format!("squad `{squad}` starts {why}"), Some(help.into()))
    }
}

/// Reports a squad whose creatures do not all fit on the ground where it starts.
pub(super) fn check_room(squad: &SquadSetup, ground: &ArenaTerrain, bestiary: &Bestiary, symbols: &SymbolTable<'_>) {
    let SquadSetup { name, count, .. } = squad;
    let Some(agent) = &bestiary.species(&squad.species).map(|species| Agent::new(&squad.species, species)) else {
        return;
    };
    // A wrong radius has been reported with its species.
    if symbols.report.is_full() || !(Species::MIN_RADIUS..=Species::MAX_RADIUS).contains(&agent.radius()) {
        return;
    }
    if *count == 1 && !agent.moves {
        return;
    }
    let mut places = Vec::new();
    let navigator = Navigator { terrain: ground.terrain(), agent };
    let is_near = |spots: &SpotSearch| ground.is_flat() || navigator.reaches(spots.start, squad.at);
    if let Some(spots) = SpotSearch::packed(navigator, squad.at, &|_| false).filter(is_near) {
        spots.take(*count as usize, &mut places);
    }
    let room = places.len();
    if room < *count as usize {
        let message = format!("squad `{name}` has {count} creatures, but there is room for {room} where it starts");
        symbols.report.error::<()>(
            &symbols.squads[name],
            message,
            Some("move it, or lower `count` or the species' `radius`".into()),
        );
    }
}
