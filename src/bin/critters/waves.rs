//! Tells of reinforcements that do not fit.

use critters::Arena;
use std::collections::BTreeSet;

/// The squads that are known to have some waiting.
#[derive(Default)]
pub struct Waves(BTreeSet<String>);

impl Waves {
    /// A sentence for each squad whose reinforcements have begun to wait.
    pub fn news(&mut self, arena: &Arena) -> impl Iterator<Item = String> + use<> {
        let before = std::mem::replace(&mut self.0, arena.waiting().map(|(squad, _)| squad.to_owned()).collect());
        let tell = |(squad, count): (&str, u32)| {
            format!("{count} reinforcements of squad `{squad}` find no room, and will come as it frees")
        };
        Vec::from_iter(arena.waiting().filter(|(squad, _)| !before.contains(*squad)).map(tell)).into_iter()
    }
}
