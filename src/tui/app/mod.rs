//! The dashboard's state, and what becomes of each command. No I/O happens here.

mod actions;
mod dialog;
mod frame;
mod input;
mod notices;
mod outside;
mod typing;

use std::sync::Arc;
use std::time::Instant;

use crate::campaign::{Campaign, Edit, EditError, Editor, Gap, Moment};
use crate::report::wording::{self, sentence};
use crate::tui::app::notices::Notices;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::context::crossed_out::CrossedOutLog;
use crate::tui::context::{Context, Sharing};
use crate::tui::keys::{Action, Keymap, Scope, Screen};
use crate::tui::line::Line;
use crate::tui::screens::{Screens, questions};
use crate::tui::theme::Theme;
use crate::tui::widgets::{StatusMessage, Targets, TextField, Tone};

const READ_ONLY: &str = "this dashboard is read-only";
/// A terminal never says whether it has copied, so this is all that is known at first.
const ASKED_TO_COPY: &str = "Asked the terminal to copy";
const ASKED_THE_DESKTOP: &str = "Asked the desktop to copy";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Writer,
    /// A second dashboard on a campaign that another one is writing.
    Follower,
    /// The players' screen: the big view, and none of the GM's notes.
    Watcher,
}

pub struct App {
    editor: Editor,
    crossed_out: CrossedOutLog,
    screens: Screens,
    /// Screens that have a big view use it.
    big: bool,
    /// The line as it is drawn and edited, and as it is read.
    field: TextField,
    line: Line,
    /// The last key wrote in the line, so its preview stands in for the status.
    is_writing: bool,
    /// The line that Enter has just refused, which Backspace takes up again.
    refused_line: Option<String>,
    last_key: Option<Instant>,
    /// When an arrow or a click placed the cursor, if nothing has been typed since.
    cursor_placed: Option<Instant>,
    last_action: Option<Action>,
    /// What the runtime has yet to be asked.
    effects: Vec<Effect>,
    dialog: Option<Dialog>,
    status: StatusMessage,
    notices: Notices,
    /// The text that was copied last, and its part to copy next.
    copying: Option<(Vec<String>, usize)>,
    sharing: Option<Sharing>,
    role: Role,
    /// Where the campaign is saved, as shown in help.
    path: String,
    keymap: Keymap,
    theme: Theme,
    now: Moment,
    targets: Targets,
}

impl App {
    pub fn new(
        campaign: Campaign,
        role: Role,
        path: String,
        keymap: Keymap,
        theme: Theme,
        now: Moment,
    ) -> Self {
        Self {
            status: StatusMessage::latest(&campaign),
            editor: Editor::new(campaign),
            crossed_out: CrossedOutLog::default(),
            field: TextField::default(),
            line: Line::default(),
            is_writing: false,
            refused_line: None,
            last_key: None,
            cursor_placed: None,
            last_action: None,
            effects: Vec::new(),
            screens: Screens::default(),
            big: role == Role::Watcher,
            dialog: None,
            notices: Notices::default(),
            copying: None,
            sharing: None,
            role,
            path,
            keymap: keymap.labelled(role != Role::Watcher),
            theme,
            now,
            targets: Vec::new(),
        }
    }

    pub fn campaign(&self) -> &Campaign {
        self.editor.campaign()
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    fn is_big(&self) -> bool {
        self.big && self.screens.current().has_big_view()
    }

    fn context(&self) -> Context<'_> {
        Context {
            editor: &self.editor,
            keymap: &self.keymap,
            now: self.now,
            targets: &self.targets,
            big: self.is_big(),
            crossed_out: &self.crossed_out.0,
            sharing: self.sharing.as_ref(),
            bookkeeping: matches!(self.screens.current(), Screen::Award | Screen::Ledger),
            watching: self.role == Role::Watcher,
            just_scored: if let Tone::Point(set) = self.status.tone { set } else { None },
        }
    }

