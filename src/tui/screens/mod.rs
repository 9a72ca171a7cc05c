//! The screens. Each has its own state, layout, actions and rendering; this module routes to them.

mod award;
mod charts;
pub mod end_session;
mod entries;
mod ledger;
mod memo;
mod options;
mod panels;
pub mod pickers;
mod play;
pub mod questions;
mod review;
mod timeline;

use ratatui::layout::Rect;

use crate::campaign::{Campaign, LONGEST_BREAK};
use crate::report;
use crate::report::players::{PlayersView, Stage};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Pick, Screen};
use crate::tui::widgets::{Hint, Ui};

/// The state of every screen, and which of them is shown.
#[derive(Debug, Clone, Default)]
pub struct Screens {
    current: Screen,
    play: play::Play,
    review: review::Review,
    award: award::Award,
    ledger: ledger::LedgerScreen,
    timeline: timeline::Timeline,
    options: options::OptionsScreen,
}

impl Screens {
    pub fn current(&self) -> Screen {
        self.current
    }

    pub fn show(&mut self, screen: Screen) {
        let arriving = std::mem::replace(&mut self.current, screen) != screen;
        match screen {
            Screen::Review => self.review = Default::default(),
            Screen::Award => self.award = Default::default(),
            Screen::Ledger if arriving => self.ledger.focus_heroes(),
            Screen::Timeline if arriving => self.timeline = Default::default(),
            // Play keeps its pick, so that a run of marks survives a look at another screen.
            _ => {}
        }
    }

    /// The index of the session that the screen is about.
    pub fn session(&self, campaign: &Campaign) -> usize {
        match self.current {
            Screen::Play | Screen::Review | Screen::Ledger | Screen::Options => {
                campaign.open_index()
            }
            Screen::Award => award::session(campaign),
            Screen::Timeline => self.timeline.session(campaign),
        }
    }

    /// The session that a typed line is for. On the award, that is the one just ended, until the night is over.
    pub fn typing_session(&self, ctx: &Context) -> usize {
        let (campaign, session) = (ctx.campaign(), self.session(ctx.campaign()));
        let is_over = campaign.sessions()[session]
            .ended
            .is_some_and(|ending| ctx.now.since(ending.at) > LONGEST_BREAK);
        if self.current == Screen::Award && is_over { campaign.open_index() } else { session }
    }

    /// The pairs whose game is on. Any other's letter is only a letter.
    pub fn pairs(&self, ctx: &Context) -> Vec<Action> {
        let campaign = ctx.campaign();
        let session = if self.current == Screen::Timeline {
            self.session(campaign)
        } else {
            campaign.open_index()
        };
        let options = &campaign.sessions()[session].options;
        let rows = Action::ROWS.into_iter().filter(|_| options.has_grid());
        rows.chain(options.has_deeds().then_some(Action::Deeds)).chain([Action::Heroes]).collect()
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let (campaign, session) = (ctx.campaign(), self.session(ctx.campaign()));
        match (self.current, input) {
            (_, Input::Do(Action::Charts | Action::Pace)) => self.show(Screen::Timeline),
            (Screen::Play | Screen::Ledger, Input::Do(Action::CopyRecap)) => {}
            (_, Input::Do(Action::CopyRecap)) => {
                let what = format!("session {}'s recap", campaign.number(session));
                return Command::Copy(report::recap(ctx.editor, session), what);
            }
            // A letter that picks a panel leads to Play from the screens that do not have that panel.
            (Screen::Timeline, Input::Pick(Pick::Row(_)) | Input::Pair(Pick::Row(_), _))
                if session == campaign.open_index() =>
            {
                self.show(Screen::Play)
            }
            (
                Screen::Award | Screen::Ledger | Screen::Options,
                Input::Pick(_) | Input::Pair(..),
            ) => self.show(Screen::Play),
            _ => {}
        }
        match self.current {
            Screen::Play => self.play.handle(input, ctx),
            Screen::Review => self.review.handle(input, ctx),
            Screen::Award => self.award.handle(input, ctx),
            Screen::Ledger => self.ledger.handle(input, ctx),
            Screen::Timeline => self.timeline.handle(input, ctx),
            Screen::Options => self.options.handle(input, ctx),
        }
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        match self.current {
            Screen::Play => self.play.draw(area, ctx, ui),
            Screen::Review => self.review.draw(area, ctx, ui),
            Screen::Award => self.award.draw(area, ctx, ui),
            Screen::Ledger => self.ledger.draw(area, ctx, ui),
            Screen::Timeline => self.timeline.draw(area, ctx, ui),
            Screen::Options => self.options.draw(area, ctx, ui),
        }
    }

    /// The footer's hints, the most useful first.
    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        match self.current {
            Screen::Play => self.play.hints(ctx),
            Screen::Review => self.review.hints(ctx),
            Screen::Award => self.award.hints(ctx),
            Screen::Ledger => self.ledger.hints(ctx),
            Screen::Timeline => self.timeline.hints(ctx),
            Screen::Options => self.options.hints(ctx),
        }
    }
}
