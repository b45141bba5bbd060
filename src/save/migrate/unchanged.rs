//! The records that have kept their shape, or nearly.

use crate::creature::snapshot::{AbilityKey, CompiledAbility};
use crate::save::convert::Store;
use crate::save::table::Table;
use crate::save::{v1, v2};
use crate::terrain::Grid;

/// Each lists the fields or variants of version 1. A struct may be followed by the values of fields that are new.
macro_rules! unchanged {
    ($($kind:ident $name:ident $body:tt $(+ $added:tt)?)+) => { $(unchanged!(@$kind $name $body $($added)?);)+ };
    (@struct $name:ident { $($field:ident),+ $(,)? } $({ $($added:ident: $value:expr),+ })?) => {
        impl Store<v2::$name> for v1::$name {
            fn store(&self) -> v2::$name {
                v2::$name { $($field: self.$field.store(),)+ $($($added: $value,)+)? }
            }
        }
    };
    (@enum $name:ident { $($variant:ident $(($($part:ident),+))? $({$($field:ident),+})?),+ $(,)? }) => {
        impl Store<v2::$name> for v1::$name {
            fn store(&self) -> v2::$name {
                match self {
                    $(Self::$variant $(($($part),+))? $({$($field),+})? =>
                        v2::$name::$variant $(($($part.store()),+))? $({$($field: $field.store()),+})?,)+
                }
            }
        }
    };
}

unchanged! {
    struct Origin { file, line, column, length }
    enum Stance { Aggressive, Defensive, HoldGround, HoldFire, Passive }
    enum Formation { Pack, Line, Column, Wedge, Ring }
    enum Type { Number, Flag, Place, Places, Squad, Item, Signal }
    enum Landmark { Here, Start, Enemy, Noise }
    enum Datum {
        Number(number), Flag(flag), Point(point), Landmark(landmark), Name(name), Id(id), Param(name), List(values),
        ThereAndBack(value),
    }
    enum Target { Enemy, Squad(squad), Item(item), Place(place) }
    enum Distance { Any, Within(far), Beyond(near), About(distance, tolerance) }
    struct GoalStep { kind, target, distance, priority, lasting } + { ability: None }
    struct Travel { to, fighting, formation, end, together, within }
    enum Op {
        Travel(travel), Goal(goal), Wander { around, radius, every }, Scatter(distance), Hide { near, from }, Stop,
        Drop, Stance(stance), Leash { around, radius }, Speed(share), Signal(name), WaitUntil(test), Until(test, steps),
        While(test, steps), Repeat(count, steps), If(test, then, otherwise), Choose(choices),
        ForEach(name, places, steps), Run(name, arguments), With(rules, steps), Only(count, steps),
    }
    enum Test {
        All(tests), Any(tests), Not(test), Is(flag), HealthBelow(share), AtMost(count), Lost(share),
        EnemyWithin(distance), EnemyIn { around, radius }, ItemWithin { item, radius }, At { around, radius }, Hit,
        Heard, Carrying, Failed, After(seconds), Clock(seconds), Calm(seconds), Signalled(name),
    }
    struct Order { steps }
    struct Param { name, of, default }
    struct Behaviour { params, steps }

    struct Bestiary { species, behaviours, goal_kinds } + { facts: Table::default(), actions: Table::default() }
    struct Species {
        health, speed, radius, acceleration, turn_rate, retarget_speed, snap_range, sight, give_up, field_of_view,
        hearing, memory, alert_delay, alert_range, reaction_time, wander, boldness, variation, margin, hold, tactics,
        weapon, sidearm, goals, look,
    } + {
        height: None, climb: 0.5, slope: 45.0, links: Vec::new(), abilities: Table::default(), on_death: None,
        tags: Vec::new(), prefers: Table::default(), against: Table::default(), suspicion_rise: 0.0, suspicion_fade: 10.0
    }
    struct Variation { speed, wander, boldness }
    enum Tactic { FocusFire, Kite, Dodge, Retreat, Spread, Surround }
    struct Weapon { damage, cooldown, range, best_range, projectile_speed, windup, aim }
        + { lag: 0.0, scatter: 0.0, charges: None, reload: None }
    enum Aim { Direct, Lead, LeadAverage }
    struct Tuning { weight, curve, settings }

    enum Relation { Enemy, Neutral, Allied }
    struct SquadPlan { name, team, species, at, count, spread, health_share, stance, script }
        + { facing: None, mix: Vec::new() }
    struct ItemPlan { name, at, effect, respawn }
    enum Effect { Heal(health), Boost { speed, damage, seconds }, Carry }
    struct Cue { time, action }
    enum Action {
        Order { squad, order, queue }, Door { name, open }, Signal(name), Noise { at, loudness },
        Reinforce { squad, count },
    }
    struct Notes { title, about, commander, gunner, expectations, sources }
    struct Expectation { text, origin, rate, after, end, lasting, fact }
    enum Fact {
        Wins(team), Lives { squad, at_least }, Dead(squad), Near { squad, at, within }, Inside { squad, route, within },
        Visited { squad, route, within }, HeldFire { squad, until }, Pursues { squad, goal }, PickedUp { squad, count },
        Holds { squad, condition, wanted }, Steady(squad), Unstuck(squad),
    }

    struct Random { state, increment }
    enum Failure { Unreachable, Stuck, Lost, NoTarget, Unable, Died }
    enum Source { Order, Script, Reaction }
    enum Reason { Ordered, Noticed, Outscored, Ended }
    enum ItemKind { Heal, Boost, Carry }
    enum Subject { Place, Thing(id), Squad(number) }
    enum Sort { Enemy, Friend, Item }
    struct Quirks { speed, wander, boldness }
    struct Hazard { position, velocity, radius, age, left, team } + { lasting: false, climb: 0.0 }
    struct Noise { at, loudness, until }
    struct Leash { around, radius }
    struct Overrides { stance, leash, speed }

    enum Gun { Weapon, Sidearm }
    struct Controls { walk, facing, trigger } + { pitch: None }
    struct Boost { speed, damage, until }
    enum Command {
        Order { creatures, order, queue }, Control(id, controls), Door(name, open), Signal(name), Noise(at, loudness),
        Reinforce(squad, count), Reload(scenario),
    }
}

