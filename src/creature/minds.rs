//! All the minds, in a hecs world.

use super::assignment::{Assignment, AssignmentMut};
use super::goal_key::{GoalKey, KindId};
use super::intent::IntentState;
use super::locomotion::{PathQueue, Walk, link_queue};
use super::mind::{Mind, MindMut, MindView};
use super::outbox::{Notice, Outbox};
use super::perception::{Clearance, LastTick, Situation, TickContext};
use super::sleep::Sleep;
use super::temperament::Temperament;
use super::thinking::think;
use super::world::{BodyState, WorldState};
use crate::base::{Id, Location, parallel};
use crate::terrain::{Link, Terrain};
use glam::Vec2;
use hecs::{Archetype, Component, Entity, Ref, World};
use rand::RngExt;

/// Every entity has all the components of a [`Mind`], so there is one archetype. Its order depends only on the history
/// of insertions and removals, and a copy or a save keeps it. hecs's own handles never leave this file.
#[derive(Default)]
pub(crate) struct Minds {
    world: World,
    /// Indexed by the row of an id. The caller knows from the world's state whether an id is stale.
    entities: Vec<Entity>,
    /// What each batch of minds has said on this tick.
    outboxes: Vec<Outbox>,
}

impl Minds {
    pub fn insert(&mut self, mind: Mind) {
        let row: usize = mind.intent.id.row();
        self.entities.resize(self.entities.len().max(row + 1), Entity::DANGLING);
        debug_assert_eq!(self.entities[row], Entity::DANGLING, "a row holds one mind");
        self.entities[row] = self.world.spawn(mind);
    }

    pub fn reserve(&mut self, additional: u32) {
        self.world.reserve::<Mind>(additional);
    }

    pub fn remove(&mut self, id: Id) {
        let entity = std::mem::replace(&mut self.entities[id.row()], Entity::DANGLING);
        self.world.despawn(entity).expect("a body has a mind");
    }

