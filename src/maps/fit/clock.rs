//! The time of a row.

use crate::Error;
use crate::sheet::Cell;

/// A number, or a date in days.
pub(super) fn time(cell: Cell) -> Result<f64, Error> {
    days(cell.text()).map_or_else(|| cell.number(), Ok)
}

/// A date with its year first, and perhaps its time of day, as days since the calendar began.
fn days(text: &str) -> Option<f64> {
    matches!(text.as_bytes().get(4), Some(b'-' | b'/')).then_some(())?;
    let parts: Vec<f64> =
        text.trim_end_matches('Z').split(['-', '/', 'T', ' ', ':']).map(str::parse).collect::<Result<_, _>>().ok()?;
    let part = |at: usize| parts.get(at).copied().unwrap_or(0.0);
    // Counted from March, a leap day is the last of its year.
    let (year, month) = if part(1) < 3.0 { (part(0) - 1.0, part(1) + 9.0) } else { (part(0), part(1) - 3.0) };
    let leap_days = (year / 4.0).floor() - (year / 100.0).floor() + (year / 400.0).floor();
    let day = 365.0 * year + leap_days + ((153.0 * month + 2.0) / 5.0).floor() + part(2);
    Some(day + (part(3) + (part(4) + part(5) / 60.0) / 60.0) / 24.0).filter(|it| it.is_finite() && parts.len() <= 6)
}
