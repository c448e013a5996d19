//! File URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::source::tidy;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A buffer that was never saved has another scheme, and its URI stands for its path.
pub(super) fn to_path(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else { return tidy(Path::new(uri)) };
    let path = percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    tidy(Path::new(&match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.to_owned(),
        Some(_) => path.into_owned(),
        None => format!("//{path}"),
    }))
}

pub(super) fn of_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(&path, ESCAPED).to_string();
    match path.strip_prefix('/') {
        Some(rest) if rest.starts_with('/') => format!("file:{path}"),
        rest => format!("file:///{}", rest.unwrap_or(&path)),
    }
}
