//! The line in which a phrase is typed, with a preview of what Enter will record.

use crossterm::event::Event;
use itertools::Itertools;
use jiff::SignedDuration;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::Dialog;
use super::field::TextField;
use crate::campaign::{EditError, Moment};
use crate::phrase::{self, Destination, ParseError, Parsed};
use crate::tui::command::{Command, Context};
use crate::tui::keys::Action;
use crate::tui::status::{StatusMessage, Tone};
use crate::tui::theme::filled;
use crate::tui::widgets::status_line::StatusLine;
use crate::tui::widgets::text::{cells, widest};
use crate::tui::wording::sentence;

const MAX_PREVIEW_HEIGHT: u16 = 3;
const EXAMPLES: usize = 4;
/// After this long, the GM has moved on from a line that makes no sense.
const ABANDONED_AFTER: SignedDuration = SignedDuration::from_secs(20);

pub struct TypedEntry {
    field: TextField,
    destination: Destination,
    /// What Enter would record and earn, or what is wrong.
    preview: StatusMessage,
    last_key: Moment,
    just_refused: bool,
}

impl TypedEntry {
    pub fn open(destination: Destination, line: String, ctx: &Context) -> Command {
        let mut entry = Self {
            field: TextField::starting_with(line),
            destination,
            preview: StatusMessage::default(),
            last_key: ctx.now,
            just_refused: false,
        };
        entry.preview = entry.preview(ctx);
        Command::Open(Dialog::TypedEntry(entry))
    }

    pub(super) fn handle(
        &mut self,
        action: Option<Action>,
        event: &Event,
        ctx: &Context,
    ) -> Command {
        (self.last_key, self.just_refused) = (ctx.now, false);
        match action {
            Some(Action::Submit) if self.field.text().trim().is_empty() => {
                return Command::info("Nothing was recorded.");
            }
            Some(Action::Submit) => match self.read(ctx) {
                Ok(parsed) => return Command::Apply(parsed.edit),
                Err(error) => self.reject(&error.to_string()),
            },
            Some(Action::Complete) => {
                if let Some(longer) =
                    phrase::complete(self.field.text(), ctx.campaign(), self.destination)
                {
                    self.field = TextField::starting_with(longer);
                    self.preview = self.preview(ctx);
                }
            }
            _ => {
                self.preview = self
                    .field
                    .handle(event)
                    .map_or_else(StatusMessage::refused, |()| self.preview(ctx))
            }
        }
        Command::Nothing
    }

    /// The line, if the GM has moved on from a mistake or a stray letter in it: some time has passed,
    /// or Enter has just refused it and the `next` character does not carry it on. A GM who is not
    /// looking would otherwise type the rest of the evening onto its end.
    pub fn abandoned(&self, next: char, now: Moment) -> Option<&str> {
        let line = self.field.text();
        let hopeless = self.preview.tone == Tone::Refused || line.chars().count() == 1;
        let carries_on = next == ' ' || line.ends_with(' ');
        let has_moved_on = self.just_refused && !carries_on
            || hopeless && now.since(self.last_key) > ABANDONED_AFTER;
        (has_moved_on && self.destination.replacing.is_none()).then_some(line)
    }

    pub(super) fn reject(&mut self, cause: &str) {
        self.just_refused = true;
        self.preview = StatusMessage::refused(format!("not recorded: {cause}"));
    }

    fn read(&self, ctx: &Context) -> Result<Parsed, ParseError> {
        phrase::parse(self.field.text(), ctx.campaign(), self.destination)
    }

    fn preview(&self, ctx: &Context) -> StatusMessage {
        let campaign = ctx.campaign();
        if self.field.text().trim().is_empty() {
            let examples =
                phrase::examples(campaign, &campaign.sessions()[self.destination.session]);
            return StatusMessage::info(format!(
                "Such as: {}",
                examples.iter().take(EXAMPLES).map(|example| &example.line).join(" · ")
            ));
        }
        match self
            .read(ctx)
            .map(|parsed| ctx.preview(parsed.edit).map(|preview| (preview, parsed.warning)))
        {
            Ok(Ok(((applied, editor), warning))) => {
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
            Ok(Err(EditError::Unchanged)) if self.destination.replacing.is_some() => {
                StatusMessage::info("Change any word, or the name to give it to another hero.")
            }
            Ok(Err(EditError::Doubtful(doubt))) => {
                StatusMessage::info(sentence(format!("{doubt}: this will ask first")))
            }
            Ok(Err(error)) => StatusMessage::refused(error),
            // A line that is still being typed is not a mistake yet.
            Err(error @ (ParseError::Incomplete(_) | ParseError::Ambiguous { .. })) => {
                StatusMessage::info(sentence(error))
            }
            Err(error) => StatusMessage::refused(error),
        }
    }

    /// Takes the place of the status line and the footer, so the panels stay in view.
    pub(super) fn render(&self, frame: &mut Frame, ctx: &Context) {
        let preview = StatusLine(&self.preview, ctx.theme);
        let height = preview.height(frame.area().width).min(MAX_PREVIEW_HEIGHT);
        let [line, below] = frame.area().layout(&Layout::vertical([1, height]).flex(Flex::End));
        frame.render_widget(Clear, line.union(below));
        frame.render_widget(preview, below);

        let Destination { session, replacing } = self.destination;
        let prompt = match replacing {
            Some(_) => " Change to ".into(),
            None if session != ctx.campaign().open_index() => {
                format!(" Add to session {} ", ctx.campaign().number(session))
            }
            None => format!(" {} ", ctx.keymap.key(Action::Type)),
        };
        let hints = format!(
            "{} completes  {} cancels ",
            ctx.keymap.key(Action::Complete),
            ctx.keymap.key(Action::Cancel)
        );
        let has_room =
            widest([&prompt]) + widest([self.field.text()]) + cells(hints.len()) + 6 < line.width;
        let widths = [
            Length(widest([&prompt])),
            Fill(1),
            Length(if has_room { widest([&hints]) } else { 0 }),
        ];
        let [left, text, right] = line.layout(&Layout::horizontal(widths).spacing(1));
        frame.render_widget(Span::styled(prompt, filled(ctx.theme.accent)), left);
        frame.render_widget(Span::styled(hints, ctx.theme.muted), right);
        if ctx.hide_notes
            && phrase::may_be_note(self.field.text(), ctx.campaign(), self.destination)
        {
            self.field.masked().render_active(frame, text);
        } else {
            self.field.render_active(frame, text);
        }
    }
}
