//! All the minds, in a hecs world.

use super::assignment::{Assignment, AssignmentMut};
use super::decision::GoalKinds;
use super::goal_key::KindId;
use super::intent::{IntentState, Outbox};
use super::locomotion::{PathQueue, Walk, link_queue};
use super::mind::{Mind, MindMut, MindView};
use super::sleep::Sleep;
use super::temperament::Temperament;
use super::thinking::think;
use super::world::WorldState;
use crate::base::prefetch::{fetch, fetch_ahead};
use crate::base::{Id, Location, Team, parallel};
use crate::script::Leash;
use crate::terrain::{Link, Terrain};
use glam::Vec2;
use hecs::{Archetype, Component, Entity, Ref, World};
use rand::RngExt;

/// Every entity has all the components of a [`Mind`], so there is one archetype. Its order depends only on the history
/// of insertions and removals, and a copy or a save keeps it. hecs's own handles never leave this file.
#[derive(Default)]
pub(crate) struct Minds {
    world: World,
    /// By slot. The caller knows from the snapshot whether an id is stale.
    entities: Vec<Entity>,
}

impl Minds {
    pub fn insert(&mut self, mind: Mind) {
        let slot = mind.intent.id.row();
        self.entities.resize(self.entities.len().max(slot + 1), Entity::DANGLING);
        debug_assert_eq!(self.entities[slot], Entity::DANGLING, "a slot holds one mind");
        self.entities[slot] = self.world.spawn(mind);
    }

    pub fn remove(&mut self, id: Id) {
        let entity = std::mem::replace(&mut self.entities[id.row()], Entity::DANGLING);
        self.world.despawn(entity).expect("a body has a mind");
    }

