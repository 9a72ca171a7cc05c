use super::cursor::{Pane, Screen};
use super::{App, Role};
use crate::campaign::{Entry, HeroId, Session};
use crate::rules::one_ring::Deed;
use crate::tui::keys::Action;
use crate::tui::settings::Setting;
use strum::VariantArray;
impl App<'_> {
    /// The index of the session that the screen is about.
    pub fn viewed(&self) -> usize {
        let campaign = self.campaign();
        match self.screen {
            Screen::Timeline => self.cursor.row(Pane::Sessions, campaign.sessions().len()),
            Screen::Award => campaign.last_ended().unwrap_or(0),
            _ => campaign.open_index(),
        }
    }

    pub fn session(&self) -> &Session {
        &self.campaign().sessions()[self.viewed()]
    }

    /// The screen's panes under the session's options, the first being where the focus starts.
    pub fn panes(&self) -> Vec<Pane> {
        let games = self.campaign().games();
        let checklists = games.one_ring() && self.session().options.checklists();
        let panes: &[Pane] = match self.screen {
            Screen::Play => &[Pane::Grid, Pane::Deeds, Pane::Cards],
            Screen::Review => &[Pane::Deeds, Pane::Party, Pane::Grid],
            Screen::Award => &[Pane::Party],
            Screen::Ledger => &[Pane::Heroes, Pane::Ranks, Pane::History],
            Screen::Timeline if self.charts => &[Pane::Sessions],
            Screen::Timeline => &[Pane::Sessions, Pane::Entries, Pane::Deeds, Pane::Party],
            Screen::Options => &[Pane::Settings],
        };
        let in_play = |pane: &Pane| match pane {
            Pane::Grid | Pane::Deeds => checklists,
            Pane::Cards => games.how(),
            _ => true,
        };
        panes.iter().copied().filter(in_play).collect()
    }

    pub fn focus(&self) -> Option<Pane> {
        let panes = self.panes();
        self.cursor
            .focus(self.screen)
            .filter(|pane| panes.contains(pane))
            .or(panes.first().copied())
    }

    /// The players' screen and the award are only read, so they show no cursor and no panel keys.
    pub fn is_passive(&self) -> bool {
        self.role == Role::Watcher || self.screen == Screen::Award
    }

    pub fn shows_focus(&self, pane: Pane) -> bool {
        !self.is_passive() && self.focus() == Some(pane)
    }

    pub fn len(&self, pane: Pane) -> usize {
        match pane {
            Pane::Grid => 0,
            Pane::Deeds => Deed::VARIANTS.len(),
            Pane::Party if self.screen == Screen::Award => {
                self.editor.summaries(self.viewed()).len()
            }
            Pane::Cards | Pane::Party | Pane::Heroes => self.heroes().len(),
            Pane::Ranks => 0,
            Pane::History => self.hero_in(Pane::Heroes).map_or(0, |hero| {
                self.editor.ledger().account(hero).line_count(self.campaign().games())
            }),
            Pane::Sessions => self.campaign().sessions().len(),
            Pane::Entries => self.entries().len(),
            Pane::Settings => Setting::listed(&self.campaign().open().options).len(),
        }
    }

    pub fn row(&self, pane: Pane) -> usize {
        self.cursor.row(pane, self.len(pane))
    }

    /// The session's entries and their positions, less those of a game that is off.
    pub fn entries(&self) -> Vec<(usize, &Entry)> {
        let games = self.campaign().games();
        self.session()
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| games.overlap(entry.event.game()))
            .collect()
    }

    pub fn no_heroes(&self) -> String {
        format!("No heroes yet. Press {} to add one.", self.keymap.key(Action::NewHero))
    }

    /// The heroes that the screen lists, in the order of their digits.
    pub fn heroes(&self) -> Vec<HeroId> {
        match self.screen {
            Screen::Ledger | Screen::Timeline => self.campaign().roster_and_rest(self.viewed()),
            _ => self.session().roster(),
        }
    }

    pub fn hero_in(&self, pane: Pane) -> Option<HeroId> {
        let heroes = self.heroes();
        heroes.get(self.cursor.row(pane, heroes.len())).copied()
    }
}
