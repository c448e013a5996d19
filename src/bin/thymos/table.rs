//! Columns, bars and wrapped lists.

use thymos::Item;
use unicode_width::UnicodeWidthStr;

use crate::console::{Console, DIM};

pub const BAR_WIDTH: usize = 5;

pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Anything above nothing fills at least one cell.
pub fn bar(share: f32, width: usize) -> String {
    let filled = ((share * width as f32).round() as usize).max((share > 0.0).into()).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}

/// Joins items with commas into lines of about this width.
pub fn wrap(items: &[String], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + item.width() + 2 <= width => *line += &format!(", {item}"),
            _ => lines.push(item.clone()),
        }
    }
    lines
}

/// Prints items as aligned lines of name, bar, value and note.
pub fn print_items(items: &[Item], console: &mut Console) {
    let names = items.iter().map(|item| item.name.width()).max().unwrap_or(0);
    let values = items.iter().map(|item| item.value.to_string().width()).max().unwrap_or(0);
    for item in items {
        let bar = item.share.map(|share| bar(share, 2 * BAR_WIDTH) + " ").unwrap_or_default();
        let (name, value) = (pad(&item.name, names), pad(&item.value.to_string(), values));
        console.line(format!("  {name}  {bar}{value}  {}", console.paint(DIM, &item.note)));
    }
}

/// It says 100% only of all.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", if share < 1.0 { share.min(0.999) } else { share } * 100.0)
}
