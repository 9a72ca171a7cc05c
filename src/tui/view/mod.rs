//! Painting, with a file per panel. A view shows figures; it never works them out.

mod big;
mod boxes;
mod canvas;
mod cards;
mod charts;
mod chrome;
mod deeds;
mod dialog;
mod grid;
mod help;
mod ledger;
mod log;
mod options;
mod panel;
mod party;
mod play;
mod reasons;
mod review;
mod shares;
mod space;
mod tally;
mod timeline;
mod totals;

use canvas::Canvas;
use ratatui::Frame;

use super::app::App;
use super::cursor::Screen;
use super::keys::Keymap;
use super::layout::Layout;
use super::theme::Theme;
use super::welcome::Welcome;

/// Paints a frame, and returns where it put things.
pub fn draw(frame: &mut Frame, app: &App) -> Layout {
    let mut canvas = Canvas::new(frame, app.theme);
    let screen = canvas.area();
    let body = chrome::draw(&mut canvas, screen, app);
    match app.screen {
        Screen::Play if app.big => big::play(&mut canvas, body, app),
        Screen::Play => play::draw(&mut canvas, body, app),
        Screen::Review | Screen::Award if app.big => big::review(&mut canvas, body, app),
        Screen::Review | Screen::Award => review::draw(&mut canvas, body, app),
        Screen::Ledger => ledger::draw(&mut canvas, body, app),
        Screen::Timeline => timeline::draw(&mut canvas, body, app),
        Screen::Options => options::draw(&mut canvas, body, app),
    }
    dialog::draw(&mut canvas, screen, app);
    canvas.layout
}

pub(super) fn draw_welcome(frame: &mut Frame, welcome: &Welcome, keymap: &Keymap, theme: Theme) {
    dialog::welcome(&mut Canvas::new(frame, theme), welcome, keymap);
}
