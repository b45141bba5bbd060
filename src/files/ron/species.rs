//! Reads species from RON. Each starts as a copy of the species that it extends, and changes the fields that it names.

use super::fields::{MAX_ENTRIES, bounds, count, field_at, flag, names, number, report_fault, set_fields};
use super::node::RonNode;
use super::{ability, effect};
use crate::base::Name;
use crate::bestiary::{BestiaryData, Character, Jump, Species, Tactic, Tuning, Variation, Weapon};
use std::collections::{BTreeMap, HashMap};

/// Reads all the written species into `definitions`, whose goal kinds must already be complete.
pub(super) fn read_all(written: &BTreeMap<Name, RonNode<'_>>, definitions: &mut BestiaryData) {
    for name in written.keys() {
        let (lineage, mut parent) = lineage(name, written, definitions);
        for name in lineage.into_iter().rev() {
            if written[name].report.is_full() {
                return;
            }
            let inherited = parent.map(|parent| definitions.species[parent].clone());
            let species = read(written[name], inherited.unwrap_or_default(), definitions);
            definitions.species.insert(name.clone(), species);
            parent = Some(name);
        }
    }
}

/// Follows `extends` upward from a species. Returns the chain of species that have not been read yet, starting with
/// that one, and the already-read species that the chain ends at, if any.
fn lineage<'a>(
    name: &'a Name,
    written: &'a BTreeMap<Name, RonNode<'_>>,
    definitions: &BestiaryData,
) -> (Vec<&'a Name>, Option<&'a Name>) {
    let mut heirs = Vec::new();
    let mut next = Some(name);
    let mut positions: HashMap<&str, usize> = HashMap::new();
    while let Some(name) = next.filter(|name| !definitions.species.contains_key(*name)) {
        positions.insert(name, heirs.len());
        heirs.push(name);
        next = written[name].peek("extends").and_then(|extends| {
            let (_, (parent, _)) = extends.one_of("species", written.keys(), |name| written.get_key_value(name))?;
            let Some(&first) = positions.get(&**parent) else { return Some(parent) };
            let cycle = Vec::from_iter(heirs[first..].iter().map(|heir| &***heir)).join(" -> ");
            extends.error(format!("species extend each other in a cycle: {cycle} -> {parent}"), None)
        });
    }
    (heirs, next)
}

/// Reads a species over the one that it inherits, and reports the mistakes that the inherited one did not have already.
fn read(node: RonNode<'_>, mut species: Species, definitions: &BestiaryData) -> Species {
    let inherited = definitions.faults_of(&species);
    read_fields(&mut species, node);
    for (path, fault) in definitions.faults_of(&species) {
        if !inherited.iter().any(|(_, old)| old.message == fault.message) {
            report_fault(node, &path, fault);
        }
    }
    for (name, weapon) in species.weapons() {
        if let Weapon { range, best_range: Some((_, far)), .. } = weapon
            && far > range
            && node.peek(name).is_some()
        {
            let message = format!("`best_range` reaches {far}, beyond the weapon's `range` of {range}");
            node.report.warn(
                field_at(node, &format!("{name}.best_range")).origin(),
                message,
                "it cannot fire from there",
            );
        }
    }
    species
}

/// Overwrites the fields of a species that a node gives.
fn read_fields(species: &mut Species, node: RonNode<'_>) {
    let Some(mut fields) = node.fields("a species") else { return };
    // `lineage` has read this field already. Asking for it marks it as known.
    fields.get("extends");
    set_fields! { fields, Species = species;
        health speed radius climb slope turn_rate retarget_speed snap_range sight field_of_view memory alert_delay alert_range
        suspicion_rise suspicion_fade reaction_time wander boldness margin hold detects => number;
        variation => self::variation;
        character => self::character;
        @or_none
        height flies acceleration give_up hearing => number;
        jump => self::jump;
        tactics => |node, _| self::tactics(node);
        weapon sidearm => self::weapon;
        goals => self::goals;
        abilities => ability::all;
        on_death => ability::on_death;
        prefers against speed_on => self::settings;
        solid climbs_walls => flag;
        max_attackers => count;
        links tags => names;
        look => |node: RonNode<'_>, _| node.text().map(|look| look.to_string());
    }
}

/// Reads a list of tactics. The result is in a fixed order and has no duplicates, however the list was written.
fn tactics(node: RonNode<'_>) -> Option<Vec<Tactic>> {
    let listed: Vec<Tactic> = node.list(|tactic| tactic.choice("tactic"));
    Some(Tactic::ALL.into_iter().filter(|tactic| listed.contains(tactic)).collect())
}

fn variation(node: RonNode<'_>, mut variation: Variation) -> Option<Variation> {
    let mut fields = node.fields("a variation")?;
    set_fields! { fields, Variation = &mut variation; speed wander boldness => number; }
    Some(variation)
}

fn jump(node: RonNode<'_>, inherited: Option<Jump>) -> Option<Jump> {
    let mut fields = node.fields("a jump")?;
    let mut jump: Jump = inherited.unwrap_or_default();
    set_fields! { fields, Jump = &mut jump; up down across => number; }
    Some(jump)
}

fn character(node: RonNode<'_>, mut character: Character) -> Option<Character> {
    let mut fields = node.fields("a character")?;
    set_fields! { fields, Character = &mut character;
        chase_time shun_time grudge_time search_radius safe_gap patience => number;
        leg_time => bounds;
    }
    Some(character)
}

fn weapon(node: RonNode<'_>, inherited: Option<Weapon>) -> Option<Weapon> {
    let mut fields = node.fields("a weapon")?;
    let mut weapon = inherited.unwrap_or_else(|| {
        let [damage, cooldown, range] =
            ["damage", "cooldown", "range"].map(|name| fields.need(name).and_then(RonNode::number));
        // A missing or wrong cooldown or range is replaced by a large one, so that the fields that it limits are not
        // reported too.
        Weapon::new(damage.unwrap_or(0.0), cooldown.unwrap_or(1000.0), range.unwrap_or(1000.0))
    });
    set_fields! { fields, Weapon = &mut weapon;
        damage cooldown range windup lag scatter => number;
        aim => |node: RonNode<'_>, _| node.choice("aim");
        @or_none
        best_range => bounds;
        projectile_speed reload => number;
        charges => count;
        effects => effect::list;
    }
    Some(weapon)
}

fn goals(node: RonNode<'_>, mut goals: BTreeMap<String, Tuning>) -> Option<BTreeMap<String, Tuning>> {
    for (kind, node) in node.few_entries(MAX_ENTRIES) {
        let Some(mut fields) = node.fields("a goal's tuning") else { continue };
        set_fields! { fields, Tuning = goals.entry(kind.it.to_string()).or_default();
            weight => number;
            curve => |node: RonNode<'_>, _| Some(node.list(RonNode::two_numbers));
            @or_none
            settings => self::settings;
        }
    }
    Some(goals)
}

/// Reads a map from names to numbers, such as `prefers`, over the inherited entries.
fn settings(node: RonNode<'_>, mut settings: BTreeMap<String, f32>) -> Option<BTreeMap<String, f32>> {
    for (name, value) in node.few_entries(MAX_ENTRIES) {
        if let Some(number) = value.number() {
            settings.insert(name.it.to_string(), number);
        }
    }
    Some(settings)
}
