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
        for (_, has_matched) in self.0.iter_mut().filter(|(pattern, _)| pattern.matches(name)) {
            *has_matched = true;
            is_skipped = true;
        }
        is_skipped || before_suffix(name, "noimp").is_some()
    }

    pub fn unused(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|(_, has_matched)| !has_matched).map(|(pattern, _)| pattern.to_string())
    }
}

/// Whether a mesh is there only to tell a renderer what is hidden behind it.
pub(super) fn is_an_occluder(name: &str) -> bool {
    before_suffix(name, "occonly").is_some()
}

/// For a collision mesh, the names that the art which it stands in for may have, the likelier first.
pub(super) fn replaced_art(name: &str) -> Option<[&str; 2]> {
    let by_unreal = || UNREAL_HULLS.into_iter().find_map(|prefix| name.strip_prefix(prefix));
    let art: &str = before_suffix(name, "colonly").or(before_suffix(name, "convcolonly")).or_else(by_unreal)?;
    // Several hulls for one mesh are numbered, as in `UCX_Hedge_01`.
    let numbered = art.rsplit_once(['_', '.']).filter(|(_, number)| number.bytes().all(|it| it.is_ascii_digit()));
    Some([art, numbered.map_or(art, |(art, _)| art)])
}

/// The part of a name before one of Godot's suffixes. Godot takes those in any case, after `-`, `_` or `$`, and before
/// the number that an editor gives to a copy.
fn before_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let unnumbered: &str = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._".contains(letter));
    let (before, last) = unnumbered.rsplit_once(['-', '_', '$'])?;
    last.eq_ignore_ascii_case(suffix).then_some(before)
}
