//! What opens in front of a screen and takes its keys. Each has its state and its drawing together.

mod correction;
mod end_session;
mod form;
mod help;
mod menu;
mod picker;
mod popup;
mod question;

mod welcome;

pub use correction::Correction;
use crossterm::event::Event;
pub use end_session::{ask_to_end, ask_to_split};
use form::OnSubmit;
pub use form::{Form, FormError};
pub use help::Help;
pub use menu::Menu;
pub use picker::Picker;
pub use question::Question;
use ratatui::Frame;
pub use welcome::{Decision, Welcome};

use super::command::{Command, Context};
use super::keys::{Action, Scope};
use super::screens::Input;
use super::wording::sentence;

pub enum Dialog {
    Correction(Correction),
    Form(Form, OnSubmit),
    Question(Question),
    Picker(Picker),
    Menu(Menu),
    Help(Help),
}

impl Dialog {
    /// The keys that it takes. Help has none of its own, so that no tick is lost to it.
    pub fn scope(&self) -> Option<Scope> {
        match self {
            Self::Correction(_) | Self::Form(..) | Self::Picker(_) | Self::Menu(_) => {
                Some(Scope::Text)
            }
            Self::Question(_) => Some(Scope::Question),
            Self::Help(_) => None,
        }
    }

    /// Takes a key or a paste in a text field, with its action if it has one.
    pub fn edit_text(&mut self, action: Option<Action>, event: &Event, ctx: &Context) -> Command {
        match self {
            Self::Correction(entry) => entry.handle(action, event, ctx),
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
            Self::Picker(picker) => picker.handle(action, event, ctx),
            Self::Menu(menu) => menu.handle(action),
            Self::Question(_) | Self::Help(_) => Command::Nothing,
        }
    }

    /// Takes a click, the wheel or an arrow.
    pub fn point(&mut self, input: Input, ctx: &Context) -> Command {
        match (self, input) {
            (Self::Help(help), Input::Move(motion) | Input::Wheel(_, motion)) => {
                help.scroll(motion, ctx)
            }
            (Self::Picker(picker), Input::Click(position)) => picker.click(ctx.terminal, position),
            (Self::Menu(menu), Input::Click(position)) => {
                return menu.click(ctx.terminal, position);
            }
            (Self::Form(form, _), Input::Click(position)) => form.click(ctx.terminal, position),
            (Self::Question(question), Input::Click(position)) => {
                return question.click(position, ctx);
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
            Self::Question(_) | Self::Help(_) | Self::Picker(_) | Self::Menu(_) => return false,
        }
        true
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        match self {
            Self::Correction(entry) => entry.render(frame, ctx),
            Self::Form(form, _) => {
                popup::dim(frame.buffer_mut(), ctx.theme);
                form.render(frame, frame.area(), "cancels", ctx.keymap, ctx.theme);
            }
            Self::Question(question) => question.render(frame, ctx),
            Self::Picker(picker) => picker.render(frame, ctx),
            Self::Menu(menu) => menu.render(frame, ctx),
            Self::Help(help) => help.render(frame, ctx),
        }
    }
}
