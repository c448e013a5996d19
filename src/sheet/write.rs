//! Writes CSV a cell at a time.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Comma-separated UTF-8. It buffers, so `finish` must be called to learn whether all was written.
pub(crate) struct Writer<W: Write> {
    csv: csv::Writer<W>,
    scratch: String,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self { csv: csv::WriterBuilder::new().flexible(true).from_writer(out), scratch: String::new() }
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe before it, which the reader takes off.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        if needs_guard(text) { self.field(&format!("'{text}")) } else { self.field(text) }
    }

    /// A float is written with the fewest digits that read back the same.
    pub fn number(&mut self, number: impl Display) -> io::Result<()> {
        self.scratch.clear();
        write!(self.scratch, "{number}").map_err(io::Error::other)?;
        self.csv.write_field(&self.scratch).map_err(cause)
    }

    pub fn blank(&mut self) -> io::Result<()> {
        self.field("")
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.csv.write_record(None::<&[u8]>).map_err(cause)
    }

    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn field(&mut self, text: &str) -> io::Result<()> {
        self.csv.write_field(text).map_err(cause)
    }
}

/// Keeps the kind of an error, by which a closed pipe is told from a full disk.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Text that already looks guarded is guarded again, so that it too reads back unchanged.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}
