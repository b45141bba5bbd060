//! Parses text in either of Tiled's formats into elements.

use super::element::TiledElement;
use super::{json, xml};
use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;

/// Parses XML or JSON, whichever the text is, and reports an error unless its root element is a `tag`.
pub(super) fn parse(source: &SourceFile, tag: &str, report: &DiagnosticCollector) -> Option<TiledElement> {
    let parsed = if source.text.trim_start().starts_with('{') { json::parse(source) } else { xml::parse(source) };
    match parsed {
        Ok(root) if root.tag == tag || root.tag.is_empty() => Some(root),
        Ok(root) => report.error(&source.at_offset(root.offset), format!("this is not a Tiled {tag}"), None),
        Err((at, cause)) => report.error(&at, format!("this is not a whole Tiled {tag}: {cause}"), None),
    }
}
