//! Hosts the screens that have yet to move to `screens`.

mod cursor;
mod layout;
mod motion;
mod mouse;
mod queries;
mod table;
mod theme;
mod view;

use cursor::{Cursor, Pane, Screen};
use layout::{Layout, Target};
use ratatui::buffer::Buffer;
use theme::Theme;

use super::app::Role;
use super::command::{Command, Context};
use super::dialogs::{Form, TypedEntry};
use super::keys::{Action, Keymap};
use super::screens::{self, Input, Motion, Pick};
use super::settings::Setting;
use super::status::{StatusMessage, Tone};
use super::widgets::footer::Hint;
use crate::campaign::{Campaign, Edit, Editor};
use crate::phrase::{self, Destination};

#[derive(Debug, Clone, Default)]
pub struct Legacy {
    cursor: Cursor,
    pub charts: bool,
}

pub struct Keys<'a>(&'a Keymap);

impl Keys<'_> {
    fn key(&self, action: Action) -> String {
        self.0.key(action).into()
    }
    fn digit(&self, index: usize) -> String {
        self.0.keys(Action::Number).get(index).cloned().unwrap_or(" ".into())
    }
    fn digits(&self, count: usize) -> String {
        self.0.digits(count)
    }
}

pub struct App<'a> {
    ctx: Context<'a>,
    editor: &'a Editor,
    keymap: Keys<'a>,
    theme: Theme,
    role: Role,
    screen: Screen,
    cursor: Cursor,
    big: bool,
    charts: bool,
    status: StatusMessage,
    layout: Layout,
    command: Command,
}

impl Legacy {
    fn app<'a>(&self, screen: screens::Screen, ctx: &Context<'a>) -> App<'a> {
        App {
            ctx: *ctx,
            editor: ctx.editor,
            keymap: Keys(ctx.keymap),
            theme: if *ctx.theme == super::Theme::plain() { Theme::Plain } else { Theme::Colour },
            role: if ctx.watching { Role::Watcher } else { Role::Writer },
            screen: old_screen(screen),
            cursor: self.cursor.clone(),
            big: ctx.big,
            charts: self.charts,
            status: StatusMessage { text: String::new(), tone: Tone::Point(ctx.just_scored) },
            layout: Layout::default(),
            command: Command::Nothing,
        }
    }

    pub fn enter(&mut self, screen: screens::Screen) {
        self.cursor.set_focus(old_screen(screen), None);
        self.cursor.set_row(Pane::Sessions, usize::MAX);
        self.cursor.set_row(Pane::Entries, usize::MAX);
    }

    pub fn timeline_session(&self, campaign: &Campaign) -> usize {
        self.cursor.row(Pane::Sessions, campaign.sessions().len())
    }

    pub fn render(&self, screen: screens::Screen, ctx: &Context, buf: &mut Buffer) {
        view::draw(buf, ctx.area, &self.app(screen, ctx));
    }

    pub fn handle(&mut self, screen: screens::Screen, input: Input, ctx: &Context) -> Command {
        let mut app = self.app(screen, ctx);
        app.layout = view::draw(&mut Buffer::empty(ctx.area), ctx.area, &app);
        app.handle(input);
        (self.cursor, self.charts) = (app.cursor, app.charts);
        if app.status.text.is_empty() { app.command } else { Command::Say(app.status) }
    }
}

pub fn hints(screen: screens::Screen, ctx: &Context) -> Vec<Hint> {
    let rows = [Action::Strength, Action::Heart, Action::Wits].map(|action| ctx.keymap.key(action));
    let first = match screen {
        screens::Screen::Play => Hint { keys: rows.join(" "), label: "row", action: None },
        screens::Screen::Review => ctx.hint(Action::Choose, "end the session"),
        screens::Screen::Award => ctx.hint(Action::CopyRecap, "copy recap"),
        _ => ctx.hint(Action::Choose, "change"),
    };
    vec![first, ctx.hint(Action::Type, "type it"), ctx.hint(Action::Undo, "undo")]
}

