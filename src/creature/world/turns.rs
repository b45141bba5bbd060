//! Turns at attacking a body that has a `max_attackers`. Games know these as attack tokens.

use super::body::BodyState;
use super::parameters::TURNS;
use super::state::WorldState;
use crate::base::{Id, TickClock};

/// Who may attack one body, and who waits to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turns {
    pub holders: Vec<Turn>,
    /// The creatures that wait for a turn. The one that has waited longest comes first.
    pub queue: Vec<Id>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub attacker: Id,
    /// From this tick on the attacker starts no attack, if anyone waits.
    pub ends: u32,
    /// The tick on which the cooldown of the attacker's last attack is over, if it has made one.
    pub held_until: Option<u32>,
}

/// A creature's wish to get or keep a turn at attacking a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TurnRequest {
    pub target: Id,
    pub attacker: Id,
    /// Whether the creature's intent asks for an attack on this tick.
    pub is_attacking: bool,
}

impl Turns {
    /// Ends the turns that are over, and gives the free ones to those who have waited longest. `requests` are those for
    /// this body, sorted.
    fn settle(&mut self, requests: &[TurnRequest], most: usize, is_alive: impl Fn(Id) -> bool, clock: TickClock) {
        let position = |id: Id| requests.binary_search_by_key(&id, |it| it.attacker).ok();
        self.queue.retain(|id| position(*id).is_some());
        let mut is_placed: Vec<bool> = vec![false; requests.len()];
        let placed = self.holders.iter().map(|turn| turn.attacker).chain(self.queue.iter().copied());
        for nth in placed.filter_map(position) {
            is_placed[nth] = true;
        }
        let newcomers = requests.iter().zip(is_placed).filter(|(_, is_placed)| !is_placed);
        self.queue.extend(newcomers.map(|(request, _)| request.attacker));

        let is_wanted_by_others: bool = !self.queue.is_empty() || self.holders.len() > most;
        self.holders.retain(|turn| {
            let request: Option<&TurnRequest> = position(turn.attacker).map(|nth| &requests[nth]);
            let goes_on: bool =
                request.is_some_and(|it| it.is_attacking || clock.now < turn.ends || !is_wanted_by_others);
            let is_kept: bool =
                goes_on || (is_alive(turn.attacker) && turn.held_until.is_some_and(|tick| clock.now < tick));
            if !is_kept && request.is_some() {
                self.queue.push(turn.attacker);
            }
            is_kept
        });
        let free: usize = most.saturating_sub(self.holders.len()).min(self.queue.len());
        let ends: u32 = clock.after(TURNS.approach);
        self.holders.extend(self.queue.drain(..free).map(|attacker| Turn { attacker, ends, held_until: None }));
    }
}

impl WorldState {
    /// Whether a creature may start an attack on a body now.
    #[inline]
    pub fn has_turn(&self, attacker: Id, target: &BodyState) -> bool {
        let Some(most) = target.max_attackers else { return true };
        self.turns.get(&target.id).is_some_and(|turns| {
            let mut holders = turns.holders.iter().take(most.into());
            holders.any(|turn| turn.attacker == attacker && (self.clock.now < turn.ends || turns.queue.is_empty()))
        })
    }

    /// Whether all turns at attacking a body are taken, and a creature cannot use one.
    #[inline]
    pub fn must_queue(&self, attacker: Id, target: &BodyState) -> bool {
        target.max_attackers.is_some_and(|most| self.are_turns_taken(attacker, target, most))
    }

    /// Whether `most` turns at a body are taken, and none that can be used is an attacker's own.
    #[cold]
    fn are_turns_taken(&self, attacker: Id, target: &BodyState, most: u16) -> bool {
        let taken: usize = self.turns.get(&target.id).map_or(0, |turns| turns.holders.len());
        taken >= most.into() && !self.has_turn(attacker, target)
    }

    /// Lets an attacker keep its turn for the `seconds` of an attack that has begun.
    pub(super) fn use_turn(&mut self, attacker: Id, target: Id, seconds: f32, began: TickClock) {
        let holders = self.turns.get_mut(&target).map(|turns| &mut turns.holders);
        if let Some(turn) = holders.and_then(|holders| holders.iter_mut().find(|turn| turn.attacker == attacker)) {
            if turn.held_until.is_none() {
                turn.ends = began.after(TURNS.length);
            }
            turn.held_until = turn.held_until.max(Some(began.after(seconds)));
        }
    }

    /// Ends and hands out the turns at every body, by this tick's requests.
    pub fn settle_turns(&mut self, requests: &mut [TurnRequest]) {
        requests.sort_unstable();
        let mut all = std::mem::take(&mut self.turns);
        for request in requests.iter() {
            all.entry(request.target).or_default();
        }
        for (target, turns) in &mut all {
            let from_the_first: &[TurnRequest] = &requests[requests.partition_point(|it| it.target < *target)..];
            let own: &[TurnRequest] = &from_the_first[..from_the_first.partition_point(|it| it.target == *target)];
            match self.get(*target).and_then(|body| body.max_attackers) {
                Some(most) => turns.settle(own, most.into(), |id| self.get(id).is_some(), self.clock),
                None => *turns = Turns::default(),
            }
        }
        all.retain(|_, turns| !turns.holders.is_empty() || !turns.queue.is_empty());
        self.turns = all;
    }
}
