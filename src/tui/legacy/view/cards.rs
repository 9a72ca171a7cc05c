//! An index card per hero.

use std::cell::LazyCell;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use tui_big_text::PixelSize;

use super::canvas::Canvas;
use super::panel::{Panel, page, page_label};
use super::space::{Cut, cells, fitting};
use super::tally::Hand;
use super::totals;
use crate::campaign::{Account, Card, Event};
use crate::rules::how::{Method, XP_PER_MARK};
use crate::rules::{Currency, counted};
use crate::tui::keys::Action;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;
use crate::tui::legacy::{App, Role};

pub const LEAST_HEIGHT: u16 = 4;
const LEAST_WIDTH: u16 = 13;

/// The columns and rows that make the cards largest, and most like cards.
fn arrangement(count: usize, area: Rect) -> (usize, usize) {
    let (most_columns, most_rows) =
        (usize::from(area.width / LEAST_WIDTH).max(1), usize::from(area.height / 6).max(1));
    let fits = (1..=most_rows)
        .map(|rows| (count.div_ceil(rows), rows))
        .filter(|&(columns, _)| columns <= most_columns);
    let size = |&(columns, rows): &(usize, usize)| {
        (usize::from(area.width) / columns).min(usize::from(area.height) * 3 / rows)
    };
    fits.rev().max_by_key(size).unwrap_or((most_columns, most_rows))
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let heroes = app.heroes();
    if heroes.is_empty() {
        let panel = Panel::new("Cards", Hue::Teal).key(app.keymap.key(Action::Heroes));
        let inner = canvas.panel(area, panel.focused(app.shows_focus(Pane::Cards)));
        return canvas.placeholder(inner, &app.no_heroes());
    }
    let (columns, rows) = arrangement(heroes.len(), area);
    canvas.layout.cards_per_row = columns;
    let width = area.width / cells(columns);
    let selected = app.row(Pane::Cards);
    let visible = page(selected, heroes.len(), cells(columns * rows));
    let (present, ledger) = (app.session().present(), app.editor.ledger());
    let cards = LazyCell::new(|| Card::all(app.session()));
    let most_marks =
        heroes[visible.clone()].iter().map(|&hero| ledger.account(hero).marks).max().unwrap_or(0);
    for (slot, index) in visible.clone().enumerate() {
        let hero = heroes[index];
        let place = area.band_of(slot / columns, rows).column_of(slot % columns, columns);
        let key = match (app.role, width) {
            (Role::Watcher, _) => String::new(),
            _ if index >= 9 => String::new(),
            (_, 16..) => app.keymap.key(Action::Heroes) + &app.keymap.digit(index),
            _ => app.keymap.digit(index),
        };
        let more = if index + 1 == visible.end {
            page_label(&visible, heroes.len())
        } else {
            String::new()
        };
        let panel = Panel::new(app.campaign().name_of(hero), Hue::Teal)
            .key(key)
            .footnote(if present.contains(&hero) { more } else { "absent".into() })
            .focused(app.shows_focus(Pane::Cards) && index == selected);
        canvas.target(place, Target::Row(Pane::Cards, index));
        let inner = canvas.panel(place, panel).padded(u16::from(width >= 16));
        let account = ledger.account(hero);
        let (face, foot) = inner.cut_bottom(u16::from(inner.height >= 3));
        let banked = account.balance()[Currency::XP];
        canvas.text(
            foot,
            canvas.dim(fitting(
                foot.width,
                [format!("banked {banked} XP"), format!("banked {banked}"), format!("{banked} XP")],
            )),
        );
        match app.session().options.method {
            method if method.uses_marks() => marks_face(
                canvas,
                face,
                account,
                most_marks,
                (place.width - width, place.height - area.height / cells(rows)),
                width < 16,
            ),
            method => {
                xp_face(canvas, face, cards.get(&hero).unwrap_or(&Card::default()), account, method)
            }
        }
    }
}

fn marks_sum(account: Account, width: u16) -> String {
    let (marks, xp) = (account.marks, account.card_value());
    let count = counted(marks, "mark", "marks");
    fitting(
        width,
        [
            format!("{count} × {XP_PER_MARK} = {xp} XP"),
            format!("{marks} × {XP_PER_MARK} = {xp} XP"),
            format!("{marks}×{XP_PER_MARK}={xp} XP"),
            format!("{marks}={xp} XP"),
        ],
    )
}

