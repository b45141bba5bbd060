//! Mistakes that validation finds in species, behaviours and scripts, with advice on how to mend them.

use super::error::Error;
use super::origin::Origin;
use std::fmt;

/// One mistake in a definition: what is wrong and, if known, where it was written and how to mend it.
#[derive(Clone, Debug)]
pub(crate) struct DefinitionFault {
    pub origin: Option<Origin>,
    pub message: String,
    pub help: Option<String>,
    pub choices: Option<Box<Choices>>,
}

/// The names that could have stood in the place of an unknown one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The kind of name, such as `species` or `step`. For a field it is what has the field, such as `a weapon` or `Move`.
    pub kind: String,
    /// Whether the names are those of fields.
    pub are_fields: bool,
    /// The names, sorted and each once. There are at most 2,000.
    pub names: Vec<String>,
}

impl Choices {
    pub(crate) fn new(kind: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        /// Beyond this many names, comparing them costs more than the advice is worth.
        const MAX_NAMES: usize = 2000;
        let names = std::collections::BTreeSet::from_iter(known.take(MAX_NAMES)).into_iter().map(str::to_owned);
        Self { kind: kind.to_owned(), are_fields: false, names: names.collect() }
    }

    /// Advice for an unknown name: the choice with the most similar spelling, or else a list of them.
    pub(crate) fn advice(&self, name: &str) -> Option<String> {
        /// Only this many characters of each name are compared, to bound the cost.
        const MAX_NAME: usize = 80;
        const MAX_LISTED: usize = 64;

        let short = |text: &str| text.chars().take(MAX_NAME).collect::<String>().to_lowercase();
        let (typed, known) = (short(name), &self.names);
        let (edits, nearest) = known.iter().map(|each| (strsim::osa_distance(&typed, &short(each)), each)).min()?;
        if edits <= (typed.chars().count() / 3).max(1) {
            return Some(format!("did you mean `{nearest}`?"));
        }
        let more = known.get(MAX_LISTED).map_or(String::new(), |_| " and others".to_owned());
        Some(format!("choose from `{}`{more}", known[..known.len().min(MAX_LISTED)].join("`, `")))
    }
}

impl DefinitionFault {
    pub fn new(message: String) -> Self {
        Self { origin: None, message, help: None, choices: None }
    }

    /// The fault of a name that is not among the `known` ones, with a suggestion. `what` is the kind of name, such as
    /// "species".
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let choices = Choices::new(what, &mut known.into_iter());
        let message: String = format!("there is no {what} `{name}`");
        Self { origin: None, message, help: choices.advice(name), choices: Some(choices.into()) }
    }

    /// Returns the first of the faults as an error, or `Ok` if there are none.
    pub fn first(faults: Vec<Self>) -> Result<(), Error> {
        faults.into_iter().next().map_or(Ok(()), |fault| Err(fault.into()))
    }
}

impl fmt::Display for DefinitionFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(out, "{origin}: ")?;
        }
        out.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(out, "; {help}")?;
        }
        Ok(())
    }
}

impl From<DefinitionFault> for Error {
    fn from(fault: DefinitionFault) -> Self {
        Self::Invalid(fault.to_string())
    }
}

/// Advice for an unknown name: the known name with the most similar spelling, or else a list of the known names.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    Choices::new("", &mut known.into_iter()).advice(name)
}
