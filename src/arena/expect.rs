//! What a scenario says should happen.

/// One entry of a scenario's `expect` list.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Expectation {}
