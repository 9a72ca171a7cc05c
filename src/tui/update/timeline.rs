use super::Effect;
use crate::phrase::{self, Destination};
use crate::report;
use crate::tui::app::App;
use crate::tui::cursor::Pane;
use crate::tui::keys::Action;
use crate::tui::status::{StatusMessage, Tone};

impl App {
    pub(super) fn selected_entry(&self) -> Option<usize> {
        self.entries().get(self.row(Pane::Entries)).map(|&(position, _)| position)
    }

    pub(super) fn change_entry(&mut self) {
        let replacing = self.selected_entry();
        let line = replacing.map(|position| {
            phrase::retype(&self.session().entries[position].event, self.campaign())
        });
        match line {
            Some(None) => {
                let [deeds, party, remove] = [Action::Deeds, Action::Heroes, Action::TakeBack]
                    .map(|action| self.keymap.key(action));
                self.status = StatusMessage::info(format!(
                    "Change deeds with {deeds} and attendance with {party}; {remove} removes this."
                ));
            }
            line => self.start_typing(
                Destination { session: self.viewed(), replacing },
                line.flatten().unwrap_or_default(),
            ),
        }
    }

    /// A recap too long for one message is copied a part at a time.
    pub(super) fn copy_recap(&mut self) -> Effect {
        let parts = report::recap(&self.editor, self.viewed());
        let part = self
            .copying
            .take()
            .filter(|(copied, _)| *copied == parts)
            .map_or(0, |(_, next)| next % parts.len());
        let number = self.campaign().number(self.viewed());
        let text = match parts.len() {
            1 => format!(
                "Sent session {number}'s recap to the clipboard. `tallymark recap` prints it too."
            ),
            count => {
                let key = self.keymap.key(Action::CopyRecap);
                format!(
                    "Sent part {} of {count} to the clipboard. Paste it, then press {key} again.",
                    part + 1
                )
            }
        };
        self.status = StatusMessage { text, tone: Tone::Done };
        let effect = Effect::Copy(parts[part].clone());
        self.copying = Some((parts, part + 1));
        effect
    }
}
