//! Draws what surrounds every screen: the header, the notices and the line.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;

use super::{App, Role};
use crate::tui::command::Dialog;
use crate::tui::context::{Context, Sharing};
use crate::tui::keys::{Action, Scope, Screen};
use crate::tui::theme::filled;
use crate::tui::widgets::*;

const WIDTH_WITH_ALL_TABS: u16 = 76;

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.targets = Ui::paint(frame, &self.theme, &self.keymap, |ui| self.draw_all(ui));
    }

    fn draw_all(&self, ui: &mut Ui) {
        let ctx = self.context();
        let [header, mut body, _] = vertical(ui.buf.area, [Length(1), Fill(1), Length(2)]);
        self.draw_header(header, &ctx, ui);
        for notice in self.notices.shown(self.role == Role::Follower, self.gap(), &self.keymap) {
            let [top, rest] = vertical(body, [Length(notice.height(body.width)), Fill(1)]);
            notice.draw(top, ui);
            body = rest;
        }
        self.screens.draw(body, &ctx, ui);

        // The line stays lit in front of a dialog that it answers.
        let takes_typing = self.scope() == Scope::Text;
        self.dialog.iter().filter(|_| !takes_typing).for_each(|dialog| dialog.draw(&ctx, ui));
        let is_empty = self.field.text().is_empty();
        let message =
            if self.is_writing && !is_empty { self.preview() } else { self.status.clone() };
        // Players never see the line itself, only what it is understood as.
        let field = if ctx.big { &self.field.masked() } else { &self.field };
        let hints = if is_empty { self.hints(&ctx) } else { ctx.typing_hints() };
        draw_prompt(&message, &self.prompt_label(&ctx), field, hints, ui);
        self.dialog.iter().filter(|_| takes_typing).for_each(|dialog| dialog.draw(&ctx, ui));
    }

    /// The campaign, the session and the tabs.
    fn draw_header(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let (campaign, current) = (ctx.campaign(), self.screens.current());
        let has_all = !ctx.big && area.width >= WIDTH_WITH_ALL_TABS;
        let tab = |screen: Screen| match screen.action() {
            action if action == current.action() => {
                Some((line![span!(filled(ui.theme.accent); "[{current}]")], Some(action)))
            }
            action => has_all.then(|| {
                (line![ui.muted(ui.keymap.key(action)), format!(" {screen}")], Some(action))
            }),
        };
        let tabs: Vec<_> = Screen::TABS.into_iter().filter_map(tab).collect();
        let width =
            tabs.iter().map(|(label, _)| cells(label.width()) + Ui::GAP).sum::<u16>() - Ui::GAP;
        let [left, _, right] =
            horizontal(area.inner(Margin::new(1, 0)), [Fill(1), Length(1), Length(width)]);
        ui.buttons(tabs, right);

        let index = if current == Screen::Award {
            self.screens.session(campaign)
        } else {
            campaign.open_index()
        };
        let (number, title) = (campaign.number(index), &campaign.sessions()[index].title);
        let short = format!(" · #{number}");
        let name = ellipsize(&campaign.name, left.width.saturating_sub(widest([&short])));
        let session = first_that_fits(
            left.width.saturating_sub(widest([&name])),
            [format!(" · session {number}"), short],
        );
        let mut line = line![name.bold(), session];
        let room = left.width.saturating_sub(cells(line.width()));
        if !title.is_empty() && room > 8 {
            line.push_span(ui.muted(ellipsize(&format!(" · {title}"), room)));
        }
        ui.draw(line, left);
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

    fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let shared = |sharing: &Sharing| Hint {
            keys: format!("shared: {}", sharing.watching),
            ..ctx.hint(Action::Share, "watching")
        };
        let mut hints = Vec::from_iter(ctx.sharing.map(shared));
        hints.extend(match (self.role, &self.dialog) {
            _ if self.refused_line.is_some() => vec![Hint::new("Backspace", "mends that line")],
            (_, Some(Dialog::Question(_))) => ctx.hints([(Action::Yes, "yes"), (Action::No, "no")]),
            (Role::Watcher, _) => ctx.hints([
                (Action::Play, "play"),
                (Action::Review, "review"),
                (Action::Ledger, "spending"),
            ]),
            (Role::Writer | Role::Follower, _) => self.screens.hints(ctx),
        });
        hints.extend(ctx.hints([(Action::Help, "help"), (Action::Quit, "quit")]));
        hints
    }
}
