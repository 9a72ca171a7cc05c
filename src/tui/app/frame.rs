//! Draws what surrounds every screen: the header, notices, the status line and the footer.

use ratatui::prelude::*;

use super::{App, Role};
use crate::tui::command::Dialog;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope, Screen};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::header::Header;
use crate::tui::widgets::prompt::Prompt;
use crate::tui::widgets::status_line::StatusLine;

const WIDTH_WITH_ALL_TABS: u16 = 76;

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.terminal = frame.area();
        let layout = self.layout();
        let ctx = self.context_in(layout.body);
        frame.render_widget(self.header(&ctx), layout.header);
        for (area, notice) in &layout.notices {
            frame.render_widget(StatusLine(notice, ctx.theme), *area);
        }
        self.screens.render(&ctx, frame.buffer_mut());
        let is_typing = self.is_writing && !self.field.text().is_empty();
        let message = if is_typing { self.preview() } else { self.status.clone() };
        // Players never see the line itself, only what it is understood as.
        let field = if ctx.big { self.field.masked() } else { self.field.clone() };
        // The line stays lit in front of a dialog that it answers.
        let takes_typing =
            self.dialog.as_ref().is_some_and(|dialog| dialog.scope() == Some(Scope::Text));
        self.dialog.iter().filter(|_| !takes_typing).for_each(|dialog| dialog.render(frame, &ctx));
        let label = self.prompt_label(&ctx);
        self.prompt(&label, &field, &ctx).render(frame, &message);
        self.dialog.iter().filter(|_| takes_typing).for_each(|dialog| dialog.render(frame, &ctx));
    }

    /// The key that a click on a tab or a hint stands for.
    pub(super) fn action_at(&self, position: Position) -> Option<Action> {
        let (layout, ctx) = (self.layout(), self.context());
        let tab = self
            .header(&ctx)
            .tab_at(layout.header, position)
            .map(|index| self.tabs(&ctx)[index].action());
        let label = self.prompt_label(&ctx);
        tab.or_else(|| self.prompt(&label, &self.field, &ctx).action_at(self.terminal, position))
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

    /// Says where a line goes. `watch` has no line, and so no label.
    fn prompt_label(&self, ctx: &Context) -> String {
        let (campaign, session) = (ctx.campaign(), self.screens.typing_session(ctx));
        match self.role {
            Role::Watcher => String::new(),
            _ if session == campaign.open_index() || self.screens.current() == Screen::Award => {
                "›".into()
            }
            _ => format!("Add to session {}", campaign.number(session)),
        }
    }

    fn prompt<'a>(&self, label: &'a str, field: &'a TextField, ctx: &Context<'a>) -> Prompt<'a> {
        let hints = if field.text().is_empty() { self.hints(ctx) } else { ctx.typing_hints() };
        Prompt { label, field, hints, theme: ctx.theme }
    }

    fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let mut hints = match self.role {
            _ if self.refused_line.is_some() => {
                vec![Hint { keys: "Backspace".into(), label: "mends that line", action: None }]
            }
            _ if matches!(self.dialog, Some(Dialog::Question(_))) => {
                vec![ctx.hint(Action::Yes, "yes"), ctx.hint(Action::No, "no")]
            }
            Role::Writer | Role::Follower => self.screens.hints(ctx),
            Role::Watcher => {
                vec![
                    ctx.hint(Action::Play, "play"),
                    ctx.hint(Action::Review, "review"),
                    ctx.hint(Action::Ledger, "spending"),
                ]
            }
        };
        hints.splice(
            ..0,
            ctx.sharing.map(|sharing| Hint {
                keys: format!("shared: {}", sharing.watching),
                label: "watching",
                action: Some(Action::Share),
            }),
        );
        hints.extend([ctx.hint(Action::Help, "help"), ctx.hint(Action::Quit, "quit")]);
        hints
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use crossterm::event::{Event, KeyCode};
    use jiff::SignedDuration;

    use super::*;
    use crate::campaign::{Campaign, Moment};
    use crate::rules::Options;
    use crate::store::SaveEvent;
    use crate::tui::{Config, Keymap, Theme};

    #[test]
    fn esc_dismisses_only_the_notice_that_offers_it() {
        let campaign =
            Campaign::new("Road".parse().unwrap(), Options::default(), Vec::new()).unwrap();
        let (keymap, now) = (Keymap::new(Config::default()).unwrap(), Moment::now());
        let mut app = App::new(campaign, Role::Writer, String::new(), keymap, Theme::plain(), now);
        app.handle(Event::Key(KeyCode::Char('1').into()), now, Instant::now());
        app.notices.on_save_event(SaveEvent::NoBackup("the disk is full".into()));
        let next_week = now.plus(SignedDuration::from_hours(7 * 24));
        let mut press = |key: KeyCode| {
            app.handle(Event::Key(key.into()), next_week, Instant::now());
            app.layout()
                .notices
                .iter()
                .map(|(_, notice)| notice.text.contains("Esc"))
                .collect::<Vec<_>>()
        };
        assert_eq!(press(KeyCode::Right), [true, false]);
        assert_eq!(press(KeyCode::Esc), [true]);
        assert_eq!(press(KeyCode::Esc), [false; 0]);
    }
}
