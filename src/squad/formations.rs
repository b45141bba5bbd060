//! Formation slots: a reachable place for each member of a group.

use super::crowd_edge::{CrowdKey, SpotsAroundCrowd};
use super::pairing::{pair_by_position, pair_by_toughness};
use super::reservations::ReservedGround;
use crate::base::plane::{direction, in_disc};
use crate::base::{Id, Location};
use crate::creature::locomotion::WayCosts;
use crate::creature::world::BodyState;
use crate::script::Formation;
use crate::terrain::positions::{SPACING, SearchControlFlow, SpotSearch, find_cover};
use crate::terrain::{Navigator, Terrain};
use glam::Vec2;
use rand_pcg::Pcg32;
use std::cell::Cell;

/// In a pack, slots lie up to this many radii off their lattice.
const LOOSENESS: f32 = 0.25;
/// The penalty on a slot beside a wall or in a doorway, in cells of distance.
const CRAMPED_COST: f32 = 0.75;

/// How the slots of a group lie around its destination.
#[derive(Clone, Copy)]
pub(super) enum SlotLayout<'a> {
    Formation(Formation),
    /// A line from the destination to here.
    LineTo(Vec2),
    /// In cover from this place.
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

impl FormationSlots {
    /// Each member with the slot that the last arrangement gave it.
    pub fn assigned(&self) -> impl Iterator<Item = (Id, Location)> {
        self.members.iter().zip(&self.slots).map(|((_, id), slot)| (*id, *slot))
    }

    /// Gives each body a slot. Returns whether `to` is within reach, or `None` if there is no ground at all.
    pub fn arrange<'a>(
        &mut self,
        bodies: impl Iterator<Item = &'a BodyState>,
        to: Location,
        layout: SlotLayout,
        reserved: &ReservedGround,
        terrain: &dyn Terrain,
    ) -> Option<bool> {
        let Self { members, slots, crowd_edge, work } = self;
        let work: &Cell<u32> = Cell::from_mut(work);
        work.set(0);
        let world = reserved.world;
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

        let nearest = nearest_room(members, to, navigator, reserved)?;
        let is_taken = &|point: Location| {
            work.update(|spots| spots + 1);
            reserved.is_taken(point, radius)
        };
        let mut spots =
            SpotSearch { navigator, start: nearest, spacing: SPACING * radius, cramped_cost: CRAMPED_COST, is_taken };
        if matches!(layout, SlotLayout::Formation(_)) && is_taken(nearest) {
            let key = CrowdKey { tick: world.clock.now, at: nearest, team: reserved.team, species: widest.species };
            spots.start = crowd_edge.spot_facing(middle, key, &spots);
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
            pair_by_position(members, slots, ahead);
        }
        Some(navigator.reaches(nearest, to))
    }
}

/// The standing room nearest to `to` that any member could reach, if it were as wide as the widest. Flyers do not count
/// if the widest walks, so that they stay with the walkers.
fn nearest_room(
    members: &[(Location, Id)],
    to: Location,
    widest: Navigator,
    reserved: &ReservedGround,
) -> Option<Location> {
    let ReservedGround { world, minds, .. } = *reserved;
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

/// Moves slots off their lattice. The same destination gives the same slots, so a pack that is sent there again stays.
fn loosen(spots: &SpotSearch, slots: &mut [Location]) {
    let mut rng = Pcg32::new(spots.start.xy.x.to_bits().into(), spots.start.xy.y.to_bits().into());
    for slot in slots {
        let loose = slot.xy + in_disc(&mut rng) * LOOSENESS * spots.navigator.radius();
        *slot = spots.navigator.walk(*slot, loose.into()).filter(|loose| !(spots.is_taken)(*loose)).unwrap_or(*slot);
    }
}

/// Where the `nth` of `count` members stands in a formation that faces `ahead`. The offset is from the tip of a wedge,
/// from `to` for a line between two places, and from the middle of any other formation.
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

/// Adds the nearest free spots until there are `count` slots. If the ground is too small, some slots are used twice.
fn fill(spots: &SpotSearch, count: usize, slots: &mut Vec<Location>) {
    let planned = slots.len();
    if planned < count {
        spots.visit(&mut |point, _| {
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
