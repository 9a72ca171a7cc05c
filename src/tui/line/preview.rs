//! Says what Enter will do, or what an unfinished word could be.

use itertools::Itertools;

use super::reading::{Reader, Reading};
use crate::campaign::EditError;
use crate::phrase::{ParseError, Parsed};
use crate::report::wording::sentence;
use crate::text::fold;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::{StatusMessage, Tone};

const MOST_COMPLETIONS: usize = 6;

/// In the big view it quotes nothing that is not understood, since that may be a mistyped note.
pub fn preview(text: &str, reader: &Reader, ctx: &Context) -> StatusMessage {
    let enter = ctx.keymap.key(Action::Submit);
    let (head, words) = reader.completions(text);
    let begun = text[head.len()..].trim();
    let longer = words.iter().filter(|word| fold(word) != fold(begun) && !ctx.big);
    let longer = longer.unique().take(MOST_COMPLETIONS).join(", ");
    let or_longer =
        if longer.is_empty() { String::new() } else { format!(" Or go on to {longer}.") };
    StatusMessage::info(match reader.read(text) {
        Reading::Digit(_, digit) => format!("{enter} → the digit {}.{or_longer}", digit + 1),
        Reading::Command(Action::Type) => "Type an entry.".into(),
        Reading::Command(Action::NewHero) => format!("{}{or_longer}", Context::HOW_TO_ADD_HERO),
        Reading::Command(Action::Import) => {
            "Type a spreadsheet's or a Foundry actor's file after it, or drag one here.".into()
        }
        Reading::Import(_) => {
            format!("{enter} → Show the heroes in that file, and ask before adding them.")
        }
        Reading::Command(action) if action.begins_pair() => {
            format!("{}.{or_longer}", action.declaration().help)
        }
        Reading::Command(action) => format!("{enter} → {}.{or_longer}", action.declaration().help),
        Reading::Phrase(Err(_)) if !longer.is_empty() => format!("“{begun}” could be {longer}."),
        Reading::Phrase(parsed) => return preview_phrase(parsed, ctx),
    })
}

pub fn preview_phrase(parsed: Result<Parsed, ParseError>, ctx: &Context) -> StatusMessage {
    let Parsed { edit, warning } = match parsed {
        Ok(parsed) => parsed,
        Err(error @ ParseError::Incomplete(_)) => return StatusMessage::info(sentence(error)),
        Err(_) if ctx.big => return StatusMessage::info("•••"),
        Err(error) if error.is_unfinished() => return StatusMessage::info(sentence(error)),
        Err(error) => return StatusMessage::refused(error),
    };
    match ctx.preview(edit) {
        Ok((applied, editor)) => {
            let outcome = StatusMessage::of_edit(&applied, &editor).text;
            let text = format!("{} → {outcome}", ctx.keymap.key(Action::Submit));
            match warning {
                Some(warning) => StatusMessage {
                    text: format!("{} {text}", sentence(warning)),
                    tone: Tone::Warning,
                },
                None => StatusMessage::info(text),
            }
        }
        Err(error @ EditError::Unchanged) => StatusMessage::info(sentence(error)),
        Err(EditError::Doubtful(doubt)) => {
            StatusMessage::info(format!("{} This will ask first.", sentence(doubt)))
        }
        Err(error) => StatusMessage::refused(error),
    }
}
