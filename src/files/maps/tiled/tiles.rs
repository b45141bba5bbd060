//! Decodes the tiles of a layer or chunk.

use super::element::{TiledElement, WholeNumber};
use base64::Engine;
use std::io::Read;

/// Decodes the tile ids of a layer or chunk, and fails unless there are exactly `count`. Compressed data is unpacked
/// only far enough to tell.
pub(super) fn decode(layer: &TiledElement, block: &TiledElement, count: usize) -> Result<Vec<u32>, String> {
    let tiles = match layer.get("encoding") {
        _ if block.encoded.is_empty() => block.tiles.clone(),
        Some("csv") => {
            let tile =
                |text: &str| text.parse().map(|WholeNumber(id)| id).map_err(|()| format!("`{text:.20}` is not a tile"));
            let texts = block.encoded.trim_end_matches(',').split(',').map(str::trim);
            texts.take(count + 1).map(tile).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let bytes =
                unpack(&block.encoded, layer.get("compression").unwrap_or_default(), (count + 1) * size_of::<u32>());
            let bytes = bytes.map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(format!("the encoding `{:.20}` is unknown", other.unwrap_or_default())),
    };
    match tiles.len() {
        found if found < count => Err(format!("it has {found} tiles, but its size needs {count}")),
        found if found > count => Err(format!("it has more than the {count} tiles that its size needs")),
        _ => Ok(tiles),
    }
}

fn unpack(text: &str, compression: &str, most: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = base64::prelude::BASE64_STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("the compression `{other:.20}` is unknown").into()),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
