use strum::VariantArray;

use super::cursor::{Cursor, Pane, Screen};
use super::dialog::Dialog;
use super::keys::{Action, Context, Keymap};
use super::layout::Layout;
use super::notices::Notices;
use super::settings::Setting;
use super::status::StatusMessage;
use super::theme::Theme;
use crate::campaign::{Campaign, Editor, Entry, Gap, HeroId, Moment, NextRank, Session};
use crate::rules::one_ring::Deed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Writer,
    /// A second dashboard on a campaign that another one is writing.
    Follower,
    /// The players' screen: the big view, and none of the GM's notes.
    Watcher,
}

/// Everything that the dashboard knows.
#[derive(Debug)]
pub struct App {
    pub(super) editor: Editor,
    pub(super) keymap: Keymap,
    pub(super) theme: Theme,
    pub(super) role: Role,
    /// Where the campaign is saved, as shown in help.
    pub(super) path: String,
    pub(super) now: Moment,
    pub(super) screen: Screen,
    pub(super) cursor: Cursor,
    pub(super) big: bool,
    pub(super) charts: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) status: StatusMessage,
    pub(super) notices: Notices,

    /// The recap that was copied last, and its part to copy next.
    pub(super) copying: Option<(Vec<String>, usize)>,
    /// What [`super::draw`] last returned.
    pub layout: Layout,
}

impl App {
    pub fn new(
        campaign: Campaign,
        role: Role,
        path: String,
        keymap: Keymap,
        theme: Theme,
        now: Moment,
    ) -> Self {
        let mut app = Self {
            editor: Editor::new(campaign),
            keymap,
            theme,
            role,
            path,
            now,
            screen: Screen::Play,
            cursor: Cursor::default(),
            big: role == Role::Watcher,
            charts: false,
            dialog: None,
            status: StatusMessage::default(),
            notices: Notices::default(),

            copying: None,
            layout: Layout::default(),
        };
        app.status = StatusMessage::latest(app.campaign());
        app
    }

    pub fn campaign(&self) -> &Campaign {
        self.editor.campaign()
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Takes a newer version of a campaign that is being followed.
    pub fn reload(&mut self, campaign: Campaign) {
        self.notices.trouble = None;
        if campaign == *self.campaign() {
            return;
        }
        let ended = campaign.open_index() > self.campaign().open_index();
        let reopened = campaign.open_index() < self.campaign().open_index();
        let playing = campaign.open().has_play();
        self.screen = match self.screen {
            Screen::Play | Screen::Review if ended && !playing => Screen::Award,
            Screen::Award if reopened => Screen::Review,
            Screen::Award if playing => Screen::Play,
            screen => screen,
        };
        self.status = StatusMessage::latest(&campaign);
        self.editor = Editor::new(campaign);
    }

    /// The keys that work on the screen, whatever dialog is over it.
    pub(super) fn screen_context(&self) -> Context {
        if self.role == Role::Watcher { Context::Watch } else { self.screen.context() }
    }

    /// The index of the session that the screen is about.
    pub(super) fn viewed(&self) -> usize {
        let campaign = self.campaign();
        match self.screen {
            Screen::Timeline => self.cursor.row(Pane::Sessions, campaign.sessions().len()),
            Screen::Award => campaign.last_ended().unwrap_or(0),
            _ => campaign.open_index(),
        }
    }

    pub(super) fn session(&self) -> &Session {
        &self.campaign().sessions()[self.viewed()]
    }

    /// The screen's panes under the session's options, the first being where the focus starts.
    pub(super) fn panes(&self) -> Vec<Pane> {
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

    pub(super) fn focus(&self) -> Option<Pane> {
        let panes = self.panes();
        self.cursor
            .focus(self.screen)
            .filter(|pane| panes.contains(pane))
            .or(panes.first().copied())
    }

    /// The players' screen and the award are only read, so they show no cursor and no panel keys.
    pub(super) fn is_passive(&self) -> bool {
        self.role == Role::Watcher || self.screen == Screen::Award
    }

    pub(super) fn shows_focus(&self, pane: Pane) -> bool {
        !self.is_passive() && self.focus() == Some(pane)
    }

    pub(super) fn len(&self, pane: Pane) -> usize {
        match pane {
            Pane::Grid => 0,
            Pane::Deeds => Deed::VARIANTS.len(),
            Pane::Party if self.screen == Screen::Award => {
                self.editor.summaries(self.viewed()).len()
            }
            Pane::Cards | Pane::Party | Pane::Heroes => self.heroes().len(),
            Pane::Ranks => self.offers().len(),
            Pane::History => self.hero_in(Pane::Heroes).map_or(0, |hero| {
                self.editor.ledger().account(hero).line_count(self.campaign().games())
            }),
            Pane::Sessions => self.campaign().sessions().len(),
            Pane::Entries => self.entries().len(),
            Pane::Settings => Setting::listed(self.campaign().games()).len(),
        }
    }

    pub(super) fn row(&self, pane: Pane) -> usize {
        self.cursor.row(pane, self.len(pane))
    }

    /// The session's entries and their positions, less those of a game that is off.
    pub(super) fn entries(&self) -> Vec<(usize, &Entry)> {
        let games = self.campaign().games();
        self.session()
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| games.overlap(entry.event.game()))
            .collect()
    }

    pub(super) fn no_heroes(&self) -> String {
        format!("No heroes yet. Press {} to add one.", self.keymap.key(Action::NewHero))
    }

    /// The heroes that the screen lists, in the order of their digits.
    pub(super) fn heroes(&self) -> Vec<HeroId> {
        match self.screen {
            Screen::Ledger | Screen::Timeline => self.campaign().roster_and_rest(self.viewed()),
            _ => self.session().roster(),
        }
    }

    pub(super) fn hero_in(&self, pane: Pane) -> Option<HeroId> {
        let heroes = self.heroes();
        heroes.get(self.cursor.row(pane, heroes.len())).copied()
    }

    /// The rows of the Ledger's ranks. `None` is the row for a new HOW skill or spell.
    pub(super) fn offers(&self) -> Vec<Option<NextRank>> {
        let Some(hero) = self.hero_in(Pane::Heroes) else { return Vec::new() };
        let offers = self.editor.next_ranks(hero);
        self.campaign()
            .games()
            .how()
            .then_some(None)
            .into_iter()
            .chain(offers.into_iter().map(Some))
            .collect()
    }

    pub(super) fn gap(&self) -> Option<Gap> {
        self.editor.gap(self.now).filter(|_| self.role == Role::Writer)
    }
}
