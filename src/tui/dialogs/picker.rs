//! A list of heroes to tick: tonight's table, or those who did a deed of their own.

use crossterm::event::{Event as TerminalEvent, KeyCode};
use itertools::Itertools;
use ratatui::prelude::*;

use super::Dialog;
use super::popup::ListPopup;
use crate::campaign::{Edit, Event, HeroId, Seats};
use crate::rules::Deed;
use crate::text::fold;
use crate::tui::command::{Command, Context, Effect};
use crate::tui::keys::{Action, typed_char};
use crate::tui::widgets::checkbox;

type OnSubmit = Box<dyn Fn(&[HeroId]) -> Command>;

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
    on_submit: OnSubmit,
}

fn named(heroes: Vec<HeroId>, ctx: &Context) -> Vec<(HeroId, String)> {
    heroes.into_iter().map(|hero| (hero, ctx.campaign().name_of(hero).into())).collect()
}

impl Picker {
    /// Starts from last time's table.
    pub fn for_table(ctx: &Context) -> Command {
        let (campaign, session) = (ctx.campaign(), ctx.campaign().open_index());
        let members = campaign.open().members();
        if members.is_empty() {
            return Command::info(ctx.no_heroes());
        }
        let last = campaign.last_table().unwrap_or_default().iter().copied();
        let ticked: Vec<HeroId> = last.filter(|hero| members.contains(hero)).collect();
        let mut heroes = named(members, ctx);
        heroes.sort_by_key(|(hero, name)| {
            (ticked.iter().position(|other| other == hero).unwrap_or(usize::MAX), fold(name))
        });
        let on_submit = move |heroes: &[HeroId]| match heroes {
            [] => Command::refuse("nobody was ticked, so the table stays as it was"),
            _ => Command::Apply(Edit::Record { session, event: Event::Table(heroes.into()) }),
        };
        let intro = "Tick the heroes in the order of their digits. The rest are away.".into();
        Command::Open(Dialog::Picker(Self {
            title: "Tonight's table".into(),
            intro,
            heroes,
            ticked,
            seats: None,
            filter: String::new(),
            selected: 0,
            on_submit: Box::new(on_submit),
        }))
    }

    pub fn for_deed(index: usize, deed: Deed, ctx: &Context) -> Command {
        let (session, number) = (&ctx.campaign().sessions()[index], deed.number);
        let roster = session.roster();
        let ticked: Vec<HeroId> =
            roster.iter().copied().filter(|&hero| session.is_ticked(number, Some(hero))).collect();
        let (before, heroes) = (ticked.clone(), named(roster.clone(), ctx));
        let on_submit = move |after: &[HeroId]| {
            let changed =
                roster.iter().filter(|hero| before.contains(hero) != after.contains(hero));
            let toggle = |&hero| Edit::ToggleDeed { session: index, number, hero: Some(hero) };
            Command::apply_all(changed.map(toggle).collect())
        };
        Command::Open(Dialog::Picker(Self {
            title: format!("Deed {number}: who did it?"),
            intro: deed.wording.into(),
            heroes,
            ticked,
            seats: Some(session.attendance().seats),
            filter: String::new(),
            selected: 0,
            on_submit: Box::new(on_submit),
        }))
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

    pub(super) fn handle(
        &mut self,
        action: Option<Action>,
        event: &TerminalEvent,
        ctx: &Context,
    ) -> Command {
        let Some(key) = event.as_key_event() else { return Command::Nothing };
        let digit = ctx.keymap.digit(key).filter(|_| self.filter.is_empty());
        if let Some((seats, digit)) = self.seats.as_ref().zip(digit) {
            let seated = seats.numbered().find(|&(seat, _)| seat == digit).map(|(_, hero)| hero);
            self.toggle(seated);
            return Command::Nothing;
        }
        let selected = self.hero_at(self.selected);
        match (action, typed_char(key), key.code) {
            (Some(Action::Submit), ..) if self.filter.is_empty() => {
                return (self.on_submit)(&self.ticked);
            }
            (Some(Action::Submit), ..) if selected.is_none() => {
                return Command::Request(Effect::Bell);
            }
            // A name that was typed is wanted, even if its Space was forgotten.
            (Some(Action::Submit), ..) => {
                self.toggle(selected.filter(|hero| !self.ticked.contains(hero)));
                return (self.on_submit)(&self.ticked);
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
        Command::Nothing
    }

    pub fn click(&mut self, screen: Rect, position: Position) {
        self.toggle(self.list().index_at(screen, position).and_then(|row| self.hero_at(row)));
    }

    pub(super) fn render(&self, frame: &mut Frame, ctx: &Context) {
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
