mod big;
mod boxes;
mod canvas;
mod cards;
mod deeds;
mod grid;
mod log;
mod panel;
mod party;
mod play;
mod reasons;
mod review;
mod shares;
mod space;
mod tally;
mod totals;
use super::App;
use super::cursor::Screen;
use super::layout::Layout;
use ratatui::prelude::{Buffer, Rect};
pub fn draw(buf: &mut Buffer, area: Rect, app: &App) -> Layout {
    let mut canvas = canvas::Canvas::new(buf, app.theme);
    match app.screen {
        Screen::Review | Screen::Award if app.big => big::review(&mut canvas, area, app),
        Screen::Review | Screen::Award => review::draw(&mut canvas, area, app),
        Screen::Play if app.big => big::play(&mut canvas, area, app),
        Screen::Play => play::draw(&mut canvas, area, app),
        _ => {}
    }
    canvas.layout
}
