//! Why a file is refused, and checks that give such a reason.

use crate::base::{DefinitionFault, Error};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// What is wrong with a file's content, and where. The box keeps every `Result` small.
#[derive(Debug)]
pub struct LoadError(Box<LoadErrorReason>);

#[derive(Debug)]
enum LoadErrorReason {
    /// `path` has a dot before each field or position that leads to the wrong value.
    Corrupt { path: String, cause: String },
    /// The content may be sound, but cannot be loaded.
    Refused(Error),
}

impl LoadError {
    /// The content is corrupt.
    #[cold]
    pub fn new(cause: &dyn Display) -> Self {
        Self(Box::new(LoadErrorReason::Corrupt { path: String::new(), cause: cause.to_string() }))
    }

    /// The content cannot be loaded, and the caller gets `error` unchanged.
    pub fn refused(error: Error) -> Self {
        Self(Box::new(LoadErrorReason::Refused(error)))
    }

    /// Adds the field or position in which the wrong value lies.
    #[cold]
    pub fn within(mut self, part: &dyn Display) -> Self {
        if let LoadErrorReason::Corrupt { path, .. } = &mut *self.0 {
            path.insert_str(0, &format!(".{part}"));
        }
        self
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        match *error.0 {
            LoadErrorReason::Refused(error) => error,
            LoadErrorReason::Corrupt { path, cause } => Self::Unreadable(match path.strip_prefix('.') {
                Some(path) => format!("it is corrupt at `{path}`: {cause}"),
                None => format!("it is corrupt: {cause}"),
            }),
        }
    }
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::new(&error)
    }
}

impl From<DefinitionFault> for LoadError {
    fn from(fault: DefinitionFault) -> Self {
        Self::new(&fault)
    }
}

/// Refuses `field` unless `is_valid`.
pub fn ensure(is_valid: bool, field: &str, cause: &str) -> Result<(), LoadError> {
    if is_valid { Ok(()) } else { Err(LoadError::new(&cause).within(&field)) }
}

/// Runs `work` on each item of the list in `field`. An error names the item's position.
pub fn for_each<T>(
    field: &str,
    list: impl IntoIterator<Item = T>,
    mut work: impl FnMut(T) -> Result<(), LoadError>,
) -> Result<(), LoadError> {
    for (position, item) in list.into_iter().enumerate() {
        work(item).map_err(|error| error.within(&position).within(&field))?;
    }
    Ok(())
}

/// A number, or an optional number, that [`in_range`] can check.
pub trait RangeCheckable: Copy + Into<Option<Self::Number>> {
    type Number: PartialOrd + Display;
}

macro_rules! numeric {
    ($($type:ty: $number:ty),+) => { $(impl RangeCheckable for $type { type Number = $number; })+ };
}
numeric!(f32: f32, Option<f32>: f32, u32: u32, u64: u64, usize: usize);

/// Gives `value` back, unless it is a number outside `range`.
#[inline(never)]
pub fn in_range<T: RangeCheckable>(value: T, field: &str, range: RangeInclusive<T::Number>) -> Result<T, LoadError> {
    match value.into() {
        Some(number) if !range.contains(&number) => {
            let cause: String = format!("it must be from {} to {}, not {number}", range.start(), range.end());
            Err(LoadError::new(&cause).within(&field))
        }
        _ => Ok(value),
    }
}
