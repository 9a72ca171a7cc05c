//! Ending, splitting and reopening sessions.

use crate::campaign::{Edit, Gap, Refusal};
use crate::rules::counted;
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
        let campaign = self.campaign();
        let (open, number) = (campaign.open(), campaign.number(campaign.open_index()));
        let other_options = campaign
            .last_ended()
            .is_some_and(|last| campaign.sessions()[last].options != open.options);
        let caveat = match open.entries.len() {
            0 if other_options => format!(
                "The options that were changed for session {number} go back to what they were."
            ),
            0 => return self.submit(Edit::Reopen),
            count => format!(
                "What is logged in session {number} ({}) moves into it, and the two score as one evening. To mend a session, there is no need to reopen it.",
                counted(count as i64, "entry", "entries")
            ),
        };
        self.ask(
            "Reopen the last session?".into(),
            caveat,
            vec![(Action::Yes, "Reopen it".into(), Edit::Reopen)],
        );
    }

    /// Until a gap is split or waved away, a key meant for tonight must not alter the evening before.
    pub(super) fn guard_gap(&self, edit: &Edit) -> Result<(), Refusal> {
        let toggles = matches!(
            edit,
            Edit::ToggleDeed { .. }
                | Edit::TogglePresence { .. }
                | Edit::Untick(_)
                | Edit::AddDie
                | Edit::SetOptions { .. }
        );
        let Some(gap) = self.gap().filter(|_| toggles && self.screen != Screen::Timeline) else {
            return Ok(());
        };
        let (_, after) = self.journal.preview(edit.clone(), self.now)?;
        let (before, after) = (self.campaign().open(), after.campaign().open());
        let intact = after.options == before.options
            && after.entries.starts_with(&before.entries[..gap.resumes_at]);
        if intact { Ok(()) } else { Err(Refusal::BeforeGap) }
    }
}
