//! Draws what surrounds every screen: the header, notices, the status line and the footer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::{App, Role};
use crate::tui::command::Context;
use crate::tui::keys::Action;
use crate::tui::screens::Screen;
use crate::tui::status::{StatusMessage, Tone};
use crate::tui::widgets::cached::{self, Cached};
use crate::tui::widgets::footer::Footer;
use crate::tui::widgets::header::Header;
use crate::tui::widgets::status_line::StatusLine;

const WIDTH_WITH_ALL_TABS: u16 = 76;
const MAX_NOTICE_HEIGHT: u16 = 3;

pub(super) struct FrameLayout {
    header: Rect,
    notices: Vec<(Rect, StatusMessage)>,
    pub body: Rect,
    /// The status line and the footer.
    bottom: Rect,
}

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.terminal = frame.area();
        cached::trim(self.terminal);
        let layout = self.layout();
        let ctx = self.context_in(layout.body);
        frame.render_widget(Cached(self.header(&ctx)), layout.header);
        for (area, notice) in &layout.notices {
            frame.render_widget(StatusLine(notice, ctx.theme), *area);
        }
        self.screens.render(&ctx, frame.buffer_mut());
        let [status, footer] = self.split_bottom(layout.bottom);
        frame.render_widget(StatusLine(&self.status, ctx.theme), status);
        frame.render_widget(Cached(self.footer(&ctx)), footer);
        if let Some(dialog) = &self.dialog {
            dialog.render(frame, &ctx);
        }
    }

    pub(super) fn layout(&self) -> FrameLayout {
        let [header, mut body, bottom] =
            self.terminal.layout(&Layout::vertical([Length(1), Fill(1), Length(2)]));
        let notices = self.current_notices().into_iter().map(|notice| {
            let height = StatusLine(&notice, &self.theme).height(body.width).min(MAX_NOTICE_HEIGHT);
            let area;
            [area, body] = body.layout(&Layout::vertical([Length(height), Fill(1)]));
            (area, notice)
        });
        FrameLayout { header, notices: notices.collect(), body, bottom }
    }

    /// A long status borrows the footer's row, so that the panels never move.
    fn split_bottom(&self, bottom: Rect) -> [Rect; 2] {
        let height = StatusLine(&self.status, &self.theme).height(bottom.width).min(bottom.height);
        bottom.layout(&Layout::vertical([Length(height), Fill(1)]))
    }

    /// The key that a click on a tab or a hint stands for.
    pub(super) fn action_at(&self, position: Position) -> Option<Action> {
        let (layout, ctx) = (self.layout(), self.context());
        let tab = self
            .header(&ctx)
            .tab_at(layout.header, position)
            .map(|index| self.tabs(&ctx)[index].action());
        tab.or_else(|| self.footer(&ctx).action_at(self.split_bottom(layout.bottom)[1], position))
    }

    fn tabs(&self, ctx: &Context) -> Vec<Screen> {
        let current = self.screens.current();
        if ctx.big || self.terminal.width < WIDTH_WITH_ALL_TABS {
            return vec![current];
        }
        Screen::TABS.map(|tab| if tab.tab() == current.tab() { current } else { tab }).into()
    }

    fn header<'a>(&self, ctx: &Context<'a>) -> Header<'a> {
        let (campaign, current, tabs) = (ctx.campaign(), self.screens.current(), self.tabs(ctx));
        let index = if current == Screen::Award {
            self.screens.session(campaign)
        } else {
            campaign.open_index()
        };
        Header {
            campaign: &campaign.name,
            session: campaign.number(index),
            title: &campaign.sessions()[index].title,
            selected: tabs.iter().position(|&tab| tab == current).unwrap_or(0),
            tabs: tabs.iter().map(|tab| (ctx.keymap.key(tab.action()), tab.to_string())).collect(),
            theme: ctx.theme,
        }
    }

    fn footer<'a>(&self, ctx: &Context<'a>) -> Footer<'a> {
        let mut hints = match self.role {
            Role::Writer | Role::Follower => self.screens.hints(ctx),
            Role::Watcher => {
                vec![
                    ctx.hint(Action::Play, "play"),
                    ctx.hint(Action::Review, "review"),
                    ctx.hint(Action::Ledger, "spending"),
                ]
            }
        };
        hints.extend([ctx.hint(Action::Help, "help"), ctx.hint(Action::Quit, "quit")]);
        Footer(hints, ctx.theme)
    }

    fn current_notices(&self) -> Vec<StatusMessage> {
        let [split, back] = [Action::Split, Action::Back].map(|action| self.keymap.key(action));
        let following = (self.role == Role::Follower).then(|| {
            "Read-only: following another dashboard. This one takes over when that quits.".into()
        });
        let news =
            self.notices.news.as_ref().map(|news| format!("{news} ({back} dismisses this.)"));
        let gap = self.gap().map(|gap| {
            let since = gap.since.local().strftime("%a %-d %b %H:%M");
            // Esc takes the news first, so only one notice offers it at a time.
            let carry_on =
                if news.is_some() { String::new() } else { format!("; {back} keeps one session") };
            format!("Play stopped {since}. {split} splits it there{carry_on}.")
        });
        let trouble =
            self.notices.trouble.clone().map(|text| StatusMessage { text, tone: Tone::Alarm });
        let warnings = [following, news, gap]
            .into_iter()
            .flatten()
            .map(|text| StatusMessage { text, tone: Tone::Warning });
        trouble.into_iter().chain(warnings).collect()
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{Event, KeyCode};
    use jiff::SignedDuration;

    use super::*;
    use crate::campaign::{Campaign, Moment, Options};
    use crate::store::SaveEvent;
    use crate::tui::{Config, Keymap, Theme};

    #[test]
    fn esc_dismisses_only_the_notice_that_offers_it() {
        let campaign =
            Campaign::new("Road".parse().unwrap(), Options::default(), Vec::new()).unwrap();
        let (keymap, now) = (Keymap::new(Config::default()).unwrap(), Moment::now());
        let mut app = App::new(campaign, Role::Writer, String::new(), keymap, Theme::plain(), now);
        app.handle(Event::Key(KeyCode::Char('1').into()), now);
        app.notices.on_save_event(SaveEvent::NoBackup("the disk is full".into()));
        let next_week = now.plus(SignedDuration::from_hours(7 * 24));
        let mut press = |key: KeyCode| {
            app.handle(Event::Key(key.into()), next_week);
            app.current_notices()
                .iter()
                .map(|notice| notice.text.contains("Esc"))
                .collect::<Vec<_>>()
        };
        assert_eq!(press(KeyCode::Right), [true, false]);
        assert_eq!(press(KeyCode::Esc), [true]);
        assert_eq!(press(KeyCode::Esc), [false; 0]);
    }
}
