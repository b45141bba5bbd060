//! Which friends and items a creature keeps in mind: the few that would make the best goals.

use super::goal::Goal;
use super::scoring::{appeal, utility};
use crate::bestiary::Side;
use crate::creature::goal_key::{KindId, Source};
use crate::creature::perception::{Appraiser, Contact, ContactKind, ContactRecord, MAX_OTHERS, Memory, Situation};
use crate::creature::world::{BodyState, Relation};
use arrayvec::ArrayVec;

/// The best friends and items that a look has found so far, each with its score. The best comes first.
#[derive(Default)]
pub(crate) struct Attention(ArrayVec<(f32, Memory), { MAX_OTHERS + 1 }>);

impl Attention {
    pub fn chosen(&self) -> ArrayVec<Memory, { MAX_OTHERS + 1 }> {
        self.0.iter().map(|(_, memory)| *memory).collect()
    }

    /// Scores the friends or the items in sight as goals of one kind.
    pub(super) fn browse(&mut self, me: &Situation, kind: KindId, wanted: ContactKind) {
        let appraiser = Appraiser::new(me, Side::Friend);
        let is_free =
            |thing: &BodyState| thing.id != me.id() && (thing.is_body() || !me.is_claimed_by_another(thing.id));
        for known in me.known.others.iter().filter(|known| known.memory.kind == wanted) {
            let thing: &BodyState = &me.world.rows[known.memory.id.row()];
            if is_free(thing) && thing.at.distance(me.at) <= me.species.give_up {
                self.consider(me, kind, &Contact::new(known, me.world));
            }
        }
        let mut visit = |thing: &BodyState| {
            let is_new: bool = me.known.others.iter().all(|known| known.memory.id != thing.id);
            if is_new && is_free(thing) && me.is_in_view(thing.at) {
                let mut record = ContactRecord::new(Memory::of(thing, wanted, me.now()));
                appraiser.appraise(&mut record);
                self.consider(me, kind, &Contact::new(&record, me.world));
            }
            is_free(thing)
        };
        let sight: f32 = me.species.def.sight;
        if wanted == ContactKind::Item {
            me.look_over(&me.world.indexes.items, sight, |_, item| visit(&me.world.rows[item.row()]));
        } else {
            for team in me.world.teams(me.body.team, Relation::Allied) {
                me.look_over(&team.members, sight, |_, row| visit(&me.world.rows[*row as usize]));
            }
        }
    }

    fn consider(&mut self, me: &Situation, kind: KindId, contact: &Contact) {
        let goal = Goal::new(me, kind, Source::Reaction, Some(contact));
        let kind = me.context.kinds.get(kind);
        let score: f32 =
            if goal.current { f32::MAX } else { utility(me, kind, &goal, appeal(me, kind, &goal, None), None) };
        let place: usize = self.0.iter().take_while(|(other, _)| *other >= score).count();
        let can_get_at_it = || contact.kind() == ContactKind::Friend || me.can_reach(contact.location());
        if score > 0.0
            && place < MAX_OTHERS
            && self.0.iter().all(|(_, other)| other.id != contact.id())
            && (goal.current || (me.notices(contact.location()) && can_get_at_it()))
        {
            self.0.insert(place, (score, contact.record.memory));
            self.0.truncate(MAX_OTHERS);
        }
    }
}
