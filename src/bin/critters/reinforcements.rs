//! Warnings about reinforcements that have no room to spawn.

use critters::Arena;
use std::collections::BTreeSet;

/// Remembers which squads have reinforcements waiting, so that each wait is reported once.
#[derive(Default)]
pub struct ReinforcementWatch(BTreeSet<String>);

impl ReinforcementWatch {
    /// Returns a warning for each squad whose reinforcements have begun to wait since the last call.
    pub fn new_warnings(&mut self, arena: &Arena) -> impl Iterator<Item = String> + use<> {
        let waiting: BTreeSet<String> = arena.waiting().map(|(squad, _)| squad.to_owned()).collect();
        let before: BTreeSet<String> = std::mem::replace(&mut self.0, waiting);
        let tell = |(squad, count): (&str, u32)| {
            format!("{count} reinforcements of squad `{squad}` find no room, and will come as it frees")
        };
        Vec::from_iter(arena.waiting().filter(|(squad, _)| !before.contains(*squad)).map(tell)).into_iter()
    }
}
