//! Opens a glTF file, as JSON or binary, and the buffers that it names.

use super::invalid;
use super::json::Document;
use crate::base::Origin;
use crate::files::opener::FileOpener;
use crate::files::source::{SourceFile, beside, tidy, whole_file};
use base64::Engine;
use percent_encoding::percent_decode_str;
use std::path::Path;

/// Returns the file's document and, for a binary file, the buffer that it embeds.
pub(super) fn open(
    path: &Path,
    named_at: Option<&Origin>,
    files: &mut FileOpener<'_>,
) -> Option<(Document, Option<Vec<u8>>)> {
    let bytes = files.open_bytes(path, named_at)?;
    let report = files.report;
    let (source, embedded) = if bytes.starts_with(b"glTF") {
        let (json, embedded) = files.ok_or_refuse(path, unpack(&bytes).map_err(invalid))?;
        // Some exporters pad the JSON chunk with zeros.
        let text = String::from_utf8_lossy(json);
        (SourceFile::new(&tidy(path), text.trim_end_matches('\0'), report), embedded.map(Vec::from))
    } else {
        (files.text(path, &bytes)?, None)
    };
    match serde_json::from_str(&source.text) {
        Ok(document) => Some((document, embedded)),
        Err(error) => {
            let (at, cause) = source.locate_json(&error, error.line(), error.column());
            report.error(&at, invalid(cause), Some("export the level as glTF 2.0".to_owned()))
        }
    }
}

/// The contents of a document's buffers.
pub(super) fn buffers(
    document: &Document,
    mut embedded: Option<Vec<u8>>,
    path: &Path,
    files: &mut FileOpener<'_>,
) -> Option<Vec<Vec<u8>>> {
    let mut buffers: Vec<Vec<u8>> = Vec::new();
    for (number, buffer) in document.buffers.iter().enumerate() {
        let data: Option<Vec<u8>> = match &buffer.uri {
            None => embedded.take(),
            Some(uri) if uri.starts_with("data:") => decode_data_uri(uri),
            Some(uri) => {
                let name = percent_decode_str(uri).decode_utf8_lossy();
                Some(files.open_bytes(&beside(path, &name), Some(&whole_file(path)))?.into_owned())
            }
        };
        let missing = || files.refuse(path, &format!("buffer {number} is missing or cut short"));
        buffers.push(data.filter(|data| data.len() >= buffer.byte_length).or_else(missing)?);
    }
    Some(buffers)
}

fn decode_data_uri(uri: &str) -> Option<Vec<u8>> {
    let (media_type, text) = uri.split_once(',')?;
    let bytes: Vec<u8> = percent_decode_str(text).collect();
    if media_type.ends_with(";base64") { base64::prelude::BASE64_STANDARD.decode(bytes).ok() } else { Some(bytes) }
}

/// Splits a binary file into its JSON and its buffer. Chunks of other types are passed over.
fn unpack(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    /// The header is the word `glTF`, a version and a length. A chunk is a length, a type and its content.
    const HEADER: usize = 12;
    let cut_short = || format!("the file is cut short, after {} bytes", bytes.len());
    let number = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = number(bytes, 4).zip(number(bytes, 8)).ok_or_else(cut_short)?;
    if version != 2 {
        return Err(format!("its version is {version}, and not 2"));
    }
    let mut rest: &[u8] = bytes.get(HEADER..length.max(HEADER)).ok_or_else(cut_short)?;
    let mut json: Option<&[u8]> = None;
    let mut buffer: Option<&[u8]> = None;
    while let Some((length, header)) = number(rest, 0).zip(rest.split_off(..8)) {
        let content: &[u8] = rest.split_off(..length).ok_or_else(cut_short)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(content)),
            b"BIN\0" => buffer = buffer.or(Some(content)),
            _ => {}
        }
    }
    Ok((json.ok_or("it has no JSON chunk")?, buffer))
}
