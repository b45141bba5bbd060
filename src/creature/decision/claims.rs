//! Claims, so that only one creature of a team sets out for each item, and for each friend who needs help.

use crate::base::{Id, Team};
use crate::creature::perception::Situation;
use crate::creature::world::WorldState;

/// A creature's wish to get or keep the claim to an item or a friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid {
    pub bidder: Id,
    pub subject: Id,
}

impl Situation<'_> {
    /// Whether another member of the creature's team has set out for an item, or to use an ability on a friend.
    pub fn is_claimed_by_another(&self, subject: Id) -> bool {
        self.claimant(subject).is_some_and(|holder| holder != self.id())
    }

    /// The member of the creature's team that holds the claim to an item or a friend.
    #[cold]
    pub(super) fn claimant(&self, subject: Id) -> Option<Id> {
        self.world.claims.get(&(subject, self.body.team)).copied()
    }
}

/// Keeps each claim whose holder still bids for it, and gives each free subject to the nearest bidder of each team.
pub(crate) fn settle_claims(world: &mut WorldState, bids: &mut [Bid]) {
    let WorldState { claims, rows, .. } = world;
    bids.sort_unstable();
    claims.retain(|&(subject, team), &bidder| {
        bids.binary_search(&Bid { bidder, subject }).is_ok() && rows[bidder.row()].team == team
    });
    let distance = |bid: &Bid| rows[bid.subject.row()].at.distance(rows[bid.bidder.row()].at);
    bids.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.bidder.cmp(&b.bidder)));
    for bid in bids {
        claims.entry((bid.subject, rows[bid.bidder.row()].team)).or_insert(bid.bidder);
    }
}

impl WorldState {
    /// The teams that have a claim to an item or a body, each with the member that holds it.
    pub fn claims_to(&self, subject: Id) -> Vec<(Team, Id)> {
        let all: &[((Id, Team), Id)] = self.claims.as_slice();
        let from_the_first = all[all.partition_point(|((each, _), _)| *each < subject)..].iter();
        from_the_first.map_while(|&((each, team), holder)| (each == subject).then_some((team, holder))).collect()
    }

    /// Puts back what [`claims_to`](Self::claims_to) gave.
    pub fn add_claims(&mut self, subject: Id, claims: Vec<(Team, Id)>) {
        for (team, holder) in claims {
            self.claims.insert((subject, team), holder);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Body, ItemKind};

    #[test]
    fn two_who_are_each_nearer_to_the_item_that_the_other_wants_do_not_swap_for_ever() {
        for (start, delay) in (0..6).flat_map(|start| (0..12).map(move |delay| (start, delay))) {
            let mut scene = Scene::new(r#""ant": (goals: {"get_item": ()})"#);
            let body = |x: f32, health: f32| Body::at([x, 20.0]).with_health(health);
            let ants = [10.0, 16.0].map(|x| {
                let ant = scene.add("ant", 0, [x, 20.0]);
                scene.ai.set_body(ant, body(x, 95.0)).unwrap();
                ant
            });
            scene.run(start);
            scene.ai.add_item("tonic", ItemKind::Boost, [12.0, 20.0]).unwrap();
            scene.ai.add_item("herb", ItemKind::Heal, [14.0, 20.0]).unwrap();
            scene.run(delay);
            scene.ai.set_body(ants[0], body(10.0, 20.0)).unwrap();
            scene.ai.report_damage(ants[0], 75.0, None).unwrap();
            scene.run(60);
            assert_eq!(ants.map(|ant| scene.ai.goal(ant).unwrap()), ["get_item"; 2], "{start}, {delay}");
        }
    }
}
