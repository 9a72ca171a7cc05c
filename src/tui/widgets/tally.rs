//! Hash marks, in fives.

use ratatui::prelude::*;

use super::text::cells;

/// One size of tally.
#[derive(Debug)]
pub struct TallyFont {
    /// For each row of text, a group of five and a single stroke.
    rows: &'static [(&'static str, &'static str)],
    /// From one group to the next. The space between is what lets them be counted.
    pitch: Size,
}

/// Largest first.
const FONTS: [TallyFont; 5] = [
    TallyFont {
        rows: &[
            (" ▄ ▄ ▄ ▄ ", " ▄"),
            (" █ █ █ █ ", " █"),
            (" █ █ █▄█▀", " █"),
            (" █▄█▀█ █ ", " █"),
            ("▀█ █ █ █ ", " █"),
            (" ▀ ▀ ▀ ▀ ", " ▀"),
        ],
        pitch: Size::new(12, 6),
    },
    TallyFont {
        rows: &[(" ╻ ╻ ╻ ╻ ", " ╻"), (" ┃ ┃ ┃ ┃ ", " ┃"), ("╺╋━╋━╋━╋╸", " ┃"), (" ╹ ╹ ╹ ╹ ", " ╹")],
        pitch: Size::new(11, 4),
    },
    TallyFont {
        rows: &[(" ╻ ╻ ╻ ╻ ", " ╻"), ("╺╋━╋━╋━╋╸", " ┃"), (" ╹ ╹ ╹ ╹ ", " ╹")],
        pitch: Size::new(10, 3),
    },
    TallyFont {
        rows: &[(" ╷╷╷╷ ", "╷"), ("╶┼┼┼┼╴", "│"), (" ╵╵╵╵ ", "╵")],
        pitch: Size::new(7, 3),
    },
    TallyFont { rows: &[("┼┼┼┼", "│")], pitch: Size::new(5, 2) },
];

impl TallyFont {
    /// The largest in which this many marks fit.
    pub fn fitting(marks: i64, room: Size) -> &'static Self {
        let [.., smallest] = &FONTS;
        let fits = |font: &&Self| 5 * font.slots(room.into()).count() as i64 >= marks.max(1);
        FONTS.iter().find(fits).unwrap_or(smallest)
    }

    /// Where each group of five can stand, in reading order.
    fn slots(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let size = Size::new(cells(self.rows[0].0.chars().count()), cells(self.rows.len()));
        let rows = (area.top()..area.bottom()).step_by(self.pitch.height.into());
        let columns = (area.left()..area.right()).step_by(self.pitch.width.into());
        let slots = itertools::iproduct!(rows, columns)
            .map(move |(y, x)| Rect::from((Position::new(x, y), size)));
        slots.filter(move |&slot| area.intersection(slot) == slot)
    }
}

pub struct Tally<'a> {
    pub marks: i64,
    pub font: &'a TallyFont,
    pub colour: Style,
}

impl Widget for Tally<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let marks = usize::try_from(self.marks).unwrap_or(0);
        let (fives, rest) = (marks / 5, marks % 5);
        if marks.div_ceil(5) > self.font.slots(area).count() {
            // Too many to draw: the full groups are counted, and the newest strokes still show.
            let (five, one) = FONTS[FONTS.len() - 1].rows[0];
            let groups = Span::styled(format!("{five}×{fives} "), self.colour);
            return Line::from(vec![groups, one.repeat(rest).into()]).render(area, buf);
        }
        for (group, slot) in self.font.slots(area).take(marks.div_ceil(5)).enumerate() {
            for (row, &(five, one)) in slot.rows().zip(self.font.rows) {
                let strokes = if group < fives {
                    Span::styled(five, self.colour)
                } else {
                    one.repeat(rest).into()
                };
                strokes.render(row, buf);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn drawn(marks: i64, width: u16, height: u16) -> Vec<String> {
        let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
        let font = TallyFont::fitting(marks, buf.area.as_size());
        Tally { marks, font, colour: Style::new() }.render(buf.area, &mut buf);
        let rows = buf.content.chunks(width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).join("").trim_end().into()).collect()
    }

    #[test]
    fn tallies_come_in_fives_that_never_touch() {
        assert_eq!(drawn(17, 10, 3), ["┼┼┼┼ ┼┼┼┼", "", "┼┼┼┼ ││"]);
        assert_eq!(drawn(17, 10, 1), ["┼┼┼┼×3 ││"]);
        assert_eq!(drawn(7, 13, 3), [" ╷╷╷╷  ╷╷", "╶┼┼┼┼╴ ││", " ╵╵╵╵  ╵╵"]);
    }
}
