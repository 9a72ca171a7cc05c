//! Finds the frames after which stray characters could stay on the screen.
//!
//! Only changed cells are sent to the terminal. If it gives a character another width than we do,
//! the rest of that row is not where we think it is, and a change to the row leaves some behind.

use ratatui::buffer::{Buffer, Cell};

/// The rows of a frame that hold a character of uncertain width, with their numbers.
#[derive(Debug, Default, PartialEq)]
pub struct UncertainRows(Vec<(usize, Vec<Cell>)>);

impl UncertainRows {
    pub fn of(frame: &Buffer) -> Self {
        let rows = frame.content.chunks(usize::from(frame.area.width.max(1))).enumerate();
        let rows = rows.filter(|(_, row)| !row.iter().all(|cell| has_agreed_width(cell.symbol())));
        Self(rows.map(|(number, row)| (number, row.to_vec())).collect())
    }

    pub fn would_leave_traces(&self, next: &Self) -> bool {
        self.0.iter().any(|row| !next.0.contains(row))
    }
}

fn has_agreed_width(symbol: &str) -> bool {
    let mut chars = symbol.chars();
    let (Some(only), None) = (chars.next(), chars.next()) else { return false };
    matches!(only,
        // Latin, Greek and Cyrillic, without the soft hyphen and combining accents.
        ' '..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '\u{370}'..='\u{52f}' | '\u{1e00}'..='\u{1fff}'
        // Punctuation, arrows, boxes, blocks, shapes, check marks and Braille.
        | '\u{2010}'..='\u{22ff}' | '\u{2500}'..='\u{25fc}' | '\u{2713}'..='\u{2727}'
        | '\u{2800}'..='\u{28ff}' | '★' | '☆' | '☐'..='☒'
        // Kana, Chinese characters and Hangul.
        | '\u{3041}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}'
    )
}
