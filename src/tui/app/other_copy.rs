//! What the dashboard does with a version of its campaign that another program wrote.

use itertools::Itertools;

use super::App;
use crate::campaign::{Campaign, Change};
use crate::merge::{Combined, Conflict, Kept, combine, report};
use crate::tui::command::{Command, Dialog};
use crate::tui::keys::Action;
use crate::tui::widgets::status_line::StatusMessage;

/// A notice has three lines, so a long list is cut short.
const MOST_LISTED: usize = 3;

impl App {
    /// Whether the campaign can change under the GM. A dialog may hold an entry's position.
    pub fn can_receive(&self) -> bool {
        matches!(self.dialog, None | Some(Dialog::Help(_)))
    }

    /// Takes the other version, combines it with this one, or lets this one stand.
    /// Says whether to save at once.
    pub fn receive(&mut self, theirs: Campaign) -> bool {
        if theirs == *self.campaign() {
            return true;
        }
        let mut combined = match combine(self.campaign(), &theirs) {
            Ok(combined) => combined,
            Err(cause) => {
                self.offer(theirs, &format!("Another program replaced the file, and {cause}."));
                return false;
            }
        };
        let brings_nothing = report::arrivals(&combined).is_empty();
        if brings_nothing && !combined.removed.entries.is_empty() {
            let removed = shortened(combined.removed.entries, ", ");
            self.offer(theirs, &format!("Another copy has removed {removed}."));
            // The other copy may be in use. Its next entry will bring the removal too.
            return false;
        } else if !combined.theirs_lacks {
            combined.conflicts.iter_mut().for_each(|conflict| conflict.kept = Kept::Theirs);
            combined.campaign = theirs.with_removals(combined.campaign.removals().to_vec());
            self.adopt(combined, "Took a newer version of the file", Change::OtherCopyTaken);
        } else if brings_nothing {
            let lead = match combined.conflicts.first() {
                Some(Conflict { what, .. }) => {
                    format!("Another program wrote a version that differs in {what}.")
                }
                None => "Another program wrote a version with less in it.".into(),
            };
            self.offer(theirs, &lead);
        } else {
            self.adopt(combined, "Combined with another copy", Change::Combined);
        }
        true
    }

    fn adopt(&mut self, combined: Combined, lead: &str, change: Change) {
        let arrivals = shortened(report::arrivals(&combined), ", ");
        let colon = if arrivals.is_empty() { "" } else { ": " };
        let conflicts = combined.conflicts.iter().map(report::conflict);
        let remarks = shortened(
            report::debts(&combined.campaign).into_iter().chain(conflicts).collect(),
            " ",
        );
        let removed = shortened(report::removals(&combined.removed), ", ");
        let removed = if removed.is_empty() { removed } else { format!("It removes {removed}.") };
        let undo = format!("{} undoes it.", self.keymap.key(Action::Undo));
        let parts = [format!("{lead}{colon}{arrivals}."), removed, remarks, undo];
        self.notices.tell(parts.iter().filter(|part| !part.is_empty()).join(" "));
        self.replace_campaign(combined.campaign, change);
    }

    fn offer(&mut self, theirs: Campaign, lead: &str) {
        let key = self.keymap.key(Action::TakeOther);
        self.notices.tell(format!(
            "{lead} This version stands, and that one is backed up; {key} takes it instead."
        ));
        self.notices.offered = Some(theirs);
    }

    /// The offer lasts as long as its notice.
    pub(super) fn take_other(&mut self) -> Command {
        let Some(theirs) = self.notices.offered.take().filter(|_| self.notices.news.is_some())
        else {
            return Command::info(
                "No other version is waiting. `tallymark restore` lists the backups.",
            );
        };
        self.notices.news = None;
        self.replace_campaign(theirs, Change::OtherCopyTaken);
        let undo = self.keymap.key(Action::Undo);
        Command::Say(StatusMessage::done(format!("Took the other version. {undo} undoes it.")))
    }

    fn replace_campaign(&mut self, campaign: Campaign, change: Change) {
        // What is under the cursor may now be something else.
        (self.cursor_placed, self.last_action) = (None, None);
        self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Help(_)));
        self.replaced.push(self.campaign().clone());
        let was_open = self.campaign().open_index();
        self.change(|editor| editor.replace(campaign, change));
        // Play stays up, so that the next tick is recorded.
        self.follow_sessions(was_open.max(self.campaign().open_index()));
        self.status = StatusMessage::latest(self.campaign());
    }

    /// The versions that have given way to another since the last call, to be backed up.
    pub fn take_replaced(&mut self) -> Vec<Campaign> {
        std::mem::take(&mut self.replaced)
    }
}

fn shortened(mut items: Vec<String>, separator: &str) -> String {
    if items.len() > MOST_LISTED + 1 {
        let rest = items.split_off(MOST_LISTED).len();
        items.push(format!("({rest} more)"));
    }
    items.join(separator)
}