    /// One component of one mind.
    pub fn get<T: Component>(&self, id: Id) -> Ref<'_, T> {
        self.world.get::<&T>(self.entities[id.row()]).expect("a body has a mind")
    }

    /// Lets `read` use the senses of a body that faces some way, outside the tick of its mind.
    pub fn sense<T>(&self, context: &TickContext, id: Id, facing: Vec2, read: impl FnOnce(&Situation) -> T) -> T {
        let last_tick = LastTick { top: GoalKey::IDLE, facing, destination: None, is_cut_off: false };
        self.inspect(id, |mind| {
            let body: &BodyState = &context.world.rows[id.row()];
            read(&Situation::new(context, body, mind.assignment, mind.temperament.quirks, last_tick, &Clearance::NONE))
        })
    }

    pub fn inspect<T>(&self, id: Id, read: impl FnOnce(MindView) -> T) -> T {
        read(self.world.query_one::<MindView>(self.entities[id.row()]).get().expect("a body has a mind"))
    }

    /// Visits every mind, in order.
    pub fn for_each(&self, visit: impl FnMut(MindView)) {
        self.world.query::<MindView>().iter().for_each(visit);
    }

    /// A copy of every intent, in order.
    pub fn intents(&self) -> impl Iterator<Item = IntentState> {
        self.filter_map_intents(|intent| Some(*intent))
    }

    /// What `read` makes of every intent, in order. It sees each in place, so only what it keeps is copied.
    #[inline]
    pub fn filter_map_intents<T>(&self, read: impl Fn(&IntentState) -> Option<T>) -> impl Iterator<Item = T> {
        let column = self.archetype().and_then(|all| all.get::<&IntentState>());
        let mut positions = 0..;
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                if let Some(kept) = read(column.as_ref()?.get(positions.next()?)?) {
                    return Some(kept);
                }
            },
        )
    }

    /// Visits every intent, in order, without copying it.
    #[inline]
    pub fn for_each_intent(&self, visit: impl FnMut(&IntentState)) {
        if let Some(intents) = self.archetype().and_then(|all| all.get::<&IntentState>()) {
            intents.iter().for_each(visit);
        }
    }

    /// A creature's assignment, to be changed.
    pub fn assignment_mut(&mut self, id: Id) -> AssignmentMut<'_> {
        AssignmentMut(self.query_mut::<&mut Assignment>(id))
    }

    /// Takes a number from a creature's own random stream.
    pub fn draw_seed(&mut self, id: Id) -> u64 {
        self.query_mut::<&mut Temperament>(id).rng.random()
    }

    /// See [`MindMut::start_afresh`].
    pub fn start_afresh(&mut self, id: Id, at: Location) {
        self.query_mut::<MindMut>(id).start_afresh(at);
    }

    /// See [`MindMut::teleport`].
    pub fn teleport(&mut self, id: Id, to: Location) {
        self.query_mut::<MindMut>(id).teleport(to);
    }

    /// See [`MindMut::face`].
    pub fn face(&mut self, id: Id, facing: Vec2) {
        self.query_mut::<MindMut>(id).face(facing);
    }

    /// See [`MindMut::change_species`].
    pub fn change_species(&mut self, id: Id) {
        self.query_mut::<MindMut>(id).change_species();
    }

    /// Tells every mind of the changes of team since the last tick. Returns the creatures whose tasks that has ended.
    pub fn take_in_changes_of_team(&mut self, world: &WorldState) -> Vec<Id> {
        let minds = self.world.query_mut::<MindMut>().into_iter().map(|mind| (mind.intent.id, mind));
        minds.filter_map(|(id, mind)| mind.take_in_changes_of_team(world).then_some(id)).collect()
    }

    /// Tells every mind that the table of species has changed. That calls off the abilities that they ask for, whose
    /// numbers may be others now.
    pub fn take_in_new_species(&mut self) {
        for mind in self.world.query_mut::<MindMut>() {
            if mind.intent.ability.take().is_some() {
                mind.intent.fire = None;
            }
            mind.forget_appraisals();
        }
    }

    /// Tells every mind that the terrain has been replaced. Routes get a revision that no terrain is at.
    pub fn take_in_new_terrain(&mut self) {
        for mind in self.world.query_mut::<MindMut>() {
            mind.walk.path.revision = u64::MAX;
            mind.forget_appraisals();
        }
    }

    /// Gives goal kinds their new numbers, and drops any goal whose kind has none.
    pub fn renumber_kinds(&mut self, renumber: impl Fn(KindId) -> Option<KindId>) {
        for mind in self.world.query_mut::<MindMut>() {
            mind.renumber_kinds(&renumber);
        }
    }

    /// Lets every mind think, in any order and on any thread.
    pub fn think(&mut self, context: &TickContext) {
        let count: usize = self.world.len() as usize;
        self.outboxes.resize_with(count.div_ceil(parallel::BATCH), Outbox::default);
        let batches = self.world.query_mut::<MindMut>().into_iter_batched(parallel::BATCH as u32);
        parallel::for_each_batch(count, batches.zip(&mut self.outboxes).enumerate(), |(nth, (batch, outbox))| {
            outbox.notices.clear();
            outbox.public_states.clear();
            for (position, mind) in ((nth * parallel::BATCH) as u32..).zip(batch) {
                if !mind.sleep.goes_on(context.world) {
                    outbox.sender = position;
                    think(mind, context, outbox);
                }
            }
        });
    }

    /// Shows each creature's new public state to the others.
    pub fn publish(&self, world: &mut WorldState) {
        let rows = &mut world.rows[..];
        for outbox in &self.outboxes {
            for (row, state) in &outbox.public_states {
                rows[*row as usize].public = *state;
            }
        }
    }

    /// Visits this tick's notices in the order of the minds, each with its sender's position and intent.
    pub fn for_each_notice(&mut self, mut visit: impl FnMut(u32, &mut IntentState, Notice)) {
        let Some(mut intents) = self.archetype().and_then(|all| all.get::<&mut IntentState>()) else { return };
        for &(position, notice) in self.outboxes.iter().flat_map(|outbox| &outbox.notices) {
            visit(position, &mut intents[position as usize], notice);
        }
    }

    /// Finds routes for the minds at these positions.
    pub fn find_routes(
        &mut self,
        queue: &mut PathQueue,
        positions: &mut [u32],
        world: &WorldState,
        terrain: &dyn Terrain,
    ) {
        if let Some(all) = self.archetype()
            && let (Some(mut walks), Some(intents)) = (all.get::<&mut Walk>(), all.get::<&IntentState>())
        {
            let body = |position: u32| &world.rows[intents[position as usize].id.row()];
            queue.serve(positions, &mut walks, body, world, terrain);
        }
    }

    /// Takes the creatures off their links whose traversal the game has not ended in time. Then lets each `waiting`
    /// creature onto its link, if it is its turn.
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
                intent.takes_link = true;
                intent.velocity = Vec2::ZERO;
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

    /// Borrows some components of one mind, and wakes that mind.
    fn query_mut<Q: hecs::Query>(&mut self, id: Id) -> Q::Item<'_> {
        let entity = self.entities[id.row()];
        self.world.query_one_mut::<&mut Sleep>(entity).expect("a body has a mind").until = 0;
        self.world.query_one_mut::<Q>(entity).expect("a body has a mind")
    }

    fn archetype(&self) -> Option<&Archetype> {
        self.world.archetypes().find(|archetype| archetype.has::<IntentState>())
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
        Self { world, entities, outboxes: Vec::new() }
    }
}
