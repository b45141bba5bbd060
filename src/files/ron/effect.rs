//! Reads effects from RON. Those of abilities are validated later, with the species or the status that has them.

use super::field_reader::{FieldReader, ValueSyntax};
use super::node::RonNode;
use crate::bestiary::{AbilityEffect, Effect, MAX_FACTOR, Species};

/// The default `up_to` of a `Spawn` effect: the size of squad at which spawning stops.
const DEFAULT_SQUAD_LIMIT: u32 = 200;

const EFFECTS: &[ValueSyntax<AbilityEffect>] = &[
    ("Damage(health)", |parts| parts.take()?.number().map(AbilityEffect::Damage)),
    ("Heal(health)", |parts| parts.take()?.number().map(AbilityEffect::Heal)),
    ("Stun(seconds)", |parts| parts.take()?.number().map(AbilityEffect::Stun)),
    ("Slow(speed: 0.5, seconds: 3)", |parts| {
        let [speed, seconds] = ["speed", "seconds"].map(|name| parts.need(name).and_then(RonNode::number));
        Some(AbilityEffect::Slow { speed: speed?, seconds: seconds? })
    }),
    ("Knockback(distance)", |parts| parts.take()?.number().map(AbilityEffect::Knockback)),
    ("Dash(speed: 16)", |parts| {
        let on_wall = parts.get("on_wall").and_then(|node| list(node, ())).unwrap_or_default();
        Some(AbilityEffect::Dash { speed: parts.need("speed")?.number()?, on_wall })
    }),
    ("Apply(\"status\", seconds)", |parts| {
        let status = parts.take_or("status").and_then(RonNode::name);
        let seconds = parts.get("seconds").or_else(|| parts.take_optional()).and_then(RonNode::number);
        Some(AbilityEffect::apply(&status?, seconds))
    }),
    ("Remove(\"status\")", |parts| Some(AbilityEffect::Remove(parts.take()?.name()?.to_string()))),
    ("Become(\"species\")", |parts| Some(AbilityEffect::Become(parts.take()?.name()?.to_string()))),
    ("Leave(\"item\", effect: Heal(20), seconds: 30)", |parts| {
        let item = parts.take_or("item").and_then(RonNode::name);
        let effect = parts.get("effect").map_or(Some(Effect::Carry), of_item);
        let seconds = parts.get("seconds").and_then(RonNode::number);
        Some(AbilityEffect::leave(&item?, effect?, seconds))
    }),
    ("Spawn(\"species\", up_to: 12)", |parts| {
        let up_to = parts.get("up_to").map_or(Some(DEFAULT_SQUAD_LIMIT), |count| count.whole(0..=u32::MAX));
        Some(AbilityEffect::Spawn { species: parts.take_or("species")?.name()?.to_string(), up_to: up_to? })
    }),
    ("Die", |_| Some(AbilityEffect::Die)),
    ("Custom(\"name\", harm: 20)", custom),
];

fn custom(parts: &mut FieldReader<'_>) -> Option<AbilityEffect> {
    let name = parts.take_or("name").and_then(RonNode::name);
    let [help, harm] = ["help", "harm"].map(|field| parts.get(field));
    if name.is_some() && help.or(harm).is_none() {
        let advice = "say what it is worth in health, with `help: 20` for a friend or `harm: 20` for an enemy";
        return parts.node.error("creatures need a hint of what a custom effect does", Some(advice.to_owned()));
    }
    let [help, harm] = [help, harm].map(|worth| worth.map_or(Some(0.0), RonNode::number));
    let name = name?.to_string();
    parts.node.report.warn_of_custom(parts.node.origin(), &format!("effect `{name}`"));
    Some(AbilityEffect::Custom { name, help: help?, harm: harm? })
}

/// Reads a list of effects. An effect with a mistake is replaced by a placeholder, so that later errors name the right
/// index.
pub(super) fn list<T>(node: RonNode<'_>, _: T) -> Option<Vec<AbilityEffect>> {
    Some(node.one_or_more(|effect| Some(effect.form("effect", EFFECTS).unwrap_or(AbilityEffect::Die))))
}

/// Reads what an item does.
pub(super) fn of_item(node: RonNode<'_>) -> Option<Effect> {
    const EFFECTS: &[ValueSyntax<Effect>] = &[
        ("Heal(health)", |parts| parts.take()?.within(0.0..=Species::MAX_HEALTH).map(Effect::Heal)),
        ("Boost(speed: 1.5, damage: 1, seconds: 5)", |parts| {
            let factor = |node: RonNode<'_>| node.within(0.0..=MAX_FACTOR);
            let [speed, damage] = ["speed", "damage"].map(|name| parts.get(name).and_then(factor).unwrap_or(1.0));
            Some(Effect::Boost { speed, damage, seconds: parts.need("seconds")?.seconds()? })
        }),
        ("Carry", |_| Some(Effect::Carry)),
    ];
    node.form("kind of effect", EFFECTS)
}
