//! A question that is answered in the line. Each answer is shown with what it would do.

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::popup::{self, Popup};
use super::{Dialog, Form};
use crate::campaign::{Doubt, Edit, EditError};
use crate::tui::command::{Command, Context, Effect};
use crate::tui::keys::Action;
use crate::tui::theme::filled;
use crate::tui::widgets::text::{cells, wrapped_within};
use crate::tui::wording::{self, sentence};

/// The rows that a question takes besides its answers' effects.
const OTHER_ROWS: u16 = 8;

pub struct Question {
    pub title: String,
    /// The typed line that led to it, if one did.
    pub line: Option<String>,
    intro: String,
    answers: Vec<Answer>,
}

struct Answer {
    key: Action,
    label: String,
    /// What it would do to the balances.
    effects: Vec<String>,
    then: Command,
}

impl Question {
    /// Offers each edit that is possible, with its effects; if none is, says why.
    pub fn offer(
        title: String,
        intro: String,
        choices: Vec<(Action, String, Edit)>,
        ctx: &Context,
    ) -> Command {
        let (mut answers, mut errors) = (Vec::new(), Vec::new());
        for (key, label, edit) in choices {
            match ctx.preview(edit.clone()) {
                Ok((applied, _)) => {
                    let effects = wording::effects(ctx.campaign(), &applied.effects);
                    answers.push(Answer { key, label, effects, then: Command::Apply(edit) });
                }
                Err(EditError::Doubtful(doubt)) => {
                    return Self::overrule(edit, &doubt, ctx);
                }
                Err(error) => errors.push(error),
            }
        }
        match errors.first() {
            Some(error) if answers.is_empty() => Command::refuse(error),
            error => Command::Open(Dialog::Question(Self {
                title,
                line: None,
                intro: error.map_or(intro, sentence),
                answers,
            })),
        }
    }

    /// Asks whether to make an edit in spite of a doubt.
    pub fn overrule(edit: Edit, doubt: &Doubt, ctx: &Context) -> Command {
        let (title, label) = match doubt {
            Doubt::PastPhaseLimit { .. } => ("Go past the book's limit?", "Buy it anyway"),
            Doubt::Debt { .. } => ("Leave a debt?", "Take it anyway"),
            Doubt::PurchasesMove { .. } => ("Move the purchases too?", "Correct the rank"),
            Doubt::LowGoal(_) => ("Is that the goal?", "Record it"),
            Doubt::TickGoes(_) => ("Remove a ticked item?", "Remove it"),
            Doubt::LeavesLaterSessions(_) => ("Leave the later sessions?", "Leave them"),
        };
        match ctx.editor.preview(edit.clone(), ctx.occasion(true)) {
            Ok((applied, _)) => {
                let effects = wording::effects(ctx.campaign(), &applied.effects);
                let answers = vec![Answer {
                    key: Action::Yes,
                    label: label.into(),
                    effects,
                    then: Command::Overrule(edit),
                }];
                Command::Open(Dialog::Question(Self {
                    title: title.into(),
                    line: None,
                    intro: sentence(doubt),
                    answers,
                }))
            }
            Err(error) => Command::refuse(error),
        }
    }

    /// Asks before an edit that a single letter would otherwise have made.
    pub fn confirm(edit: Edit, ctx: &Context) -> Command {
        match ctx.preview(edit.clone()) {
            Ok((applied, _)) => {
                let label = wording::change(ctx.campaign(), &applied.change);
                Self::offer(
                    "Make this change?".into(),
                    String::new(),
                    vec![(Action::Yes, label, edit)],
                    ctx,
                )
            }
            Err(_) => Command::Apply(edit),
        }
    }

    /// Asked on quitting, when something could not be saved.
    pub fn unsaved(cause: &str, suggested_path: String) -> Self {
        let save = Form::new("Save elsewhere", "A new file, which opens next time.")
            .with_text("File", suggested_path, "")
            .open(|form| Ok(Command::Request(Effect::SaveElsewhere(form.text(0).into()))));
        let answer =
            |key, label: &str, then| Answer { key, label: label.into(), effects: Vec::new(), then };
        Self {
            title: "Not everything is saved".into(),
            line: None,
            intro: format!("The latest changes could not be written: {cause}."),
            answers: vec![
                answer(Action::Yes, "Save elsewhere, then quit", save),
                answer(Action::Abandon, "Quit and lose them", Command::Request(Effect::Abandon)),
            ],
        }
    }

    pub fn label(&self, key: Action) -> Option<&str> {
        self.answers.iter().find(|answer| answer.key == key).map(|answer| answer.label.as_str())
    }

    /// A key that is not one of the answers leaves the question up.
    pub fn answer(&mut self, key: Action) -> Command {
        let answer = self.answers.iter_mut().find(|answer| answer.key == key);
        answer.map_or(Command::Nothing, |answer| {
            std::mem::replace(&mut answer.then, Command::Nothing)
        })
    }

    /// The popup and its rows, each with the answer that a click on it gives.
    fn layout(&self, screen: Rect, ctx: &Context) -> (Popup, Vec<(Line<'static>, Option<Action>)>) {
        let width = popup::text_width(screen).saturating_sub(5);
        let room =
            (screen.height.saturating_sub(OTHER_ROWS) / cells(self.answers.len()).max(1)).max(1);
        let mut rows = Vec::new();
        for answer in &self.answers {
            rows.extend((!rows.is_empty()).then(|| (Line::default(), None)));
            let key =
                Span::styled(format!(" {} ", ctx.keymap.key(answer.key)), filled(ctx.theme.accent));
            rows.push((
                Line::from(vec![key, format!(" {}", answer.label).bold()]),
                Some(answer.key),
            ));
            let separator = if answer.effects.len() > room.into() { "; " } else { "\n" };
            let effects = wrapped_within(&answer.effects.join(separator), width, room);
            rows.extend(effects.into_iter().map(|effect| (format!("     {effect}").into(), None)));
        }
        (Popup::new(screen, &self.intro, cells(rows.len())), rows)
    }

    pub fn click(&mut self, position: Position, ctx: &Context) -> Command {
        let (popup, rows) = self.layout(ctx.above_line(), ctx);
        let clicked = popup.body.rows().zip(rows).find(|(row, _)| row.contains(position));
        clicked.and_then(|(_, (_, key))| key).map_or(Command::Nothing, |key| self.answer(key))
    }

    pub(super) fn render(&self, frame: &mut Frame, ctx: &Context) {
        let (popup, rows) = self.layout(ctx.above_line(), ctx);
        let (body, buf) = (popup.body, frame.buffer_mut());
        popup::dim(buf, ctx.theme);
        popup.render(
            &self.title,
            format!("{} goes back", ctx.keymap.key(Action::Back)),
            ctx.theme,
            buf,
        );
        Paragraph::new(Text::from_iter(rows.into_iter().map(|(line, _)| line))).render(body, buf);
    }
}
