//! Finds out what may stand at the cursor.
//!
//! A made-up name is put there, and the file is loaded. The loader's error about that name lists what it would have taken, so
//! completion is never out of step with the loader.

use super::document::Document;
use super::tokens::{TokenKind, Tokens};
use super::workspace::Workspace;
use critters::Choices;
use std::ops::Range;

/// A name that no file is likely to define.
const MADE_UP: &str = "Zzqxprobe";

/// The name or the text that the cursor is in, or else the gap between two tokens.
pub struct Site {
    pub span: Range<usize>,
    /// The index of the site's token, or else of the next token.
    pub index: usize,
    pub kind: Option<TokenKind>,
}

impl Site {
    /// The site at a byte offset, or `None` in a comment.
    pub fn at(tokens: &Tokens, offset: usize) -> Option<Self> {
        if tokens.comments.iter().any(|comment| comment.start < offset && offset < comment.end) {
            return None;
        }
        let index: usize = tokens.all.partition_point(|token| {
            token.span.end < offset || (token.span.end == offset && matches!(token.kind, TokenKind::Sign(_)))
        });
        let token =
            tokens.all.get(index).filter(|it| it.span.start <= offset && !matches!(it.kind, TokenKind::Sign(_)));
        Some(Self { span: token.map_or(offset..offset, |it| it.span.clone()), index, kind: token.map(|it| it.kind) })
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Some(TokenKind::Text { .. }))
    }

    /// Whether a colon follows the site.
    pub fn is_key(&self, tokens: &Tokens) -> bool {
        tokens.spelling(Some(self.index + usize::from(self.kind.is_some()))) == ":"
    }

    /// What to put in the site's place. In round brackets, either a field or a value may be meant.
    fn stand_ins(&self, tokens: &Tokens) -> Vec<String> {
        let bracket: &str = tokens.spelling(tokens.open_before(self.index));
        let may_be_key: bool = tokens.field_before(self.index).is_empty() && !self.is_key(tokens);
        match self.kind {
            Some(TokenKind::Text { is_closed }) => {
                let dollar: &str = if tokens.spelling(Some(self.index)).starts_with('$') { "$" } else { "" };
                // A key of a map needs a value, which here takes the key's closing quote.
                let value: &str = if may_be_key && bracket == "{" { "\": \"value" } else { "" };
                vec![format!("{dollar}{MADE_UP}{value}{}", if is_closed { "" } else { "\"" })]
            }
            _ if may_be_key && bracket == "(" => vec![format!(" {MADE_UP} "), format!(" {MADE_UP}: 0 ")],
            _ => vec![format!(" {MADE_UP} ")],
        }
    }
}

/// The lists of names that may stand at a site.
pub fn choices(workspace: &mut Workspace, document: &Document, tokens: &Tokens, site: &Site) -> Vec<Choices> {
    let probe = |stand_in: String| {
        let text: String = [&document.text[..site.span.start], &stand_in, &document.text[site.span.end..]].concat();
        repairs(&text, site.span.start).find_map(|text| {
            let diagnostics = workspace.check(document, &text);
            diagnostics.iter().filter(|it| it.message().contains(MADE_UP)).find_map(|it| it.choices().cloned())
        })
    };
    site.stand_ins(tokens).into_iter().filter_map(probe).collect()
}

/// The versions of a half-typed text to try loading, in turn: the text as it is, with the brackets closed that the line at
/// `offset` opens, and cut off after that line.
fn repairs(text: &str, offset: usize) -> impl Iterator<Item = String> {
    let tokens = Tokens::new(text);
    let line_start: usize = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let line_end: usize = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    let next: usize = tokens.all.partition_point(|token| token.span.start <= line_end);
    let (head, tail) = text.split_at(line_end);
    let is_balanced: bool = tokens.open_before(tokens.all.len()).is_none();
    let closed = (!is_balanced).then(|| format!("{head}\n{},{tail}", tokens.closers(next, line_start)));
    let cut: String = format!("{head}\n{}", tokens.closers(next, 0));
    [Some(text.to_owned()), closed, Some(cut)].into_iter().flatten()
}
