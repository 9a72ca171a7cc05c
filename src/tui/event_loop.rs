//! The only part of the dashboard that touches the terminal, the clock and the store.

use std::env;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, eyre};

use super::app::{App, Role};
use super::console::Console;
use super::dialog::{Dialog, Question};
use super::echo::{Echo, sentence};
use super::inbox::{Inbox, Message};
use super::keys::Keymap;
use super::theme::Theme;
use super::update::{Effect, update};
use super::view;
use super::welcome::{Decision, Welcome};
use crate::campaign::{Campaign, Moment};
use crate::store::{self, Keeper, Library, Opened, Report, shown};

/// Why a campaign has to be made before the dashboard can open.
#[derive(Debug, Clone, Copy)]
pub enum Newcomer<'a> {
    FirstRun,
    MissingFile(&'a Path),
}

/// The terminal, taken over until this is dropped.
pub struct Dashboard {
    console: Console,
    inbox: Inbox,
    keymap: Keymap,
    theme: Theme,
}

impl Dashboard {
    pub fn start(keymap: Keymap, theme: Theme) -> Result<Self> {
        let inbox = Inbox::new()?;
        let console = Console::open()?;
        inbox.read_terminal();
        Ok(Self { console, inbox, keymap, theme })
    }

    /// Asks for a new campaign; none if the user leaves instead.
    pub fn welcome(&mut self, newcomer: Newcomer) -> Result<Option<Campaign>> {
        let mut welcome = match newcomer {
            Newcomer::FirstRun => Welcome::first_run(),
            Newcomer::MissingFile(path) => {
                let name = shown(Path::new(path.file_stem().unwrap_or_default()));
                Welcome::missing_file(&shown(path), &name, !store::backups_of(path)?.is_empty())
            }
        };
        loop {
            self.console
                .draw(|frame| view::draw_welcome(frame, &welcome, &self.keymap, self.theme))?;
            for message in self.inbox.batch() {
                let Message::Input(event) = message else { return Ok(None) };
                match welcome.handle(event, &self.keymap) {
                    Some(Decision::Make(campaign)) => return Ok(Some(campaign)),
                    Some(Decision::Leave) => return Ok(None),
                    None => {}
                }
            }
        }
    }

    /// Runs until the GM quits. Returns what they should still be told once the screen is gone.
    /// Without a file to write, the campaign is followed in `reader_role`.
    pub fn run(
        mut self,
        opened: Opened,
        reader_role: Role,
        library: &Library,
    ) -> Result<Vec<String>> {
        let Opened { campaign, path, file } = opened;
        let keeper = file
            .map(|file| Keeper::start(file, campaign.clone(), self.inbox.poster(Message::Store)));
        let _watcher = keeper
            .is_none()
            .then(|| store::follow(&path, self.inbox.poster(Message::Reloaded)))
            .transpose()?;
        let role = if keeper.is_some() { Role::Writer } else { reader_role };
        let app = App::new(campaign, role, shown(&path), self.keymap, self.theme, Moment::now());
        let mut run = Run { app, keeper, library, saved_revision: 0 };

        let outcome = loop {
            let flow = match self.console.draw(|frame| run.app.layout = view::draw(frame, &run.app))
            {
                Ok(()) => self
                    .inbox
                    .batch()
                    .try_for_each(|message| run.handle(message, &mut self.console)),
                Err(_) => run.handle(Message::Terminate, &mut self.console),
            };
            match flow {
                // Before the next frame, so that a stalled terminal cannot hold up a save.
                Continue(()) => run.save(),
                Break(outcome) => break outcome,
            }
        };
        self.inbox.reports().for_each(|report| run.hear(report));
        outcome.map(|()| run.app.notices.last_words)
    }
}

struct Run<'a> {
    app: App,
    keeper: Option<Keeper>,
    library: &'a Library,
    saved_revision: u64,
}

impl Run<'_> {
    fn handle(&mut self, message: Message, console: &mut Console) -> ControlFlow<Result<()>> {
        match message {
            Message::Input(event) => match update(&mut self.app, event, Moment::now()) {
                Some(Effect::Quit) => return self.quit(),
                Some(Effect::Abandon) => return Break(Ok(())),
                Some(Effect::SaveElsewhere(path)) => return self.save_elsewhere(&path),
                Some(Effect::Copy(text)) => {
                    if let Err(cause) = console.copy(&text) {
                        self.app.echo =
                            Echo::refused(format!("cannot copy ({cause}); use `tallymark recap`"));
                    }
                }
                None => {}
            },
            Message::Store(report) => self.hear(report),
            Message::Reloaded(Ok(campaign)) => self.app.reload(campaign),
            Message::Reloaded(Err(_)) => self.app.notices.cannot_follow(),
            Message::Terminate => return Break(self.flush().or_else(|cause| self.rescue(&cause))),
        }
        Continue(())
    }

    fn hear(&mut self, report: Report) {
        if report == Report::SavedAgain {
            self.app.echo = Echo::quiet("Everything is saved again.");
        }
        self.app.notices.hear(report);
    }

    fn save(&mut self) {
        if let Some(keeper) = &self.keeper
            && self.saved_revision != self.app.journal.revision()
        {
            self.saved_revision = self.app.journal.revision();
            keeper.save(self.app.campaign().clone());
        }
    }

    fn flush(&mut self) -> Result<(), String> {
        self.save();
        self.keeper.as_ref().map_or(Ok(()), Keeper::flush)
    }

    fn quit(&mut self) -> ControlFlow<Result<()>> {
        let Err(cause) = self.flush() else { return Break(Ok(())) };
        self.app.dialog =
            Some(Dialog::Question(Question::unsaved(&cause, shown(&self.rescue_path()))));
        Continue(())
    }

    fn rescue_path(&self) -> PathBuf {
        self.library.path_for(&format!("{} rescued", self.app.campaign().name))
    }

    fn save_elsewhere(&mut self, typed: &Path) -> ControlFlow<Result<()>> {
        let in_home =
            typed.strip_prefix("~").ok().zip(env::home_dir()).map(|(rest, home)| home.join(rest));
        match (self.save_copy(in_home.as_deref().unwrap_or(typed)), &mut self.app.dialog) {
            (Ok(()), _) => return Break(Ok(())),
            (Err(cause), Some(Dialog::Form(form, _))) => form.error = Some(sentence(cause)),
            (Err(cause), _) => self.app.echo = Echo::refused(cause),
        }
        Continue(())
    }

    /// There is nobody to ask, so the campaign goes wherever it can.
    fn rescue(&mut self, cause: &str) -> Result<()> {
        let in_library = self.rescue_path();
        let in_temp = env::temp_dir().join(format!("tallymark-rescued-{}.ron", std::process::id()));
        let saved = self.save_copy(&in_library).or_else(|_| self.save_copy(&in_temp));
        saved.map_err(|_| eyre!("the latest changes could not be saved anywhere: {cause}"))
    }

    fn save_copy(&mut self, path: &Path) -> Result<(), store::StoreError> {
        self.library.add(path, self.app.campaign())?;
        self.app.notices.last_words.push(format!("The campaign is now saved in {}", shown(path)));
        Ok(())
    }
}
