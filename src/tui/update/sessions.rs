//! Ending, splitting and reopening sessions.

use crate::campaign::{Edit, Gap};
use crate::tui::app::App;
use crate::tui::cursor::{Pane, Screen};
use crate::tui::echo::{Echo, Tone};
use crate::tui::keys::Action;

impl App {
    pub(super) fn ask_to_end(&mut self, at_gap: Option<Gap>) {
        let campaign = self.campaign();
        let number = campaign.number(campaign.open_index());
        let end = |adventure| Edit::End { adventure, at_gap };
        let mut choices = vec![(Action::Yes, "End the session".into(), end(false))];
        if campaign.games().how() {
            choices.push((
                Action::YesAdventure,
                "End the adventure too, and cash the cards".into(),
                end(true),
            ));
        }
        let (title, intro) = match (at_gap, self.gap()) {
            (Some(gap), _) => (
                format!("Split session {number} at the gap?"),
                format!(
                    "It ends on {}. Anything logged since moves to session {}.",
                    gap.since.local().strftime("%a %-d %b at %H:%M"),
                    number + 1
                ),
            ),
            (None, Some(_)) => (
                format!("End session {number}?"),
                format!(
                    "It has a gap of over twelve hours. If it is two evenings, go back and press {}.",
                    self.keymap.key(Action::Split)
                ),
            ),
            (None, None) => (format!("End session {number}?"), String::new()),
        };
        self.ask(title, intro, choices);
    }

    /// A gap that was waved away can still be split.
    pub(super) fn ask_to_split(&mut self) {
        match self.gap().or_else(|| self.campaign().open().gap(self.now, None)) {
            Some(gap) => self.ask_to_end(Some(gap)),
            None => {
                self.echo = Echo::quiet("This session has no gap of over twelve hours to split at.")
            }
        }
    }

    pub(super) fn end_session(&mut self, adventure: bool) {
        match self.try_submit(Edit::End { adventure, at_gap: None }) {
            Ok(()) => {
                self.screen = Screen::Award;
                self.select(Pane::Party, 0);
                self.echo = self.award_echo();
            }
            Err(refusal) => self.echo = Echo::refused(refusal),
        }
    }

    pub(super) fn award_echo(&self) -> Echo {
        let what = if self.session().ends_adventure() { "and the adventure have" } else { "has" };
        let number = self.campaign().number(self.viewed());
        Echo {
            text: format!("Session {number} {what} ended, and the points are awarded."),
            tone: Tone::Done,
        }
    }

    pub(super) fn reopen(&mut self) {
        self.submit(Edit::Reopen);
        self.select(Pane::Sessions, self.campaign().open_index());
    }
}
