//! Hash marks, in fives.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::space::Cut;
use crate::tui::legacy::theme::Hue;

/// One size of handwriting: for each row, a full group and a lone stroke.
pub struct Hand {
    rows: &'static [(&'static str, &'static str)],
    /// From one group to the next.
    pitch: u16,
}

const HANDS: [Hand; 5] = [
    Hand {
        rows: &[
            ("", ""),
            (" █ █ █ █ ", " █"),
            (" █ █ █▄█▀", " █"),
            (" █▄█▀█ █ ", " █"),
            ("▀█ █ █ █ ", " █"),
            (" ▀ ▀ ▀ ▀ ", " ▀"),
        ],
        pitch: 12,
    },
    Hand {
        rows: &[
            (" ╻ ╻ ╻ ╻ ", " ╻"),
            (" ┃ ┃ ┃ ┃ ", " ┃"),
            ("╺╋━╋━╋━╋╸", " ┃"),
            (" ┃ ┃ ┃ ┃ ", " ┃"),
            (" ╹ ╹ ╹ ╹ ", " ╹"),
        ],
        pitch: 11,
    },
    Hand {
        rows: &[(" ╻ ╻ ╻ ╻ ", " ╻"), ("╺╋━╋━╋━╋╸", " ┃"), (" ╹ ╹ ╹ ╹ ", " ╹")], pitch: 10
    },
    Hand {
        rows: &[("╻╻╻╻", "╻"), ("╋╋╋╋", "┃"), ("╹╹╹╹", "╹")], pitch: 6
    },
    Hand { rows: &[("┼┼┼┼", "│")], pitch: 5 },
];

impl Hand {
    /// The largest in which this many marks fit.
    pub fn fitting(marks: i64, area: Rect) -> &'static Self {
        let [.., smallest] = &HANDS;
        HANDS.iter().find(|hand| hand.room(area) * 5 >= marks.max(1)).unwrap_or(smallest)
    }

    fn groups_per_row(&self, area: Rect) -> u16 {
        (area.width + 1) / self.pitch
    }

    fn room(&self, area: Rect) -> i64 {
        i64::from(self.groups_per_row(area)) * i64::from(area.height / self.rows.len() as u16)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, marks: i64) {
        let (room, per_row) = (self.room(area), self.groups_per_row(area));
        let groups = (marks + 4) / 5;
        // When there are too many, the oldest groups give way to a number: the newest stroke always shows.
        let hidden = if groups > room { groups - room + 1 } else { 0 };
        for (slot, group) in (0..).zip((hidden - 1).max(0)..groups).take(room as usize) {
            let place = area
                .cut_left(slot % per_row * self.pitch)
                .1
                .cut_top(slot / per_row * self.rows.len() as u16)
                .1;
            let strokes = (marks - group * 5).min(5) as usize;
            if group < hidden {
                canvas.text(
                    place.cut_left(self.pitch).0,
                    canvas.ink(Hue::Teal, format!("{}+", hidden * 5)),
                );
                continue;
            }
            for (y, &(five, one)) in (0..).zip(self.rows) {
                let (text, style) = if strokes == 5 {
                    (five.into(), canvas.theme.ink(Hue::Teal))
                } else {
                    (one.repeat(strokes), Style::new())
                };
                canvas.text(place.row(y), ratatui::text::Span::styled(text, style));
            }
        }
    }
}
