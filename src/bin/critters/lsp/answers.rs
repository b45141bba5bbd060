//! Completion, hover and going to a definition.

use super::document::Document;
use super::probe::{self, Site};
use super::tokens::Tokens;
use super::workspace::Workspace;
use super::{definitions, reference};
use crate::inputs::is_critters_text;
use critters::Choices;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// The protocol's numbers for the kinds of thing that are offered.
const FIELD: u32 = 5;
const VALUE: u32 = 12;
const CONSTRUCTOR: u32 = 4;

/// The place that a request is about.
pub struct Cursor {
    document: Document,
    offset: usize,
}

impl Cursor {
    pub fn new(workspace: &Workspace, params: &Value) -> Option<Self> {
        let document: &Document = workspace.open.get(params["textDocument"]["uri"].as_str()?)?;
        let offset: usize = document.offset(&params["position"])?;
        is_critters_text(&document.text).then(|| Self { document: document.clone(), offset })
    }
}

/// The names that may stand at the cursor.
pub fn completion(workspace: &mut Workspace, Cursor { document, offset }: &Cursor) -> Option<Value> {
    let tokens = Tokens::new(&document.text);
    let site: Site = Site::at(&tokens, *offset)?;
    let mut span: Range<usize> = site.span.clone();
    span.start += usize::from(document.text[span.clone()].starts_with('$'));
    let item = |name: &str, kind: u32, detail: &str, about: Option<String>| {
        let text: String = if kind == FIELD && !site.is_key(&tokens) { format!("{name}: ") } else { name.to_owned() };
        let about: Option<Value> = about.map(|about| json!({"kind": "markdown", "value": about}));
        let edit: Value = json!({"range": document.range(&span), "newText": text});
        json!({"label": name, "kind": kind, "detail": detail, "documentation": about, "textEdit": edit})
    };
    let mut items: Vec<Value> = Vec::new();
    for Choices { kind, are_fields, names, .. } in probe::choices(workspace, document, &tokens, &site) {
        let sort: u32 = match (are_fields, site.is_text()) {
            (true, _) => FIELD,
            (false, true) => VALUE,
            (false, false) => CONSTRUCTOR,
        };
        items.extend(names.iter().map(|name| item(name, sort, &kind, reference::describe(&kind, are_fields, name))));
    }
    // The loader cannot say which names it wants in a step that is still incomplete, nor for a signal.
    if items.is_empty() && site.is_text() {
        let mut names: BTreeSet<(String, &str)> = BTreeSet::new();
        for file in workspace.last_read() {
            let all = definitions::of(&Tokens::new(&file.text)).into_iter();
            let others = all.filter(|it| file.uri != document.uri || it.span != site.span);
            names.extend(others.map(|it| (it.name.to_owned(), it.kind)));
        }
        items.extend(names.iter().map(|(name, kind)| item(name, VALUE, kind, None)));
    }
    Some(items.into())
}

/// The definition of the name at the cursor, or else the manual's description of it.
pub fn hover(workspace: &mut Workspace, cursor @ Cursor { document, offset }: &Cursor) -> Option<Value> {
    let tokens = Tokens::new(&document.text);
    let site: Site = Site::at(&tokens, *offset).filter(|site| site.kind.is_some())?;
    let name: &str = tokens.spelling(Some(site.index));
    let markdown: String = match find_definition(workspace, cursor).filter(|_| site.is_text()) {
        Some((file, span)) => excerpt(&file, span.start),
        None => {
            let choices: Vec<Choices> = probe::choices(workspace, document, &tokens, &site);
            choices.iter().find_map(|it| reference::describe(&it.kind, it.are_fields, name))?
        }
    };
    Some(json!({"contents": {"kind": "markdown", "value": markdown}, "range": document.range(&site.span)}))
}

/// Where the name at the cursor is defined.
pub fn definition(workspace: &mut Workspace, cursor: &Cursor) -> Option<Value> {
    let (file, span) = find_definition(workspace, cursor)?;
    Some(json!({"uri": file.uri, "range": file.range(&span)}))
}

/// The file that defines the name at the cursor, and where it does. For the path of a file, that is the file's start.
fn find_definition(
    workspace: &mut Workspace,
    Cursor { document, offset }: &Cursor,
) -> Option<(Document, Range<usize>)> {
    let tokens = Tokens::new(&document.text);
    let site: Site = Site::at(&tokens, *offset).filter(Site::is_text)?;
    let written: &str = tokens.spelling(Some(site.index));
    let name: &str = written.trim_start_matches('$');
    if name != written {
        let mut earlier = definitions::of(&tokens).into_iter().rev().filter(|it| it.span.start < site.span.start);
        return earlier.find(|it| it.kind == "parameter" && it.name == name).map(|it| (document.clone(), it.span));
    }
    let kind: Option<String> = probe::choices(workspace, document, &tokens, &site).pop().map(|choices| choices.kind);
    // An argument of a `Run` is defined after the name of the behaviour, which stands before the map of arguments.
    let called: &str = tokens.spelling(tokens.open_before(site.index).and_then(|bracket| bracket.checked_sub(2)));
    let is_an_argument: bool = kind.as_deref() == Some("parameter");
    let defined = workspace.last_read().into_iter().find_map(|file| {
        let all = definitions::of(&Tokens::new(&file.text)).into_iter();
        let mut all = all.skip_while(|it| is_an_argument && (it.kind, it.name) != ("behaviour", called));
        // The name of a species or a status is a tag too.
        let is_meant = |found: &str| kind.as_deref().is_none_or(|kind| kind == found || kind == "tag");
        let span: Range<usize> = all.find(|it| it.name == name && is_meant(it.kind))?.span;
        Some((file.clone(), span))
    });
    defined.or_else(|| {
        let path = Path::new(&document.path).with_file_name(name).canonicalize().ok()?;
        Some((workspace.document(path.to_str()?)?, 0..0))
    })
}

/// The line at an offset, with the comments just above it, as a block of code.
fn excerpt(file: &Document, offset: usize) -> String {
    const MAX_LENGTH: usize = 1000;
    let start: usize = file.text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let mut lines: Vec<&str> =
        file.text[..start].lines().rev().map(str::trim).take_while(|it| it.starts_with("//")).collect();
    lines.reverse();
    lines.extend(file.text[start..].lines().next().map(str::trim));
    // The block is indented and not fenced, since backticks in the file could close a fence.
    lines.iter().flat_map(|line| ["    ", line, "\n"]).flat_map(str::chars).take(MAX_LENGTH).collect()
}
