//! What the name of a node or an object says about it, by the conventions of Godot and Unreal and by a scenario's `skip`.

use wildmatch::WildMatch;

/// Unreal's prefixes for a convex hull, a box, a sphere and a capsule.
const UNREAL_HULLS: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

/// The patterns of `skip`, each with whether it has matched a name yet.
pub(super) struct SkipList(Vec<(WildMatch, bool)>);

impl SkipList {
    pub fn new(patterns: &[String]) -> Self {
        Self(patterns.iter().map(|pattern| (WildMatch::new(pattern), false)).collect())
    }

    /// Whether something of this name is left out, with all that it holds.
    pub fn leaves_out(&mut self, name: &str) -> bool {
        let mut is_skipped: bool = false;
        for (_, has_matched) in self.0.iter_mut().filter(|(pattern, _)| !name.is_empty() && pattern.matches(name)) {
            *has_matched = true;
            is_skipped = true;
        }
        is_skipped || before_suffix(name, "noimp").is_some()
    }

    /// Whether any pattern has matched a name.
    pub fn has_matched(&self) -> bool {
        self.0.iter().any(|(_, has_matched)| *has_matched)
    }

    /// The patterns that have matched no name.
    pub fn unused(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|(_, has_matched)| !has_matched).map(|(pattern, _)| pattern.to_string())
    }
}

/// Whether a mesh is there only to tell a renderer what is hidden behind it.
pub(super) fn is_an_occluder(name: &str) -> bool {
    before_suffix(name, "occonly").is_some()
}

pub(super) fn is_a_collision_mesh(name: &str) -> bool {
    !replaced_art(name).is_empty()
}

/// The names that the art may have which a collision mesh stands in for, the likeliest first. Any other mesh has none.
pub(super) fn replaced_art(name: &str) -> Vec<String> {
    // Blender numbers copies, as in `Hedge.001`. Unreal numbers the hulls of one mesh, as in `UCX_Hedge_01`.
    let original: &str = before_number(name, '.');
    let copy: &str = &name[original.len()..];
    let by_unreal = || UNREAL_HULLS.into_iter().find_map(|prefix| original.strip_prefix(prefix));
    let art = before_suffix(original, "colonly").or(before_suffix(original, "convcolonly")).or_else(by_unreal);
    let Some(art) = art else { return Vec::new() };
    let whole: &str = before_number(art, '_');
    vec![format!("{art}{copy}"), format!("{whole}{copy}"), art.to_owned(), whole.to_owned()]
}

/// A name without the separator and the number that it may end in.
fn before_number(name: &str, separator: char) -> &str {
    let numbered = name.rsplit_once(separator).filter(|(_, number)| number.bytes().all(|it| it.is_ascii_digit()));
    numbered.map_or(name, |(before, _)| before)
}

/// The part of a name before one of Godot's suffixes. Godot takes those in any case, after `-`, `_` or `$`, and before
/// the number that an editor gives to a copy.
fn before_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let unnumbered: &str = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._".contains(letter));
    let (before, last) = unnumbered.rsplit_once(['-', '_', '$'])?;
    last.eq_ignore_ascii_case(suffix).then_some(before)
}
