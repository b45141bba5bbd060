//! Formation slots: a reachable place for each member of a group, paired with the members so that their paths do not
//! cross.

use super::reservations::ReservedGround;
use crate::base::plane::{direction, in_disc};
use crate::base::{Id, Location, Team, sort_by_number};
use crate::creature::locomotion::WayCosts;
use crate::creature::world::{BodyState, WorldState};
use crate::script::Formation;
use crate::terrain::positions::{SPACING, SearchControlFlow, SpotSearch, find_cover};
use crate::terrain::{Navigator, Terrain};
use glam::Vec2;
use rand_pcg::Pcg32;
use std::cell::Cell;

/// In a pack, slots lie up to this many radii off their lattice.
const LOOSENESS: f32 = 0.25;
/// The penalty on a slot beside a wall or in a doorway, in cells of distance.
const CRAMPED: f32 = 0.75;
/// The largest group whose paths are uncrossed exactly, which takes quadratic time.
const UNCROSSED: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum SlotLayout<'a> {
    Formation(Formation),
    /// A line from the destination to here.
    LineTo(Vec2),
    HiddenFrom(Location),
    /// The spots that a position query has found.
    Given(&'a [Location]),
}

/// The members of a group and their formation slots, at matching indices. The lists are reused, to avoid allocating.
#[derive(Clone, Debug, Default)]
pub(super) struct FormationSlots {
    members: Vec<(Location, Id)>,
    slots: Vec<Location>,
    crowd_edge: SpotsAroundCrowd,
    /// The number of spots that the last arrangement looked at.
    pub work: u32,
}

/// The nearest free spots around a destination that is taken. Orders that go into the heart of the same crowd on one tick
/// use them up in turn, and do not each search through the whole crowd.
#[derive(Clone, Debug, Default)]
struct SpotsAroundCrowd {
    rally: Option<CrowdCacheKey>,
    free: Vec<Location>,
}

/// The tick, destination and kind of body that a [`SpotsAroundCrowd`] was found for. It is of no use on a later tick, so it is
/// never saved.
#[derive(Clone, Copy, Debug, PartialEq)]
struct CrowdCacheKey {
    tick: u32,
    at: Location,
    team: Team,
    species: u16,
}

impl FormationSlots {
    pub fn assigned(&self) -> impl Iterator<Item = (Id, Location)> {
        self.members.iter().zip(&self.slots).map(|((_, id), slot)| (*id, *slot))
    }

    /// Gives each body a slot. Returns whether `to` is within reach, or `None` if there is no ground at all.
    pub fn arrange<'a>(
        &mut self,
        bodies: impl Iterator<Item = &'a BodyState>,
        to: Location,
        layout: SlotLayout,
        occupancy: &ReservedGround,
        terrain: &dyn Terrain,
    ) -> Option<bool> {
        let Self { members, slots, crowd_edge, work } = self;
        let work: &Cell<u32> = Cell::from_mut(work);
        work.set(0);
        let world = occupancy.world;
        members.clear();
        slots.clear();
        members.extend(bodies.map(|body| (body.at, body.id)));
        let bodies = || members.iter().map(|(_, id)| &world.rows[id.row()]);
        let def = |body: &BodyState| &world.species(body).def;
        let widest = bodies().max_by(|a, b| world.species(a).cmp_bulk(world.species(b)))?;
        let navigator = Navigator { terrain, agent: &world.species(widest).agent };
        let radius: f32 = navigator.radius();
        let sight: f32 = bodies().fold(f32::MAX, |least, body| def(body).sight.min(least));
        let count: usize = members.len();
        let middle: Location = Location::centre(members.iter().map(|(at, _)| *at));

        let nearest = nearest_room(members, to, navigator, occupancy)?;
        let is_taken = &|point: Location| {
            work.update(|spots| spots + 1);
            occupancy.is_taken(point, radius)
        };
        let mut spots =
            SpotSearch { navigator, start: nearest, spacing: SPACING * radius, cramped_cost: CRAMPED, is_taken };
        if matches!(layout, SlotLayout::Formation(_)) && is_taken(nearest) {
            let rally =
                CrowdCacheKey { tick: world.clock.now, at: nearest, team: occupancy.team, species: widest.species };
            spots.start = crowd_edge.facing(middle, rally, &spots);
        }
        let ahead = (spots.start.xy - middle.xy).normalize_or(Vec2::X);
        match layout {
            SlotLayout::HiddenFrom(zone) => find_cover(&spots, zone, sight, count, slots),
            SlotLayout::Given(given) => slots.extend(given.iter().filter(|spot| !is_taken(**spot)).take(count)),
            _ if count == 1 => slots.push(spots.start),
            SlotLayout::Formation(Formation::Pack | Formation::Flock) => {
                spots.take(count, slots);
                loosen(&spots, slots);
            }
            layout => {
                let ideal =
                    (0..count).map(|nth| spots.start.xy + offset(layout, nth, count, spots.spacing, ahead, to.xy));
                let free = |point: Vec2| {
                    let wanted = navigator.walk(spots.start, point.into()).unwrap_or(spots.start.with_xy(point));
                    navigator
                        .standing_room(spots.start, wanted)
                        .filter(|room| room.xy == point && room.floor_gap(wanted) == 0.0 && !is_taken(*room))
                };
                slots.extend(ideal.filter_map(free));
            }
        }
        fill(&spots, count, slots);
        if matches!(layout, SlotLayout::Formation(Formation::Column | Formation::Wedge | Formation::Block)) {
            pair_by_toughness(members, slots, ahead, world);
        } else {
            pair(members, slots, ahead, true);
            uncross(members, slots);
        }
        Some(navigator.reaches(nearest, to))
    }
}

