use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use strum::VariantArray;

use super::canvas::Canvas;
use super::panel::{Panel, page};
use super::space::{Cut, cells};
use crate::rules::one_ring::{Deed, DeedGroup, Deeds, GroupProgress, MOST_POINTS};
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

/// The least that shows all six in their standard wording.
pub const WIDTH: u16 = 54;
pub const HEIGHT: u16 = 8;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let deeds = app.session().score().deeds;

    let panel = Panel::new("Deeds", Hue::Heather)
        .key(if app.is_passive() { String::new() } else { app.keymap.key(Action::Deeds) })
        .badge(format!("{} of {MOST_POINTS} AP", deeds.points()))
        .focused(app.shows_focus(Pane::Deeds));
    let inner = canvas.panel(area, panel);
    bare(canvas, inner, app);
}

pub fn bare(canvas: &mut Canvas, area: Rect, app: &App) {
    let deeds = app.session().score().deeds;
    if area.height < 6 {
        for (y, index) in (0..).zip(page(app.row(Pane::Deeds), 6, area.height)) {
            line(canvas, area.row(y), app, deeds, Deed::VARIANTS[index]);
        }
        return;
    }
    let side_by_side = area.width >= 108;
    for (index, &group) in DeedGroup::VARIANTS.iter().enumerate() {
        let part = if side_by_side {
            area.column_of(index, 2)
        } else {
            area.cut_bottom(area.height % 2).0.band_of(index, 2)
        };
        draw_group(canvas, part, app, deeds, group);
    }
}

fn draw_group(canvas: &mut Canvas, area: Rect, app: &App, deeds: Deeds, group: DeedGroup) {
    let progress = deeds.progress(group);
    let pitch = if area.height >= 7 { 2 } else { 1 };
    let span = 2 * pitch + 1;
    let explained = area.height > span;
    let block = area.middle(area.width, span + pitch * u16::from(explained));
    let (list, brace) = block.cut_right(if explained { 0 } else { 4 });
    for (y, &deed) in (0..).zip(group.deeds()) {
        line(canvas, list.row(y * pitch), app, deeds, deed);
    }
    if explained {
        let reason =
            if app.session().ended.is_some() { progress.verdict() } else { progress.reason() };
        let why = vec![points(canvas, progress, " AP"), canvas.dim(format!("  {reason}"))];
        canvas.text(block.row(3 * pitch).cut_left(7).1, why);
    } else {
        canvas.text(brace.row(0), canvas.dim("╮"));
        canvas.text(brace.row(1), vec![canvas.dim("├"), points(canvas, progress, "")]);
        canvas.text(brace.row(2), canvas.dim("╯"));
    }
}

fn points(canvas: &Canvas, progress: GroupProgress, unit: &str) -> Span<'static> {
    let text = format!("+{}{unit}", progress.points());
    if progress.points() > 0 { canvas.strong(Hue::Heather, text) } else { canvas.dim(text) }
}

fn line(canvas: &mut Canvas, row: Rect, app: &App, deeds: Deeds, deed: Deed) {
    let index = deed as usize;
    let selected = app.shows_focus(Pane::Deeds) && app.row(Pane::Deeds) == index;
    let wording = app.session().options.wording_of(deed);
    canvas.target(row, Target::Row(Pane::Deeds, index));
    let spans = vec![
        canvas.pointer(selected, true),
        app.keymap.digit(index).bold(),
        " ".into(),
        canvas.checkbox(deeds.contains(deed), Hue::Heather),
        " ".into(),
        if deeds.contains(deed) { wording.bold() } else { wording.into() },
    ];
    canvas.text(row, spans);
}

/// All six on one row, with their digits if there is room.
pub fn strip(canvas: &mut Canvas, row: Rect, app: &App) {
    let deeds = app.session().score().deeds;
    let gap = u16::from(row.width >= 32);
    let mut rest = row;
    for (index, &deed) in Deed::VARIANTS.iter().enumerate() {
        let digit = if gap > 0 { app.keymap.digit(index) } else { String::new() };
        let item = Line::from(vec![
            canvas.dim(digit),
            canvas.checkbox(deeds.contains(deed), Hue::Heather),
        ]);
        canvas.target(rest.cut_left(cells(item.width())).0, Target::Row(Pane::Deeds, index));
        rest = canvas.text(rest, item).cut_left(if index == 2 { 2 * gap + 1 } else { gap }).1;
    }
}
