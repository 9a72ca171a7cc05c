//! The questions that are asked before an edit, each answer with its effect on the balances.

use crate::campaign::{Doubt, Edit, EditError};
use crate::import::{self, Plan};
use crate::report::wording::{self, sentence};
use crate::text::counted;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::context::Context;
use crate::tui::dialogs::{Answer, Form, Question};
use crate::tui::keys::Action;

fn ask(title: impl Into<String>, intro: String, answers: Vec<Answer<Command>>) -> Command {
    Command::Open(Dialog::Question(Question { title: title.into(), line: None, intro, answers }))
}

/// Offers each edit that is possible under its label, with its effects; if none is, says why.
pub fn offer(title: String, intro: String, choices: Vec<(String, Edit)>, ctx: &Context) -> Command {
    let (mut answers, mut refusal) = (Vec::new(), None);
    for (key, (label, edit)) in [Action::Yes, Action::Also].into_iter().zip(choices) {
        match ctx.preview(edit.clone()) {
            Ok((applied, _)) => {
                let effects = wording::effects(ctx.campaign(), &applied.effects);
                answers.push(Answer { key, label, effects, then: Command::Apply(edit) });
            }
            Err(EditError::Doubtful(doubt)) => return overrule(edit, &doubt, ctx),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    match refusal {
        Some(error) if answers.is_empty() => Command::refuse(error),
        _ => ask(title, refusal.map_or(intro, sentence), answers),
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
    let effects = match ctx.editor.preview(edit.clone(), ctx.occasion(true)) {
        Ok((applied, _)) => wording::effects(ctx.campaign(), &applied.effects),
        Err(error) => return Command::refuse(error),
    };
    let then = Command::Overrule(edit);
    ask(
        title,
        sentence(doubt),
        vec![Answer { key: Action::Yes, label: label.into(), effects, then }],
    )
}

/// Asks before an edit that a single letter would otherwise have made.
pub fn confirm(edit: Edit, ctx: &Context) -> Command {
    let Ok((applied, _)) = ctx.preview(edit.clone()) else { return Command::Apply(edit) };
    let label = wording::edits(&applied.change.edits, &applied);
    offer("Make this change?".into(), String::new(), vec![(label, edit)], ctx)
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
    let label = format!("Import {}", counted(changed, "hero"));
    let effects = sources.into_iter().flat_map(|source| source.heroes).collect();
    let answer = Answer { key: Action::Yes, label, effects, then: Command::Apply(edit) };
    ask("Import these heroes?", intro, vec![answer])
}

/// Asked on quitting, when something could not be saved.
pub fn unsaved(cause: &str, suggested_path: String) -> Command {
    let form = Form::new("Save elsewhere", "A new file, which opens next time.");
    let form = form.with_text("File", suggested_path, "");
    let save =
        form.open(|form| Ok(Command::Request(Effect::SaveElsewhere(import::path(form.text(0))))));
    let answer =
        |key, label: &str, then| Answer { key, label: label.into(), effects: Vec::new(), then };
    let answers = vec![
        answer(Action::Yes, "Save elsewhere, then quit", save),
        answer(Action::Abandon, "Quit and lose them", Command::Request(Effect::Abandon)),
    ];
    ask(
        "Not everything is saved",
        format!("The latest changes could not be written: {cause}."),
        answers,
    )
}
