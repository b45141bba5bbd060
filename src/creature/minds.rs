//! All the minds, in a hecs world.

use super::brief::Leash;
use super::goals::Kinds;
use super::intent::Intent;
use super::mind::Mind;
use super::scene::Scene;
use crate::base::cache::{fetch, fetch_ahead};
use crate::base::{Id, parallel};
use crate::terrain::Terrain;
use hecs::{Archetype, ArchetypeColumn, Entity, Ref, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Every entity has a [`Mind`] and an [`Intent`], so there is one archetype. Its order depends only on the history of
/// insertions and removals, and a copy or a save keeps it. hecs's own handles never leave this file.
#[derive(Default)]
pub(crate) struct Minds {
    world: World,
    /// By slot. The caller knows from the scene whether an id is stale.
    entities: Vec<Entity>,
}

impl Minds {
    pub fn insert(&mut self, mind: Mind, intent: Intent) {
        let slot = mind.id.slot();
        self.entities.resize(self.entities.len().max(slot + 1), Entity::DANGLING);
        self.entities[slot] = self.world.spawn((mind, intent));
    }

    pub fn remove(&mut self, id: Id) {
        let entity = std::mem::replace(&mut self.entities[id.slot()], Entity::DANGLING);
        self.world.despawn(entity).expect("a body has a mind");
    }

    pub fn get(&self, id: Id) -> Ref<'_, Mind> {
        self.world.get::<&Mind>(self.entities[id.slot()]).expect("a body has a mind")
    }

    pub fn get_mut(&mut self, id: Id) -> &mut Mind {
        self.world.query_one_mut::<&mut Mind>(self.entities[id.slot()]).expect("a body has a mind")
    }

    pub fn intent(&self, id: Id) -> Intent {
        *self.world.get::<&Intent>(self.entities[id.slot()]).expect("a body has a mind")
    }

    fn archetype(&self) -> Option<&Archetype> {
        self.world.archetypes().find(|archetype| archetype.has::<Mind>())
    }

    fn column<T: hecs::Component>(&self) -> Option<ArchetypeColumn<'_, T>> {
        self.archetype()?.get::<&T>()
    }

    #[inline]
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        let column = self.column::<Intent>();
        (0..).map_while(move |row| column.as_ref()?.get(row).inspect(|intent| fetch_ahead(*intent)).copied())
    }

    /// Opens both columns, which run in step.
    pub fn with_all(&mut self, work: impl FnOnce(&mut [Mind], &mut [Intent])) {
        if let Some(all) = self.archetype()
            && let (Some(mut minds), Some(mut intents)) = (all.get::<&mut Mind>(), all.get::<&mut Intent>())
        {
            work(&mut minds, &mut intents);
        }
    }

    /// Lets every mind think, in any order and on any thread.
    pub fn think(&mut self, scene: &Scene, terrain: &dyn Terrain, kinds: &Kinds) {
        let batch = |minds: &mut [Mind], intents: &mut [Intent]| {
            for (nth, intent) in intents.iter_mut().enumerate() {
                fetch_ahead(intent);
                minds.get(nth + 1).into_iter().for_each(|next| prepare(next, scene));
                minds[nth].think(scene, terrain, kinds, intent);
            }
        };
        self.with_all(|minds, intents| parallel::for_each_batch(minds, intents, batch));
    }

    fn read_all<T>(&self, read: impl FnOnce(&[Mind], &[Intent]) -> T) -> T {
        let (minds, intents) = (self.column::<Mind>(), self.column::<Intent>());
        read(minds.as_deref().unwrap_or_default(), intents.as_deref().unwrap_or_default())
    }

    fn from_rows(rows: impl ExactSizeIterator<Item = (Mind, Intent)>) -> Self {
        let mut minds = Self::default();
        minds.world.reserve::<(Mind, Intent)>(rows.len() as u32);
        rows.for_each(|(mind, intent)| minds.insert(mind, intent));
        minds
    }
}

/// Starts loading what a mind will read from elsewhere in memory.
#[inline(always)]
fn prepare(mind: &Mind, scene: &Scene) {
    fetch_ahead(mind);
    fetch_ahead(&scene.rows[mind.id.slot()]);
    mind.senses.enemies.iter().for_each(|enemy| fetch(scene.rows.as_ptr().wrapping_add(enemy.id.slot())));
    if let Some(Leash { around: Some(route), .. }) = &mind.brief.manner.leash {
        fetch(route.as_ptr());
    }
}

impl Clone for Minds {
    fn clone(&self) -> Self {
        self.read_all(|minds, intents| Self::from_rows(minds.iter().cloned().zip(intents.iter().copied())))
    }
}

impl Serialize for Minds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.read_all(|minds, intents| out.collect_seq(minds.iter().zip(intents)))
    }
}

impl<'de> Deserialize<'de> for Minds {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(|rows| Self::from_rows(rows.into_iter()))
    }
}
