//! The files that are open in the editor, and their mistakes.

use super::document::Document;
use crate::inputs::is_critters_text;
use critters::{Diagnostic, Diagnostics, Loader};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Workspace {
    /// The open files, by their URIs.
    pub open: BTreeMap<String, Document>,
    /// Reads the open files as the editor has them, and others from disk.
    loader: Loader,
    /// The URIs of the files whose mistakes the editor shows.
    marked: Vec<String>,
}

impl Workspace {
    /// Opens a file, or replaces its text with the editor's.
    pub fn set(&mut self, uri: &str, text: &str) {
        let document = Document::new(uri, text);
        self.loader.add(&document.path, document.text.as_str());
        self.open.insert(uri.to_owned(), document);
    }

    /// Forgets the editor's text of a file, so that it is read from disk again.
    pub fn close(&mut self, uri: &str) {
        self.open.remove(uri);
        self.loader = Loader::new();
        for document in self.open.values() {
            self.loader.add(&document.path, document.text.as_str());
        }
    }

    /// The errors and warnings that a file would have with another text.
    pub fn check(&mut self, document: &Document, text: &str) -> Diagnostics {
        let loaded = self.loader.without_a_game().add(&document.path, text).check(&document.path);
        self.loader.add(&document.path, document.text.as_str());
        loaded.err().unwrap_or_else(|| self.loader.warnings().clone())
    }

    /// The file that was checked last, and then the other RON files that it read, from the last to the first.
    pub fn last_read(&self) -> Vec<Document> {
        let mut paths: Vec<String> = self.loader.files().collect();
        paths.get_mut(1..).unwrap_or_default().reverse();
        let is_ron = |(nth, path): &(usize, &String)| *nth == 0 || path.to_lowercase().ends_with(".ron");
        paths.iter().enumerate().filter(is_ron).filter_map(|(_, path)| self.document(path)).collect()
    }

    /// A file as the editor has it, or else as it is on disk.
    pub fn document(&self, path: &str) -> Option<Document> {
        self.open.values().find(|document| document.path == path).cloned().or_else(|| Document::on_disk(path))
    }

    /// Checks every open file. Returns the diagnostics of each file that is open, has some, or had some, by its URI.
    pub fn diagnose(&mut self) -> BTreeMap<String, Vec<Value>> {
        let uris = std::mem::take(&mut self.marked).into_iter().chain(self.open.keys().cloned());
        let mut all: BTreeMap<String, Vec<Value>> = uris.map(|uri| (uri, Vec::new())).collect();
        for document in Vec::from_iter(self.open.values().filter(|it| is_critters_text(&it.text)).cloned()) {
            for diagnostic in &self.check(&document, &document.text) {
                let holder: Option<Document> = self.document(diagnostic.file());
                let entry: Value = describe(diagnostic, holder.as_ref());
                let entries: &mut Vec<Value> =
                    all.entry(holder.map_or_else(|| document.uri.clone(), |it| it.uri)).or_default();
                if !entries.contains(&entry) {
                    entries.push(entry);
                }
            }
        }
        self.marked = all.iter().filter(|(_, entries)| !entries.is_empty()).map(|(uri, _)| uri.clone()).collect();
        all
    }
}

/// A diagnostic as the protocol has it. One that no file holds, as in a standard behaviour, goes at the top and names its place.
fn describe(diagnostic: &Diagnostic, holder: Option<&Document>) -> Value {
    const ERROR: u32 = 1;
    const WARNING: u32 = 2;
    let (range, place): (Value, String) = match holder {
        Some(holder) => (holder.range(&holder.span_of(diagnostic)), String::new()),
        None => {
            let place: String = diagnostic.origin().map_or_else(|| diagnostic.file().to_owned(), ToString::to_string);
            (Document::new("", "").range(&(0..0)), place + ": ")
        }
    };
    let help: String = diagnostic.help().map(|help| format!("\n{help}")).unwrap_or_default();
    json!({
        "range": range,
        "severity": if diagnostic.is_error() { ERROR } else { WARNING },
        "source": "critters",
        "message": format!("{place}{}{help}", diagnostic.message()),
    })
}
