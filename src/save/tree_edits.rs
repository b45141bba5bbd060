//! Edits of a parsed file, with which `upgrade` rearranges old content.
//!
//! A path has the names of fields and positions in lists, with dots between them, such as `1.scenario`.

use super::codec::{CborValue, LoadError};
use std::mem::take;

/// Makes a list of some values.
pub(super) fn list<const N: usize>(items: [CborValue; N]) -> CborValue {
    CborValue::List(items.into())
}

/// Makes a record of some named values.
pub(super) fn record<'a, const N: usize>(fields: [(&'a str, CborValue<'a>); N]) -> CborValue<'a> {
    CborValue::Map(fields.into_iter().map(|(name, value)| (CborValue::Text(name), value)).collect())
}

impl<'a> CborValue<'a> {
    /// The value at a path. The empty path leads to this value itself.
    pub(super) fn at(&mut self, path: &str) -> Result<&mut Self, LoadError> {
        let mut value: &mut Self = self;
        for part in path.split_terminator('.') {
            let position: usize = part.parse().or_else(|_| value.position(part))?;
            let child: Option<&mut Self> = match value {
                Self::List(items) => items.get_mut(position),
                Self::Map(entries) => entries.get_mut(position).map(|(_, value)| value),
                _ => None,
            };
            value = child.ok_or_else(|| LoadError::new(&"it is missing").within(&path))?;
        }
        Ok(value)
    }

    /// The items of the list at a path.
    pub(super) fn list_at(&mut self, path: &str) -> Result<&mut [Self], LoadError> {
        match self.at(path)? {
            Self::List(items) => Ok(items),
            _ => Err(LoadError::new(&"it is not a list").within(&path)),
        }
    }

    pub(super) fn into_entries(self) -> Result<Box<[(Self, Self)]>, LoadError> {
        if let Self::Map(entries) = self { Ok(entries) } else { Err(LoadError::new(&"a value is not a map")) }
    }

    /// Takes a value out, and leaves null in its place.
    pub(super) fn take(&mut self, path: &str) -> Result<Self, LoadError> {
        self.at(path).map(take)
    }

    /// Gives a record a field, or replaces the field's value. Any other value is left as it is, to be refused later.
    pub(super) fn set(&mut self, name: &'a str, value: Self) {
        if let Ok(field) = self.at(name) {
            *field = value;
        } else if let Self::Map(entries) = self {
            *entries = take(entries).into_iter().chain([(Self::Text(name), value)]).collect();
        }
    }

    /// Moves the value at a path into a field of this record.
    pub(super) fn rename(&mut self, path: &str, name: &'a str) -> Result<(), LoadError> {
        self.take(path).map(|value| self.set(name, value))
    }

    /// Keeps only some items of the list at a path.
    pub(super) fn retain(&mut self, path: &str, keeps: impl Fn(&Self) -> bool) -> Result<(), LoadError> {
        *self.at(path)? = Self::List(self.list_at(path)?.iter_mut().map(take).filter(keeps).collect());
        Ok(())
    }

    /// Moves values into a new record. Those at the paths `kept` keep their own names, and the `renamed` get new ones.
    pub(super) fn gather(&mut self, kept: &[&'a str], renamed: &[(&str, &'a str)]) -> Result<Self, LoadError> {
        let mut gathered: Self = record([]);
        for path in kept {
            gathered.set(path.rsplit('.').next().unwrap_or(path), self.take(path)?);
        }
        for (path, name) in renamed {
            gathered.set(name, self.take(path)?);
        }
        Ok(gathered)
    }
}