impl Store<v2::Event> for v1::Event {
    fn store(&self) -> v2::Event {
        match self {
            Self::GoalChanged { id, from, to, target, reason } => {
                let (id, target, reason) = (id.store(), target.store(), reason.store());
                v2::Event::GoalChanged { id, from: from.clone(), to: to.clone(), target, reason }
            }
            Self::Stuck { id } => v2::Event::Stuck { id: id.store() },
            Self::OrderDone { order } => v2::Event::OrderDone { order: *order },
            Self::OrderFailed { order, reason } => v2::Event::OrderFailed { order: *order, reason: reason.store() },
            Self::OrderCancelled { order } => v2::Event::OrderCancelled { order: *order },
            Self::Signal { name } => v2::Event::Signal { name: name.clone(), from: None },
        }
    }
}

impl Store<v2::News> for v1::News {
    fn store(&self) -> v2::News {
        match self {
            Self::Ended(order, outcome) => v2::News::Ended(*order, outcome.store()),
            Self::Signal(name) => v2::News::Signal(name.clone(), None),
        }
    }
}

impl Store<v2::Door> for v1::Door {
    fn store(&self) -> v2::Door {
        v2::Door { name: self.name.clone(), block: Some([self.from, self.to]), open: self.open }
    }
}

impl Store<v2::Windup> for v1::Windup {
    /// A weapon needs no place.
    fn store(&self) -> v2::Windup {
        let (by, target, ability) =
            (self.by.store(), Some(self.target.store()), AbilityKey::of(CompiledAbility::WEAPON).0);
        v2::Windup { due: self.due, by, ability, target, at: ([0.0; 2], None) }
    }
}

impl Store<v2::Bolt> for v1::Bolt {
    fn store(&self) -> v2::Bolt {
        let Self { team, at, velocity, damage, age, left, .. } = *self;
        let cast = v2::Cast { by: self.by.store(), team, source: None, strength: damage };
        let (target, struck) = (self.target.store(), self.struck.store());
        v2::Bolt { cast, target, at: at.store(), velocity, climb: 0.0, is_lobbed: false, age, left, struck }
    }
}

impl Store<v2::Plan> for v1::Plan {
    fn store(&self) -> v2::Plan {
        v2::Plan {
            bestiary: self.bestiary.store(),
            ground: self.grid.store(),
            places: self.places.store(),
            teams: self.teams.store(),
            relations: self.relations.store(),
            squads: self.squads.store(),
            items: self.items.store(),
            doors: self.doors.store(),
            timeline: self.timeline.store(),
            route_budget: None,
            director: None,
            notes: self.notes.store(),
        }
    }
}

impl Store<v2::Memory> for v1::Memory {
    fn store(&self) -> v2::Memory {
        let Self { at, seen, revealed_until, visible, missing, .. } = *self;
        let (id, sort, shunned_until) = (self.id.store(), self.sort.store(), if self.shunned { u32::MAX } else { 0 });
        v2::Memory { id, at: at.store(), seen, revealed_until, shunned_until, sort, visible, missing }
    }
}

impl Store<v2::Fighter> for v1::Fighter {
    fn store(&self) -> v2::Fighter {
        /// Version 1 noted six positions, this many ticks apart.
        const NOTED_EVERY: usize = 6;
        let Self { squad, at, velocity, facing, health, ready_at, still_until, load, .. } = *self;
        let trail = self.trail.iter().take(6).flat_map(|point| [*point; NOTED_EVERY]).collect();
        let (id, boost) = (self.id.store(), self.boost.store());
        v2::Fighter {
            id,
            squad,
            at: at.store(),
            fall: 0.0,
            velocity,
            facing,
            health,
            ready_at,
            still_until,
            boost,
            slow: None,
            stunned_until: None,
            load,
            trail,
        }
    }
}

impl Store<v2::Id> for v1::Id {
    fn store(&self) -> v2::Id {
        self.0.get() - 1
    }
}

impl<Old: Store<New>, New> Store<v2::Located<New>> for v1::Located<Old> {
    fn store(&self) -> v2::Located<New> {
        v2::Located { it: self.it.store(), origin: self.origin.store() }
    }
}

impl Store<v2::Ground> for v1::Grid {
    /// Cells that do not fill their sides give no rows, which is refused later.
    fn store(&self) -> v2::Ground {
        let v1::Cells { width, height, letters } = &self.cells;
        let fits = *height <= Grid::LONGEST_SIDE && letters.len() as u64 == u64::from(*width) * u64::from(*height);
        let rows = letters.as_bytes().chunks((*width as usize).max(1)).take_while(|_| fits);
        let rows = rows.map(|row| String::from_utf8_lossy(row).into_owned());
        v2::Ground { map: v2::Map::Grid(rows.collect()), links: Vec::new() }
    }
}
