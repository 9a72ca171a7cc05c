//! What the runtime tells the app about the file and about other dashboards.

use super::{App, Role};
use crate::campaign::{Campaign, Moment};
use crate::import::{self, ImportError, Source};
use crate::merge;
use crate::merge::{Reception, Version};
use crate::report::players::Stage;
use crate::store::{KnownCampaign, SaveEvent};
use crate::tui::command::{Dialog, Effect};
use crate::tui::context::Sharing;
use crate::tui::keys::{Action, Screen};
use crate::tui::screens::{pickers, questions};
use crate::tui::widgets::StatusMessage;

/// What the runtime must do once another version has been merged.
#[derive(Debug)]
pub struct Received {
    pub must_save: bool,
    /// The version from before, if something in it was replaced.
    pub to_keep: Option<Campaign>,
}

const STAGES: [(Stage, Screen); 4] = [
    (Stage::Play, Screen::Play),
    (Stage::Review, Screen::Review),
    (Stage::Award, Screen::Award),
    (Stage::Spending, Screen::Ledger),
];

impl App {
    /// Takes a newer version of a campaign that is being followed.
    pub fn reload(&mut self, campaign: Campaign) {
        self.notices.trouble = None;
        if campaign != *self.campaign() {
            let was_open = self.campaign().open_index();
            self.editor.receive(campaign);
            self.follow_sessions(was_open);
            self.status = StatusMessage::latest(self.campaign());
        }
    }

    /// Where the players' screens should follow this one to, if anywhere.
    pub fn stage(&self) -> Option<Stage> {
        let stage = STAGES.into_iter().find(|&(_, screen)| screen == self.screens.current())?.0;
        // During play, a look at one hero's sheet is the GM's own business.
        (stage != Stage::Spending || self.big || !self.campaign().open().has_play())
            .then_some(stage)
    }

    /// Goes where the GM's dashboard has gone.
    pub fn follow(&mut self, stage: Stage) {
        let has_award = stage != Stage::Award || self.campaign().last_ended().is_some();
        if self.role == Role::Watcher && has_award {
            self.screens.show(STAGES[stage as usize].1);
        }
    }

    pub fn offer_campaigns(&mut self, campaigns: Vec<KnownCampaign>) {
        self.dialog = Some(pickers::for_campaign(campaigns));
    }

    /// Shows what the files that `typed` names hold, and asks before adding it.
    pub fn offer_import(&mut self, typed: &str, sources: Result<Vec<Source>, ImportError>) {
        let plan = sources.and_then(|sources| import::plan(&self.editor, &sources));
        let cause = plan.as_ref().err().map(|cause| cause.to_string().replace("\n ", ""));
        self.notices.explain("Not imported from", cause);
        match plan {
            Ok(plan) => _ = self.attempt_or_refuse(|app| questions::import(plan, &app.context())),
            Err(_) => {
                self.refuse("nothing was imported");
                self.refused_line = Some(format!("import {typed}"));
            }
        }
    }

    /// The page's link and how many are watching it, while it is on.
    pub fn set_sharing(&mut self, sharing: Option<(&str, usize)>) {
        self.sharing = sharing.map(|(link, watching)| Sharing { link: link.into(), watching });
    }

    /// Answers a `share` command: with the link if there is one, or else with why not.
    pub fn show_link(&mut self, is_on: bool, trouble: Option<String>) {
        self.notices.explain("Not shared:", trouble);
        let state = if is_on { "on" } else { "off" };
        self.say(StatusMessage::info(format!("The players' page is {state}.")));
        self.dialog = is_on.then_some(Dialog::Link);
    }

    /// What the runtime is asked after something other than a key.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Becomes the writer, since the dashboard that was has gone.
    pub fn take_over(&mut self, campaign: Campaign) {
        self.reload(campaign);
        self.role = Role::Writer;
        self.status = StatusMessage::info("The other dashboard has closed. This one can edit now.");
    }

    /// The error itself may quote the file, and so the GM's notes.
    pub fn cannot_follow(&mut self) {
        self.notices.trouble =
            Some("The file cannot be read now. This is its last good version.".into());
    }

    /// Whether the campaign can change under the GM. A dialog may hold an entry's position.
    pub fn can_receive(&self) -> bool {
        self.dialog.as_ref().is_none_or(Dialog::only_shows)
    }

    /// Merges another version into this one.
    pub fn receive(&mut self, theirs: &Version, now: Moment) -> Received {
        let ours = self.campaign().clone();
        let Reception { campaign, must_save, report } = match merge::receive(&ours, theirs, now) {
            Ok(reception) => reception,
            Err(cause) => {
                let key = self.keymap.key(Action::TakeOther);
                self.tell(format!("Another program replaced the file, and {cause}. Both are backed up. The next change saves this one again; {key} opens that one."));
                self.notices.is_replaced = true;
                return Received { must_save: false, to_keep: Some(ours) };
            }
        };
        if campaign != ours {
            self.dialog.take_if(|dialog| !dialog.only_shows());
            // What is under the cursor may now be something else.
            self.cursor_placed = None;
            self.change(|editor| editor.receive(campaign));
            if self.campaign().open_index() < ours.open_index() {
                self.follow_sessions(ours.open_index());
            }
            report.in_brief("From another copy").into_iter().for_each(|news| self.tell(news));
        }
        Received { must_save, to_keep: (!report.replaced.is_empty()).then_some(ours) }
    }

    pub fn tell(&mut self, news: String) {
        self.notices.tell(news);
    }

    pub fn on_save_event(&mut self, report: SaveEvent) {
        match report {
            SaveEvent::NotSaved(cause) => {
                self.notices.trouble =
                    Some(format!("NOT SAVED: {cause}. Play on; it keeps trying."))
            }
            SaveEvent::SavedAgain => {
                (self.notices.trouble, self.status) =
                    (None, StatusMessage::info("Everything is saved again."))
            }
            SaveEvent::NoBackup(cause) => self.tell(format!("No backup could be made: {cause}.")),
            SaveEvent::Unreadable => self.notices.tell_now_and_on_exit(
                "Another program wrote a file that cannot be read. A change here replaces it; \
                 `tallymark restore` lists both versions.",
            ),
            SaveEvent::Missing => self.notices.tell_now_and_on_exit(
                "The file was renamed, moved or deleted. The dashboard saves under the old name; \
                 `tallymark merge` brings a moved copy up to date.",
            ),
            SaveEvent::Refused(cause, saved) => {
                self.reload(*saved);
                self.status = StatusMessage::refused("not recorded: the file is full");
                let news = format!("The last change was taken back: with it in the file, {cause}.");
                self.notices.tell_now_and_on_exit(&news);
            }
            // It only wakes the runtime.
            SaveEvent::Arrived => {}
        }
    }

    pub fn ask_about_unsaved(&mut self, cause: &str, suggested_path: String) {
        self.attempt_or_refuse(|_| questions::unsaved(cause, suggested_path));
    }

    /// What the GM should still be told once the screen is gone.
    pub fn last_words(self) -> Vec<String> {
        self.notices.exit_messages
    }
}
