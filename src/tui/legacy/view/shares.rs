//! The party as a card per hero, where there is room for figures that a whole table can read.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tui_big_text::PixelSize;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::{Cut, cells, fitting};
use super::{party, totals};
use crate::campaign::HeroSummary;
use crate::rules::counted;
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

const FIGURE_HEIGHT: u16 = 4;
const LEAST_WIDTH: u16 = 26;

pub fn height(app: &App) -> u16 {
    let games = app.campaign().games();
    FIGURE_HEIGHT * cells(games.currencies().len()) + if games.how() { 5 } else { 3 }
}

pub fn fit(area: Rect, app: &App, count: usize) -> bool {
    count > 0 && area.height >= height(app) && area.width / cells(count) >= LEAST_WIDTH
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, shares: &[HeroSummary]) {
    let selected = app.cursor.row(Pane::Party, shares.len());
    let figures = shares.iter().cartesian_product(app.campaign().games().currencies());
    let digits = figures
        .map(|(share, &currency)| cells(share.after.balance()[currency].to_string().len()))
        .max()
        .unwrap_or(0);
    for (index, share) in shares.iter().enumerate() {
        let place = area.column_of(index, shares.len());
        let key = if app.is_passive() {
            String::new()
        } else {
            app.keymap.key(Action::Heroes) + &app.keymap.digit(index)
        };
        let panel = Panel::new(
            app.campaign().name_of(share.hero),
            if share.present { Hue::Moss } else { Hue::Ash },
        )
        .key(key)
        .badge(if share.present { "■ here" } else { "□ absent" })
        .focused(app.shows_focus(Pane::Party) && index == selected);
        canvas.target(place, Target::Row(Pane::Party, index));
        let inner = canvas.panel(place, panel).padded(1).cut_top(1).1;
        card(canvas, inner, app, share, digits);
    }
}

/// Figures are sized for the longest on any card, which has this many `digits`.
fn card(canvas: &mut Canvas, area: Rect, app: &App, share: &HeroSummary, digits: u16) {
    let games = app.campaign().games();
    let area = area.middle(area.width, height(app) + 4);
    let notes = if games.how() { (area.height + 5 - height(app)).min(6) } else { 0 };
    let (figures, foot) = area.cut_bottom(notes);
    for (index, &currency) in games.currencies().iter().enumerate() {
        let band = figures
            .band_of(index, games.currencies().len())
            .middle(area.width.min(36), FIGURE_HEIGHT);
        let (before, award, after) =
            (share.before()[currency], share.award[currency], share.after.balance()[currency]);
        let (hue, figure) = (if award > 0 { currency.into() } else { Hue::Ash }, after.to_string());
        canvas.text(band, canvas.strong(currency.into(), currency.to_string()));
        let rest = canvas.text(
            band.row(1),
            vec![format!("{before} ").into(), party::gain(canvas, share, currency, 0)],
        );
        canvas.text(band.row(2), vec![canvas.dim("→ "), figure.as_str().bold()]);
        let fits = |&size: &PixelSize| {
            let widest = totals::width(size, digits.into());
            widest + 2 * digits + 4 <= band.width && widest < rest.width
        };
        if let Some(size) = [PixelSize::HalfHeight, PixelSize::Quadrant].into_iter().find(fits) {
            totals::large(
                canvas,
                band.cut_right(totals::width(size, figure.len())).1,
                &figure,
                size,
                hue,
            );
        }
    }
    let (marks, value) = (share.after.marks, share.after.card_value());
    let count = counted(marks, "mark", "marks");
    let wordings = [format!("{count} on the card = {value} XP"), format!("{count} = {value} XP")];
    let card = (marks > 0).then(|| fitting(foot.width, wordings));
    let foot = canvas.paragraph(foot, &card.unwrap_or_default(), canvas.theme.ink(Hue::Teal));
    canvas.paragraph(foot, &share.reasons.iter().join(", "), canvas.theme.ink(Hue::Ash));
}
