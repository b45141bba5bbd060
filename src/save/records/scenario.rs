//! Scenarios.

use crate::arena::expectation;
use crate::arena::scenario::{
    self, MAX_BODIES, MAX_DOOR_CELLS, MAX_DOORS, MAX_ROUTE_BUDGET, MAX_SECONDS, Scenario, ScenarioData, ScenarioNotes,
};
use crate::base::{CowArc, Location};
use crate::bestiary::{self, BestiaryData, MAX_FACTOR, Species};
use crate::creature;
use crate::save::codec::*;
use crate::terrain::Grid;

const MAX_SPREAD: f32 = Grid::LONGEST_SIDE as f32;

records! {
    enum creature::Relation { "Enemy": Enemy, "Neutral": Neutral, "Allied": Allied };

    struct scenario::SquadSetup {
        "name": name, "team": team, "species": species, "at": at,
        "count": count [0..=MAX_BODIES],
        "spread": spread [0.0..=MAX_SPREAD],
        "health_share": health_share [0.0..=1.0],
        "facing": facing = None,
        "stance": stance, "script": script,
        "mix": mix = empty(),
    };

    struct scenario::ItemSetup { "name": name, "at": at, "effect": effect, "respawn": respawn [0.0..=MAX_SECONDS] };

    enum bestiary::Effect {
        "Heal": Heal(health [0.0..=Species::MAX_HEALTH]),
        "Boost": Boost {
            "speed": speed [0.0..=MAX_FACTOR],
            "damage": damage [0.0..=MAX_FACTOR],
            "seconds": seconds [0.0..=MAX_SECONDS],
        },
        "Carry": Carry,
    };

    struct scenario::Door { "name": name, "block": block, "open": open };
    struct scenario::TimelineEntry { "time": time [0.0..=MAX_SECONDS], "action": action };

    enum scenario::TimelineAction {
        "Order": Order { "squad": squad, "order": order, "queue": queue },
        "Door": Door { "name": name, "open": open },
        "Signal": Signal(name),
        "Noise": Noise { "at": at, "loudness": loudness },
        "Reinforce": Reinforce { "squad": squad, "count": count },
        "Set": Set { "fact": fact, "to": to },
    };

    struct expectation::Expectation {
        "text": text, "origin": origin,
        "rate": rate [0.0..=1.0],
        "highest_rate": highest_rate [0.0..=1.0] = 1.0,
        "after": after [0.0..=MAX_SECONDS],
        "end": end [0.0..=2.0 * MAX_SECONDS],
        "lasting": lasting, "fact": fact,
    };

    enum expectation::Assertion {
        "Wins": Wins(team),
        "Lives": Lives { "squad": squad, "at_least": at_least },
        "Dead": Dead(squad),
        "Near": Near { "squad": squad, "at": at, "within": within },
        "Inside": Inside { "squad": squad, "route": route, "within": within },
        "Visited": Visited { "squad": squad, "route": route, "within": within },
        "HeldFire": HeldFire { "squad": squad, "until": until },
        "Pursues": Pursues { "squad": squad, "goal": goal },
        "PickedUp": PickedUp { "squad": squad, "count": count },
        "Holds": Holds { "squad": squad, "condition": condition, "wanted": wanted },
        "Steady": Steady(squad), "Unstuck": Unstuck(squad),
        "Counted": Counted { "what": what, "at_least": at_least, "at_most": at_most },
        "InOrder": InOrder(all),
    };

    enum expectation::Happening {
        "Signal": Signal(name), "Say": Say(text), "Shot": Shot(squad), "Hit": Hit(squad), "Death": Death(squad),
        "PickUp": PickUp(squad), "Failure": Failure(squad),
        "Use": Use { "squad": squad, "ability": ability },
        "Holds": Holds { "squad": squad, "condition": condition },
    };

    struct ScenarioData {
        "bestiary": bestiary, "ground": ground, "places": places, "teams": teams, "relations": relations,
        "squads": squads, "items": items, "doors": doors, "timeline": timeline,
        "route_budget": route_budget = None,
        "director": director = None,
        "notes": notes,
    };
}

fields!(write_notes(ScenarioNotes), read_notes(ScenarioNotes) {
    "title": title, "about": about, "commander": commander, "gunner": gunner, "builds": builds = empty(),
    "expectations": expectations,
});

stored! {
    // Notes cannot change the outcome, so they are no part of a hash. The texts of the RON files are stored with them.
    [] ScenarioNotes:
        |notes, out| if !out.is_hashing() {
            let sources = out.files.texts();
            write_notes(notes, &[("sources", &sources)], out);
        },
        |value, reader| {
            let mut notes = Self::default();
            read_notes(&mut notes, value, reader)?;
            Ok(notes)
        };

    [] Scenario:
        |scenario, out| if out.is_hashing() {
            scenario.0.hashed(|plan| Encoder::hash(plan)).encode(out);
        } else {
            // All that follows in the file names this scenario's files, until a reload brings another.
            out.files = RedactedRonFiles::of(&scenario.0.bestiary.0);
            scenario.0.encode(out);
        },
        |value, reader| {
            let mut plan = ScenarioData::decode(value, reader)?;
            check(&plan)?;
            let definitions: &mut BestiaryData = plan.bestiary.0.edit();
            definitions.sources = reader.field(value.field("notes")?, "sources")?;
            // Before version 3, names were paths on the author's machine, relative to nothing that is known.
            definitions.folder = (reader.version >= 3).then(|| "".into());
            Ok(Self(CowArc::new(plan)))
        };
}

/// Checks what the ranges of single fields cannot. Scripts and conditions are checked later, when they are used.
fn check(plan: &ScenarioData) -> Result<(), LoadError> {
    in_range(plan.teams.len(), "teams", 0..=usize::from(u8::MAX) + 1)?;
    in_range(plan.route_budget.unwrap_or(1), "route_budget", 1..=MAX_ROUTE_BUDGET)?;
    in_range(plan.doors.len(), "doors", 0..=MAX_DOORS)?;
    let reinforcements = plan.timeline.iter().map(|cue| match cue.action {
        scenario::TimelineAction::Reinforce { count, .. } => count,
        _ => 0,
    });
    let bodies: u32 = plan.squads.iter().map(|squad| squad.count).chain(reinforcements).fold(0, u32::saturating_add);
    ensure(bodies <= MAX_BODIES, "squads", &format!("a scenario has at most {MAX_BODIES} creatures"))?;
    for_each("squads", &plan.squads, |squad| {
        Location::checked("at", squad.at)?;
        ensure(squad.at.height().is_none() == plan.ground.is_flat(), "at", "its height does not suit the map")?;
        ensure(squad.team.row() < plan.teams.len(), "team", "there is no such team")?;
        in_range(squad.mix.iter().map(|(_, count)| *count).fold(0, u32::saturating_add), "mix", 0..=MAX_BODIES)?;
        ensure(squad.species().all(|name| plan.bestiary.species(name).is_some()), "species", "there is no such species")
    })?;
    for_each("items", &plan.items, |item| Ok(Location::checked("at", item.at).map(drop)?))?;
    for_each("doors", &plan.doors, |door| {
        let Some([[left, top], [right, bottom]]) = door.block else { return Ok(()) };
        let Some(grid) = plan.ground.grid() else { return ensure(false, "to", "a door of a level has no cells") };
        in_range(right, "to", left..=grid.width() - 1)?;
        in_range(bottom, "to", top..=grid.height() - 1)?;
        ensure((right - left + 1) * (bottom - top + 1) <= MAX_DOOR_CELLS, "to", "the door is too large")
    })
}
