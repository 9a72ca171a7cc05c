//! A list of heroes to tick: tonight's table, or those who did a deed of their own.

use crossterm::event::{Event as TerminalEvent, KeyCode};
use itertools::Itertools;
use ratatui::prelude::*;

use crate::campaign::{HeroId, Seats};
use crate::text::fold;
use crate::tui::context::Context;
use crate::tui::dialogs::popup::ListPopup;
use crate::tui::keys::{Action, typed_char};
use crate::tui::widgets::checkbox;

pub struct Picker {
    title: String,
    intro: String,
    heroes: Vec<(HeroId, String)>,
    /// In the order in which they were ticked.
    ticked: Vec<HeroId>,
    /// The digits that tick heroes. For a table there are none: the order of ticking gives them.
    seats: Option<Seats>,
    /// What has been typed to find a hero, and the selected row of those that it finds.
    filter: String,
    selected: usize,
}

impl Picker {
    pub fn new(
        title: String,
        intro: String,
        heroes: Vec<(HeroId, String)>,
        ticked: Vec<HeroId>,
        seats: Option<Seats>,
    ) -> Self {
        Self { title, intro, heroes, ticked, seats, filter: String::new(), selected: 0 }
    }

    /// The heroes with a word that starts as the filter does, any whole word first.
    fn found(&self) -> Vec<&(HeroId, String)> {
        let filter = fold(&self.filter);
        let fit = |name: &str| {
            let name = fold(name);
            name.split([' ', '-'])
                .filter_map(|word| word.strip_prefix(&filter))
                .map(|rest| !rest.is_empty())
                .min()
        };
        let found = self.heroes.iter().filter(|(_, name)| fit(name).is_some());
        found.sorted_by_key(|(_, name)| fit(name)).collect()
    }

    fn list(&self) -> ListPopup<'_> {
        ListPopup { intro: &self.intro, len: self.found().len(), selected: self.selected }
    }

    /// Ticks or unticks a hero, and shows the whole list again.
    fn toggle(&mut self, hero: Option<HeroId>) {
        self.filter.clear();
        let Some(hero) = hero else { return };
        self.selected = self.heroes.iter().position(|(other, _)| *other == hero).unwrap_or(0);
        match self.ticked.iter().position(|&other| other == hero) {
            Some(place) => _ = self.ticked.remove(place),
            None => self.ticked.push(hero),
        }
    }

    fn hero_at(&self, row: usize) -> Option<HeroId> {
        self.found().get(row).map(|(hero, _)| *hero)
    }

    /// Gives the ticked heroes, once Enter is pressed.
    pub fn handle(
        &mut self,
        action: Option<Action>,
        event: &TerminalEvent,
        ctx: &Context,
    ) -> Option<&[HeroId]> {
        let key = event.as_key_event()?;
        let digit = ctx.keymap.digit(key).filter(|_| self.filter.is_empty());
        if let Some((seats, digit)) = self.seats.as_ref().zip(digit) {
            let seated = seats.numbered().find(|&(seat, _)| seat == digit).map(|(_, hero)| hero);
            self.toggle(seated);
            return None;
        }
        let selected = self.hero_at(self.selected);
        match (action, typed_char(key), key.code) {
            (Some(Action::Submit), ..) if self.filter.is_empty() => {
                return Some(&self.ticked);
            }
            (Some(Action::Submit), ..) if selected.is_none() => {
                self.filter.clear();
            }
            // A name that was typed is wanted, even if its Space was forgotten.
            (Some(Action::Submit), ..) => {
                self.toggle(selected.filter(|hero| !self.ticked.contains(hero)));
                return Some(&self.ticked);
            }
            (Some(step), ..) => self.selected = self.list().step(step),
            (_, Some(' '), _) => self.toggle(selected),
            (_, Some(letter), _) => {
                self.filter.push(letter);
                self.selected = 0;
            }
            (.., KeyCode::Backspace) => {
                self.filter.pop();
                self.selected = 0;
            }
            (.., KeyCode::Home) => self.selected = 0,
            (.., KeyCode::End) => self.selected = self.found().len().saturating_sub(1),
            _ => {}
        }
        None
    }

    pub fn click(&mut self, screen: Rect, position: Position) {
        self.toggle(self.list().index_at(screen, position).and_then(|row| self.hero_at(row)));
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        let found = self.found();
        let row = |index: usize| {
            let (hero, name) = found[index];
            let place = self.ticked.iter().position(|other| other == hero);
            let digit = self
                .seats
                .as_ref()
                .map_or(place, |seats| seats.seat_of(*hero))
                .map_or(" ".into(), |index| ctx.digits(true).get(index));
            Line::from(vec![
                digit,
                " ".into(),
                checkbox(place.is_some(), ctx.theme.heroes, ctx.theme),
                format!(" {name}").into(),
            ])
        };
        let hints =
            format!("typing finds · Space ticks · {} finishes", ctx.keymap.key(Action::Submit));
        let title = if self.filter.is_empty() || ctx.big {
            self.title.clone()
        } else {
            format!("{}: {}", self.title, self.filter)
        };
        self.list().render(&title, hints, row, frame, ctx.theme);
    }
}
