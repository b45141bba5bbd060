//! The error of every call that a game can get wrong.

use super::Id;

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

/// Refuses a number that is outside `range`, as NaN always is.
#[inline]
pub(crate) fn require(field: &str, value: f32, range: std::ops::RangeInclusive<f32>) -> Result<f32, Error> {
    #[cold]
    fn refusal(field: &str, value: f32, (least, most): (f32, f32)) -> String {
        format!("`{field}` must be from {least} to {most}, not {value}")
    }
    if range.contains(&value) { Ok(value) } else { Err(Error::Invalid(refusal(field, value, range.into_inner()))) }
}

/// Advice for an unknown name: the nearest known one, or else what there is to choose from.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    /// Beyond these, comparing costs more than the advice is worth.
    const MOST_NAMES: usize = 2000;
    const LONGEST_NAME: usize = 80;
    const MOST_LISTED: usize = 12;

    let short = |text: &str| text.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let known: Vec<&str> = known.into_iter().take(MOST_NAMES).collect();
    let typed = short(name);
    let (edits, nearest) = known.iter().map(|each| (strsim::osa_distance(&typed, &short(each)), *each)).min()?;
    if edits <= typed.chars().count().div_ceil(3) || known.len() == 1 {
        Some(format!("did you mean `{nearest}`?"))
    } else if known.len() <= MOST_LISTED {
        Some(format!("choose from `{}`", known.join("`, `")))
    } else {
        Some(format!("the nearest is `{nearest}`"))
    }
}