/// One hand does for all the cards, so it is chosen without the `slack` by which this one is larger.
fn marks_face(
    canvas: &mut Canvas,
    area: Rect,
    account: Account,
    most_marks: i64,
    slack: (u16, u16),
    unpadded: bool,
) {
    let (tally, sum) = area.cut_bottom(1);
    // A stroke next to the border would read as part of it.
    let tally = tally.cut_right(slack.0).0.cut_bottom(slack.1).0.cut_left(unpadded.into()).1;
    Hand::fitting(most_marks, tally).draw(canvas, tally, account.marks);
    canvas.text(sum, marks_sum(account, sum.width.saturating_sub(slack.0)).bold());
}

/// Under goal-roll and The Fantasy Trip: the session's XP, and what earned it, newest first.
fn xp_face(canvas: &mut Canvas, area: Rect, card: &Card, account: Account, method: Method) {
    let (area, carried) = area.cut_bottom(u16::from(account.marks > 0 && area.height >= 2));
    canvas.text(carried, canvas.ink(Hue::Teal, marks_sum(account, carried.width)));
    let xp = format!("+{}", card.xp());
    let list = if area.height >= 7 && area.width >= totals::width(PixelSize::Quadrant, xp.len()) + 4
    {
        let (top, rest) = area.cut_top(1).1.cut_top(4);
        let beside = totals::large(canvas, top, &xp, PixelSize::Quadrant, Hue::Teal);
        canvas.text(
            beside.row(2),
            fitting(
                beside.width,
                [format!(" {xp} XP this session"), format!(" {xp} XP"), " XP".into()],
            ),
        );
        rest
    } else {
        let words = fitting(area.width, [format!("{xp} XP this session"), format!("{xp} XP")]);
        canvas.text(area, canvas.strong(Hue::Teal, words));
        area.cut_top(1).1
    };
    for (y, event) in (0..list.height).zip(card.events.iter().rev()) {
        let earned = event.earning(method).filter(|earning| earning.xp() > 0);
        let row = list.row(y).cut_left(34).0;
        let rest = canvas
            .text_right(row, earned.map_or(String::new(), |earning| format!(" +{}", earning.xp())));
        let words = match (event, event.test()) {
            (_, Some(test)) => {
                let (sign, verdict) = if test.passed() { ('✓', "pass") } else { ('✗', "fail") };
                let details = test.details();
                format!("{sign} {}", if details.is_empty() { verdict } else { &details })
            }
            (Event::Feat { what, .. }, _) => format!("• {what}"),
            _ => continue,
        };
        canvas.text(rest, words);
        canvas.restyle(row, if y == 0 { Style::new() } else { canvas.theme.ink(Hue::Ash) });
    }
}

/// Two lines per hero, where there is no room for cards.
pub fn lines(canvas: &mut Canvas, area: Rect, app: &App) {
    let heroes = app.heroes();
    let selected = app.row(Pane::Cards);
    let cards = LazyCell::new(|| Card::all(app.session()));
    let rows = (area.height / 2).max(1);
    let columns = cells(heroes.len()).div_ceil(rows).min(area.width / 12).max(1);
    let rows = cells(heroes.len()).div_ceil(columns).min(rows);
    let visible = page(selected, heroes.len(), rows * columns);
    for (slot, index) in (0..rows * columns).zip(visible.clone()) {
        let hero = heroes[index];
        let place = area
            .column_of((slot % columns).into(), columns.into())
            .band_of((slot / columns).into(), rows.into());
        canvas.target(place, Target::Row(Pane::Cards, index));
        let place = place.middle(place.width, 2);
        let marks = app.editor.ledger().account(hero).marks;
        let count = match app.session().options.method {
            method if method.uses_marks() => format!(" {marks}"),
            _ => format!(" +{} XP", cards.get(&hero).map_or(0, Card::xp)),
        };
        let pointer = canvas.pointer(app.shows_focus(Pane::Cards) && index == selected, true);
        let name = place.cut_right(cells(count.len())).0;
        let used = name.width
            - canvas.text(name, vec![pointer, app.campaign().name_of(hero).bold()]).width;
        canvas.text(place.cut_left(used).1, canvas.strong(Hue::Teal, count));
        let tally = place.row(1).cut_left(1).1;
        Hand::fitting(marks, tally).draw(canvas, tally, marks);
    }
    canvas.text_right(area.cut_bottom(1).1, canvas.dim(page_label(&visible, heroes.len())));
}
