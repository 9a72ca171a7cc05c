//! Passes keys, clicks and drawing on to whichever dialog is open.

use crossterm::event::Event;
use ratatui::layout::Rect;

use crate::report::wording::sentence;
use crate::tui::command::{Command, Dialog};
use crate::tui::context::Context;
use crate::tui::dialogs::link;
use crate::tui::keys::{Action, Input, Pane, Scope, Target};
use crate::tui::widgets::Ui;

impl Dialog {
    /// The keys that it takes. Help has none of its own, so that no tick is lost to it.
    pub fn scope(&self) -> Option<Scope> {
        match self {
            Self::Correction(_) | Self::Form(..) | Self::Picker(..) => Some(Scope::Text),
            Self::Question(_) => Some(Scope::Question),
            Self::Help(_) | Self::Link => None,
        }
    }

    /// Whether it asks nothing, and so stays right whatever becomes of the campaign.
    pub fn only_shows(&self) -> bool {
        self.scope().is_none()
    }

    /// Takes a key or a paste in a text field, with its action if it has one.
    pub fn edit_text(&mut self, action: Option<Action>, event: &Event, ctx: &Context) -> Command {
        let command = match self {
            Self::Correction(entry) => entry
                .handle(action, event, ctx)
                .map(|edit| edit.map_or_else(Command::refuse, Command::Apply)),
            Self::Form(form, on_submit) => {
                let sent = form.handle(action, event).then(|| on_submit(form));
                form.update_preview(ctx.editor);
                sent.and_then(|sent| sent.map_err(|error| form.reject(&error)).ok())
            }
            Self::Picker(picker, then) => picker.handle(action, event, ctx).as_deref().map(then),
            Self::Question(_) | Self::Help(_) | Self::Link => None,
        };
        command.unwrap_or_default()
    }

    /// Takes a click, the wheel or an arrow.
    pub fn point(&mut self, input: Input) -> Command {
        match (self, input) {
            (Self::Help(help), Input::Move(motion) | Input::Wheel(_, motion)) => {
                help.scroll(motion)
            }
            (Self::Form(form, _), Input::Click(Target::Row(Pane::Dialog, row))) => form.go_to(row),
            (Self::Picker(picker, then), Input::Click(Target::Row(Pane::Dialog, row))) => {
                return picker.click(row).as_deref().map_or_default(then);
            }
            _ => {}
        }
        Command::Nothing
    }

    /// Shows why what was typed is refused, and says whether this dialog stays open to mend it.
    pub fn reject(&mut self, cause: &str) -> bool {
        match self {
            Self::Correction(entry) => entry.error = Some(format!("not recorded: {cause}")),
            Self::Form(form, _) => form.error = Some(sentence(cause)),
            Self::Question(_) | Self::Help(_) | Self::Link | Self::Picker(..) => return false,
        }
        true
    }

    /// Nothing behind it can be clicked.
    pub fn draw(&self, ctx: &Context, ui: &mut Ui) {
        let screen = ui.buf.area;
        let above_line = Rect { height: screen.height.saturating_sub(2), ..screen };
        ui.targets.clear();
        match self {
            Self::Correction(entry) => entry.draw(ctx, ui),
            Self::Form(form, _) => form.draw("cancels", screen, ui),
            Self::Question(question) => question.draw(above_line, ui),
            Self::Picker(picker, _) => picker.draw(ctx, ui),
            Self::Help(help) => help.draw(above_line, ui),
            Self::Link => {
                ctx.sharing.into_iter().for_each(|sharing| link::draw(sharing, above_line, ui))
            }
        }
    }
}