fn old_screen(screen: screens::Screen) -> Screen {
    match screen {
        screens::Screen::Ledger => Screen::Ledger,
        screens::Screen::Timeline => Screen::Timeline,
        screens::Screen::Options => Screen::Options,
        screens::Screen::Award => Screen::Award,
        screens::Screen::Review => Screen::Review,
        screens::Screen::Play => Screen::Play,
    }
}

fn old_action(motion: Motion) -> Action {
    match motion {
        Motion::Up => Action::Up,
        Motion::Down => Action::Down,
        Motion::Left => Action::Left,
        Motion::Right => Action::Right,
        Motion::PageUp => Action::PageUp,
        Motion::PageDown => Action::PageDown,
        Motion::First => Action::First,
        Motion::Last => Action::Last,
    }
}

impl App<'_> {
    fn campaign(&self) -> &Campaign {
        self.editor.campaign()
    }

    fn submit(&mut self, edit: Edit) {
        self.command = Command::Apply(edit);
    }

    fn start_typing(&mut self, destination: Destination, line: String) {
        self.command = TypedEntry::open(destination, line, &self.ctx);
    }

    fn selected_entry(&self) -> Option<usize> {
        self.entries().get(self.row(Pane::Entries)).map(|&(position, _)| position)
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Move(motion) => self.travel(old_action(motion)),
            Input::Pick(Pick::Row(category)) => self.pick_row(category),
            Input::Pick(Pick::Deeds) => self.pick(Pane::Deeds),
            Input::Pick(Pick::Heroes) => {
                self.pick(if self.screen == Screen::Play { Pane::Cards } else { Pane::Party })
            }
            Input::Digit(index) => self.press_digit(index),
            Input::Choose if self.screen == Screen::Review => {
                self.command = screens::ask_to_end(None, &self.ctx)
            }
            Input::Choose if matches!(self.focus(), Some(Pane::Deeds | Pane::Party)) => self.back(),
            Input::Toggle | Input::Choose => self.act(),
            Input::TakeBack => self.take_back(),
            Input::Back => self.back(),
            Input::Click(position) => {
                self.layout.target_at(position).into_iter().for_each(|target| self.click(target))
            }
            Input::Wheel(position, motion) => {
                if let Some((Target::Row(pane, _), by)) =
                    self.layout.target_at(position).zip(motion::stride(old_action(motion)))
                {
                    self.scroll(pane, by);
                }
            }
        }
    }

    fn back(&mut self) {
        match self.screen {
            Screen::Timeline if self.charts => self.charts = false,
            Screen::Timeline if self.focus() != Some(Pane::Sessions) => {
                self.cursor.set_focus(self.screen, None)
            }
            _ => self.command = Command::Back,
        }
    }

    fn act(&mut self) {
        let (session, campaign) = (self.viewed(), self.editor.campaign());
        match self.focus() {
            Some(Pane::Grid) => self.toggle_box(),
            Some(pane @ (Pane::Deeds | Pane::Cards | Pane::Party)) => {
                self.press_digit(self.row(pane))
            }
            Some(Pane::Sessions) => {
                self.command = Form::new(format!("Session {}", campaign.number(session)), "")
                    .with_text("Title", &self.session().title, "")
                    .open(move |form| {
                        Ok(Command::Apply(Edit::Retitle { session, title: form.name(0)? }))
                    })
            }
            Some(Pane::Entries) => {
                let replacing = self.selected_entry();
                if let Some(line) = replacing.map_or(Some(String::new()), |at| {
                    phrase::retype(&self.session().entries[at].event, campaign)
                }) {
                    self.start_typing(Destination { session, replacing }, line);
                }
            }
            Some(Pane::Settings) => {
                self.command = Setting::listed(&campaign.open().options)[self.row(Pane::Settings)]
                    .change(campaign)
            }
            Some(Pane::Heroes | Pane::Ranks | Pane::History) | None => {}
        }
    }
}
