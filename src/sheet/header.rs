//! Tells a table's header from the titles above it.

use super::Row;

/// The table's first row, and whether it names the columns.
pub(super) fn find<'a, 's>(rows: &'a [Row<'s>]) -> Option<(&'a Row<'s>, bool)> {
    let margin = rows.iter().filter_map(|row| row.filled().next()).map(|cell| cell.column()).min()?;
    let mut widths: Vec<usize> = rows.iter().map(Row::width).collect();
    widths.sort_unstable();
    let usual = widths[widths.len() / 2];
    let is_one_column = widths.last() == Some(&(margin + 1));

    // A title may hold a number too, such as a year, but it is narrower than the table.
    let has_number = |row: &Row| row.filled().any(|cell| cell.is_number());
    let is_data = |row: &Row| has_number(row) && row.width() >= usual && (is_one_column || row.width() > margin + 1);
    let first_data = rows.iter().position(is_data).unwrap_or(rows.len());

    // The first column is not counted: a title stands there, and a matrix leaves its corner blank.
    let names = |row: &Row| row.filled().filter(|cell| is_one_column || cell.column() > margin).count();
    let is_comment = |row: &Row| row.cell(0).text().starts_with('#') && row.width() != usual;
    let above = rows[..first_data].iter().filter(|row| !has_number(row) && names(row) > 0);
    match above.rev().max_by_key(|row| (!is_comment(row), names(row))) {
        Some(header) => Some((header, true)),
        None => match rows.get(first_data..) {
            Some([first, next, ..]) if names_columns(first, next) => Some((first, true)),
            // With no header to end the titles, a short row of data must not pass for one.
            _ => Some((rows.iter().find(|row| has_number(row)).or(rows.first())?, false)),
        },
    }
}

/// Whether a row with whole numbers in it, such as years, is a header all the same: it has a word above a number.
fn names_columns(row: &Row, next: &Row) -> bool {
    let is_word = |column| !row.cell(column).is_number() && !row.cell(column).is_missing();
    row.filled().all(|cell| !cell.is_number() || cell.text().bytes().all(|byte| byte.is_ascii_digit()))
        && next.filled().any(|below| below.is_number() && is_word(below.column()))
}
