//! Messages about the save file, shown above every screen.

use crate::campaign::Gap;
use crate::tui::keys::{Action, Keymap};
use crate::tui::widgets::{StatusMessage, Tone};

/// What the GM must know about the file.
#[derive(Debug, Clone, Default)]
pub struct Notices {
    /// Why the file cannot be saved or, when following it, read. It stays until that is over.
    pub trouble: Option<String>,
    /// News of other writers and backups. It stays until it is dismissed.
    pub news: Option<String>,
    /// The file holds something else than this campaign, which the news offers to open.
    pub is_replaced: bool,
    /// Printed once the screen is gone, where a full path has room.
    pub exit_messages: Vec<String>,
}

impl Notices {
    /// Most urgent first.
    pub fn shown(
        &self,
        is_follower: bool,
        gap: Option<Gap>,
        keymap: &Keymap,
    ) -> Vec<StatusMessage> {
        let [split, back] = [Action::Split, Action::Back].map(|action| keymap.key(action));
        let following = is_follower.then(|| {
            "Read-only: following another dashboard. This one takes over when that quits.".into()
        });
        let news = self.news.as_ref().map(|news| format!("{news} ({back} dismisses this.)"));
        let gap = gap.map(|gap| {
            let since = gap.since.local().strftime("%a %-d %b %H:%M");
            // Esc takes the news first, so only one notice offers it at a time.
            let carry_on =
                if news.is_some() { String::new() } else { format!("; {back} keeps one session") };
            format!("Play stopped {since}. {split} splits it there{carry_on}.")
        });
        let trouble = self.trouble.clone().map(|text| StatusMessage { text, tone: Tone::Alarm });
        let warnings = [following, news, gap]
            .into_iter()
            .flatten()
            .map(|text| StatusMessage { text, tone: Tone::Warning });
        trouble.into_iter().chain(warnings).collect()
    }

    pub fn tell(&mut self, news: String) {
        (self.news, self.is_replaced) = (Some(news), false);
    }

    /// Gives the cause of a failure, which can be far longer than the status line; or else takes away
    /// that of the last try.
    pub fn explain(&mut self, lead: &str, cause: Option<String>) {
        self.news.take_if(|news| news.starts_with(lead));
        cause.into_iter().for_each(|cause| self.tell(format!("{lead} {cause}.")));
    }

    pub fn tell_now_and_on_exit(&mut self, news: &str) {
        self.tell(news.into());
        if !self.exit_messages.iter().any(|message| message == news) {
            self.exit_messages.push(news.into());
        }
    }
}
