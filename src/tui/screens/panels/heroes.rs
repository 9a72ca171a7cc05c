//! The heroes of a session: as cards, as a roster or as a table of awards.

use std::cell::LazyCell;

use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders};

use super::{Mode, Panels};
use crate::campaign::{Event, HeroId};
use crate::report::{Card, HeroSummary, amounts};
use crate::rules::{Currency, Options};
use crate::tui::keys::Action;
use crate::tui::screens::panels::selection::Panel;
use crate::tui::widgets::hero_card::{self, Face, HeroCard};
use crate::tui::widgets::page::Tiles;
use crate::tui::widgets::party_table::PartyTable;
use crate::tui::widgets::roster::{Roster, RosterEntry};
use crate::tui::widgets::text::{cells, short_name};
use crate::tui::widgets::{Digits, keyed_panel};

impl Panels<'_> {
    pub(super) fn heroes_block(&self) -> Block<'static> {
        let (ctx, title) = (
            &self.ctx,
            match self.mode {
                Mode::Playing if self.has_cards() => "Cards",
                Mode::Playing => "Who is here",
                Mode::Correcting => "Who was here",
            },
        );
        let block = keyed_panel(
            ctx.label(Action::Heroes),
            title,
            ctx.theme.heroes,
            self.is_focused(Panel::Heroes),
            ctx.theme,
        );
        // Even without borders, the heroes must not read as more deeds.
        if self.areas.borderless { block.borders(Borders::TOP) } else { block }
    }

    pub(super) fn roster(&self) -> Roster<'_> {
        let (ctx, attendance) = (&self.ctx, self.session.attendance());
        let (present, away) = (attendance.present(), attendance.away());
        let entry = |&hero: &HeroId| {
            let account = ctx.editor.ledger().account(hero);
            let note = match (present.contains(&hero), self.mode) {
                _ if away.contains(&hero) => "away".into(),
                _ if !attendance.seats.contains(hero) => "not in the party then".into(),
                _ if attendance.dead.contains(&hero) => "†".into(),
                _ if self.has_cards() && self.session.options.method.uses_marks() => {
                    account.marks.to_string()
                }
                (false, _) => "absent".into(),
                (true, Mode::Playing) => amounts(account.balance(), self.session.options.games),
                (true, Mode::Correcting) => String::new(),
            };
            RosterEntry {
                name: ctx.campaign().name_of(hero),
                present: present.contains(&hero),
                note,
            }
        };
        let focused = self.is_focused(Panel::Heroes);
        Roster {
            heroes: self.heroes.iter().map(entry).collect(),
            block: self.heroes_block(),
            selected: self.hero_row(),
            focused,
            digits: Digits { labels: &self.hero_labels, ..ctx.digits(focused) },
            theme: ctx.theme,
        }
    }

    pub(super) fn party_table(&self) -> PartyTable<'_> {
        let (ctx, focused) = (&self.ctx, self.is_focused(Panel::Heroes));
        let summaries = HeroSummary::all(ctx.editor, self.index).into_iter();
        PartyTable {
            heroes: summaries
                .map(|summary| (ctx.campaign().name_of(summary.hero), summary))
                .collect(),
            options: &self.session.options,
            currencies: ctx.campaign().games().currencies(),
            block: self.heroes_block(),
            selected: self.hero_row(),
            focused,
            digits: Digits { labels: &self.hero_labels, ..ctx.digits(focused) },
            theme: ctx.theme,
        }
    }

    pub(super) fn card_tiles(&self) -> Tiles {
        Tiles::cards(
            self.areas.cards,
            hero_card::MIN_SIZE,
            hero_card::ASPECT,
            self.heroes.len(),
            self.hero_row(),
        )
    }

    pub(super) fn render_cards(&self, buf: &mut Buffer) {
        let (ctx, tiles, options) = (&self.ctx, self.card_tiles(), &self.session.options);
        let account = |row: usize| ctx.editor.ledger().account(self.heroes[row]);
        let fullest = tiles.areas.iter().map(|&(row, _)| account(row).marks).max().unwrap_or(0);
        let (attendance, cards) =
            (self.session.attendance(), LazyCell::new(|| Card::all(self.session)));
        let present = attendance.present();
        let picked = self.has_cards() && self.is_focused(Panel::Heroes);
        for (slot, &(row, area)) in tiles.areas.iter().enumerate() {
            let hero = self.heroes[row];
            let key = match self
                .hero_labels
                .get(row)
                .filter(|digit| *digit != " " && self.has_cards() && !ctx.watching)
            {
                Some(digit) if picked => digit.clone(),
                Some(digit) => format!("{}{digit}", ctx.label(Action::Heroes)),
                None => String::new(),
            };
            let footnote = match present.contains(&hero) {
                _ if attendance.dead.contains(&hero) => "† died".into(),
                false => "absent".into(),
                true if slot + 1 == tiles.areas.len() => tiles.label(),
                true => String::new(),
            };
            let face = if options.method.uses_marks() {
                Face::Marks { fullest }
            } else {
                xp_face(cards.get(&hero), options)
            };
            let names = self.heroes.iter().map(|&other| ctx.campaign().name_of(other));
            let name = short_name(
                ctx.campaign().name_of(hero),
                names,
                area.width.saturating_sub(5 + cells(key.len())),
            );
            let card = HeroCard {
                key,
                name: &name,
                face,
                marks: account(row).marks,
                options,
                banked: account(row).balance()[Currency::XP],
                next_bonus: options.step_cost.get(),
                footnote,
                focused: picked && row == self.hero_row(),
                theme: ctx.theme,
            };
            card.render(area, buf);
        }
    }
}

fn xp_face(card: Option<&Card>, options: &Options) -> Face {
    let entry = |event: &&Event| {
        let what = match (event, event.test()) {
            (Event::Feat { what, .. }, _) => format!("• {what}"),
            (_, test) => {
                let (sign, verdict) =
                    if test?.passed() { ('✓', "pass") } else { ('✗', "fail") };
                let details = test?.details();
                format!("{sign} {}", if details.is_empty() { verdict } else { &details })
            }
        };
        Some((what, event.earning(options)?.xp()))
    };
    let entries = card.iter().flat_map(|card| card.events.iter().rev()).filter_map(entry);
    Face::Xp { total: card.map_or(0, Card::xp), entries: entries.collect() }
}
