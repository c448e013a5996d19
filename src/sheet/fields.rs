//! What the CSV parser must be told or doesn't tell: the separator, stray quotes, and where a cell lies.

use std::ops::Range;

use super::{COLUMNS, SAMPLE, Text, lone_number};
use crate::Error;

/// The later wins a tie, since commas also stand in numbers and in prose.
const SEPARATORS: [u8; 4] = *b",|;\t";

/// A cell as it is written.
pub(super) struct Field {
    pub bytes: Range<usize>,
    /// Its opening quote, and its closing one if it has that.
    quotes: Option<(usize, Option<usize>)>,
    pub ends_row: bool,
}

pub(super) fn fields(text: &[u8], separator: u8, mut start: usize) -> impl Iterator<Item = Field> {
    std::iter::from_fn(move || {
        let first = start + text.get(start..)?.iter().take_while(|&&byte| byte == b' ').count();
        let quotes = (text.get(first) == Some(&b'"')).then(|| (first, closing_quote(text, first + 1)));
        let bare = quotes.map_or(first, |(_, close)| close.unwrap_or(text.len()));
        let end = bare + text[bare..].iter().take_while(|&&byte| byte != separator && byte != b'\n').count();
        let field = Field { bytes: start..end, quotes, ends_row: text.get(end) != Some(&separator) };
        start = end + 1;
        Some(field)
    })
}

fn closing_quote(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + text[from..].iter().position(|&byte| byte == b'"')?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// The separator, and where the rows begin: Excel's `sep=` line names it, or else it is the one that splits most rows.
pub(super) fn separator(text: &str) -> (u8, usize) {
    let first = text.split_inclusive('\n').next().unwrap_or_default();
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', named, rest @ ..] = first.trim_start_matches('"').as_bytes()
        && (named.is_ascii_punctuation() || b"\t ".contains(named))
        && *named != b'"'
        && rest.iter().all(|byte| byte == named || b"\" \n".contains(byte))
    {
        return (*named, first.len());
    }
    (SEPARATORS.into_iter().max_by_key(|&separator| merit(text, separator)).unwrap_or(b','), 0)
}

/// How many of the first rows a separator splits, and then how many numbers it lays bare.
fn merit(content: &str, separator: u8) -> (usize, usize) {
    let text = content.as_bytes();
    let (mut rows, mut split, mut numbers) = (0, 0, 0);
    let (mut is_split, mut may_be_decimal, mut has_rival) = (false, false, false);
    for Field { bytes, quotes, ends_row } in fields(text, separator, 0).take(SAMPLE * COLUMNS) {
        numbers += usize::from(bytes.len() < 32 && content.get(bytes.clone()).and_then(lone_number).is_some());
        let is_digit = |at: usize| text.get(at).is_some_and(u8::is_ascii_digit);
        let in_number = separator == b',' && is_digit(bytes.end.wrapping_sub(1)) && is_digit(bytes.end + 1);
        // Under the wrong separator a quoted cell runs on into its neighbours, and may hold anything.
        let bare = &text[quotes.map_or(bytes.start, |(_, close)| close.unwrap_or(bytes.end))..bytes.end];
        has_rival |= bare.iter().any(|byte| SEPARATORS.contains(byte));
        if !ends_row {
            *(if in_number { &mut may_be_decimal } else { &mut is_split }) |= !runs_into_quotes(bare, separator);
            continue;
        }
        split += usize::from(is_split || (may_be_decimal && !has_rival));
        rows += usize::from(is_split || !bytes.is_empty());
        (is_split, may_be_decimal, has_rival) = (false, false, false);
        if rows == SAMPLE {
            break;
        }
    }
    (split, numbers)
}

/// Whether this text ends inside a cell that another separator would take for quoted.
fn runs_into_quotes(bare: &[u8], separator: u8) -> bool {
    let opens =
        bare.windows(2).rposition(|pair| pair[0] != separator && SEPARATORS.contains(&pair[0]) && pair[1] == b'"');
    opens.is_some_and(|at| closing_quote(bare, at + 2).is_none())
}

/// Refuses what the parser would take in silence: a quote that swallows rows, and a row without end.
///
/// The parser also misses a quote that follows padding. If there is one, this gives a text with the two swapped.
pub(super) fn check(text: &Text, separator: u8, top: usize) -> Result<Option<Vec<u8>>, Error> {
    let content = text.content.as_bytes();
    let (mut mended, mut column) = (None, 0);
    for Field { bytes, quotes, ends_row } in fields(content, separator, top) {
        if column == COLUMNS {
            return Err(text.error(format!("has a row of more than {COLUMNS} cells"), ""));
        }
        column = if ends_row { 0 } else { column + 1 };
        let Some((open, close)) = quotes else { continue };
        let is_another_cells = |close: usize| {
            content[open..close].contains(&b'\n') && !content[close + 1..bytes.end].trim_ascii().is_empty()
        };
        if close.is_none_or(is_another_cells) {
            let help = "close it, and write a quote inside a quoted cell twice";
            return Err(text.error_at(open..open + 1, "this quote is never closed", help));
        }
        if open > bytes.start {
            mended.get_or_insert_with(|| content.to_vec()).swap(bytes.start, open);
        }
    }
    Ok(mended)
}
