//! One mind.

/// How two teams treat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Relation {
    /// They fight.
    Enemy,
    /// They ignore each other.
    Neutral,
    /// They make way for each other and pass on alerts.
    Allied,
}
