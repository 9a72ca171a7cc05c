//! Ending, splitting and reopening sessions.

use crate::campaign::{Edit, Gap};
use crate::rules::counted;
use crate::tui::app::App;
use crate::tui::cursor::{Pane, Screen};
use crate::tui::keys::Action;
use crate::tui::status::StatusMessage;

impl App {
    pub(super) fn ask_to_end(&mut self, at_gap: Option<Gap>) {
        let campaign = self.campaign();
        let number = campaign.open_number();
        let has_marks =
            campaign.heroes.iter().any(|hero| self.editor.ledger().account(hero.id).marks > 0);
        let cards = if has_marks && campaign.games().how() { "; the cards carry over" } else { "" };
        let end = |adventure| Edit::End { adventure, at_gap };
        let mut choices = vec![(Action::Yes, format!("End the session{cards}"), end(false))];
        if campaign.games().how() {
            choices.push((
                Action::Also,
                "End the adventure too, and cash the cards".into(),
                end(true),
            ));
        }
        let (title, intro) = match (at_gap, campaign.open().gap(self.now, None)) {
            (Some(gap), _) => (
                format!("Split session {number} at the gap?"),
                format!(
                    "It ends on {}. Anything logged since moves to session {}.",
                    gap.since.local().strftime("%a %-d %b at %H:%M"),
                    number + 1
                ),
            ),
            (None, Some(gap)) if gap.resumes_at < campaign.open().entries.len() => (
                format!("End session {number}?"),
                format!(
                    "It has a gap of over twelve hours. If it is two evenings, go back and press {}.",
                    self.keymap.key(Action::Split)
                ),
            ),
            (None, _) => (format!("End session {number}?"), String::new()),
        };
        self.ask(title, intro, choices);
    }

    /// A gap that was waved away can still be split.
    pub(super) fn ask_to_split(&mut self) {
        match self.gap().or_else(|| self.campaign().open().gap(self.now, None)) {
            Some(gap) => self.ask_to_end(Some(gap)),
            None => {
                self.status =
                    StatusMessage::info("This session has no gap of over twelve hours to split at.")
            }
        }
    }

    pub(super) fn end_session(&mut self, adventure: bool) {
        match self.try_submit(Edit::End { adventure, at_gap: None }) {
            Ok(()) => {
                self.screen = Screen::Award;
                self.select(Pane::Party, 0);
                let what = if adventure { "and the adventure have" } else { "has" };
                self.status.text =
                    format!("Session {} {what} ended.", self.campaign().number(self.viewed()));
            }
            Err(error) => self.status = StatusMessage::refused(error),
        }
    }

    pub(super) fn ask_to_reopen(&mut self) {
        let campaign = self.campaign();
        let Some(last) = campaign.last_ended() else { return self.submit(Edit::Reopen) };
        let (open, number) = (campaign.open(), campaign.number(last));
        let caveat = match open.entries.len() {
            0 if open.options == campaign.sessions()[last].options => String::new(),
            0 => "The options that were changed since go back to what they were.".into(),
            count => format!(
                "What was logged since ({}) moves into it, and the two score as one evening. \
                 A session can be mended without reopening it.",
                counted(count as i64, "entry", "entries")
            ),
        };
        let reopen = (Action::Yes, "Reopen it, and take back its award".into(), Edit::Reopen);
        self.ask(format!("Reopen session {number}?"), caveat, vec![reopen]);
    }
}
