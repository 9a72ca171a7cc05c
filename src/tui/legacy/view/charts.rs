//! Whether the house rule is steering play.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Sparkline;

use unicode_width::UnicodeWidthStr;

use super::super::trends::{Missed, Trends};
use super::canvas::Canvas;
use super::panel::{Panel, page};
use super::space::{Cut, cells, fitting};
use crate::rules::one_ring::{BOOK_AWARD, MOST_POINTS};
use crate::rules::{Currency, Points};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    if area.is_empty() {
        return;
    }
    let trends = Trends::of(app.editor);
    if trends.awards.is_empty() {
        let inner = canvas.panel(area, Panel::new("Charts", Hue::Gold));
        return canvas.placeholder(inner, "The charts begin once a session has ended.");
    }
    if !app.campaign().games().one_ring() {
        return earned(canvas, area, app, &trends);
    }
    let (top, bottom) = if area.height < 20 && area.width >= 120 {
        area.cut_left(area.width * 2 / 5)
    } else {
        area.cut_top((area.height / 2).max(11))
    };
    awards(canvas, top, app, &trends);
    earned(canvas, bottom.column_of(0, 2), app, &trends);
    missed(canvas, bottom.column_of(1, 2), app, &trends);
}

fn awards(canvas: &mut Canvas, area: Rect, app: &App, trends: &Trends) {
    let pair = |points: Points| format!("{} + {}", points[Currency::SP], points[Currency::AP]);
    let panel = Panel::new("Points per session", Hue::Gold)
        .badge(format!("{} in all", pair(trends.total)))
        .footnote(format!(
            "┄ the book's {} would give {}",
            pair(BOOK_AWARD),
            pair(trends.book_total)
        ));
    let inner = canvas.panel(area, panel).padded(1);
    let (plot, axis) = inner.cut_bottom(1);
    let count = trends.awards.len();
    let pitch = (plot.width.saturating_sub(5) / cells(count)).clamp(2, 16);
    let visible = page(app.viewed().min(count - 1), count, plot.width.saturating_sub(5) / pitch);
    let column = |area: Rect, slot: u16| area.cut_left(5 + slot * pitch).1.cut_left(pitch - 1).0;
    let rows_per_point = (plot.height / 2 / MOST_POINTS as u16).max(1);

    for (index, currency) in [Currency::SP, Currency::AP].into_iter().enumerate() {
        let strip = plot.band_of(index, 2);
        let up_to = |points: i64| strip.cut_bottom(points as u16 * rows_per_point).1;
        let book = up_to(BOOK_AWARD[currency]).row(0);
        canvas.fill(book, "┄", canvas.theme.ink(Hue::Ash));
        canvas.text(
            book,
            vec![
                canvas.strong(currency.into(), currency.to_string()),
                canvas.dim(format!(" {} ", BOOK_AWARD[currency])),
            ],
        );
        for (slot, session) in (0..).zip(visible.clone()) {
            let bar = column(up_to(trends.awards[session][currency]), slot);
            canvas.fill(bar, "█", canvas.theme.ink(currency.into()));
            // A bar ends in the middle of its top row, where the book's line runs.
            canvas.fill(bar.row(0), "▄", canvas.theme.ink(currency.into()));
        }
    }
    let mut free_from = 0;
    for (slot, session) in (0..).zip(visible) {
        let (place, label) = (column(axis, slot), app.campaign().number(session).to_string());
        canvas.target(column(inner, slot), Target::Row(Pane::Sessions, session));
        let place = Rect { width: place.width.max(cells(label.len())), ..place };
        if place.x >= free_from && place.right() <= axis.right() {
            free_from = place.right() + 1;
            canvas.text_centred(
                place,
                if session == app.viewed() { label.bold().underlined() } else { canvas.dim(label) },
            );
        }
    }
}

/// A small chart per hero, all on one scale: they need no legend, and no colour to tell them apart.
fn earned(canvas: &mut Canvas, area: Rect, app: &App, trends: &Trends) {
    let currency = if app.campaign().games().how() { Currency::XP } else { Currency::SP };
    let room = area.height.saturating_sub(2);
    let mut heroes: Vec<_> = trends.earned.iter().collect();
    heroes.sort_by_key(|(hero, _)| app.campaign().is_retired(*hero));
    let unseen = heroes.len().saturating_sub(room.into());
    let panel = Panel::new(format!("{currency} earned over time"), currency.into());
    let inner = canvas
        .panel(
            area,
            panel.footnote(if unseen > 0 { format!("and {unseen} more") } else { String::new() }),
        )
        .padded(1);
    heroes.truncate(room.into());
    let total = |series: &[Points]| series.last().map_or(0, |points| points[currency]);
    let most = heroes.iter().map(|(_, series)| total(series)).max().unwrap_or(0).max(1);
    let longest =
        heroes.iter().map(|(hero, _)| app.campaign().name_of(*hero).width()).max().unwrap_or(0);
    let name_width = (cells(longest) + 1).min(inner.width * 2 / 5);
    let height = inner.height / cells(heroes.len()).max(1);
    for (slot, (hero, series)) in (0..).zip(heroes) {
        let band =
            inner.cut_top(slot * height).1.cut_top(height).0.cut_top(u16::from(height > 3)).1;
        let (name, rest) = band.cut_left(name_width);
        let (chart, figure) = rest.cut_right(cells(most.to_string().len()) + 1);
        canvas.text(name.cut_bottom(1).1.cut_right(1).0, app.campaign().name_of(*hero));
        canvas.text_right(figure.cut_bottom(1).1, total(series).to_string().bold());
        let width = usize::from(chart.width);
        let samples = (1..=width)
            .map(|x| series[(x * series.len()).div_ceil(width) - 1][currency].unsigned_abs());
        canvas.widget(
            chart,
            Sparkline::default()
                .data(samples)
                .max(most.unsigned_abs())
                .style(canvas.theme.ink(currency.into())),
        );
    }
}

fn missed(canvas: &mut Canvas, area: Rect, app: &App, trends: &Trends) {
    let sessions = trends.checklist_sessions;
    let inner = canvas
        .panel(area, Panel::new("Most often missed", Hue::Ember).badge(format!("of {sessions}")))
        .padded(1);
    let worst = trends.missed.iter().take_while(|(_, misses)| *misses > 0);
    if worst.clone().next().is_none() {
        canvas.placeholder(inner, "No box or deed has been missed.");
    }
    for (y, &(item, misses)) in (0..inner.height).zip(worst) {
        let (label, rest) = inner.row(y).cut_left((inner.width * 3 / 5).min(50));
        let (words, hue) = match item {
            Missed::Box(cell) => (cell.to_string(), cell.category.into()),
            Missed::Deed(deed) => {
                let wording = app.campaign().open().options.wording_of(deed);
                (
                    fitting(
                        label.width,
                        [format!("Deed {}: {wording}", deed.number()), wording.into()],
                    ),
                    Hue::Heather,
                )
            }
        };
        canvas.text(label.cut_right(1).0, words);
        let (track, count) = rest.cut_right(cells(sessions.to_string().len()) + 1);
        canvas.text_right(count, misses.to_string());
        canvas.fill(track, "·", canvas.theme.ink(Hue::Ash));
        canvas.fill(
            track.cut_left(cells((usize::from(track.width) * misses).div_ceil(sessions))).0,
            "■",
            canvas.theme.ink(hue),
        );
    }
}
