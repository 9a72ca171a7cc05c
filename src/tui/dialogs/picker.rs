//! A list of heroes to tick: tonight's table, or those who did a deed of their own.

use crossterm::event::Event as TerminalEvent;
use ratatui::prelude::*;

use super::Dialog;
use super::popup::ListPopup;
use crate::campaign::{Deed, Edit, Event, HeroId, Seats, fold};
use crate::tui::command::{Command, Context};
use crate::tui::keys::{Action, Scope, typed_char};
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
            selected: 0,
            on_submit: Box::new(on_submit),
        }))
    }

    pub fn for_deed(index: usize, deed: Deed, ctx: &Context) -> Command {
        let (session, number) = (&ctx.campaign().sessions()[index], deed.number);
        let (roster, score) = (session.roster(), session.score());
        let ticked: Vec<HeroId> =
            roster.iter().copied().filter(|&hero| score.is_ticked(number, Some(hero))).collect();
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
            selected: 0,
            on_submit: Box::new(on_submit),
        }))
    }

    fn list(&self) -> ListPopup<'_> {
        ListPopup { intro: &self.intro, len: self.heroes.len(), selected: self.selected }
    }

    fn toggle(&mut self, index: usize) {
        let Some(&(hero, _)) = self.heroes.get(index) else { return };
        self.selected = index;
        match self.ticked.iter().position(|&other| other == hero) {
            Some(place) => _ = self.ticked.remove(place),
            None => self.ticked.push(hero),
        }
    }

    pub(super) fn handle(
        &mut self,
        action: Option<Action>,
        event: &TerminalEvent,
        ctx: &Context,
    ) -> Command {
        let key = event.as_key_event();
        if let Some(seats) = &self.seats
            && let Some((Action::Number, seat)) =
                key.and_then(|key| ctx.keymap.lookup(Scope::Play, key))
        {
            let place = self.heroes.iter().position(|(hero, _)| seats.seat_of(*hero) == Some(seat));
            place.into_iter().for_each(|place| self.toggle(place));
            return Command::Nothing;
        }
        match (action, key.and_then(typed_char)) {
            (Some(Action::Submit), _) => return (self.on_submit)(&self.ticked),
            (Some(step), _) => self.selected = self.list().step(step),
            (None, Some(' ')) => self.toggle(self.selected),

            (None, Some(letter)) => {
                let (initial, len) = (fold(&letter.to_string()), self.heroes.len());
                let mut following = (1..=len).map(|step| (self.selected + step) % len);
                self.selected = following
                    .find(|&index| fold(&self.heroes[index].1).starts_with(&initial))
                    .unwrap_or(self.selected);
            }
            (None, None) => {}
        }
        Command::Nothing
    }

    pub fn click(&mut self, screen: Rect, position: Position) {
        self.list().index_at(screen, position).into_iter().for_each(|index| self.toggle(index));
    }

    pub(super) fn render(&self, frame: &mut Frame, ctx: &Context) {
        let row = |index: usize| {
            let (hero, name) = &self.heroes[index];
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
            format!("Space ticks · a letter finds · {} finishes", ctx.keymap.key(Action::Submit));
        self.list().render(&self.title, hints, row, frame, ctx.theme);
    }
}
