//! The heroes of a session, and which of them are here.

use ratatui::prelude::*;
use ratatui::widgets::Block;

use super::page::Tiles;
use super::text::{cells, short_name, widest};
use super::{Digits, caption, checkbox, middle, pointer};
use crate::tui::theme::Theme;

/// The pointer, the digit, the checkbox and the spaces around a name.
const LEAD_WIDTH: u16 = 8;
const SHORT_NOTE: usize = 4;
const MIN_NAME_WIDTH: u16 = 6;

pub struct RosterEntry<'a> {
    pub name: &'a str,
    pub present: bool,
    /// Shown after the name if it is short, or if there is room for everyone's.
    pub note: String,
}

pub struct Roster<'a> {
    pub heroes: Vec<RosterEntry<'a>>,
    pub block: Block<'a>,
    pub selected: usize,
    pub focused: bool,
    pub digits: Digits<'a>,
    pub theme: &'a Theme,
}

impl Roster<'_> {
    fn widest_entry(&self) -> u16 {
        widest(self.heroes.iter().map(|hero| format!("{} {}", hero.name, hero.note)))
    }

    /// No more columns than fit the names, unless it takes more to show everyone.
    pub fn tiles(&self, area: Rect) -> Tiles {
        let (inner, len) = (self.block.inner(area), cells(self.heroes.len()).max(1));
        let fit_across = |name: u16| (inner.width / (LEAD_WIDTH + name)).max(1);

        let columns = len
            .div_ceil(inner.height.max(1))
            .max(fit_across(self.widest_entry()).min(len))
            .min(fit_across(MIN_NAME_WIDTH));
        let rows = len.div_ceil(columns).min(inner.height).max(1);
        Tiles::new(
            middle(inner, rows),
            len.div_ceil(rows).min(columns),
            rows,
            self.heroes.len(),
            self.selected,
        )
    }
}

impl Widget for Roster<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (tiles, whole, theme) = (self.tiles(area), self.widest_entry(), self.theme);
        self.block.title_bottom(caption(tiles.label(), theme.muted)).render(area, buf);
        for (index, area) in tiles.areas {
            let hero = &self.heroes[index];
            let has_note = LEAD_WIDTH + whole <= area.width || hero.note.len() <= SHORT_NOTE;
            let note = if has_note && !hero.note.is_empty() {
                format!(" {}", hero.note)
            } else {
                String::new()
            };
            let name = short_name(
                hero.name,
                self.heroes.iter().map(|other| other.name),
                area.width.saturating_sub(LEAD_WIDTH + cells(note.len())),
            );
            let line = Line::from(vec![
                pointer(self.focused && index == self.selected),
                self.digits.get(index),
                " ".into(),
                checkbox(hero.present, theme.heroes, theme),
                " ".into(),
                Span::styled(name, if hero.present { Style::new().bold() } else { theme.muted }),
                Span::styled(note, theme.muted),
            ]);
            line.render(area, buf);
        }
    }
}
