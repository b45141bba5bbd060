//! What happened on a tick.

use crate::*;
use critters::{Event, Id, Location, OrderId};
use std::ffi::c_char;

/// What an event is, and which of its fields are set. A later version may add more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersEventKind {
    /// The `order` ran to its end.
    OrderDone = 0,
    /// The `order` failed, and `text` says why.
    OrderFailed = 1,
    /// All who had the `order` were given another.
    OrderCancelled = 2,
    /// The top goal of `id` is now of the kind `text`, and about `other`. `count` is a `CrittersReason`.
    GoalChanged = 3,
    /// `id` gave up on a place, because other bodies blocked the way.
    Stuck = 4,
    /// `id` had no enemy in sight, and now sees `other`.
    Spotted = 5,
    /// `id` has lost sight of `other`, its last enemy.
    LostSight = 6,
    /// `id` turns out of the way of a hazard.
    BeganDodge = 7,
    /// `id` begins to flee from `other`.
    BeganRetreat = 8,
    /// `id` winds up against `other`, for the ability `text`, or for its weapon if that is empty.
    BeganWindup = 9,
    /// `id` has raised the signal `text`.
    Signal = 10,
    /// `id` says `text`.
    Said = 11,
    /// `id` is to do the action `text`, perhaps `at` a place, and waits for `critters_answer`.
    ActionAsked = 12,
    /// `id` no longer waits for the action `text`.
    ActionCancelled = 13,
    /// The game is to add `count` members to the squad `text`, perhaps `at` a place.
    SpawnAsked = 14,
}

/// Something that happened on a tick. An id that does not apply is `CRITTERS_NOBODY`, and such a text is empty.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersEvent {
    /// The creature that the event is about.
    pub id: u64,
    /// The other body in the event, such as a target or an enemy.
    pub other: u64,
    /// The number of an order.
    pub order: u64,
    /// A name or a message, whose meaning depends on `kind`.
    pub text: *const c_char,
    /// The kind of event, which says which other fields are set.
    pub kind: CrittersEventKind,
    /// How many members to add, for `SpawnAsked`, or the reason of a `GoalChanged`.
    pub count: u32,
    /// The place of the event, if `has_place` is set.
    pub at: CrittersVec3,
    /// Whether `at` holds a place.
    pub has_place: bool,
}

impl CrittersEvent {
    fn of_order(self, order: OrderId) -> Self {
        Self { order: order.number(), ..self }
    }

    fn placed(self, at: Option<Location>) -> Self {
        Self { at: at.unwrap_or_default().into(), has_place: at.is_some(), ..self }
    }
}

fn translate(event: Event, texts: &mut Texts) -> Option<CrittersEvent> {
    use CrittersEventKind as Kind;
    let mut new = |kind: Kind, id: Option<Id>, other: Option<Id>, text: &str| {
        let id = id_number(id);
        let other = id_number(other);
        let text = texts.keep(text);
        CrittersEvent {
            id,
            other,
            order: CRITTERS_NOBODY,
            text,
            kind,
            count: 0,
            at: CrittersVec3::default(),
            has_place: false,
        }
    };
    Some(match event {
        Event::OrderDone { order, .. } => new(Kind::OrderDone, None, None, "").of_order(order),
        Event::OrderFailed { order, reason, .. } => {
            new(Kind::OrderFailed, None, None, &reason.to_string()).of_order(order)
        }
        Event::OrderCancelled { order, .. } => new(Kind::OrderCancelled, None, None, "").of_order(order),
        Event::GoalChanged { id, to, target, reason, .. } => CrittersEvent {
            count: CrittersReason::from(reason) as u32,
            ..new(Kind::GoalChanged, Some(id), target, &to)
        },
        Event::Stuck { id, .. } => new(Kind::Stuck, Some(id), None, ""),
        Event::Spotted { id, enemy, .. } => new(Kind::Spotted, Some(id), Some(enemy), ""),
        Event::LostSight { id, enemy, .. } => new(Kind::LostSight, Some(id), Some(enemy), ""),
        Event::BeganDodge { id, .. } => new(Kind::BeganDodge, Some(id), None, ""),
        Event::BeganRetreat { id, from, .. } => new(Kind::BeganRetreat, Some(id), from, ""),
        Event::BeganWindup { id, ability, target, .. } => {
            new(Kind::BeganWindup, Some(id), target, ability.as_deref().unwrap_or_default())
        }
        Event::Signal { name, from, .. } => new(Kind::Signal, from, None, &name),
        Event::Said { id, text, .. } => new(Kind::Said, id, None, &text),
        Event::ActionAsked { id, name, at, .. } => new(Kind::ActionAsked, Some(id), None, &name).placed(at),
        Event::ActionCancelled { id, name, .. } => new(Kind::ActionCancelled, Some(id), None, &name),
        Event::SpawnAsked { squad, count, at, .. } => {
            CrittersEvent { count, ..new(Kind::SpawnAsked, None, None, &squad).placed(at) }
        }
        _ => return None,
    })
}

/// Gives the events of the last tick. The library owns the array, which lasts until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_events(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersEvent,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("events", (first, count), |texts| {
            ai.events().iter().filter_map(|it| translate(it.clone(), texts)).collect()
        })
    })
}
