//! The resources that only watch the minds: a fog of war, and a recorder.

use crate::body::{Mind, Team};
use crate::ground::Ground;
use crate::minds::Minds;
use bevy::prelude::*;
use critters::{Recorder, Sighting, TeamKnowledge};

/// What some teams know of their enemies. Insert it, and the plugin updates it ten times a second.
#[derive(Resource, Clone, Debug)]
pub struct FogOfWar(pub(crate) Vec<TeamKnowledge>);

impl FogOfWar {
    /// The fog of these teams, who have seen nothing yet.
    pub fn new(teams: impl IntoIterator<Item = Team>) -> Self {
        Self(teams.into_iter().map(|team| TeamKnowledge::new(team.into())).collect())
    }

    fn of(&self, team: Team) -> Option<&TeamKnowledge> {
        self.0.iter().find(|knowledge| knowledge.team() == team.into())
    }

    /// Whether one of the teams sees an enemy.
    pub fn sees(&self, team: Team, enemy: &Mind) -> bool {
        self.of(team).is_some_and(|knowledge| knowledge.sees(**enemy))
    }

    /// Every enemy that one of the teams sees, or where it last knew it to be.
    pub fn sightings(&self, team: Team) -> impl Iterator<Item = &Sighting> {
        self.of(team).into_iter().flat_map(TeamKnowledge::sightings)
    }
}

/// Insert this, and the plugin records each tick with it. If recording fails, that is logged and the resource is removed.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct CrittersRecorder(pub Recorder);

pub(crate) fn update_fog(mut fog: If<ResMut<FogOfWar>>, minds: Res<Minds>, ground: Res<Ground>) {
    const UPDATES_A_SECOND: u32 = 10;
    if minds.ai.ticks().is_multiple_of(minds.ai.tick_rate().div_ceil(UPDATES_A_SECOND)) {
        let FogOfWar(teams) = &mut **fog;
        teams.iter_mut().for_each(|knowledge| knowledge.update(&minds.ai, ground.terrain()));
    }
}

pub(crate) fn record(
    mut commands: Commands,
    mut recorder: If<ResMut<CrittersRecorder>>,
    minds: Res<Minds>,
    ground: Res<Ground>,
) {
    if let Err(why) = recorder.record(&minds.ai, ground.terrain()) {
        error!("Recording stops: {why}");
        commands.remove_resource::<CrittersRecorder>();
    }
}
