//! A list from which one item is chosen, or several are ticked. Typing finds an item.

use crossterm::event::{Event, KeyCode};
use itertools::Itertools;
use ratatui::macros::line;
use ratatui::prelude::*;

use super::popup::Popup;
use crate::text::fold;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Pane, typed_char};
use crate::tui::widgets::{Page, Ui, cells};

pub struct Picker {
    title: String,
    intro: String,
    items: Vec<String>,
    /// In the order in which they were ticked. None where only one is chosen.
    ticked: Option<Vec<usize>>,
    /// The digit that ticks each item. Without these, the order of ticking gives the digits.
    pub digits: Vec<usize>,
    /// What has been typed to find an item, and the selected row of those that it finds.
    filter: String,
    selected: usize,
}

impl Picker {
    pub fn new(title: &str, intro: &str, items: Vec<String>, ticked: Option<Vec<usize>>) -> Self {
        let (title, intro) = (title.into(), intro.into());
        Self { title, intro, items, ticked, digits: Vec::new(), filter: String::new(), selected: 0 }
    }

    /// The items with a word that starts as the filter does, any whole word first.
    fn found(&self) -> Vec<usize> {
        let filter = fold(&self.filter);
        let fit = |&item: &usize| {
            let name = fold(&self.items[item]);
            let rests = name.split([' ', '-']).filter_map(|word| word.strip_prefix(&filter));
            rests.map(|rest| !rest.is_empty()).min()
        };
        (0..self.items.len()).filter(|item| fit(item).is_some()).sorted_by_key(fit).collect()
    }

    /// Ticks or unticks an item, and shows the whole list again. Where only one is chosen, gives it.
    fn toggle(&mut self, item: Option<usize>) -> Option<Vec<usize>> {
        self.filter.clear();
        self.selected = item?;
        let Some(ticked) = &mut self.ticked else { return Some(vec![self.selected]) };
        match ticked.iter().position(|&other| other == self.selected) {
            Some(place) => _ = ticked.remove(place),
            None => ticked.push(self.selected),
        }
        None
    }

    /// Gives the items, once they are chosen.
    pub fn handle(
        &mut self,
        action: Option<Action>,
        event: &Event,
        ctx: &Context,
    ) -> Option<Vec<usize>> {
        let key = event.as_key_event()?;
        if let Some(digit) =
            ctx.keymap.digit(key).filter(|_| self.filter.is_empty() && !self.digits.is_empty())
        {
            return self.toggle(self.digits.iter().position(|&other| other == digit));
        }
        let found = self.found();
        let (selected, len) = (found.get(self.selected).copied(), found.len().max(1));
        match (action, typed_char(key), key.code, &mut self.ticked) {
            (Some(Action::Submit), .., Some(ticked)) if selected.is_some() => {
                // A name that was typed is wanted, even if its Space was forgotten.
                ticked.extend(
                    selected.filter(|item| !self.filter.is_empty() && !ticked.contains(item)),
                );
                return Some(ticked.clone());
            }
            (Some(Action::Submit), ..) | (_, Some(' '), _, Some(_)) => {
                return self.toggle(selected);
            }
            (Some(Action::PreviousField), ..) => self.selected = (self.selected + len - 1) % len,
            (Some(_), ..) => self.selected = (self.selected + 1) % len,
            (_, Some(letter), ..) => {
                (self.filter, self.selected) = (format!("{}{letter}", self.filter), 0)
            }
            (_, _, KeyCode::Backspace, _) => (_, self.selected) = (self.filter.pop(), 0),
            (_, _, KeyCode::Home, _) => self.selected = 0,
            (_, _, KeyCode::End, _) => self.selected = len - 1,
            _ => {}
        }
        None
    }

    pub fn click(&mut self, row: usize) -> Option<Vec<usize>> {
        self.toggle(self.found().get(row).copied())
    }

    pub fn draw(&self, ctx: &Context, ui: &mut Ui) {
        let (found, screen) = (self.found(), ui.buf.area);
        let title = if self.filter.is_empty() || ctx.big {
            &self.title
        } else {
            &format!("{}: {}", self.title, self.filter)
        };
        let enter = ui.keymap.key(Action::Submit);
        let keys = match self.ticked {
            Some(_) => format!("typing finds · Space ticks · {enter} finishes"),
            None => format!("{enter} opens it · {} cancels", ui.keymap.key(Action::Cancel)),
        };
        let rows = cells(found.len()).min(screen.height.saturating_sub(8).max(1));
        let body = Popup { title, intro: &self.intro, keys }.draw(rows, screen, ui);
        let page = Page::new(body, found.len(), self.selected, 1);
        for (row, area) in page.areas() {
            let mut line = line![" "];
            if let Some(ticked) = &self.ticked {
                let place = ticked.iter().position(|&item| item == found[row]);
                let digit = ui.digit(self.digits.get(found[row]).copied().or(place), true);
                line.extend([
                    digit,
                    " ".into(),
                    ui.checkbox(place.is_some(), ui.theme.heroes),
                    " ".into(),
                ]);
            }
            line.push_span(&*self.items[found[row]]);
            ui.draw(if row == self.selected { line.bold() } else { line }, area);
        }
        page.mark(Pane::Dialog, true, ui);
    }
}
