//! Splits RON into tokens, however broken or half-typed it is.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a number.
    Word,
    /// Text in quotes. One that has no closing quote ends with its line.
    Text { is_closed: bool },
    /// Any other character, such as a bracket or a comma.
    Sign(char),
}

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// The token's bytes. Those of a text are without its quotes.
    pub span: Range<usize>,
    /// The index of the innermost bracket that is open before the token.
    pub within: Option<usize>,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    pub all: Vec<Token>,
    /// The bytes of each comment, with the end of its line.
    pub comments: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { text, all: Vec::new(), comments: Vec::new() };
        let mut start: usize = 0;
        while let Some(first) = text[start..].chars().next() {
            let rest: &str = &text[start..];
            let (kind, length): (Option<TokenKind>, usize) = match first {
                '/' if rest.starts_with("//") => (None, rest.find('\n').map_or(rest.len(), |end| end + 1)),
                '/' if rest.starts_with("/*") => (None, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
                '"' => quoted(rest),
                _ if is_in_word(first) => {
                    (Some(TokenKind::Word), rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()))
                }
                _ => (Some(TokenKind::Sign(first)), first.len_utf8()),
            };
            let span: Range<usize> = start..start + length;
            start = span.end;
            match kind {
                None => tokens.comments.push(span),
                Some(_) if first.is_whitespace() => {}
                Some(kind @ TokenKind::Text { is_closed }) => {
                    tokens.push(kind, span.start + 1..span.end - usize::from(is_closed))
                }
                Some(kind) => tokens.push(kind, span),
            }
        }
        tokens
    }

    fn push(&mut self, kind: TokenKind, span: Range<usize>) {
        self.all.push(Token { kind, span, within: self.open_before(self.all.len()) });
    }

    /// The index of the innermost bracket that is open before the token with this index, which may be one past the last.
    pub fn open_before(&self, nth: usize) -> Option<usize> {
        let last: &Token = &self.all[nth.checked_sub(1)?];
        match last.kind {
            TokenKind::Sign('(' | '[' | '{') => Some(nth - 1),
            TokenKind::Sign(')' | ']' | '}') => self.all[last.within?].within,
            _ => last.within,
        }
    }

    /// The closing brackets for all that are open before a token and were opened from a byte offset on.
    pub fn closers(&self, nth: usize, opened_from: usize) -> String {
        let open = std::iter::successors(self.open_before(nth), |nth| self.all[*nth].within).map(|nth| &self.all[nth]);
        let closer = |bracket: &Token| match bracket.kind {
            TokenKind::Sign('[') => ']',
            TokenKind::Sign('{') => '}',
            _ => ')',
        };
        open.take_while(|bracket| bracket.span.start >= opened_from).map(closer).collect()
    }

    /// The characters of the token with this index, or none if there is no such token.
    pub fn spelling(&self, nth: Option<usize>) -> &'a str {
        nth.and_then(|nth| self.all.get(nth)).map_or("", |token| &self.text[token.span.clone()])
    }

    /// The field whose value starts with the token of this index.
    pub fn field_before(&self, nth: usize) -> &'a str {
        if self.spelling(nth.checked_sub(1)) == ":" { self.spelling(nth.checked_sub(2)) } else { "" }
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The kind and the length of the text in quotes that `rest` starts with.
fn quoted(rest: &str) -> (Option<TokenKind>, usize) {
    let mut is_escaped: bool = false;
    for (offset, letter) in rest.char_indices().skip(1) {
        match letter {
            '\n' => return (Some(TokenKind::Text { is_closed: false }), offset),
            '"' if !is_escaped => return (Some(TokenKind::Text { is_closed: true }), offset + 1),
            _ => is_escaped = letter == '\\' && !is_escaped,
        }
    }
    (Some(TokenKind::Text { is_closed: false }), rest.len())
}
