//! Passes keys, clicks and drawing on to whichever dialog is open.

use crossterm::event::Event;
use ratatui::Frame;

use crate::report::wording::sentence;
use crate::tui::command::{Command, Dialog};
use crate::tui::context::Context;
use crate::tui::dialogs::{dim, link};
use crate::tui::keys::{Action, Input, Scope};

impl Dialog {
    /// The keys that it takes. Help has none of its own, so that no tick is lost to it.
    pub fn scope(&self) -> Option<Scope> {
        match self {
            Self::Correction(_) | Self::Form(..) | Self::Picker(..) | Self::Menu(_) => {
                Some(Scope::Text)
            }
            Self::Question(_) => Some(Scope::Question),
            Self::Help(_) | Self::Link => None,
        }
    }

    /// Takes a key or a paste in a text field, with its action if it has one.
    pub fn edit_text(&mut self, action: Option<Action>, event: &Event, ctx: &Context) -> Command {
        match self {
            Self::Correction(entry) => match entry.handle(action, event, ctx) {
                Some(edit) => edit.map_or_else(Command::refuse, Command::Apply),
                None => Command::Nothing,
            },
            Self::Form(form, on_submit) => {
                match form.handle(action, event).then(|| on_submit(form)) {
                    Some(Ok(command)) => command,
                    Some(Err(error)) => {
                        form.reject(&error);
                        Command::Nothing
                    }
                    None => {
                        form.update_preview(ctx.editor);
                        Command::Nothing
                    }
                }
            }
            Self::Picker(picker, then) => {
                picker.handle(action, event, ctx).map_or(Command::Nothing, then)
            }
            Self::Menu(menu) => menu.handle(action).unwrap_or_default(),
            Self::Question(_) | Self::Help(_) | Self::Link => Command::Nothing,
        }
    }

    /// Takes a click, the wheel or an arrow.
    pub fn point(&mut self, input: Input, ctx: &Context) -> Command {
        match (self, input) {
            (Self::Help(help), Input::Move(motion) | Input::Wheel(_, motion)) => {
                help.scroll(motion, ctx)
            }
            (Self::Picker(picker, _), Input::Click(position)) => {
                picker.click(ctx.terminal, position)
            }
            (Self::Menu(menu), Input::Click(position)) => {
                return menu.click(ctx.terminal, position).unwrap_or_default();
            }
            (Self::Form(form, _), Input::Click(position)) => form.click(ctx.terminal, position),
            (Self::Question(question), Input::Click(position)) => {
                return question.click(position, ctx).unwrap_or_default();
            }
            _ => {}
        }
        Command::Nothing
    }

    /// Shows why what was typed is refused, and says whether this dialog stays open to mend it.
    pub fn reject(&mut self, cause: &str) -> bool {
        match self {
            Self::Correction(entry) => entry.reject(cause),
            Self::Form(form, _) => form.error = Some(sentence(cause)),
            Self::Question(_) | Self::Help(_) | Self::Link | Self::Picker(..) | Self::Menu(_) => {
                return false;
            }
        }
        true
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        match self {
            Self::Correction(entry) => entry.render(frame, ctx),
            Self::Form(form, _) => {
                dim(frame.buffer_mut(), ctx.theme);
                form.render(frame, frame.area(), "cancels", ctx.keymap, ctx.theme);
            }
            Self::Question(question) => question.render(frame, ctx),
            Self::Picker(picker, _) => picker.render(frame, ctx),
            Self::Menu(menu) => menu.render(frame, ctx),
            Self::Help(help) => help.render(frame, ctx),
            Self::Link => ctx
                .sharing
                .into_iter()
                .for_each(|sharing| link::render(sharing, ctx, frame.buffer_mut())),
        }
    }
}