    /// Lets the screens change their state while they read the rest of the app.
    fn with_screens<T>(&mut self, act: impl FnOnce(&mut Screens, &Context) -> T) -> T {
        let mut screens = self.screens.clone();
        let command = act(&mut screens, &self.context());
        self.screens = screens;
        command
    }

    /// Runs the command that `decide` gives. If it is refused, even the focus stays as it was.
    fn attempt(&mut self, decide: impl FnOnce(&mut Self) -> Command) -> Result<(), String> {
        let before = self.screens.clone();
        let command = decide(self);
        self.run(command).inspect_err(|_| self.screens = before)
    }

    /// Likewise, and shows any refusal. Says whether it was done.
    fn attempt_or_refuse(&mut self, decide: impl FnOnce(&mut Self) -> Command) -> bool {
        self.attempt(decide).map_err(|cause| self.refuse(&cause)).is_ok()
    }

    fn run(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Nothing => {}
            Command::Say(message) => self.say(message),
            Command::Refuse(cause) => return Err(cause),
            Command::Write(text) => self.set_line(text),
            Command::Open(dialog) if dialog.only_shows() => self.dialog = Some(dialog),
            Command::Apply(_) | Command::Overrule(_) | Command::Open(_)
                if self.role != Role::Writer =>
            {
                return Err(READ_ONLY.into());
            }
            Command::Apply(edit) => return self.apply(edit, false),
            Command::Overrule(edit) => return self.apply(edit, true),
            Command::Open(dialog) => (self.dialog, self.cursor_placed) = (Some(dialog), None),
            Command::Show(screen) => self.show(screen),
            Command::Back => self.back(),
            Command::Copy(parts, what) => self.copy(parts, &what),
            Command::Request(effect) => self.effects.push(effect),
        }
        Ok(())
    }

    /// Closes help, or a question that gets no answer.
    fn leave_dialog(&mut self) {
        if let Some(Dialog::Question(question)) = self.dialog.take() {
            let asked = question.line.unwrap_or(question.title);
            self.crossed_out.add_line(&asked, self.editor.campaign(), self.now);
            self.effects.push(Effect::Bell);
        }
        // A refusal may quote a mistyped note, and what comes next may be the big view.
        if self.status.tone == Tone::Refused {
            self.status = StatusMessage::latest(self.campaign());
        }
    }

    /// The keys that work on the screen, whatever dialog is over it.
    fn screen_scope(&self) -> Scope {
        if self.role == Role::Watcher { Scope::Watch } else { self.screens.current().scope() }
    }

    fn set_line(&mut self, text: String) {
        (self.line, self.is_writing) = (Line::default(), true);
        self.line.edit(&text, false);
        self.field = TextField::starting_with(text);
    }

    fn say(&mut self, message: StatusMessage) {
        (self.status, self.dialog, self.is_writing) = (message, None, false);
    }

    /// Shows why something was not done: in the field where it was typed, or else on the status line.
    pub(super) fn refuse(&mut self, cause: &str) {
        self.effects.push(Effect::Bell);
        if !self.dialog.as_mut().is_some_and(|dialog| dialog.reject(cause)) {
            self.say(StatusMessage::refused(cause));
        }
    }

    /// Changes the campaign, and keeps whatever the open session loses by it for the log.
    fn change<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let open = self.campaign().open_index();
        let before = Arc::clone(&self.campaign().sessions()[open]);
        let outcome = change(&mut self.editor);
        if self.campaign().open_index() == open {
            self.crossed_out.update(&before, self.editor.campaign());
        }
        outcome
    }

    /// Every edit from every screen passes through here.
    fn apply(&mut self, edit: Edit, confirmed: bool) -> Result<(), String> {
        let occasion = self.context().occasion(confirmed);
        match self.change(|editor| editor.apply(edit.clone(), occasion)) {
            Ok(applied) => {
                self.editor.name_last(wording::edits(&applied.change.edits, &applied));
                if let Edit::End { at_gap: None, .. } = edit {
                    self.screens.show(Screen::Award);
                } else {
                    self.follow_sessions(self.campaign().open_index());
                }
                self.say(StatusMessage::of_edit(&applied, &self.editor));
            }
            Err(EditError::Doubtful(doubt)) => {
                return self.run(questions::overrule(edit, &doubt, &self.context()));
            }
            Err(EditError::Unchanged) => self.say(StatusMessage::info("Nothing changed.")),
            Err(error @ EditError::BeforeGap) => {
                return Err(format!("{error}; answer the notice above first"));
            }
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    /// Undoes, or else redoes.
    fn step_history(&mut self, is_undo: bool) -> Command {
        if self.role != Role::Writer {
            return Command::refuse(READ_ONLY);
        }
        let (was_open, now) = (self.campaign().open_index(), self.now);
        let step = if is_undo { Editor::undo } else { Editor::redo };
        let applied = match self.change(|editor| step(editor, now)) {
            Ok(applied) => applied,
            Err(error @ EditError::NoHistory(_)) => return Command::info(sentence(error)),
            Err(error) => return Command::refuse(error),
        };
        self.follow_sessions(was_open);
        Command::Say(StatusMessage::of_step(is_undo, &applied))
    }

    /// Moves between Review, the award and Play as sessions end, reopen and begin.
    fn follow_sessions(&mut self, was_open: usize) {
        let (open, playing) = (self.campaign().open_index(), self.campaign().open().has_play());
        match self.screens.current() {
            Screen::Play | Screen::Review if open > was_open && !playing => {
                self.screens.show(Screen::Award)
            }
            Screen::Award if open < was_open => self.screens.show(Screen::Review),
            Screen::Award if playing => self.screens.show(Screen::Play),
            _ => {}
        }
    }

    fn show(&mut self, screen: Screen) {
        if self.screens.current() == Screen::Award {
            self.status = StatusMessage::latest(self.campaign());
        }
        if let Tone::Point(_) = self.status.tone {
            self.status.tone = Tone::Done;
        }
        self.screens.show(screen);
        self.cursor_placed = None;
    }

    /// Dismisses the notice that offers it, or else goes to Play. It never leaves the big view,
    /// since the log would show the GM's notes.
    fn back(&mut self) {
        match (self.notices.news.take(), self.gap()) {
            (Some(_), _) => {}
            (None, Some(gap)) => self.editor.accept_gap(gap),
            (None, None) => self.show(Screen::Play),
        }
    }

    fn gap(&self) -> Option<Gap> {
        self.editor.gap(self.now).filter(|_| self.role == Role::Writer)
    }

    /// Says that a text has reached the system clipboard, if the status line is still about it.
    pub(super) fn confirm_copy(&mut self, text: &str) {
        let is_latest = self.copying.as_ref().is_some_and(|(parts, next)| parts[next - 1] == text);
        let rest = [ASKED_TO_COPY, ASKED_THE_DESKTOP]
            .into_iter()
            .find_map(|lead| self.status.text.strip_prefix(lead));
        if let Some(rest) = rest.filter(|_| is_latest) {
            self.status.text = format!("Copied{rest}");
        }
    }

    pub(super) fn terminal_cannot_copy(&mut self) {
        self.status.text = self.status.text.replacen(ASKED_TO_COPY, ASKED_THE_DESKTOP, 1);
    }

    /// A text too long for one chat message is copied a part at a time.
    fn copy(&mut self, parts: Vec<String>, what: &str) {
        let resumed = self.copying.take().filter(|(copied, _)| *copied == parts);
        let part = resumed.map_or(0, |(_, next)| next % parts.len());
        self.status =
            StatusMessage::done(match (parts.len(), self.keymap.key(Action::CopyRecap)) {
                (1, _) => format!("{ASKED_TO_COPY} {what}."),
                (count, key) => format!(
                    "{ASKED_TO_COPY} part {} of {count}. Paste it, then press {key} again.",
                    part + 1
                ),
            });
        self.effects.push(Effect::Copy(parts[part].clone()));
        self.copying = Some((parts, part + 1));
    }
}
