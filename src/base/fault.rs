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
}

impl DefinitionFault {
    pub fn new(message: String) -> Self {
        Self { origin: None, message, help: None }
    }

    /// The fault of a name that is not among the `known` ones, with a suggestion. `what` is the kind of name, such as
    /// "species".
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_among(what, name, &mut known.into_iter())
    }

    /// The body of [`unknown`](Self::unknown), which is compiled once and not for each type of iterator.
    fn unknown_among(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        Self { help: advice(name, known), ..Self::new(format!("there is no {what} `{name}`")) }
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
    advice(name, &mut known.into_iter())
}

/// The body of [`did_you_mean`], which is compiled once and not for each type of iterator.
fn advice(name: &str, known: &mut dyn Iterator<Item = &str>) -> Option<String> {
    /// The most known names that are compared. Beyond this, comparing costs more than the advice is worth.
    const MAX_NAMES: usize = 2000;
    /// Only this many characters of each name are compared, to bound the cost.
    const MAX_NAME: usize = 80;
    const MAX_LISTED: usize = 48;

    let short = |text: &str| text.chars().take(MAX_NAME).collect::<String>().to_lowercase();
    let known: Vec<&str> = known.take(MAX_NAMES).collect();
    let typed = short(name);
    let (edits, nearest) = known.iter().map(|each| (strsim::osa_distance(&typed, &short(each)), *each)).min()?;
    if edits <= (typed.chars().count() / 3).max(1) {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let more = known.get(MAX_LISTED).map_or(String::new(), |_| " and others".to_owned());
    Some(format!("choose from `{}`{more}", known[..known.len().min(MAX_LISTED)].join("`, `")))
}
