//! Moving the cursor, which never changes the campaign.

use strum::VariantArray;

use crate::rules::one_ring::{Category, Cell, Tick};
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::{Pane, Screen};

const PAGE: isize = 10;

/// How far a key moves through a list.
pub fn stride(action: Action) -> Option<isize> {
    match action {
        Action::Up => Some(-1),
        Action::Down => Some(1),
        Action::PageUp => Some(-PAGE),
        Action::PageDown => Some(PAGE),
        Action::First => Some(isize::MIN),
        Action::Last => Some(isize::MAX),
        _ => None,
    }
}

fn stepped<T: Copy>(items: &[T], from: usize, by: isize) -> Option<T> {
    items.get(from.checked_add_signed(by)?).copied()
}

impl App<'_> {
    pub fn set_focus(&mut self, pane: Pane) {
        self.cursor.set_focus(self.screen, Some(pane));
    }

    pub fn select(&mut self, pane: Pane, row: usize) {
        self.cursor.set_row(pane, row);
        match pane {
            Pane::Sessions => self.cursor.set_row(Pane::Entries, usize::MAX),
            Pane::Heroes => self.cursor.set_row(Pane::History, 0),
            _ => {}
        }
    }

    pub fn scroll(&mut self, pane: Pane, by: isize) {
        let len = self.len(pane);
        let row = self.cursor.row(pane, len).saturating_add_signed(by);
        self.select(pane, row.min(len.saturating_sub(1)));
    }

    pub fn travel(&mut self, action: Action) {
        let Some(pane) = self.focus() else { return };
        self.set_focus(pane);
        match (action, stride(action)) {
            (Action::Left, _) => self.move_across(pane, -1),
            (Action::Right, _) => self.move_across(pane, 1),
            (Action::Up | Action::Down, Some(by))
                if matches!(self.screen, Screen::Play | Screen::Review) =>
            {
                self.move_down_the_table(pane, by);
            }
            (_, Some(by)) => self.scroll(pane, by),
            (_, None) => {}
        }
    }

    fn move_across(&mut self, pane: Pane, by: isize) {
        let cell = self.cursor.cell;
        match (pane, self.screen) {
            (Pane::Grid, _) => {
                let tick = stepped(Tick::VARIANTS, cell.tick as usize, by).unwrap_or(cell.tick);
                self.cursor.cell = Cell { tick, ..cell };
            }
            (Pane::Cards, _) => self.scroll(pane, by),
            (_, Screen::Play | Screen::Review) => {}
            (_, Screen::Timeline) => {
                self.set_focus(if by < 0 { Pane::Sessions } else { Pane::Entries })
            }
            _ => self.leave(pane, &self.panes(), by),
        }
    }

    /// On Play and Review the panels are stacked, and the cursor runs on from one to the next.
    fn move_down_the_table(&mut self, pane: Pane, by: isize) {
        let cell = self.cursor.cell;
        let rows =
            if pane == Pane::Cards { by * self.layout.cards_per_row.max(1) as isize } else { by };
        match (pane, stepped(Category::VARIANTS, cell.category as usize, by)) {
            (Pane::Grid, Some(category)) => self.cursor.cell = Cell { category, ..cell },
            (Pane::Cards, _) if by > 0 => self.scroll(pane, rows),
            _ if self
                .row(pane)
                .checked_add_signed(rows)
                .is_some_and(|row| row < self.len(pane)) =>
            {
                self.scroll(pane, rows)
            }
            _ => {
                let mut stack = self.panes();
                stack.sort_by_key(|&pane| pane as usize);
                self.leave(pane, &stack, by);
                match self.focus() {
                    Some(Pane::Deeds) if pane != Pane::Deeds => {
                        self.select(Pane::Deeds, if by > 0 { 0 } else { usize::MAX })
                    }
                    Some(Pane::Grid) if pane != Pane::Grid => {
                        self.cursor.cell = Cell { category: Category::Wits, ..cell }
                    }
                    _ => {}
                }
            }
        }
    }

    fn leave(&mut self, pane: Pane, panes: &[Pane], by: isize) {
        let next =
            panes.iter().position(|&other| other == pane).and_then(|from| stepped(panes, from, by));
        self.set_focus(next.unwrap_or(pane));
    }
}
