//! Finds the names that a file defines.

use super::tokens::{Token, TokenKind, Tokens};
use std::ops::Range;

/// A name that a file defines, and the bytes at which it does.
pub struct Definition<'a> {
    /// The kind of name, as the loader's messages call it.
    pub kind: &'static str,
    pub name: &'a str,
    pub span: Range<usize>,
}

/// All the names that a file defines, in their order.
pub fn of<'a>(tokens: &Tokens<'a>) -> Vec<Definition<'a>> {
    let texts = tokens.all.iter().enumerate().filter(|(_, token)| matches!(token.kind, TokenKind::Text { .. }));
    let define = |(nth, token): (usize, &Token)| {
        Some(Definition {
            kind: kind_defined(tokens, nth)?,
            name: tokens.spelling(Some(nth)),
            span: token.span.clone(),
        })
    };
    texts.filter_map(define).collect()
}

/// The kind of name that a text defines, by where it stands.
fn kind_defined(tokens: &Tokens, nth: usize) -> Option<&'static str> {
    let bracket: usize = tokens.all[nth].within?;
    if tokens.spelling(Some(nth + 1)) == ":" {
        let is_a_count: bool = tokens.spelling(Some(nth + 2)).starts_with(|first: char| first.is_ascii_digit());
        return Some(match tokens.field_before(bracket) {
            "species" if !is_a_count => "species",
            "behaviours" => "behaviour",
            "statuses" => "status",
            "facts" | "own_facts" => "fact",
            "actions" => "action",
            "places" => "place",
            "doors" => "door",
            "abilities" => "ability",
            "params" => "parameter",
            _ => return None,
        });
    }
    let list: &str = tokens.all[bracket].within.map_or("", |outer| tokens.field_before(outer));
    let step: &str = if bracket + 1 == nth { tokens.spelling(bracket.checked_sub(1)) } else { "" };
    Some(match (list, tokens.field_before(nth), step, tokens.field_before(bracket)) {
        ("squads", "name", ..) => "squad",
        ("squads", "team", ..) => "team",
        ("items", "name", ..) | (_, _, "Leave", _) => "item",
        ("timeline", "signal", ..) | (_, _, "Signal", _) => "signal",
        (_, _, "Let" | "ForEach", _) => "parameter",
        (.., "tags") => "tag",
        (.., "goal_kinds") => "goal kind",
        _ => return None,
    })
}