/// The standing room nearest to `to` that any member could reach, if it were as wide as the widest. Flyers among
/// walkers stay with those.
fn nearest_room(
    members: &[(Location, Id)],
    to: Location,
    widest: Navigator,
    occupancy: &ReservedGround,
) -> Option<Location> {
    let ReservedGround { world, minds, .. } = *occupancy;
    let mut best: Option<Location> = None;
    let mut last: Option<Location> = None;
    for (at, id) in members {
        let body: &BodyState = &world.rows[id.row()];
        if body.flies && widest.agent.flies().is_none() {
            continue;
        }
        let agent = &world.species(body).agent.sized_as(widest.agent);
        let costs = WayCosts {
            navigator: Navigator { agent, ..widest },
            ..WayCosts::when_sent(world, minds, body, widest.terrain)
        };
        // Looking for room that is out of reach is costly, and one who can get to the last answer would find the same.
        if last.is_none_or(|last| costs.standing_room(*at, last) != Some(last)) {
            last = costs.standing_room(*at, to);
            best = best.into_iter().chain(last).min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        }
        if best.is_some_and(|best| widest.reaches(best, to)) {
            break;
        }
    }
    best
}

impl SpotsAroundCrowd {
    /// Among the free spots that are about as near to the destination as any, picks the one on the side that a group
    /// comes from.
    fn facing(&mut self, from: Location, rally: CrowdCacheKey, spots: &SpotSearch) -> Location {
        if !self.serves(rally, spots) {
            self.free.clear();
        }
        sort_by_number(&mut self.free, |spot| -spot.distance(from));
        while self.free.pop_if(|spot| (spots.is_taken)(*spot)).is_some() {}
        if self.free.is_empty() {
            self.rally = Some(rally);
            let mut nearest = None;
            spots.visit(|point, walked| {
                self.free.push(point);
                if walked < *nearest.get_or_insert(walked) + spots.spacing / 2.0 {
                    SearchControlFlow::Spread
                } else {
                    SearchControlFlow::Stop
                }
            });
        }
        self.free.iter().copied().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(spots.start)
    }

    /// Whether the spots were found for a destination that lies well inside the same crowd.
    fn serves(&self, rally: CrowdCacheKey, spots: &SpotSearch) -> bool {
        let Some((old, edge)) = self.rally.zip(self.free.first()) else { return false };
        CrowdCacheKey { at: rally.at, ..old } == rally
            && old.at.distance(rally.at) <= old.at.distance(*edge) / 2.0
            && spots.navigator.can_move(old.at, rally.at)
    }
}

/// Moves slots off their lattice. The same destination gives the same slots, so a pack that is sent there again stays.
fn loosen(spots: &SpotSearch, slots: &mut [Location]) {
    let mut rng = Pcg32::new(spots.start.xy.x.to_bits().into(), spots.start.xy.y.to_bits().into());
    for slot in slots {
        let loose = slot.xy + in_disc(&mut rng) * LOOSENESS * spots.navigator.radius();
        *slot = spots.navigator.walk(*slot, loose.into()).filter(|loose| !(spots.is_taken)(*loose)).unwrap_or(*slot);
    }
}

