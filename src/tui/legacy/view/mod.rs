mod big;
mod boxes;
mod canvas;
mod cards;
mod deeds;
mod grid;
mod log;
mod panel;
mod play;
mod reasons;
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
        Screen::Play if app.big => big::play(&mut canvas, area, app),
        Screen::Play => play::draw(&mut canvas, area, app),
        _ => {}
    }
    canvas.layout
}
