//! Replays: storing a match's commands, and playing the match again from them.

use super::codec::{ClosureEncoder, Encoder, in_range};
use super::container::{self, FileKind, REVISION, VERSION};
use super::records::{MAX_TICKS, ResumeState, read_arena};
use crate::ai::Settings;
use crate::arena::{Arena, Command};
use crate::base::Error;
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

/// Up to this many bodies, every tick is checked by the whole state.
const SMALL_MATCH: usize = 200;
/// A match with more than [`SMALL_MATCH`] bodies is checked in full only once in this many ticks, since that costs more
/// than the tick itself. On other ticks, only its bodies are checked.
const FULL_CHECK_EVERY: u32 = 150;
/// Stands for any revision of the engine that wrote an older format.
const EARLIER_REVISION: u64 = 0;

/// A match's start, with its scenario and seed; every command since; and a hash for every tick.
///
/// To record, send commands and ticks through the replay. To play, [`advance`](Self::advance) a clone of
/// [`start`](Self::start), or of any later snapshot of the same match.
#[derive(Clone, Debug)]
pub struct Replay {
    start: Arena,
    /// Each command, with the tick that it came before.
    commands: Vec<(u32, Command)>,
    /// The checksum of the match after each tick.
    checks: Vec<u32>,
    /// The revision of the engine that took the checks.
    recorded_by: u64,
}

impl Replay {
    /// Begins recording a replay from a match as it is now.
    pub fn new(start: &Arena) -> Self {
        Self { start: start.clone(), commands: Vec::new(), checks: Vec::new(), recorded_by: REVISION }
    }

    /// The match when recording began.
    pub fn start(&self) -> &Arena {
        &self.start
    }

    /// The value of [`Arena::ticks`] at the end of the replay.
    pub fn end(&self) -> u32 {
        self.start.ticks() + self.checks.len() as u32
    }

    /// Whether creatures behave in this build as in the one that recorded it. If not, it still plays all its commands
    /// to its end, but the match may go differently.
    pub fn is_exact(&self) -> bool {
        self.recorded_by == REVISION
    }

    /// Applies a command to a match that is at the [`end`](Self::end), and records it unless it is refused.
    ///
    /// # Errors
    /// As for [`Arena::apply`].
    pub fn record_command(&mut self, arena: &mut Arena, command: Command) -> Result<(), Error> {
        arena.apply(command.clone())?;
        self.commands.push((arena.ticks(), command));
        Ok(())
    }

    /// Runs a tick of a match that is at the [`end`](Self::end), and records it.
    pub fn record_tick(&mut self, arena: &mut Arena) {
        arena.tick();
        self.checks.push(checksum(arena));
    }

    /// Forgets everything that came after the tick that brought [`Arena::ticks`] to this value, so that play can go on
    /// differently from there.
    pub fn truncate(&mut self, ticks: u32) {
        self.checks.truncate(ticks.saturating_sub(self.start.ticks()) as usize);
        self.commands.retain(|(tick, _)| *tick < ticks);
    }

    /// Plays the recorded commands and one tick. Returns false, and does nothing, at the end of the replay.
    ///
    /// # Errors
    /// [`Error::Desync`] if the match has come out differently, although the replay [is exact](Self::is_exact).
    pub fn advance(&self, arena: &mut Arena) -> Result<bool, Error> {
        let now = arena.ticks();
        let Some(expected) = now.checked_sub(self.start.ticks()).and_then(|nth| self.checks.get(nth as usize)) else {
            return Ok(false);
        };
        let due = self.commands.iter().skip(self.commands.partition_point(|(tick, _)| *tick < now));
        let mut all_applied = true;
        for (_, command) in due.take_while(|(tick, _)| *tick == now) {
            all_applied &= arena.apply(command.clone()).is_ok();
        }
        arena.tick();
        let differs = self.is_exact() && !(all_applied && checksum(arena) == *expected);
        if differs { Err(Error::Desync(arena.ticks())) } else { Ok(true) }
    }

    /// The replay, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let records = |out: &mut Encoder| {
            let Self { start, commands, checks, recorded_by } = self;
            out.fields(&[("start", start), ("commands", commands), ("checks", checks), ("recorded_by", recorded_by)]);
        };
        container::pack(FileKind::Replay, &ClosureEncoder(&records), &ResumeState(self.start.ai()))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As for [`Ai::from_bytes`](crate::Ai::from_bytes).
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        container::unpack(FileKind::Replay, bytes, |value, resume, reader| {
            let start: Arena = read_arena(value.field("start")?, resume, settings, reader)?;
            let checks: Vec<u32> = reader.field(value, "checks")?;
            in_range(checks.len(), "checks", 0..=(MAX_TICKS - start.ticks()) as usize)?;
            // An older format hashed the state in another way, so its checks are of no use.
            let is_current: bool = reader.version == VERSION;
            let recorded_by: u64 = if is_current { reader.field(value, "recorded_by")? } else { EARLIER_REVISION };
            Ok(Self { start, commands: reader.field(value, "commands")?, checks, recorded_by })
        })
    }

    /// Whether a file is meant to be a replay, by how its content begins. One that cannot be read is not.
    pub fn is_replay(path: impl AsRef<Path>) -> bool {
        FileKind::Replay.matches_file(path.as_ref())
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        container::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        container::read(path.as_ref(), |bytes| Self::from_bytes(bytes, settings))
    }
}

/// A short hash of a match, by which a replay notices that it has gone differently.
fn checksum(arena: &Arena) -> u32 {
    if arena.ticks().is_multiple_of(FULL_CHECK_EVERY) || arena.fighters().nth(SMALL_MATCH).is_none() {
        return arena.hash() as u32;
    }
    let mut hash = Xxh3::new();
    for fighter in arena.fighters() {
        let numbers = [fighter.at.xy.x, fighter.at.xy.y, fighter.facing.x, fighter.facing.y, fighter.health];
        hash.update(numbers.map(f32::to_le_bytes).as_flattened());
    }
    hash.digest() as u32
}