/// Where the `nth` of `count` stands in a formation, from its middle or its point.
pub(super) fn offset(layout: SlotLayout, nth: usize, count: usize, spacing: f32, ahead: Vec2, to: Vec2) -> Vec2 {
    let nth_f = nth as f32;
    let count_f = count as f32;
    let from_middle = (nth_f - (count_f - 1.0) / 2.0) * spacing;
    match layout {
        SlotLayout::LineTo(end) => {
            // Members that do not fit on the line form further ranks behind it.
            let (along, length) = (end - to).normalize_and_length();
            let files = ((length / spacing) as usize + 1).min(count);
            let behind = along.perp() * if along.perp().dot(ahead) > 0.0 { -spacing } else { spacing };
            along * length * (nth % files) as f32 / (files - 1).max(1) as f32 + behind * (nth / files) as f32
        }
        SlotLayout::Formation(Formation::Column) => ahead * from_middle,
        SlotLayout::Formation(Formation::Wedge) => {
            let side = if nth.is_multiple_of(2) { ahead.perp() } else { -ahead.perp() };
            (side - ahead) * spacing * nth.div_ceil(2) as f32 * std::f32::consts::FRAC_1_SQRT_2
        }
        SlotLayout::Formation(Formation::Ring) => {
            use std::f32::consts::TAU;
            ahead.rotate(direction(TAU * nth_f / count_f)) * spacing * (count_f / TAU).max(1.0)
        }
        SlotLayout::Formation(Formation::Block) => {
            ahead.rotate(in_ranks(nth, count, count_f.sqrt().ceil() as usize)) * spacing
        }
        _ => ahead.perp() * from_middle,
    }
}

/// How many places the `nth` of `count` members stands ahead of their middle and to its left, in ranks of `files`
/// members.
pub(super) fn in_ranks(nth: usize, count: usize, files: usize) -> Vec2 {
    let rank = nth / files;
    let ranks = count.div_ceil(files);
    let abreast = files.min(count - rank * files);
    Vec2::new((ranks - 1) as f32 / 2.0 - rank as f32, (nth % files) as f32 - (abreast - 1) as f32 / 2.0)
}

/// Pairs members with slots so that the species with the most health gets the slots in front.
pub(super) fn pair_by_toughness(
    members: &mut [(Location, Id)],
    mut slots: &mut [Location],
    ahead: Vec2,
    world: &WorldState,
) {
    let health = |(_, id): &(Location, Id)| world.species(&world.rows[id.row()]).def.health;
    sort_by_number(members, |member| -health(member));
    sort_by_number(slots, |slot| -slot.xy.dot(ahead));
    for class in members.chunk_by_mut(|a, b| health(a) == health(b)) {
        let theirs = slots.split_off_mut(..class.len()).unwrap_or_default();
        pair(class, theirs, ahead, true);
        uncross(class, theirs);
    }
}

/// Makes the slots up to `count` with the nearest free spots, and shares them if the ground is too small.
fn fill(spots: &SpotSearch, count: usize, slots: &mut Vec<Location>) {
    let planned = slots.len();
    if planned < count {
        spots.visit(|point, _| {
            if slots[..planned].iter().all(|slot| slot.distance(point) > 2.0 * spots.navigator.radius()) {
                slots.push(point);
            }
            if slots.len() < count { SearchControlFlow::Spread } else { SearchControlFlow::Stop }
        });
    }
    for nth in 0..count - slots.len() {
        slots.push(slots.get(nth).copied().unwrap_or(spots.start));
    }
}

/// Pairs members with slots by halving both lists along the same axis, again and again. Members on the left get the
/// slots on the left, and members in front the slots in front.
fn pair(members: &mut [(Location, Id)], slots: &mut [Location], ahead: Vec2, sideways: bool) {
    if members.len() < 2 {
        return;
    }
    let axis = if sideways { ahead.perp() } else { ahead };
    let half = members.len() / 2;
    // The order is total, so the result does not depend on how the standard library selects.
    let by_axis = |&Location { xy: a, .. }: &Location, &Location { xy: b, .. }: &Location| {
        a.dot(axis).total_cmp(&b.dot(axis)).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y))
    };
    members.select_nth_unstable_by(half, |a, b| by_axis(&a.0, &b.0).then(a.1.cmp(&b.1)));
    slots.select_nth_unstable_by(half, by_axis);
    let (near, far) = members.split_at_mut(half);
    let (near_slots, far_slots) = slots.split_at_mut(half);
    pair(near, near_slots, ahead, !sideways);
    pair(far, far_slots, ahead, !sideways);
}

/// Swaps the slots of any two members whose straight paths cross. Each swap shortens the total length, so the swapping
/// ends.
fn uncross(members: &[(Location, Id)], slots: &mut [Location]) {
    const MAX_PASSES: usize = 16;
    let parts = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    for _ in 0..if members.len() <= UNCROSSED { MAX_PASSES } else { 0 } {
        let mut swapped = false;
        for (i, (a, _)) in members.iter().enumerate() {
            for (j, (b, _)) in members[..i].iter().enumerate() {
                if parts(a.xy, slots[i].xy, b.xy, slots[j].xy) && parts(b.xy, slots[j].xy, a.xy, slots[i].xy) {
                    slots.swap(i, j);
                    swapped = true;
                }
            }
        }
        if !swapped {
            break;
        }
    }
}
