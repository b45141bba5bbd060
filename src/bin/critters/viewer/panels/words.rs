//! How the panels put things.

use critters::{Arena, Explanation, Id, Reason, ScoredGoal, Source};

/// Such as `1:05.3`.
pub fn clock(ticks: u32) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(Arena::TICK_RATE);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// A score or a term. One that is tiny does not read as 0, which would mean that it is ruled out.
pub fn number(value: f32) -> String {
    if value > 0.0 && value < 0.01 { "<0.01".to_owned() } else { format!("{value:.2}") }
}

/// Such as `spitter 12`, or an item's name.
pub fn name(arena: &Arena, id: Id) -> String {
    let species = arena.fighter(id).and_then(|fighter| arena.species_of(fighter));
    let item = || arena.pickups().iter().find(|item| item.id() == Some(id)).map(|item| item.name().to_owned());
    species.map(|(name, _)| format!("{name} {id:#}")).or_else(item).unwrap_or_else(|| format!("{id:#} (gone)"))
}

pub fn goal(arena: &Arena, goal: &ScoredGoal) -> String {
    let [x, y] = goal.position;
    let height = goal.height.map(|height| format!(", {height:.1}")).unwrap_or_default();
    format!("{} {}", goal.kind, goal.target.map_or_else(|| format!("({x:.1}, {y:.1}{height})"), |id| name(arena, id)))
}

pub fn source(source: Source) -> &'static str {
    match source {
        Source::Order => "order",
        Source::Script => "script",
        _ => "reaction",
    }
}

pub fn reason(reason: Reason, from: &str) -> String {
    match reason {
        Reason::Ordered => "an order or script said so".to_owned(),
        Reason::Noticed => "it noticed something".to_owned(),
        Reason::Outscored => format!("that outscored {from}"),
        _ => format!("its {from} goal ended"),
    }
}

/// What a creature is doing, and why.
pub fn summary(arena: &Arena, why: &Explanation) -> [String; 2] {
    let top = why.goals.iter().find(|goal| goal.is_top).map_or("idle".to_owned(), |top| goal(arena, top));
    let since = why.last_switch.as_ref().map_or("Nothing has called for a goal yet".to_owned(), |switch| {
        let seconds = arena.ticks().saturating_sub(switch.tick) as f32 / Arena::TICK_RATE as f32;
        format!("For {seconds:.1} s, because {}", reason(switch.reason, &switch.from))
    });
    [top, since]
}
