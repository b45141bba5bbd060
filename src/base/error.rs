//! `Error`: why the library refuses a call from a game.

use super::id::Id;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The id names nothing, or something that has been removed.
    #[error("nothing has the id {0}")]
    StaleId(Id),
    /// A number is not finite or is out of range, a name is unknown, or an order makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A save or replay is cut short, corrupt, or from a newer version.
    #[error("{0}")]
    Unreadable(String),
    /// A file could not be read or written.
    #[error("{0}")]
    Io(String),
    /// A replay did not lead to the state that was recorded.
    #[error("the replay first differs at tick {0}")]
    Desync(u32),
}

/// Returns `value`, or an error that names `field` if the value is NaN or outside `range`.
#[inline]
pub(crate) fn require(field: &str, value: f32, range: std::ops::RangeInclusive<f32>) -> Result<f32, Error> {
    #[cold]
    fn refusal(field: &str, value: f32, (least, most): (f32, f32)) -> String {
        format!("`{field}` must be from {least} to {most}, not {value}")
    }
    if range.contains(&value) { Ok(value) } else { Err(Error::Invalid(refusal(field, value, range.into_inner()))) }
}
