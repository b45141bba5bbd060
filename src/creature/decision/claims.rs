//! Claims, so that only one creature of a team goes for each item.

use crate::base::Id;
use crate::creature::perception::Situation;
use crate::creature::snapshot::Snapshot;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub bidder: Id,
    pub item: Id,
}

/// Who of the creature's team holds the claim.
pub(super) fn claimant(me: &Situation, item: Id) -> Option<Id> {
    me.snapshot.items.get(&item)?.claimant(me.body.team)
}

/// A claim lasts while its holder goes on bidding. A free item goes to the nearest bidder of each team.
pub(crate) fn settle_claims(snapshot: &mut Snapshot, bids: &mut [Bid]) {
    let Snapshot { items, rows, .. } = snapshot;
    bids.sort_unstable_by_key(|bid| bid.bidder);
    for (id, item) in items.iter_mut() {
        let bid_of = |holder: &Id| bids.binary_search_by_key(holder, |bid| bid.bidder).ok().map(|nth| bids[nth].item);
        item.claims.retain(|(_, holder)| bid_of(holder) == Some(*id));
    }
    let distance = |bid: &Bid| rows[bid.item.slot()].at.distance(rows[bid.bidder.slot()].at);
    bids.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.bidder.cmp(&b.bidder)));
    for Bid { bidder, item } in bids {
        let team = rows[bidder.slot()].team;
        if let Some(item) = items.get_mut(item).filter(|item| item.claimant(team).is_none()) {
            item.claims.push((team, *bidder));
        }
    }
}
