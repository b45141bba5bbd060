//! Dashes and knock-backs. The body is kept out of walls and other bodies, and its mind waits meanwhile.

use super::Arena;
use super::activation::{ForcedMove, Impact};
use super::fighter::Fighter;
use crate::base::{Id, TickClock};
use crate::bestiary::AbilityEffect;
use crate::terrain::Link;
use glam::Vec2;

/// The speed of a body that is knocked back, in cells a second.
const KNOCKBACK_SPEED: f32 = 14.0;
/// A dash ends when it is this many cells from its target.
const ARRIVED: f32 = 0.15;
/// A dash that ends within this many cells of its target still strikes it.
const GRAZING: f32 = 1.0;
/// A dash may take this many times as long as a straight line would.
const DETOUR: f32 = 1.3;
/// The extra seconds that a dash may take, on top of `DETOUR`.
const BRAKING: f32 = 0.2;

impl Arena {
    pub(super) fn dash(&mut self, then: Impact, speed: f32, clock: TickClock) {
        let Some(user) = self.fighter(then.activation.by) else { return };
        let until = clock.after(DETOUR * user.at.xy.distance(then.at.xy) / speed + BRAKING);
        let leap: Option<Link> = self.leap(user, &then, speed);
        if self.start_forced_move(user.id, ForcedMove { to: then.at.xy, speed, until, then: Some(then), leap }) {
            self.announce(then.activation.by, then.activation.by, &AbilityEffect::Dash { speed });
        }
    }

    /// The jump with which a dash gets to a target that it cannot run to.
    fn leap(&self, user: &Fighter, then: &Impact, speed: f32) -> Option<Link> {
        /// The least time of a leap, as a share of that of a plain jump.
        const QUICKEST: f32 = 0.6;
        let width: f32 = then.target.and_then(|id| self.fighter(id)).map_or(0.0, Fighter::radius);
        let short_by = |cells: f32| then.at.with_xy(then.at.xy.move_towards(user.at.xy, cells));
        let navigator = Some(self.navigator(user)).filter(|it| !it.can_move(user.at, short_by(width)))?;
        let jump: Link = navigator.leap(user.at, short_by(width + user.radius))?;
        let seconds: f32 = (jump.from.distance(jump.to) / speed).max(QUICKEST * jump.seconds(speed));
        Some(jump.with_duration(seconds))
    }

    pub(super) fn knock_back(&mut self, id: Id, from: Vec2, distance: f32, clock: TickClock) {
        let Some(body) = self.fighter(id) else { return };
        let to = body.at.xy + (body.at.xy - from).normalize_or(-body.facing) * distance;
        self.start_forced_move(
            id,
            ForcedMove {
                to,
                speed: KNOCKBACK_SPEED,
                until: clock.after(distance / KNOCKBACK_SPEED) + 2,
                then: None,
                leap: None,
            },
        );
    }

    /// Starts a dash or a knock-back, and returns whether it did. A turret, or a body on a link or in a leap, cannot be moved.
    fn start_forced_move(&mut self, id: Id, forced_move: ForcedMove) -> bool {
        let body = self.world.fighters.get_mut(id).filter(|body| self.species[body.species_row()].def.speed > 0.0);
        let Some(body) = body.filter(|it| self.ai.link(id).is_none() && it.progress == 0.0) else { return false };
        body.is_forced_to_move = true;
        body.still_until = 0;
        self.world.forced_moves.insert(id, forced_move);
        true
    }

    pub(super) fn run_forced_moves(&mut self, clock: TickClock) {
        let mut forced_moves = std::mem::take(&mut self.world.forced_moves);
        forced_moves.retain(|id, forced_move| {
            if let Some((leap, body)) = forced_move.leap.as_ref().zip(self.world.fighters.get_mut(*id)) {
                body.wanted = Vec2::ZERO;
                if !body.follow(leap, forced_move.speed, clock) {
                    return true;
                }
                forced_move.leap = None;
                forced_move.until = clock.after(BRAKING);
            }
            let Some(body) = self.fighter(*id) else { return false };
            let target = forced_move.then.and_then(|then| self.fighter(then.target?)).filter(|target| target.id != *id);
            forced_move.to = target.map_or(forced_move.to, |target| target.at.xy);
            let (way, distance) = (forced_move.to - body.at.xy).normalize_and_length();
            let gap = distance - target.map_or(0.0, |target| target.radius + body.radius);
            let goes_on = gap > ARRIVED && clock.now < forced_move.until;
            let wanted = if goes_on { way * forced_move.speed.min(gap * clock.rate) } else { Vec2::ZERO };
            let wanted = self.clear_of_bodies(body, wanted, clock);
            if let Some(then) = forced_move.then.filter(|_| !goes_on) {
                let struck = target.filter(|_| gap <= GRAZING);
                let (target, at) = (struck.map(|it| it.id), struck.map_or(body.at, |it| it.at));
                let arrival = Impact { target, at, from: body.at.xy, ..then };
                self.world.buffers.impacts.push(arrival);
            }
            self.world.buffers.longest_step = self.world.buffers.longest_step.max(wanted.length() / clock.rate);
            if let Some(body) = self.world.fighters.get_mut(*id) {
                body.wanted = wanted;
                body.is_forced_to_move = goes_on;
            }
            goes_on
        });
        self.world.forced_moves = forced_moves;
    }
}
