//! Species and behaviours.

use crate::base::{CowArc, DefinitionFault, sorted_keys};
use crate::bestiary::{self, Bestiary, BestiaryData};
use crate::creature::decision::GoalKinds;
use crate::save::codec::*;
use crate::script::{MAX_NUMBER, check};

records! {
    struct BestiaryData {
        "species": species, "behaviours": behaviours, "goal_kinds": goal_kinds,
        "facts": facts = empty(),
        "actions": actions = empty(),
        "statuses": statuses = empty(),
    } unsaved { built_in_kinds: empty(), sources: empty(), folder: None };

    struct bestiary::DeclaredFact {
        "start": start, "is_own": is_own,
        "rate": rate = 0.0,
        "min": min = -MAX_NUMBER,
        "max": max = MAX_NUMBER,
    };

    struct bestiary::Jump { "up": up, "down": down, "across": across };

    struct bestiary::Species {
        "health": health, "speed": speed, "radius": radius,
        "height": height = None,
        "climb": climb = 0.5,
        "slope": slope = 45.0,
        "jump": jump = None,
        "climbs_walls": climbs_walls = false,
        "flies": flies = None,
        "links": links = empty(),
        "speed_on": speed_on = empty(),
        "solid": solid = false,
        "detects": detects = 0.0,
        "max_attackers": max_attackers = None,
        "acceleration": acceleration, "turn_rate": turn_rate, "retarget_speed": retarget_speed,
        "snap_range": snap_range, "sight": sight, "give_up": give_up, "field_of_view": field_of_view,
        "hearing": hearing, "memory": memory, "alert_delay": alert_delay, "alert_range": alert_range,
        "suspicion_rise": suspicion_rise = 0.0,
        "suspicion_fade": suspicion_fade = 10.0,
        "reaction_time": reaction_time, "wander": wander, "boldness": boldness, "variation": variation,
        "character": character = bestiary::Character::default(),
        "margin": margin, "hold": hold, "tactics": tactics, "weapon": weapon, "sidearm": sidearm,
        "abilities": abilities = empty(),
        "on_death": on_death = None,
        "tags": tags = empty(),
        "prefers": prefers = empty(),
        "against": against = empty(),
        "goals": goals, "look": look,
    };

    struct bestiary::Variation { "speed": speed, "wander": wander, "boldness": boldness };

    struct bestiary::Character {
        "chase_time": chase_time, "shun_time": shun_time, "grudge_time": grudge_time, "search_radius": search_radius,
        "safe_gap": safe_gap, "patience": patience, "leg_time": leg_time,
    };

    enum bestiary::Tactic {
        "FocusFire": FocusFire, "Kite": Kite, "Dodge": Dodge, "Retreat": Retreat, "Spread": Spread,
        "Surround": Surround, "Judgement": Judgement,
    };

    struct bestiary::Weapon {
        "damage": damage, "cooldown": cooldown, "range": range, "best_range": best_range,
        "projectile_speed": projectile_speed, "windup": windup, "aim": aim,
        "lag": lag = 0.0,
        "scatter": scatter = 0.0,
        "charges": charges = None,
        "reload": reload = None,
        "effects": effects = empty(),
    };

    struct bestiary::Status {
        "speed": speed, "damage_dealt": damage_dealt, "damage_taken": damage_taken, "arc": arc, "absorbs": absorbs,
        "every": every, "effects": effects, "hidden": hidden, "stunned": stunned, "disarmed": disarmed,
        "ends_on_hit": ends_on_hit, "ends_on_attack": ends_on_attack,
    };

    struct bestiary::Ability {
        "target": target, "effects": effects, "cooldown": cooldown, "range": range, "min_range": min_range,
        "best_range": best_range, "area": area, "lasts": lasts, "windup": windup, "charges": charges, "reload": reload,
        "projectile_speed": projectile_speed, "lobbed": lobbed, "aim": aim, "lag": lag, "scatter": scatter,
        "when": when, "only": only, "except": except, "weight": weight,
        "shape": shape = None,
    };

    enum bestiary::AreaShape { "Cone": Cone(degrees [1.0..=360.0]), "Line": Line(width [0.05..=100.0]), "Circle": Circle };

    enum bestiary::Side { "Enemy": Enemy, "Friend": Friend, "Own": Own };

    enum bestiary::AbilityEffect {
        "Damage": Damage(health), "Heal": Heal(health), "Stun": Stun(seconds),
        "Slow": Slow { "speed": speed, "seconds": seconds },
        "Knockback": Knockback(distance),
        "Dash": Dash { "speed": speed, "on_wall": on_wall = empty() },
        "Apply": Apply { "status": status, "seconds": seconds },
        "Remove": Remove(status), "Become": Become(species),
        "Leave": Leave { "item": item, "effect": effect, "seconds": seconds },
        "Spawn": Spawn { "species": species, "up_to": up_to },
        "Die": Die,
        "Custom": Custom { "name": name, "help": help, "harm": harm },
    };

    enum bestiary::Aim { "Direct": Direct, "Lead": Lead, "LeadAverage": LeadAverage };
    struct bestiary::Tuning { "weight": weight, "curve": curve, "settings": settings };
}

stored! {
    [] Bestiary:
        |bestiary, out| match out.is_hashing() {
            true => bestiary.0.hashed(|definitions| Encoder::hash(definitions)).encode(out),
            false => bestiary.0.encode(out),
        },
        |value, reader| checked(BestiaryData::decode(value, reader)?, reader.version);
}

/// Builds a bestiary through the checks that a RON file passes.
fn checked(stored: BestiaryData, version: u32) -> Result<Bestiary, LoadError> {
    let mut bestiary =
        Bestiary(CowArc::new(BestiaryData { behaviours: stored.behaviours, ..GoalKinds::blank_definitions() }));
    for name in &stored.goal_kinds {
        bestiary.declare_goal_kind(name)?;
    }
    for (name, fact) in &stored.facts {
        bestiary.declare_fact(name, *fact)?;
    }
    for name in sorted_keys(&stored.actions) {
        bestiary.declare_action(&name, stored.actions[&name])?;
    }
    // Statuses may name each other, so all are there before any is checked.
    for name in stored.statuses.keys() {
        bestiary.add_status(name, bestiary::Status::default())?;
    }
    for (name, status) in stored.statuses {
        bestiary.add_status(&name, status)?;
    }
    for (name, mut species) in stored.species {
        // Up to version 2, any tactic brought judgement with it.
        if version <= 2 && !species.tactics.is_empty() {
            species.tactics.push(bestiary::Tactic::Judgement);
        }
        bestiary.add_species(&name, species)?;
    }
    DefinitionFault::first(check::behaviours(&*bestiary.0))?;
    Ok(bestiary)
}
