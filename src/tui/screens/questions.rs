//! The questions that are asked before an edit, each answer with its effect on the balances.

use crate::campaign::{Doubt, Edit, EditError};
use crate::import::Plan;
use crate::report::wording::{self, sentence};
use crate::text::counted;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::context::Context;
use crate::tui::dialogs::{Answer, Form, Question};
use crate::tui::keys::Action;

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
                return overrule(edit, &doubt, ctx);
            }
            Err(error) => errors.push(error),
        }
    }
    match errors.first() {
        Some(error) if answers.is_empty() => Command::refuse(error),
        error => Command::Open(Dialog::Question(Question {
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
        Doubt::SecondTable(_) => ("Is this a second table?", "Play beside them"),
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
            Command::Open(Dialog::Question(Question {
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
            offer("Make this change?".into(), String::new(), vec![(Action::Yes, label, edit)], ctx)
        }
        Err(_) => Command::Apply(edit),
    }
}

/// Shows what an import has read.
pub fn import(Plan { edit, changed, sources, warnings }: Plan, ctx: &Context) -> Command {
    let Some(edit) = edit else { return Command::info("The campaign has these heroes already.") };
    if let Err(error) = ctx.preview(edit.clone()) {
        return Command::refuse(error);
    }
    let remarks =
        sources.iter().flat_map(|source| [&source.title].into_iter().chain(&source.remarks));
    let intro = wording::sentences(remarks.chain(&warnings).cloned());
    let label = format!("Import {}", counted(changed as i64, "hero", "heroes"));
    let effects = sources.into_iter().flat_map(|source| source.heroes).collect();
    let answers = vec![Answer { key: Action::Yes, label, effects, then: Command::Apply(edit) }];
    Command::Open(Dialog::Question(Question {
        title: "Import these heroes?".into(),
        line: None,
        intro,
        answers,
    }))
}

/// Asked on quitting, when something could not be saved.
pub fn unsaved(cause: &str, suggested_path: String) -> Question<Command> {
    let save = Form::new("Save elsewhere", "A new file, which opens next time.")
        .with_text("File", suggested_path, "")
        .open(|form| Ok(Command::Request(Effect::SaveElsewhere(form.text(0).into()))));
    let answer =
        |key, label: &str, then| Answer { key, label: label.into(), effects: Vec::new(), then };
    Question {
        title: "Not everything is saved".into(),
        line: None,
        intro: format!("The latest changes could not be written: {cause}."),
        answers: vec![
            answer(Action::Yes, "Save elsewhere, then quit", save),
            answer(Action::Abandon, "Quit and lose them", Command::Request(Effect::Abandon)),
        ],
    }
}