    /// One component of one mind.
    pub fn get<T: Component>(&self, id: Id) -> Ref<'_, T> {
        self.world.get::<&T>(self.entities[id.row()]).expect("a body has a mind")
    }

    pub fn inspect<T>(&self, id: Id, read: impl FnOnce(MindView) -> T) -> T {
        read(self.world.query_one::<MindView>(self.entities[id.row()]).get().expect("a body has a mind"))
    }

    /// Visits them all, in order.
    pub fn for_each(&self, visit: impl FnMut(MindView)) {
        self.world.query::<MindView>().iter().for_each(visit);
    }

    #[inline]
    pub fn intents(&self) -> impl Iterator<Item = IntentState> {
        let column = self.archetype().and_then(|all| all.get::<&IntentState>());
        (0..).map_while(move |row| column.as_ref()?.get(row).inspect(|intent| fetch_ahead(*intent)).copied())
    }

    /// Opens a mind's assignment to orders.
    pub fn assignment_mut(&mut self, id: Id) -> AssignmentMut<'_> {
        AssignmentMut(self.query_mut::<&mut Assignment>(id))
    }

    /// Takes a number from a creature's own random stream.
    pub fn draw_seed(&mut self, id: Id) -> u64 {
        self.query_mut::<&mut Temperament>(id).rng.random()
    }

    /// Has one forget what it was doing and what it knew, as when a player takes its body over or gives it back.
    pub fn start_afresh(&mut self, id: Id, at: Location) {
        self.query_mut::<MindMut>(id).start_afresh(at);
    }

    /// Has one go on from another place, which becomes its post.
    pub fn teleport(&mut self, id: Id, to: Location) {
        self.query_mut::<MindMut>(id).teleport(to);
    }

    /// Turns one to look along a unit vector.
    pub fn face(&mut self, id: Id, facing: Vec2) {
        self.query_mut::<MindMut>(id).face(facing);
    }

    /// Has one forget the way and the use that it had planned for another body.
    pub fn change_species(&mut self, id: Id) {
        self.query_mut::<MindMut>(id).change_species();
    }

    /// Has all take in that a body has changed from a team. Returns those whose tasks that has ended.
    pub fn change_sides(&mut self, turncoat: Id, old: Team, world: &WorldState) -> Vec<Id> {
        let minds = self.world.query_mut::<MindMut>().into_iter().map(|mind| (mind.intent.id, mind));
        minds.filter_map(|(id, mind)| mind.change_sides(turncoat, old, world).then_some(id)).collect()
    }

    /// Calls off the abilities that they ask for, whose numbers are about to change.
    pub fn forget_uses(&mut self) {
        let asking = self.world.query_mut::<&mut IntentState>().into_iter().filter(|intent| intent.ability.is_some());
        asking.for_each(|intent| (intent.fire, intent.ability) = (None, None));
    }

    /// Gives every route a revision that no terrain is at.
    pub fn outdate_routes(&mut self) {
        self.world.query_mut::<&mut Walk>().into_iter().for_each(|walk| walk.path.revision = u64::MAX);
    }

    /// Gives goal kinds their new numbers, and drops any goal whose kind has none.
    pub fn renumber_kinds(&mut self, renumber: impl Fn(KindId) -> Option<KindId>) {
        self.world.query_mut::<MindMut>().into_iter().for_each(|mind| mind.renumber_kinds(&renumber));
    }

    pub fn has_sleepers(&self) -> bool {
        self.world.query::<&Sleep>().iter().any(|sleep| sleep.until > 0)
    }

    /// Lets every mind think, in any order and on any thread.
    pub fn think(&mut self, world: &WorldState, terrain: &dyn Terrain, kinds: &GoalKinds) {
        let count = self.world.len() as usize;
        let batches = self.world.query_mut::<MindMut>().into_iter_batched(parallel::BATCH as u32);
        parallel::for_each_batch(count, batches, |batch| {
            let awake = batch.filter_map(|mind| (!mind.sleep.goes_on(world)).then_some(mind));
            think(awake.inspect(|mind| prefetch(mind, world)), world, terrain, kinds);
        });
    }

    /// Visits what each creature has put out on this tick, in order and with its row. A shot may still be called off.
    #[inline]
    pub fn collect(&mut self, mut visit: impl FnMut(u32, &mut IntentState, &Outbox)) {
        let all = (0..).zip(self.world.query_mut::<(&mut IntentState, &Outbox, &Sleep)>());
        for (row, (intent, outbox, _)) in all.filter(|(_, (.., sleep))| !sleep.has_skipped) {
            fetch_ahead(intent);
            fetch_ahead(outbox);
            if intent.steered {
                visit(row, intent, outbox);
            }
        }
    }

    /// Finds routes for the minds in these rows.
    pub fn find_routes(&mut self, queue: &mut PathQueue, rows: &mut [u32], world: &WorldState, terrain: &dyn Terrain) {
        if let Some(all) = self.archetype()
            && let (Some(mut walks), Some(intents)) = (all.get::<&mut Walk>(), all.get::<&IntentState>())
        {
            let body = |row: u32| &world.rows[intents[row as usize].id.row()];
            queue.serve(rows, &mut walks, body, world, terrain);
        }
    }

    /// Lets those who stand at a link onto it, as far as it is their turn, and takes those off who are overdue.
    pub fn take_links(&mut self, waiting: &[Id], world: &mut WorldState) {
        let overdue = world.traversals.iter().filter(|(_, traversal)| world.clock.now >= traversal.until);
        for (id, link) in Vec::from_iter(overdue.map(|(id, traversal)| (*id, traversal.link.clone()))) {
            self.turn_queue_away(&link, world);
            world.end_traversal(id);
            let (walk, intent) = self.query_mut::<(&mut Walk, &mut IntentState)>(id);
            walk.give_link_up();
            intent.takes_link = false;
        }
        for &id in waiting {
            let (walk, intent) = self.query_mut::<(&mut Walk, &mut IntentState)>(id);
            if walk.link().is_some_and(|link| link_queue::admit(world, id, link)) {
                walk.take_link();
                (intent.takes_link, intent.velocity) = (true, Default::default());
            }
        }
    }

    /// Makes everyone fail who is queueing for a link that the game does not serve, so that they do not each wait in turn.
    fn turn_queue_away(&mut self, link: &Link, world: &WorldState) {
        for (walk, intent) in self.world.query_mut::<(&mut Walk, &IntentState)>() {
            let at: Location = world.rows[intent.id.row()].at;
            if walk.link().is_some_and(|next| link_queue::is_queueing_for(link, at, &next)) {
                walk.path.cut_off(at);
            }
        }
    }

    /// Takes a body off its link, if it is on one.
    pub fn end_link(&mut self, id: Id, world: &mut WorldState) {
        link_queue::extend_deadlines(world, id);
        world.end_traversal(id);
        self.query_mut::<&mut IntentState>(id).takes_link = false;
    }

    /// It wakes the mind.
    fn query_mut<Q: hecs::Query>(&mut self, id: Id) -> Q::Item<'_> {
        let entity = self.entities[id.row()];
        self.world.query_one_mut::<&mut Sleep>(entity).into_iter().for_each(|sleep| sleep.until = 0);
        self.world.query_one_mut::<Q>(entity).expect("a body has a mind")
    }

    fn archetype(&self) -> Option<&Archetype> {
        self.world.archetypes().find(|archetype| archetype.has::<IntentState>())
    }
}

/// Starts loading what a mind will read from elsewhere in memory.
#[inline(always)]
fn prefetch(mind: &MindMut, world: &WorldState) {
    if mind.sleep.until > 0 {
        return; // Those after it are likely to sleep on.
    }
    mind.fetch_ahead();
    fetch_ahead(&world.rows[mind.intent.id.row()]);
    mind.perception.enemies.iter().for_each(|enemy| fetch(world.rows.as_ptr().wrapping_add(enemy.id.row())));
    if let Some(Leash { around: Some(route), .. }) = &mind.assignment.overrides.leash {
        fetch(route.as_ptr());
    }
}

impl Clone for Minds {
    fn clone(&self) -> Self {
        let mut minds = self.world.query::<MindView>();
        let mut world = World::new();
        let mut entities = vec![Entity::DANGLING; self.entities.len()];
        for (intent, entity) in self.intents().zip(world.spawn_batch(minds.iter().map(MindView::cloned))) {
            entities[intent.id.row()] = entity;
        }
        Self { world, entities }
    }
}
