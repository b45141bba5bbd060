//! Takes bodies along links. Every kind is performed alike: at walking speed, rising or falling on the half of the way
//! that is nearer to the lower end.

use super::Arena;
use crate::base::{Id, Location, TickClock};
use crate::terrain::Link;

/// A body falls this many times as fast as it climbs.
const FALLING: f32 = 2.0;

impl Arena {
    pub(super) fn perform_links(&mut self, clock: TickClock) {
        let on_links: Vec<Id> = self.ai.world.traversals.keys().copied().collect();
        for id in on_links {
            let Some((link, fighter)) = self.ai.link(id).zip(self.world.fighters.get_mut(id)) else { continue };
            let speed = self.species[fighter.species_row()].def.speed * fighter.speed_factor();
            let next = along(link, fighter.at, speed / clock.rate);
            let is_there = next.xy == link.to.xy && next.gap_to(0.0, link.to, 0.0) == 0.0;
            fighter.velocity = (next.xy - fighter.at.xy) * clock.rate;
            fighter.at = if is_there { self.world.ground.settle(next) } else { next };
            _ = self.ai.set_body(id, fighter.body());
            if is_there {
                self.ai.end_link(id).expect("a fighter has a mind");
            }
        }
    }
}

fn along(&Link { from, to, .. }: &Link, at: Location, step: f32) -> Location {
    let ahead = at.xy.move_towards(to.xy, step);
    let Some((height, wanted)) = at.height().zip(to.height()) else { return ahead.into() };
    let is_past_half = ahead.distance(to.xy) <= from.xy.distance(to.xy) / 2.0;
    if height < wanted {
        Location::new(if is_past_half { at.xy } else { ahead }, wanted.min(height + step))
    } else {
        Location::new(ahead, if is_past_half { wanted.max(height - FALLING * step) } else { height })
    }
}
