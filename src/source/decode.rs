//! Turns a file, however an editor saved it, into plain text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a file, or as much of it as shows that it is larger than `limit`.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Why a file could not be read, without the system's error number.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}

/// The text of a file, or why it has none.
pub(crate) fn decode(bytes: &[u8], limit: usize) -> Result<String, String> {
    decode_as_saved(bytes, limit).map(|text| normalise(&text))
}

/// The same, with the file's own line ends.
pub(crate) fn decode_as_saved(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>, String> {
    if bytes.len() > limit {
        return Err(format!("it is larger than the limit of {} MB", limit >> 20));
    }
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    if text.contains('\0') {
        return Err("it is not a text file".into());
    }
    Ok(text)
}

/// Text without byte-order or end-of-file marks, and with one kind of line end.
pub(crate) fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}', '\u{85}'], "\n")
}

/// The encoding to use unless a byte-order mark names another.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Code is mostly ASCII, so every other byte of UTF-16 is zero.
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let many = bytes.len() / 8;
    match (zeros(0) > many, zeros(1) > many) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
