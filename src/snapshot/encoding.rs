//! A snapshot as bytes and as JSON.
//!
//! The binary form is `MAGIC`, the format's version, the payload's length, the payload in postcard's encoding, and a
//! CRC-32 of all that. Numbers in the frame are little-endian.

use serde::{Deserialize, Serialize};

use super::format::{Content, VERSION};
use crate::{limits, source};

const MAGIC: &[u8; 8] = b"THYMOS\x00\x1a";
const CUT: &str = "the snapshot is cut short";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<C> {
    format: u32,
    snapshot: C,
}

/// Read first, so that a newer file is told from a broken one.
#[derive(Deserialize)]
struct Heading {
    format: u32,
}

pub(crate) fn to_bytes(content: &Content) -> Vec<u8> {
    // Writing plain data to memory can't fail.
    let payload = postcard::to_allocvec(content).unwrap_or_default();
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()[..], &(payload.len() as u64).to_le_bytes(), &payload].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn to_json(content: &Content) -> String {
    serde_json::to_string_pretty(&Document { format: VERSION, snapshot: content }).unwrap_or_default() + "\n"
}

/// Reads either form.
pub(crate) fn decode(bytes: &[u8]) -> Result<Content, String> {
    if bytes.len() > limits::SNAPSHOT_BYTES {
        return Err(format!("the snapshot is larger than the limit of {} MB", limits::SNAPSHOT_BYTES >> 20));
    }
    match bytes.strip_prefix(MAGIC) {
        Some(rest) => decode_binary(bytes, rest),
        None if MAGIC.starts_with(bytes) => Err(CUT.into()),
        None => match source::decode(bytes, limits::SNAPSHOT_BYTES) {
            Ok(text) if text.trim_start().starts_with('{') => decode_json(&text),
            _ => Err("this is not a snapshot".into()),
        },
    }
}

fn check_version(version: u32) -> Result<(), String> {
    match version {
        VERSION => Ok(()),
        0 => Err("the snapshot is corrupt: there is no format 0".into()),
        _ => Err(format!(
            "the snapshot has format {version}, which is newer than this version of Thymos reads ({VERSION})"
        )),
    }
}

fn decode_binary(whole: &[u8], rest: &[u8]) -> Result<Content, String> {
    let (version, rest) = rest.split_first_chunk().ok_or(CUT)?;
    check_version(u32::from_le_bytes(*version))?;
    let (length, rest) = rest.split_first_chunk().ok_or(CUT)?;
    let (payload, checksum) = rest.split_last_chunk().ok_or(CUT)?;
    if (payload.len() as u64) < u64::from_le_bytes(*length) {
        return Err(CUT.into());
    }
    if crc32fast::hash(&whole[..whole.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err("the snapshot is corrupt: its checksum does not match".into());
    }
    postcard::from_bytes(payload).map_err(|error| format!("the snapshot is corrupt: {error}"))
}

fn decode_json(text: &str) -> Result<Content, String> {
    let explain = |error: serde_json::Error| {
        if error.is_eof() { CUT.into() } else { format!("the snapshot is corrupt: {error}") }
    };
    check_version(serde_json::from_str::<Heading>(text).map_err(explain)?.format)?;
    Ok(serde_json::from_str::<Document<Content>>(text).map_err(explain)?.snapshot)
}
