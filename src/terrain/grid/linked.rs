//! Standing room and routes on a grid, for a body that may take links.

use super::layer::{Layer, Square};
use super::mask::Mask;
use super::routing::Router;
use crate::base::Location;
use crate::terrain::link::{Hop, reachable};
use crate::terrain::{Answer, Corner, Link, Passage, Route, RouteHints};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The way to one link is searched from at most this many places, the likeliest first.
const MAX_TRIES: u8 = 3;

pub(super) struct Linked<'a> {
    pub layer: &'a Layer,
    pub walkable: &'a Mask,
    pub links: &'a [Link],
    pub passage: Passage,
}

#[derive(Clone, Copy)]
struct End {
    at: Vec2,
    island: u32,
}

/// The best way so far to the far end of a hop.
#[derive(Clone)]
struct Way {
    cost: f32,
    /// The hop before, and the walk from that one to this.
    before: usize,
    walk: Vec<Corner>,
    tries: u8,
}

impl Linked<'_> {
    pub fn standing_room(&self) -> Option<Vec2> {
        let (from, to) = (self.passage.from.xy, self.passage.to.xy);
        let start = self.island(from).or_else(|| self.island(self.nearest(from, |_| true)?))?;
        let there = self.island(to).filter(|_| self.walkable.is_clear(to, to, self.half()));
        if there == Some(start) {
            return Some(to);
        }
        let islands = reachable(start, self.hops().iter().map(|hop| (hop.from.island, hop.to.island)));
        let is_reached = |island: u32| islands.contains(&island);
        if there.is_some_and(is_reached) { Some(to) } else { self.nearest(to, is_reached) }
    }

    pub fn route(&self, hints: &RouteHints) -> Route {
        let hops = self.hops();
        if hops.is_empty() {
            return self.walk(self.passage, hints);
        }
        let ends = self.end_at(self.passage.from.xy).zip(self.end_at(self.passage.to.xy));
        ends.map_or_else(Route::none, |(start, goal)| self.search(&hops, start, goal, hints))
    }

    fn half(&self) -> f32 {
        Square::of(self.passage.radius).half
    }

    fn island(&self, point: Vec2) -> Option<u32> {
        self.layer.island(self.layer.node(point))
    }

    fn end_at(&self, at: Vec2) -> Option<End> {
        Some(End { at, island: self.island(at)? })
    }

    fn nearest(&self, to: Vec2, is_wanted: impl Fn(u32) -> bool) -> Option<Vec2> {
        self.layer.nearest(to, self.half(), is_wanted)
    }

    fn walk(&self, passage: Passage, hints: &RouteHints) -> Route {
        Router { layer: self.layer, walkable: self.walkable, passage, work: 0 }.route(hints)
    }

    fn hops(&self) -> Vec<Hop<End>> {
        let Passage { agent, radius, .. } = self.passage;
        let snap = |Location { xy, .. }: Location| {
            let at = if self.walkable.is_clear(xy, xy, self.half()) { xy } else { self.nearest(xy, |_| true)? };
            self.end_at(at).filter(|_| at.distance(xy) <= radius + Link::SNAP)
        };
        let links = self.links.iter().take_while(|_| agent.takes_links());
        links.filter(|link| agent.can_take(&link.kind)).flat_map(|link| link.hops(snap)).collect()
    }

    /// Lazy A* over the hops: a walk between two is searched only once its straight line could improve on the best.
    fn search(&self, hops: &[Hop<End>], start: End, goal: End, hints: &RouteHints) -> Route {
        let (last, first, hints) = (hops.len(), hops.len() + 1, RouteHints { budget: u32::MAX, ..*hints });
        let entry = |nth: usize| hops.get(nth).map_or((goal, 0.0), |hop| (hop.from, hop.cost));
        let exit = |nth: usize| hops.get(nth).map_or(if nth == first { start } else { goal }, |hop| hop.to);
        let least = |from: usize, to: usize| exit(from).at.distance(entry(to).0.at) + entry(to).1;
        let mut ways = vec![Way { cost: f32::MAX, before: first, walk: Vec::new(), tries: 0 }; first + 1];
        let (mut open, mut improved, mut work) = (BinaryHeap::new(), Some(first), 0_u32);
        ways[first].cost = 0.0;
        loop {
            if let Some(from) = improved.take() {
                let estimate = |to: usize| ways[from].cost + least(from, to) + exit(to).at.distance(goal.at);
                let connected = (0..=last).filter(|to| entry(*to).0.island == exit(from).island);
                open.extend(connected.map(|to| Reverse((estimate(to).to_bits(), from, to))));
            }
            let Some(Reverse((_, from, to))) = open.pop().filter(|it| f32::from_bits(it.0.0) < ways[last].cost) else {
                break;
            };
            if ways[from].cost + least(from, to) >= ways[to].cost || ways[to].tries == MAX_TRIES {
                continue;
            }
            ways[to].tries += u8::from(to != last);
            let (a, b) = (exit(from).at, entry(to).0.at);
            let walk = self.walk(Passage { from: a.into(), to: b.into(), ..self.passage }, &hints);
            work = work.saturating_add(walk.work);
            let length: f32 = walk.corners.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum();
            let cost = ways[from].cost + length.max(a.distance(b)) + entry(to).1;
            if walk.answer == Answer::Found && cost < ways[to].cost {
                ways[to] = Way { cost, before: from, walk: walk.corners, tries: ways[to].tries };
                improved = (to != last).then_some(to);
            }
        }
        if ways[last].cost == f32::MAX {
            return Route::none().costing(work);
        }
        let (mut corners, mut nth) = (Vec::new(), last);
        while nth != first {
            let mut walk = std::mem::take(&mut ways[nth].walk);
            if let Some((hop, end)) = hops.get(nth).zip(walk.last_mut()) {
                end.link = Some(hop.kind.clone());
                walk.push(Corner::at(hop.to.at));
            }
            corners.extend(walk.into_iter().rev());
            nth = ways[nth].before;
        }
        corners.reverse();
        Route::new(Answer::Found, corners).costing(work)
    }
}
